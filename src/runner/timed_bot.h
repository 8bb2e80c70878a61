/* One outside bot in a refereed game: its process, the conversation with it, its clock and its
 * faults. docs/reference/protocol.md gives the rules that this applies. */
#ifndef TY_RUNNER_TIMED_BOT_H
#define TY_RUNNER_TIMED_BOT_H

#include "engine/conversation.h"
#include "runner/contest.h"
#include "runner/process.h"
#include "runner/stopwatch.h"

/* It must stay where it is. */
typedef struct ty_timed_bot {
    const ty_contest *contest;
    ty_participant *participant;
    ty_process process;
    ty_conversation talk;
    ty_stopwatch watch;
    double free_sleep_ms; /* what is left of its allowance for this game */
    double game_ms;       /* all its time over all its answers */
    bool behind;          /* it never answered the last question */
    bool answered;        /* `talk` holds its answer to this one, which came in time */
    bool announced;
    unsigned ticks;
    char stray[120]; /* its last print since it was asked */
    int troubles[TY_TROUBLE_KINDS];
} ty_timed_bot;

/* Launches it and sends the start message. Stop it either way. */
bool ty_timed_bot_start(ty_timed_bot *bot, ty_loop *loop, const ty_contest *contest,
                        ty_participant *participant, ty_error *error);
void ty_timed_bot_stop(ty_timed_bot *bot);

/* `pieces` is as for ty_conversation_ask. */
void ty_timed_bot_ask(ty_timed_bot *bot, const ty_state *state, const ty_text *pieces);
bool ty_timed_bot_is_awaited(const ty_timed_bot *bot);
/* Whether it may already have answered, which only its falling asleep will show. */
bool ty_timed_bot_is_unsure(const ty_timed_bot *bot);
/* Acts on what the loop has read. Call it after each run of the loop. */
void ty_timed_bot_listen(ty_timed_bot *bot);
/* Runs its clock and checks its limits. Call it every `period_ms`. */
void ty_timed_bot_tick(ty_timed_bot *bot, int period_ms);

/* False if it failed, and the machine is to blame. */
bool ty_timed_bot_check_machine(const ty_timed_bot *bot, ty_error *error);
/* Sends the end message, and then gives it a moment to exit and completes its conduct. */
void ty_timed_bot_dismiss(ty_timed_bot *bot, const ty_state *state, ty_result result);
void ty_timed_bot_await_exit(ty_timed_bot *bot);

#endif
