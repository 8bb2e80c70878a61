/* How characters behave in a terminal. */
#ifndef TY_SCENE_GLYPHS_H
#define TY_SCENE_GLYPHS_H

#include "tileyard/text.h"

enum { TY_ELLIPSIS = 0x2026 };

static inline bool ty_glyph_is_control(uint32_t glyph) {
    return glyph < ' ' || (glyph >= 0x7f && glyph < 0xa0);
}
/* The cells that a character takes in a terminal: 0, 1 or 2. */
int ty_glyph_cells(uint32_t glyph);
/* The nearest ASCII character. */
char ty_glyph_in_ascii(uint32_t glyph);

#endif
