#include "tileyard/generate.h"

enum { MOST_ATTEMPTS = 2000 };

static bool complete_recipe(const ty_game *game, ty_recipe *recipe, ty_error *error) {
    const ty_generator *generator = game->generator;
    if (!generator || !generator->attempt)
        return ty_reject(error, 0, "%s has no level generator", game->name);
    if (recipe->width == 0 && recipe->height == 0) {
        recipe->width = generator->width;
        recipe->height = generator->height;
    }
    recipe->game = game;
    if (recipe->difficulty == 0)
        recipe->difficulty = TY_USUAL_DIFFICULTY;
    if (ty_min(recipe->width, recipe->height) < generator->min_side ||
        ty_max(recipe->width, recipe->height) > generator->max_side)
        return ty_reject(error, 0, "the size is %dx%d; for %s each side must be from %d to %d",
                         recipe->width, recipe->height, game->name, generator->min_side,
                         generator->max_side);
    if (recipe->difficulty < TY_EASIEST || recipe->difficulty > TY_HARDEST)
        return ty_reject(error, 0, "the difficulty is %d; it must be from %d to %d",
                         recipe->difficulty, TY_EASIEST, TY_HARDEST);
    return true;
}

bool ty_generate_attempt(const ty_game *game, ty_recipe recipe, int attempt, ty_level **level,
                         ty_error *error) {
    *level = NULL;
    if (!complete_recipe(game, &recipe, error))
        return false;
    if (attempt >= MOST_ATTEMPTS)
        return ty_fail(error, "found no level of that size and difficulty; try another seed");
    ty_rng rng = ty_rng_seeded(ty_seed_for(recipe.seed, "generate", attempt));
    ty_text text = {0};
    /* The seed stays out of the name, which bots and network clients get to see. */
    ty_text_printf(&text, "game: %s\nname: Generated %dx%d, difficulty %d\n", game->name,
                   recipe.width, recipe.height, recipe.difficulty);
    if (game->generator->attempt(&recipe, &rng, &text) && !text.failed)
        *level = ty_level_parse(game, text.data, text.length, NULL, NULL);
    const bool ok = !text.failed || ty_out_of_memory(error);
    ty_text_free(&text);
    return ok;
}

ty_level *ty_generate(const ty_game *game, ty_recipe recipe, ty_error *error) {
    ty_level *level = NULL;
    for (int attempt = 0; !level; attempt++)
        if (!ty_generate_attempt(game, recipe, attempt, &level, error))
            return NULL;
    return level;
}
