#include "platform/picture/painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/picture/pixels.h"
#include "platform/picture/rasterise.h"
#include "platform/picture/typeface.h"

enum {
    LARGEST_IMAGE = 8192, /* pixels a side; every graphics card of note takes that */
    FARTHEST_PIXEL = 1 << 24,
    LINE_PIECE = 48, /* a slanting line is cut into pieces, as its whole box is mostly empty */
    SUBPIXELS = 4
};

/* Half the height of a capital letter, as a share of the text's size. */
static const float HALF_CAPITAL = 0.36F;

struct ty_painter {
    ty_typeface *faces[2]; /* regular and bold */
    ty_image_cache cache;

    /* The frame in hand. */
    SDL_Renderer *renderer;
    SDL_Surface *surface; /* if its pixels can be written directly */
    float scale;
    SDL_Rect screen, visible;
};

ty_painter *ty_painter_new(ty_error *error) {
    ty_painter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        ty_out_of_memory(error);
        return NULL;
    }
    bool ok = true;
    for (int bold = 0; ok && bold < TY_COUNT(painter->faces); bold++) {
        painter->faces[bold] = ty_typeface_new(bold, error);
        ok = painter->faces[bold] != NULL;
    }
    if (ok)
        return painter;
    ty_painter_free(painter);
    return NULL;
}

void ty_painter_free(ty_painter *painter) {
    if (!painter)
        return;
    ty_image_cache_clear(&painter->cache);
    for (int i = 0; i < TY_COUNT(painter->faces); i++)
        ty_typeface_free(painter->faces[i]);
    free(painter);
}

void ty_painter_forget(ty_painter *painter) { ty_image_cache_clear(&painter->cache); }

float ty_painter_measure(void *painter, const char *text, float size, bool bold) {
    return ty_typeface_width(((ty_painter *)painter)->faces[bold], text, size);
}

/* The small bias sends an edge that two tiles each compute as a half to the same pixel. */
static int to_pixel(const ty_painter *painter, float points) {
    const float bias = 1.0F / 64;
    const float pixels = floorf(points * painter->scale + 0.5F + bias);
    return (int)fminf(fmaxf(pixels, -FARTHEST_PIXEL), FARTHEST_PIXEL);
}

/* Edges are rounded, not sizes, so boxes that touch in points touch in pixels. */
static SDL_Rect snapped(const ty_painter *painter, ty_box box) {
    const int left = to_pixel(painter, box.x), top = to_pixel(painter, box.y);
    return (SDL_Rect){left, top, to_pixel(painter, box.x + box.width) - left,
                      to_pixel(painter, box.y + box.height) - top};
}

static bool shows(const ty_painter *painter, SDL_Rect area) {
    return SDL_HasIntersection(&area, &painter->visible);
}

static SDL_Color channels(ty_colour colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                       (Uint8)colour};
}

static uint64_t key_of(ty_shape_kind kind, const int *numbers, int count) {
    uint64_t key = ty_hash(0, kind);
    for (int i = 0; i < count; i++)
        key = ty_hash(key, numbers[i]);
    return key;
}

static void fill(ty_painter *painter, SDL_Rect area, ty_colour colour) {
    if (!painter->renderer || !SDL_IntersectRect(&area, &painter->visible, &area))
        return;
    const SDL_Color c = channels(colour);
    if (painter->surface) {
        ty_pixels_fill(painter->surface, area, c);
        return;
    }
    SDL_SetRenderDrawBlendMode(painter->renderer,
                               c.a == SDL_ALPHA_OPAQUE ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(painter->renderer, c.r, c.g, c.b, c.a);
    SDL_RenderFillRect(painter->renderer, &area);
}

/* The image's texture, ready to be copied in a colour; NULL if there is nothing to copy. */
static SDL_Texture *tinted_texture(ty_painter *painter, ty_image *image, ty_colour colour) {
    SDL_Texture *texture =
        image && painter->renderer ? ty_image_texture(image, painter->renderer) : NULL;
    if (!texture)
        return NULL;
    const SDL_Color c = channels(colour);
    const bool covers = image->opaque && c.a == SDL_ALPHA_OPAQUE;
    SDL_SetTextureBlendMode(texture, covers ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(texture, c.r, c.g, c.b);
    SDL_SetTextureAlphaMod(texture, c.a);
    return texture;
}

/* Covers `area` with the part of the image that starts at `from`. */
static void draw_image_part(ty_painter *painter, ty_image *image, SDL_Point from, SDL_Rect area,
                            ty_colour colour) {
    SDL_Rect to;
    if (!image || !image->surface || !SDL_IntersectRect(&area, &painter->visible, &to))
        return;
    from = (SDL_Point){from.x + to.x - area.x, from.y + to.y - area.y};
    if (painter->surface)
        ty_pixels_draw(painter->surface, to, image, from, channels(colour));
    else if (tinted_texture(painter, image, colour))
        SDL_RenderCopy(painter->renderer, image->texture, &(SDL_Rect){from.x, from.y, to.w, to.h},
                       &to);
}

static void draw_image(ty_painter *painter, ty_image *image, int x, int y, ty_colour colour) {
    if (image)
        draw_image_part(painter, image, (SDL_Point){0},
                        (SDL_Rect){x, y, image->width, image->height}, colour);
}

/* Draws the quarters of a small rounded box of `size` at the corners of `area`. */
static void paint_corners(ty_painter *painter, SDL_Rect area, SDL_Point size, float radius,
                          int stroke, ty_colour colour) {
    const int numbers[] = {size.x, size.y, (int)(radius * SUBPIXELS), stroke};
    const uint64_t key = key_of(TY_SHAPE_RECT, numbers, TY_COUNT(numbers));
    ty_image *image = ty_image_cache_find(&painter->cache, key);
    if (!image)
        image = ty_image_cache_add(&painter->cache, key,
                                   ty_rasterise_box(size.x, size.y, radius, stroke));
    for (int corner = 0; corner < 4; corner++) {
        const bool right = corner % 2, bottom = corner / 2;
        SDL_Rect from = {right ? size.x / 2 : 0, bottom ? size.y / 2 : 0, (size.x + right) / 2,
                         (size.y + bottom) / 2};
        SDL_Rect to = {right ? area.x + area.w - from.w : area.x,
                       bottom ? area.y + area.h - from.h : area.y, from.w, from.h};
        draw_image_part(painter, image, (SDL_Point){from.x, from.y}, to, colour);
    }
}

/* No two pieces overlap, so a translucent box is even all over. */
static void paint_box(ty_painter *painter, SDL_Rect area, float radius, int stroke,
                      ty_colour colour) {
    if (!shows(painter, area))
        return;
    const int shorter = SDL_min(area.w, area.h);
    radius = fminf(fmaxf(radius, 0), SDL_min(shorter, LARGEST_IMAGE) / 2.0F);
    radius = floorf(radius * SUBPIXELS) / SUBPIXELS;
    if (2 * stroke >= shorter)
        stroke = 0;
    const int reach = SDL_max((int)ceilf(radius), stroke);
    const SDL_Point size = {SDL_min(2 * reach, area.w), SDL_min(2 * reach, area.h)};
    if (reach > 0)
        paint_corners(painter, area, size, radius, stroke, colour);

    const SDL_Rect middle = {area.x + size.x / 2, area.y + size.y / 2, area.w - size.x,
                             area.h - size.y};
    const int above = stroke ? stroke : size.y / 2, below = stroke ? stroke : (size.y + 1) / 2;
    fill(painter, (SDL_Rect){middle.x, area.y, middle.w, above}, colour);
    fill(painter, (SDL_Rect){middle.x, area.y + area.h - below, middle.w, below}, colour);
    fill(painter, (SDL_Rect){area.x, middle.y, stroke ? stroke : area.w, middle.h}, colour);
    fill(painter, (SDL_Rect){area.x + area.w - stroke, middle.y, stroke, middle.h}, colour);
}

static void paint_rect(ty_painter *painter, const ty_shape *shape) {
    SDL_Rect area = snapped(painter, shape->box);
    /* A hairline stays visible wherever it falls. */
    area.w += area.w == 0 && shape->box.width > 0;
    area.h += area.h == 0 && shape->box.height > 0;
    const int stroke = shape->stroke > 0 ? SDL_max(to_pixel(painter, shape->stroke), 1) : 0;
    paint_box(painter, area, shape->radius * painter->scale, stroke, shape->colour);
}

static void paint_line_piece(ty_painter *painter, SDL_Rect area, SDL_FPoint from, SDL_FPoint to,
                             float stroke, ty_colour colour) {
    if (!shows(painter, area))
        return;
    const int numbers[] = {area.w,
                           area.h,
                           (int)((from.x - area.x) * SUBPIXELS),
                           (int)((from.y - area.y) * SUBPIXELS),
                           (int)((to.x - area.x) * SUBPIXELS),
                           (int)((to.y - area.y) * SUBPIXELS),
                           (int)(stroke * SUBPIXELS)};
    const uint64_t key = key_of(TY_SHAPE_LINE, numbers, TY_COUNT(numbers));
    ty_image *image = ty_image_cache_find(&painter->cache, key);
    if (!image)
        image = ty_image_cache_add(&painter->cache, key, ty_rasterise_line(area, from, to, stroke));
    draw_image(painter, image, area.x, area.y, colour);
}

static float to_subpixel(const ty_painter *painter, float points) {
    return (float)to_pixel(painter, points * SUBPIXELS) / SUBPIXELS;
}

/* Cuts the line into strips across its longer direction, which is called `u` here. */
static void paint_slanting(ty_painter *painter, SDL_FPoint from, SDL_FPoint to, float stroke,
                           ty_colour colour) {
    const bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    const float u0 = steep ? from.y : from.x, u1 = steep ? to.y : to.x;
    const float v0 = steep ? from.x : from.y, v1 = steep ? to.x : to.y;
    const float slope = (v1 - v0) / (u1 - u0), low = fminf(u0, u1), high = fmaxf(u0, u1);
    const float margin = stroke / 2 * sqrtf(1 + slope * slope) + 1;
    const int end = (int)ceilf(high + margin);
    for (int u = (int)floorf(low - margin); u < end; u += LINE_PIECE) {
        const int length = SDL_min(LINE_PIECE, end - u);
        const float enters = v0 + slope * (SDL_clamp((float)u, low, high) - u0);
        const float leaves = v0 + slope * (SDL_clamp((float)(u + length), low, high) - u0);
        const int v = (int)floorf(fminf(enters, leaves) - margin);
        const int breadth = (int)ceilf(fmaxf(enters, leaves) + margin) - v;
        const SDL_Rect area =
            steep ? (SDL_Rect){v, u, breadth, length} : (SDL_Rect){u, v, length, breadth};
        paint_line_piece(painter, area, from, to, stroke, colour);
    }
}

static void paint_line(ty_painter *painter, const ty_shape *shape) {
    const ty_box box = shape->box;
    const SDL_FPoint from = {to_subpixel(painter, box.x), to_subpixel(painter, box.y)};
    const SDL_FPoint to = {to_subpixel(painter, box.x + box.width),
                           to_subpixel(painter, box.y + box.height)};
    if (from.x != to.x && from.y != to.y) {
        paint_slanting(painter, from, to, to_subpixel(painter, shape->stroke), shape->colour);
        return;
    }
    const int stroke = SDL_max(to_pixel(painter, shape->stroke), 1);
    const int left = (int)lroundf(fminf(from.x, to.x) - stroke / 2.0F);
    const int top = (int)lroundf(fminf(from.y, to.y) - stroke / 2.0F);
    const SDL_Rect area = {left, top, (int)lroundf(fabsf(to.x - from.x)) + stroke,
                           (int)lroundf(fabsf(to.y - from.y)) + stroke};
    paint_box(painter, area, stroke / 2.0F, 0, shape->colour);
}

static ty_image *sprite_image(ty_painter *painter, const ty_shape *shape, int width, int height,
                              int quarter_turns) {
    if (width < 1 || height < 1 || width > LARGEST_IMAGE || height > LARGEST_IMAGE)
        return NULL;
    const int numbers[] = {shape->sprite, width, height, shape->flip, quarter_turns};
    const uint64_t key = key_of(TY_SHAPE_SPRITE, numbers, TY_COUNT(numbers));
    ty_image *image = ty_image_cache_find(&painter->cache, key);
    if (image)
        return image;
    return ty_image_cache_add(
        &painter->cache, key,
        ty_rasterise_svg(ty_sprite_svg(shape->sprite), width, height, shape->flip, quarter_turns));
}

static void paint_tilted_sprite(ty_painter *painter, const ty_shape *shape) {
    const SDL_Rect area = {to_pixel(painter, shape->box.x), to_pixel(painter, shape->box.y),
                           to_pixel(painter, shape->box.width),
                           to_pixel(painter, shape->box.height)};
    const int swing = SDL_max(area.w, area.h) / 2;
    if (!shows(painter,
               (SDL_Rect){area.x - swing, area.y - swing, area.w + 2 * swing, area.h + 2 * swing}))
        return;
    SDL_Texture *texture =
        tinted_texture(painter, sprite_image(painter, shape, area.w, area.h, 0), shape->colour);
    if (!texture)
        return;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_RenderCopyEx(painter->renderer, texture, NULL, &area, shape->angle, NULL, SDL_FLIP_NONE);
    if (painter->surface)
        SDL_RenderFlush(painter->renderer); /* or later shapes would get there first */
}

/* Right angles are turned once, in the image, so that turned tiles stay sharp and seamless. */
static void paint_sprite(ty_painter *painter, const ty_shape *shape) {
    const float turns = fmodf(shape->angle, 360) / 90;
    if (turns != floorf(turns)) {
        paint_tilted_sprite(painter, shape);
        return;
    }
    const int quarter_turns = ((int)turns + 4) % 4;
    const bool sideways = quarter_turns % 2 != 0;
    ty_box box = shape->box;
    if (sideways) {
        const float shift = (box.width - box.height) / 2;
        box = (ty_box){box.x + shift, box.y - shift, box.height, box.width};
    }
    const SDL_Rect area = snapped(painter, box);
    if (!shows(painter, area))
        return;
    ty_image *image = sprite_image(painter, shape, sideways ? area.h : area.w,
                                   sideways ? area.w : area.h, quarter_turns);
    draw_image(painter, image, area.x, area.y, shape->colour);
}

static ty_image *text_image(ty_painter *painter, const char *text, float size, bool bold) {
    const int numbers[] = {(int)(2 * size), bold};
    const uint64_t key =
        ty_hash_bytes(key_of(TY_SHAPE_TEXT, numbers, TY_COUNT(numbers)), text, strlen(text));
    ty_image *image = ty_image_cache_find(&painter->cache, key);
    if (image)
        return image;
    int baseline = 0;
    image = ty_image_cache_add(&painter->cache, key,
                               ty_typeface_draw(painter->faces[bold], text, size, &baseline));
    if (image)
        image->baseline = baseline;
    return image;
}

static void paint_text(ty_painter *painter, const ty_shape *shape, const char *text) {
    const SDL_Rect area = snapped(painter, shape->box);
    if (!*text || !shows(painter, area))
        return;
    ty_image *image = text_image(painter, text, shape->size * painter->scale, shape->bold);
    if (!image)
        return;
    const int spare = area.w - image->width;
    const int indents[] = {
        [TY_ALIGN_LEFT] = 0, [TY_ALIGN_CENTRE] = spare / 2, [TY_ALIGN_RIGHT] = spare};
    const int baseline =
        to_pixel(painter, shape->box.y + shape->box.height / 2 + shape->size * HALF_CAPITAL);
    draw_image(painter, image, area.x + indents[shape->align], baseline - image->baseline,
               shape->colour);
}

static void set_clip(ty_painter *painter, ty_box box) {
    const SDL_Rect area = snapped(painter, box);
    const bool ends = box.width <= 0 || box.height <= 0;
    painter->visible = painter->screen;
    if (!ends && !SDL_IntersectRect(&area, &painter->screen, &painter->visible))
        painter->visible = (SDL_Rect){0};
    if (painter->renderer)
        SDL_RenderSetClipRect(painter->renderer, ends ? NULL : &painter->visible);
}

void ty_painter_paint(ty_painter *painter, ty_target target, const ty_scene *scene, float scale) {
    ty_image_cache_next_frame(&painter->cache);
    painter->renderer = target.renderer;
    const bool direct = target.surface && target.surface->format->format == SDL_PIXELFORMAT_RGB888;
    painter->surface = direct ? target.surface : NULL;
    painter->scale = scale;
    painter->screen = snapped(painter, (ty_box){0, 0, scene->width, scene->height});
    if (direct) { /* a window may have shrunk since the scene was drawn */
        painter->screen.w = SDL_min(painter->screen.w, target.surface->w);
        painter->screen.h = SDL_min(painter->screen.h, target.surface->h);
    }
    set_clip(painter, (ty_box){0});
    fill(painter, painter->screen, ty_theme_for(false)->backdrop);
    for (int i = 0; i < scene->shape_count; i++) {
        const ty_shape *shape = &scene->shapes[i];
        if (shape->kind == TY_SHAPE_CLIP)
            set_clip(painter, shape->box);
        else if (channels(shape->colour).a == SDL_ALPHA_TRANSPARENT)
            continue;
        else if (shape->kind == TY_SHAPE_RECT)
            paint_rect(painter, shape);
        else if (shape->kind == TY_SHAPE_LINE)
            paint_line(painter, shape);
        else if (shape->kind == TY_SHAPE_SPRITE)
            paint_sprite(painter, shape);
        else
            paint_text(painter, shape, ty_scene_string(scene, shape->text));
    }
}
