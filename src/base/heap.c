#include "base/heap.h"

#include <stdlib.h>

#include "base/array.h"

bool ty_heap_push(ty_heap *heap, uint64_t key) {
    if (!TY_RESERVE(heap->keys, heap->room, heap->count + 1))
        return false;
    uint64_t *keys = heap->keys;
    int hole = heap->count++;
    for (; hole > 0 && keys[(hole - 1) / 2] > key; hole = (hole - 1) / 2)
        keys[hole] = keys[(hole - 1) / 2];
    keys[hole] = key;
    return true;
}

uint64_t ty_heap_pop(ty_heap *heap) {
    uint64_t *keys = heap->keys;
    const uint64_t lowest = keys[0], last = keys[--heap->count];
    int hole = 0;
    for (int child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && keys[child + 1] < keys[child];
        if (keys[child] >= last)
            break;
        keys[hole] = keys[child];
    }
    keys[hole] = last;
    return lowest;
}

void ty_heap_free(ty_heap *heap) {
    free(heap->keys);
    *heap = (ty_heap){0};
}
