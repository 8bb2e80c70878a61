/* Which games a tournament plays. They are planned in batches, in the results file. A batch is only
 * chosen once the last is stored in full, so the games are the same for any number of jobs or
 * machines, and however often the run is stopped. */
#ifndef TY_COURSE_TOURNAMENT_SCHEDULE_H
#define TY_COURSE_TOURNAMENT_SCHEDULE_H

#include "course/tournament/record.h"
#include "course/tournament/setup.h"

/* Keeps the planned games if they are this very tournament's, and otherwise plans anew. */
bool ty_schedule_begin(ty_tournament *tournament, ty_error *error);
/* Plans the next batch, which may be empty, once the last one is played. */
bool ty_schedule_more(ty_tournament *tournament, ty_error *error);

/* A planned game. Start it as {0} to go through them all. */
typedef struct ty_pairing {
    int64_t position;
    const ty_level *level;
    uint64_t seed;
    const ty_entrant *entrants[2]; /* a solo game has no second */
    ty_ticket ticket;
} ty_pairing;

bool ty_next_pairing(const ty_tournament *tournament, ty_pairing *pairing);

#endif
