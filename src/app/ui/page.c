/* The frames around pages, panels and cards. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/paint.h"

ty_box ty_ui_page(ty_ui *ui, const char *title, int ems) {
    ty_box rest = ui->cells ? ty_inset(ui->box, 1, 0)
                            : ty_inset(ui->box, ui->gap * (ui->narrow ? 1.5F : 3), ui->gap * 2);
    rest = ty_ui_centre(rest, (float)ems * ui->em, rest.height);
    ty_box header = ty_ui_take_rows(ui, &rest, 1);
    ty_ui_take_top(ui, &rest, ui->cells ? 1 : 0);
    const ty_button_look back = {.label = "Back", .icon = "back", .icon_only = true};
    const float width = ty_ui_button_width(ui, back);
    const ty_box button =
        ui->cells ? ty_ui_take_right(ui, &header, width) : ty_ui_take_left(ui, &header, width);
    ty_ui_label(ui, ty_inset(header, ui->gap / 2, 0), TY_STYLE_HEADING, TY_ALIGN_LEFT, title);
    if (ty_ui_button_as(ui, TY_BACK_WIDGET, button, back))
        ty_screen_back(ui->screen);
    return rest;
}

static float panel_padding(const ty_ui *ui) { return ui->cells ? 2 : roundf(ui->gap * 2.25F); }

float ty_ui_panel_width(const ty_ui *ui, int ems) {
    return fmaxf(
        0, fminf(roundf((float)ems * ui->em), ui->box.width - 2 * (panel_padding(ui) + ui->gap)));
}

ty_box ty_ui_panel(ty_ui *ui, const char *title, int ems, float height) {
    const float across = panel_padding(ui), down = ui->cells ? 1 : across;
    const float heading = ui->cells || !*title ? 0 : ui->row + ui->gap;
    const ty_box box =
        ty_ui_centre(ty_inset(ui->box, ui->gap, ui->gap), ty_ui_panel_width(ui, ems) + 2 * across,
                     ceilf(height) + heading + 2 * down);
    ty_box rest = ty_inset(box, across, down);
    if (ui->cells) {
        const ty_box words = {rest.x, box.y, fminf(rest.width, ty_ui_text_width(ui, 0, title) + 2),
                              1};
        ty_ui_border(ui, box, (ty_pen){0});
        if (*title) {
            ty_cells_fill(ui->scene, words, (ty_pen){0});
            ty_ui_label(ui, words, TY_STYLE_HEADING, TY_ALIGN_CENTRE, title);
        }
        return rest;
    }
    ty_draw_rect(ui->scene, box, ty_ui_radius(ui) * 2, ui->theme->panel);
    ty_draw_outline(ui->scene, box, ty_ui_radius(ui) * 2, ui->scale, ui->theme->edge);
    if (*title)
        ty_ui_label(ui, ty_ui_take_rows(ui, &rest, 1), TY_STYLE_HEADING, TY_ALIGN_LEFT, title);
    return rest;
}

ty_box ty_ui_card(ty_ui *ui, ty_box box) {
    if (ui->cells) {
        ty_ui_border(ui, box, (ty_pen){.ink = TY_INK_GREY});
        return ty_inset(box, 1, 1);
    }
    ty_draw_rect(ui->scene, box, ty_ui_radius(ui) * 1.5F, ui->theme->panel);
    if (ui->theme->high_contrast)
        ty_draw_outline(ui->scene, box, ty_ui_radius(ui) * 1.5F, ui->scale, ui->theme->edge);
    return ty_inset(box, ui->gap, ui->gap);
}
