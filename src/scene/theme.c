/* The shared palette and type scale; docs/contributors/art.md explains them. */
#include <math.h>

#include "tileyard/scene.h"

static const ty_theme USUAL = {
    .backdrop = 0x141824ffU,
    .panel = 0x1e2435ffU,
    .raised = 0x2b3349ffU,
    .edge = 0x414b68ffU,
    .text = 0xf4f0e6ffU,
    .muted = 0xa3abc2ffU,
    .accent = 0xffc24bffU,
    .on_accent = 0x1b1a24ffU,
    .good = 0x6fd99affU,
    .warning = 0xffa64dffU,
    .danger = 0xff7a70ffU,
    .teams = {0xff7566ffU, 0x5cb2ffffU},
    .small = 13,
    .body = 16,
    .heading = 22,
    .title = 36,
};

static const ty_theme HIGH_CONTRAST = {
    .high_contrast = true,
    .backdrop = 0x000000ffU,
    .panel = 0x0c0c0cffU,
    .raised = 0x222222ffU,
    .edge = 0xffffffffU,
    .text = 0xffffffffU,
    .muted = 0xe0e0e0ffU,
    .accent = 0xffe600ffU,
    .on_accent = 0x000000ffU,
    .good = 0x4dff88ffU,
    .warning = 0xffb340ffU,
    .danger = 0xff9494ffU,
    .teams = {0xff9a80ffU, 0x70d0ffffU},
    .small = 14,
    .body = 17,
    .heading = 22,
    .title = 36,
};

const ty_theme *ty_theme_for(bool high_contrast) { return high_contrast ? &HIGH_CONTRAST : &USUAL; }

float ty_scene_scale(const ty_scene *scene) {
    const float long_side = 800, short_side = 600, least = 0.875F, steps = 8;
    if (scene->in_cells)
        return 1;
    const float fit = fminf(fmaxf(scene->width, scene->height) / long_side,
                            fminf(scene->width, scene->height) / short_side);
    /* A larger screen also shows more, so text grows more slowly than the window; in steps, so
     * that dragging a window's corner doesn't ask for a new font at every pixel. */
    const float scale = fit > 1 ? 1 + (fit - 1) * 0.8F : fit;
    return fmaxf(least, floorf(scale * steps) / steps);
}
