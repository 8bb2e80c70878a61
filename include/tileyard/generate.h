/* Level generators. The same request gives the same level on every machine. */
#ifndef TILEYARD_GENERATE_H
#define TILEYARD_GENERATE_H

#include "tileyard/level.h"

enum { TY_EASIEST = 1, TY_USUAL_DIFFICULTY = 3, TY_HARDEST = 5 };

typedef struct ty_recipe {
    uint64_t seed;
    int width, height;   /* 0 for the game's usual size */
    int difficulty;      /* 0 for the usual */
    const ty_game *game; /* the engine fills this in, for a generator that plays its level */
} ty_recipe;

typedef struct ty_generator {
    int width, height; /* the usual size */
    int min_side, max_side;
    /* One try, with the recipe's defaults filled in: appends the level's options, keys and map
     * (the engine writes `game` and `name`). Returns false to ask for another try. */
    bool (*attempt)(const ty_recipe *recipe, ty_rng *rng, ty_text *out);
} ty_generator;

/* One slice of ty_generate: call it with `attempt` 0, 1, 2... Returns false with the reason on a
 * bad recipe; else `*level` is the level, or NULL if another attempt is needed. */
bool ty_generate_attempt(const ty_game *game, ty_recipe recipe, int attempt, ty_level **level,
                         ty_error *error);
ty_level *ty_generate(const ty_game *game, ty_recipe recipe, ty_error *error);

#endif
