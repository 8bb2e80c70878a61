/* A step in the maze. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_MAZE_STEP_H
#define TY_GAMES_MAZE_STEP_H

#include "engine/packed.h"
#include "games/maze/maze.h"

static inline void collect(maze_state *state, ty_point at, ty_events *events) {
#pragma GCC unroll 3
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (ty_packed(state->items[item]) != ty_packed(at) || maze_holds(state, item))
            continue;
        state->held |= 1 << item;
        state->held_order[state->held_count++] = item;
        ty_report(events, (ty_event){MAZE_COLLECTED, .to = at, .subject = item,
                                     .amount = state->held_count});
    }
}

static inline void meet_guard(const maze_level *level, maze_state *state, ty_events *events) {
    state->asleep = state->held_count == MAZE_ITEMS;
    if (!state->asleep)
        state->base.result = TY_LOST;
    ty_report(events, (ty_event){state->asleep ? MAZE_SEDATED : MAZE_CAUGHT, .from = state->player,
                                 .to = level->guard});
}

static inline void maze_step(const ty_level *base, ty_state *game, const ty_turn *turn,
                             ty_events *events) {
    const maze_level *level = maze_level_of(base);
    maze_state *state = (maze_state *)game;
    const ty_point from = state->player, to = ty_beside(from, turn->orders[0].action.slots[0]);
    state->player = to;
    ty_report(events, (ty_event){MAZE_MOVED, .from = from, .to = to});

    collect(state, to, events);
    if (maze_in_reach(level, to) && !state->asleep)
        meet_guard(level, state, events);
    if (ty_packed(to) == ty_packed(level->exit) && state->asleep) {
        game->result = TY_WON;
        ty_report(events, (ty_event){MAZE_ESCAPED, .to = to});
    }
}

#endif
