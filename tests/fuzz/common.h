/* What the fuzz targets share. */
#ifndef TY_TESTS_FUZZ_COMMON_H
#define TY_TESTS_FUZZ_COMMON_H

#include "tileyard/tileyard.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Stops the run, as a finding, unless the condition holds. */
void fuzz_require(bool condition, const char *what);
/* Takes a byte off the input, and lets it choose a game. */
const ty_game *fuzz_take_game(ty_span *input);
/* The game's default level, loaded once. */
const ty_level *fuzz_default_level(const ty_game *game);
/* A refusal must give its reason. A level must read back from its clean form, and be playable.
 * Frees the level. */
void fuzz_check_level(ty_level *level, const ty_error *error);
/* Plays a few random steps from the state, and observes it. */
void fuzz_play_on(const ty_level *level, ty_state *state);

#endif
