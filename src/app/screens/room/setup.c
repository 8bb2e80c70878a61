/* The host's choice of game, level, options and clocks. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/room/room.h"
#include "tileyard/registry.h"

enum { GAME = 1, LEVEL, OWN_FILE, TURN_CLOCK, BOT_PACE, SERIES, APPLY, FIRST_OPTION };
enum { NOT_LISTED = -1, HELP_LINES = 2 };

typedef struct setup {
    ty_screen screen;
    ty_room_screen *room;
    ty_preview chosen;
    int listed; /* the level's index in the library */
    int options[TY_MAX_OPTIONS];
    int turn_seconds, bot_pause_ms, first_to;
} setup;

/* Takes the level over, or says why there is none. */
static bool use_level(setup *self, ty_level *level, const ty_error *error) {
    if (!level) {
        ty_toast_error(self->screen.app, error);
        return false;
    }
    ty_preview fresh = {0};
    ty_preview_set(&fresh, level, 0);
    if (!fresh.level)
        return false;
    ty_preview_set(&self->chosen, NULL, 0);
    self->chosen = fresh;
    memcpy(self->options, level->options, sizeof self->options);
    return true;
}

static void choose_level(setup *self, const ty_game *game, int index) {
    ty_listed_level listed;
    ty_error error;
    self->listed = index;
    if (ty_library_at(self->screen.app, game, index, &listed))
        use_level(self, ty_level_parse(game, listed.text.data, listed.text.length, NULL, &error),
                  &error);
}

/* The next or the previous game that rooms can host, going round. */
static const ty_game *game_beside(const ty_game *game, int step) {
    int count = 1, index = 0;
    for (; ty_game_at(count); count++)
        if (ty_game_at(count) == game)
            index = count;
    do
        index = (index + step + count) % count;
    while (!ty_rooms_can_host(ty_game_at(index)));
    return ty_game_at(index);
}

static ty_level *read_own_level(const ty_input *input, ty_error *error) {
    ty_level *level = ty_import_level(&(ty_import){0}, input->data.data, input->data.length, error);
    if (level && ty_rooms_can_host(level->game))
        return level;
    if (level)
        ty_reject(error, 0, "%s can't be played in a room; choose a team game's level",
                  level->game->title);
    ty_level_free(level);
    ty_error_in_file(error, ty_last_name_in_path(ty_span_of(input->name)).text);
    return NULL;
}

static bool input(ty_screen *screen, const ty_input *event) {
    setup *self = (setup *)screen;
    ty_error error = {0};
    if (event->kind != TY_INPUT_OPEN || ty_is_replay(event->data.data, event->data.length))
        return false;
    if (use_level(self, read_own_level(event, &error), &error))
        self->listed = NOT_LISTED;
    return true;
}

/* Writes the level with the chosen options, and checks that they go together. */
static bool write_level(const setup *self, ty_text *out, ty_error *error) {
    const ty_game *game = self->chosen.level->game;
    char texts[TY_MAX_OPTIONS][TY_NAME_SIZE];
    const char *overrides[TY_MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < ty_option_count(game); i++) {
        snprintf(texts[i], sizeof texts[i], "%s=%d", game->options[i].key, self->options[i]);
        overrides[i] = texts[i];
    }
    ty_level_write(self->chosen.level, false, out);
    ty_level *level = ty_level_parse(game, out->data, out->length, overrides, error);
    if (!level)
        return false;
    ty_text_clear(out);
    ty_level_write(level, true, out);
    ty_level_free(level);
    return true;
}

static void apply(setup *self) {
    ty_text level = {0}, message = ty_message("setup");
    ty_error error = {0};
    bool good = write_level(self, &level, &error);
    ty_json_string(&message, "game", self->chosen.level->game->name);
    ty_json_string(&message, "level_text", ty_text_string(&level));
    ty_json_int(&message, "turn_seconds", self->turn_seconds);
    ty_json_int(&message, "bot_pause_ms", self->bot_pause_ms);
    ty_json_int(&message, "first_to", ty_room_tick_ms(self->chosen.level) ? self->first_to : 0);
    if (good && message.length >= TY_MAX_CLIENT_MESSAGE)
        good = ty_reject(&error, 0, "this level is too big for a room, which takes up to %d KB",
                         TY_MAX_CLIENT_MESSAGE >> 10);
    if (good) {
        ty_room_client_send(&self->room->client, &message);
        ty_screen_close(&self->screen);
    } else {
        ty_replace_option_keys(self->chosen.level->game, &error);
        ty_toast(self->screen.app, TY_TOAST_PROBLEM, "%s", error.message);
    }
    ty_text_free(&message);
    ty_text_free(&level);
}

/* A choice among named numbers, which shows the nearest one at or below the value. */
static void draw_steps(ty_ui *ui, int id, const char *label, const char *const *names,
                       const int *values, int count, int *value) {
    int index = 0;
    while (index + 1 < count && values[index + 1] <= *value)
        index++;
    if (ty_ui_choice(ui, id, ty_ui_next(ui, ui->row), label, names, count, &index))
        *value = values[index];
}

static void draw_clocks(setup *self, ty_ui *ui) {
    static const char *const clocks[] = {"none",     "10 seconds", "20 seconds", "30 seconds",
                                         "1 minute", "2 minutes",  "5 minutes"};
    static const int seconds[TY_COUNT(clocks)] = {0, 10, 20, 30, 60, 120, 300};
    static const char *const paces[] = {"instant", "quick", "steady", "slow"};
    static const int pauses_ms[TY_COUNT(paces)] = {0, 200, 500, 1200};
    draw_steps(ui, TURN_CLOCK, "Turn clock", clocks, seconds, TY_COUNT(clocks),
               &self->turn_seconds);
    draw_steps(ui, BOT_PACE, "Bots' pace", paces, pauses_ms, TY_COUNT(paces), &self->bot_pause_ms);
}

static void draw_level_choice(setup *self, ty_ui *ui) {
    const ty_game *game = self->chosen.level->game;
    int step = ty_ui_stepper(ui, GAME, ty_ui_next(ui, ui->row), "Game", game->title);
    if (step)
        choose_level(self, game_beside(game, step), 0);

    const int count = ty_library_count(ui->app, game);
    step = ty_ui_stepper(ui, LEVEL, ty_ui_next(ui, ui->row), "Level", self->chosen.level->name);
    if (step && count > 0)
        choose_level(self, game,
                     self->listed == NOT_LISTED ? 0 : (self->listed + step + count) % count);
    if (ty_ui_button_as(ui, OWN_FILE, ty_ui_next(ui, ui->row),
                        (ty_button_look){"Use a level file of your own", .icon = "folder"}))
        ty_go(ui->app)->to_file_chooser(ui->app);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    setup *self = (setup *)screen;
    ty_box rest = ty_ui_page(ui, screen->title, TY_PAGE_WIDE);
    const ty_box button = ty_ui_take_bottom(ui, &rest, ui->row);
    const ty_box help = ty_ui_take_bottom(ui, &rest, HELP_LINES * ui->line);
    const ty_box side = ty_room_take_side(ui, &rest);
    if (side.width > 0)
        ty_draw_preview(ui, side, &self->chosen);

    ty_ui_list_begin(ui, &screen->list, rest);
    draw_level_choice(self, ui);
    if (!ty_room_tick_ms(self->chosen.level))
        draw_clocks(self, ui);
    else
        ty_ui_number(ui, SERIES, ty_ui_next(ui, ui->row), "Games to win", 1, TY_LONGEST_SERIES,
                     &self->first_to);
    ty_ui_next_heading(ui, "Options");
    const ty_game *game = self->chosen.level->game;
    for (int i = 0; i < ty_option_count(game); i++)
        ty_ui_option(ui, FIRST_OPTION + i, ty_ui_next(ui, ui->row), game, &game->options[i],
                     &self->options[i]);
    ty_ui_list_end(ui);

    const int option = ty_screen_pointed(screen) - FIRST_OPTION;
    ty_ui_explain(ui, help,
                  option >= 0 && option < ty_option_count(game)
                      ? game->options[option].help
                      : "everyone in the room plays what you choose here");
    if (ty_ui_button_as(ui, APPLY, button, (ty_button_look){"Use these", .primary = true}))
        apply(self);
}

static void release(ty_screen *screen) { ty_preview_set(&((setup *)screen)->chosen, NULL, 0); }

void ty_room_setup_open(ty_room_screen *room, const ty_input *file) {
    static const ty_screen_kind kind = {.name = "room setup",
                                        .size = sizeof(setup),
                                        .draw = draw,
                                        .input = input,
                                        .release = release};
    const ty_room_state *state = &room->client.state;
    const ty_game *game = state->level->game;
    setup *self = ty_screen_push(room->screen.app, &kind);
    if (!self)
        return;
    self->screen.owner = &room->screen;
    self->screen.title = "Game and level";
    self->room = room;
    self->turn_seconds = state->turn_seconds;
    self->bot_pause_ms = state->bot_pause_ms;
    self->first_to = state->series.first_to ? state->series.first_to : TY_USUAL_SERIES;
    self->listed = NOT_LISTED;
    ty_listed_level listed;
    for (int i = 0; ty_library_at(room->screen.app, game, i, &listed); i++)
        if (strcmp(listed.title, state->level->name) == 0)
            self->listed = i;

    ty_text text = {0};
    ty_error error = {0};
    ty_level_write(state->level, true, &text);
    if (!use_level(self, ty_level_parse(game, text.data, text.length, NULL, &error), &error))
        ty_screen_close(&self->screen);
    else if (file)
        input(&self->screen, file);
    ty_text_free(&text);
}
