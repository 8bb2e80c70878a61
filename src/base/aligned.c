#include "base/aligned.h"

#include <stdint.h>
#include <stdlib.h>

/* The byte before the memory says how far back its block starts. */
void *ty_aligned_new(size_t alignment, size_t size) {
    uint8_t *block = size < SIZE_MAX - alignment ? calloc(size + alignment, 1) : NULL;
    if (!block)
        return NULL;
    const size_t skipped = alignment - (uintptr_t)block % alignment;
    block[skipped - 1] = (uint8_t)skipped;
    return block + skipped;
}

void ty_aligned_free(void *memory) {
    uint8_t *start = memory;
    if (start)
        free(start - start[-1]);
}
