/* Running a network. Each output is a weighted sum of the inputs, scaled, plus a bias. Between two
 * layers, a negative output becomes 0. */
#include "engine/learning/layer.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

/* A layer's inputs. Many are 0, so the sums visit only the pairs that are not. */
typedef struct layer_inputs {
    int16_t values[TY_MAX_WIDTH + 1];
    int used_pairs[TY_MAX_WIDTH / 2];
    int used_count;
} layer_inputs;

static void find_used_pairs(const ty_layer *layer, layer_inputs *inputs) {
    inputs->values[layer->inputs] = 0;
    int count = 0;
    for (int pair = 0; pair < ty_pair_count(layer); pair++) {
        inputs->used_pairs[count] = pair;
        count += (inputs->values[2 * pair] | inputs->values[2 * pair + 1]) != 0;
    }
    inputs->used_count = count;
}

static void sum_block(const ty_weight_block *blocks, const layer_inputs *inputs, int32_t *out) {
    int32_t sums[TY_BLOCK] = {0};
    for (int i = 0; i < inputs->used_count; i++) {
        const int pair = inputs->used_pairs[i];
        for (int output = 0; output < TY_BLOCK; output++)
            sums[output] += blocks[pair].weights[output][0] * inputs->values[2 * pair] +
                            blocks[pair].weights[output][1] * inputs->values[2 * pair + 1];
    }
    memcpy(out, sums, sizeof sums);
}

#if defined(__x86_64__)
/* The same sums, eight outputs at a time. */
__attribute__((target("avx2"))) static void
sum_block_avx2(const ty_weight_block *blocks, const layer_inputs *inputs, int32_t *out) {
    enum { VECTORS = TY_BLOCK * sizeof(int32_t) / sizeof(__m256i) };
    __m256i sums[VECTORS] = {0};
    for (int i = 0; i < inputs->used_count; i++) {
        const int pair = inputs->used_pairs[i];
        int32_t both;
        memcpy(&both, &inputs->values[2 * pair], sizeof both);
        const __m256i *weights = (const __m256i *)&blocks[pair];
        for (int v = 0; v < VECTORS; v++)
            sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(_mm256_loadu_si256(weights + v),
                                                                  _mm256_set1_epi32(both)));
    }
    for (int v = 0; v < VECTORS; v++)
        _mm256_storeu_si256((__m256i *)out + v, sums[v]);
}
#else
#define sum_block_avx2 sum_block
#endif

static void run_layer(const ty_network *network, const ty_layer *layer, layer_inputs *inputs,
                      int32_t *outputs) {
    const int64_t limit = INT32_MAX / 2;
    int32_t sums[TY_MAX_WIDTH];
    find_used_pairs(layer, inputs);
    for (int first = 0; first < layer->outputs; first += TY_BLOCK) {
        const ty_weight_block *blocks = layer->blocks + first / TY_BLOCK * ty_pair_count(layer);
        (network->uses_avx2 ? sum_block_avx2 : sum_block)(blocks, inputs, sums + first);
    }
    for (int i = 0; i < layer->outputs; i++) {
        const int64_t half = 1 << (TY_SCALE_BITS - 1);
        const int64_t value =
            (((int64_t)sums[i] * layer->scales[i] + half) >> TY_SCALE_BITS) + layer->biases[i];
        outputs[i] = (int32_t)(value > limit ? limit : value < -limit ? -limit : value);
    }
}

void ty_network_run(const ty_network *network, const int8_t *inputs, int32_t *outputs) {
    layer_inputs next;
    for (int i = 0; i < network->inputs; i++)
        next.values[i] = (int16_t)inputs[i];
    const ty_layer *last = &network->layers[network->layer_count - 1];
    for (const ty_layer *layer = network->layers; layer < last; layer++) {
        int32_t hidden[TY_MAX_WIDTH];
        run_layer(network, layer, &next, hidden);
        for (int i = 0; i < layer->outputs; i++)
            next.values[i] = (int16_t)ty_clamp(hidden[i], 0, INT16_MAX);
    }
    run_layer(network, last, &next, outputs);
}
