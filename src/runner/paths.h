/* What running bots needs of the file system beyond system/files.h. */
#ifndef TY_RUNNER_PATHS_H
#define TY_RUNNER_PATHS_H

#include "system/trees.h"

enum { TY_PATH_SIZE = 4096, TY_FILE_NAME_SIZE = 256 };

typedef struct ty_path {
    char text[TY_PATH_SIZE];
} ty_path;

/* FOLDER/NAME. One that is too long comes out empty, so that using it fails. */
ty_path ty_path_join(const char *folder, const char *name);
ty_path ty_path_of(ty_span text);
/* As ty_path_resolve gives it. */
ty_path ty_path_real(const char *path);
/* The folder that holds `path`. */
ty_path ty_path_parent(const char *path);
/* Whether `path` is `folder` or lies below it. Both are absolute and free of links. */
bool ty_path_within(const char *path, const char *folder);
/* Finds a program as a shell would, in the folders of `search`, which is like PATH. */
bool ty_path_search(const char *search, const char *program, ty_path *found);

/* Appends a word in the shell's quotes, and a space before it. */
void ty_shell_word(ty_text *command, const char *word);

#endif
