/* Adding shapes and strings to a scene's memory. */
#ifndef TY_SCENE_STORAGE_H
#define TY_SCENE_STORAGE_H

#include "tileyard/scene.h"

enum { TY_LONGEST_FORMATTED = 512 };

/* The new last shape, or NULL if memory ran out. */
ty_shape *ty_scene_add(ty_scene *scene, ty_shape shape);
/* Keeps a printable copy of the text, followed by `ending`, and returns its offset. */
uint32_t ty_scene_keep(ty_scene *scene, ty_span text, const char *ending);
/* The sprite's number, or -1. */
int ty_sprite_find(const char *name, int sprite_count);

#endif
