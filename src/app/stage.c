#include "app/stage.h"

#include <stdio.h>

#include "app/shell.h"
#include "base/bits.h"
#include "tileyard/registry.h"

enum { MOST_SOUNDS_A_STEP = 3 };

ty_stage *ty_stage_new(ty_app *app, const ty_level *level, const ty_state *state) {
    ty_stage *stage = calloc(1, sizeof *stage);
    if (!stage)
        return NULL;
    stage->app = app;
    stage->view = ty_view_of(level->game);
    stage->state = malloc(level->state_size);
    stage->before = malloc(level->state_size);
    if (!stage->state || !stage->before) {
        ty_stage_free(stage);
        return NULL;
    }
    stage->frame.level = level;
    stage->frame.state = stage->state;
    ty_state_copy(level, stage->state, state);
    return stage;
}

void ty_stage_free(ty_stage *stage) {
    if (!stage)
        return;
    free(stage->state);
    free(stage->before);
    ty_text_free(&stage->summary);
    free(stage);
}

static void tell_events(ty_stage *stage, const ty_events *events, bool aloud) {
    uint32_t heard = 1U << TY_SOUND_NONE;
    int sounds = 0;
    /* What happened last in a step tends to matter most. */
    bool told = false, told_notable = false;
    for (int i = events->count - 1; i >= 0 && stage->view->tell; i--) {
        ty_telling telling = {0};
        stage->view->tell(&stage->frame, &events->items[i], &telling);
        if (telling.text[0] && (!told || (telling.notable && !told_notable))) {
            memcpy(stage->news, telling.text, sizeof stage->news);
            told = true;
            told_notable = telling.notable;
        }
        if (aloud && !(heard >> telling.sound & 1) && sounds++ < MOST_SOUNDS_A_STEP)
            ty_app_sound(stage->app, telling.sound);
        heard |= 1U << telling.sound;
    }
}

void ty_stage_show(ty_stage *stage, const ty_state *state, const ty_events *events) {
    ty_frame *frame = &stage->frame;
    ty_state_copy(frame->level, stage->before, stage->state);
    ty_state_copy(frame->level, stage->state, state);
    memset(frame->pending, 0, sizeof frame->pending);
    memset(stage->repeated, 0, sizeof stage->repeated);
    frame->before = events ? stage->before : NULL;
    frame->events = events ? &stage->events : NULL;
    stage->stepped_ms = ty_app_now(stage->app);
    ty_app_redraw(stage->app);
    if (!events) {
        stage->news[0] = '\0';
        return;
    }
    stage->events.count = events->count;
    memmove(stage->events.items, events->items, (size_t)events->count * sizeof(ty_event));
    if (!frame->miniature) {
        stage->app->active_ms = stage->stepped_ms;
        tell_events(stage, events, !stage->silent);
    }
}

void ty_stage_recall(ty_stage *stage, const ty_events *events) {
    tell_events(stage, events, false);
}

/* Whether the people here each have their own keys, rather than take turns with all of them. */
static bool keys_are_split(const ty_stage *stage) {
    return stage->frame.level->game->simultaneous && ty_bit_count(stage->frame.people) > 1;
}

ty_key_name ty_stage_key(const ty_stage *stage, int seat, ty_button button) {
    const int rank = ty_bit_count(stage->frame.people & (ty_seat_bit(seat) - 1));
    const bool split = keys_are_split(stage);
    if (split ? rank >= TY_KEY_SETS : stage->app->using_pad)
        return ty_name_of_key(ty_pad_key(button));
    /* Alone, the right hand steers and the left one acts. */
    const int set = split ? rank : button >= TY_BUTTON_A;
    return ty_name_of_key(stage->app->settings.keys.keys[set * TY_BUTTON_COUNT + (int)button]);
}

static void refuse(ty_stage *stage, const char *reason) {
    if (!ty_app_is_repeat(stage->app))
        ty_toast(stage->app, TY_TOAST_REFUSAL, "%s", reason ? reason : "not now");
}

static bool may_act(ty_stage *stage, int seat) {
    const ty_level *level = stage->frame.level;
    if (ty_has_seat(ty_acting(level, stage->state), seat))
        return true;
    refuse(stage, level->game->simultaneous ? "out of play for now" : "not your turn");
    return false;
}

static bool ask_for_move(ty_stage *stage, int seat, int slot, ty_move move) {
    const ty_level *level = stage->frame.level;
    if (!ty_has_seat(stage->frame.people, seat) || !may_act(stage, seat))
        return false;
    const char *reason = level->game->refusal(level, stage->state, seat, slot, move);
    if (reason) {
        refuse(stage, reason);
        return false;
    }
    ty_toasts_drop_refusal(stage->app);
    if (level->game->simultaneous)
        stage->frame.pending[seat].slots[slot] = move;
    if (stage->on_move)
        stage->on_move(stage->context, seat, slot, move);
    return true;
}

/* Returns whether it led to a move. */
static bool follow(ty_stage *stage, int seat, ty_intent intent) {
    stage->frame.cursor[seat] = intent.cursor;
    if (intent.focus)
        ty_focus_set(stage->app, intent.focus);
    if (intent.kind == TY_INTENT_REFUSED)
        refuse(stage, intent.reason);
    return intent.kind == TY_INTENT_MOVE && ask_for_move(stage, seat, intent.slot, intent.move);
}

/* The seat that a set of keys or a gamepad plays. */
static int seat_for(const ty_stage *stage, int set) {
    ty_seats seats = stage->frame.people;
    if (keys_are_split(stage)) {
        for (int skipped = set % ty_bit_count(seats); skipped > 0; skipped--)
            seats &= seats - 1;
        return ty_first_seat(seats);
    }
    const ty_seats acting = seats & ty_acting(stage->frame.level, stage->state);
    return ty_first_seat(acting ? acting : seats);
}

static void refresh_frame(ty_stage *stage, const ty_ui *ui) {
    ty_frame *frame = &stage->frame;
    const ty_frame usual = ty_ui_frame(ui, frame->level, frame->state);
    frame->clock_ms = usual.clock_ms;
    frame->theme = usual.theme;
    frame->reduced_motion = usual.reduced_motion;
    frame->touch = usual.touch && frame->people;
    frame->focus = usual.focus;
    frame->hover = usual.hover;
    frame->since_step_ms = (float)(ty_app_now(stage->app) - stage->stepped_ms);
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const bool has_keys = ty_has_seat(frame->people, seat);
        for (int button = 0; button < TY_BUTTON_COUNT; button++) {
            if (has_keys)
                stage->key_names[seat][button] = ty_stage_key(stage, seat, (ty_button)button);
            frame->key_names[seat][button] = has_keys ? stage->key_names[seat][button].text : NULL;
        }
    }
}

static void click(ty_stage *stage, ty_region region) {
    const int seat = ty_has_seat(stage->frame.people, region.seat) && keys_are_split(stage)
                         ? region.seat
                         : seat_for(stage, 0);
    if (region.has_move)
        ask_for_move(stage, region.seat, region.slot, region.move);
    else if (stage->view->click && seat >= 0 && may_act(stage, seat))
        follow(stage, seat, stage->view->click(&stage->frame, seat, region.id));
}

void ty_stage_draw(ty_stage *stage, ty_ui *ui, ty_box box) {
    if (box.width < 1 || box.height < 1)
        return;
    refresh_frame(stage, ui);
    ty_motion motion = TY_STILL;
    if (ui->cells)
        stage->view->print(&stage->frame, ui->scene, box);
    else
        motion = stage->view->draw(&stage->frame, ui->scene, box);
    ty_ui_animate(ui, motion);
    if (stage->frame.miniature)
        return;
    const ty_region *pressed = ty_ui_view_pressed(ui);
    const ty_region region = pressed ? *pressed : (ty_region){0};
    ty_ui_status(ui, box, ty_stage_summary(stage));
    if (region.id)
        click(stage, region);
}

/* Letting go of a held key takes back the move that its repeat ordered, or else the player would
 * run on for a tick. */
static void let_go(ty_stage *stage, int seat, int key) {
    if (stage->repeated[seat].key != key)
        return;
    stage->repeated[seat].key = 0;
    ask_for_move(stage, seat, stage->repeated[seat].slot, 0);
}

static bool leave_to_focus(ty_stage *stage, ty_button button) {
    if (button < TY_BUTTON_A) {
        ty_focus_move(stage->app, (int)button, true);
    } else if (button == TY_BUTTON_A) {
        ty_app_regions(stage->app);
        ty_app_perform(stage->app, (ty_gesture){TY_GESTURE_PRESS, ty_app_focus(stage->app)});
    }
    return button <= TY_BUTTON_A;
}

static bool press(ty_stage *stage, int seat, ty_button button, int key) {
    ty_app *app = stage->app;
    ty_frame *frame = &stage->frame;
    if (ty_app_focus(app) >= TY_APP_IDS)
        ty_focus_set(app, 0);
    if (!may_act(stage, seat))
        return true;
    /* Where the keys work the focus, it must be on the regions of this very step. */
    if (ty_app_focus(app) || !app->drawn)
        ty_app_regions(app);
    frame->focus = ty_app_focus(app);
    const ty_action before = frame->pending[seat];
    const bool live = frame->level->game->simultaneous;
    const ty_intent intent = stage->view->press(frame, seat, button);
    if (intent.kind == TY_INTENT_NONE)
        return leave_to_focus(stage, button);
    if (follow(stage, seat, intent) && live && button < TY_BUTTON_A &&
        before.slots[intent.slot] != intent.move) {
        stage->repeated[seat].key = ty_app_is_repeat(app) ? key : 0;
        stage->repeated[seat].slot = intent.slot;
    }
    return true;
}

bool ty_stage_input(ty_stage *stage, const ty_input *input) {
    if (input->kind != TY_INPUT_KEY_DOWN && input->kind != TY_INPUT_KEY_UP)
        return false;
    int set = 0;
    const int button = ty_key_button(&stage->app->settings.keys, input, &set);
    if (button < 0 || !stage->frame.people || stage->state->result != TY_PLAYING)
        return false;
    const int seat = seat_for(stage, set);
    if (input->kind == TY_INPUT_KEY_UP) {
        let_go(stage, seat, input->key);
        return false;
    }
    const bool unused = button > TY_BUTTON_A && !stage->view->button_labels[button];
    if (unused || (ty_key_confirms(input->key) && ty_app_focus(stage->app) >= TY_APP_IDS))
        return false;
    return press(stage, seat, (ty_button)button, input->key);
}

ty_action ty_stage_order(const ty_stage *stage, int seat) {
    const ty_frame *frame = &stage->frame;
    const ty_action action = frame->pending[seat];
    if (!stage->view->assist || !stage->app->settings.assist)
        return action;
    const ty_action assisted = stage->view->assist(frame, seat, action);
    return ty_refusal(frame->level, frame->state, seat, assisted) ? action : assisted;
}

const char *ty_stage_summary(ty_stage *stage) {
    ty_text_clear(&stage->summary);
    if (stage->view->summarise)
        stage->view->summarise(&stage->frame, &stage->summary);
    return ty_text_string(&stage->summary);
}
