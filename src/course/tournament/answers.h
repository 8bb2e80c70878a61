/* Bots can be compared only if they face the same positions, so the built-in bots play a few games
 * and every other bot is asked what it would have done at each step. */
#ifndef TY_COURSE_TOURNAMENT_ANSWERS_H
#define TY_COURSE_TOURNAMENT_ANSWERS_H

#include "runner/contest.h"

enum { TY_TRIAL_STEPS = 240 };

/* A byte for each step and seat, which stands for the action. It is 0 for waiting, for no answer,
 * and where there was only one legal action. */
typedef struct ty_answers {
    uint8_t codes[TY_TRIAL_STEPS][TY_MAX_SEATS];
} ty_answers;

typedef struct ty_trial_games {
    const ty_level *level;
    uint64_t seed;
} ty_trial_games;

/* Asks a bot about every position, in one process for each team or, in a solo game, each of three
 * games. If it doesn't start, `conduct` says why. Free that either way. */
bool ty_ask_bot(ty_trial_games games, const ty_contender *bot, ty_limits limits,
                ty_answers *answers, ty_conduct *conduct, ty_error *error);
/* Asks a built-in bot afresh for each seat at each step, as Python's advice() does. */
bool ty_ask_for_advice(ty_trial_games games, const ty_strategy *strategy, ty_answers *answers,
                       ty_error *error);

#endif
