/* A queue that hands out the lowest key first. */
#ifndef TY_BASE_HEAP_H
#define TY_BASE_HEAP_H

#include <stdbool.h>
#include <stdint.h>

/* Start it as {0}. Callers pack a rank into a key's high bits and an item into its low ones, so
 * that ties are broken in the same way everywhere. */
typedef struct ty_heap {
    uint64_t *keys;
    int count, room;
} ty_heap;

/* False if memory ran out. */
bool ty_heap_push(ty_heap *heap, uint64_t key);
/* The heap must not be empty. */
uint64_t ty_heap_pop(ty_heap *heap);
void ty_heap_free(ty_heap *heap);

#endif
