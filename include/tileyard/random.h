/* Repeatable random numbers and hashes, the same on every machine. */
#ifndef TILEYARD_RANDOM_H
#define TILEYARD_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SplitMix64. Replays depend on every bit of it. */
typedef struct ty_rng {
    uint64_t counter;
} ty_rng;

static inline uint64_t ty_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline ty_rng ty_rng_seeded(uint64_t seed) { return (ty_rng){ty_scramble(seed)}; }

static inline uint64_t ty_rng_next(ty_rng *rng) {
    rng->counter += 0x9e3779b97f4a7c15U;
    return ty_scramble(rng->counter);
}

/* From 0 to count - 1, each equally likely (Lemire's method). `count` is at least 1. */
static inline int ty_rng_below(ty_rng *rng, int count) {
    const uint32_t range = (uint32_t)count;
    uint64_t product;
    do
        product = (ty_rng_next(rng) >> 32) * range;
    while ((uint32_t)product < range && (uint32_t)product < (0U - range) % range);
    return (int)(product >> 32);
}

/* From low to high, both included. */
static inline int ty_rng_between(ty_rng *rng, int low, int high) {
    return low + ty_rng_below(rng, high - low + 1);
}

static inline bool ty_rng_percent(ty_rng *rng, int percent) {
    return ty_rng_below(rng, 100) < percent;
}

/* Folds one more value into a hash. Not for secrets: it can be run backwards. */
static inline uint64_t ty_hash(uint64_t hash, int64_t value) {
    return ty_scramble(hash + 0x9e3779b97f4a7c15U + (uint64_t)value);
}

uint64_t ty_hash_values(uint64_t hash, const int64_t *values, int count);
uint64_t ty_hash_bytes(uint64_t hash, const void *bytes, size_t length);

/* The seed of a separate stream, such as ("ranking", 0) or ("bot", seat). */
uint64_t ty_seed_for(uint64_t seed, const char *purpose, int64_t index);

#endif
