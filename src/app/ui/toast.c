/* Draws the passing message. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/frame.h"
#include "app/ui/paint.h"

enum { TOAST_EMS = 60 };

void ty_toasts_draw(ty_ui *ui) {
    if (ui->app->toast_count == 0)
        return;
    const ty_shown_toast *toast = &ui->app->toasts[0];
    const float across = ui->cells ? 1 : 2 * ui->gap;
    const float width =
        fminf(ty_ui_text_width(ui, TY_STYLE_BODY, toast->text), ty_ui_panel_width(ui, TOAST_EMS));
    const float height = ty_ui_paragraph_height(ui, width, TY_STYLE_BODY, toast->text);
    ty_box box = ty_ui_centre(ui->box, width + 2 * across, height + 2 * ui->gap);
    /* It keeps clear of a row of buttons, or where a board fills the window, lies on its edge. */
    const float margin = ui->screen->square && !ui->cells ? ui->gap / 2 : ui->row + 3 * ui->gap;
    box.y = fmaxf(0, ui->box.height - box.height - margin);
    const ty_box words = ty_inset(box, across, ui->gap);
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
        ty_draw_paragraph(ui->scene, words, ty_ui_font(ui, TY_STYLE_BODY, TY_ALIGN_LEFT),
                          toast->text);
    }
    ty_add_region(ui->scene, (ty_region){box, TY_APP_IDS, TY_ROLE_STATUS}, toast->text);
}
