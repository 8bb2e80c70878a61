/* Moves that are shown first: a proposal is hovered or dragged, then chosen, then played. */
#include "app/app_state.h"
#include "app/ui/display_input.h"

static bool is_at(const ty_display *display, int stage) {
    return display->frame.proposal && (int)display->proposal.stage == stage;
}

/* The person's seat whose turn it is, or -1. */
static int acting_seat(const ty_display *display) {
    return ty_first_seat(display->frame.people & ty_acting(display->frame.level, display->state));
}

void ty_display_propose(ty_display *display, int from, int to, int stage) {
    ty_proposal proposal = {.from = from, .to = to, .stage = stage};
    if (display->view->propose && acting_seat(display) >= 0)
        display->view->propose(&display->frame, acting_seat(display), &proposal);
    display->proposal = proposal;
    display->frame.proposal = proposal.count > 0 || proposal.text[0] ? &display->proposal : NULL;
}

void ty_display_hover(ty_display *display, int region) {
    if (!display->frame.proposal || (is_at(display, TY_HOVERED) && display->proposal.to != region))
        ty_display_propose(display, region, region, TY_HOVERED);
}

void ty_display_tap(ty_display *display, int target) {
    const ty_proposal *shown = display->frame.proposal;
    const bool is_shown = shown && shown->to == target;
    if (is_at(display, TY_UNDER_WAY))
        ty_display_cancel(display);
    else if (is_shown && shown->playable > 0 &&
             (shown->stage == TY_CHOSEN || !shown->needs_confirming))
        ty_display_confirm(display);
    else
        ty_display_propose(display, target, target, TY_CHOSEN);
}

void ty_display_confirm(ty_display *display) {
    ty_proposal *proposal = &display->proposal;
    const int seat = acting_seat(display);
    if (!display->frame.proposal || proposal->playable == 0 || seat < 0)
        return;
    proposal->stage = TY_UNDER_WAY;
    display->unfinished[seat].from = proposal->from;
    display->unfinished[seat].to = proposal->playable < proposal->count ? proposal->to : 0;
    display->next_move_ms = 0;
    display->moves_played = 0;
    ty_app_wake_at(display->app, 0);
}

bool ty_display_is_mid_walk(const ty_display *display) {
    return is_at(display, TY_UNDER_WAY) && display->next_move_ms < 0 && display->moves_played > 0;
}

void ty_display_cancel(ty_display *display) {
    if (acting_seat(display) >= 0)
        display->unfinished[acting_seat(display)].to = 0;
    display->frame.proposal = NULL;
}

void ty_display_update_proposal(ty_display *display, bool stepped) {
    ty_proposal *proposal = &display->proposal;
    const bool was_its_move = stepped && is_at(display, TY_UNDER_WAY) && display->next_move_ms < 0;
    if (!stepped)
        memset(display->unfinished, 0, sizeof display->unfinished);
    ty_app_wake_at(display->app, 0);
    if (!was_its_move || --proposal->playable == 0) {
        display->frame.proposal = NULL;
        return;
    }
    proposal->count--;
    display->moves_played++;
    memmove(proposal->moves, proposal->moves + 1, (size_t)proposal->count * sizeof(ty_move));
    display->next_move_ms = ty_app_now(display->app) + proposal->pace_ms;
}

/* The position has changed since, so the rest is worked out and confirmed anew. */
static void propose_the_rest(ty_display *display, int seat) {
    ty_display_propose(display, display->unfinished[seat].from, display->unfinished[seat].to,
                       TY_CHOSEN);
    display->unfinished[seat].to = 0;
    ty_app_redraw(display->app);
}

void ty_display_advance_proposal(ty_display *display) {
    const int seat = acting_seat(display);
    if (!is_at(display, TY_UNDER_WAY)) {
        if (seat >= 0 && display->unfinished[seat].to)
            propose_the_rest(display, seat);
        return;
    }
    if (display->next_move_ms >= 0 && ty_app_now(display->app) >= display->next_move_ms) {
        display->next_move_ms = -1;
        if (seat < 0 || !ty_display_ask(display, seat, 0, display->proposal.moves[0]))
            ty_display_cancel(display);
        ty_app_redraw(display->app);
    }
    if (is_at(display, TY_UNDER_WAY) && display->next_move_ms >= 0)
        ty_app_wake_at(display->app, display->next_move_ms);
}
