/* Scripts, on a game's default level, and replays. The first byte picks the game. */
#include "fuzz/common.h"

static void check_replay(ty_span bytes) {
    ty_error error = {0};
    ty_match *match = ty_replay_read(ty_find_game, bytes.data, bytes.length, NULL, &error);
    if (!match) {
        fuzz_require(error.kind != TY_OK && error.message[0], "a refusal gives a reason");
        return;
    }
    ty_text written = {0};
    ty_replay_write(match, &written);
    ty_match *again = ty_replay_read(ty_find_game, written.data, written.length, NULL, NULL);
    fuzz_require(again && ty_match_length(again) == ty_match_length(match),
                 "a replay that was read can be written and read again");
    ty_match_free(again);
    ty_match_free(match);
    ty_text_free(&written);
}

static void check_script(const ty_level *level, ty_span script) {
    ty_state *state = ty_state_new(level, 1);
    ty_text clean = {0};
    for (ty_span line; ty_span_split(&script, '\n', &line);) {
        ty_turn turn, again;
        if (!ty_turn_parse(level, state, line, &turn, NULL) ||
            !ty_turn_check(level, state, &turn, NULL))
            continue;
        ty_text_clear(&clean);
        ty_turn_format(level, &turn, &clean);
        fuzz_require(
            ty_turn_parse(level, state, ty_span_of(ty_text_string(&clean)), &again, NULL) &&
                ty_turn_check(level, state, &again, NULL),
            "a legal turn's clean form is legal");
        ty_step(level, state, &turn, NULL);
    }
    ty_text_free(&clean);
    free(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_span input = {(const char *)data, size};
    const ty_game *game = fuzz_take_game(&input);
    if (ty_is_replay(input.data, input.length))
        check_replay(input);
    else
        check_script(fuzz_default_level(game), input);
    return 0;
}
