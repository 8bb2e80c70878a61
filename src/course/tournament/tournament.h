/* A tournament: entering the class, and playing the games that the results file lacks. */
#ifndef TY_COURSE_TOURNAMENT_TOURNAMENT_H
#define TY_COURSE_TOURNAMENT_TOURNAMENT_H

#include "course/tournament/setup.h"

/* Builds and tries out the submissions, makes them the ones that count in the results file, and
 * plans the first games. A broken submission is no error. Close it either way. */
bool ty_tournament_open(ty_tournament *tournament, const ty_tournament_setup *setup,
                        ty_database *store, ty_error *error);
/* Plays and plans until nothing is left, committing each game. */
bool ty_tournament_play(ty_tournament *tournament, ty_error *error);
void ty_tournament_close(ty_tournament *tournament);

#endif
