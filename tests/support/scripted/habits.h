/* A habit is one simple rule of thumb, such as "stand on the flag". plans.h makes plans of them. */
#ifndef TESTS_SUPPORT_SCRIPTED_HABITS_H
#define TESTS_SUPPORT_SCRIPTED_HABITS_H

#include "tileyard/bot.h"

typedef struct game_habits {
    const char *const *names[2]; /* by team, NULL-ended */
    /* Sets a seat's legal action. False if the habit had nothing to do, so that the seat idles. */
    bool (*act)(const ty_level *level, const ty_state *state, int seat, int habit, ty_rng *rng,
                ty_action *action);
    /* How far the first team is ahead. */
    int (*lead)(const ty_level *level, const ty_state *state);
} game_habits;

#endif
