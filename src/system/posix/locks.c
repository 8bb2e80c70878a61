#include "system/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "system/files.h"

ty_locked ty_lock_take(ty_lock *lock, const char *path, bool wait) {
    const bool is_folder = ty_is_folder(path);
    if (!lock->is_open)
        lock->handle = open(path, (is_folder ? O_RDONLY : O_RDWR) | O_CLOEXEC);
    lock->is_open = lock->handle >= 0;
    if (!lock->is_open)
        return TY_LOCK_FAILED;
    /* On NFS and macOS, flock() on a file would stand in the way of SQLite's locks. */
    struct flock first_byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};
    const int status =
        is_folder ? flock((int)lock->handle, wait ? LOCK_EX : LOCK_EX | LOCK_NB)
                  : fcntl((int)lock->handle, wait ? F_OFD_SETLKW : F_OFD_SETLK, &first_byte);
    if (status == 0)
        return TY_LOCKED;
    return errno == EAGAIN ? TY_LOCK_IS_BUSY : TY_LOCK_FAILED;
}

void ty_lock_release(ty_lock *lock) {
    if (lock->is_open)
        close((int)lock->handle);
    lock->is_open = false;
}
