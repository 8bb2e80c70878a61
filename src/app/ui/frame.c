/* Laying out the screens: to be seen, or unseen so that the widgets can take an input. */
#include <stdio.h>

#include "app/app_state.h"
#include "app/ui/frame.h"
#include "app/ui/paint.h"

enum { LEAST_COLUMNS = 30, LEAST_ROWS = 10 };
enum { MOVING_FRAME_MS = 16, AMBIENT_FRAME_MS = 50 };
/* Settling the focus may scroll a list, and that may be cut short by the list's end. */
enum { MOST_LAYOUTS = 4 };

static void begin_scene(ty_app *app, ty_scene *scene) {
    const ty_app_config *platform = &app->platform;
    if (platform->in_cells)
        ty_scene_begin_cells(scene, (int)app->width, (int)app->height, platform->ascii);
    else
        ty_scene_begin(scene, app->width, app->height);
    scene->measure = platform->measure;
    scene->measure_context = platform->measure_context;
}

static void dim(const ty_ui *ui) {
    ty_scene *scene = ui->scene;
    if (!ui->cells) {
        const ty_colour veil = ui->theme->high_contrast ? 0xe8 : 0xb8;
        ty_draw_rect(scene, ui->box, 0, (ui->theme->backdrop & ~0xffU) | veil);
        return;
    }
    for (int i = 0; !scene->failed && i < (int)(scene->width * scene->height); i++)
        scene->cells[i].pen = (ty_pen){.ink = TY_INK_GREY};
    if (ui->theme->high_contrast)
        ty_cells_fill(scene, ui->box, (ty_pen){0});
}

static void brighten_cells(ty_scene *scene) {
    for (int i = 0; !scene->failed && i < (int)(scene->width * scene->height); i++)
        if (scene->cells[i].pen.ink == TY_INK_GREY)
            scene->cells[i].pen.ink = TY_INK_DEFAULT;
}

static void draw_screen(ty_screen *screen, ty_scene *scene, ty_gesture gesture) {
    ty_ui_layout *layout = &screen->app->layout;
    ty_ui ui;
    ty_ui_begin(&ui, screen, scene);
    ui.gesture = gesture;
    layout->toast_box = (ty_box){0};
    scene->region_count = layout->place_count = layout->list_count = 0;
    if (screen->kind->overlay)
        dim(&ui);
    else if (!ui.cells)
        ty_draw_rect(scene, ui.box, 0, ui.theme->backdrop);
    if (screen->kind->draw)
        screen->kind->draw(screen, &ui);
}

/* Of what lies under an overlay, only the nearest whole screen shows. */
static void draw_beneath(ty_screen *top, ty_scene *scene) {
    ty_screen *screen = top;
    while (screen && (screen->closed || screen->kind->overlay))
        screen = screen->below;
    if (screen && screen != top)
        draw_screen(screen, scene, (ty_gesture){0});
}

static void lay_out(ty_app *app, ty_scene *scene) {
    for (int i = 0; i < MOST_LAYOUTS; i++) {
        ty_screen *top = ty_app_top(app);
        begin_scene(app, scene);
        app->layout.scene = scene;
        if (!top) {
            app->layout.place_count = app->layout.list_count = 0;
            break;
        }
        if (scene == &app->shown)
            draw_beneath(top, scene);
        draw_screen(top, scene, (ty_gesture){0});
        if (ty_app_top(app) == top && !ty_focus_settle(app))
            break;
    }
    app->layout.stale = false;
}

const ty_scene *ty_app_regions(ty_app *app) {
    if (app->layout.stale)
        lay_out(app, &app->unseen);
    return app->layout.scene;
}

void ty_app_perform(ty_app *app, ty_gesture gesture) {
    ty_screen *top = ty_app_top(app);
    if (!top)
        return;
    begin_scene(app, &app->unseen);
    draw_screen(top, &app->unseen, gesture);
    ty_app_redraw(app);
}

static void ask_for_room(ty_app *app) {
    char text[TY_LABEL_SIZE];
    snprintf(text, sizeof text, "Too small: enlarge the terminal to %dx%d or more.", LEAST_COLUMNS,
             LEAST_ROWS);
    begin_scene(app, &app->shown);
    ty_cells_wrap(&app->shown, (ty_box){0, 0, app->width, app->height}, (ty_pen){0}, text);
    app->layout.stale = true;
}

const ty_scene *ty_app_draw(ty_app *app, float width, float height, double now_ms) {
    app->now_ms = now_ms;
    app->width = width;
    app->height = height;
    app->frame_due_ms = -1;
    if (!app->drawn) {
        app->active_ms = now_ms;
        ty_app_wake_at(app, 0);
    }
    if (app->platform.in_cells && (width < LEAST_COLUMNS || height < LEAST_ROWS)) {
        ask_for_room(app);
    } else {
        lay_out(app, &app->shown);
        if (ty_app_top(app)) {
            ty_ui ui;
            ty_ui_begin(&ui, ty_app_top(app), &app->shown);
            ty_toasts_draw(&ui);
        }
    }
    if (app->platform.in_cells && app->settings.high_contrast)
        brighten_cells(&app->shown);
    app->dirty = false;
    app->drawn = true;
    return &app->shown;
}

bool ty_app_needs_drawing(const ty_app *app) { return app->dirty; }

void ty_ui_animate(ty_ui *ui, ty_motion motion) {
    ty_app *app = ui->app;
    const bool welcome = ty_app_is_lively(app) && ty_screen_is_top(ui->screen);
    if (motion == TY_STILL || (motion == TY_AMBIENT && !welcome))
        return;
    const double due = app->now_ms + (motion == TY_MOVING ? MOVING_FRAME_MS : AMBIENT_FRAME_MS);
    if (app->frame_due_ms < 0 || due < app->frame_due_ms)
        app->frame_due_ms = due;
}
