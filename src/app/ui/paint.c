/* Text, icons and backgrounds, as shapes or as cells. */
#include "app/ui/paint.h"

#include <math.h>
#include <stdio.h>

#include "app/app_state.h"
#include "base/array.h"

enum { RADIUS_POINTS = 8, ICON_POINTS = 20 };

ty_font ty_ui_font(const ty_ui *ui, ty_style style, ty_align align) {
    const ty_theme *theme = ui->theme;
    const ty_font fonts[] = {
        [TY_STYLE_BODY] = {theme->body, theme->text},
        [TY_STYLE_STRONG] = {theme->body, theme->text, .bold = true},
        [TY_STYLE_MUTED] = {theme->body, theme->muted},
        [TY_STYLE_SMALL] = {theme->small, theme->muted},
        [TY_STYLE_ACCENT] = {theme->body, theme->accent, .bold = true},
        [TY_STYLE_GOOD] = {theme->body, theme->good},
        [TY_STYLE_WARNING] = {theme->body, theme->warning},
        [TY_STYLE_DANGER] = {theme->body, theme->danger},
        [TY_STYLE_HEADING] = {theme->heading, theme->text, .bold = true},
        [TY_STYLE_TITLE] = {theme->title, theme->text, .bold = true},
    };
    ty_font font = fonts[style];
    font.size *= ui->scale;
    font.align = align;
    return font;
}

ty_pen ty_ui_pen(ty_style style) {
    static const ty_pen pens[] = {
        [TY_STYLE_STRONG] = {.bold = true},
        [TY_STYLE_MUTED] = {TY_INK_GREY},
        [TY_STYLE_SMALL] = {TY_INK_GREY},
        [TY_STYLE_ACCENT] = {TY_INK_YELLOW, .bold = true},
        [TY_STYLE_GOOD] = {TY_INK_GREEN},
        [TY_STYLE_WARNING] = {TY_INK_YELLOW},
        [TY_STYLE_DANGER] = {TY_INK_RED},
        [TY_STYLE_HEADING] = {.bold = true},
        [TY_STYLE_TITLE] = {TY_INK_YELLOW, .bold = true},
    };
    return pens[style];
}

float ty_ui_radius(const ty_ui *ui) { return RADIUS_POINTS * ui->scale; }

float ty_ui_text_width(const ty_ui *ui, ty_style style, const char *text) {
    if (ui->cells)
        return (float)ty_cells_width(ui->scene, text);
    return ceilf(ty_text_width(ui->scene, ty_ui_font(ui, style, TY_ALIGN_LEFT), text)) + 1;
}

void ty_ui_print(ty_ui *ui, ty_box box, ty_font font, ty_pen pen, const char *text) {
    if (!ty_ui_shows(ui, box) || !*text)
        return;
    if (!ui->cells) {
        ty_draw_text(ui->scene, box, font, text);
        return;
    }
    const int spare = ty_max(0, (int)(box.width - ty_ui_text_width(ui, TY_STYLE_BODY, text)));
    const int indent =
        font.align == TY_ALIGN_LEFT ? 0 : spare / (font.align == TY_ALIGN_CENTRE ? 2 : 1);
    ty_cells_print(ui->scene, (int)box.x + indent, (int)box.y + ((int)box.height - 1) / 2,
                   (int)box.width - indent, pen, text);
}

static ty_box visible_part(const ty_ui *ui, ty_box box) {
    if (!ui->list)
        return box;
    const ty_box view = ui->list->box;
    const float top = fminf(fmaxf(box.y, view.y), view.y + view.height);
    const float bottom = fminf(box.y + box.height, view.y + view.height);
    return (ty_box){box.x, top, box.width, fmaxf(0, bottom - top)};
}

void ty_ui_status(ty_ui *ui, ty_box box, const char *text) {
    const int id = TY_FIRST_STATUS + ui->statuses++;
    if (*text && id < TY_IDS_A_SCREEN - 1)
        ty_add_region(ui->scene,
                      (ty_region){visible_part(ui, box), ui->screen->first_id + id, TY_ROLE_STATUS},
                      text);
}

void ty_ui_label(ty_ui *ui, ty_box box, ty_style style, ty_align align, const char *text) {
    ty_ui_print(ui, box, ty_ui_font(ui, style, align), ty_ui_pen(style), text);
    ty_ui_status(ui, box, text);
}

float ty_ui_paragraph_height(const ty_ui *ui, float width, ty_style style, const char *text) {
    if (!*text || width < 1)
        return 0;
    if (ui->cells)
        return (float)ty_cells_wrap(ui->scene, (ty_box){.width = width}, (ty_pen){0}, text);
    return ceilf(ty_paragraph_height(ui->scene, width, ty_ui_font(ui, style, TY_ALIGN_LEFT), text));
}

void ty_ui_paragraph(ty_ui *ui, ty_box box, ty_style style, const char *text) {
    ty_ui_status(ui, box, text);
    if (!ty_ui_shows(ui, box))
        return;
    if (ui->cells)
        ty_cells_wrap(ui->scene, box, ty_ui_pen(style), text);
    else
        ty_draw_paragraph(ui->scene, box, ty_ui_font(ui, style, TY_ALIGN_LEFT), text);
}

void ty_ui_explain(ty_ui *ui, ty_box box, const char *phrase) {
    char sentence[TY_LABEL_SIZE];
    snprintf(sentence, sizeof sentence, "%s%s", phrase, *phrase ? "." : "");
    ty_capitalise(sentence);
    ty_ui_paragraph(ui, box, TY_STYLE_SMALL, sentence);
}

void ty_ui_next_paragraph(ty_ui *ui, ty_style style, const char *text) {
    const float height = ty_ui_paragraph_height(ui, ui->list->box.width, style, text);
    ty_ui_paragraph(ui, ty_ui_next(ui, height), style, text);
}

void ty_ui_next_heading(ty_ui *ui, const char *text) {
    if (ui->list_y > 0)
        ty_ui_next(ui, ui->cells ? 1 : 0);
    ty_ui_label(ui, ty_ui_next(ui, ui->line), TY_STYLE_ACCENT, TY_ALIGN_LEFT, text);
}

void ty_ui_icon(ty_ui *ui, ty_box box, const char *icon, ty_colour colour) {
    if (ui->cells || !ty_ui_shows(ui, box))
        return;
    char name[TY_NAME_SIZE];
    snprintf(name, sizeof name, "icons/%s", icon);
    const float side = fminf(ICON_POINTS * ui->scale, fminf(box.width, box.height));
    ty_shape *shape = ty_draw_sprite(ui->scene, name, ty_ui_centre(box, side, side));
    if (shape)
        shape->colour = colour;
}

void ty_ui_border(ty_ui *ui, ty_box box, ty_pen pen) {
    ty_scene *scene = ui->scene;
    const int left = (int)box.x, right = (int)(box.x + box.width) - 1;
    const int top = (int)box.y, bottom = (int)(box.y + box.height) - 1;
    if (right <= left || bottom <= top)
        return;
    ty_cells_fill(scene, box, (ty_pen){0});
    for (int x = left; x < right; x++) {
        ty_cells_put(scene, x, top, U'─', '-', pen);
        ty_cells_put(scene, x, bottom, U'─', '-', pen);
    }
    for (int y = top; y < bottom; y++) {
        ty_cells_put(scene, left, y, U'│', '|', pen);
        ty_cells_put(scene, right, y, U'│', '|', pen);
    }
    ty_cells_put(scene, left, top, U'╭', '+', pen);
    ty_cells_put(scene, right, top, U'╮', '+', pen);
    ty_cells_put(scene, left, bottom, U'╰', '+', pen);
    ty_cells_put(scene, right, bottom, U'╯', '+', pen);
}

bool ty_ui_has_focus(const ty_ui *ui, int id) { return ui->focus == ui->screen->first_id + id; }
bool ty_ui_is_hovered(const ty_ui *ui, int id) { return ui->hover == ui->screen->first_id + id; }

static ty_pen surface_in_cells(ty_ui *ui, int id, ty_box box, ty_button_look look) {
    ty_pen pen = {.bold = look.primary || look.selected, .reverse = ty_ui_has_focus(ui, id)};
    if (look.disabled)
        pen.ink = TY_INK_GREY;
    else if (look.primary || look.selected)
        pen.ink = TY_INK_YELLOW;
    pen.underline = look.selected;
    if (ty_ui_shows(ui, box))
        ty_cells_fill(ui->scene, box, (ty_pen){.ink = pen.ink, .reverse = pen.reverse});
    /* The focus shows even where the terminal has no reverse video. */
    if (pen.reverse && box.width > 2)
        ty_ui_print(ui, box, (ty_font){0}, pen, ">");
    return pen;
}

ty_pen ty_ui_surface(ty_ui *ui, int id, ty_box box, ty_button_look look) {
    if (ui->cells)
        return surface_in_cells(ui, id, box, look);
    if (!ty_ui_shows(ui, box))
        return (ty_pen){0};
    const ty_theme *theme = ui->theme;
    const bool focused = ty_ui_has_focus(ui, id);
    const bool hovered = ty_ui_is_hovered(ui, id) && !look.disabled;
    const float radius = ty_ui_radius(ui);
    ty_colour fill = look.primary && !look.disabled ? theme->accent : theme->raised;
    if (look.selected)
        fill = ty_mix(fill, theme->accent, 0.25F);
    if (look.disabled || ui->pressed == ui->screen->first_id + id)
        fill = ty_mix(fill, theme->backdrop, 0.4F);
    else if (hovered || focused)
        fill = ty_mix(fill, theme->text, 0.1F);
    if (!look.quiet || hovered || focused || look.selected)
        ty_draw_rect(ui->scene, box, radius, fill);
    if (focused)
        ty_draw_outline(ui->scene, box, radius, (theme->high_contrast ? 3.0F : 2.0F) * ui->scale,
                        look.primary ? theme->text : theme->accent);
    else if (theme->high_contrast && !look.quiet)
        ty_draw_outline(ui->scene, box, radius, ui->scale, theme->edge);
    return (ty_pen){0};
}

static void note_place(ty_ui *ui, ty_place place) {
    ty_ui_layout *layout = &ui->app->layout;
    (void)TY_APPEND(layout->places, layout->place_count, layout->place_room, place);
}

ty_gesture ty_ui_claim(ty_ui *ui, int id, ty_region region, const char *label) {
    region.id = ui->screen->first_id + id;
    if (ui->list)
        note_place(ui, (ty_place){region.id, region.box, ui->list});
    region.box = visible_part(ui, region.box);
    ty_add_region(ui->scene, region, label);
    const ty_gesture gesture = ui->gesture;
    if (gesture.region != region.id || region.disabled)
        return (ty_gesture){0};
    /* Acting on it may change what the rest of this pass draws under the same id. */
    ui->gesture = (ty_gesture){0};
    return gesture;
}

ty_box ty_ui_labelled_row(ty_ui *ui, int id, ty_box box, const char *label, float ems,
                          ty_pen *pen) {
    *pen = ty_ui_surface(ui, id, box, (ty_button_look){0});
    ty_box rest = ty_inset(box, ui->cells ? 1 : roundf(ui->gap * 1.5F), 0);
    if (!*label)
        return rest;
    const float wanted = ty_ui_text_width(ui, TY_STYLE_BODY, label) + ui->em;
    const float room = fmaxf(rest.width - wanted, fminf(rest.width / 2, ems * ui->em));
    const ty_box value = ty_ui_take_right(ui, &rest, fminf(ems * ui->em, room));
    ty_ui_print(ui, rest, ty_ui_font(ui, TY_STYLE_BODY, TY_ALIGN_LEFT), *pen, label);
    return value;
}
