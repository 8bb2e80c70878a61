#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <sys/stat.h>

#include "system/clock.h"
#include "system/windows/wide.h"
#include "tileyard/random.h"

enum { CHUNK_BYTES = 1 << 16, STANDARD_INPUT = 0 };

/* A virus scanner opens each new file for a moment, and meanwhile it can't be moved. */
enum { MOVE_TRIES = 20, MOVE_PAUSE_MS = 25 };

static int open_file(const char *path, int how) {
    const int file =
        _wopen(ty_wide_path(path).text, how | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE);
    if (file < 0) {
        const int cause = errno;
        errno = ty_is_folder(path) ? EISDIR : cause == EINVAL ? ENOENT : cause;
    }
    return file;
}

bool ty_reader_open(ty_reader *reader, const char *path, ty_error *error) {
    const int descriptor = strcmp(path, "-") == 0 ? STANDARD_INPUT : open_file(path, O_RDONLY);
    *reader = (ty_reader){path, descriptor, false};
    return descriptor >= 0 || ty_file_fault(error, path, "read");
}

bool ty_reader_more(ty_reader *reader, ty_text *out, ty_error *error) {
    char chunk[CHUNK_BYTES];
    const int length = _read(reader->descriptor, chunk, sizeof chunk);
    if (length < 0)
        return ty_file_fault(error, reader->path, "read");
    reader->ended = length == 0;
    ty_text_add_bytes(out, chunk, (size_t)length);
    return !out->failed || ty_out_of_memory(error);
}

void ty_reader_close(ty_reader *reader) {
    if (reader->descriptor > STANDARD_INPUT)
        _close(reader->descriptor);
    *reader = (ty_reader){0};
}

/* Writes all of the bytes or none. False with errno set. */
static bool write_file(const char *path, int how, ty_span bytes, bool wait_for_disk) {
    const int file = open_file(path, O_WRONLY | how);
    if (file < 0)
        return false;
    const int64_t old_length = _lseeki64(file, 0, SEEK_END);
    while (bytes.length > 0) {
        const int written = _write(
            file, bytes.data, bytes.length < CHUNK_BYTES ? (unsigned)bytes.length : CHUNK_BYTES);
        if (written <= 0)
            break;
        bytes = (ty_span){bytes.data + written, bytes.length - (size_t)written};
    }
    const bool ok = bytes.length == 0 && (!wait_for_disk || _commit(file) == 0);
    const int cause = errno;
    if (!ok && _lseeki64(file, old_length, SEEK_SET) >= 0)
        SetEndOfFile((HANDLE)_get_osfhandle(file));
    _close(file);
    errno = cause;
    return ok;
}

bool ty_file_append(const char *path, const void *bytes, size_t length, ty_error *error) {
    return write_file(path, O_CREAT | O_APPEND, (ty_span){bytes, length}, false) ||
           ty_file_fault(error, path, "write");
}

bool ty_file_write(const char *path, const void *bytes, size_t length, ty_error *error) {
    if (ty_is_stream(path) || ty_is_folder(path))
        return ty_file_append(path, bytes, length, error);
    if (!ty_check_writable(path, error))
        return false;
    ty_text resolved = {0}, scratch = {0};
    ty_path_resolve(path, &resolved);
    const char *target = ty_text_string(&resolved);
    ty_text_add_bytes(&scratch, target, (size_t)(ty_path_name(target) - target));
    ty_text_printf(&scratch, ".tileyard-%" PRIx64, ty_fresh_seed());
    const char *draft = ty_text_string(&scratch);
    const bool ok = (write_file(draft, O_CREAT | O_EXCL, (ty_span){bytes, length}, true) &&
                     ty_file_move(draft, target)) ||
                    ty_file_fault(error, path, "write");
    if (!ok)
        ty_file_remove(draft, NULL);
    ty_text_free(&resolved);
    ty_text_free(&scratch);
    return ok;
}

/* It takes its permissions from its folder, and the user's own folders are closed to others. */
bool ty_secret_file_write(const char *path, ty_span bytes, bool append) {
    return write_file(path, append ? O_APPEND : O_CREAT | O_TRUNC, bytes, false);
}

bool ty_file_move(const char *from, const char *to) {
    for (int tries = 1;; tries++) {
        if (ty_with_errno(MoveFileExW(ty_wide_path(from).text, ty_wide_path(to).text,
                                      MOVEFILE_REPLACE_EXISTING)))
            return true;
        if ((errno != EACCES && errno != EBUSY) || tries == MOVE_TRIES || ty_is_folder(to))
            return false;
        Sleep(MOVE_PAUSE_MS);
    }
}

bool ty_file_link(const char *path, const char *new_path) {
    return CreateHardLinkW(ty_wide_path(new_path).text, ty_wide_path(path).text, NULL);
}

bool ty_file_remove(const char *path, ty_error *error) {
    return ty_with_errno(DeleteFileW(ty_wide_path(path).text)) || errno == ENOENT ||
           ty_file_fault(error, path, "remove");
}

uint64_t ty_file_fingerprint(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!ty_file_information(path, true, &facts) ||
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return 0;
    const FILETIME time = facts.ftLastWriteTime;
    const uint64_t hash = ty_hash(ty_hash(0, time.dwHighDateTime), time.dwLowDateTime);
    return ty_hash(ty_hash(hash, facts.nFileSizeLow), facts.nFileIndexLow);
}

int ty_allow_open_files(int wanted) { return wanted; }
