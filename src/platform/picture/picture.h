/* A picture in memory that scenes are painted on, with no display. */
#ifndef TY_PICTURE_PICTURE_H
#define TY_PICTURE_PICTURE_H

#include "tileyard/scene.h"

typedef struct ty_picture ty_picture;

/* The size is in pixels. */
ty_picture *ty_picture_new(int width, int height, ty_error *error);
void ty_picture_free(ty_picture *picture);

/* A ty_measure whose context is the picture. */
float ty_picture_measure(void *picture, const char *text, float size, bool bold);
/* Paints the scene, scaled to the picture's width. */
void ty_picture_paint(ty_picture *picture, const ty_scene *scene);
/* Row after row of 0x??RRGGBB. They change with the next painting. */
const uint32_t *ty_picture_pixels(const ty_picture *picture);
/* Writes a PNG file, atomically. */
bool ty_picture_save(const ty_picture *picture, const char *path, ty_error *error);

#endif
