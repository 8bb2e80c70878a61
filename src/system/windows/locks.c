#include "system/locks.h"

#include <errno.h>

#include "system/files.h"
#include "system/windows/wide.h"

/* Windows can't lock a folder, so a hidden file within it stands for it. */
static HANDLE open_for_locking(const char *path) {
    if (!ty_is_folder(path))
        return ty_open_existing(path, GENERIC_READ | GENERIC_WRITE, true);
    ty_text inner = {0};
    ty_text_printf(&inner, "%s/.tileyard-lock", path);
    ty_file_append(ty_text_string(&inner), "", 0, NULL);
    const HANDLE file = ty_open_existing(ty_text_string(&inner), GENERIC_READ, true);
    ty_text_free(&inner);
    return file;
}

ty_locked ty_lock_take(ty_lock *lock, const char *path, bool wait) {
    if (!lock->is_open)
        lock->handle = (intptr_t)open_for_locking(path);
    lock->is_open = lock->handle != 0;
    if (!lock->is_open)
        return TY_LOCK_FAILED;
    /* A locked byte can't be read, so it lies far beyond the end of any file. */
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    const DWORD how = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    if (ty_with_errno(LockFileEx((HANDLE)lock->handle, how, 0, 1, 0, &place)))
        return TY_LOCKED;
    return errno == EAGAIN ? TY_LOCK_IS_BUSY : TY_LOCK_FAILED;
}

void ty_lock_release(ty_lock *lock) {
    if (lock->is_open)
        CloseHandle((HANDLE)lock->handle);
    lock->is_open = false;
}
