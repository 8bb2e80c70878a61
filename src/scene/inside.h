/* What the files of this folder share. */
#ifndef TY_SCENE_INSIDE_H
#define TY_SCENE_INSIDE_H

#include "tileyard/scene.h"

enum { TY_ELLIPSIS = 0x2026, TY_LONGEST_FORMATTED = 512 };

/* The new last shape, or NULL if memory ran out. */
ty_shape *ty_scene_add(ty_scene *scene, ty_shape shape);
/* Keeps a printable copy of the text, followed by `ending`, and returns its offset. */
uint32_t ty_scene_keep(ty_scene *scene, ty_span text, const char *ending);
/* The sprite's number, or -1. */
int ty_sprite_find(const char *name, int sprite_count);

static inline bool ty_glyph_is_control(uint32_t glyph) {
    return glyph < ' ' || (glyph >= 0x7f && glyph < 0xa0);
}
/* The cells that a character takes in a terminal: 0, 1 or 2. */
int ty_glyph_cells(uint32_t glyph);
/* The nearest ASCII character. */
char ty_glyph_in_ascii(uint32_t glyph);

/* Breaks text into lines, for shapes and cells alike. */
typedef struct ty_wrapper {
    ty_span rest;
    float width;
    float (*measure)(const void *context, ty_span text);
    const void *context;
} ty_wrapper;

/* Takes the next line off `rest`. False once there is none. */
bool ty_wrap_line(ty_wrapper *wrapper, ty_span *line);
/* The longest start of `text`, in whole characters, that is no wider than the wrapper. */
ty_span ty_wrap_cut(const ty_wrapper *wrapper, ty_span text);

#endif
