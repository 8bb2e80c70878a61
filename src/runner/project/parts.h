/* Which files are part of the program, once its main file is known. */
#ifndef TY_RUNNER_PROJECT_PARTS_H
#define TY_RUNNER_PROJECT_PARTS_H

#include "runner/bundle.h"

/* A flag for each file, to release with free(); NULL if memory ran out. Tests, a build's outputs
 * and other versions of the program are left out, unless the rest of it names them. */
bool *ty_program_parts(const ty_bundle *bundle, const ty_bundle_file *main_file);
/* The length of the main file's leading folders, if nothing outside them is needed; or 0. */
size_t ty_project_folder_length(const ty_bundle *bundle, const ty_bundle_file *main_file);

/* Appends a path as a shell's word. With "./" in front, no name can pass for a flag. */
void ty_shell_path(ty_text *command, const char *path);

#endif
