/* Weights files. The input gets a right checksum, so that it reaches the layers. */
#include "fuzz/common.h"
#include "support/weights_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_text file = {0};
    ty_text_add_bytes(&file, data, size);
    add_checksum(&file);
    ty_network *network = ty_network_read(file.data, file.length, NULL);
    if (network) {
        int8_t inputs[TY_MAX_WIDTH];
        int32_t quick[TY_MAX_WIDTH], portable[TY_MAX_WIDTH];
        memset(inputs, INT8_MIN, sizeof inputs);
        ty_network_run(network, inputs, quick);
        network->uses_avx2 = false;
        ty_network_run(network, inputs, portable);
        fuzz_require(memcmp(quick, portable, (size_t)network->outputs * sizeof *quick) == 0,
                     "vector instructions change no output");
    }
    ty_network_free(network);
    ty_text_free(&file);
    return 0;
}
