/* The engine's JSON reader, and states rebuilt from observations. The first byte picks the game. */
#include "fuzz/common.h"

static void check_copy(const ty_json *value) {
    ty_text copy = {0};
    ty_json_copy(&copy, NULL, value);
    ty_json *again = ty_json_parse(ty_text_string(&copy), copy.length, NULL);
    fuzz_require(again && again->type == value->type, "a copied value is the same kind of JSON");
    ty_json_free(again);
    ty_text_free(&copy);
}

static void check_recall(const ty_game *game, const ty_json *observation) {
    ty_level *level = ty_level_recall(game, ty_json_get(observation, "options"), observation, NULL);
    ty_state *state = level ? calloc(1, level->state_size) : NULL;
    if (state && ty_state_recall(level, state, observation, 1, NULL))
        fuzz_play_on(level, state);
    free(state);
    ty_level_free(level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_span input = {(const char *)data, size};
    const ty_game *game = fuzz_take_game(&input);
    ty_json *value = ty_json_parse(input.data, input.length, NULL);
    if (value) {
        check_copy(value);
        check_recall(game, value);
    }
    ty_json_free(value);
    return 0;
}
