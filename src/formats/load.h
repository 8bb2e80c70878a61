/* Finding and reading the level that a user names. */
#ifndef TY_FORMATS_LOAD_H
#define TY_FORMATS_LOAD_H

#include "tileyard/import.h"
#include "tileyard/registry.h"

/* Like ty_import_level, and also reads Tiled maps. `path` is where the bytes came from, for finding
 * a map's tilesets and templates; with NULL no other file is opened. */
ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error);

typedef struct ty_level_request {
    const ty_game *game;          /* NULL to take it from the file */
    const char *name;             /* a level's name or a file; NULL for the game's default */
    const char *const *overrides; /* NULL-ended "KEY=VALUE", or NULL */
    const char *legend;           /* for a foreign grid, or NULL */
    ty_text *notes;               /* if given, gets a line for each thing that was assumed */
    ty_text *path;                /* if given, gets the file read; nothing for a shipped level */
    const char *encoding;         /* of the file, as --encoding names it; or NULL */
} ty_level_request;

/* A name is looked for in the user's level folder, then among the shipped levels. */
ty_level *ty_load_level(const ty_level_request *request, ty_error *error);

/* Appends the folder for the user's own levels of a game: DATA/levels/GAME. */
void ty_user_level_folder(const ty_game *game, ty_text *out);

#endif
