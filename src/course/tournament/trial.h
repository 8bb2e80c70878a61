/* The trial games that each submission plays before a tournament. */
#ifndef TY_COURSE_TOURNAMENT_TRIAL_H
#define TY_COURSE_TOURNAMENT_TRIAL_H

#include "course/tournament/setup.h"

/* Gives a `problem` to each submission that doesn't start, and notes whom the others play like. */
bool ty_entrants_try(ty_tournament *tournament, ty_error *error);

#endif
