/* Cutting boxes, and lists that scroll. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/paint.h"

enum { ROW_POINTS = 38, TOUCH_ROW_POINTS = 44, GAP_POINTS = 8, NARROW_EMS = 64 };

void ty_ui_begin(ty_ui *ui, ty_screen *screen, ty_scene *scene) {
    ty_app *app = screen->app;
    *ui = (ty_ui){.app = app,
                  .screen = screen,
                  .scene = scene,
                  .theme = ty_theme_for(app->settings.high_contrast),
                  .cells = scene->in_cells,
                  .box = {0, 0, scene->width, scene->height},
                  .scale = 1,
                  .row = 1,
                  .line = 1,
                  .em = 1};
    if (!ui->cells) {
        ui->scale = ty_scene_scale(scene);
        ui->row = roundf(fmaxf(ROW_POINTS * ui->scale, app->platform.touch ? TOUCH_ROW_POINTS : 0));
        ui->line = roundf(ui->theme->body * ui->scale * 1.45F);
        ui->gap = roundf(GAP_POINTS * ui->scale);
        ui->em = ui->theme->body * ui->scale * 0.56F;
    }
    ui->narrow = scene->width < NARROW_EMS * ui->em;
    if (ty_screen_is_top(screen)) {
        ui->focus = screen->focus;
        ui->hover = app->pointer.hover;
        ui->pressed = app->pointer.pressed;
    }
}

static float gap_across(const ty_ui *ui) { return ui->cells ? 1 : ui->gap; }
static float within(float length, float room) { return fmaxf(0, fminf(roundf(length), room)); }

ty_box ty_ui_take_top(const ty_ui *ui, ty_box *rest, float height) {
    const ty_box piece = {rest->x, rest->y, rest->width, within(height, rest->height)};
    const float used = fminf(piece.height + ui->gap, rest->height);
    rest->y += used;
    rest->height -= used;
    return piece;
}

ty_box ty_ui_take_bottom(const ty_ui *ui, ty_box *rest, float height) {
    height = within(height, rest->height);
    const ty_box piece = {rest->x, rest->y + rest->height - height, rest->width, height};
    rest->height = fmaxf(0, rest->height - height - ui->gap);
    return piece;
}

ty_box ty_ui_take_left(const ty_ui *ui, ty_box *rest, float width) {
    const ty_box piece = {rest->x, rest->y, within(width, rest->width), rest->height};
    const float used = fminf(piece.width + gap_across(ui), rest->width);
    rest->x += used;
    rest->width -= used;
    return piece;
}

ty_box ty_ui_take_right(const ty_ui *ui, ty_box *rest, float width) {
    width = within(width, rest->width);
    const ty_box piece = {rest->x + rest->width - width, rest->y, width, rest->height};
    rest->width = fmaxf(0, rest->width - width - gap_across(ui));
    return piece;
}

float ty_ui_rows(const ty_ui *ui, int rows) {
    return fmaxf(0, (float)rows * (ui->row + ui->gap) - ui->gap);
}

ty_box ty_ui_take_rows(const ty_ui *ui, ty_box *rest, int rows) {
    return ty_ui_take_top(ui, rest, ty_ui_rows(ui, rows));
}

static void split(float *start, float *length, float gap, int index, int count) {
    const float pitch = (*length + gap) / (float)count;
    const float from = floorf(pitch * (float)index),
                to = floorf(pitch * (float)(index + 1) + 0.01F);
    *start += from;
    *length = fmaxf(0, to - gap - from);
}

ty_box ty_ui_column(const ty_ui *ui, ty_box box, int index, int count) {
    split(&box.x, &box.width, gap_across(ui), index, count);
    return box;
}

ty_box ty_ui_band(const ty_ui *ui, ty_box box, int index, int count) {
    split(&box.y, &box.height, ui->gap, index, count);
    return box;
}

ty_box ty_ui_centre(ty_box box, float width, float height) {
    width = within(width, box.width);
    height = within(height, box.height);
    return (ty_box){box.x + floorf((box.width - width) / 2),
                    box.y + floorf((box.height - height) / 2), width, height};
}

/* Cells have no clipping, so what a list drew outside its box is put back afterwards. */
static void keep_cells(ty_ui_layout *layout, ty_scene *scene) {
    const int count = (int)(scene->width * scene->height);
    if (count > layout->under_room) {
        free(layout->under_list);
        layout->under_list = malloc((size_t)count * sizeof(ty_cell));
        layout->under_room = layout->under_list ? count : 0;
    }
    if (!layout->under_list)
        scene->failed = true;
    else if (!scene->failed)
        memcpy(layout->under_list, scene->cells, (size_t)count * sizeof(ty_cell));
}

static void restore_cells(const ty_ui_layout *layout, ty_scene *scene, ty_box box) {
    const int columns = (int)scene->width;
    for (int y = 0; y < (int)scene->height && !scene->failed; y++)
        if ((float)y < box.y || (float)y >= box.y + box.height)
            memcpy(&scene->cells[y * columns], &layout->under_list[y * columns],
                   (size_t)columns * sizeof(ty_cell));
}

void ty_ui_list_begin(ty_ui *ui, ty_list *list, ty_box box) {
    ty_ui_layout *layout = &ui->app->layout;
    if (layout->list_count < TY_MAX_LISTS)
        layout->lists[layout->list_count++] = list;
    list->box = box;
    ui->list = list;
    ui->list_y = 0;
    if (ui->cells)
        keep_cells(layout, ui->scene);
    else
        ty_draw_clip(ui->scene, (ty_box){box.x, box.y, fmaxf(box.width, 1), fmaxf(box.height, 1)});
}

ty_box ty_ui_next(ty_ui *ui, float height) {
    const ty_list *list = ui->list;
    const ty_box row = {list->box.x, list->box.y + ui->list_y - roundf(list->offset),
                        list->box.width, ceilf(height)};
    ui->list_y += row.height + ui->gap;
    return row;
}

void ty_ui_next_closer(ty_ui *ui) { ui->list_y -= ui->gap; }

bool ty_ui_shows(const ty_ui *ui, ty_box box) {
    if (box.width <= 0 || box.height <= 0)
        return false;
    return !ui->list ||
           (box.y + box.height > ui->list->box.y && box.y < ui->list->box.y + ui->list->box.height);
}

/* It stands in the margin, so that the rows are as wide with it as without. */
static void draw_scroll_bar(ty_ui *ui, const ty_list *list) {
    const ty_box box = list->box;
    const float length = fmaxf(ui->line, roundf(box.height * box.height / list->height));
    const float along = fminf(1, list->offset / (list->height - box.height));
    const float top = box.y + roundf((box.height - length) * along);
    if (!ui->cells) {
        const ty_box thumb = {box.x + box.width + 3 * ui->scale, top, 4 * ui->scale, length};
        ty_draw_rect(ui->scene, thumb, thumb.width / 2, ui->theme->muted);
        return;
    }
    for (int y = (int)top; y < (int)(top + length); y++)
        ty_cells_put(ui->scene, (int)(box.x + box.width), y, U'┃', '|', (ty_pen){TY_INK_GREY});
}

void ty_ui_list_end(ty_ui *ui) {
    ty_list *list = ui->list;
    const float height = fmaxf(0, ui->list_y - ui->gap);
    /* A panel may take its size from its list's, and so need laying out again. */
    ui->app->layout.resized |= height != list->height;
    list->height = height;
    ui->list = NULL;
    if (ui->cells)
        restore_cells(&ui->app->layout, ui->scene, list->box);
    else
        ty_draw_clip(ui->scene, (ty_box){0});
    if (list->height > list->box.height && list->box.height >= ui->line)
        draw_scroll_bar(ui, list);
}

const ty_region *ty_ui_view_pressed(const ty_ui *ui) {
    const bool pressed = ui->gesture.kind == TY_GESTURE_PRESS && ui->gesture.region < TY_APP_IDS;
    return pressed ? ty_region_with(ui->scene, ui->gesture.region) : NULL;
}

ty_frame ty_ui_frame(const ty_ui *ui, const ty_level *level, const ty_state *state) {
    return (ty_frame){.level = level,
                      .state = state,
                      .clock_ms = ui->app->ambient_ms,
                      .theme = ui->theme,
                      .reduced_motion = ui->app->settings.reduced_motion,
                      .touch = ui->app->platform.touch,
                      .focus = ui->focus < TY_APP_IDS ? ui->focus : 0,
                      .hover = ui->hover < TY_APP_IDS ? ui->hover : 0};
}
