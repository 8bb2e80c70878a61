/* Feeding a recorded game to a bot: it is asked about each position just as it was played, whatever
 * the bot answered before. */
#ifndef TY_RUNNER_FEED_H
#define TY_RUNNER_FEED_H

#include "runner/contest.h"

typedef struct ty_feeding {
    ty_match *recorded;         /* its position is moved, so threads each need their own */
    ty_participant participant; /* its conduct is filled in; it is fed no more once it forfeits */
    ty_limits limits;
    void (*listener)(const ty_contender *contender, ty_span text); /* as a contest's */
    /* Gets what the referee would have played for its seats at the position where `recorded` then
     * stands. Returns whether to go on. */
    bool (*answered)(void *context, int step, const ty_turn *orders);
    void *context;
} ty_feeding;

/* False only if the machine failed or the user interrupted. Free the conduct either way. */
bool ty_feed(ty_feeding *feeding, ty_error *error);

#endif
