/* A scene's memory, its plain shapes and its regions. */
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "scene/glyphs.h"
#include "scene/storage.h"

enum { MOST_CELLS_A_SIDE = 8192 };

void ty_scene_begin(ty_scene *scene, float width, float height) {
    scene->width = width;
    scene->height = height;
    scene->in_cells = scene->ascii = scene->failed = scene->lacks_sprite = false;
    scene->shape_count = scene->region_count = 0;
    scene->clip = (ty_box){0};
    scene->sprite_count = ty_sprite_count();
    if (scene->strings.failed)
        ty_text_free(&scene->strings);
    ty_text_clear(&scene->strings);
    ty_text_add_char(&scene->strings, '\0'); /* so that offset 0 is the empty string */
}

void ty_scene_begin_cells(ty_scene *scene, int columns, int rows, bool ascii) {
    columns = ty_clamp(columns, 0, MOST_CELLS_A_SIDE);
    rows = ty_clamp(rows, 0, MOST_CELLS_A_SIDE);
    ty_scene_begin(scene, (float)columns, (float)rows);
    scene->in_cells = true;
    scene->ascii = ascii;
    if (!TY_RESERVE(scene->cells, scene->cell_room, columns * rows)) {
        scene->failed = true;
        scene->width = scene->height = 0;
        return;
    }
    for (int i = 0; i < columns * rows; i++)
        scene->cells[i] = (ty_cell){.glyph = ' '};
}

void ty_scene_free(ty_scene *scene) {
    free(scene->shapes);
    free(scene->regions);
    free(scene->cells);
    ty_text_free(&scene->strings);
    *scene = (ty_scene){0};
}

const char *ty_scene_string(const ty_scene *scene, uint32_t offset) {
    return offset < scene->strings.length ? scene->strings.data + offset : "";
}

uint32_t ty_scene_keep(ty_scene *scene, ty_span text, const char *ending) {
    const uint32_t offset = (uint32_t)scene->strings.length;
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const uint32_t glyph = ty_utf8_next(&at, end);
        ty_text_add_codepoint(&scene->strings, ty_glyph_is_control(glyph) ? ' ' : glyph);
    }
    ty_text_add(&scene->strings, ending);
    ty_text_add_char(&scene->strings, '\0');
    scene->failed |= scene->strings.failed;
    return scene->strings.failed ? 0 : offset;
}

ty_shape *ty_scene_add(ty_scene *scene, ty_shape shape) {
    const bool added = TY_APPEND(scene->shapes, scene->shape_count, scene->shape_room, shape);
    scene->failed |= !added;
    return added ? &scene->shapes[scene->shape_count - 1] : NULL;
}

static bool shows(ty_colour colour) { return (colour & 0xffU) != 0; }

void ty_draw_outline(ty_scene *scene, ty_box box, float radius, float stroke, ty_colour colour) {
    if (!(box.width > 0 && box.height > 0) || !shows(colour))
        return;
    const float roundest = (box.width < box.height ? box.width : box.height) / 2;
    ty_scene_add(scene, (ty_shape){.kind = TY_SHAPE_RECT,
                                   .box = box,
                                   .colour = colour,
                                   .radius = radius < roundest ? radius : roundest,
                                   .stroke = stroke < roundest ? stroke : 0});
}

void ty_draw_rect(ty_scene *scene, ty_box box, float radius, ty_colour colour) {
    ty_draw_outline(scene, box, radius, 0, colour);
}

void ty_draw_line(ty_scene *scene, float x1, float y1, float x2, float y2, float stroke,
                  ty_colour colour) {
    if (stroke > 0 && shows(colour))
        ty_scene_add(scene, (ty_shape){.kind = TY_SHAPE_LINE,
                                       .box = {x1, y1, x2 - x1, y2 - y1},
                                       .colour = colour,
                                       .stroke = stroke});
}

ty_shape *ty_draw_sprite(ty_scene *scene, const char *name, ty_box box) {
    const int sprite = ty_sprite_find(name, scene->sprite_count);
    if (sprite < 0) {
        scene->lacks_sprite = true;
        return NULL;
    }
    return ty_scene_add(
        scene,
        (ty_shape){.kind = TY_SHAPE_SPRITE, .box = box, .colour = 0xffffffffU, .sprite = sprite});
}

void ty_draw_clip(ty_scene *scene, ty_box box) {
    ty_scene_add(scene, (ty_shape){.kind = TY_SHAPE_CLIP, .box = box});
    scene->clip = box;
}

ty_box ty_narrow_clip(ty_scene *scene, ty_box box) {
    const ty_box outer = scene->clip, off_screen = {-1, -1, 1, 1};
    if (outer.width > 0 && outer.height > 0)
        box = ty_overlap(box, outer);
    ty_draw_clip(scene, box.width > 0 && box.height > 0 ? box : off_screen);
    return outer;
}

void ty_add_region(ty_scene *scene, ty_region region, const char *label) {
    region.label = label ? ty_scene_keep(scene, ty_span_of(label), "") : 0;
    scene->failed |= !TY_APPEND(scene->regions, scene->region_count, scene->region_room, region);
}

const ty_region *ty_nearest_region(const ty_scene *scene, float x, float y, ty_touch touch) {
    const ty_region *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < scene->region_count; i++) {
        const ty_box box = scene->regions[i].box;
        if (scene->regions[i].touch != touch || !ty_box_holds(box, x, y))
            continue;
        const float distance = hypotf(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
        if (distance <= least) {
            least = distance;
            nearest = &scene->regions[i];
        }
    }
    return nearest;
}

const ty_region *ty_region_at(const ty_scene *scene, float x, float y) {
    for (int i = scene->region_count - 1; i >= 0; i--) {
        const ty_region *region = &scene->regions[i];
        if (region->role == TY_ROLE_STATUS || region->touch == TY_TOUCH_HANDLE ||
            !ty_box_holds(region->box, x, y))
            continue;
        return region->touch == TY_TOUCH_TARGET ? ty_nearest_region(scene, x, y, TY_TOUCH_TARGET)
                                                : region;
    }
    return NULL;
}

int ty_region_id_at(const ty_region *region, float x, float y) {
    if (!region || region->columns == 0)
        return region ? region->id : 0;
    const float side = region->whole.width / (float)region->columns;
    return region->id + (int)((y - region->whole.y) / side) * region->columns +
           (int)((x - region->whole.x) / side);
}

const ty_region *ty_region_with(const ty_scene *scene, int id) {
    for (int i = scene->region_count - 1; i >= 0; i--)
        if (scene->regions[i].id == id)
            return &scene->regions[i];
    return NULL;
}
