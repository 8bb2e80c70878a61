/* The referee's dealings with one outside bot during one game. */
#ifndef TY_RUNNER_PLAYER_H
#define TY_RUNNER_PLAYER_H

#include "runner/referee.h"
#include "runner/stopwatch.h"

typedef enum ty_player_phase {
    TY_STARTING, /* until it is ready */
    TY_RESTING,
    TY_THINKING,
    TY_OVERTIME /* already late, but waited for, so that one slow step is only one fault */
} ty_player_phase;

/* The members of an observation that are the same for every bot, so that they are written once. */
typedef struct ty_common_view {
    ty_text map, pieces;
} ty_common_view;

typedef struct ty_player {
    const ty_bout *bout;
    ty_lineup *lineup;
    const ty_state *state; /* that it was last asked about */
    ty_process process;
    ty_stopwatch watch;
    ty_player_phase phase;
    bool wants_map, has_map;
    bool behind;   /* it never answered the last question */
    bool answered; /* `reply` and `note` hold its answer to this one */
    bool announced;
    unsigned ticks;
    ty_reply reply;
    ty_text message, note;
    char stray[120]; /* its last print since it was asked */
    int troubles[TY_TROUBLE_KINDS];
} ty_player;

static inline bool ty_player_is_awaited(const ty_player *player) {
    return player->phase != TY_RESTING;
}

/* Launches it and sends the start message. Finish it either way. */
bool ty_player_start(ty_player *player, const ty_bout *bout, ty_lineup *lineup, ty_error *error);
void ty_player_ask(ty_player *player, const ty_state *state, const ty_common_view *common);
/* Acts on whatever its process has been served. */
void ty_player_listen(ty_player *player);
/* Runs its clock and checks its limits. Call it every `period_ms`. */
void ty_player_tick(ty_player *player, int period_ms);
/* Sends the end message. */
void ty_player_dismiss(ty_player *player, const ty_state *state, ty_result result);
/* Gives a dismissed bot a moment to exit, completes its conduct, and frees it. */
void ty_player_finish(ty_player *player);

#endif
