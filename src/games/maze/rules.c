#include "games/maze/rules.h"

/* Three different spots, each equally likely; a repeat is drawn again. */
static void scatter_items(const maze_level *level, maze_state *state) {
    for (int item = 0; item < MAZE_ITEMS;) {
        state->items[item] = level->spots[ty_rng_below(&state->base.rng, level->spot_count)];
        bool taken = false;
        for (int earlier = 0; earlier < item; earlier++)
            taken |= ty_same(state->items[earlier], state->items[item]);
        if (!taken)
            item++;
    }
}

void ty_maze_start(const ty_level *base, ty_state *game) {
    const maze_level *level = maze_level_of(base);
    maze_state *state = (maze_state *)game;
    state->player = level->start;
    if (level->pinned)
        memcpy(state->items, level->items, sizeof state->items);
    else
        scatter_items(level, state);
}

const char *ty_maze_refusal(const ty_level *base, const ty_state *game, int seat, int slot,
                            ty_move move) {
    (void)seat, (void)slot;
    if (move < 0 || move >= TY_DIRECTIONS)
        return "there is no such move";
    const char tile = ty_grid_tile(&base->map, ty_beside(maze_state_of(game)->player, move));
    if (tile == MAZE_WALL)
        return "a wall is in the way";
    return tile == MAZE_FLOOR ? NULL : "that is off the board";
}

int ty_maze_choices(const ty_level *base, const ty_state *game, int seat, int slot,
                    ty_move *moves) {
    int count = 0;
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        if (!ty_maze_refusal(base, game, seat, slot, move))
            moves[count++] = move;
    return count;
}

static void collect(maze_state *state, ty_events *events) {
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (!ty_same(state->items[item], state->player) || maze_holds(state, item))
            continue;
        state->held |= 1 << item;
        state->held_order[state->held_count++] = item;
        ty_report(events, (ty_event){MAZE_COLLECTED, .to = state->player, .subject = item,
                                     .amount = state->held_count});
    }
}

static void meet_guard(const maze_level *level, maze_state *state, ty_events *events) {
    state->asleep = state->held_count == MAZE_ITEMS;
    if (!state->asleep)
        state->base.result = TY_LOST;
    ty_report(events, (ty_event){state->asleep ? MAZE_SEDATED : MAZE_CAUGHT, .from = state->player,
                                 .to = level->guard});
}

void ty_maze_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
    const maze_level *level = maze_level_of(base);
    maze_state *state = (maze_state *)game;
    const ty_point from = state->player;
    state->player = ty_beside(from, turn->orders[0].action.slots[0]);
    ty_report(events, (ty_event){MAZE_MOVED, .from = from, .to = state->player});

    collect(state, events);
    if (!state->asleep && maze_in_reach(level, state->player))
        meet_guard(level, state, events);
    if (state->asleep && ty_same(state->player, level->exit)) {
        game->result = TY_WON;
        ty_report(events, (ty_event){MAZE_ESCAPED, .to = state->player});
    }
}
