#include "base/array.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

void *ty_array_grow(void *items, int *room, int needed, size_t item_size) {
    if (items && needed <= *room)
        return items;
    if (needed > INT_MAX / 2 || (size_t)needed > SIZE_MAX / 4 / item_size)
        return NULL;
    const int grown_room = needed < 8 ? 16 : 2 * needed;
    void *grown = realloc(items, (size_t)grown_room * item_size);
    if (grown)
        *room = grown_room;
    return grown;
}
