/* A room's game on the screen: the board, the clock, and your orders on their way. */
#include <math.h>

#include "app/play/game_widgets.h"
#include "app/screens/room/room.h"
#include "tileyard/easel.h"

enum { REMATCH = 1, DOWNLOAD, VIEW, SEATS, HELP };

/* A key or a thumb meant for the game's last moment must not start the next one. */
enum { SETTLING_MS = 700, SECOND_MS = 1000, HURRY_SECONDS = 5 };

typedef struct game {
    ty_screen screen;
    ty_room_screen *room;
    ty_display *board;
    char players[TY_MAX_SEATS][TY_NAME_SIZE];
    double ended_ms; /* 0 while it goes on */
    int shown_seconds;
    bool your_turn;
} game;

static const ty_room_state *state_of(const game *self) { return &self->room->client.state; }

static void on_move(void *context, int seat, int slot, ty_move move) {
    game *self = context;
    ty_room_client *client = &self->room->client;
    const ty_room_state *state = &client->state;
    const bool together = state->level->game->simultaneous;
    if (!ty_has_seat(ty_room_state_to_act(state), seat) ||
        (together && state->pending[seat].slots[slot] == move))
        return;
    /* Taking a move back only makes sense for the step that it was given in. */
    const bool whole = !together || move == 0;
    ty_action action = whole ? state->pending[seat] : (ty_action){0};
    action.slots[slot] = move;
    ty_turn order = {0};
    ty_turn_add(&order, seat, action);
    ty_room_client_order(client, &order, whole);
}

static void seat_people(game *self) {
    const ty_room_state *state = state_of(self);
    ty_frame *frame = &self->board->frame;
    const bool can_play = self->room->bot.name.length == 0 &&
                          self->room->client.status == TY_CLIENT_INSIDE &&
                          state->phase == TY_ROOM_PLAYING;
    frame->people = can_play ? ty_room_state_seats_of(state, state->you) : 0;
    for (int seat = 0; seat < state->level->seat_count; seat++) {
        ty_room_describe_seat(self->room, seat, self->players[seat], sizeof self->players[seat]);
        frame->players[seat] = self->players[seat];
    }
}

static void sound_the_result(const game *self) {
    const ty_room_state *state = state_of(self);
    const int side = ty_room_state_side(state);
    if (side >= 0)
        ty_app_sound(self->screen.app,
                     state->result == ty_win_for(side) ? TY_SOUND_WIN : TY_SOUND_LOSE);
}

void ty_room_game_update(ty_room_screen *room, unsigned news) {
    game *self = (game *)room->game;
    const ty_room_state *state = state_of(self);
    ty_frame *frame = &self->board->frame;
    if (!state->has_step)
        return;
    if (state->phase == TY_ROOM_OVER && frame->people)
        sound_the_result(self);
    seat_people(self);
    if (news & TY_CLIENT_STEP)
        ty_display_show(self->board, state->current, state->follows ? &state->events : NULL);
    if (state->level->game->simultaneous && state->orders_step == state->current->step)
        memcpy(frame->pending, state->pending, sizeof frame->pending);

    self->your_turn =
        !ty_room_tick_ms(state->level) && (ty_acting(state->level, state->current) & frame->people);
    if (state->phase == TY_ROOM_OVER && self->ended_ms == 0) {
        ty_app_ignore_held_keys(room->screen.app);
        self->ended_ms = fmax(1, ty_app_now(room->screen.app));
        ty_screen_focus(&self->screen, ty_room_is_host(room) ? REMATCH : DOWNLOAD);
    }
}

/* What is left of the countdown or the turn; 0 if there is nothing to count. */
static int seconds_left(const game *self) {
    const ty_room_state *state = state_of(self);
    const double left_ms = state->clock_ms - ty_app_now(self->screen.app);
    if (state->phase != TY_ROOM_PLAYING || state->clock_ms == 0 ||
        left_ms <= ty_room_tick_ms(state->level))
        return 0;
    return (int)ceil(left_ms / SECOND_MS);
}

static void write_your_orders(const game *self, ty_seats yours, ty_text *out) {
    const ty_room_state *state = state_of(self);
    for (int seat = 0; seat < state->level->seat_count; seat++) {
        if (!ty_has_seat(yours, seat))
            continue;
        ty_text_printf(out, "%s%s", seat == ty_first_seat(yours) ? "" : ", ",
                       ty_title_of_seat(state->level, seat).text);
        if (!ty_has_seat(state->sent, seat))
            continue;
        ty_text_add(out, ": ");
        ty_display_describe(self->board, state->pending[seat], out);
        ty_text_add(out, ty_has_seat(state->confirmed, seat) ? "" : " (on its way)");
    }
}

static ty_style write_status(const game *self, ty_text *out) {
    const ty_room_state *state = state_of(self);
    const ty_seats yours = ty_room_state_seats_of(state, state->you);
    const int seconds = seconds_left(self),
              acting = ty_first_seat(ty_acting(state->level, state->current));
    const bool live = ty_room_tick_ms(state->level) > 0;
    if (self->room->client.status != TY_CLIENT_INSIDE) {
        ty_text_add(out, "Connection lost. Reconnecting...");
        return TY_STYLE_WARNING;
    }
    if (state->phase == TY_ROOM_OVER) {
        ty_text_add(out, "Game over. ");
        ty_room_state_write_result(state, out);
        return TY_STYLE_ACCENT;
    }
    if (live && seconds)
        ty_text_printf(out, "Starting in %d. ", seconds);
    if (!live && acting >= 0)
        ty_text_printf(out, "%s%s turn", self->your_turn ? "Your" : self->players[acting],
                       self->your_turn ? "" : "'s");
    if (!live && seconds)
        ty_text_printf(out, ", %d s left", seconds);
    ty_text_add(out, !live && acting >= 0 ? ". " : "");
    ty_text_add(out, !yours                        ? "You are watching"
                     : self->room->bot.name.length ? "Your bot is "
                                                   : "You are ");
    write_your_orders(self, yours, out);
    if (self->your_turn && seconds && seconds <= HURRY_SECONDS)
        return TY_STYLE_DANGER;
    return self->your_turn || (live && seconds) ? TY_STYLE_ACCENT : TY_STYLE_BODY;
}

static void close_screen(ty_screen *screen) {
    ((game *)screen)->room->game = NULL;
    ty_screen_close(screen);
}

static void draw_ending(game *self, ty_ui *ui, ty_box row) {
    ty_room_screen *room = self->room;
    const bool by_mouse = ui->gesture.by_pointer && !ty_app_platform(ui->app)->touch;
    const bool settled = by_mouse || ty_app_now(ui->app) >= self->ended_ms + SETTLING_MS;
    const int first = ty_room_is_host(room), count = first + 2;
    if (first &&
        ty_ui_button_as(ui, REMATCH, ty_ui_column(ui, row, 0, count),
                        (ty_button_look){ty_room_start_label(room), .primary = true}) &&
        settled)
        ty_room_client_say(&room->client, "start");
    if (ty_ui_button(ui, DOWNLOAD, ty_ui_column(ui, row, first, count), "Save replay") && settled)
        ty_room_fetch_replay(room, false);
    if (ty_ui_button(ui, VIEW, ty_ui_column(ui, row, first + 1, count), "Watch replay") && settled)
        ty_room_fetch_replay(room, true);
}

/* Who won, how, and the running score, on a card over the board. */
static void draw_result(game *self, ty_ui *ui, ty_box board) {
    enum { CARD_EMS = 44 };
    const ty_room_state *state = state_of(self);
    const char *story = state->verdict[0] ? state->verdict : ty_display_summary(self->board);
    const float padding = ui->cells ? 2 : 2 * ui->gap,
                width = fminf(board.width, CARD_EMS * ui->em);
    const float words = ty_ui_paragraph_height(ui, width - 2 * padding, TY_STYLE_BODY, story);
    const float height = ui->row + ty_series_height(ui) + words + padding + 3 * ui->gap;
    if (!ui->cells)
        ty_draw_rect(ui->scene, ui->box, 0, ty_fade(ui->theme->backdrop, 0.6F));
    ty_box box = ty_inset(ty_ui_card(ui, ty_ui_centre(board, width, height)), padding / 2, 0);
    char headline[TY_NAME_SIZE];
    ty_write_headline(state->level->game, state->result, state->series, ty_room_state_side(state),
                      headline);
    ty_ui_label(ui, ty_ui_take_rows(ui, &box, 1), TY_STYLE_TITLE, TY_ALIGN_CENTRE, headline);
    ty_draw_series(ui, ty_ui_take_top(ui, &box, ty_series_height(ui)), state->level->game,
                   state->series, ty_room_state_side(state));
    ty_ui_paragraph(ui, box, TY_STYLE_BODY, story);
}

/* The running score, and the latest news. */
static void draw_foot(const game *self, ty_ui *ui, ty_box line) {
    const ty_room_state *state = state_of(self);
    ty_text score = {0};
    if (state->series.first_to > 1 || state->series.wins[0] || state->series.wins[1])
        ty_write_series(state->level->game, state->series, ty_room_state_side(state), &score);
    const float width = ty_ui_text_width(ui, TY_STYLE_STRONG, ty_text_string(&score));
    ty_ui_label(ui, ty_ui_take_right(ui, &line, width), TY_STYLE_STRONG, TY_ALIGN_RIGHT,
                ty_text_string(&score));
    ty_ui_label(ui, line, TY_STYLE_MUTED, TY_ALIGN_LEFT, self->board->news);
    ty_text_free(&score);
}

static void draw_bar(game *self, ty_ui *ui, ty_box bar) {
    const ty_button_look seats = {
        .label = ui->cells ? "Esc: room" : "Room", .icon = "people", .icon_only = ui->narrow};
    const ty_button_look help = {.label = "Help", .icon = "help", .icon_only = true};
    const ty_box help_box = ty_ui_take_right(ui, &bar, ty_ui_button_width(ui, help));
    const ty_box seats_box = ty_ui_take_right(ui, &bar, ty_ui_button_width(ui, seats));
    ty_text status = {0};
    const ty_style style = write_status(self, &status);
    ty_ui_label(ui, ty_inset(bar, ui->gap, 0), style, TY_ALIGN_LEFT, ty_text_string(&status));
    ty_text_free(&status);
    if (ty_ui_button_as(ui, SEATS, seats_box, seats))
        close_screen(&self->screen);
    if (ty_ui_button_as(ui, HELP, help_box, help))
        ty_go(ui->app)->to_help(ui->app, state_of(self)->level->game);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    game *self = (game *)screen;
    ty_box rest = {ui->gap, ui->gap, ui->box.width - 2 * ui->gap, ui->box.height - 2 * ui->gap};
    const ty_box bar = ty_ui_take_rows(ui, &rest, 1);
    const bool over = state_of(self)->phase == TY_ROOM_OVER;
    const ty_box foot = ty_ui_take_bottom(ui, &rest, over ? ui->row : ui->line + ui->gap / 2);
    ty_ui_place_toast(ui, over ? (ty_box){0} : foot, &rest);
    ty_display_draw(self->board, ui, rest);
    if (over) {
        draw_result(self, ui, rest);
        draw_ending(self, ui, ty_ui_centre(foot, TY_PAGE_NARROW * ui->em, foot.height));
    } else {
        draw_foot(self, ui, ty_inset(foot, ui->gap, 0));
    }
    draw_bar(self, ui, bar);
}

static bool input(ty_screen *screen, const ty_input *event) {
    game *self = (game *)screen;
    if (ty_display_input(self->board, event))
        return true;
    if (event->kind != TY_INPUT_KEY_DOWN ||
        ty_key_shortcut(&ty_app_settings(screen->app)->keys, event) != TY_SHORTCUT_HELP)
        return false;
    ty_go(screen->app)->to_help(screen->app, state_of(self)->level->game);
    return true;
}

static void advance(ty_screen *screen) {
    game *self = (game *)screen;
    const int seconds = seconds_left(self);
    if (ty_screen_is_top(screen))
        ty_display_advance(self->board);
    if (seconds != self->shown_seconds)
        ty_app_redraw(screen->app);
    self->shown_seconds = seconds;
    if (seconds > 0)
        ty_app_wake_at(screen->app, state_of(self)->clock_ms - (seconds - 1) * SECOND_MS);
}

static void release(ty_screen *screen) { ty_display_free(((game *)screen)->board); }

void ty_room_game_open(ty_room_screen *room) {
    static const ty_screen_kind kind = {.name = "room game",
                                        .size = sizeof(game),
                                        .free_focus = true,
                                        .draw = draw,
                                        .input = input,
                                        .back = close_screen,
                                        .advance = advance,
                                        .release = release};
    const ty_room_state *state = &room->client.state;
    game *self = state->has_step ? ty_screen_push(room->screen.app, &kind) : NULL;
    if (!self)
        return;
    self->room = room;
    self->screen.title = state->level->game->title;
    self->screen.owner = &room->screen;
    self->board = ty_display_new(room->screen.app, state->level, state->current);
    if (!self->board) {
        ty_screen_close(&self->screen);
        return;
    }
    self->board->on_move = on_move;
    self->board->context = self;
    self->board->frame.step_ms = (float)ty_room_tick_ms(state->level);
    room->game = &self->screen;
    ty_room_game_update(room, TY_CLIENT_ROOM);
}
