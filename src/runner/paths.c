#include "runner/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "system/files.h"

enum { BLOCK_BYTES = 4096, MAX_DEPTH = 64, KEPT_SECONDS = 30 * 24 * 60 * 60 };

ty_path ty_path_join(const char *folder, const char *name) {
    ty_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

ty_path ty_path_parent(const char *path) {
    ty_path parent = {"."};
    const char *slash = strrchr(path, '/');
    if (slash)
        ty_span_copy((ty_span){path, slash == path ? 1 : (size_t)(slash - path)}, parent.text,
                     sizeof parent.text);
    return parent;
}

bool ty_path_within(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool ty_path_search(const char *search, const char *program, ty_path *found) {
    ty_span rest = ty_span_of(search ? search : "/usr/bin:/bin"), part;
    while (ty_span_split(&rest, ':', &part)) {
        ty_path folder;
        ty_span_copy(part.length ? part : ty_span_of("."), folder.text, sizeof folder.text);
        *found = ty_path_join(folder.text, program);
        if (access(found->text, X_OK) == 0 && !ty_is_folder(found->text))
            return true;
    }
    return false;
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

static bool claim(const char *path, ty_path *folder) {
    struct stat status;
    mkdir(path, S_IRWXU);
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           access(path, W_OK) == 0 && realpath(path, folder->text);
}

bool ty_cache_folder(ty_path *folder, ty_error *error) {
    ty_text path = {0};
    ty_user_path(TY_CACHE_HOME, &path);
    bool made = ty_folder_make(ty_text_string(&path), NULL) &&
                claim(ty_path_join(ty_text_string(&path), "bots").text, folder);
    if (!made) { /* a cluster's workers often have no home to write in */
        ty_text_clear(&path);
        ty_text_printf(&path, "/tmp/tileyard-bots-%u", (unsigned)geteuid());
        made = claim(ty_text_string(&path), folder);
    }
    ty_text_free(&path);
    return made || ty_fail(error, "there is no folder to build bots in; set XDG_CACHE_HOME to one "
                                  "that you may write in");
}

bool ty_cache_has(const char *folder) { return utimensat(AT_FDCWD, folder, NULL, 0) == 0; }

bool ty_cache_publish(const char *draft, const char *folder, ty_error *error) {
    if (rename(draft, folder) == 0)
        return true;
    const int cause = errno;
    ty_tree_remove(draft);
    return ty_is_folder(folder) || ty_fail(error, "can't make %s: %s", folder, strerror(cause));
}

void ty_cache_prune(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        struct stat status;
        if (entry->d_name[0] != '.' &&
            fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            time(NULL) - status.st_mtime > KEPT_SECONDS)
            walk(dirfd(entries), entry->d_name, true, 0);
    }
    closedir(entries);
}

void ty_shell_word(ty_text *command, const char *word) {
    ty_text_add(command, " '");
    for (; *word; word++)
        if (*word == '\'')
            ty_text_add(command, "'\\''");
        else
            ty_text_add_char(command, *word);
    ty_text_add_char(command, '\'');
}
