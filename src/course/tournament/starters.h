/* The starter bot as the zero of the marks. */
#ifndef TY_COURSE_TOURNAMENT_STARTERS_H
#define TY_COURSE_TOURNAMENT_STARTERS_H

#include "course/intake/sketch.h"
#include "course/intake/submission.h"
#include "tileyard/game.h"

/* Builds the game's starter as though it had been handed in. Free the submission either way. */
bool ty_starter_build(ty_submission *starter, const ty_game *game, const ty_sandbox *sandbox,
                      ty_error *error);
/* Adds the source of the game's starter in every language. */
bool ty_starter_code(ty_common_code *code, const ty_game *game, ty_error *error);
/* Whether it is the starter of some language, with nothing beside it but documents. */
bool ty_is_untouched_starter(const ty_submission *submission, const ty_game *game);

#endif
