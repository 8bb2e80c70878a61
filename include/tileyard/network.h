/* Small neural networks that run on integers alone, so that every machine gets the same outputs.
 * docs/reference/weights.md describes their files. */
#ifndef TILEYARD_NETWORK_H
#define TILEYARD_NETWORK_H

#include <stdint.h>

#include "tileyard/error.h"

enum {
    TY_WEIGHTS_FORMAT = 1,
    TY_MAX_LAYERS = 8,
    TY_MAX_WIDTH = 512, /* with more inputs, a layer's sums could overflow 32 bits */
    TY_WEIGHTS_NAME_SIZE = 16,
    TY_LARGEST_WEIGHTS_FILE = 3 << 20,
    TY_NETWORK_ONE = 256 /* an output of 1.0 */
};

/* It never changes, so threads may share it. */
typedef struct ty_network {
    char game[TY_WEIGHTS_NAME_SIZE];
    char features[TY_WEIGHTS_NAME_SIZE]; /* names what the inputs and outputs mean */
    int inputs, outputs;
    uint32_t checksum;
    bool uses_avx2; /* set where the processor has it; clearing it changes only the speed */
    int layer_count;
    struct ty_layer *layers;
} ty_network;

/* Whether a file starts as a weights file does. */
bool ty_is_weights_file(const void *bytes, size_t length);
/* Reads the bytes of a weights file. NULL, with the reason, if they aren't a whole and sound one.
 */
ty_network *ty_network_read(const void *bytes, size_t length, ty_error *error);
/* Reads a file from the project's weights/ folder, such as "ctf.weights". NULL if there is none, or
 * if memory ran out. */
ty_network *ty_network_shipped(const char *name);
/* Whether the bytes are those of one of these files. */
bool ty_is_shipped_weights(const void *bytes, size_t length);
void ty_network_free(ty_network *network);

/* Takes `network->inputs` numbers, and gives `network->outputs` in units of 1 / TY_NETWORK_ONE. */
void ty_network_run(const ty_network *network, const int8_t *inputs, int32_t *outputs);

#endif
