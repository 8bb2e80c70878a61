/* The desert, and the plain pieces of a network. None of this needs a level. */
#include <math.h>

#include "games/pipes/view/view.h"

enum { SCENERY_KIND, SCENERY_X, SCENERY_Y };
enum { MOST_DASHES = 40 };

static const ty_colour CASING = 0x3a3552ffU, DRY = 0xb9ab9bffU;

static void draw_scenery(ty_scene *scene, ty_box cell, int x, int y) {
    const float kind = ty_scatter(x, y, SCENERY_KIND), unit = floorf(cell.height);
    const ty_spot at = {cell.x + cell.width * (0.2F + 0.6F * ty_scatter(x, y, SCENERY_X)),
                        cell.y + cell.height * (0.2F + 0.6F * ty_scatter(x, y, SCENERY_Y))};
    if (kind < 0.45F)
        ty_draw_sprite(scene, "pipes/dune",
                       ty_centred(ty_around(at, 0), unit * 1.2F, unit * 0.45F));
    else if (kind < 0.85F)
        ty_draw_sprite(scene, "pipes/ripples", ty_around(at, unit * 0.5F));
    else
        ty_draw_figure(scene, "pipes/cactus", ty_around(at, unit * 0.3F), false, 0.55F);
}

void ty_pipes_draw_desert(ty_scene *scene, const ty_theme *theme, ty_box box) {
    const bool stark = theme && theme->high_contrast;
    ty_draw_rect(scene, box, 10 * ty_scene_scale(scene), stark ? 0xfffaf0ffU : PIPES_SAND_COLOUR);
    const float size = fmaxf(box.width, box.height) / 6;
    if (stark || size < 8)
        return;
    const int columns = ty_max(1, (int)(box.width / size / 1.3F));
    const int rows = ty_max(1, (int)(box.height / size));
    const ty_box outer = ty_narrow_clip(scene, box);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            draw_scenery(scene,
                         ty_part(box, (float)x / (float)columns, (float)y / (float)rows,
                                 1 / (float)columns, 1 / (float)rows),
                         x, y);
    ty_draw_clip(scene, outer);
}

void ty_pipes_draw_stretch(ty_scene *scene, const pipes_route *route, float from, float to,
                           float stroke, ty_colour colour) {
    const ty_spot *points = route->points;
    const bool straight = route->length < ty_spot_distance(points[0], points[3]) + 0.01F;
    if (to <= from)
        return;
    ty_spot start = ty_pipes_along(route, from);
    float reached = 0;
    for (int i = 1; i < PIPES_ROUTE_POINTS - 1 && !straight; i++) {
        reached += ty_spot_distance(points[i - 1], points[i]) / route->length;
        if (reached > from && reached < to) {
            ty_draw_stroke(scene, start, points[i], stroke, colour);
            start = points[i];
        }
    }
    ty_draw_stroke(scene, start, ty_pipes_along(route, to), stroke, colour);
}

void ty_pipes_draw_tube(ty_scene *scene, const pipes_route *route, float radius, ty_colour casing) {
    ty_pipes_draw_stretch(scene, route, 0, 1, fmaxf(2, radius * 0.58F), casing ? casing : CASING);
    ty_pipes_draw_stretch(scene, route, 0, 1, fmaxf(1, radius * 0.34F), DRY);
}

void ty_pipes_draw_dashes(ty_scene *scene, const pipes_route *route, float dash, float stroke,
                          ty_colour colour) {
    const int count = ty_clamp((int)(route->length / fmaxf(4, 2 * dash)), 1, MOST_DASHES);
    for (int i = 0; i < count; i++)
        ty_pipes_draw_stretch(scene, route, (float)i / (float)count,
                              ((float)i + 0.4F) / (float)count, stroke, colour);
}

void ty_pipes_draw_arrow(ty_scene *scene, const pipes_route *route, float part, int current,
                         float size) {
    const float half = (float)current * size * 0.65F / route->length;
    const ty_spot back = ty_pipes_along(route, part - half),
                  tip = ty_pipes_along(route, part + half);
    const ty_spot wing = {(back.y - tip.y) * 0.62F, (tip.x - back.x) * 0.62F};
    /* Dark, then a thinner white, so that it shows on water and on sand. */
    for (int layer = 0; layer < 2; layer++)
        for (int side = -1; side <= 1; side += 2)
            ty_draw_stroke(scene, ty_shifted(back, wing.x * (float)side, wing.y * (float)side), tip,
                           size * (layer ? 0.34F : 0.8F), layer ? TY_WHITE : TY_OUTLINE);
}

void ty_pipes_draw_plain_pipe(ty_scene *scene, ty_spot from, ty_spot to, float radius,
                              bool directed) {
    const pipes_route route = ty_pipes_straight_route(from, to);
    ty_pipes_draw_tube(scene, &route, radius, 0);
    if (directed)
        ty_pipes_draw_arrow(scene, &route, 0.5F, 1, radius * 0.42F);
}

void ty_pipes_draw_element(ty_scene *scene, int kind, ty_spot centre, float radius) {
    if (kind == PIPES_PUMP)
        ty_draw_sprite(scene, "pipes/pump", ty_around(centre, radius * 2.1F));
    else
        ty_draw_sprite(scene, kind == PIPES_SPRING ? "pipes/spring" : "pipes/cistern",
                       ty_around(ty_shifted(centre, 0, -radius * 0.42F), radius * 3.2F));
}
