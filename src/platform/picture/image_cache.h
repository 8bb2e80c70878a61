/* A cache of the small images (a sprite at one size, a line of text, a rounded corner)
 * that a frame is put together from. */
#ifndef TY_PICTURE_IMAGE_CACHE_H
#define TY_PICTURE_IMAGE_CACHE_H

#include <SDL.h>

#include "tileyard/random.h"

typedef struct ty_image {
    uint64_t key;
    SDL_Surface *surface; /* NULL for an empty image */
    SDL_Texture *texture;
    int width, height;
    int baseline; /* of text, in pixels from the top */
    bool opaque;
    unsigned last_frame;
    struct ty_image *next;
} ty_image;

enum { TY_CACHE_BUCKETS = 4096 };

/* Start it as {0}. */
typedef struct ty_image_cache {
    ty_image *buckets[TY_CACHE_BUCKETS];
    size_t bytes;
    int count;
    unsigned frame;
} ty_image_cache;

/* NULL if no image has the key. */
ty_image *ty_image_cache_find(ty_image_cache *cache, uint64_t key);
/* Takes over an ARGB8888 surface, or NULL for a picture that can't be made. NULL without memory. */
ty_image *ty_image_cache_add(ty_image_cache *cache, uint64_t key, SDL_Surface *surface);
/* The image's texture, made on first use; NULL if it is empty. */
SDL_Texture *ty_image_texture(ty_image *image, SDL_Renderer *renderer);
/* Call between frames. A cache that has outgrown its budget forgets what is not on the screen. */
void ty_image_cache_next_frame(ty_image_cache *cache);
void ty_image_cache_clear(ty_image_cache *cache);

/* A new, clear surface in the cache's format, or NULL; and the pixels of one of its rows. */
SDL_Surface *ty_surface_new(int width, int height);
static inline uint32_t *ty_surface_row(const SDL_Surface *surface, int y) {
    return (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
}

/* Masks and text are white, and get their colour as they are drawn. */
static inline uint32_t ty_white_pixel(unsigned alpha) { return alpha << 24 | 0xffffffU; }
static inline unsigned ty_pixel_alpha(uint32_t pixel) { return pixel >> 24; }

#endif
