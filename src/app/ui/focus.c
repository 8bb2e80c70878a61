/* Moving the focus among the regions, and scrolling lists to follow it. */
#include <math.h>

#include "app/app_state.h"
#include "app/ui/frame.h"
#include "app/ui/paint.h"

enum { SCROLL_POINTS = 48 };

static bool takes_focus(const ty_region *region) {
    return region->role != TY_ROLE_SPOT && region->role != TY_ROLE_STATUS && !region->disabled;
}

static ty_place place_of(const ty_ui_layout *layout, const ty_region *region) {
    for (int i = 0; i < layout->place_count; i++)
        if (layout->places[i].region == region->id)
            return layout->places[i];
    return (ty_place){region->id, region->box, NULL};
}

void ty_focus_set(ty_app *app, int region) {
    ty_screen *top = ty_app_top(app);
    if (top->focus != region)
        top->caret = 0;
    top->focus = region;
    top->reveal_focus = true;
    app->typed_number = 0;
    ty_app_redraw(app);
}

static float space_between(float start, float length, float other_start, float other_length) {
    return fmaxf(0,
                 fmaxf(other_start - start - length + 1, start - other_start - other_length + 1));
}

static ty_box transposed(ty_box box) { return (ty_box){box.y, box.x, box.height, box.width}; }

/* How far it is from one box to another in a direction; negative if it doesn't lie that way. */
static float journey(ty_box from, ty_box to, int direction, bool cells) {
    enum { SIDEWAYS_WEIGHT = 4, OFFSET_WEIGHT = 100 };
    const bool across = direction == TY_LEFT || direction == TY_RIGHT;
    if (across) {
        from = transposed(from);
        to = transposed(to);
    }
    const float sign = direction == TY_DOWN || direction == TY_RIGHT ? 1.0F : -1.0F;
    const float ahead = sign * (to.y + to.height / 2 - from.y - from.height / 2);
    if (ahead < fmaxf(from.height, to.height) / 2)
        return -1;
    /* A cell is about twice as tall as it is wide. */
    const float stretch = !cells ? 1.0F : across ? 2.0F : 0.5F;
    const float aside = space_between(from.x, from.width, to.x, to.width) * stretch;
    return space_between(from.y, from.height, to.y, to.height) + aside * SIDEWAYS_WEIGHT +
           fabsf(to.x - from.x) / OFFSET_WEIGHT;
}

/* With a `list`, among all its rows, hidden or not; else among whatever else shows. */
static int nearest(const ty_ui_layout *layout, ty_place from, int direction, const ty_list *list,
                   bool view_only) {
    const ty_scene *scene = layout->scene;
    int best = 0;
    float shortest = INFINITY;
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        if (!takes_focus(region) || region->id == from.region ||
            (view_only && region->id >= TY_APP_IDS))
            continue;
        const ty_place to = place_of(layout, region);
        if (list ? to.list != list : region->box.height <= 0 || (to.list && to.list == from.list))
            continue;
        const float length =
            journey(from.box, list ? to.box : region->box, direction, scene->in_cells);
        if (length >= 0 && length < shortest) {
            shortest = length;
            best = region->id;
        }
    }
    return best;
}

static int first_choice(const ty_app *app, bool view_only) {
    const ty_scene *scene = app->layout.scene;
    const int back = ty_app_top(app)->first_id + TY_BACK_WIDGET;
    int fallback = 0;
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        if (!takes_focus(region) || (view_only && region->id >= TY_APP_IDS))
            continue;
        if (region->id != back)
            return region->id;
        fallback = back;
    }
    return fallback;
}

static bool has_widgets(const ty_ui_layout *layout, const ty_list *list) {
    for (int i = 0; i < layout->place_count; i++)
        if (layout->places[i].list == list)
            return true;
    return false;
}

static bool scroll_by(ty_list *list, float by) {
    const float before = list->offset;
    list->offset = fmaxf(0, fminf(before + by, list->height - list->box.height));
    return list->offset != before;
}

/* Text has nothing to focus, so the arrows scroll it. */
static bool scroll_text(ty_app *app, ty_list *own, int direction) {
    const ty_ui_layout *layout = &app->layout;
    const float step = app->platform.in_cells ? 1 : SCROLL_POINTS;
    for (int i = 0; i < layout->list_count && (direction == TY_UP || direction == TY_DOWN); i++) {
        ty_list *list = layout->lists[i];
        if ((own ? list == own : !has_widgets(layout, list)) &&
            scroll_by(list, direction == TY_UP ? -step : step)) {
            ty_app_redraw(app);
            return true;
        }
    }
    return false;
}

bool ty_focus_move(ty_app *app, const ty_scene *regions, int direction, bool view_only) {
    const ty_ui_layout *layout = &app->layout;
    const ty_region *focused = ty_region_with(regions, ty_app_focus(app));
    int next = 0;
    if (!focused || (view_only && focused->id >= TY_APP_IDS)) {
        next = first_choice(app, view_only);
    } else {
        const ty_place from = place_of(layout, focused);
        if (from.list)
            next = nearest(layout, from, direction, from.list, view_only);
        if (!next && !view_only && scroll_text(app, from.list, direction))
            return true;
        if (!next)
            next = nearest(layout, (ty_place){from.region, focused->box, from.list}, direction,
                           NULL, view_only);
    }
    if (next) {
        ty_focus_set(app, next);
        ty_app_sound(app, TY_SOUND_FOCUS);
    }
    return next != 0;
}

void ty_focus_step(ty_app *app, const ty_scene *regions, int step) {
    const ty_region *focused = ty_region_with(regions, ty_app_focus(app));
    const int count = regions->region_count;
    int index = focused ? (int)(focused - regions->regions) : step > 0 ? -1 : 0;
    for (int tried = 0; tried < count; tried++) {
        index = (index + step + count) % count;
        if (takes_focus(&regions->regions[index])) {
            ty_focus_set(app, regions->regions[index].id);
            ty_app_sound(app, TY_SOUND_FOCUS);
            return;
        }
    }
}

/* Leaves a row's worth of room, so that a heading or the next row shows too. */
static bool reveal(ty_place place) {
    const ty_box view = place.list->box, box = place.box;
    const float room = floorf(fmaxf(0, fminf(box.height, (view.height - box.height) / 2)));
    const float above = view.y + room - box.y;
    const float below = box.y + box.height + room - view.y - view.height;
    return scroll_by(place.list, above > 0 ? -above : fmaxf(0, below));
}

bool ty_focus_settle(ty_app *app) {
    const ty_ui_layout *layout = &app->layout;
    ty_screen *top = ty_app_top(app);
    const int before = top->focus;
    const ty_region *focused = ty_region_with(layout->scene, top->focus);
    if (!focused || focused->role == TY_ROLE_STATUS)
        top->focus = first_choice(app, top->kind->free_focus);
    bool moved = layout->resized;
    app->layout.resized = false;
    const ty_place place = focused ? place_of(layout, focused) : (ty_place){0};
    if (top->reveal_focus && place.list)
        moved |= reveal(place);
    top->reveal_focus = false;
    for (int i = 0; i < layout->list_count; i++)
        moved |= scroll_by(layout->lists[i], 0);
    return moved || top->focus != before;
}

ty_list *ty_list_at(const ty_app *app, float x, float y) {
    for (int i = 0; i < app->layout.list_count; i++)
        if (ty_box_holds(app->layout.lists[i]->box, x, y))
            return app->layout.lists[i];
    return NULL;
}

static ty_list *first_long_list(const ty_ui_layout *layout) {
    for (int i = 0; i < layout->list_count; i++)
        if (layout->lists[i]->height > layout->lists[i]->box.height)
            return layout->lists[i];
    return NULL;
}

bool ty_list_scroll(ty_app *app, ty_list *list, float by) {
    if (!list)
        list = first_long_list(&app->layout);
    if (!list || !scroll_by(list, by))
        return false;
    ty_app_redraw(app);
    return true;
}
