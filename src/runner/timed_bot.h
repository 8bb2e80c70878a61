/* The referee's dealings with one outside bot during one game. */
#ifndef TY_RUNNER_TIMED_BOT_H
#define TY_RUNNER_TIMED_BOT_H

#include "runner/referee.h"
#include "runner/stopwatch.h"

typedef enum ty_timed_bot_phase {
    TY_STARTING, /* until it is ready */
    TY_RESTING,
    TY_THINKING,
    TY_OVERTIME /* already late, but waited for, so that one slow step is only one fault */
} ty_timed_bot_phase;

/* The members of an observation that are the same for every bot, so that they are written once. */
typedef struct ty_common_view {
    ty_text map, pieces;
} ty_common_view;

typedef struct ty_timed_bot {
    const ty_contest *contest;
    ty_participant *participant;
    const ty_state *state; /* that it was last asked about */
    ty_process process;
    ty_stopwatch watch;
    ty_timed_bot_phase phase;
    bool wants_map, has_map;
    bool behind;   /* it never answered the last question */
    bool answered; /* `reply` and `note` hold its answer to this one */
    bool announced;
    unsigned ticks;
    ty_reply reply;
    ty_text message, note;
    char stray[120]; /* its last print since it was asked */
    int troubles[TY_TROUBLE_KINDS];
} ty_timed_bot;

static inline bool ty_timed_bot_is_awaited(const ty_timed_bot *bot) {
    return bot->phase != TY_RESTING;
}

/* Launches it and sends the start message. Finish it either way. */
bool ty_timed_bot_start(ty_timed_bot *bot, const ty_contest *contest, ty_participant *participant,
                        ty_error *error);
void ty_timed_bot_ask(ty_timed_bot *bot, const ty_state *state, const ty_common_view *common);
/* Acts on whatever its process has been served. */
void ty_timed_bot_listen(ty_timed_bot *bot);
/* Runs its clock and checks its limits. Call it every `period_ms`. */
void ty_timed_bot_tick(ty_timed_bot *bot, int period_ms);
/* Sends the end message. */
void ty_timed_bot_dismiss(ty_timed_bot *bot, const ty_state *state, ty_result result);
/* Gives a dismissed bot a moment to exit, completes its conduct, and frees it. */
void ty_timed_bot_finish(ty_timed_bot *bot);

#endif
