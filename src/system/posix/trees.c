#include "system/trees.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "system/files.h"
#include "system/posix/flavour.h"

enum { BLOCK_BYTES = 4096, MAX_DEPTH = 64, PLAIN_MODE = 0644, RUNNABLE_MODE = 0755 };

bool ty_path_examine(const char *path, ty_path_facts *facts, ty_error *error) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return ty_file_fault(error, path, "read");
    *facts = (ty_path_facts){.is_file = S_ISREG(status.st_mode),
                             .is_folder = S_ISDIR(status.st_mode),
                             .executable = status.st_mode & S_IXUSR,
                             .size = (uint64_t)status.st_size,
                             .changed_ns = status.st_mtim.tv_sec * INT64_C(1000000000) +
                                           status.st_mtim.tv_nsec,
                             .age_seconds = difftime(time(NULL), status.st_mtime)};
    return true;
}

bool ty_path_touch(const char *path) { return utimensat(AT_FDCWD, path, NULL, 0) == 0; }

bool ty_path_rename(const char *from, const char *to, ty_error *error) {
    return rename(from, to) == 0 || ty_fail(error, "can't make %s: %s", to, strerror(errno));
}

bool ty_private_folder(const char *path) {
    struct stat status;
    mkdir(path, S_IRWXU);
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           access(path, W_OK) == 0;
}

void ty_temporary_path(const char *name, ty_text *out) {
    ty_text_printf(out, "/tmp/%s-%u", name, (unsigned)geteuid());
}

bool ty_tree_new(const char *parent, ty_text *path, ty_error *error) {
    const size_t start = path->length;
    ty_text_printf(path, "%s/draft-XXXXXX", parent);
    if (path->failed)
        return ty_out_of_memory(error);
    return (mkdtemp(path->data + start) && chmod(path->data + start, RUNNABLE_MODE) == 0) ||
           ty_fail(error, "can't write in %s: %s", parent, strerror(errno));
}

/* The modes are set outright, so that the user's umask can't hide files from a bot. */
static bool write_with_folders(char *path, size_t known, ty_span bytes, bool executable) {
    for (char *slash = path + known; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const bool ok =
            mkdir(path, RUNNABLE_MODE) == 0 ? chmod(path, RUNNABLE_MODE) == 0 : errno == EEXIST;
        *slash = '/';
        if (!ok)
            return false;
    }
    FILE *stream = fopen(path, "wbe");
    if (!stream)
        return false;
    const bool ok = fwrite(bytes.data, 1, bytes.length, stream) == bytes.length &&
                    fchmod(fileno(stream), executable ? RUNNABLE_MODE : PLAIN_MODE) == 0;
    return fclose(stream) == 0 && ok;
}

bool ty_tree_write(const char *tree, const char *name, ty_span bytes, bool executable,
                   ty_error *error) {
    ty_text path = {0};
    ty_text_printf(&path, "%s/%s", tree, name);
    const bool ok = !path.failed && write_with_folders(path.data, strlen(tree), bytes, executable);
    const int cause = errno;
    ty_text_free(&path);
    if (ok)
        return true;
    if (cause == ENAMETOOLONG || cause == EISDIR || cause == ENOTDIR || cause == EILSEQ)
        return ty_reject(error, 0, "can't unpack %.200s: %s", name, strerror(cause));
    return ty_fail(error, "can't write in %s: %s", tree, strerror(cause));
}

/* Adds up a tree, and perhaps removes it. It goes by descriptors because a bot's build may be
 * changing the tree meanwhile. What can't be measured counts as huge. */
static uint64_t walk(int parent, const char *name, bool remove, int depth) {
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    uint64_t size = (uint64_t)status.st_size + BLOCK_BYTES;
    if (S_ISDIR(status.st_mode)) {
        const int fd = depth < MAX_DEPTH
                           ? openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                           : -1;
        DIR *folder = fd < 0 ? NULL : fdopendir(fd);
        if (!folder)
            return faccessat(parent, name, F_OK, 0) == 0 ? UINT32_MAX : 0;
        for (const struct dirent *entry; (entry = readdir(folder));)
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
                size += walk(fd, entry->d_name, remove, depth + 1);
        closedir(folder);
    }
    if (remove)
        unlinkat(parent, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0);
    return size;
}

void ty_tree_remove(const char *path) { walk(AT_FDCWD, path, true, 0); }

uint64_t ty_tree_size(const char *path) { return walk(AT_FDCWD, path, false, 0); }

uint64_t ty_free_space(const char *path) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return UINT64_MAX;
    const bool has_room_for_files = disk.f_files == 0 || disk.f_favail > 0;
    return has_room_for_files ? (uint64_t)disk.f_bavail * disk.f_frsize : 0;
}
