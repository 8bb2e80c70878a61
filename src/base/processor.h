/* What the processor that is running the program can do. */
#ifndef TY_BASE_PROCESSOR_H
#define TY_BASE_PROCESSOR_H

#include <stdbool.h>

static inline bool ty_has_avx2(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

#endif
