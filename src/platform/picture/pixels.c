#include "platform/picture/pixels.h"

#include <string.h>

enum { RED_AND_BLUE = 0xff00ff, GREEN = 0x00ff00, WHITE = 0xffffff, WHOLE = 256, BLOCK = 8 };

/* From 0..255 to 0..256, so that a shift can stand for the division. */
static uint32_t weight_of(uint32_t alpha) { return alpha + (alpha >> 7); }

/* Red and blue lie far enough apart to share a multiplication. */
static uint32_t blend(uint32_t under, uint32_t over, uint32_t weight) {
    const uint32_t rest = WHOLE - weight;
    const uint32_t outer = (over & RED_AND_BLUE) * weight + (under & RED_AND_BLUE) * rest;
    const uint32_t inner = (over & GREEN) * weight + (under & GREEN) * rest;
    return (outer >> 8 & RED_AND_BLUE) | (inner >> 8 & GREEN);
}

static uint32_t rgb_of(SDL_Color colour) {
    return (uint32_t)colour.r << 16 | (uint32_t)colour.g << 8 | colour.b;
}

/* Compilers turn a loop of a fixed length into vector instructions even at -O2. */
static void blend_row(uint32_t *row, int width, uint32_t rgb, uint32_t weight) {
    for (; width >= BLOCK; width -= BLOCK, row += BLOCK)
        for (int x = 0; x < BLOCK; x++)
            row[x] = blend(row[x], rgb, weight);
    for (int x = 0; x < width; x++)
        row[x] = blend(row[x], rgb, weight);
}

void ty_pixels_fill(SDL_Surface *target, SDL_Rect area, SDL_Color colour) {
    const uint32_t *first = ty_surface_row(target, area.y) + area.x;
    for (int y = 0; y < area.h; y++) {
        uint32_t *row = ty_surface_row(target, area.y + y) + area.x;
        if (y > 0 && colour.a == SDL_ALPHA_OPAQUE)
            memcpy(row, first, (size_t)area.w * sizeof *row);
        else
            blend_row(row, area.w, rgb_of(colour), weight_of(colour.a));
    }
}

static uint32_t tinted(uint32_t pixel, SDL_Color tint) {
    return rgb_of((SDL_Color){(Uint8)((pixel >> 16 & 0xff) * weight_of(tint.r) >> 8),
                              (Uint8)((pixel >> 8 & 0xff) * weight_of(tint.g) >> 8),
                              (Uint8)((pixel & 0xff) * weight_of(tint.b) >> 8)});
}

static void draw_row(uint32_t *row, const uint32_t *source, int width, SDL_Color tint) {
    const uint32_t strength = weight_of(tint.a);
    const bool plain = rgb_of(tint) == WHITE;
    for (int x = 0; x < width; x++) {
        const uint32_t alpha = ty_pixel_alpha(source[x]);
        if (alpha != SDL_ALPHA_TRANSPARENT)
            row[x] = blend(row[x], plain ? source[x] : tinted(source[x], tint),
                           weight_of(alpha) * strength >> 8);
    }
}

void ty_pixels_draw(SDL_Surface *target, SDL_Rect area, const ty_image *image, SDL_Point from,
                    SDL_Color tint) {
    const bool covers = image->opaque && tint.a == SDL_ALPHA_OPAQUE && rgb_of(tint) == WHITE;
    for (int y = 0; y < area.h; y++) {
        uint32_t *row = ty_surface_row(target, area.y + y) + area.x;
        const uint32_t *source = ty_surface_row(image->surface, from.y + y) + from.x;
        if (covers)
            memcpy(row, source, (size_t)area.w * sizeof *row);
        else
            draw_row(row, source, area.w, tint);
    }
}
