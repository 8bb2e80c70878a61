/* Setting up a game: its level, who sits where, its options and its seed. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/trained.h"
#include "tileyard/bot.h"
#include "tileyard/easel.h"
#include "tileyard/generate.h"

enum { START = 1, LEVEL, DIFFICULTY, SEED, SERIES, STRENGTH, FIRST_SEAT };
enum { FIRST_COMMAND = FIRST_SEAT + TY_MAX_SEATS, FIRST_OPTION = FIRST_COMMAND + TY_MAX_SEATS };
enum { MOST_PLAYERS = 12, SEED_SIZE = 21, PERSON = 0, USUAL_BOT = 2 };

typedef struct setup {
    ty_screen screen;
    const ty_game *game;
    int level; /* in the library; one past its end is a generated one */
    int difficulty;
    int first_to;
    char seed[SEED_SIZE];
    uint64_t fresh_seed; /* used while that is empty */
    ty_plan plan;        /* behind the preview */
    int attempt;         /* the generator's next, or -1 once the preview is made */
    ty_preview preview;
    ty_error error;

    const char *players[MOST_PLAYERS]; /* a person, the built-in bots, and maybe the user's own */
    int player_count, outside;
    int strength; /* among the built-in bots */
    int seated[TY_MAX_SEATS];
    char commands[TY_MAX_SEATS][TY_PLAYER_SIZE];
    int options[TY_MAX_OPTIONS];
    uint32_t options_changed;
} setup;

static bool is_generated(const setup *self) {
    return self->level >= ty_library_count(self->screen.app, self->game);
}

static bool read_seed(const setup *self, uint64_t *seed) {
    const ty_span typed = ty_span_trim(ty_span_of(self->seed));
    *seed = self->fresh_seed;
    return typed.length == 0 || ty_span_to_unsigned(typed, seed);
}

static void make_preview(setup *self) {
    ty_level *level = NULL;
    self->error = (ty_error){0};
    if (ty_plan_make_level(self->screen.app, &self->plan, self->attempt++, &level, &self->error) &&
        !level) {
        ty_app_wake_at(self->screen.app, 0);
        return;
    }
    self->attempt = -1;
    ty_preview_set(&self->preview, level, self->plan.seed);
    for (int i = 0; self->preview.level && i < ty_option_count(self->game); i++)
        if (!(self->options_changed >> i & 1))
            self->options[i] = self->preview.level->options[i];
    ty_app_redraw(self->screen.app);
}

static void change_level(setup *self) {
    ty_listed_level listed;
    self->plan = (ty_plan){self->game, .difficulty = is_generated(self) ? self->difficulty : 0};
    read_seed(self, &self->plan.seed);
    if (ty_library_at(self->screen.app, self->game, self->level, &listed))
        memcpy(self->plan.level_name, listed.name, sizeof listed.name);
    self->attempt = 0;
    ty_app_wake_at(self->screen.app, 0);
}

static bool fill_plan(const setup *self, ty_plan *plan, ty_error *error) {
    const bool in_browser = ty_app_platform(self->screen.app)->in_browser;
    plan->first_to = ty_tick_ms(self->preview.level) ? self->first_to : 0;
    if (!read_seed(self, &plan->seed))
        return ty_reject(error, 0,
                         "The game number must be a whole number, or empty for a fresh one.");
    for (int seat = 0; seat < self->preview.level->seat_count; seat++) {
        const int player = self->seated[seat];
        const char *name = player == PERSON ? TY_HUMAN : self->players[player];
        if (player == self->outside)
            name = in_browser ? TY_PAGE_BOT : self->commands[seat];
        if (!*name)
            return ty_reject(error, 0, "Enter the file, folder or command of the bot for %s.",
                             ty_title_of_seat(self->preview.level, seat).text);
        snprintf(plan->players[seat], TY_PLAYER_SIZE, "%s", name);
    }
    for (int i = 0; i < ty_option_count(self->game); i++)
        if (self->options[i] != self->preview.level->options[i])
            ty_plan_set_option(plan, i, self->options[i]);
    return true;
}

static void start(setup *self) {
    ty_app *app = self->screen.app;
    while (self->attempt >= 0)
        make_preview(self);
    ty_plan plan = self->plan;
    ty_error error = self->error;
    ty_level *level = self->preview.level && fill_plan(self, &plan, &error)
                          ? ty_plan_copy_level(&plan, self->preview.level, &error)
                          : NULL;
    if (level && ty_launch_level(app, &plan, level, &error))
        return;
    ty_replace_option_keys(self->game, &error);
    error.line = 0; /* of a level's text that the player never saw */
    ty_error_notice_open(app, "That game can't start", &error);
}

static void draw_level(setup *self, ty_ui *ui) {
    const int count = ty_library_count(ui->app, self->game) + (self->game->generator != NULL);
    const char *name = self->preview.level ? self->preview.level->name : self->plan.level_name;
    const int step = ty_ui_stepper(ui, LEVEL, ty_ui_next(ui, ui->row), "Level",
                                   is_generated(self) ? "Generated" : name);
    bool changed = step != 0 && count > 0;
    if (changed)
        self->level = (self->level + step + count) % count;
    if (is_generated(self))
        changed |= ty_ui_number(ui, DIFFICULTY, ty_ui_next(ui, ui->row), "Difficulty", TY_EASIEST,
                                TY_HARDEST, &self->difficulty);
    const ty_field_news news = ty_ui_field(ui, SEED, ty_ui_next(ui, ui->row),
                                           "Game number (optional)", self->seed, sizeof self->seed);
    if (changed || news == TY_FIELD_CHANGED)
        change_level(self);
    if (news == TY_FIELD_ENTERED)
        ty_screen_focus(&self->screen, START);
}

/* One row that sets every built-in bot. */
static void draw_strength(setup *self, ty_ui *ui) {
    if (!ty_ui_choice(ui, STRENGTH, ty_ui_next(ui, ui->row), "All bots", self->players + 1,
                      self->outside - 1, &self->strength))
        return;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (self->seated[seat] != PERSON && self->seated[seat] != self->outside)
            self->seated[seat] = self->strength + 1;
}

static void draw_seats(setup *self, ty_ui *ui) {
    const ty_level *level = self->preview.level;
    int people = 0;
    ty_ui_next_heading(ui, "Who plays");
    if (level->seat_count > 2)
        draw_strength(self, ui);
    for (int team = 0; team < 2; team++) {
        for (int seat = 0; seat < level->seat_count; seat++) {
            if (level->seats[seat].team != team)
                continue;
            ty_ui_choice(ui, FIRST_SEAT + seat, ty_ui_next(ui, ui->row),
                         ty_title_of_seat(level, seat).text, self->players, self->player_count,
                         &self->seated[seat]);
            people += self->seated[seat] == PERSON;
            if (self->seated[seat] == self->outside && !ty_app_platform(ui->app)->in_browser)
                ty_ui_field(ui, FIRST_COMMAND + seat, ty_ui_next(ui, ui->row), "File or command",
                            self->commands[seat], TY_PLAYER_SIZE);
        }
    }
    if (people > 0 && ty_tick_ms(level))
        ty_ui_number(ui, SERIES, ty_ui_next(ui, ui->row), "Games to win", 1, TY_LONGEST_SERIES,
                     &self->first_to);
    if (self->game->simultaneous && people > 1)
        ty_ui_next_paragraph(ui, TY_STYLE_SMALL,
                             people > TY_KEY_SETS
                                 ? "A keyboard holds two people. With more, each needs a gamepad."
                                 : "Two people share the keyboard, each with a set of keys.");
}

static void draw_options(setup *self, ty_ui *ui) {
    for (int i = 0; i < ty_option_count(self->game); i++) {
        if (i == 0)
            ty_ui_next_heading(ui, "Options");
        if (ty_ui_option(ui, FIRST_OPTION + i, ty_ui_next(ui, ui->row), self->game,
                         &self->game->options[i], &self->options[i]))
            self->options_changed |= 1U << i;
    }
}

static const char *summary_of_bot(const setup *self, int bot) {
    const ty_strategy *strategy = ty_strategy_at(self->game, bot);
    return strategy ? strategy->summary : "the weights file that you last opened for this game";
}

/* What the option or the bot under the focus is. */
static const char *explanation(const setup *self) {
    const int widget = ty_screen_pointed(&self->screen);
    if (widget >= FIRST_OPTION && widget < FIRST_OPTION + ty_option_count(self->game))
        return self->game->options[widget - FIRST_OPTION].help;
    if (widget >= FIRST_SEAT && widget < FIRST_COMMAND) {
        const int player = self->seated[widget - FIRST_SEAT];
        if (player == PERSON || player == self->outside)
            return player == PERSON ? "someone at this screen" : "a bot that you wrote";
        return summary_of_bot(self, player - 1);
    }
    if (widget == STRENGTH)
        return summary_of_bot(self, self->strength);
    if (widget == SERIES)
        return "the first team to win this many games takes the series";
    if (widget == LEVEL)
        return "any level, yours too, or a generated one";
    return widget == SEED ? "the same number gives the same game" : "";
}

static void draw(ty_screen *screen, ty_ui *ui) {
    setup *self = (setup *)screen;
    ty_box rest = ty_ui_page(ui, screen->title, TY_PAGE_WIDE);
    const bool has_side = !ui->narrow && (!ui->cells || rest.width > 90);
    ty_box side = has_side ? ty_ui_take_right(ui, &rest, rest.width * 0.4F) : rest;
    ty_box *column = has_side ? &side : &rest;
    const ty_box button = ty_ui_take_bottom(ui, column, ui->row);
    const ty_box note = ty_ui_take_bottom(ui, column, ui->line * (has_side ? 3 : 2));
    if (has_side) {
        ty_ui_take_right(ui, &rest, ui->gap);
        ty_draw_preview(ui, side, &self->preview);
    }
    if (self->error.kind != TY_OK)
        ty_ui_paragraph(ui, note, TY_STYLE_DANGER, self->error.message);
    else
        ty_ui_explain(ui, note, explanation(self));
    ty_ui_list_begin(ui, &screen->list, rest);
    draw_level(self, ui);
    if (self->preview.level) {
        draw_seats(self, ui);
        draw_options(self, ui);
    }
    ty_ui_list_end(ui);
    if (ty_ui_button_as(ui, START, button,
                        (ty_button_look){"Start", .icon = "play", .primary = true}))
        start(self);
}

/* Left and right change values, so the way across to Start needs a key of its own. */
static bool take_input(ty_screen *screen, const ty_input *input) {
    const int focused = ty_screen_focused(screen);
    const bool on_value = focused == LEVEL || focused == DIFFICULTY ||
                          (focused >= STRENGTH && focused < FIRST_COMMAND);
    if (input->kind != TY_INPUT_KEY_DOWN ||
        !(input->key == TY_KEY_PAD_START || (input->key == TY_KEY_ENTER && on_value)))
        return false;
    start((setup *)screen);
    return true;
}

static void advance(ty_screen *screen) {
    if (((setup *)screen)->attempt >= 0)
        make_preview((setup *)screen);
}

static void resume(ty_screen *screen) {
    setup *self = (setup *)screen;
    self->fresh_seed = ty_app_fresh_seed(screen->app);
    change_level(self);
}

static void release(ty_screen *screen) { ty_preview_set(&((setup *)screen)->preview, NULL, 0); }

static void seat_trained_agent(setup *self) {
    const ty_level *level = self->preview.level;
    for (int seat = 0; level && seat < level->seat_count; seat++)
        if (level->seats[seat].team == !ty_is_solo(self->game))
            self->seated[seat] = self->outside - 1;
    ty_screen_focus(&self->screen, START);
}

void ty_setup_open(ty_app *app, const ty_game *game, bool seats_trained) {
    static const ty_screen_kind kind = {.name = "set-up",
                                        .size = sizeof(setup),
                                        .draw = draw,
                                        .input = take_input,
                                        .advance = advance,
                                        .resume = resume,
                                        .release = release};
    setup *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->game = game;
    self->screen.title = "Set up a game";
    self->first_to = TY_USUAL_SERIES;
    self->difficulty = TY_USUAL_DIFFICULTY;
    self->players[self->player_count++] = "Person";
    for (int i = 0; ty_strategy_at(game, i) && self->player_count < MOST_PLAYERS - 2; i++)
        self->players[self->player_count++] = ty_strategy_at(game, i)->name;
    for (int seat = 1; seat < TY_MAX_SEATS; seat++)
        self->seated[seat] = ty_min(USUAL_BOT, self->player_count - 1);
    self->strength = self->seated[1] - 1;
    if (ty_trained_weights(app, game)->length > 0)
        self->players[self->player_count++] = TY_TRAINED_AGENT;
    self->outside = self->player_count;
    if (ty_app_platform(app)->can_run_bots)
        self->players[self->player_count++] = "Your bot";
    resume(&self->screen);
    make_preview(self);
    if (seats_trained)
        seat_trained_agent(self);
}
