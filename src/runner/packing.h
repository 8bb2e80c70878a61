/* Whole buffers through zlib. Each function appends, and returns false for damaged input. */
#ifndef TY_RUNNER_PACKING_H
#define TY_RUNNER_PACKING_H

#include "tileyard/text.h"

bool ty_gzip(ty_span bytes, ty_text *out);
bool ty_gunzip(ty_span bytes, ty_text *out);

#endif
