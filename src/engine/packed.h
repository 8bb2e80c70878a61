/* For the innermost loops of the rules. */
#ifndef TY_ENGINE_PACKED_H
#define TY_ENGINE_PACKED_H

#include "tileyard/grid.h"

/* A point as one number. Comparing two of these takes one branch, which is seldom taken; ty_same
 * may take two, and the processor often guesses the first one wrong. */
static inline uint32_t ty_packed(ty_point at) {
    return (uint16_t)at.x | (uint32_t)(uint16_t)at.y << 16;
}

#endif
