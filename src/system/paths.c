/* The parts of files.h that need no call to the operating system. */
#include "system/files.h"

#include <errno.h>

bool ty_file_fault(ty_error *error, const char *path, const char *verb) {
    const int cause = errno;
    ty_fail(error, "can't %s it: %s", verb, strerror(cause));
    if (error && (cause == ENOENT || cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG))
        error->kind = TY_BAD_INPUT;
    return ty_error_in_file(error, path);
}

const char *ty_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (ty_separates_folders(*path))
            name = path + 1;
    return name;
}

const char *ty_path_ending(const char *path) {
    const char *name = ty_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}
