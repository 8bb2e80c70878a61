/* Weights files with made-up numbers, written as docs/reference/weights.md says. */
#ifndef TY_SUPPORT_WEIGHTS_FILE_H
#define TY_SUPPORT_WEIGHTS_FILE_H

#include "tileyard/policy.h"

static inline void add_number(ty_text *file, uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8)
        ty_text_add_char(file, (char)(number >> shift));
}

static inline void add_checksum(ty_text *file) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < file->length; i++) {
        crc ^= (uint8_t)file->data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xedb88320U : crc >> 1;
    }
    add_number(file, ~crc);
}

static inline void add_header(ty_text *file, const char *game, const char *features, int layers,
                              int inputs) {
    ty_text_add(file, "TYWEIGHT");
    add_number(file, TY_WEIGHTS_FORMAT);
    char names[2][TY_WEIGHTS_NAME_SIZE] = {{0}};
    memcpy(names[0], game, strlen(game));
    memcpy(names[1], features, strlen(features));
    ty_text_add_bytes(file, names, sizeof names);
    add_number(file, (uint32_t)layers);
    add_number(file, (uint32_t)inputs);
}

/* `widths` has the inputs, then each layer's outputs, and then 0. */
static inline ty_text random_weights(const char *game, const char *features, const int *widths,
                                     int largest_scale, ty_rng *rng) {
    ty_text file = {0};
    int layers = 0;
    while (widths[layers + 1])
        layers++;
    add_header(&file, game, features, layers, widths[0]);
    for (int layer = 0; layer < layers; layer++) {
        add_number(&file, (uint32_t)widths[layer + 1]);
        for (int output = 0; output < widths[layer + 1]; output++) {
            add_number(&file, (uint32_t)ty_rng_below(rng, largest_scale));
            add_number(&file, (uint32_t)ty_rng_between(rng, -TY_NETWORK_ONE, TY_NETWORK_ONE));
            for (int input = 0; input < widths[layer]; input++)
                ty_text_add_char(&file, (char)ty_rng_next(rng));
        }
    }
    add_checksum(&file);
    return file;
}

#endif
