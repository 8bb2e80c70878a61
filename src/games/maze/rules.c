/* The rules of MacGyver's Escape, numbered as in docs/rules/maze.md. */
#include "games/maze/rules.h"

/* Rule 1: he moves one square, but not into a wall or off the board. */

const char *ty_maze_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                            int slot, ty_move move) {
    (void)seat, (void)slot;
    if (move < 0 || move >= TY_DIRECTIONS)
        return "there is no such move";
    const ty_point to = ty_beside(maze_state_of(any_state)->player, move);
    if (!ty_grid_holds(&any_level->map, to))
        return "that is off the board";
    if (ty_grid_tile(&any_level->map, to) == MAZE_WALL)
        return "a wall is in the way";
    return NULL;
}

static void walk(maze_state *state, int direction, ty_events *events) {
    const ty_point from = state->player;
    state->player = ty_beside(from, direction);
    ty_report(events, (ty_event){MAZE_MOVED, .from = from, .to = state->player});
}

/* Rule 2: the items get new places in every game, unless the level pins them. None lies on
 * another. level.c has listed the floor that he can reach without meeting the guard. */

static bool lies_on_an_earlier_item(const maze_state *state, int item) {
    for (int earlier = 0; earlier < item; earlier++)
        if (ty_same(state->items[earlier], state->items[item]))
            return true;
    return false;
}

static void place_item(const maze_level *level, maze_state *state, int item) {
    if (level->pinned) {
        state->items[item] = level->items[item];
        return;
    }
    do
        state->items[item] = level->spots[ty_rng_below(&state->base.rng, level->spot_count)];
    while (lies_on_an_earlier_item(state, item));
}

/* Rule 3: walking onto an item collects it. */

static void collect_items(maze_state *state, ty_events *events) {
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (state->held[item] || !ty_same(state->items[item], state->player))
            continue;
        state->held[item] = true;
        state->held_order[state->held_count] = item;
        state->held_count++;
        ty_report(events, (ty_event){MAZE_COLLECTED, .to = state->player, .subject = item,
                                     .amount = state->held_count});
    }
}

/* Rule 4: he meets the guard within `guard_reach` squares. With all three items the guard falls
 * asleep, and without them the game is lost. */

static void meet_guard(const maze_level *level, maze_state *state, ty_events *events) {
    if (state->asleep || !maze_in_reach(level, state->player))
        return;
    if (state->held_count == MAZE_ITEMS) {
        state->asleep = true;
        ty_report(events, (ty_event){MAZE_SEDATED, .from = state->player, .to = level->guard});
    } else {
        state->base.result = TY_LOST;
        ty_report(events, (ty_event){MAZE_CAUGHT, .from = state->player, .to = level->guard});
    }
}

/* Rule 5: he wins on the exit, once the guard is asleep. */

static void try_exit(const maze_level *level, maze_state *state, ty_events *events) {
    if (state->asleep && ty_same(state->player, level->exit)) {
        state->base.result = TY_WON;
        ty_report(events, (ty_event){MAZE_ESCAPED, .to = state->player});
    }
}

/* A game, and a step of it. */

void ty_maze_start(const ty_level *any_level, ty_state *any_state) {
    const maze_level *level = maze_level_of(any_level);
    maze_state *state = (maze_state *)any_state;
    state->player = level->start;
    for (int item = 0; item < MAZE_ITEMS; item++)
        place_item(level, state, item);
}

void ty_maze_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                  ty_events *events) {
    const maze_level *level = maze_level_of(any_level);
    maze_state *state = (maze_state *)any_state;
    const int direction = turn->orders[0].action.slots[0];
    walk(state, direction, events);
    collect_items(state, events);
    meet_guard(level, state, events);
    try_exit(level, state, events);
}
