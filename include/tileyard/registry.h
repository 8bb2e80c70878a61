/* The games that this build has, and their shipped levels. */
#ifndef TILEYARD_REGISTRY_H
#define TILEYARD_REGISTRY_H

#include "tileyard/level.h"

const char *ty_version(void);

/* NULL past the last. */
const ty_game *ty_game_at(int index);
const ty_game *ty_find_game(const char *name, ty_error *error);
/* The game's presentation table (view.h). */
const struct ty_view *ty_view_of(const ty_game *game);

typedef struct ty_shipped_level {
    char name[64]; /* the file's, less its ending */
    const char *text;
    size_t length;
} ty_shipped_level;

/* A game's levels in campaign order, the default first. False past the last. */
bool ty_shipped_at(const ty_game *game, int index, ty_shipped_level *level);
int ty_shipped_count(const ty_game *game);
bool ty_shipped_find(const ty_game *game, const char *name, ty_shipped_level *level);
/* Parses a shipped level; a NULL name is the default one. `overrides` is as for ty_level_parse. */
ty_level *ty_shipped_load(const ty_game *game, const char *name, const char *const *overrides,
                          ty_error *error);

#endif
