/* Folders of other people's files: examining, writing and removing them without following links. */
#ifndef TY_SYSTEM_TREES_H
#define TY_SYSTEM_TREES_H

#include "tileyard/error.h"

typedef struct ty_path_facts {
    bool is_file, is_folder; /* a link or a device is neither */
    bool executable;
    uint64_t size;
    int64_t changed_ns; /* since 1970 */
    double age_seconds; /* since it was changed */
} ty_path_facts;

bool ty_path_examine(const char *path, ty_path_facts *facts, ty_error *error);
/* Makes it count as just changed. False if it isn't there. */
bool ty_path_touch(const char *path);
bool ty_path_rename(const char *from, const char *to, ty_error *error);

/* Makes a folder that only this user can open, or checks that the one there is this user's. */
bool ty_private_folder(const char *path);
/* Appends a path for such a folder among the system's temporary files. */
void ty_temporary_path(const char *name, ty_text *out);
/* Makes a new folder inside `parent`, which a bot under any account can read, and appends its path.
 */
bool ty_tree_new(const char *parent, ty_text *path, ty_error *error);
/* Writes a file of that tree, with its folders. A name that can't be used is bad input. */
bool ty_tree_write(const char *tree, const char *name, ty_span bytes, bool executable,
                   ty_error *error);
/* The same with a copy of a file, however large. */
bool ty_tree_copy(const char *tree, const char *name, const char *from, ty_error *error);
void ty_tree_remove(const char *path);
/* In bytes, where an empty file counts as one block. */
uint64_t ty_tree_size(const char *path);
/* The bytes that can still be written on the disk that holds `path`. */
uint64_t ty_free_space(const char *path);

#endif
