#include "platform/picture/rasterise.h"

#include <SDL_image.h>
#include <math.h>
#include <string.h>

#include "platform/picture/image_cache.h"

/* SDL2_image keeps an SVG's proportions and may round its size up. Giving the root element the
 * size in pixels, after its own attributes so that ours win, gets exactly what is asked for. */
static SDL_Surface *rasterise(ty_span svg, int width, int height) {
    const char *root = strstr(svg.data, "<svg");
    const char *root_end = root ? strchr(root, '>') : NULL;
    if (!root_end)
        return NULL;
    ty_text sized = {0};
    ty_text_add_bytes(&sized, root, (size_t)(root_end - root));
    ty_text_printf(&sized, " width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\"%s", width,
                   height, root_end);
    SDL_RWops *source = sized.failed ? NULL : SDL_RWFromConstMem(sized.data, (int)sized.length);
    SDL_Surface *drawn = source ? IMG_LoadSVG_RW(source) : NULL;
    if (source)
        SDL_RWclose(source);
    ty_text_free(&sized);
    SDL_Surface *converted =
        drawn ? SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(drawn);
    return converted;
}

static SDL_Surface *oriented(const SDL_Surface *source, bool flip, int quarter_turns) {
    const bool sideways = quarter_turns % 2 != 0;
    SDL_Surface *result =
        ty_surface_new(sideways ? source->h : source->w, sideways ? source->w : source->h);
    for (int y = 0; result && y < source->h; y++)
        for (int x = 0; x < source->w; x++) {
            const int left = flip ? source->w - 1 - x : x;
            const int right = source->w - 1 - left, below = source->h - 1 - y;
            const SDL_Point places[] = {{left, y}, {below, left}, {right, below}, {y, right}};
            const SDL_Point to = places[quarter_turns];
            ty_surface_row(result, to.y)[to.x] = ty_surface_row(source, y)[x];
        }
    return result;
}

SDL_Surface *ty_rasterise_svg(ty_span svg, int width, int height, bool flip, int quarter_turns) {
    SDL_Surface *upright = rasterise(svg, width, height);
    if (!upright || (!flip && quarter_turns == 0))
        return upright;
    SDL_Surface *result = oriented(upright, flip, quarter_turns);
    SDL_FreeSurface(upright);
    return result;
}

/* How much of a pixel a shape covers, when its centre is this far outside the shape's edge. */
static float coverage(float distance) { return SDL_clamp(0.5F - distance, 0.0F, 1.0F); }

static uint32_t mask_pixel(float covered) {
    return ty_white_pixel((unsigned)lroundf(covered * SDL_ALPHA_OPAQUE));
}

/* From a point, measured from the middle of a rounded box, to its edge; negative inside. */
static float box_distance(SDL_FPoint point, float half_width, float half_height, float radius) {
    const float x = fabsf(point.x) - half_width + radius, y = fabsf(point.y) - half_height + radius;
    return (x > 0 && y > 0 ? sqrtf(x * x + y * y) : SDL_max(x, y)) - radius;
}

SDL_Surface *ty_rasterise_box(int width, int height, float radius, int stroke) {
    SDL_Surface *surface = ty_surface_new(width, height);
    const float half_width = width / 2.0F, half_height = height / 2.0F;
    for (int y = 0; surface && y < height; y++)
        for (int x = 0; x < width; x++) {
            const SDL_FPoint point = {x + 0.5F - half_width, y + 0.5F - half_height};
            const float distance = box_distance(point, half_width, half_height, radius);
            const float hollow = stroke > 0 ? coverage(distance + stroke) : 0;
            ty_surface_row(surface, y)[x] = mask_pixel(coverage(distance) - hollow);
        }
    return surface;
}

SDL_Surface *ty_rasterise_line(SDL_Rect area, SDL_FPoint from, SDL_FPoint to, float stroke) {
    SDL_Surface *surface = ty_surface_new(area.w, area.h);
    const float dx = to.x - from.x, dy = to.y - from.y;
    const float length_squared = fmaxf(dx * dx + dy * dy, 1e-6F);
    const float strength = fminf(stroke, 1); /* a line thinner than a pixel is fainter instead */
    const float reach = fmaxf(stroke, 1) / 2;
    for (int y = 0; surface && y < area.h; y++)
        for (int x = 0; x < area.w; x++) {
            const float px = area.x + x + 0.5F - from.x, py = area.y + y + 0.5F - from.y;
            const float share = (px * dx + py * dy) / length_squared;
            const float along = SDL_clamp(share, 0.0F, 1.0F);
            const float off_x = px - along * dx, off_y = py - along * dy;
            const float distance = sqrtf(off_x * off_x + off_y * off_y) - reach;
            ty_surface_row(surface, y)[x] = mask_pixel(coverage(distance) * strength);
        }
    return surface;
}
