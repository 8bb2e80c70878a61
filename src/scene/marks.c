/* What a bot asks to have drawn. None of it is trusted: whatever is malformed is left out. */
#include <math.h>
#include <string.h>

#include "base/untrusted.h"
#include "tileyard/easel.h"

enum { LONGEST_LABEL = 40 };

typedef struct mark {
    ty_spot at, to;
    bool has_end;
    ty_colour colour;
    char text[LONGEST_LABEL + 1];
} mark;

static ty_colour colour_of(const ty_json *json, ty_colour otherwise) {
    const char *text = ty_json_get_string(json, "colour");
    if (!text)
        text = ty_json_get_string(json, "color");
    uint32_t rgb;
    return ty_read_rgb(text, &rgb) ? rgb << 8 | 0xffU : otherwise;
}

/* A number is shown as it was written, since scores are what bots most like to show. */
static ty_span label_of(const ty_json *json) {
    const ty_json *label = ty_json_get(json, "text");
    if (label && label->type == TY_JSON_NUMBER)
        return label->source;
    return ty_span_of(label && label->type == TY_JSON_STRING ? label->text : "");
}

static void draw_mark(ty_scene *scene, const mark *it, float size) {
    const float stroke = fmaxf(1.5F, size * 0.07F);
    if (it->has_end) {
        ty_draw_stroke(scene, it->at, it->to, stroke + 2, ty_fade(TY_OUTLINE, 0.5F));
        ty_draw_stroke(scene, it->at, it->to, stroke, it->colour);
        ty_draw_chevron(scene, it->at, it->to, stroke * 2, it->colour);
    } else {
        ty_draw_outline(scene, ty_around(it->at, size * 0.92F), size * 0.2F, stroke, it->colour);
        ty_draw_outline(scene, ty_around(it->at, size * 0.92F + 2), size * 0.2F + 1, 1,
                        ty_fade(TY_OUTLINE, 0.5F));
    }
    const float height = fminf(fmaxf(14, size * 0.36F), 22 * ty_scene_scale(scene));
    const ty_spot place =
        it->has_end ? ty_between(it->at, it->to, 0.5F) : ty_shifted(it->at, 0, size * 0.3F);
    ty_draw_badge(scene, place, height, ty_fade(TY_OUTLINE, 0.9F), TY_WHITE, it->text);
}

/* Underlines the place, and labels it as far as the thing itself is wide. */
static void print_mark(ty_scene *scene, ty_box box, ty_spot at, const char *text, int size) {
    if (!ty_box_holds(box, at.x, at.y) ||
        !ty_box_holds((ty_box){0, 0, scene->width, scene->height}, at.x, at.y))
        return;
    const int x = (int)at.x, y = (int)at.y;
    const int width = ty_min(size, (int)fminf(box.x + box.width, scene->width) - x);
    ty_cell *cells = &scene->cells[y * (int)scene->width + x];
    const ty_pen pen = {TY_INK_MAGENTA, cells->pen.paper, .bold = true, .underline = true};
    if (!cells->pen.bold) /* else someone stands there */
        ty_cells_print(scene, x, y, width, pen, text);
    for (int i = 0; i < width; i++)
        cells[i].pen.underline = true;
}

void ty_draw_marks(const ty_easel *easel, ty_box box, float size, ty_locator *locate,
                   const void *context) {
    ty_scene *scene = easel->scene;
    const ty_json *marks = easel->frame->marks;
    if (!marks || marks->type != TY_JSON_ARRAY)
        return;
    const ty_box outer = scene->in_cells ? box : ty_narrow_clip(scene, box);
    int count = 0;
    TY_JSON_EACH (json, marks) {
        if (++count > TY_MOST_MARKS)
            break;
        const ty_json *at = ty_json_get(json, "at"), *to = ty_json_get(json, "to");
        mark it = {.colour = colour_of(json, easel->theme->accent)};
        if (!at || !locate(context, at, &it.at))
            continue;
        it.has_end = to && locate(context, to, &it.to);
        ty_span_copy(label_of(json), it.text, sizeof it.text);
        if (scene->in_cells) {
            print_mark(scene, box, it.at, it.text, (int)size);
            if (it.has_end)
                print_mark(scene, box, it.to, "", (int)size);
        } else if (ty_box_holds(box, it.at.x, it.at.y) ||
                   (it.has_end && ty_box_holds(box, it.to.x, it.to.y))) {
            draw_mark(scene, &it, size);
        }
    }
    if (!scene->in_cells)
        ty_draw_clip(scene, outer);
}
