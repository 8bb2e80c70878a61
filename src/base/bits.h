/* Sets kept as bits. gcc and clang both have these built in. */
#ifndef TY_BASE_BITS_H
#define TY_BASE_BITS_H

#include <stdint.h>

/* The index of the lowest bit that is set; there must be one. */
static inline int ty_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int ty_bit_count(uint64_t bits) { return __builtin_popcountll(bits); }

#endif
