#include "fuzz/common.h"

#include <stdio.h>

enum { MOST_GAMES = 16, STEPS = 4 };

void fuzz_require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "not so: %s\n", what);
    abort();
}

const ty_game *fuzz_take_game(ty_span *input) {
    int count = 1;
    while (ty_game_at(count))
        count++;
    if (input->length == 0)
        return ty_game_at(0);
    input->length--;
    const uint8_t digit = (uint8_t)(*input->data++ - '0');
    return ty_game_at(digit % count);
}

const ty_level *fuzz_default_level(const ty_game *game) {
    static ty_level *levels[MOST_GAMES];
    int index = 0;
    while (ty_game_at(index) != game)
        index++;
    if (!levels[index])
        levels[index] = ty_shipped_load(game, NULL, NULL, NULL);
    fuzz_require(levels[index] != NULL, "the game has a default level");
    return levels[index];
}

void fuzz_play_on(const ty_level *level, ty_state *state) {
    ty_rng rng = ty_rng_seeded(1);
    for (int step = 0; step < STEPS && state->result == TY_PLAYING; step++) {
        ty_turn turn = {0};
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(ty_acting(level, state), seat))
                ty_turn_add(&turn, seat, ty_random_action(level, state, seat, &rng));
        fuzz_require(ty_turn_check(level, state, &turn, NULL), "a listed move is legal");
        ty_step(level, state, &turn, NULL);
    }
    ty_text observation = {0};
    ty_observe(level, state, &observation);
    ty_text_free(&observation);
}

void fuzz_check_level(ty_level *level, const ty_error *error) {
    if (!level) {
        fuzz_require(error->kind == TY_BAD_INPUT && error->message[0], "a refusal gives a reason");
        return;
    }
    ty_text first = {0}, second = {0};
    ty_level_write(level, false, &first);
    ty_level *again = ty_level_parse(level->game, first.data, first.length, NULL, NULL);
    fuzz_require(again != NULL, "the clean form loads");
    ty_level_write(again, false, &second);
    fuzz_require(strcmp(first.data, second.data) == 0, "the clean form is stable");
    ty_state *state = ty_state_new(level, 1);
    fuzz_play_on(level, state);
    free(state);
    ty_level_free(again);
    ty_level_free(level);
    ty_text_free(&second);
    ty_text_free(&first);
}
