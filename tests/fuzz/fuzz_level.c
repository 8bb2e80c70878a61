/* Level files. The first byte picks the game. */
#include "fuzz/common.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_span input = {(const char *)data, size};
    const ty_game *game = fuzz_take_game(&input);
    ty_error error = {0};
    fuzz_check_level(ty_level_parse(game, input.data, input.length, NULL, &error), &error);
    return 0;
}
