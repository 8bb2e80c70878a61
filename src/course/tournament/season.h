/* A season: named rounds in one results file. Games between versions that haven't changed carry
 * over from round to round. Outside a season these functions do nothing. */
#ifndef TY_COURSE_TOURNAMENT_SEASON_H
#define TY_COURSE_TOURNAMENT_SEASON_H

#include "course/tournament/setup.h"

/* Refuses a run that names no round on a file that holds a season. */
bool ty_season_check(const ty_tournament *tournament, ty_error *error);
/* Puts its last working version in the place of each submission that can't play. */
bool ty_season_fall_back(ty_tournament *tournament, ty_error *error);
/* Writes down how the previous round ended, while its entrants still count, and begins this one. */
bool ty_season_begin_round(ty_tournament *tournament, ty_error *error);
/* Writes down who has entered this round, and keeps the files of the versions that work. */
bool ty_season_record_entrants(const ty_tournament *tournament, ty_error *error);

#endif
