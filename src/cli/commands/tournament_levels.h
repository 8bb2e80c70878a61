/* The levels of a tournament, from --level or --levels. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_LEVELS_H
#define TY_CLI_COMMANDS_TOURNAMENT_LEVELS_H

#include "cli/cli.h"
#include "course/tournament/setup.h"

typedef struct ty_level_set {
    ty_level *levels[TY_MAX_TOURNAMENT_LEVELS];
    int count;
} ty_level_set;

/* Loads what --level or --levels names; by default every shipped level of a solo game, and the
 * usual one of a team game. Free the set either way. */
bool ty_level_set_load(ty_level_set *set, const ty_arguments *arguments, const ty_game *game,
                       ty_error *error);
void ty_level_set_free(ty_level_set *set);

#endif
