/* Running a network. Each output is a weighted sum of the inputs, scaled, plus a bias. Between two
 * layers, a negative output becomes 0. */
#include "engine/learning/layer.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

/* Adds up the inputs, times their weights, for one block of a layer's outputs. */
typedef void block_summer(const ty_weight_block *blocks, const int16_t *inputs, int pairs,
                          int32_t sums[TY_BLOCK]);

static void sum_block(const ty_weight_block *blocks, const int16_t *inputs, int pairs,
                      int32_t sums[TY_BLOCK]) {
    int32_t totals[TY_BLOCK] = {0};
    for (int pair = 0; pair < pairs; pair++) {
        const int16_t first = inputs[2 * pair], second = inputs[2 * pair + 1];
        if (first == 0 && second == 0)
            continue;
        for (int output = 0; output < TY_BLOCK; output++)
            totals[output] +=
                blocks[pair].weights[output][0] * first + blocks[pair].weights[output][1] * second;
    }
    memcpy(sums, totals, sizeof totals);
}

/* Unsigned numbers wrap round in the same way everywhere, should a file's scales be absurd. */
static int32_t output_of(int32_t sum, int32_t scale, int32_t bias) {
    const uint64_t scaled = (uint64_t)((int64_t)sum * scale) + (1U << (TY_SCALE_BITS - 1));
    return (int32_t)((uint32_t)(scaled >> TY_SCALE_BITS) + (uint32_t)bias);
}

/* Whole blocks are worked out, so the inputs after a layer's last are always 0. */
static inline void run_layers(const ty_network *network, block_summer *sum, const int8_t *inputs,
                              int32_t *outputs) {
    int16_t values[TY_MAX_WIDTH + 1];
    int32_t results[TY_MAX_WIDTH];
    for (int i = 0; i < network->inputs; i++)
        values[i] = (int16_t)inputs[i];
    values[network->inputs] = 0;
    for (int number = 0; number < network->layer_count; number++) {
        const ty_layer *layer = &network->layers[number];
        const int pairs = ty_pair_count(layer), width = ty_block_count(layer) * TY_BLOCK;
        for (int first = 0; first < width; first += TY_BLOCK)
            sum(layer->blocks + first / TY_BLOCK * pairs, values, pairs, results + first);
        for (int i = 0; i < width; i++) {
            results[i] = output_of(results[i], layer->scales[i], layer->biases[i]);
            values[i] = (int16_t)ty_clamp(results[i], 0, INT16_MAX);
        }
    }
    memcpy(outputs, results, (size_t)network->outputs * sizeof *outputs);
}

#if defined(__x86_64__)
/* The same sums, eight outputs at a time. Skipping zeros would cost more than it saves. */
__attribute__((target("avx2"))) static void sum_block_avx2(const ty_weight_block *blocks,
                                                           const int16_t *inputs, int pairs,
                                                           int32_t sums[TY_BLOCK]) {
    enum { VECTORS = TY_BLOCK * sizeof(int32_t) / sizeof(__m256i) };
    __m256i totals[VECTORS] = {0};
    for (int pair = 0; pair < pairs; pair++) {
        int32_t both;
        memcpy(&both, &inputs[2 * pair], sizeof both);
        const __m256i *weights = (const __m256i *)&blocks[pair];
#pragma GCC unroll 4
        for (int v = 0; v < VECTORS; v++)
            totals[v] =
                _mm256_add_epi32(totals[v], _mm256_madd_epi16(_mm256_loadu_si256(weights + v),
                                                              _mm256_set1_epi32(both)));
    }
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++)
        _mm256_storeu_si256((__m256i *)sums + v, totals[v]);
}

/* Compiled again here, the plain loops use the wide vectors too. */
__attribute__((target("avx2"), flatten)) static void
run_layers_avx2(const ty_network *network, const int8_t *inputs, int32_t *outputs) {
    run_layers(network, sum_block_avx2, inputs, outputs);
}
#endif

void ty_network_run(const ty_network *network, const int8_t *inputs, int32_t *outputs) {
#if defined(__x86_64__)
    if (network->uses_avx2) {
        run_layers_avx2(network, inputs, outputs);
        return;
    }
#endif
    run_layers(network, sum_block, inputs, outputs);
}
