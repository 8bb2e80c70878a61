/* Makes the images that the painter caches. Sizes are in pixels. Each function returns a new
 * ARGB8888 surface, or NULL if it can't. */
#ifndef TY_PICTURE_RASTERISE_H
#define TY_PICTURE_RASTERISE_H

#include <SDL.h>

#include "tileyard/text.h"

/* An SVG with a viewBox, stretched to the size, then flipped, then turned clockwise. */
SDL_Surface *ty_rasterise_svg(ty_span svg, int width, int height, bool flip, int quarter_turns);

/* A white box with round corners; only its rim if `stroke` is above 0. */
SDL_Surface *ty_rasterise_box(int width, int height, float radius, int stroke);

/* The part within `area` of a white line with round ends. */
SDL_Surface *ty_rasterise_line(SDL_Rect area, SDL_FPoint from, SDL_FPoint to, float stroke);

#endif
