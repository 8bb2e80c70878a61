/* Filling and drawing images straight into an RGB888 surface. SDL's software renderer can do both,
 * but its loops are made for large, untinted areas, and a frame is mostly small or tinted ones. */
#ifndef TY_PICTURE_PIXELS_H
#define TY_PICTURE_PIXELS_H

#include "platform/picture/image_cache.h"

/* `area` must lie within the target. */
void ty_pixels_fill(SDL_Surface *target, SDL_Rect area, SDL_Color colour);
/* Covers `area` with the part of the image that starts at `from`, multiplied by `tint`. */
void ty_pixels_draw(SDL_Surface *target, SDL_Rect area, const ty_image *image, SDL_Point from,
                    SDL_Color tint);

#endif
