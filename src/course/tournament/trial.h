/* Before a tournament each submission answers the same positions. That shows whether it starts, and
 * whom it plays like. */
#ifndef TY_COURSE_TOURNAMENT_TRIAL_H
#define TY_COURSE_TOURNAMENT_TRIAL_H

#include "course/tournament/setup.h"

/* Gives a `problem` to each submission that doesn't start, and stores the flags of the others. */
bool ty_entrants_try(ty_tournament *tournament, ty_error *error);

#endif
