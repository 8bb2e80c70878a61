/* Asking for a person's move, and saying why not. */
#include "app/app_state.h"
#include "app/ui/display_input.h"
#include "app/ui/frame.h"
#include "base/bits.h"

bool ty_display_splits_keys(const ty_display *display) {
    return display->frame.level->game->simultaneous && ty_bit_count(display->frame.people) > 1;
}

static void refuse(ty_display *display, const char *reason) {
    if (!ty_app_is_repeat(display->app))
        ty_toast(display->app, TY_TOAST_REFUSAL, "%s", reason ? reason : "not now");
}

bool ty_display_may_act(ty_display *display, int seat) {
    const ty_level *level = display->frame.level;
    if (ty_has_seat(ty_acting(level, display->state), seat))
        return true;
    refuse(display, level->game->simultaneous ? "out of play for now" : "not your turn");
    return false;
}

bool ty_display_ask(ty_display *display, int seat, int slot, ty_move move) {
    const ty_level *level = display->frame.level;
    if (!ty_has_seat(display->frame.people, seat) || !ty_display_may_act(display, seat))
        return false;
    const char *reason = level->game->refusal(level, display->state, seat, slot, move);
    if (reason) {
        display->frame.refused.slots[slot] = move;
        refuse(display, reason);
        return false;
    }
    ty_toasts_drop_refusal(display->app);
    if (!display->frame.proposal || display->proposal.stage != TY_UNDER_WAY)
        display->unfinished[seat].to = 0;
    if (level->game->simultaneous)
        display->frame.pending[seat].slots[slot] = move;
    if (display->on_move)
        display->on_move(display->context, seat, slot, move);
    return true;
}

bool ty_display_follow(ty_display *display, int seat, ty_intent intent) {
    display->frame.cursor[seat] = intent.cursor;
    if (intent.focus)
        ty_focus_set(display->app, intent.focus);
    if (intent.kind == TY_INTENT_REFUSED)
        refuse(display, intent.reason);
    return intent.kind == TY_INTENT_MOVE && ty_display_ask(display, seat, intent.slot, intent.move);
}

int ty_display_seat_for(const ty_display *display, int set) {
    ty_seats seats = display->frame.people;
    if (ty_display_splits_keys(display)) {
        for (int skipped = set % ty_bit_count(seats); skipped > 0; skipped--)
            seats &= seats - 1;
        return ty_first_seat(seats);
    }
    const ty_seats acting = seats & ty_acting(display->frame.level, display->state);
    return ty_first_seat(acting ? acting : seats);
}
