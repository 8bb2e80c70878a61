#include "platform/picture/image_cache.h"

#include <stdlib.h>

enum { BUDGET_BYTES = 48 << 20, BUDGET_COUNT = TY_CACHE_BUCKETS };

static size_t bytes_of(const ty_image *image) {
    return (size_t)image->width * (size_t)image->height * sizeof(uint32_t);
}

ty_image *ty_image_cache_find(ty_image_cache *cache, uint64_t key) {
    for (ty_image *image = cache->buckets[key % TY_CACHE_BUCKETS]; image; image = image->next)
        if (image->key == key) {
            image->last_frame = cache->frame;
            return image;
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

ty_image *ty_image_cache_add(ty_image_cache *cache, uint64_t key, SDL_Surface *surface) {
    ty_image *image = malloc(sizeof *image);
    if (!image) {
        SDL_FreeSurface(surface);
        return NULL;
    }
    ty_image **bucket = &cache->buckets[key % TY_CACHE_BUCKETS];
    *image =
        (ty_image){.key = key, .surface = surface, .last_frame = cache->frame, .next = *bucket};
    if (surface) {
        image->width = surface->w;
        image->height = surface->h;
        image->opaque = is_opaque(surface);
    }
    *bucket = image;
    cache->bytes += bytes_of(image);
    cache->count++;
    return image;
}

SDL_Texture *ty_image_texture(ty_image *image, SDL_Renderer *renderer) {
    if (image->surface && !image->texture)
        image->texture = SDL_CreateTextureFromSurface(renderer, image->surface);
    return image->texture;
}

static void forget(ty_image_cache *cache, bool even_those_in_use) {
    for (int i = 0; i < TY_CACHE_BUCKETS; i++)
        for (ty_image **link = &cache->buckets[i]; *link;) {
            ty_image *image = *link;
            if (image->last_frame == cache->frame && !even_those_in_use) {
                link = &image->next;
                continue;
            }
            *link = image->next;
            cache->bytes -= bytes_of(image);
            cache->count--;
            SDL_FreeSurface(image->surface);
            if (image->texture)
                SDL_DestroyTexture(image->texture);
            free(image);
        }
}

void ty_image_cache_next_frame(ty_image_cache *cache) {
    if (cache->bytes > BUDGET_BYTES || cache->count > BUDGET_COUNT)
        forget(cache, false);
    cache->frame++;
}

void ty_image_cache_clear(ty_image_cache *cache) { forget(cache, true); }

SDL_Surface *ty_surface_new(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}
