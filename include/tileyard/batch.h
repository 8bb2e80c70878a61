/* Many games stepped at once, with observations as tensors. */
#ifndef TILEYARD_BATCH_H
#define TILEYARD_BATCH_H

#include "tileyard/state.h"

typedef struct ty_encoder {
    const char *help;
} ty_encoder;

#endif
