/* Draws the passing message. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/frame.h"
#include "app/ui/paint.h"

enum { TOAST_EMS = 60 };

static float padding_across(const ty_ui *ui) { return ui->cells ? 1 : ui->gap; }

/* In the middle of `room`'s width, from its top. */
static ty_box fit_toast(const ty_ui *ui, ty_box room, ty_style style) {
    const char *text = ui->app->toasts[0].text;
    const float across = padding_across(ui), down = ui->gap / 4;
    const float width =
        fminf(ty_ui_text_width(ui, style, text) + !ui->cells, room.width - 2 * across);
    ty_box box = ty_ui_centre(room, width + 2 * across, room.height);
    box.height = ty_ui_paragraph_height(ui, width, style, text) + 2 * down;
    return box;
}

void ty_ui_place_toast(ty_ui *ui, ty_box box, ty_box *rest) {
    if (ui->app->toast_count == 0 || !ty_screen_is_top(ui->screen))
        return;
    if (box.width <= 2 * padding_across(ui) ||
        fit_toast(ui, box, TY_STYLE_SMALL).height > box.height)
        box = ty_cut_top(rest, fit_toast(ui, *rest, TY_STYLE_SMALL).height);
    ui->app->layout.toast_box = box;
}

/* Above a page's last row of buttons. */
static ty_box usual_place(const ty_ui *ui) {
    const ty_box room = ty_ui_centre(ui->box, ty_ui_panel_width(ui, TOAST_EMS), ui->box.height);
    ty_box box = fit_toast(ui, room, TY_STYLE_BODY);
    box.height += ui->gap;
    box.y = fmaxf(0, ui->box.height - box.height - ui->row - 3 * ui->gap);
    return box;
}

void ty_toasts_draw(ty_ui *ui) {
    if (ui->app->toast_count == 0)
        return;
    const ty_shown_toast *toast = &ui->app->toasts[0];
    const ty_box box =
        ui->app->layout.toast_box.width > 0 ? ui->app->layout.toast_box : usual_place(ui);
    const ty_style style =
        fit_toast(ui, box, TY_STYLE_BODY).height <= box.height ? TY_STYLE_BODY : TY_STYLE_SMALL;
    const float width = box.width - 2 * padding_across(ui);
    const ty_box words =
        ty_centred(box, width, ty_ui_paragraph_height(ui, width, style, toast->text));
    if (ui->cells) {
        const ty_pen pen = {toast->kind == TY_TOAST_PROBLEM ? TY_INK_RED : TY_INK_YELLOW,
                            .reverse = true};
        ty_cells_fill(ui->scene, box, pen);
        ty_cells_wrap(ui->scene, words, pen, toast->text);
    } else {
        const ty_theme *theme = ui->theme;
        const ty_colour edges[] = {[TY_TOAST_NEWS] = theme->muted,
                                   [TY_TOAST_TIP] = theme->muted,
                                   [TY_TOAST_REFUSAL] = theme->warning,
                                   [TY_TOAST_PROBLEM] = theme->danger};
        ty_draw_rect(ui->scene, box, ty_ui_radius(ui), theme->panel);
        ty_draw_outline(ui->scene, box, ty_ui_radius(ui), 1.5F * ui->scale, edges[toast->kind]);
        ty_font font = ty_ui_font(ui, style, TY_ALIGN_LEFT);
        font.colour = theme->text;
        ty_draw_paragraph(ui->scene, words, font, toast->text);
    }
    ty_add_region(ui->scene, (ty_region){box, TY_APP_IDS, TY_ROLE_STATUS}, toast->text);
}
