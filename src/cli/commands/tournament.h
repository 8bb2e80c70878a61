/* The parts of the `tournament` command. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_H
#define TY_CLI_COMMANDS_TOURNAMENT_H

#include "cli/commands/bot_options.h"
#include "course/tournament/tournament.h"

typedef struct ty_level_set {
    ty_level *levels[TY_MAX_TOURNAMENT_LEVELS];
    int count;
} ty_level_set;

/* Loads what --level or --levels names; by default every shipped level of a solo game, and the
 * usual one of a team game. Free the set either way. */
bool ty_level_set_load(ty_level_set *set, const ty_arguments *arguments, const ty_game *game,
                       ty_error *error);
void ty_level_set_free(ty_level_set *set);

/* --worker, --store and --replay. */
bool ty_tournament_work(const ty_arguments *arguments, ty_error *error);
bool ty_tournament_store(ty_database *store, ty_error *error);
bool ty_tournament_print_replay(const ty_arguments *arguments, ty_database *store, ty_error *error);

#endif
