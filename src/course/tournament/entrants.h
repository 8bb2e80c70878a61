/* Who enters a tournament: the class's submissions, a gauntlet's fixed bots, and for marks the
 * starter. */
#ifndef TY_COURSE_TOURNAMENT_ENTRANTS_H
#define TY_COURSE_TOURNAMENT_ENTRANTS_H

#include "course/intake/sketch.h"
#include "course/intake/submission.h"
#include "course/tournament/setup.h"
#include "tileyard/game.h"

/* Finds and builds them, and gives each a row in the results file. */
bool ty_entrants_enter(ty_tournament *tournament, ty_error *error);
/* Points an entrant at its row in `bots`, and at its submission's program as that is now. */
void ty_entrant_bind(ty_database *store, ty_entrant *entrant, int64_t id);
/* Reads its files again, and fails if they have changed since it was built. */
bool ty_entrant_read_files(const ty_entrant *entrant, ty_bundle *bundle, ty_error *error);
/* The entrant with this row, or NULL. */
const ty_entrant *ty_entrant_find(const ty_tournament *tournament, int64_t id);
void ty_entrants_free(ty_tournament *tournament);

/* Builds the starter, the zero of the marks, as though it had been handed in. Free the submission
 * either way. */
bool ty_starter_build(ty_submission *starter, const ty_game *game, const ty_sandbox *sandbox,
                      ty_error *error);
/* Adds the source of the game's starter in every language. */
bool ty_starter_code(ty_common_code *code, const ty_game *game, ty_error *error);
/* Whether it is the starter of some language, with nothing beside it but documents. */
bool ty_is_untouched_starter(const ty_submission *submission, const ty_game *game);

/* Gives a `problem` to each submission that doesn't start, and stores the flags of the others. */
bool ty_entrants_try(ty_tournament *tournament, ty_error *error);

#endif
