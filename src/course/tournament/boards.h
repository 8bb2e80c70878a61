/* A board is a level, a seed and the conditions of play. The versions that came in one run share an
 * `arrival` number, and each level has an endless series of seeds for each of those. A game uses
 * the series of its newer bot, so no bot meets a seed that was in use before it was handed in. */
#ifndef TY_COURSE_TOURNAMENT_BOARDS_H
#define TY_COURSE_TOURNAMENT_BOARDS_H

#include "course/tournament/setup.h"

/* Works out the conditions, and stores the levels. */
bool ty_boards_open(ty_tournament *tournament, ty_error *error);
/* Makes this tournament's boards the only ones whose games count. */
void ty_boards_activate(const ty_tournament *tournament);
/* The id of the board with seed `number` of that level and arrival, which is made if need be; or 0
 * with the reason. Games on a board whose number is below 0 don't count in the standings. */
int64_t ty_stored_board(const ty_tournament *tournament, int level, int64_t number, int64_t arrival,
                        ty_error *error);

#endif
