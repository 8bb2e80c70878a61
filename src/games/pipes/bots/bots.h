/* What the Pipes bots share. The veteran prices every task on the network and goes for the one that
 * pays best for the walk. The master tries each way to play its turn, has simpler bots play on from
 * there, and keeps the best. */
#ifndef TY_GAMES_PIPES_BOTS_BOTS_H
#define TY_GAMES_PIPES_BOTS_BOTS_H

#include "games/pipes/bots/analysis.h"
#include "tileyard/bot.h"

/* How keen plumbers are to lay pipes and pumps. */
typedef enum pipes_building { PIPES_NEVER_BUILD, PIPES_BUILD, PIPES_BUILD_FIRST } pipes_building;

/* A position, seen by the seat whose turn it is. */
typedef struct pipes_position {
    const ty_level *level;
    const pipes_state *state;
    pipes_analysis *analysis;
    ty_rng *rng;
    pipes_building building;
} pipes_position;

static inline bool pipes_may(const pipes_position *position, ty_move move) {
    return !position->level->game->refusal(position->level, &position->state->base,
                                           position->state->seat, 0, move);
}

/* The turns still to be played, this one included. */
static inline int pipes_turns_left(const ty_level *level, const pipes_state *state) {
    return (level->options[PIPES_ROUNDS] - state->round + 1) * level->seat_count - state->seat;
}

/* A legal step towards a place; if there is none, the nearest thing to waiting. */
ty_move ty_pipes_walk_to(const pipes_position *position, int place);
/* The rookie's legal move. It misjudges each distance by up to `guesswork` - 1 moves. */
ty_move ty_pipes_nearest_work(const pipes_position *position, int guesswork);
/* The veteran's legal move. */
ty_move ty_pipes_veteran_move(const pipes_position *position);

extern const ty_strategy ty_pipes_master;
/* A master who never lays a pipe or a pump, for measuring what those are worth on a level. */
extern const ty_strategy ty_pipes_repairer;

#endif
