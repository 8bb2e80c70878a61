/* Boxes and colours. */
#include <math.h>

#include "tileyard/scene.h"

static float within(float value, float low, float high) { return fmaxf(low, fminf(value, high)); }

ty_colour ty_fade(ty_colour colour, float opacity) {
    const float alpha = (float)(colour & 0xffU) * within(opacity, 0, 1);
    return (colour & 0xffffff00U) | (ty_colour)lroundf(alpha);
}

ty_colour ty_mix(ty_colour a, ty_colour b, float part) {
    part = within(part, 0, 1);
    ty_colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const float from = (float)((a >> shift) & 0xffU), to = (float)((b >> shift) & 0xffU);
        mixed |= (ty_colour)lroundf(from + (to - from) * part) << shift;
    }
    return mixed;
}

ty_box ty_centred(ty_box box, float width, float height) {
    return (ty_box){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                    height};
}

ty_box ty_inset(ty_box box, float across, float down) {
    return ty_centred(box, fmaxf(0, box.width - 2 * across), fmaxf(0, box.height - 2 * down));
}

ty_box ty_overlap(ty_box a, ty_box b) {
    const float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (ty_box){x, y, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - x),
                    fmaxf(0, fminf(a.y + a.height, b.y + b.height) - y)};
}

bool ty_box_holds(ty_box box, float x, float y) {
    return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

ty_box ty_cut_top(ty_box *rest, float height) {
    const ty_box strip = {rest->x, rest->y, rest->width, within(height, 0, rest->height)};
    rest->y += strip.height;
    rest->height -= strip.height;
    return strip;
}

ty_box ty_cut_bottom(ty_box *rest, float height) {
    height = within(height, 0, rest->height);
    rest->height -= height;
    return (ty_box){rest->x, rest->y + rest->height, rest->width, height};
}

ty_box ty_cut_left(ty_box *rest, float width) {
    const ty_box strip = {rest->x, rest->y, within(width, 0, rest->width), rest->height};
    rest->x += strip.width;
    rest->width -= strip.width;
    return strip;
}

ty_box ty_cut_right(ty_box *rest, float width) {
    width = within(width, 0, rest->width);
    rest->width -= width;
    return (ty_box){rest->x + rest->width, rest->y, width, rest->height};
}
