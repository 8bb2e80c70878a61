/* The flags of every command that starts a game. */
#include "cli/cli.h"

#include <inttypes.h>
#include <stdio.h>

#include "system/clock.h"

ty_level_request ty_cli_level_request(const ty_arguments *arguments, const ty_game *game,
                                      ty_text *notes) {
    return (ty_level_request){.game = game,
                              .overrides = ty_flag_values(arguments, "--set"),
                              .legend = ty_flag_value(arguments, "--legend"),
                              .notes = notes,
                              .encoding = ty_flag_value(arguments, "--encoding")};
}

ty_level *ty_cli_level_named(const ty_arguments *arguments, const ty_game *game, const char *name,
                             ty_text *path, ty_error *error) {
    ty_text notes = {0};
    ty_level_request request = ty_cli_level_request(arguments, game, &notes);
    request.name = name;
    request.path = path;
    ty_level *level = ty_load_level(&request, error);
    ty_cli_tell(&notes);
    return level;
}

ty_level *ty_cli_level(const ty_arguments *arguments, const ty_game *game, ty_text *path,
                       ty_error *error) {
    return ty_cli_level_named(arguments, game, ty_flag_value(arguments, "--level"), path, error);
}

bool ty_cli_game_flag(const ty_arguments *arguments, const ty_game **game, ty_error *error) {
    const char *name = ty_flag_value(arguments, "--game");
    *game = name ? ty_find_game(name, error) : NULL;
    return !name || *game;
}

bool ty_cli_seed(const ty_arguments *arguments, uint64_t *seed, ty_error *error) {
    const char *text = ty_flag_value(arguments, "--seed");
    if (text)
        return ty_span_to_unsigned(ty_span_of(text), seed) ||
               ty_reject(error, 0,
                         "--seed is \"%.40s\"; it must be a whole number from 0 to %" PRIu64, text,
                         UINT64_MAX);
    *seed = ty_fresh_seed();
    fprintf(stderr, "seed: %" PRIu64 "\n", *seed);
    return true;
}

ty_level *ty_cli_start(const ty_arguments *arguments, uint64_t *seed, ty_error *error) {
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    ty_level *level = game ? ty_cli_level(arguments, game, NULL, error) : NULL;
    if (level && !ty_cli_seed(arguments, seed, error)) {
        ty_level_free(level);
        return NULL;
    }
    return level;
}
