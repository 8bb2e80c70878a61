#include "app/play/game_widgets.h"

#include <math.h>
#include <stdio.h>

#include "app/store/library.h"
#include "app/store/progress.h"
#include "app/ui/paint.h"
#include "tileyard/easel.h"
#include "tileyard/registry.h"

static void draw_star_row(ty_ui *ui, ty_box box, int stars, ty_align align, float arrived) {
    const float pitch = ui->cells ? 2 : box.height * 1.1F, width = pitch * TY_MOST_STARS;
    const ty_box row =
        align == TY_ALIGN_RIGHT ? ty_cut_right(&box, width) : ty_ui_centre(box, width, box.height);
    char label[TY_NAME_SIZE];
    snprintf(label, sizeof label, "%d of %d stars", stars, TY_MOST_STARS);
    ty_ui_status(ui, row, label);
    for (int i = 0; i < TY_MOST_STARS && ty_ui_shows(ui, row); i++) {
        const ty_box place = {row.x + pitch * (float)i, row.y, row.height, row.height};
        const bool lit = i < stars;
        if (ui->cells)
            ty_cells_put(ui->scene, (int)place.x, (int)place.y, lit ? U'★' : U'☆', lit ? '*' : '.',
                         (ty_pen){lit ? TY_INK_YELLOW : TY_INK_GREY});
        else
            ty_draw_tinted(ui->scene, "icons/star", place,
                           lit && arrived >= (float)(i + 1) ? ui->theme->accent
                                                            : ty_fade(ui->theme->muted, 0.3F));
    }
}

void ty_draw_stars(ty_ui *ui, ty_box box, int stars, ty_align align) {
    draw_star_row(ui, box, stars, align, TY_MOST_STARS);
}

void ty_draw_stars_coming(ty_ui *ui, ty_box box, int stars, float arrived) {
    draw_star_row(ui, box, stars, TY_ALIGN_CENTRE, arrived);
    ty_ui_animate(ui, arrived < (float)stars ? TY_MOVING : TY_STILL);
}

void ty_describe_progress(ty_app *app, const ty_game *game, char text[TY_NAME_SIZE]) {
    int won;
    const int stars = ty_campaign_stars(app, game, &won), length = ty_campaign_length(game);
    if (stars > 0)
        snprintf(text, TY_NAME_SIZE, "%d of %d won, %d star%s", won, length, stars,
                 stars == 1 ? "" : "s");
    else if (won > 0)
        snprintf(text, TY_NAME_SIZE, "%d of %d won", won, length);
    else
        text[0] = '\0';
}

static ty_short_text side_name(const ty_game *game, int team, int side) {
    ty_short_text name;
    snprintf(name.text, sizeof name.text, "%s", team == side ? "You" : game->teams[team]);
    ty_capitalise(name.text);
    return name;
}

void ty_write_series(const ty_game *game, ty_series_score series, int side, ty_text *out) {
    const int left = ty_max(0, side), right = 1 - left;
    ty_text_printf(out, "%s %d–%d %s", side_name(game, left, side).text, series.wins[left],
                   series.wins[right], side_name(game, right, side).text);
    if (series.first_to > 1)
        ty_text_printf(out, ", first to %d", series.first_to);
}

void ty_write_headline(const ty_game *game, ty_result result, ty_series_score series, int side,
                       char text[TY_NAME_SIZE]) {
    const char *name = ty_result_name(game, result);
    const char *what = series.first_to > 1 && ty_series_is_over(series) ? " the series" : "";
    if (result == TY_DRAW || !name)
        snprintf(text, TY_NAME_SIZE, "A draw");
    else if (side >= 0 && ty_result_points(result, side))
        snprintf(text, TY_NAME_SIZE, "You won%s!", what);
    else if (side >= 0)
        snprintf(text, TY_NAME_SIZE, "You lost%s", what);
    else if (ty_is_solo(game))
        snprintf(text, TY_NAME_SIZE, "The bot %s", name);
    else
        snprintf(text, TY_NAME_SIZE, "%s won%s", name, what);
    ty_capitalise(text);
}

float ty_series_height(const ty_ui *ui) { return ui->cells ? 1 : ui->row + 2 * ui->line; }

static void draw_side(ty_ui *ui, ty_box box, const char *name, int team, ty_series_score series) {
    ty_font font = ty_ui_font(ui, TY_STYLE_STRONG, TY_ALIGN_CENTRE);
    font.colour = ui->theme->teams[team];
    ty_ui_print(ui, ty_cut_top(&box, ui->line), font, (ty_pen){0}, name);
    font.size = ui->theme->title * ui->scale;
    ty_draw_textf(ui->scene, ty_cut_top(&box, ui->row), font, "%d", series.wins[team]);
    const float pitch = fminf(ui->line * 0.8F, box.width / (float)ty_max(1, series.first_to));
    ty_box marks = ty_ui_centre(box, pitch * (float)series.first_to, pitch);
    for (int win = 0; win < series.first_to; win++)
        ty_draw_rect(ui->scene, ty_inset(ty_cut_left(&marks, pitch), pitch / 5, pitch / 5), pitch,
                     win < series.wins[team] ? font.colour : ty_fade(ui->theme->muted, 0.3F));
}

void ty_draw_series(ty_ui *ui, ty_box box, const ty_game *game, ty_series_score series, int side) {
    enum { BOARD_EMS = 26 };
    ty_text words = {0};
    ty_write_series(game, series, side, &words);
    if (ui->cells)
        ty_ui_label(ui, box, TY_STYLE_ACCENT, TY_ALIGN_CENTRE, ty_text_string(&words));
    else
        ty_ui_status(ui, box, ty_text_string(&words));
    ty_text_free(&words);
    box = ty_ui_centre(box, BOARD_EMS * ui->em, box.height);
    for (int place = 0; place < 2 && !ui->cells; place++) {
        const int team = side == 1 ? 1 - place : place;
        draw_side(ui, ty_ui_column(ui, box, place, 2), side_name(game, team, side).text, team,
                  series);
    }
}

static bool item_tool(ty_ui *ui, int id, ty_box *rest, ty_button_look look, const char *item) {
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s %s", look.label, item);
    look.spoken = spoken;
    look.icon_only = look.quiet = true;
    return ty_ui_button_as(ui, id, ty_ui_take_right(ui, rest, ty_ui_button_width(ui, look)), look);
}

ty_item_choice ty_draw_item(ty_ui *ui, int id, const char *label, const char *detail,
                            bool can_rename) {
    const ty_button_look rename = {"Rename", .icon = "edit", .icon_only = true},
                         erase = {"Delete", .icon = "bin", .icon_only = true};
    const float gap = ui->cells ? 1 : ui->gap, padding = ui->cells ? 1 : 1.25F * ui->gap;
    const float tools_width =
        ty_ui_button_width(ui, erase) + (can_rename ? ty_ui_button_width(ui, rename) + gap : 0);
    const float width = floorf(ui->list->box.width - tools_width - gap - 2 * padding);
    const float below = ty_ui_paragraph_height(ui, width, TY_STYLE_SMALL, detail);
    ty_box row = ty_ui_next(ui, fmaxf(ui->row, ui->line + below + 1.5F * ui->gap));
    ty_box tools = ty_ui_centre(ty_ui_take_right(ui, &row, tools_width), tools_width, ui->row);
    const ty_pen pen = ty_ui_surface(ui, id, row, (ty_button_look){0});
    ty_box words = ty_ui_centre(row, width, ui->line + below);
    ty_ui_print(ui, ty_cut_top(&words, ui->line), ty_ui_font(ui, TY_STYLE_BODY, TY_ALIGN_LEFT), pen,
                label);
    if (ui->cells && ty_ui_shows(ui, words))
        ty_cells_wrap(ui->scene, words, pen.reverse ? pen : ty_ui_pen(TY_STYLE_SMALL), detail);
    else if (ty_ui_shows(ui, words))
        ty_draw_paragraph(ui->scene, words, ty_ui_font(ui, TY_STYLE_SMALL, TY_ALIGN_LEFT), detail);
    char spoken[TY_LABEL_SIZE];
    snprintf(spoken, sizeof spoken, "%s%s%s", label, *detail ? ", " : "", detail);
    ty_item_choice choice = ty_ui_area(ui, id, row, spoken) ? TY_ITEM_OPEN : TY_ITEM_LEFT_ALONE;
    if (item_tool(ui, id + 2, &tools, erase, label))
        choice = TY_ITEM_DELETE;
    if (can_rename && item_tool(ui, id + 1, &tools, rename, label))
        choice = TY_ITEM_RENAME;
    return choice;
}

void ty_ask_to_delete(ty_screen *owner, int tag, const char *what) {
    char text[TY_LABEL_SIZE];
    snprintf(text, sizeof text, "%s will be gone for good.", what);
    ty_dialog_open(owner, tag, "Delete it?", text,
                   (const char *const[]){"Keep it", "Delete", NULL});
}

ty_span ty_short_label(const char *label) {
    return ty_span_trim((ty_span){label, strcspn(label, "(")});
}

void ty_preview_set(ty_preview *preview, ty_level *level, uint64_t seed) {
    free(preview->start);
    ty_level_free(preview->level);
    *preview = (ty_preview){level, level ? ty_state_new(level, seed) : NULL};
    if (!preview->start) {
        ty_level_free(level);
        preview->level = NULL;
    }
}

void ty_draw_preview(ty_ui *ui, ty_box box, const ty_preview *preview) {
    box = ty_ui_card(ui, box);
    if (!preview->level || box.width < 1 || box.height < 1)
        return;
    const ty_view *view = ty_view_of(preview->level->game);
    ty_frame frame = ty_ui_frame(ui, preview->level, preview->start);
    frame.miniature = true;
    if (ui->cells)
        view->print(&frame, ui->scene, box);
    else
        view->draw(&frame, ui->scene, box);
}
