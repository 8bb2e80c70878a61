#include "app/board.h"

#include <stdio.h>

#include "app/shell.h"
#include "tileyard/registry.h"

enum { MOST_SOUNDS_A_STEP = 3 };

ty_board *ty_board_new(ty_app *app, const ty_level *level, const ty_state *state) {
    ty_board *board = calloc(1, sizeof *board);
    if (!board)
        return NULL;
    board->app = app;
    board->view = ty_view_of(level->game);
    board->state = malloc(level->state_size);
    board->before = malloc(level->state_size);
    if (!board->state || !board->before) {
        ty_board_free(board);
        return NULL;
    }
    board->frame.level = level;
    board->frame.state = board->state;
    ty_state_copy(level, board->state, state);
    return board;
}

void ty_board_free(ty_board *board) {
    if (!board)
        return;
    free(board->state);
    free(board->before);
    ty_text_free(&board->summary);
    free(board);
}

static void tell_events(ty_board *board) {
    uint32_t heard = 1U << TY_SOUND_NONE;
    int sounds = 0;
    /* What happened last in a step tends to matter most. */
    bool told = false, told_notable = false;
    for (int i = board->events.count - 1; i >= 0 && board->view->tell; i--) {
        ty_telling telling = {0};
        board->view->tell(&board->frame, &board->events.items[i], &telling);
        if (telling.text[0] && (!told || (telling.notable && !told_notable))) {
            memcpy(board->news, telling.text, sizeof board->news);
            told = true;
            told_notable = telling.notable;
        }
        if (!board->silent && !(heard >> telling.sound & 1) && sounds++ < MOST_SOUNDS_A_STEP)
            ty_app_sound(board->app, telling.sound);
        heard |= 1U << telling.sound;
    }
}

void ty_board_show(ty_board *board, const ty_state *state, const ty_events *events) {
    ty_frame *frame = &board->frame;
    ty_state_copy(frame->level, board->before, board->state);
    ty_state_copy(frame->level, board->state, state);
    memset(frame->pending, 0, sizeof frame->pending);
    memset(board->repeated, 0, sizeof board->repeated);
    frame->before = events ? board->before : NULL;
    frame->events = events ? &board->events : NULL;
    board->stepped_ms = ty_app_now(board->app);
    ty_app_redraw(board->app);
    if (!events) {
        board->news[0] = '\0';
        return;
    }
    board->events.count = events->count;
    memmove(board->events.items, events->items, (size_t)events->count * sizeof(ty_event));
    if (!frame->miniature) {
        board->app->active_ms = board->stepped_ms;
        tell_events(board);
    }
}

static int count_seats(ty_seats seats) {
    int count = 0;
    for (; seats; seats &= seats - 1)
        count++;
    return count;
}

/* Whether the people here each have their own keys, rather than take turns with all of them. */
static bool keys_are_split(const ty_board *board) {
    return board->frame.level->game->simultaneous && count_seats(board->frame.people) > 1;
}

ty_key_name ty_board_key(const ty_board *board, int seat, ty_button button) {
    const int rank = count_seats(board->frame.people & (ty_seat_bit(seat) - 1));
    const bool split = keys_are_split(board);
    if (split ? rank >= TY_KEY_SETS : board->app->using_pad)
        return ty_name_of_key(ty_pad_key(button));
    /* Alone, the right hand steers and the left one acts. */
    const int set = split ? rank : button >= TY_BUTTON_A;
    return ty_name_of_key(board->app->settings.keys.keys[set * TY_BUTTON_COUNT + (int)button]);
}

static void refuse(ty_board *board, const char *reason) {
    if (!ty_app_is_repeat(board->app))
        ty_toast(board->app, TY_TOAST_REFUSAL, "%s", reason ? reason : "not now");
}

static bool may_act(ty_board *board, int seat) {
    const ty_level *level = board->frame.level;
    if (ty_has_seat(ty_acting(level, board->state), seat))
        return true;
    refuse(board, level->game->simultaneous ? "out of play for now" : "not your turn");
    return false;
}

static bool ask_for_move(ty_board *board, int seat, int slot, ty_move move) {
    const ty_level *level = board->frame.level;
    if (!ty_has_seat(board->frame.people, seat) || !may_act(board, seat))
        return false;
    const char *reason = level->game->refusal(level, board->state, seat, slot, move);
    if (reason) {
        refuse(board, reason);
        return false;
    }
    ty_toasts_drop_refusal(board->app);
    if (level->game->simultaneous)
        board->frame.pending[seat].slots[slot] = move;
    if (board->on_move)
        board->on_move(board->context, seat, slot, move);
    return true;
}

/* Returns whether it led to a move. */
static bool follow(ty_board *board, int seat, ty_intent intent) {
    board->frame.cursor[seat] = intent.cursor;
    if (intent.focus)
        ty_focus_set(board->app, intent.focus);
    if (intent.kind == TY_INTENT_REFUSED)
        refuse(board, intent.reason);
    return intent.kind == TY_INTENT_MOVE && ask_for_move(board, seat, intent.slot, intent.move);
}

/* The seat that a set of keys or a gamepad plays. */
static int seat_for(const ty_board *board, int set) {
    ty_seats seats = board->frame.people;
    if (keys_are_split(board)) {
        for (int skipped = set % count_seats(seats); skipped > 0; skipped--)
            seats &= seats - 1;
        return ty_first_seat(seats);
    }
    const ty_seats acting = seats & ty_acting(board->frame.level, board->state);
    return ty_first_seat(acting ? acting : seats);
}

static void refresh_frame(ty_board *board, const ty_ui *ui) {
    ty_frame *frame = &board->frame;
    const ty_frame usual = ty_ui_frame(ui, frame->level, frame->state);
    frame->clock_ms = usual.clock_ms;
    frame->theme = usual.theme;
    frame->reduced_motion = usual.reduced_motion;
    frame->touch = usual.touch && frame->people;
    frame->focus = usual.focus;
    frame->hover = usual.hover;
    frame->since_step_ms = (float)(ty_app_now(board->app) - board->stepped_ms);
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const bool has_keys = ty_has_seat(frame->people, seat);
        for (int button = 0; button < TY_BUTTON_COUNT; button++) {
            if (has_keys)
                board->key_names[seat][button] = ty_board_key(board, seat, (ty_button)button);
            frame->key_names[seat][button] = has_keys ? board->key_names[seat][button].text : NULL;
        }
    }
}

static void click(ty_board *board, ty_region region) {
    const int seat = ty_has_seat(board->frame.people, region.seat) && keys_are_split(board)
                         ? region.seat
                         : seat_for(board, 0);
    if (region.has_move)
        ask_for_move(board, region.seat, region.slot, region.move);
    else if (board->view->click && seat >= 0 && may_act(board, seat))
        follow(board, seat, board->view->click(&board->frame, seat, region.id));
}

void ty_board_draw(ty_board *board, ty_ui *ui, ty_box box) {
    if (box.width < 1 || box.height < 1)
        return;
    refresh_frame(board, ui);
    if (ui->cells)
        board->view->print(&board->frame, ui->scene, box);
    else
        ty_ui_animate(ui, board->view->draw(&board->frame, ui->scene, box));
    if (board->frame.miniature)
        return;
    const ty_region *pressed = ty_ui_view_pressed(ui);
    const ty_region region = pressed ? *pressed : (ty_region){0};
    ty_ui_status(ui, box, ty_board_summary(board));
    if (region.id)
        click(board, region);
}

/* Letting go of a held key takes back the move that its repeat ordered, or else the player would
 * run on for a tick. */
static void let_go(ty_board *board, int seat, int key) {
    if (board->repeated[seat].key != key)
        return;
    board->repeated[seat].key = 0;
    ask_for_move(board, seat, board->repeated[seat].slot, 0);
}

static bool leave_to_focus(ty_board *board, ty_button button) {
    if (button < TY_BUTTON_A) {
        ty_focus_move(board->app, (int)button, true);
    } else if (button == TY_BUTTON_A) {
        ty_app_regions(board->app);
        ty_app_perform(board->app, (ty_gesture){TY_GESTURE_PRESS, ty_app_focus(board->app)});
    }
    return button <= TY_BUTTON_A;
}

static bool press(ty_board *board, int seat, ty_button button, int key) {
    ty_app *app = board->app;
    ty_frame *frame = &board->frame;
    if (ty_app_focus(app) >= TY_APP_IDS)
        ty_focus_set(app, 0);
    if (!may_act(board, seat))
        return true;
    /* Where the keys work the focus, it must be on the regions of this very step. */
    if (ty_app_focus(app) || !app->drawn)
        ty_app_regions(app);
    frame->focus = ty_app_focus(app);
    const ty_action before = frame->pending[seat];
    const bool live = frame->level->game->simultaneous;
    const ty_intent intent = board->view->press(frame, seat, button);
    if (intent.kind == TY_INTENT_NONE)
        return leave_to_focus(board, button);
    if (follow(board, seat, intent) && live && button < TY_BUTTON_A &&
        before.slots[intent.slot] != intent.move) {
        board->repeated[seat].key = ty_app_is_repeat(app) ? key : 0;
        board->repeated[seat].slot = intent.slot;
    }
    return true;
}

bool ty_board_input(ty_board *board, const ty_input *input) {
    if (input->kind != TY_INPUT_KEY_DOWN && input->kind != TY_INPUT_KEY_UP)
        return false;
    int set = 0;
    const int button = ty_key_button(&board->app->settings.keys, input, &set);
    if (button < 0 || !board->frame.people || board->state->result != TY_PLAYING)
        return false;
    const int seat = seat_for(board, set);
    if (input->kind == TY_INPUT_KEY_UP) {
        let_go(board, seat, input->key);
        return false;
    }
    const bool unused = button > TY_BUTTON_A && !board->view->button_labels[button];
    if (unused || (ty_key_confirms(input->key) && ty_app_focus(board->app) >= TY_APP_IDS))
        return false;
    return press(board, seat, (ty_button)button, input->key);
}

ty_action ty_board_order(const ty_board *board, int seat) {
    const ty_frame *frame = &board->frame;
    const ty_action action = frame->pending[seat];
    if (!board->view->assist || !board->app->settings.assist)
        return action;
    const ty_action assisted = board->view->assist(frame, seat, action);
    return ty_refusal(frame->level, frame->state, seat, assisted) ? action : assisted;
}

const char *ty_board_summary(ty_board *board) {
    ty_text_clear(&board->summary);
    if (board->view->summarise)
        board->view->summarise(&board->frame, &board->summary);
    return ty_text_string(&board->summary);
}
