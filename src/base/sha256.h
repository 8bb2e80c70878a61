/* SHA-256 (FIPS 180-4), for hashes that must not be run backwards or forged. */
#ifndef TY_BASE_SHA256_H
#define TY_BASE_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { TY_SHA256_BLOCK = 64, TY_DIGEST_SIZE = 65 /* in hexadecimal, with a NUL */ };

typedef struct ty_sha256 {
    uint32_t words[8];
    uint8_t block[TY_SHA256_BLOCK];
    uint64_t length;
} ty_sha256;

ty_sha256 ty_sha256_start(void);
void ty_sha256_add(ty_sha256 *hash, const void *bytes, size_t length);
/* Ends the hash and writes it in hexadecimal. */
void ty_sha256_finish(ty_sha256 *hash, char digest[TY_DIGEST_SIZE]);

/* Like ty_seed_for, but the result tells nothing about `seed`. It has 53 bits, which JSON readers
 * keep exactly. */
uint64_t ty_one_way_seed(uint64_t seed, const char *purpose, int64_t index);

#endif
