/* The main menu: a card for each game, with a live miniature. */
#include <math.h>
#include <stdio.h>

#include "app/play/parts.h"
#include "app/screens/menu/demo.h"
#include "app/screens/screens.h"
#include "app/store/saves.h"
#include "app/store/store.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { CONTINUE = 1, ONLINE, CHALLENGE, REPLAYS, OPEN, SETTINGS, QUIT, FIRST_GAME };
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
    ty_list list;
} menu;

static const ty_look extras[] = {
    [ONLINE] = {"Online", .icon = "people"},       [CHALLENGE] = {"Challenge", .icon = "code"},
    [REPLAYS] = {"Replays", .icon = "film"},       [OPEN] = {"Open file", .icon = "folder"},
    [SETTINGS] = {"Settings", .icon = "settings"}, [QUIT] = {"Quit", .icon = "quit"}};

static bool is_offered(const ty_app *app, int extra) {
    const ty_app_config *platform = ty_app_platform(app);
    if (extra == ONLINE)
        return platform->can_connect;
    return extra != QUIT || !platform->in_browser;
}

static void choose_extra(ty_screen *screen, int extra) {
    ty_app *app = screen->app;
    if (extra == ONLINE)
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
        ty_launch(screen->app, &plan);
    else
        ty_prompt_open(screen, tag, "Challenge", error.message, text);
}

static void draw_continue(ty_ui *ui, ty_box box, const ty_game *game) {
    char detail[TY_LABEL_SIZE];
    if (box.width > TY_PANEL_WIDE * ui->em)
        snprintf(detail, sizeof detail, "%s: %s", game->title, ty_save_description(ui->app, game));
    else
        snprintf(detail, sizeof detail, "%s", game->title);
    if (ty_ui_button_as(ui, CONTINUE, box, (ty_look){"Continue", detail, "play", .primary = true}))
        ty_launch_save(ui->app, game);
}

static void draw_caption(ty_ui *ui, ty_box box, const ty_game *game) {
    char progress[TY_NAME_SIZE];
    ty_describe_progress(ui->app, game, progress);
    ty_ui_print(ui, ty_cut_top(&box, ui->line * 1.15F),
                ty_ui_font(ui, TY_STYLE_STRONG, TY_ALIGN_LEFT), (ty_pen){0}, game->title);
    const bool roomy = box.height > 6 * ui->line;
    ty_font font = ty_ui_font(ui, roomy ? TY_STYLE_MUTED : TY_STYLE_SMALL, TY_ALIGN_LEFT);
    ty_cut_top(&box, roomy ? ui->gap / 2 : 0);
    const ty_box last =
        roomy ? ty_cut_bottom(&box, ui->line) : ty_cut_top(&box, *progress ? ui->line : 0);
    if (roomy || !*progress)
        ty_draw_paragraph(ui->scene, box, font, game->summary);
    font = ty_ui_font(ui, TY_STYLE_SMALL, TY_ALIGN_LEFT);
    font.colour = ui->theme->accent;
    ty_ui_print(ui, last, font, (ty_pen){0}, progress);
}

static void draw_card(menu *self, ty_ui *ui, ty_box box, int index) {
    const ty_game *game = ty_game_at(index);
    const int id = FIRST_GAME + index;
    const float radius = ty_ui_radius(ui) * 1.5F, padding = roundf(ui->gap * 1.25F);
    const bool focused = ty_ui_has_focus(ui, id), lit = focused || ty_ui_is_hovered(ui, id);
    ty_draw_rect(ui->scene, box, radius, lit ? ui->theme->raised : ui->theme->panel);
    ty_box rest = ty_inset(box, padding, padding);
    const bool upright = rest.width < rest.height * 1.3F;
    const ty_box picture =
        upright ? ty_ui_take_top(ui, &rest, fminf(rest.width, rest.height - 4.5F * ui->line))
                : ty_ui_take_left(ui, &rest, fminf(rest.height * 1.2F, rest.width / 2));
    ty_draw_rect(ui->scene, picture, ty_ui_radius(ui) / 2, ui->theme->backdrop);
    if (self->demos[index].display)
        ty_display_draw(self->demos[index].display, ui, picture);
    draw_caption(ui, ty_inset(rest, ui->gap / 2, 0), game);
    if (focused || ui->theme->high_contrast)
        ty_draw_outline(ui->scene, box, radius, (focused ? 2.5F : 1) * ui->scale,
                        focused ? ui->theme->accent : ui->theme->edge);
    char label[TY_LABEL_SIZE];
    snprintf(label, sizeof label, "%s. %s", game->title, game->summary);
    if (ty_ui_area(ui, id, box, label))
        ty_go(ui->app)->to_start_menu(ui->app, game, NULL);
}

/* The number of columns that gives the miniatures most room beside or above their captions. */
static int best_columns(const ty_ui *ui, ty_box box, int count) {
    int best = 1;
    float largest = 0;
    for (int columns = 1; columns <= count; columns++) {
        const ty_box card =
            ty_ui_band(ui, ty_ui_column(ui, box, 0, columns), 0, (count + columns - 1) / columns);
        const float side = card.width < card.height * 1.3F
                               ? fminf(card.width, card.height - 4.5F * ui->line)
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
    const float tallest = ty_ui_column(ui, box, 0, columns).width + 5 * ui->line;
    box = ty_ui_centre(box, box.width, (float)rows * tallest);
    for (int i = 0; i < self->game_count; i++)
        draw_card(self, ui,
                  ty_ui_band(ui, ty_ui_column(ui, box, i % columns, columns), i / columns, rows),
                  i);
}

static void draw_extras(ty_ui *ui, ty_box box, int rows) {
    int count = 0, place = 0;
    for (int extra = ONLINE; extra <= QUIT; extra++)
        count += is_offered(ui->app, extra);
    const int columns = (count + rows - 1) / rows;
    for (int extra = ONLINE; extra <= QUIT; extra++) {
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
    const float margin = ui->gap * (ui->narrow ? 1.5F : 2.5F);
    ty_box rest =
        ty_ui_centre(ty_inset(ui->box, margin, margin), WIDEST_EMS * ui->em, ui->box.height);
    ty_box header = ty_ui_take_top(ui, &rest, ui->row * 1.4F);
    ty_draw_sprite(ui->scene, "ui/logo", ty_ui_take_left(ui, &header, header.height));
    const float title = ty_ui_text_width(ui, TY_STYLE_TITLE, "Tileyard") + 2 * ui->em;
    ty_ui_label(ui, ty_ui_take_left(ui, &header, title), TY_STYLE_TITLE, TY_ALIGN_LEFT, "Tileyard");
    ty_ui_take_top(ui, &rest, 0);
    const ty_game *saved = ty_save_latest(ui->app);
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
    ty_ui_list_begin(ui, &self->list,
                     ty_ui_take_left(ui, &rest, ui->narrow ? rest.width : LIST_COLUMNS));
    ty_ui_next(ui, 1);
    if (ty_save_latest(ui->app)) {
        draw_continue(ui, ty_ui_next(ui, 1), ty_save_latest(ui->app));
        ty_ui_next(ui, 1);
    }
    for (int i = 0; i < self->game_count; i++)
        if (ty_ui_button_as(ui, FIRST_GAME + i, ty_ui_next(ui, 1),
                            (ty_look){ty_game_at(i)->title, ""}))
            ty_go(ui->app)->to_start_menu(ui->app, ty_game_at(i), NULL);
    ty_ui_next(ui, 1);
    for (int extra = ONLINE; extra <= QUIT; extra++)
        if (is_offered(ui->app, extra) &&
            ty_ui_button_as(ui, extra, ty_ui_next(ui, 1), (ty_look){extras[extra].label, ""}))
            choose_extra(ui->screen, extra);
    const ty_game *game = ty_game_at(self->featured);
    ty_ui_next(ui, 1);
    ty_ui_paragraph(ui,
                    ty_inset(ty_ui_next(ui, ty_ui_paragraph_height(ui, self->list.box.width - 2,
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
    if (!self->steered && focused != CONTINUE && ty_save_latest(app))
        ty_screen_focus(screen, CONTINUE);
    const ty_game *saved = focused == CONTINUE ? ty_save_latest(app) : NULL;
    const int featured = saved ? ty_game_index(saved) : focused - FIRST_GAME;
    if (featured >= 0 && featured != self->featured) {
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

static void resume(ty_screen *screen) { ty_library_refresh(screen->app); }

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
    while (self && self->game_count < TY_MOST_GAMES && ty_game_at(self->game_count))
        self->game_count++;
}
