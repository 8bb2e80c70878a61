#include "app/ui/display.h"

#include "app/app_state.h"
#include "app/ui/display_input.h"
#include "app/ui/frame.h"
#include "base/bits.h"
#include "tileyard/registry.h"

enum { MOST_SOUNDS_A_STEP = 3 };

ty_display *ty_display_new(ty_app *app, const ty_level *level, const ty_state *state) {
    ty_display *display = calloc(1, sizeof *display);
    if (!display)
        return NULL;
    display->app = app;
    display->view = ty_view_of(level->game);
    display->state = malloc(level->state_size);
    display->before = malloc(level->state_size);
    if (!display->state || !display->before) {
        ty_display_free(display);
        return NULL;
    }
    display->frame.level = level;
    display->frame.state = display->state;
    ty_state_copy(level, display->state, state);
    return display;
}

void ty_display_free(ty_display *display) {
    if (!display)
        return;
    free(display->state);
    free(display->before);
    ty_text_free(&display->summary);
    free(display);
}

static void tell_events(ty_display *display, const ty_events *events, bool aloud) {
    uint32_t heard = 1U << TY_SOUND_NONE;
    int sounds = 0;
    /* What happened last in a step tends to matter most. */
    bool told = false, told_notable = false;
    for (int i = events->count - 1; i >= 0 && display->view->tell; i--) {
        ty_event_text event_text = {0};
        display->view->tell(&display->frame, &events->items[i], &event_text);
        if (event_text.text[0] && (!told || (event_text.notable && !told_notable))) {
            memcpy(display->news, event_text.text, sizeof display->news);
            told = true;
            told_notable = event_text.notable;
        }
        if (aloud && !(heard >> event_text.sound & 1) && sounds++ < MOST_SOUNDS_A_STEP)
            ty_app_sound(display->app, event_text.sound);
        heard |= 1U << event_text.sound;
    }
}

void ty_display_show(ty_display *display, const ty_state *state, const ty_events *events) {
    ty_frame *frame = &display->frame;
    ty_state_copy(frame->level, display->before, display->state);
    ty_state_copy(frame->level, display->state, state);
    memset(frame->pending, 0, sizeof frame->pending);
    memset(display->repeated, 0, sizeof display->repeated);
    frame->before = events ? display->before : NULL;
    frame->events = events ? &display->events : NULL;
    display->stepped_ms = ty_app_now(display->app);
    frame->camera_follows |= (frame->people & ty_acting(frame->level, state)) != 0;
    ty_display_update_proposal(display, events != NULL);
    if (frame->people && state->result != TY_PLAYING)
        ty_app_ignore_held_keys(display->app);
    ty_app_redraw(display->app);
    if (!events) {
        display->news[0] = '\0';
        return;
    }
    display->events.count = events->count;
    memmove(display->events.items, events->items, (size_t)events->count * sizeof(ty_event));
    if (!frame->miniature) {
        display->app->active_ms = display->stepped_ms;
        tell_events(display, events, !display->silent);
    }
}

void ty_display_set_news(ty_display *display, const ty_events *events) {
    tell_events(display, events, false);
}

ty_key_name ty_display_key(const ty_display *display, int seat, ty_button button) {
    const int rank = ty_bit_count(display->frame.people & (ty_seat_bit(seat) - 1));
    const bool split = ty_display_splits_keys(display);
    if (split ? rank >= TY_KEY_SETS : display->app->using_pad)
        return ty_name_of_key(ty_pad_key(button));
    /* Alone, the right hand steers and the left one acts. */
    const int set = split ? rank : button >= TY_BUTTON_A;
    return ty_name_of_key(display->app->settings.keys.keys[set * TY_BUTTON_COUNT + (int)button]);
}

static bool is_assisted(const ty_display *display) {
    return display->view->assist && display->app->settings.assist && !display->unassisted;
}

static void refresh_frame(ty_display *display, const ty_ui *ui) {
    ty_frame *frame = &display->frame;
    const ty_frame usual = ty_ui_frame(ui, frame->level, frame->state);
    frame->clock_ms = usual.clock_ms;
    frame->theme = usual.theme;
    frame->reduced_motion = usual.reduced_motion;
    frame->touch = usual.touch && frame->people;
    frame->focus = usual.focus;
    frame->hover = usual.hover;
    frame->assisted = is_assisted(display);
    if (!ui->cells)
        ty_display_hover(display, frame->hover);
    frame->since_step_ms = (float)(ty_app_now(display->app) - display->stepped_ms);
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const bool has_keys = ty_has_seat(frame->people, seat);
        for (int button = 0; button < TY_BUTTON_COUNT; button++) {
            if (has_keys)
                display->key_names[seat][button] = ty_display_key(display, seat, (ty_button)button);
            frame->key_names[seat][button] =
                has_keys ? display->key_names[seat][button].text : NULL;
        }
    }
}

static void click(ty_display *display, ty_region region) {
    const int seat =
        ty_has_seat(display->frame.people, region.seat) && ty_display_splits_keys(display)
            ? region.seat
            : ty_display_seat_for(display, 0);
    if (region.id == TY_CONFIRM_ID)
        ty_display_confirm(display);
    else if (region.id == TY_CANCEL_ID)
        ty_display_cancel(display);
    else if (region.has_move)
        ty_display_ask(display, region.seat, region.slot, region.move);
    else if (display->view->click && seat >= 0 && ty_display_may_act(display, seat))
        ty_display_follow(display, seat, display->view->click(&display->frame, seat, region.id));
}

void ty_display_draw(ty_display *display, ty_ui *ui, ty_box box) {
    if (box.width < 1 || box.height < 1)
        return;
    refresh_frame(display, ui);
    ty_motion motion = TY_STILL;
    if (ui->cells)
        display->view->print(&display->frame, ui->scene, box);
    else
        motion = display->view->draw(&display->frame, ui->scene, box);
    ty_ui_animate(ui, motion);
    if (display->frame.miniature)
        return;
    ui->screen->multi_touch = true;
    const ty_region *pressed = ty_ui_view_pressed(ui);
    const ty_region region = pressed ? *pressed : (ty_region){0};
    ty_ui_status(ui, box, ty_display_summary(display));
    if (region.id)
        click(display, region);
}

/* Letting go of a held key takes back the move that its repeat ordered, or else the player would
 * run on for a tick. */
static void let_go(ty_display *display, int seat, int key) {
    if (display->repeated[seat].key != key)
        return;
    display->repeated[seat].key = 0;
    ty_display_ask(display, seat, display->repeated[seat].slot, 0);
}

static bool leave_to_focus(ty_display *display, ty_button button) {
    if (button < TY_BUTTON_A) {
        ty_focus_move(display->app, ty_app_regions(display->app), (int)button, true);
    } else if (button == TY_BUTTON_A) {
        ty_app_regions(display->app);
        ty_app_perform(display->app, (ty_gesture){TY_GESTURE_PRESS, ty_app_focus(display->app)});
    }
    return button <= TY_BUTTON_A;
}

static bool press(ty_display *display, int seat, ty_button button, int key) {
    ty_app *app = display->app;
    ty_frame *frame = &display->frame;
    if (ty_app_focus(app) >= TY_APP_IDS)
        ty_focus_set(app, 0);
    if (!ty_display_may_act(display, seat))
        return true;
    /* Where the keys work the focus, it must be on the regions of this very step. */
    if (ty_app_focus(app) || !app->drawn)
        ty_app_regions(app);
    frame->focus = ty_app_focus(app);
    const ty_action before = frame->pending[seat];
    const bool live = frame->level->game->simultaneous;
    const ty_intent intent = display->view->press(frame, seat, button);
    if (intent.kind == TY_INTENT_NONE)
        return leave_to_focus(display, button);
    if (ty_display_follow(display, seat, intent) && live && button < TY_BUTTON_A &&
        before.slots[intent.slot] != intent.move) {
        display->repeated[seat].key = ty_app_is_repeat(app) ? key : 0;
        display->repeated[seat].slot = intent.slot;
    }
    return true;
}

bool ty_display_input(ty_display *display, const ty_input *input) {
    if (input->kind != TY_INPUT_KEY_DOWN && input->kind != TY_INPUT_KEY_UP)
        return ty_display_touch(display, input);
    int set = 0;
    const int button = ty_key_button(&display->app->settings.keys, input, &set);
    if (button < 0 || !display->frame.people || display->state->result != TY_PLAYING)
        return false;
    const int seat = ty_display_seat_for(display, set);
    if (input->kind == TY_INPUT_KEY_UP) {
        let_go(display, seat, input->key);
        return false;
    }
    const bool unused = button > TY_BUTTON_A && !display->view->button_labels[button];
    if (unused || (ty_key_confirms(input->key) && ty_app_focus(display->app) >= TY_APP_IDS))
        return false;
    if (ty_chosen_proposal(&display->frame) && button == TY_BUTTON_A) {
        ty_display_confirm(display);
        return true;
    }
    ty_display_cancel(display);
    return press(display, seat, (ty_button)button, input->key);
}

void ty_display_advance(ty_display *display) {
    ty_display_repeat_held(display);
    ty_display_advance_proposal(display);
}

void ty_display_describe(const ty_display *display, ty_action action, ty_text *out) {
    if (display->view->describe)
        display->view->describe(&display->frame, action, out);
    else
        ty_action_format(display->frame.level, action, out);
}

ty_action ty_display_order(const ty_display *display, int seat) {
    const ty_frame *frame = &display->frame;
    const ty_action action = frame->pending[seat];
    if (!is_assisted(display))
        return action;
    const ty_action assisted = display->view->assist(frame, seat, action);
    return ty_refusal(frame->level, frame->state, seat, assisted) ? action : assisted;
}

const char *ty_display_summary(ty_display *display) {
    ty_text_clear(&display->summary);
    if (display->view->summarise)
        display->view->summarise(&display->frame, &display->summary);
    return ty_text_string(&display->summary);
}
