/* Turning 16-bit numbers into an observation's bytes, eight at a time. Every 64-bit processor has
 * vectors this short, and elsewhere the compiler makes do without. */
#ifndef TY_ENGINE_BATCH_LANES_H
#define TY_ENGINE_BATCH_LANES_H

#include "engine/batch_parts.h"

#if defined(__SSE2__)
#include <immintrin.h>
#endif

typedef int8_t ty_bytes __attribute__((vector_size(TY_WORD)));
typedef int16_t ty_lanes __attribute__((vector_size(2 * TY_WORD)));

typedef uint32_t ty_pairs __attribute__((vector_size(sizeof(ty_lanes)))); /* of lanes */

static inline int8_t ty_saturate(int value) { return (int8_t)ty_clamp(value, INT8_MIN, INT8_MAX); }

static inline ty_lanes ty_lanes_at(const void *place) {
    ty_lanes lanes;
    memcpy(&lanes, place, sizeof lanes);
    return lanes;
}

static inline ty_bytes ty_bytes_at(const void *place) {
    ty_bytes bytes;
    memcpy(&bytes, place, sizeof bytes);
    return bytes;
}

static inline void ty_put_bytes(void *place, ty_bytes bytes) {
    memcpy(place, &bytes, sizeof bytes);
}

static inline uint32_t ty_point_bits(ty_point at) {
    uint32_t bits;
    memcpy(&bits, &at, sizeof bits);
    return bits;
}

/* The coordinates of four points. */
static inline ty_lanes ty_lanes_of(ty_point a, ty_point b, ty_point c, ty_point d) {
    return (ty_lanes)(ty_pairs){ty_point_bits(a), ty_point_bits(b), ty_point_bits(c),
                                ty_point_bits(d)};
}

static inline ty_bytes ty_saturate_lanes(ty_lanes lanes) {
    ty_bytes bytes;
#if defined(__SSE2__)
    const __m128i packed = _mm_packs_epi16((__m128i)lanes, (__m128i)lanes);
    memcpy(&bytes, &packed, sizeof bytes);
#else
    for (int lane = 0; lane < TY_WORD; lane++)
        bytes[lane] = ty_saturate(lanes[lane]);
#endif
    return bytes;
}

/* For showing a part of `whole` in 127ths with no division: pass the result to ty_share. */
static inline uint64_t ty_share_scale(int whole) {
    return (((uint64_t)INT8_MAX << 32) + (uint64_t)whole - 1) / (uint64_t)whole;
}

static inline int8_t ty_share(int part, uint64_t scale) {
    return (int8_t)ty_min((int)(((uint64_t)ty_max(part, 0) * scale) >> 32), INT8_MAX);
}

#endif
