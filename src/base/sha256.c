#include "base/sha256.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 64, LENGTH_BYTES = 8, SEED_BITS = 53 };

/* The fractions of the cube roots of the first primes. */
static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

ty_sha256 ty_sha256_start(void) {
    /* The fractions of their square roots. */
    return (ty_sha256){.words = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                                 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
}

static uint32_t rotate(uint32_t bits, int by) { return bits >> by | bits << (32 - by); }

static void expand(const uint8_t *block, uint32_t schedule[ROUNDS]) {
    for (int i = 0; i < 16; i++, block += 4)
        schedule[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int i = 16; i < ROUNDS; i++) {
        const uint32_t far = schedule[i - 15], near = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) +
                      schedule[i - 7] + (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
}

/* The letters are the standard's. */
static void compress(ty_sha256 *hash) {
    uint32_t schedule[ROUNDS];
    expand(hash->block, schedule);
    uint32_t *words = hash->words;
    uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
    uint32_t e = words[4], f = words[5], g = words[6], h = words[7];
    for (int i = 0; i < ROUNDS; i++) {
        const uint32_t t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
                            ((e & f) ^ (~e & g)) + round_constants[i] + schedule[i];
        const uint32_t t2 =
            (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + t1;
        d = c, c = b, b = a, a = t1 + t2;
    }
    const uint32_t mixed[8] = {a, b, c, d, e, f, g, h};
    for (int i = 0; i < 8; i++)
        words[i] += mixed[i];
}

void ty_sha256_add(ty_sha256 *hash, const void *bytes, size_t length) {
    const uint8_t *next = bytes;
    while (length > 0) {
        const size_t used = hash->length % TY_SHA256_BLOCK, room = TY_SHA256_BLOCK - used;
        const size_t taken = length < room ? length : room;
        memcpy(hash->block + used, next, taken);
        hash->length += taken;
        next += taken;
        length -= taken;
        if (taken == room)
            compress(hash);
    }
}

static void add_number(ty_sha256 *hash, uint64_t number) {
    for (int shift = 56; shift >= 0; shift -= 8)
        ty_sha256_add(hash, &(uint8_t){(uint8_t)(number >> shift)}, 1);
}

static void pad(ty_sha256 *hash) {
    const uint64_t bits = hash->length * 8;
    ty_sha256_add(hash, "\x80", 1);
    while (hash->length % TY_SHA256_BLOCK != TY_SHA256_BLOCK - LENGTH_BYTES)
        ty_sha256_add(hash, "", 1);
    add_number(hash, bits);
}

void ty_sha256_finish(ty_sha256 *hash, char digest[TY_DIGEST_SIZE]) {
    pad(hash);
    for (int i = 0; i < 8; i++)
        snprintf(digest + i * 8, TY_DIGEST_SIZE - i * 8, "%08" PRIx32, hash->words[i]);
}

uint64_t ty_one_way_seed(uint64_t seed, const char *purpose, int64_t index) {
    ty_sha256 hash = ty_sha256_start();
    add_number(&hash, seed);
    add_number(&hash, (uint64_t)index);
    ty_sha256_add(&hash, purpose, strlen(purpose));
    pad(&hash);
    return ((uint64_t)hash.words[0] << 32 | hash.words[1]) >> (64 - SEED_BITS);
}
