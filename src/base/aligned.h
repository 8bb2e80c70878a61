/* Memory that starts on a cache line. Windows has no aligned_alloc. */
#ifndef TY_BASE_ALIGNED_H
#define TY_BASE_ALIGNED_H

#include <stddef.h>

/* It is zeroed. `alignment` is at most 128. NULL if memory ran out. */
void *ty_aligned_new(size_t alignment, size_t size);
void ty_aligned_free(void *memory);

#endif
