/* Fingers and the mouse on a game's view: sticks, held buttons, taps, swipes, drags and pinches. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/display_input.h"
#include "app/ui/frame.h"

/* In points. */
static const float DRAG = 12, SWIPE = 26, STICK_DEAD_ZONE = 12, SAME_TAP = 36, SAME_CLICK = 6;
static const float DOUBLE_TAP_MS = 320, MOST_ZOOM = 4, WHEEL_ZOOM = 0.85F;

static int direction_between(ty_spot from, ty_spot to) {
    const float x = to.x - from.x, y = to.y - from.y;
    if (fabsf(x) > fabsf(y))
        return x < 0 ? TY_LEFT : TY_RIGHT;
    return y < 0 ? TY_UP : TY_DOWN;
}

static ty_intent intent_of(ty_display *display, int seat, int button) {
    return display->view->press(&display->frame, seat, (ty_button)button);
}

/* Whether it gave an order. */
static bool press(ty_display *display, int button) {
    const int seat = ty_display_seat_for(display, 0);
    return seat >= 0 && ty_display_may_act(display, seat) &&
           ty_display_follow(display, seat, intent_of(display, seat, button));
}

/* An order that another finger has put in its place stays. */
static void take_back(ty_display *display, int button) {
    const int seat = ty_display_seat_for(display, 0);
    if (!ty_person_acts(&display->frame, seat))
        return;
    const ty_intent intent = intent_of(display, seat, button);
    if (display->frame.pending[seat].slots[intent.slot] == intent.move)
        ty_display_ask(display, seat, intent.slot, 0);
}

/* Letting go takes back an order that only holding on had repeated, or else the player would run
 * and shoot for one tick more. A press's first order always stands. */
static void hold(ty_display *display, ty_contact *contact, int button) {
    const int before = contact->button;
    if (button == before)
        return;
    if (before >= 0)
        display->frame.held[before] = false;
    if (before >= 0 && contact->repeated == display->state->step)
        take_back(display, before);
    contact->button = button;
    contact->repeated = -1;
    if (button >= 0) {
        display->frame.held[button] = true;
        contact->has_ordered = press(display, button);
    }
}

static void forget_lost_contacts(ty_display *display, bool all) {
    for (int i = 0; i < TY_MOST_CONTACTS; i++) {
        ty_contact *contact = &display->contacts[i];
        if (contact->down && (all || contact->screens_opened != display->app->screens_opened)) {
            hold(display, contact, -1);
            contact->down = false;
        }
    }
}

void ty_display_repeat_held(ty_display *display) {
    const int seat = ty_display_seat_for(display, 0);
    forget_lost_contacts(display, false);
    if (display->held_step == display->state->step || seat < 0 ||
        !ty_person_acts(&display->frame, seat))
        return;
    display->held_step = display->state->step;
    display->app->repeating = true; /* so that a refusal makes no noise */
    for (int i = 0; i < TY_MOST_CONTACTS; i++) {
        ty_contact *contact = &display->contacts[i];
        if (contact->down && contact->button >= 0 && contact->region.touch != TY_TOUCH_BUTTON) {
            contact->repeated = contact->has_ordered ? display->state->step : -1;
            contact->has_ordered |= press(display, contact->button);
            ty_app_redraw(display->app);
        }
    }
    display->app->repeating = false;
}

/* Scales the picture about `from`, and then moves that spot to `to`. */
static void move_camera(ty_display *display, const ty_region *area, ty_spot from, ty_spot to,
                        float factor) {
    const ty_box box = area->box, whole = area->whole;
    const float before = whole.width / box.width,
                zoom = fmaxf(1, fminf(before * factor, MOST_ZOOM));
    const float x = (to.x - box.x - (from.x - whole.x) * zoom / before) / box.width;
    const float y = (to.y - box.y - (from.y - whole.y) * zoom / before) / box.height;
    display->frame.camera =
        (ty_box){fmaxf(1 - zoom, fminf(x, 0)), fmaxf(1 - zoom, fminf(y, 0)), zoom, zoom};
    display->frame.camera_follows = false;
}

static const ty_region *region_under(ty_display *display, ty_spot at, ty_touch touch) {
    return ty_nearest_region(ty_app_regions(display->app), at.x, at.y, touch);
}

/* Another finger on the same picture, which makes a pinch; or NULL. */
static ty_contact *partner_of(ty_display *display, const ty_contact *contact) {
    for (int i = 0; i < TY_MOST_CONTACTS; i++) {
        ty_contact *other = &display->contacts[i];
        if (other != contact && other->down && region_under(display, other->from, TY_TOUCH_PAN))
            return other;
    }
    return NULL;
}

static void pinch(ty_display *display, const ty_region *area, ty_contact *contact,
                  ty_contact *other, ty_spot to) {
    const float before = ty_spot_distance(contact->at, other->at);
    if (display->frame.proposal && display->proposal.stage == TY_DRAGGED)
        ty_display_cancel(display);
    contact->has_moved = other->has_moved = true;
    contact->handle = other->handle = 0;
    move_camera(display, area, ty_between(contact->at, other->at, 0.5F),
                ty_between(to, other->at, 0.5F),
                before > DRAG ? ty_spot_distance(to, other->at) / before : 1);
}

static void drag(ty_display *display, const ty_contact *contact, ty_spot at, int stage) {
    const ty_region *target = region_under(display, at, TY_TOUCH_TARGET);
    ty_display_propose(display, contact->handle, ty_region_id_at(target, at.x, at.y), stage);
    display->proposal.pointer = at;
}

static void slide(ty_display *display, ty_contact *contact, ty_spot to) {
    const float distance = ty_spot_distance(contact->from, to);
    ty_contact *other = partner_of(display, contact);
    const ty_region *area = region_under(display, contact->from, TY_TOUCH_PAN);
    if (contact->region.touch == TY_TOUCH_STICK) {
        const ty_spot middle = ty_middle(contact->region.box);
        hold(display, contact,
             ty_spot_distance(middle, to) < STICK_DEAD_ZONE ? -1 : direction_between(middle, to));
    } else if (area && other) {
        pinch(display, area, contact, other, to);
    } else if (area && (contact->has_moved || distance >= DRAG)) {
        if (contact->handle)
            drag(display, contact, to, TY_DRAGGED);
        else
            move_camera(display, area, contact->has_moved ? contact->at : contact->from, to, 1);
        contact->has_moved = true;
    } else if (!contact->has_moved && distance >= SWIPE &&
               region_under(display, contact->from, TY_TOUCH_SWIPE)) {
        contact->has_moved = true;
        ty_display_cancel(display);
        press(display, direction_between(contact->from, to));
    }
    contact->at = to;
}

static double time_of(const ty_display *display, const ty_input *input) {
    return ty_app_now(display->app) - input->age_ms;
}

/* Where each press costs a turn's action, a double tap counts as one tap. Arms are left out, since
 * clicking on and on is how they are used. */
static bool repeats_a_tap(const ty_display *display, const ty_region *region,
                          const ty_input *input) {
    const bool is_arm = region->role == TY_ROLE_SPOT && region->has_move && !input->finger;
    return !display->frame.level->game->simultaneous && !is_arm && display->last_tap_ms > 0 &&
           time_of(display, input) - display->last_tap_ms < DOUBLE_TAP_MS &&
           ty_spot_distance(display->last_tap, (ty_spot){input->x, input->y}) <
               (input->finger ? SAME_TAP : SAME_CLICK);
}

static ty_contact *contact_of(ty_display *display, int finger) {
    for (int i = 0; i < TY_MOST_CONTACTS; i++)
        if (display->contacts[i].down && display->contacts[i].finger == finger)
            return &display->contacts[i];
    return NULL;
}

static bool land(ty_display *display, const ty_input *input) {
    const ty_spot at = {input->x, input->y};
    const ty_region *region = ty_region_at(ty_app_regions(display->app), at.x, at.y);
    ty_contact *contact = contact_of(display, input->finger);
    if (contact)
        hold(display, contact, -1);
    for (int i = 0; i < TY_MOST_CONTACTS && !contact; i++)
        contact = display->contacts[i].down ? NULL : &display->contacts[i];
    if (!contact || !region || region->id >= TY_APP_IDS)
        return false;
    const bool repeats = repeats_a_tap(display, region, input);
    if (region->touch == TY_TOUCH_PRESS && !repeats)
        return false;
    *contact = (ty_contact){.down = true,
                            .repeats_a_tap = repeats,
                            .finger = input->finger,
                            .screens_opened = display->app->screens_opened,
                            .region = *region,
                            .from = at,
                            .at = at,
                            .button = -1,
                            .repeated = -1};
    contact->handle = ty_region_id_at(region_under(display, at, TY_TOUCH_HANDLE), at.x, at.y);
    display->held_step = display->state->step;
    if (contact->region.touch == TY_TOUCH_BUTTON || contact->region.touch == TY_TOUCH_HOLD)
        hold(display, contact, contact->region.button);
    else if (contact->region.touch == TY_TOUCH_STICK)
        slide(display, contact, at);
    return true;
}

static void lift(ty_display *display, ty_contact *contact, bool was_taken_away) {
    const bool is_tap = !contact->has_moved && !contact->repeats_a_tap && !was_taken_away;
    hold(display, contact, -1);
    contact->down = false;
    if (contact->has_moved && contact->handle) {
        drag(display, contact, contact->at, TY_CHOSEN);
        if (was_taken_away || !display->proposal.to)
            ty_display_cancel(display);
    } else if (is_tap && contact->region.touch == TY_TOUCH_TARGET) {
        ty_display_tap(display,
                       ty_region_id_at(&contact->region, contact->from.x, contact->from.y));
    } else if (is_tap) {
        ty_display_cancel(display);
    }
}

static bool zoom_by_wheel(ty_display *display, float lines) {
    const ty_spot at = {display->app->pointer.x, display->app->pointer.y};
    const ty_region *area = region_under(display, at, TY_TOUCH_PAN);
    if (area)
        move_camera(display, area, at, at, powf(WHEEL_ZOOM, lines));
    return area != NULL;
}

bool ty_display_touch(ty_display *display, const ty_input *input) {
    const ty_spot at = {input->x, input->y};
    forget_lost_contacts(display, input->kind == TY_INPUT_BLUR);
    ty_contact *contact = contact_of(display, input->finger);
    if (display->app->platform.in_cells || input->secondary)
        return false;
    switch (input->kind) {
    case TY_INPUT_POINTER_DOWN:
        return land(display, input);
    case TY_INPUT_POINTER_MOVE:
        if (contact)
            slide(display, contact, at);
        return contact != NULL;
    case TY_INPUT_POINTER_UP:
        if (!contact || !contact->has_moved) {
            display->last_tap = at;
            display->last_tap_ms = time_of(display, input);
        }
        if (contact)
            lift(display, contact, at.x < 0);
        return contact != NULL;
    case TY_INPUT_WHEEL:
        return zoom_by_wheel(display, input->y);
    default:
        return false;
    }
}
