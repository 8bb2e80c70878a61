/* What the Pipes bots share. The veteran prices every job on the network and goes for the one that
 * pays best for the walk. The master tries each way to play its turn, has veterans play on from
 * there, and keeps the best. */
#ifndef TY_GAMES_PIPES_BOTS_BOTS_H
#define TY_GAMES_PIPES_BOTS_BOTS_H

#include "games/pipes/bots/chart.h"
#include "tileyard/bot.h"

/* How keen plumbers are to lay pipes and pumps. */
typedef enum pipes_ambition { PIPES_NEVER_BUILD, PIPES_BUILD, PIPES_BUILD_FIRST } pipes_ambition;

/* A position, seen by the seat whose turn it is. */
typedef struct pipes_outlook {
    const ty_level *level;
    const pipes_state *state;
    pipes_chart *chart;
    ty_rng *rng;
    pipes_ambition ambition;
} pipes_outlook;

static inline bool pipes_may(const pipes_outlook *outlook, ty_move move) {
    return !outlook->level->game->refusal(outlook->level, &outlook->state->base,
                                          outlook->state->seat, 0, move);
}

/* The turns still to be played, this one included. */
static inline int pipes_turns_left(const ty_level *level, const pipes_state *state) {
    return (level->options[PIPES_ROUNDS] - state->round + 1) * level->seat_count - state->seat;
}

/* A legal step towards a place; if there is none, the nearest thing to waiting. */
ty_move ty_pipes_walk_to(const pipes_outlook *outlook, int place);
/* The veteran's legal move. */
ty_move ty_pipes_best_job(const pipes_outlook *outlook);

extern const ty_strategy ty_pipes_master;
/* A master who never lays a pipe or a pump, for measuring what those are worth on a level. */
extern const ty_strategy ty_pipes_mender;

#endif
