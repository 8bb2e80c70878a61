/* Driving to a square that was pointed at: the cheapest way, its price, and what would happen. */
#include <stdio.h>

#include "games/botmod/view/view.h"

static int price_of(const ty_frame *frame, ty_point at) {
    return botmod_price_now(frame, botmod_terrain_at(botmod_level_of(frame->level), at));
}

static void describe(const ty_frame *frame, ty_point goal, const botmod_state *after,
                     ty_proposal *proposal) {
    const botmod_state *now = botmod_state_of(frame->state);
    const int rescued = after->rescued - now->rescued;
    const int picked_up = after->passengers - now->passengers + rescued;
    proposal->harmful = after->base.result == TY_LOST;
    if (proposal->harmful) {
        snprintf(proposal->price, sizeof proposal->price, "Out of power!");
        ty_proposal_say(proposal, "The power runs out, and the rescue is lost.");
        return;
    }
    snprintf(proposal->price, sizeof proposal->price, "%d power", after->spent - now->spent);
    ty_proposal_say(proposal, "%s, which leaves %d.", proposal->price, after->power);
    if (picked_up > 0)
        ty_proposal_say(proposal, " You pick up %d.", picked_up);
    if (after->base.result == TY_WON)
        ty_proposal_say(proposal, " Everyone is rescued.");
    else if (rescued > 0)
        ty_proposal_say(proposal, " You rescue %d.", rescued);
    if (ty_same(after->robot, goal) &&
        botmod_person_at(botmod_level_of(frame->level), after, goal) != BOTMOD_NOBODY)
        ty_proposal_say(proposal, " No seat is free.");
}

void ty_botmod_propose(const ty_frame *frame, int seat, ty_proposal *proposal) {
    (void)seat;
    const botmod_state *state = botmod_state_of(frame->state);
    const int index = proposal->to - BOTMOD_SQUARE_IDS;
    if (!state->built || index < 0 || index >= ty_grid_area(&frame->level->map))
        return;
    const ty_point goal = ty_grid_point(&frame->level->map, index);
    ty_propose_walk(frame, state->robot, goal, price_of, proposal);
    ty_state *after = ty_proposal_outcome(frame, proposal);
    if (after && proposal->count > 0)
        describe(frame, goal, botmod_state_of(after), proposal);
    free(after);
}
