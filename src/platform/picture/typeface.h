/* Measuring and drawing text in the embedded font. */
#ifndef TY_PICTURE_TYPEFACE_H
#define TY_PICTURE_TYPEFACE_H

#include <SDL.h>

#include "tileyard/error.h"

typedef struct ty_typeface ty_typeface;

/* The libraries must outlive it. */
ty_typeface *ty_typeface_new(bool bold, ty_error *error);
void ty_typeface_free(ty_typeface *face);

/* The width of a line, in the unit of `size`. It leaves out kerning, and so errs on the wide side.
 */
float ty_typeface_width(ty_typeface *face, const char *text, float size);
/* A line of white text `size` pixels high as a new ARGB8888 surface, or NULL. */
SDL_Surface *ty_typeface_draw(ty_typeface *face, const char *text, float size, int *baseline);

#endif
