/* Making a generated network fair, by choosing how often its pumps break. */
#ifndef TY_GAMES_PIPES_TOOLS_BALANCE_H
#define TY_GAMES_PIPES_TOOLS_BALANCE_H

#include "games/pipes/pipes.h"

/* The `break_percent` that should give even chances between masters, or -1 if none would. It
 * suits only the generator's networks. */
int ty_pipes_fair_break_percent(const pipes_level *level);

#endif
