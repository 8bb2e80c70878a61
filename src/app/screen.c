/* The stack of screens. */
#include <stdio.h>

#include "app/app_state.h"

enum { SCREENS_BEFORE_IDS_REPEAT = 4096 };

static void top_changed(ty_app *app) {
    /* A key that was held for one screen must not run on into the next. */
    app->held_count = 0;
    app->pointer = (ty_pointer){.x = app->pointer.x, .y = app->pointer.y};
    app->skip_text = true;
    ty_toasts_drop_refusal(app);
    ty_app_redraw(app);
}

void *ty_screen_push(ty_app *app, const ty_screen_kind *kind) {
    ty_screen *screen = calloc(1, kind->size);
    if (!screen) {
        ty_toast(app, TY_TOAST_PROBLEM, "Out of memory.");
        return NULL;
    }
    screen->kind = kind;
    screen->app = app;
    screen->below = app->stack;
    screen->first_id =
        TY_APP_IDS + app->screens_opened++ % SCREENS_BEFORE_IDS_REPEAT * TY_IDS_A_SCREEN;
    app->stack = screen;
    app->uncovered = false;
    top_changed(app);
    ty_app_wake_at(app, 0);
    return screen;
}

ty_screen *ty_app_top(const ty_app *app) {
    ty_screen *screen = app->stack;
    while (screen && screen->closed)
        screen = screen->below;
    return screen;
}

bool ty_screen_is_top(const ty_screen *screen) { return ty_app_top(screen->app) == screen; }

void ty_screen_close_owned(ty_screen *screen) {
    for (ty_screen *above = screen->app->stack; above && above != screen; above = above->below)
        if (above->owner == screen && !above->closed)
            ty_screen_close(above);
}

void ty_screen_close(ty_screen *screen) {
    ty_screen_close_owned(screen);
    if (ty_screen_is_top(screen)) {
        screen->app->uncovered = true;
        top_changed(screen->app);
    }
    screen->closed = true;
    ty_app_forget(screen->app, screen);
}

void ty_screen_close_above(ty_screen *screen) {
    for (ty_screen *above = screen->app->stack; above != screen; above = above->below)
        ty_screen_close(above);
}

void ty_screen_close_all(ty_app *app) {
    for (ty_screen *screen = app->stack; screen; screen = screen->below)
        ty_screen_close(screen);
}

void ty_screen_close_for(ty_app *app, ty_screen_purpose purpose) {
    for (ty_screen *screen = app->stack; screen; screen = screen->below)
        if (screen->purpose == purpose)
            ty_screen_close(screen);
}

bool ty_screen_offer(ty_app *app, const ty_input *input) {
    ty_screen *top = ty_app_top(app);
    if (!top || !top->kind->input || !top->kind->input(top, input))
        return false;
    ty_app_redraw(app);
    return true;
}

void ty_screen_back(ty_screen *screen) {
    if (screen->kind->back)
        screen->kind->back(screen);
    else
        ty_screen_close(screen);
}

static void free_closed(ty_app *app) {
    for (ty_screen **link = &app->stack; *link;) {
        ty_screen *screen = *link;
        if (!screen->closed) {
            link = &screen->below;
            continue;
        }
        *link = screen->below;
        if (screen->kind->release)
            screen->kind->release(screen);
        ty_app_forget(app, screen);
        free(screen);
    }
}

static void report_depth(ty_app *app) {
    int depth = 0;
    for (const ty_screen *screen = app->stack; screen->below; screen = screen->below)
        depth++;
    const bool at_main_menu = app->stack->purpose == TY_SCREEN_MAIN_MENU;
    if (depth != app->depth || at_main_menu != app->at_main_menu)
        ty_app_tell(app, (ty_request){TY_REQUEST_DEPTH, .value = depth, .amount = at_main_menu});
    app->depth = depth;
    app->at_main_menu = at_main_menu;
}

void ty_app_update_window(ty_app *app) {
    const ty_screen *screen = app->stack;
    while (screen && screen->kind->overlay)
        screen = screen->below;
    if (!screen)
        return;
    if (app->platform.in_browser)
        report_depth(app);
    const char *first = screen == app->stack ? NULL : app->stack->title, *second = screen->title;
    char title[sizeof app->title];
    snprintf(title, sizeof title, "%s%s%s%sTileyard", first ? first : "", first ? " - " : "",
             second ? second : "", second ? " - " : "");
    if (strcmp(title, app->title) != 0) {
        memcpy(app->title, title, sizeof title);
        ty_app_tell(app, (ty_request){.kind = TY_REQUEST_TITLE, .data = ty_span_of(title)});
        ty_app_redraw(app); /* a window shows its new title with the next frame */
    }
    if (screen->square != app->square) {
        app->square = screen->square;
        ty_app_tell(app, (ty_request){.kind = TY_REQUEST_SQUARE, .value = app->square});
    }
}

void ty_app_set_address(ty_app *app, const char *url) {
    ty_app_tell(app, (ty_request){TY_REQUEST_TITLE, .name = url, .data = ty_span_of(app->title)});
}

void ty_screens_free_closed(ty_app *app) {
    free_closed(app);
    while (app->uncovered && app->stack) {
        app->uncovered = false;
        if (app->stack->kind->resume)
            app->stack->kind->resume(app->stack);
        free_closed(app);
        ty_app_wake_at(app, 0);
    }
}

void ty_app_try_to_quit(ty_app *app) {
    for (ty_screen *screen = app->stack; screen; screen = screen->below)
        if (!screen->closed && screen->kind->may_quit && !screen->kind->may_quit(screen))
            return;
    ty_app_quit(app);
}

void ty_app_quit(ty_app *app) {
    app->quitting = true;
    ty_app_tell(app, (ty_request){.kind = TY_REQUEST_QUIT});
}

void ty_screen_focus(ty_screen *screen, int widget) {
    screen->focus = widget ? screen->first_id + widget : 0;
    screen->caret = 0;
    screen->reveal_focus = true;
    ty_app_redraw(screen->app);
}

int ty_screen_focused(const ty_screen *screen) {
    return screen->focus > screen->first_id ? screen->focus - screen->first_id : 0;
}

int ty_screen_pointed(const ty_screen *screen) {
    const int hovered = screen->app->pointer.hover - screen->first_id;
    return ty_screen_is_top(screen) && hovered > 0 ? hovered : ty_screen_focused(screen);
}

int ty_app_focus(const ty_app *app) {
    const ty_screen *top = ty_app_top(app);
    return top ? top->focus : 0;
}
