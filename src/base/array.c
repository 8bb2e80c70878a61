#include "base/array.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool ty_array_reserve(void *address_of_items, int *room, int needed, size_t item_size) {
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    if (items && needed <= *room)
        return true;
    if (needed > INT_MAX / 2 || (size_t)needed > SIZE_MAX / 4 / item_size)
        return false;
    const int grown_room = needed < 8 ? 16 : 2 * needed;
    if (!(items = realloc(items, (size_t)grown_room * item_size)))
        return false;
    memcpy(address_of_items, &items, sizeof items);
    *room = grown_room;
    return true;
}
