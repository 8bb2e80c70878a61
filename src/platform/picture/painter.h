/* Paints a scene's shapes with an SDL renderer, on a graphics card or in software alike. */
#ifndef TY_PICTURE_PAINTER_H
#define TY_PICTURE_PAINTER_H

#include <SDL.h>

#include "tileyard/scene.h"

typedef struct ty_painter ty_painter;

/* It needs neither a display nor SDL_Init. Free it before the renderer that it painted with. */
ty_painter *ty_painter_new(ty_error *error);
void ty_painter_free(ty_painter *painter);

/* A ty_measure whose context is the painter. */
float ty_painter_measure(void *painter, const char *text, float size, bool bold);

/* Where a frame goes: a renderer, and if it is a software one, the surface that it draws on. */
typedef struct ty_target {
    SDL_Renderer *renderer;
    SDL_Surface *surface;
} ty_target;

/* Paints the whole frame at `scale` pixels a point, always with the same renderer. With a NULL
 * renderer it only prepares the frame's pictures, which another thread may do while the window
 * opens. */
void ty_painter_paint(ty_painter *painter, ty_target target, const ty_scene *scene, float scale);
/* Drops every cached picture, for when the graphics card has lost them. */
void ty_painter_forget(ty_painter *painter);

#endif
