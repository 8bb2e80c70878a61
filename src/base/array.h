/* Arrays that grow. */
#ifndef TY_BASE_ARRAY_H
#define TY_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Gives `items` room for `needed`, which may move it, and updates `room`. False if memory ran out,
 * which leaves the array as it was. */
#define TY_RESERVE(items, room, needed) ty_array_reserve(&(items), &(room), needed, sizeof *(items))
/* The same for one more than `count`, and then adds that item. */
#define TY_APPEND(items, count, room, ...)                                                         \
    (TY_RESERVE(items, room, (count) + 1) && ((items)[(count)++] = (__VA_ARGS__), true))

bool ty_array_reserve(void *address_of_items, int *room, int needed, size_t item_size);

#endif
