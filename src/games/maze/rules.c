#include "games/maze/rules.h"

#include "games/maze/step.h"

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

void ty_maze_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
    maze_step(base, game, turn, events);
}
