/* Arrays that grow. */
#ifndef TY_BASE_ARRAY_H
#define TY_BASE_ARRAY_H

#include <stddef.h>

/* Returns the array, perhaps moved, with room for `needed` items, and updates `room`. If memory
 * runs out it returns NULL and leaves the array as it was. */
void *ty_array_grow(void *items, int *room, int needed, size_t item_size);

#endif
