/* Inside a room: its link, its seats and watchers, and what is to be played. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/room/room.h"
#include "app/store/trained.h"
#include "tileyard/easel.h"
#include "tileyard/registry.h"

/* Clear of the join screen's widgets, which belong to the same screen. */
enum {
    START = 100,
    WATCH_GAME,
    STOP,
    SETUP,
    COPY,
    TAKE_OVER,
    RENAME,
    OWN_BOT,
    TRAINED_AGENT,
    FIRST_TEAM,
    FIRST_SEAT = FIRST_TEAM + 2,
    FIRST_SEAT_TOOL = FIRST_SEAT + TY_MAX_SEATS
};

enum { WORDS_SIZE = 2 * TY_NAME_SIZE, TOOL_EMS = 15 };

static void draw_link(ty_room_screen *room, ty_ui *ui) {
    ty_text link = {0};
    ty_room_client_write_link(&room->client, &link);
    const ty_span text = ty_span_of(ty_text_string(&link));
    const ty_button_look copy = {.label = "Copy the link", .icon = "share"};
    ty_box row = ty_ui_next(ui, ui->row);
    const ty_box button = ty_ui_take_right(ui, &row, ty_ui_button_width(ui, copy));
    ty_ui_label(ui, row, TY_STYLE_STRONG, TY_ALIGN_LEFT, "Invite others");
    if (ty_ui_button_as(ui, COPY, button, copy)) {
        ty_app_tell(ui->app, (ty_request){TY_REQUEST_COPY, .data = text});
        ty_toast(ui->app, TY_TOAST_NEWS, "Link copied");
    }
    /* A label shrinks a little to fit, which beats a line with only a letter or two. */
    if (!ui->cells &&
        ty_ui_text_width(ui, TY_STYLE_ACCENT, text.data) < 1.15F * ui->list->box.width)
        ty_ui_label(ui, ty_ui_next(ui, ui->line), TY_STYLE_ACCENT, TY_ALIGN_LEFT, text.data);
    else
        ty_ui_next_paragraph(ui, TY_STYLE_ACCENT, text.data);
    ty_text_free(&link);

    const ty_button_look take_over = {.label = "Take over from your other window"};
    if (room->client.elsewhere[0] &&
        !ty_room_state_seats_of(&room->client.state, room->client.state.you) &&
        ty_ui_button_as(ui, TAKE_OVER, ty_ui_next(ui, ui->row), take_over))
        ty_room_client_take_over(&room->client);
}

static const char *next_bot(const ty_game *game, const char *name) {
    int index = 0;
    while (ty_strategy_at(game, index) && strcmp(ty_strategy_at(game, index)->name, name) != 0)
        index++;
    const ty_strategy *next = ty_strategy_at(game, index) ? ty_strategy_at(game, index + 1) : NULL;
    return (next ? next : ty_strategy_at(game, 0))->name;
}

/* The host changes a free seat's bot, and can free a seat that somebody else has. */
static void draw_seat_tool(ty_room_screen *room, ty_ui *ui, int seat, ty_box box) {
    const ty_room_state *state = &room->client.state;
    const bool is_free = state->seats[seat].member == 0;
    if (!ty_ui_button(ui, FIRST_SEAT_TOOL + seat, box, is_free ? "Change bot" : "Free seat"))
        return;
    ty_text message = ty_message(is_free ? "bot" : "free");
    ty_json_string(&message, "seat", state->level->seats[seat].name);
    if (is_free)
        ty_json_string(&message, "bot", next_bot(state->level->game, state->seats[seat].bot));
    ty_room_client_send(&room->client, &message);
}

static void draw_seat(ty_room_screen *room, ty_ui *ui, int seat) {
    const ty_room_state *state = &room->client.state;
    const int member = state->seats[seat].member;
    const bool is_yours = member == state->you;
    char who[TY_NAME_SIZE], label[WORDS_SIZE];
    ty_room_describe_seat(room, seat, who, sizeof who);
    snprintf(label, sizeof label, "%s: %s%s", ty_title_of_seat(state->level, seat).text, who,
             member ? "" : " bot");
    const char *detail = is_yours                ? "stand up"
                         : !member               ? "sit here"
                         : member == state->host ? "host"
                                                 : "";

    ty_box row = ty_ui_next(ui, ui->row);
    const bool has_tool = ty_room_is_host(room) && !is_yours;
    const ty_box tool = has_tool ? ty_ui_take_right(ui, &row, TOOL_EMS * ui->em) : (ty_box){0};
    const ty_seats yours = ty_room_state_seats_of(state, state->you);
    if (ty_ui_button_as(ui, FIRST_SEAT + seat, row,
                        (ty_button_look){label, detail, .selected = is_yours})) {
        if (member && !is_yours)
            ty_toast(ui->app, TY_TOAST_REFUSAL, "%s has that seat", who);
        else
            ty_room_client_sit(&room->client,
                               is_yours ? yours & ~ty_seat_bit(seat) : ty_seat_bit(seat));
    }
    if (has_tool)
        draw_seat_tool(room, ui, seat, tool);
}

static void draw_team(ty_room_screen *room, ty_ui *ui, int team) {
    const ty_room_state *state = &room->client.state;
    const ty_seats seats = ty_level_team_seats(state->level, team);
    const ty_seats empty = seats & ty_room_state_seats_of(state, 0);
    char title[TY_NAME_SIZE];
    snprintf(title, sizeof title, "Team %s", ty_level_team_name(state->level, team));
    ty_ui_next(ui, ui->cells ? 1 : 0);
    ty_box row = ty_ui_next(ui, ui->row);
    const ty_button_look all = {.label = "Take all free seats", .disabled = !empty};
    const ty_box button = ty_ui_take_right(ui, &row, ty_ui_button_width(ui, all));
    if (!ui->cells) {
        const ty_box mark = ty_ui_centre(ty_ui_take_left(ui, &row, ui->gap), ui->gap, ui->line);
        ty_draw_rect(ui->scene, mark, mark.width / 2, ui->theme->teams[team]);
    }
    ty_ui_label(ui, row, TY_STYLE_STRONG, TY_ALIGN_LEFT, title);
    if (ty_ui_button_as(ui, FIRST_TEAM + team, button, all))
        ty_room_client_sit(&room->client,
                           empty | (seats & ty_room_state_seats_of(state, state->you)));
    for (int seat = 0; seat < state->level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            draw_seat(room, ui, seat);
}

static void draw_watchers(const ty_room_screen *room, ty_ui *ui) {
    const ty_room_state *state = &room->client.state;
    ty_text names = {0};
    for (int i = 0; i < state->member_count; i++) {
        const ty_room_state_member *member = &state->members[i];
        if (member->here && !ty_room_state_seats_of(state, member->id))
            ty_text_printf(&names, "%s%s%s", names.length ? ", " : "Watching: ", member->name,
                           member->id == state->you ? " (you)" : "");
    }
    ty_ui_next(ui, ui->cells ? 1 : 0);
    if (names.length > 0)
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, ty_text_string(&names));
    ty_text_free(&names);
}

static void draw_you(ty_room_screen *room, ty_ui *ui) {
    const ty_app_config *platform = ty_app_platform(ui->app);
    const bool has_bot = room->bot.name.length > 0;
    const ty_box row = ty_ui_next(ui, ui->row);
    if (ty_ui_button(ui, RENAME, ty_ui_column(ui, row, 0, 2), "Change your name"))
        ty_prompt_open(&room->screen, TY_ASKED_FOR_NAME, "Your name", "What the others see.",
                       ty_app_settings(ui->app)->name);
    const ty_button_look look = {.label = has_bot ? "Play yourself" : "Seat your own bot",
                                 .disabled = !has_bot && !platform->can_run_bots};
    if (!ty_ui_button_as(ui, OWN_BOT, ty_ui_column(ui, row, 1, 2), look))
        return;
    if (has_bot)
        ty_room_seat_bot(room, NULL);
    else if (platform->in_browser)
        ty_room_seat_bot(room, "page");
    else
        ty_prompt_open(&room->screen, TY_ASKED_FOR_BOT, "Your bot",
                       "A source file, a folder or a command line. It runs on this computer, and "
                       "plays your seats.",
                       "");
}

static void draw_trained_agent(ty_room_screen *room, ty_ui *ui) {
    const ty_text *weights = ty_trained_weights(ui->app, room->client.state.level->game);
    if (weights->length == 0 || room->bot.weights == weights ||
        !ty_ui_button(ui, TRAINED_AGENT, ty_ui_next(ui, ui->row), "Seat your trained agent"))
        return;
    ty_room_seat_bot(room, TY_TRAINED_AGENT);
    room->bot.weights = weights;
}

static void write_rules(const ty_room_state *state, ty_text *out) {
    const ty_level *level = state->level;
    ty_text_printf(out, "%s. ", level->name);
    if (state->series.first_to > 1)
        ty_text_printf(out, "First to %d. ", state->series.first_to);
    if (ty_room_tick_ms(level))
        ty_text_printf(out, "A move every %g seconds.", ty_room_tick_ms(level) / 1000.0);
    else if (state->turn_seconds)
        ty_text_printf(out, "%d seconds a turn.", state->turn_seconds);
    else
        ty_text_add(out, "No turn clock.");
    const char *tick_option = ty_view_of(level->game)->tick_option;
    int listed = 0;
    for (int i = 0; i < ty_option_count(level->game); i++) {
        const ty_option *option = &level->game->options[i];
        if (level->options[i] == option->initial ||
            (tick_option && strcmp(option->key, tick_option) == 0))
            continue;
        ty_text_printf(out, "%s%s: ", listed++ ? ". " : " ", ty_option_title(level->game, option));
        ty_option_format(option, level->options[i], out);
    }
    ty_text_add(out, listed ? "." : "");
}

/* The main button comes first, so that it has the focus. */
static void draw_actions(ty_room_screen *room, ty_ui *ui, ty_box row) {
    const ty_room_state *state = &room->client.state;
    const bool playing = state->phase == TY_ROOM_PLAYING, is_host = ty_room_is_host(room);
    const int count = is_host ? 2 + (state->phase == TY_ROOM_OVER) : 1;
    int column = 0;
    if (is_host && !playing) {
        const ty_button_look start = {.label = ty_room_start_label(room), .primary = true};
        if (ty_ui_button_as(ui, START, ty_ui_column(ui, row, column++, count), start))
            ty_room_client_say(&room->client, "start");
        if (ty_ui_button(ui, SETUP, ty_ui_column(ui, row, column++, count), "Game and level"))
            ty_room_setup_open(room, NULL);
    }
    const ty_button_look watch = {.label = playing ? "To the game" : "Last game",
                                  .primary = playing};
    if (state->phase != TY_ROOM_LOBBY &&
        ty_ui_button_as(ui, WATCH_GAME, ty_ui_column(ui, row, column++, count), watch))
        ty_room_game_open(room);
    if (is_host && playing &&
        ty_ui_button(ui, STOP, ty_ui_column(ui, row, column++, count), "Stop the game"))
        ty_dialog_open(&room->screen, TY_ASKED_TO_STOP, "Stop the game?",
                       "It ends for everyone, with no result and no replay.",
                       (const char *const[]){"Play on", "Stop", NULL});
    if (column > 0)
        return;
    char waiting[WORDS_SIZE];
    const ty_room_state_member *host = ty_room_state_find(state, state->host);
    snprintf(waiting, sizeof waiting, "Waiting for %s to start the game",
             host ? host->name : "the host");
    ty_ui_label(ui, row, TY_STYLE_MUTED, TY_ALIGN_CENTRE, waiting);
}

void ty_lobby_draw(ty_room_screen *room, ty_ui *ui) {
    const ty_room_state *state = &room->client.state;
    ty_box rest = ty_ui_page(ui, state->level->game->title, TY_PAGE_WIDE);
    draw_actions(room, ui, ty_ui_take_bottom(ui, &rest, ui->row));
    ty_ui_take_bottom(ui, &rest, ui->cells ? 1 : 0);
    if (room->client.status == TY_CLIENT_RETURNING)
        ty_ui_label(ui, ty_ui_take_top(ui, &rest, ui->line), TY_STYLE_WARNING, TY_ALIGN_LEFT,
                    "Connection lost. Reconnecting...");

    ty_text rules = {0};
    write_rules(state, &rules);
    const char *words = ty_text_string(&rules);
    ty_box side = ty_room_take_side(ui, &rest);
    const bool wide = side.width > 0;
    if (wide) {
        const float height = ty_ui_paragraph_height(ui, side.width, TY_STYLE_BODY, words);
        ty_ui_paragraph(ui, ty_ui_take_top(ui, &side, height), TY_STYLE_BODY, words);
        ty_draw_preview(ui, side, &(ty_preview){state->level, state->current});
    }
    ty_ui_list_begin(ui, &room->screen.list, rest);
    if (!wide)
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, words);
    if (state->series.wins[0] || state->series.wins[1])
        ty_draw_series(ui, ty_ui_next(ui, ty_series_height(ui)), state->level->game, state->series,
                       ty_room_state_side(state));
    draw_link(room, ui);
    draw_team(room, ui, 0);
    draw_team(room, ui, 1);
    draw_watchers(room, ui);
    draw_you(room, ui);
    draw_trained_agent(room, ui);
    ty_ui_list_end(ui);
    ty_text_free(&rules);
}
