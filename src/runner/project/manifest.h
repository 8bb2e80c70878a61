/* bot.conf, in which a student says how their program is built and run. */
#ifndef TY_RUNNER_PROJECT_MANIFEST_H
#define TY_RUNNER_PROJECT_MANIFEST_H

#include "tileyard/error.h"

#define TY_MANIFEST "bot.conf"

/* Start it as {0}, and free it whether or not it could be read. It has `main` or `run`. */
typedef struct ty_manifest {
    ty_text main;       /* the path of the main file, or of the archive that holds it */
    ty_text build, run; /* shell commands */
} ty_manifest;

bool ty_is_manifest(const char *path);
bool ty_manifest_read(ty_manifest *manifest, const ty_text *bytes, ty_error *error);
void ty_manifest_free(ty_manifest *manifest);

enum { TY_MAX_RIVALS = 6 };

/* Rejects a project in which any of these could be the program, with the line that would settle it.
 */
bool ty_reject_rivals(const char *const *paths, int count, ty_error *error);

#endif
