/* Who sits where, as `play --seat` and the web page's links say it. */
#ifndef TY_PLATFORM_SEATING_H
#define TY_PLATFORM_SEATING_H

#include "tileyard/level.h"

/* Sets `players`, by seat, from a NULL-ended list of "SEAT=human" or "SEAT=BOT", which they then
 * point into. SEAT may also be a team or "all", and a later wish overrides an earlier one. */
bool ty_seat_players(const ty_level *level, const char *const *wishes, const char **players,
                     ty_error *error);

#endif
