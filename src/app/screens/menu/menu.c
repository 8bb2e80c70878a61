/* The main menu: a card for each game, with a live miniature. */
#include <math.h>
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/menu/demo.h"
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/store/saves.h"
#include "app/store/store.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { CONTINUE = 1, SAVES, ONLINE, CHALLENGE, REPLAYS, OPEN, SETTINGS, QUIT, FIRST_GAME };
enum { FIRST_SHORTCUT = FIRST_GAME + TY_MOST_GAMES };
/* The miniatures all step together, and rest when nobody is about, so that the program can sleep.
 */
enum { DEMO_STEP_MS = 420, DEMOS_REST_AFTER_MS = 9000 };

typedef struct menu {
    ty_screen screen;
    int game_count;
    ty_demo demos[TY_MOST_GAMES];
    int featured; /* in cells there is room for one miniature */
    double stepped_ms;
    bool steered; /* the user has moved the focus, so it is theirs */
} menu;

static const ty_button_look extras[] = {[SAVES] = {"Saves", .icon = "next"},
                                        [ONLINE] = {"Online", .icon = "people"},
                                        [CHALLENGE] = {"Challenge", .icon = "code"},
                                        [REPLAYS] = {"Replays", .icon = "film"},
                                        [OPEN] = {"Open file", .icon = "folder"},
                                        [SETTINGS] = {"Settings", .icon = "settings"},
                                        [QUIT] = {"Quit", .icon = "quit"}};

static bool is_offered(const ty_app *app, int extra) {
    const ty_app_config *platform = ty_app_platform(app);
    if (extra == SAVES)
        return ty_saved_at(app, NULL, 0) != NULL;
    if (extra == ONLINE)
        return platform->can_connect;
    return extra != QUIT || !platform->in_browser;
}

static void choose_extra(ty_screen *screen, int extra) {
    ty_app *app = screen->app;
    if (extra == SAVES)
        ty_go(app)->to_saves(app);
    else if (extra == ONLINE)
        ty_go(app)->to_room(app, NULL, NULL);
    else if (extra == CHALLENGE)
        ty_prompt_open(screen, CHALLENGE, "Challenge",
                       "Enter a friend's code to play the very same game.", "");
    else if (extra == REPLAYS)
        ty_go(app)->to_replays(app);
    else if (extra == OPEN)
        ty_go(app)->to_file_chooser(app);
    else if (extra == SETTINGS)
        ty_go(app)->to_settings(app);
    else
        ty_app_try_to_quit(app);
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    ty_error error = {0};
    ty_plan plan;
    if (button != 0 || !*text)
        return;
    if (ty_challenge_read(text, &plan, &error))
        ty_launch_game(screen->app, &plan);
    else
        ty_prompt_open(screen, tag, "Challenge", error.message, text);
}

static void draw_continue(ty_ui *ui, ty_box box, const ty_saved *saved) {
    const ty_game *game = saved->game;
    char detail[TY_LABEL_SIZE];
    if (box.width > TY_PANEL_WIDE * ui->em)
        snprintf(detail, sizeof detail, "%s: %s", game->title, saved->description);
    else
        snprintf(detail, sizeof detail, "%s", game->title);
    if (ty_ui_button_as(ui, CONTINUE, box,
                        (ty_button_look){"Continue", detail, "play", .primary = true}))
        ty_go(ui->app)->to_save(ui->app, saved);
}

static ty_short_text level_count(ty_app *app, const ty_game *game) {
    ty_short_text count;
    int won;
    ty_campaign_stars(app, game, &won);
    snprintf(count.text, sizeof count.text, "%d/%d", won, ty_campaign_length(game));
    return count;
}

/* A mark for each level of the campaign, lit once it has been won. */
static void draw_progress(ty_ui *ui, ty_box box, const ty_game *game) {
    ty_shipped_level level;
    const int length = ty_campaign_length(game);
    const float pitch = box.width / (float)ty_max(1, length);
    for (int i = 0; ty_shipped_at(game, i, &level); i++) {
        const ty_box mark = {box.x + pitch * (float)i, box.y, pitch - 2 * ui->scale, box.height};
        ty_draw_rect(ui->scene, mark, box.height / 2,
                     ty_score_of(ui->app, game, level.name) ? ui->theme->accent
                                                            : ty_fade(ui->theme->muted, 0.3F));
    }
}

static void write_progress(ty_app *app, const ty_game *game, char text[TY_NAME_SIZE]) {
    ty_describe_progress(app, game, text);
    if (!*text)
        snprintf(text, TY_NAME_SIZE, "Level %d of %d", ty_campaign_place(app, game) + 1,
                 ty_campaign_length(game));
}

static void draw_caption(ty_ui *ui, ty_box box, const ty_game *game) {
    char progress[TY_NAME_SIZE];
    write_progress(ui->app, game, progress);
    ty_ui_print(ui, ty_cut_top(&box, ui->line), ty_ui_font(ui, TY_STYLE_STRONG, TY_ALIGN_LEFT),
                (ty_pen){0}, game->title);
    draw_progress(ui, ty_cut_bottom(&box, 5 * ui->scale), game);
    ty_ui_print(ui, ty_cut_bottom(&box, ui->line), ty_ui_font(ui, TY_STYLE_SMALL, TY_ALIGN_LEFT),
                (ty_pen){0}, progress);
    const ty_style style = box.height > 4 * ui->line ? TY_STYLE_MUTED : TY_STYLE_SMALL;
    if (ty_ui_paragraph_height(ui, box.width, style, game->summary) <= box.height)
        ty_draw_paragraph(ui->scene, box, ty_ui_font(ui, style, TY_ALIGN_LEFT), game->summary);
}

/* One press into the game: its latest save, or else its campaign's current level. */
static void draw_shortcut(ty_ui *ui, ty_box box, int index) {
    const ty_game *game = ty_game_at(index);
    const ty_saved *saved = ty_saved_at(ui->app, game, 0);
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s %s", saved ? "Resume" : "Play", game->title);
    const ty_button_look look = {saved ? "Resume" : "Play", .selected = saved != NULL,
                                 .spoken = spoken};
    if (!ty_ui_button_as(ui, FIRST_SHORTCUT + index, box, look))
        return;
    const ty_plan plan = ty_plan_campaign(ui->app, game);
    if (saved)
        ty_go(ui->app)->to_save(ui->app, saved);
    else if (ty_plan_needs_workshop(&plan))
        ty_go(ui->app)->to_start_menu(ui->app, game, NULL);
    else
        ty_launch_game(ui->app, &plan);
}

/* The least room for what stands below a card's picture. */
static float caption_height(const ty_ui *ui) { return 2 * ui->line + 2 * ui->gap + ui->row; }

/* Returns the place for its shortcut. */
static ty_box draw_card(menu *self, ty_ui *ui, ty_box box, int index) {
    const ty_game *game = ty_game_at(index);
    const int id = FIRST_GAME + index;
    const float radius = ty_ui_radius(ui) * 1.5F, padding = roundf(ui->gap * 1.25F);
    const bool focused = ty_ui_has_focus(ui, id), lit = focused || ty_ui_is_hovered(ui, id);
    ty_draw_rect(ui->scene, box, radius,
                 lit ? ty_mix(ui->theme->panel, ui->theme->raised, 0.4F) : ui->theme->panel);
    ty_box rest = ty_inset(box, padding, padding);
    const bool upright = rest.width < rest.height * 1.3F;
    const ty_box picture =
        upright ? ty_ui_take_top(ui, &rest,
                                 fminf(rest.width, rest.height - caption_height(ui) - ui->gap))
                : ty_ui_take_left(ui, &rest, fminf(rest.height * 1.2F, rest.width / 2));
    ty_draw_rect(ui->scene, picture, ty_ui_radius(ui) / 2, ui->theme->backdrop);
    if (self->demos[index].display)
        ty_display_draw(self->demos[index].display, ui, picture);
    const ty_box shortcut = ty_ui_take_bottom(ui, &rest, ui->row);
    draw_caption(ui, ty_inset(rest, ui->gap / 2, 0), game);
    if (focused || ui->theme->high_contrast)
        ty_draw_outline(ui->scene, box, radius, (focused ? 2.5F : 1) * ui->scale,
                        focused ? ui->theme->accent : ui->theme->edge);
    char label[TY_LABEL_SIZE];
    char progress[TY_NAME_SIZE];
    write_progress(ui->app, game, progress);
    snprintf(label, sizeof label, "%s. %s %s.", game->title, game->summary, progress);
    box.height = shortcut.y - box.y;
    if (ty_ui_area(ui, id, box, label))
        ty_go(ui->app)->to_start_menu(ui->app, game, NULL);
    return shortcut;
}

/* The number of columns that gives the miniatures most room beside or above their captions. */
static int best_columns(const ty_ui *ui, ty_box box, int count) {
    int best = 1;
    float largest = 0;
    for (int columns = 1; columns <= count; columns++) {
        const ty_box card =
            ty_ui_band(ui, ty_ui_column(ui, box, 0, columns), 0, (count + columns - 1) / columns);
        const float side = card.width < card.height * 1.3F
                               ? fminf(card.width, card.height - caption_height(ui))
                               : fminf(card.height, card.width / 2);
        if (side > largest && card.width >= 20 * ui->em) {
            largest = side;
            best = columns;
        }
    }
    return best;
}

static void draw_cards(menu *self, ty_ui *ui, ty_box box) {
    const int columns = best_columns(ui, box, self->game_count);
    const int rows = (self->game_count + columns - 1) / columns;
    const float tallest =
        ty_ui_column(ui, box, 0, columns).width + caption_height(ui) + 2 * ui->line;
    box = ty_ui_centre(box, box.width, (float)rows * tallest);
    ty_box shortcuts[TY_MOST_GAMES];
    const int count = self->game_count;
    for (int i = 0; i < count; i++)
        shortcuts[i] = draw_card(
            self, ui,
            ty_ui_band(ui, ty_ui_column(ui, box, i % columns, columns), i / columns, rows), i);
    for (int i = 0; i < count; i++)
        draw_shortcut(ui, shortcuts[i], i);
}

static void draw_extras(ty_ui *ui, ty_box box, int rows) {
    int count = 0, place = 0;
    for (int extra = SAVES; extra <= QUIT; extra++)
        count += is_offered(ui->app, extra);
    const int columns = (count + rows - 1) / rows;
    for (int extra = SAVES; extra <= QUIT; extra++) {
        if (!is_offered(ui->app, extra))
            continue;
        const ty_box row = ty_ui_band(ui, box, place / columns, rows);
        const int in_row = ty_min(columns, count - place / columns * columns);
        if (ty_ui_button_as(ui, extra, ty_ui_column(ui, row, place++ % columns, in_row),
                            extras[extra]))
            choose_extra(ui->screen, extra);
    }
}

static void draw_in_shapes(menu *self, ty_ui *ui) {
    enum { WIDEST_EMS = 112 };
    const bool is_low = ui->box.height < ty_ui_rows(ui, 10);
    const float margin = ui->gap * (ui->narrow || is_low ? 1 : 2.5F);
    ty_box rest =
        ty_ui_centre(ty_inset(ui->box, margin, margin), WIDEST_EMS * ui->em, ui->box.height);
    ty_box header = ty_ui_take_top(ui, &rest, ui->row * (is_low ? 1 : 1.4F));
    ty_draw_sprite(ui->scene, "ui/logo", ty_ui_take_left(ui, &header, header.height));
    const float title = ty_ui_text_width(ui, TY_STYLE_TITLE, "Tileyard") + 2 * ui->em;
    ty_ui_label(ui, ty_ui_take_left(ui, &header, title), TY_STYLE_TITLE, TY_ALIGN_LEFT, "Tileyard");
    ty_ui_take_top(ui, &rest, 0);
    const ty_saved *saved = ty_saved_at(ui->app, NULL, 0);
    const ty_box corner = ty_cut_right(&header, (TY_PANEL_WIDE + 2) * ui->em);
    if (saved)
        draw_continue(ui,
                      ui->narrow ? ty_ui_take_rows(ui, &rest, 1)
                                 : ty_ui_centre(corner, corner.width, ui->row),
                      saved);
    const int rows = rest.width < 80 * ui->em ? 2 : 1;
    const ty_box footer = ty_ui_take_bottom(ui, &rest, ty_ui_rows(ui, rows));
    ty_ui_take_bottom(ui, &rest, 0);
    draw_cards(self, ui, rest);
    draw_extras(ui, footer, rows);
}

static void draw_in_cells(menu *self, ty_ui *ui) {
    enum { LIST_COLUMNS = 34, WIDEST = 110, TALLEST = 34 };
    ty_box rest = ty_ui_centre(ty_inset(ui->box, 1, 0), WIDEST, TALLEST);
    ty_ui_label(ui, ty_ui_take_rows(ui, &rest, 1), TY_STYLE_TITLE, TY_ALIGN_LEFT, " Tileyard");
    ty_ui_label(ui, ty_ui_take_bottom(ui, &rest, 1), TY_STYLE_MUTED, TY_ALIGN_LEFT,
                ui->narrow ? " Arrows, Enter, Esc" : " Arrows move, Enter chooses, Esc goes back.");
    ty_ui_list_begin(ui, &self->screen.list,
                     ty_ui_take_left(ui, &rest, ui->narrow ? rest.width : LIST_COLUMNS));
    ty_ui_next(ui, 1);
    if (ty_saved_at(ui->app, NULL, 0)) {
        draw_continue(ui, ty_ui_next(ui, 1), ty_saved_at(ui->app, NULL, 0));
        ty_ui_next(ui, 1);
    }
    for (int i = 0; i < self->game_count; i++)
        if (ty_ui_button_as(
                ui, FIRST_GAME + i, ty_ui_next(ui, 1),
                (ty_button_look){ty_game_at(i)->title, level_count(ui->app, ty_game_at(i)).text}))
            ty_go(ui->app)->to_start_menu(ui->app, ty_game_at(i), NULL);
    ty_ui_next(ui, 1);
    for (int extra = SAVES; extra <= QUIT; extra++)
        if (is_offered(ui->app, extra) &&
            ty_ui_button_as(ui, extra, ty_ui_next(ui, 1),
                            (ty_button_look){extras[extra].label, ""}))
            choose_extra(ui->screen, extra);
    const ty_game *game = ty_game_at(self->featured);
    ty_ui_next(ui, 1);
    ty_ui_paragraph(
        ui,
        ty_inset(ty_ui_next(ui, ty_ui_paragraph_height(ui, self->screen.list.box.width - 2,
                                                       TY_STYLE_MUTED, game->summary)),
                 1, 0),
        TY_STYLE_MUTED, game->summary);
    ty_ui_list_end(ui);
    if (!ui->narrow && self->demos[self->featured].display)
        ty_display_draw(self->demos[self->featured].display, ui, ty_ui_card(ui, rest));
}

static void draw(ty_screen *screen, ty_ui *ui) {
    if (ui->cells)
        draw_in_cells((menu *)screen, ui);
    else
        draw_in_shapes((menu *)screen, ui);
}

static bool is_on_show(const menu *self, int index) {
    return !ty_app_platform(self->screen.app)->in_cells || index == self->featured;
}

static void run_demos(menu *self) {
    ty_app *app = self->screen.app;
    bool ready = true;
    if (ty_app_settings(app)->reduced_motion || ty_app_idle_ms(app) > DEMOS_REST_AFTER_MS)
        return;
    if (ty_app_now(app) >= self->stepped_ms + DEMO_STEP_MS) {
        for (int i = 0; i < self->game_count; i++)
            ready &= !is_on_show(self, i) || ty_demo_think(&self->demos[i]);
        for (int i = 0; i < self->game_count && ready; i++)
            if (is_on_show(self, i))
                ty_demo_step(&self->demos[i]);
        self->stepped_ms = ready ? ty_app_now(app) : self->stepped_ms;
    }
    ty_app_wake_at(app, self->stepped_ms + DEMO_STEP_MS);
}

static void advance(ty_screen *screen) {
    menu *self = (menu *)screen;
    ty_app *app = screen->app;
    /* The miniatures' pictures take time to make, so the first frame goes without. */
    if (!ty_screen_is_top(screen) || !ty_app_has_drawn(app))
        return;
    const int focused = ty_screen_focused(screen);
    if (!self->steered && focused != CONTINUE && ty_saved_at(app, NULL, 0))
        ty_screen_focus(screen, CONTINUE);
    const ty_saved *saved = focused == CONTINUE ? ty_saved_at(app, NULL, 0) : NULL;
    const int featured = saved ? ty_game_index(saved->game) : focused - FIRST_GAME;
    if (featured >= 0 && featured < self->game_count && featured != self->featured) {
        self->featured = featured;
        ty_app_redraw(app);
    }
    for (int i = 0; i < self->game_count; i++) {
        if (is_on_show(self, i) && !self->demos[i].tried) {
            ty_demo_start(&self->demos[i], app, ty_game_at(i));
            ty_app_redraw(app);
        }
    }
    run_demos(self);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    ((menu *)screen)->steered |=
        input->kind == TY_INPUT_KEY_DOWN || input->kind == TY_INPUT_POINTER_DOWN;
    if (input->kind != TY_INPUT_KEY_DOWN || input->key != 'q' || !is_offered(screen->app, QUIT))
        return false;
    ty_app_try_to_quit(screen->app);
    return true;
}

static void back(ty_screen *screen) {
    if (is_offered(screen->app, QUIT))
        ty_screen_focus(screen, QUIT);
}

static void resume(ty_screen *screen) { ty_store_refresh(screen->app); }

static void release(ty_screen *screen) {
    for (int i = 0; i < TY_MOST_GAMES; i++)
        ty_demo_free(&((menu *)screen)->demos[i]);
}

void ty_menu_open(ty_app *app) {
    static const ty_screen_kind kind = {.name = "menu",
                                        .size = sizeof(menu),
                                        .draw = draw,
                                        .input = take_input,
                                        .back = back,
                                        .advance = advance,
                                        .resume = resume,
                                        .chosen = chosen,
                                        .release = release};
    menu *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->screen.purpose = TY_SCREEN_MAIN_MENU;
    if (ty_app_has_drawn(app))
        ty_store_refresh(app);
    while (self->game_count < TY_MOST_GAMES && ty_game_at(self->game_count))
        self->game_count++;
}
