/* Views of a map: padding it once makes each view a few row copies, with no edges to check. */
#ifndef TY_ENGINE_BATCH_VIEW_H
#define TY_ENGINE_BATCH_VIEW_H

#include "engine/batch_parts.h"

/* A view of this side has rows that fit a word. */
enum { TY_NARROW_VIEW = TY_WORD - 1 };
enum { TY_TWO_WORDS = 2 * TY_WORD };

/* The shape of a padded map. One row's right margin is the next one's left. */
typedef struct ty_padding {
    int stride;
    int origin; /* the index of square 0,0 */
    size_t size;
} ty_padding;

static inline ty_padding ty_padding_for(const ty_grid *map, int view) {
    const int radius = view / 2, stride = map->width + radius;
    const int squares = stride * (map->height + 2 * radius) + radius;
    return (ty_padding){stride, radius * stride + radius, (size_t)squares + TY_TWO_WORDS};
}

static inline int ty_padded_index(ty_padding padding, ty_point at) {
    return padding.origin + at.y * padding.stride + at.x;
}

/* Asks for a view's top, middle and bottom, which on a small map are all of it. */
static inline void ty_prefetch_view(const int8_t *middle, ptrdiff_t stride, int view) {
    __builtin_prefetch(middle - view / 2 * (stride + 1));
    __builtin_prefetch(middle);
    __builtin_prefetch(middle + view / 2 * (stride + 1));
}

/* Copies a view in whole words. It may spoil the 15 bytes that follow, so write those later. */
static TY_ALWAYS_INLINE void ty_copy_view(int8_t *out, const int8_t *middle, ptrdiff_t stride,
                                          int view) {
    const int8_t *corner = middle - view / 2 * (stride + 1);
#pragma GCC unroll 15
    for (int row = 0; row < view; row++, corner += stride, out += view) {
        if (view <= TY_WORD)
            memcpy(out, corner, TY_WORD);
        else
            for (int column = 0; column < view; column += TY_TWO_WORDS)
                memcpy(out + column, corner + column, TY_TWO_WORDS);
    }
}

#endif
