#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/clock.h"
#include "system/posix/flavour.h"
#include "tileyard/random.h"

enum { CHUNK_BYTES = 1 << 16, NEW_FILE_MODE = 0666 };

bool ty_reader_open(ty_reader *reader, const char *path, ty_error *error) {
    const int descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    *reader = (ty_reader){path, descriptor, false};
    return descriptor >= 0 || ty_file_fault(error, path, "read");
}

bool ty_reader_more(ty_reader *reader, ty_text *out, ty_error *error) {
    char chunk[CHUNK_BYTES];
    const ssize_t length = read(reader->descriptor, chunk, sizeof chunk);
    if (length < 0)
        return errno == EINTR || ty_file_fault(error, reader->path, "read");
    reader->ended = length == 0;
    ty_text_add_bytes(out, chunk, (size_t)length);
    return !out->failed || ty_out_of_memory(error);
}

void ty_reader_close(ty_reader *reader) {
    if (reader->descriptor > STDIN_FILENO)
        close(reader->descriptor);
    *reader = (ty_reader){0};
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

bool ty_secret_file_write(const char *path, ty_span bytes, bool append) {
    const int how = append ? O_APPEND : O_CREAT | O_TRUNC;
    const int file = open(path, O_WRONLY | O_CLOEXEC | how, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    const bool ok = write_all(file, bytes.data, bytes.length);
    return close(file) == 0 && ok;
}

bool ty_file_move(const char *from, const char *to) { return rename(from, to) == 0; }

bool ty_file_link(const char *path, const char *new_path) { return link(path, new_path) == 0; }

bool ty_file_remove(const char *path, ty_error *error) {
    return unlink(path) == 0 || errno == ENOENT || ty_file_fault(error, path, "remove");
}

uint64_t ty_file_fingerprint(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return 0;
    const uint64_t time = ty_hash(ty_hash(0, facts.st_mtim.tv_sec), facts.st_mtim.tv_nsec);
    return ty_hash(ty_hash(time, facts.st_size), (int64_t)facts.st_ino);
}

bool ty_output_is_terminal(void) { return isatty(STDOUT_FILENO); }
bool ty_errors_go_to_terminal(void) { return isatty(STDERR_FILENO); }

void ty_prepare_standard_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int ty_allow_open_files(int wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= (rlim_t)wanted)
        return wanted;
    const rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    return (int)(setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : before);
}
