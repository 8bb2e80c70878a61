#include "platform/window/stamps.h"

#include <stdlib.h>

enum { BUDGET_BYTES = 48 << 20, BUDGET_COUNT = TY_STAMP_BUCKETS };

static size_t bytes_of(const ty_stamp *stamp) {
    return (size_t)stamp->width * (size_t)stamp->height * sizeof(uint32_t);
}

ty_stamp *ty_stamps_find(ty_stamps *stamps, uint64_t key) {
    for (ty_stamp *stamp = stamps->buckets[key % TY_STAMP_BUCKETS]; stamp; stamp = stamp->next)
        if (stamp->key == key) {
            stamp->last_frame = stamps->frame;
            return stamp;
        }
    return NULL;
}

/* Rounding leaves an edge pixel of a solid tile a shade short of opaque. */
static bool is_opaque(const SDL_Surface *surface) {
    enum { NEARLY_OPAQUE = 250 };
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            if (ty_pixel_alpha(ty_surface_row(surface, y)[x]) < NEARLY_OPAQUE)
                return false;
    return true;
}

ty_stamp *ty_stamps_add(ty_stamps *stamps, uint64_t key, SDL_Surface *surface) {
    ty_stamp *stamp = malloc(sizeof *stamp);
    if (!stamp) {
        SDL_FreeSurface(surface);
        return NULL;
    }
    ty_stamp **bucket = &stamps->buckets[key % TY_STAMP_BUCKETS];
    *stamp =
        (ty_stamp){.key = key, .surface = surface, .last_frame = stamps->frame, .next = *bucket};
    if (surface) {
        stamp->width = surface->w;
        stamp->height = surface->h;
        stamp->opaque = is_opaque(surface);
    }
    *bucket = stamp;
    stamps->bytes += bytes_of(stamp);
    stamps->count++;
    return stamp;
}

SDL_Texture *ty_stamp_texture(ty_stamp *stamp, SDL_Renderer *renderer) {
    if (stamp->surface && !stamp->texture)
        stamp->texture = SDL_CreateTextureFromSurface(renderer, stamp->surface);
    return stamp->texture;
}

static void forget(ty_stamps *stamps, bool even_those_in_use) {
    for (int i = 0; i < TY_STAMP_BUCKETS; i++)
        for (ty_stamp **link = &stamps->buckets[i]; *link;) {
            ty_stamp *stamp = *link;
            if (stamp->last_frame == stamps->frame && !even_those_in_use) {
                link = &stamp->next;
                continue;
            }
            *link = stamp->next;
            stamps->bytes -= bytes_of(stamp);
            stamps->count--;
            SDL_FreeSurface(stamp->surface);
            if (stamp->texture)
                SDL_DestroyTexture(stamp->texture);
            free(stamp);
        }
}

void ty_stamps_next_frame(ty_stamps *stamps) {
    if (stamps->bytes > BUDGET_BYTES || stamps->count > BUDGET_COUNT)
        forget(stamps, false);
    stamps->frame++;
}

void ty_stamps_clear(ty_stamps *stamps) { forget(stamps, true); }

SDL_Surface *ty_surface_new(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}
