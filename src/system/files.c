#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/clock.h"

enum { CHUNK_BYTES = 1 << 16, NEW_FILE_MODE = 0666 };

bool ty_file_fault(ty_error *error, const char *path, const char *verb) {
    const int cause = errno;
    ty_fail(error, "can't %s it: %s", verb, strerror(cause));
    if (error && (cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG))
        error->kind = TY_BAD_INPUT;
    return ty_error_in_file(error, path);
}

static bool read_all(int file, const char *path, size_t limit, ty_text *out, ty_error *error) {
    struct stat facts;
    bool too_large =
        fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && (uint64_t)facts.st_size > limit;
    for (size_t total = 0; !too_large;) {
        char chunk[CHUNK_BYTES];
        const ssize_t length = read(file, chunk, sizeof chunk);
        if (length == 0)
            return !out->failed || ty_out_of_memory(error);
        if (length < 0 && errno != EINTR)
            return ty_file_fault(error, path, "read");
        if (length > 0) {
            ty_text_add_bytes(out, chunk, (size_t)length);
            total += (size_t)length;
            too_large = total > limit;
        }
    }
    const bool in_megabytes = limit >= 1 << 20;
    ty_reject(error, 0, "the file is too large; the limit is %zu %s",
              in_megabytes ? limit >> 20 : limit, in_megabytes ? "MB" : "bytes");
    return ty_error_in_file(error, path);
}

bool ty_file_read(const char *path, size_t limit, ty_text *out, ty_error *error) {
    if (strcmp(path, "-") == 0)
        return read_all(STDIN_FILENO, path, limit, out, error);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return ty_file_fault(error, path, "read");
    const bool ok = read_all(file, path, limit, out, error);
    close(file);
    return ok;
}

bool ty_file_read_opening(const char *path, size_t length, ty_text *out, ty_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return ty_file_fault(error, path, "read");
    const bool has_room = ty_text_reserve(out, length);
    if (has_room) {
        out->length += fread(out->data + out->length, 1, length, file);
        out->data[out->length] = '\0';
    }
    const bool ok =
        has_room ? !ferror(file) || ty_file_fault(error, path, "read") : ty_out_of_memory(error);
    fclose(file);
    return ok;
}

static bool write_all(int file, const char *bytes, size_t length) {
    while (length > 0) {
        const ssize_t written = write(file, bytes, length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return true;
}

bool ty_file_append(const char *path, const void *bytes, size_t length, ty_error *error) {
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, NEW_FILE_MODE);
    if (file < 0)
        return ty_file_fault(error, path, "write");
    const off_t old_length = lseek(file, 0, SEEK_END);
    const bool ok = write_all(file, bytes, length) || ty_file_fault(error, path, "write");
    if (!ok && old_length >= 0 && ftruncate(file, old_length) != 0) {
        /* The failed write is the error to report, and readers drop a torn last line. */
    }
    close(file);
    return ok;
}

static bool replace(const char *target, const struct stat *old, const void *bytes, size_t length) {
    ty_text scratch = {0};
    ty_text_add_bytes(&scratch, target, (size_t)(ty_path_name(target) - target));
    ty_text_printf(&scratch, ".tileyard-%" PRIx64, ty_fresh_seed());
    const char *path = ty_text_string(&scratch);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    bool ok = file >= 0 && write_all(file, bytes, length);
    if (ok && old)
        fchmod(file, old->st_mode & 07777);
    ok = ok && fsync(file) == 0 && rename(path, target) == 0;
    const int cause = errno;
    if (file >= 0)
        close(file);
    if (file >= 0 && !ok)
        unlink(path);
    ty_text_free(&scratch);
    errno = cause;
    return ok;
}

bool ty_file_write(const char *path, const void *bytes, size_t length, ty_error *error) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (ty_is_stream(path) || ty_is_folder(path))
        return ty_file_append(path, bytes, length, error);
    if (exists && access(path, W_OK) != 0)
        return ty_file_fault(error, path, "write");
    char *resolved = exists ? realpath(path, NULL) : NULL;
    const bool ok = replace(resolved ? resolved : path, exists ? &old : NULL, bytes, length) ||
                    ty_file_fault(error, path, "write");
    free(resolved);
    return ok;
}
