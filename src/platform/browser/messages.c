#include "platform/browser/messages.h"

#include <math.h>

#include "platform/page_words.h"

enum { WIDTH_UNITS = 1000, PARTS_OF_A_POINT = 256 };

void ty_letter_widths_read(ty_letter_widths *letters, const ty_json *widths) {
    TY_JSON_EACH (triple, widths) {
        const ty_json *letter = ty_json_first(triple);
        if (triple->count == 3 && letter->integer >= 0 && letter->integer < TY_MEASURED_LETTERS) {
            letters->widths[false][letter->integer] = (int16_t)letter->next->integer;
            letters->widths[true][letter->integer] = (int16_t)letter->next->next->integer;
        }
    }
}

float ty_letter_widths_measure(void *letters, const char *text, float size, bool bold) {
    const int16_t *widths = ((const ty_letter_widths *)letters)->widths[bold];
    float total = 0;
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t letter = ty_utf8_next(&text, end);
        total += letter < TY_MEASURED_LETTERS && widths[letter] > 0 ? (float)widths[letter]
                                                                    : WIDTH_UNITS;
    }
    return total * size / WIDTH_UNITS;
}

/* Whole numbers are much quicker to write than fractions. */
static void write_length(ty_text *out, float points) {
    ty_json_int(out, NULL, isfinite(points) ? llroundf(points * PARTS_OF_A_POINT) : 0);
}

static void write_box(ty_text *out, const char *key, ty_box box) {
    ty_json_open(out, key, '[');
    write_length(out, box.x);
    write_length(out, box.y);
    write_length(out, box.width);
    write_length(out, box.height);
    ty_json_close(out, ']');
}

static void write_shape(ty_text *out, const ty_scene *scene, const ty_shape *shape) {
    static const char *const kinds[] = {[TY_SHAPE_RECT] = "rect",
                                        [TY_SHAPE_LINE] = "line",
                                        [TY_SHAPE_SPRITE] = "sprite",
                                        [TY_SHAPE_TEXT] = "text",
                                        [TY_SHAPE_CLIP] = "clip"};
    ty_json_open(out, NULL, '[');
    ty_json_string(out, NULL, kinds[shape->kind]);
    write_box(out, NULL, shape->box);
    ty_json_int(out, NULL, shape->colour);
    if (shape->kind == TY_SHAPE_SPRITE) {
        ty_json_int(out, NULL, shape->sprite);
        write_length(out, shape->angle);
        ty_json_bool(out, NULL, shape->flip);
    } else if (shape->kind == TY_SHAPE_TEXT) {
        ty_json_string(out, NULL, ty_scene_string(scene, shape->text));
        write_length(out, shape->size);
        ty_json_bool(out, NULL, shape->bold);
        ty_json_string(out, NULL, ty_page_align_name(shape->align));
    } else {
        write_length(out, shape->stroke);
        write_length(out, shape->radius);
    }
    ty_json_close(out, ']');
}

static void write_region(ty_text *out, const ty_scene *scene, const ty_region *region) {
    ty_json_open(out, NULL, '{');
    write_box(out, "box", region->box);
    ty_json_int(out, "id", region->id);
    ty_json_string(out, "role", ty_page_role_name(region->role));
    ty_json_string(out, "label", ty_scene_string(scene, region->label));
    ty_json_bool(out, "disabled", region->disabled);
    ty_json_bool(out, "selected", region->selected);
    ty_json_close(out, '}');
}

void ty_write_frame(const ty_scene *scene, ty_box whole, int focus, ty_text *out) {
    const ty_shape backdrop = {
        .kind = TY_SHAPE_RECT, .box = whole, .colour = ty_theme_for(false)->backdrop};
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "kind", "frame");
    write_box(out, "whole", whole);
    ty_json_int(out, "focus", focus);
    ty_json_open(out, "shapes", '[');
    write_shape(out, scene, &backdrop);
    for (int i = 0; i < scene->shape_count; i++)
        write_shape(out, scene, &scene->shapes[i]);
    ty_json_close(out, ']');
    ty_json_open(out, "regions", '[');
    for (int i = 0; i < scene->region_count; i++)
        write_region(out, scene, &scene->regions[i]);
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

void ty_write_page_request(const ty_request *request, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "kind", ty_page_request_name(request->kind));
    ty_json_span(out, "data", request->data.data ? request->data : ty_span_of(""));
    ty_json_int(out, "value", request->value);
    ty_json_int(out, "amount", request->amount);
    ty_json_close(out, '}');
}
