#include "tileyard/random.h"

#include <string.h>

uint64_t ty_hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    const uint8_t *byte = bytes;
    uint64_t word = 0;
    /* Eight bytes at a time, packed by hand so that the machine's byte order doesn't matter. */
    for (size_t i = 0; i < length; i++) {
        word = word << 8 | byte[i];
        if (i % 8 == 7 || i == length - 1) {
            hash = ty_hash(hash, (int64_t)word);
            word = 0;
        }
    }
    return ty_hash(hash, (int64_t)length);
}

uint64_t ty_seed_for(uint64_t seed, const char *purpose, int64_t index) {
    return ty_hash(ty_hash_bytes(ty_scramble(seed), purpose, strlen(purpose)), index);
}

uint64_t ty_hash_values(uint64_t hash, const int64_t *values, int count) {
    for (int i = 0; i < count; i++)
        hash = ty_hash(hash, values[i]);
    return hash;
}
