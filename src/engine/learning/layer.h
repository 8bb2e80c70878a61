/* One layer of a network, as it lies in memory. */
#ifndef TY_ENGINE_LEARNING_LAYER_H
#define TY_ENGINE_LEARNING_LAYER_H

#include "tileyard/network.h"

enum { TY_BLOCK = 32 /* outputs that are summed together */, TY_SCALE_BITS = 24 };

/* The weights from two neighbouring inputs to a block of outputs: the shape that one vector
 * instruction multiplies and adds. */
typedef struct ty_weight_block {
    int16_t weights[TY_BLOCK][2];
} ty_weight_block;

typedef struct ty_layer {
    int inputs, outputs;
    int32_t scales[TY_MAX_WIDTH], biases[TY_MAX_WIDTH]; /* by output */
    ty_weight_block *blocks; /* by block of outputs, and then by pair of inputs; padded with 0 */
} ty_layer;

static inline int ty_pair_count(const ty_layer *layer) { return (layer->inputs + 1) / 2; }
static inline int ty_block_count(const ty_layer *layer) {
    return (layer->outputs + TY_BLOCK - 1) / TY_BLOCK;
}

#endif
