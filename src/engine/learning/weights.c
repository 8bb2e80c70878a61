/* Reading a weights file (docs/reference/weights.md). */
#include "base/embedded.h"
#include "base/processor.h"
#include "engine/learning/layer.h"

extern const ty_embedded ty_weights_files[];

static const char magic[] = "TYWEIGHT";
enum { MAGIC_SIZE = sizeof magic - 1, NUMBER_SIZE = 4 };
enum { SMALLEST_FILE = MAGIC_SIZE + 2 * TY_WEIGHTS_NAME_SIZE + 4 * NUMBER_SIZE };

typedef struct unread_bytes {
    const uint8_t *next;
    size_t count;
} unread_bytes;

static const uint8_t *take(unread_bytes *rest, size_t count) {
    rest->next += count;
    rest->count -= count;
    return rest->next - count;
}

static uint32_t take_number(unread_bytes *rest) {
    const uint8_t *bytes = take(rest, NUMBER_SIZE);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void take_name(unread_bytes *rest, char *name) {
    memcpy(name, take(rest, TY_WEIGHTS_NAME_SIZE), TY_WEIGHTS_NAME_SIZE - 1);
}

/* The same as zlib's, which the portable code can't use. */
static uint32_t crc32_of(const uint8_t *bytes, size_t length) {
    uint32_t table[UINT8_MAX + 1];
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320U : 0);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length; i++)
        crc = crc >> 8 ^ table[(uint8_t)crc ^ bytes[i]];
    return ~crc;
}

static bool reject_shape(ty_error *error) {
    return ty_reject(error, 0,
                     "its layers don't fit the file: there may be 1 to %d, of 1 to %d numbers each",
                     TY_MAX_LAYERS, TY_MAX_WIDTH);
}

static bool read_layer(unread_bytes *rest, uint32_t inputs, ty_layer *layer, ty_error *error) {
    const uint32_t outputs = rest->count >= NUMBER_SIZE ? take_number(rest) : 0;
    if (inputs < 1 || inputs > TY_MAX_WIDTH || outputs < 1 || outputs > TY_MAX_WIDTH ||
        rest->count < (size_t)outputs * (2 * NUMBER_SIZE + inputs))
        return reject_shape(error);
    layer->inputs = (int)inputs;
    layer->outputs = (int)outputs;
    const int pairs = ty_pair_count(layer);
    layer->blocks = calloc((size_t)ty_block_count(layer) * (size_t)pairs, sizeof *layer->blocks);
    if (!layer->blocks)
        return ty_out_of_memory(error);
    for (int output = 0; output < layer->outputs; output++) {
        layer->scales[output] = (int32_t)take_number(rest);
        layer->biases[output] = (int32_t)take_number(rest);
        const int8_t *weights = (const int8_t *)take(rest, inputs);
        ty_weight_block *blocks = layer->blocks + output / TY_BLOCK * pairs;
        for (int input = 0; input < layer->inputs; input++)
            blocks[input / 2].weights[output % TY_BLOCK][input % 2] = (int16_t)weights[input];
    }
    return true;
}

static bool read_network(unread_bytes rest, ty_network *network, ty_error *error) {
    take_name(&rest, network->game);
    take_name(&rest, network->features);
    const uint32_t layer_count = take_number(&rest);
    uint32_t width = take_number(&rest);
    if (layer_count < 1 || layer_count > TY_MAX_LAYERS)
        return reject_shape(error);
    network->layers = calloc(layer_count, sizeof *network->layers);
    if (!network->layers)
        return ty_out_of_memory(error);
    network->layer_count = (int)layer_count;
    for (int i = 0; i < network->layer_count; i++) {
        if (!read_layer(&rest, width, &network->layers[i], error))
            return false;
        width = (uint32_t)network->layers[i].outputs;
    }
    network->inputs = network->layers[0].inputs;
    network->outputs = (int)width;
    return rest.count == 0 || reject_shape(error);
}

bool ty_is_weights_file(const void *bytes, size_t length) {
    return length >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

/* Checks the start and the end of a file, and leaves what lies between. */
static bool check_file(unread_bytes *rest, uint32_t *checksum, ty_error *error) {
    const unread_bytes whole = *rest;
    if (!ty_is_weights_file(whole.next, whole.count))
        return ty_reject(error, 0,
                         "it is not a weights file; `python -m tileyard.train` makes one");
    if (whole.count < SMALLEST_FILE)
        return ty_reject(error, 0, "the weights file is cut short");
    take(rest, MAGIC_SIZE);
    const uint32_t format = take_number(rest);
    if (format != TY_WEIGHTS_FORMAT)
        return ty_reject(error, 0,
                         "the weights file has format %u, and this Tileyard reads only %d",
                         (unsigned)format, TY_WEIGHTS_FORMAT);
    rest->count -= NUMBER_SIZE;
    *checksum = take_number(&(unread_bytes){rest->next + rest->count, NUMBER_SIZE});
    return *checksum == crc32_of(whole.next, whole.count - NUMBER_SIZE) ||
           ty_reject(error, 0, "the weights file is damaged or cut short");
}

ty_network *ty_network_read(const void *bytes, size_t length, ty_error *error) {
    ty_network *network = calloc(1, sizeof *network);
    if (!network) {
        ty_out_of_memory(error);
        return NULL;
    }
    network->uses_avx2 = ty_has_avx2();
    unread_bytes rest = {bytes, length};
    if (check_file(&rest, &network->checksum, error) && read_network(rest, network, error))
        return network;
    ty_network_free(network);
    return NULL;
}

ty_network *ty_network_shipped(const char *name) {
    const ty_embedded *file = ty_embedded_find(ty_weights_files, name);
    return file ? ty_network_read(file->bytes, file->length, NULL) : NULL;
}

bool ty_is_shipped_weights(const void *bytes, size_t length) {
    for (const ty_embedded *file = ty_weights_files; file->name; file++)
        if (file->length == length && memcmp(file->bytes, bytes, length) == 0)
            return true;
    return false;
}

void ty_network_free(ty_network *network) {
    if (!network)
        return;
    for (int i = 0; i < network->layer_count; i++)
        free(network->layers[i].blocks);
    free(network->layers);
    free(network);
}
