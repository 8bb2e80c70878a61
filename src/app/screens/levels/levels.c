/* A game's levels with their stars: to choose one, to edit one, or to sum up a campaign. */
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/levels/change.h"
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/ui/paint.h"
#include "tileyard/edit.h"
#include "tileyard/registry.h"
#include "tileyard/solve.h"

enum { NEW_LEVEL = 1, DONE, FIRST_LEVEL };

typedef struct row {
    char name[TY_NAME_SIZE], title[TY_NAME_SIZE];
    bool in_campaign, is_users;
} row;

typedef struct levels {
    ty_screen screen;
    const ty_game *game;
    bool to_edit;
    row *rows;
    int count, edition;
    int previewed; /* the widget whose level shows, or 0 */
    ty_preview preview;
    ty_error error;
    ty_level_change change;
} levels;

static void read_rows(levels *self) {
    ty_app *app = self->screen.app;
    const int count = ty_library_count(app, self->game);
    free(self->rows);
    self->rows = calloc((size_t)count + 1, sizeof *self->rows);
    self->edition = ty_library_edition(app);
    self->previewed = 0;
    ty_listed_level listed;
    for (self->count = 0; self->rows && ty_library_at(app, self->game, self->count, &listed);
         self->count++) {
        row *entry = &self->rows[self->count];
        *entry = (row){.in_campaign = listed.in_campaign, .is_users = listed.path[0] != '\0'};
        memcpy(entry->name, listed.name, sizeof entry->name);
        memcpy(entry->title, listed.title, sizeof entry->title);
    }
    ty_app_redraw(app);
}

static bool is_locked(const levels *self, int index) {
    return !self->to_edit && ty_level_is_locked(self->screen.app, self->game, index);
}

static void edit(const levels *self, int index) {
    ty_app *app = self->screen.app;
    ty_listed_level listed = {0};
    ty_error error = {0};
    if (index >= 0 && !ty_library_at(app, self->game, index, &listed))
        return;
    if (!ty_go(app)->to_editor(app, self->game, listed.path[0] ? listed.path : NULL, listed.text,
                               &error)) {
        ty_error_in_file(&error, ty_last_name_in_path(ty_span_of(listed.path)).text);
        ty_error_notice_open(app, "That level can't be edited", &error);
    }
}

static void choose(levels *self, int index) {
    ty_app *app = self->screen.app;
    const row *entry = &self->rows[index];
    if (self->to_edit) {
        edit(self, index);
        return;
    }
    if (is_locked(self, index)) {
        ty_toast(app, TY_TOAST_REFUSAL, "win level %d first", index);
        return;
    }
    ty_plan plan = {self->game, entry->in_campaign ? TY_PLAY_CAMPAIGN : TY_PLAY_SINGLE,
                    .seed = ty_app_fresh_seed(app)};
    memcpy(plan.level_name, entry->name, sizeof plan.level_name);
    /* Going back to an earlier level leaves the campaign where it is. */
    const bool becomes_current = entry->in_campaign && index >= ty_campaign_place(app, self->game);
    if (becomes_current) {
        memcpy(ty_progress_of(app, self->game)->level, entry->name, TY_NAME_SIZE);
        ty_progress_changed(app);
    }
    ty_screen_close(&self->screen);
    if (!becomes_current || !ty_plan_needs_workshop(&plan))
        ty_launch_game(app, &plan);
}

static void write_row(const levels *self, int index, char label[TY_LABEL_SIZE],
                      char detail[TY_NAME_SIZE]) {
    const row *entry = &self->rows[index];
    const ty_score *score = ty_score_of(self->screen.app, self->game, entry->name);
    const char *state = score ? "won" : is_locked(self, index) ? "locked" : "";
    const char *bot =
        ty_is_solo(self->game) || !entry->in_campaign ? "" : ty_campaign_bot(self->game, index);
    if (entry->in_campaign)
        snprintf(label, TY_LABEL_SIZE, "%d. %s%s", index + 1, entry->title,
                 entry->is_users ? " (yours)" : "");
    else
        snprintf(label, TY_LABEL_SIZE, "%s", entry->title);
    if (score && score->par > 0 && self->game->solver)
        snprintf(detail, TY_NAME_SIZE, "%d %s, par %d", score->best, self->game->solver->unit,
                 score->par);
    else if (score && score->best > 0 && self->game->solver)
        snprintf(detail, TY_NAME_SIZE, "%d %s", score->best, self->game->solver->unit);
    else
        snprintf(detail, TY_NAME_SIZE, "%s", *state ? state : bot);
}

static void draw_row_stars(const levels *self, ty_ui *ui, ty_box *box, int index) {
    if (self->to_edit)
        return;
    const ty_score *score = ty_score_of(ui->app, self->game, self->rows[index].name);
    const ty_box place = ty_ui_take_right(ui, box, ui->cells ? 6 : ui->line * 2.7F);
    ty_draw_stars(ui, ty_ui_centre(place, place.width, ui->cells ? 1 : ui->line * 0.8F),
                  score ? score->stars : 0, TY_ALIGN_RIGHT);
}

static void draw_own_row(levels *self, ty_ui *ui, int index, const char *label,
                         const char *result) {
    const row *entry = &self->rows[index];
    const ty_score *score = ty_score_of(ui->app, self->game, entry->name);
    ty_text detail = {0};
    ty_text_add(&detail, result);
    if (score && score->stars > 0)
        ty_text_printf(&detail, ", %d of %d stars", score->stars, TY_MOST_STARS);
    ty_app_add_date(ui->app, ty_level_date(ui->app, self->game, entry->name), &detail);
    const ty_item_choice choice =
        ty_draw_item(ui, FIRST_LEVEL + index * TY_ITEM_IDS, label, ty_text_string(&detail), true);
    ty_text_free(&detail);
    if (choice == TY_ITEM_OPEN)
        choose(self, index);
    else if (choice != TY_ITEM_LEFT_ALONE)
        ty_level_change_ask(&self->change, &self->screen, self->game, index, choice);
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    ty_level_change_answer(&((levels *)screen)->change, (ty_item_choice)tag, button, text);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    levels *self = (levels *)screen;
    ty_box rest = ty_ui_page(ui, screen->title, TY_PAGE_WIDE);
    if (!ui->narrow) {
        const ty_box side = ty_ui_take_right(ui, &rest, rest.width * 0.47F);
        ty_ui_take_right(ui, &rest, ui->gap);
        if (self->error.kind != TY_OK)
            ty_ui_paragraph(ui, ty_inset(ty_ui_card(ui, side), ui->gap, ui->gap), TY_STYLE_DANGER,
                            self->error.message);
        else
            ty_draw_preview(ui, side, &self->preview);
    }
    ty_ui_list_begin(ui, &screen->list, rest);
    if (self->to_edit &&
        ty_ui_button_as(ui, NEW_LEVEL, ty_ui_next(ui, ui->row),
                        (ty_button_look){"New level", "", "edit", .primary = true}))
        edit(self, -1);
    for (int i = 0; i < self->count && FIRST_LEVEL + (i + 1) * TY_ITEM_IDS < TY_MAX_WIDGET; i++) {
        char label[TY_LABEL_SIZE], detail[TY_NAME_SIZE];
        if (!self->rows[i].in_campaign && (i == 0 || self->rows[i - 1].in_campaign))
            ty_ui_next_heading(ui, "Your levels");
        write_row(self, i, label, detail);
        if (self->rows[i].is_users) {
            draw_own_row(self, ui, i, label, detail);
            continue;
        }
        ty_box box = ty_ui_next(ui, ui->row);
        draw_row_stars(self, ui, &box, i);
        if (ty_ui_button_as(
                ui, FIRST_LEVEL + i * TY_ITEM_IDS, box,
                (ty_button_look){label, self->to_edit ? "" : detail, .quiet = is_locked(self, i)}))
            choose(self, i);
    }
    ty_ui_list_end(ui);
}

static ty_level *level_behind(levels *self, int widget) {
    ty_plan plan = {self->game};
    ty_level *level = NULL;
    if (widget == NEW_LEVEL)
        return ty_plan_read_level(&plan, ty_span_of(ty_view_of(self->game)->editing->blank), NULL);
    memcpy(plan.level_name, self->rows[(widget - FIRST_LEVEL) / TY_ITEM_IDS].name,
           sizeof plan.level_name);
    ty_plan_make_level(self->screen.app, &plan, 0, &level, &self->error);
    return level;
}

static void advance(ty_screen *screen) {
    levels *self = (levels *)screen;
    if (self->edition != ty_library_edition(screen->app))
        read_rows(self);
    const int widget = ty_screen_pointed(screen);
    const bool is_level = widget >= FIRST_LEVEL && widget < FIRST_LEVEL + self->count * TY_ITEM_IDS;
    if ((!is_level && widget != NEW_LEVEL) || widget == self->previewed)
        return;
    self->error = (ty_error){0};
    ty_preview_set(&self->preview, level_behind(self, widget), 1);
    self->previewed = widget;
    ty_app_redraw(screen->app);
}

static void release(ty_screen *screen) {
    ty_app_forget(screen->app, &((levels *)screen)->change);
    free(((levels *)screen)->rows);
    ty_preview_set(&((levels *)screen)->preview, NULL, 0);
}

static levels *push(ty_app *app, const ty_game *game, const ty_screen_kind *kind,
                    const char *title) {
    levels *self = ty_screen_push(app, kind);
    if (self) {
        self->game = game;
        self->screen.title = title;
        read_rows(self);
    }
    return self;
}

void ty_levels_open(ty_app *app, const ty_game *game, bool to_edit) {
    static const ty_screen_kind kind = {.name = "levels",
                                        .size = sizeof(levels),
                                        .draw = draw,
                                        .advance = advance,
                                        .chosen = chosen,
                                        .release = release};
    levels *self = push(app, game, &kind, to_edit ? "Choose a level to edit" : "Levels");
    if (!self)
        return;
    self->to_edit = to_edit;
    ty_screen_focus(&self->screen,
                    to_edit ? NEW_LEVEL : FIRST_LEVEL + ty_campaign_place(app, game) * TY_ITEM_IDS);
}

static void draw_summary(ty_screen *screen, ty_ui *ui) {
    levels *self = (levels *)screen;
    ty_box rest = ty_ui_page(ui, screen->title, TY_PAGE_NARROW);
    const ty_box footer = ty_ui_take_bottom(ui, &rest, ui->row);
    char progress[TY_NAME_SIZE], text[TY_LABEL_SIZE];
    ty_describe_progress(ui->app, self->game, progress);
    snprintf(text, sizeof text, "You have reached the end of %s: %s.", self->game->title, progress);
    ty_ui_list_begin(ui, &screen->list, rest);
    ty_ui_next_paragraph(ui, TY_STYLE_ACCENT, text);
    ty_ui_next(ui, ui->cells ? 1 : 0);
    for (int i = 0; i < self->count && self->rows[i].in_campaign; i++) {
        ty_box box = ty_ui_next(ui, ui->line);
        write_row(self, i, text, progress);
        draw_row_stars(self, ui, &box, i);
        const ty_box score =
            ty_ui_take_right(ui, &box, ty_ui_text_width(ui, TY_STYLE_MUTED, progress));
        ty_ui_label(ui, box, TY_STYLE_BODY, TY_ALIGN_LEFT, text);
        ty_ui_label(ui, score, TY_STYLE_MUTED, TY_ALIGN_RIGHT, progress);
    }
    ty_ui_list_end(ui);
    if (ty_ui_button_as(ui, DONE, footer,
                        (ty_button_look){"Done", .icon = "check", .primary = true}))
        ty_screen_close(screen);
}

void ty_summary_open(ty_app *app, const ty_game *game) {
    static const ty_screen_kind kind = {
        .name = "summary", .size = sizeof(levels), .draw = draw_summary, .release = release};
    push(app, game, &kind, "Campaign complete");
    ty_app_sound(app, TY_SOUND_WIN);
}
