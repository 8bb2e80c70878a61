/* Starter bots, put together from the templates in starters/. */
#ifndef TY_RUNNER_STARTER_H
#define TY_RUNNER_STARTER_H

#include "tileyard/game.h"

/* Appends the starter's source, and gives the name that its file should have. A game without a
 * template of its own gets one that picks from the legal lists. */
bool ty_starter_write(const char *language, const ty_game *game, ty_text *out, const char **file,
                      ty_error *error);

#endif
