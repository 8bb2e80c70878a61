/* One game between any mix of built-in and outside bots, with clocks, faults and forfeits. */
#ifndef TY_RUNNER_REFEREE_H
#define TY_RUNNER_REFEREE_H

#include "runner/contest.h"

/* Plays the contest and fills in each bot's conduct. Whatever a bot does only costs it the game:
 * NULL means that the machine failed, or that the user interrupted. Threads may each referee their
 * own. */
ty_match *ty_referee(ty_contest *contest, ty_error *error);

/* What a solo game cost in its solver's unit, or else in steps. */
int ty_match_cost(const ty_match *match);

#endif
