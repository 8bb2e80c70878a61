/* Walking to a square that was pointed at, and what would happen on the way. */
#include <stdio.h>

#include "games/maze/view/view.h"

/* More than any way round the guard. */
enum { FATAL_PRICE = 1000000 };

static int price_of(const ty_frame *frame, ty_point at) {
    if (ty_grid_tile(&frame->level->map, at) == MAZE_WALL)
        return -1;
    const bool armed = maze_state_of(frame->state)->held_count == MAZE_ITEMS;
    return !armed && maze_in_reach(maze_level_of(frame->level), at) ? FATAL_PRICE : 1;
}

/* A finger is wider than a corridor, so a wall stands for its floor that is soonest reached. */
static bool find_way(const ty_frame *frame, ty_point to, ty_proposal *proposal) {
    const ty_point from = maze_state_of(frame->state)->player;
    if (ty_grid_tile(&frame->level->map, to) == MAZE_FLOOR)
        return ty_propose_walk(frame, from, to, price_of, proposal);
    bool found = false;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point floor = ty_beside(to, direction);
        ty_proposal other = *proposal;
        if (ty_grid_tile(&frame->level->map, floor) == MAZE_FLOOR && price_of(frame, floor) == 1 &&
            ty_propose_walk(frame, from, floor, price_of, &other) &&
            (!found || other.count < proposal->count)) {
            *proposal = other;
            found = true;
        }
    }
    return found;
}

static void describe(const maze_state *now, const maze_state *after, ty_proposal *proposal) {
    snprintf(proposal->price, sizeof proposal->price, "%d move%s", proposal->count,
             proposal->count == 1 ? "" : "s");
    ty_proposal_say(proposal, "%s.", proposal->price);
    for (int i = now->held_count; i < after->held_count; i++)
        ty_proposal_say(proposal, " You find the %s.", ty_maze_item_names[after->held_order[i]]);
    if (after->asleep && !now->asleep)
        ty_proposal_say(proposal, " The guard falls asleep.");
    if (after->base.result == TY_WON)
        ty_proposal_say(proposal, " You escape.");
    if (after->base.result == TY_LOST) {
        proposal->harmful = true;
        snprintf(proposal->price, sizeof proposal->price, "Caught!");
        ty_proposal_say(proposal, " The guard catches you.");
    }
}

void ty_maze_propose(const ty_frame *frame, int seat, ty_proposal *proposal) {
    (void)seat;
    const ty_grid *map = &frame->level->map;
    const int index = proposal->to - MAZE_SQUARE_IDS;
    if (index < 0 || index >= ty_grid_area(map))
        return;
    if (!find_way(frame, ty_grid_point(map, index), proposal)) {
        ty_proposal_say(proposal, "No way leads there.");
        return;
    }
    ty_state *after = ty_proposal_outcome(frame, proposal);
    if (after && proposal->count > 0)
        describe(maze_state_of(frame->state), maze_state_of(after), proposal);
    free(after);
}
