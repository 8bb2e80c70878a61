/* Views of a map: padding it once makes each view a few row copies, with no edges to check. */
#ifndef TY_ENGINE_BATCH_VIEW_H
#define TY_ENGINE_BATCH_VIEW_H

#include "engine/batch_parts.h"

/* A view of this side has rows that fit a word. */
enum { TY_NARROW_VIEW = TY_WORD - 1 };

/* The shape of a padded map. One row's right margin is the next one's left. */
typedef struct ty_padding {
    int stride;
    int origin; /* the index of square 0,0 */
    size_t size;
} ty_padding;

static inline ty_padding ty_padding_for(const ty_grid *map, int view) {
    const int radius = view / 2, stride = map->width + radius;
    const int squares = stride * (map->height + 2 * radius) + radius;
    return (ty_padding){stride, radius * stride + radius, (size_t)squares + TY_WORD};
}

/* The index of the top left corner of the view from a square. */
static inline int ty_view_corner(ty_padding padding, ty_point at) {
    return at.y * padding.stride + at.x;
}

static inline int ty_padded_index(ty_padding padding, ty_point at) {
    return padding.origin + ty_view_corner(padding, at);
}

/* Copies a view. It may spoil the byte that follows, so write that field later. */
static TY_ALWAYS_INLINE void ty_copy_view(int8_t *out, const int8_t *corner, int stride, int view) {
    if (view == TY_NARROW_VIEW) {
#pragma GCC unroll 7
        for (int row = 0; row < TY_NARROW_VIEW; row++, corner += stride)
            memcpy(out + row * TY_NARROW_VIEW, corner, TY_WORD);
    } else {
        for (int row = 0; row < view; row++, corner += stride)
            memcpy(out + row * view, corner, (size_t)view);
    }
}

/* For a solo game on a map: the directions that the rules allow, a bit each. */
static inline uint8_t ty_open_directions(const ty_level *level, const ty_state *state) {
    uint8_t open = 0;
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        open |= (level->game->refusal(level, state, 0, 0, move) == NULL) << move;
    return open;
}

#endif
