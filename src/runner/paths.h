/* What running bots needs of the file system beyond system/files.h. */
#ifndef TY_RUNNER_PATHS_H
#define TY_RUNNER_PATHS_H

#include <limits.h>

#include "tileyard/error.h"

typedef struct ty_path {
    char text[PATH_MAX];
} ty_path;

/* FOLDER/NAME. One that is too long comes out empty, so that using it fails. */
ty_path ty_path_join(const char *folder, const char *name);
/* The folder that holds `path`. */
ty_path ty_path_parent(const char *path);
/* Whether `path` is `folder` or lies below it. Both are absolute and free of links. */
bool ty_path_within(const char *path, const char *folder);
/* Finds a program as a shell would, on the colon-separated `search` path. */
bool ty_path_search(const char *search, const char *program, ty_path *found);

/* These two never follow a link. The size counts an empty file as one block. */
void ty_tree_remove(const char *path);
uint64_t ty_tree_size(const char *path);

/* The private folder that holds snapshots and builds of bots; it is made if need be. */
bool ty_cache_folder(ty_path *folder, ty_error *error);
/* Whether a folder in the cache is there. If so, it counts as just used. */
bool ty_cache_has(const char *folder);
/* Gives a finished draft its name, unless another process got there first. */
bool ty_cache_publish(const char *draft, const char *folder, ty_error *error);
/* Removes what nobody has used for a month. */
void ty_cache_prune(const char *folder);

/* Appends a word in the shell's quotes, and a space before it. */
void ty_shell_word(ty_text *command, const char *word);

#endif
