/* A cache of stamps: the small pictures (a sprite at one size, a line of text, a rounded corner)
 * that a frame is put together from. */
#ifndef TY_WINDOW_STAMPS_H
#define TY_WINDOW_STAMPS_H

#include <SDL.h>

#include "tileyard/random.h"

typedef struct ty_stamp {
    uint64_t key;
    SDL_Surface *surface; /* NULL for an empty stamp */
    SDL_Texture *texture;
    int width, height;
    int baseline; /* of text, in pixels from the top */
    bool opaque;
    unsigned last_frame;
    struct ty_stamp *next;
} ty_stamp;

enum { TY_STAMP_BUCKETS = 4096 };

/* Start it as {0}. */
typedef struct ty_stamps {
    ty_stamp *buckets[TY_STAMP_BUCKETS];
    size_t bytes;
    int count;
    unsigned frame;
} ty_stamps;

/* NULL if no stamp has the key. */
ty_stamp *ty_stamps_find(ty_stamps *stamps, uint64_t key);
/* Takes over an ARGB8888 surface, or NULL for a picture that can't be made. NULL without memory. */
ty_stamp *ty_stamps_add(ty_stamps *stamps, uint64_t key, SDL_Surface *surface);
/* The stamp's texture, made on first use; NULL if it is empty. */
SDL_Texture *ty_stamp_texture(ty_stamp *stamp, SDL_Renderer *renderer);
/* Call between frames. A cache that has outgrown its budget forgets what is not on the screen. */
void ty_stamps_next_frame(ty_stamps *stamps);
void ty_stamps_clear(ty_stamps *stamps);

/* A new, clear surface in the stamps' format, or NULL; and the pixels of one of its rows. */
SDL_Surface *ty_surface_new(int width, int height);
static inline uint32_t *ty_surface_row(const SDL_Surface *surface, int y) {
    return (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
}

/* Masks and text are white, and get their colour as they are stamped. */
static inline uint32_t ty_white_pixel(unsigned alpha) { return alpha << 24 | 0xffffffU; }
static inline unsigned ty_pixel_alpha(uint32_t pixel) { return pixel >> 24; }

#endif
