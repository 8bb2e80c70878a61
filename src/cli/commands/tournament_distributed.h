/* The forms of `tournament` that take no class: --worker, --store and --replay. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_DISTRIBUTED_H
#define TY_CLI_COMMANDS_TOURNAMENT_DISTRIBUTED_H

#include "cli/cli.h"
#include "course/store/database.h"

bool ty_tournament_work(const ty_arguments *arguments, ty_error *error);
bool ty_tournament_store(ty_database *store, ty_error *error);
bool ty_tournament_print_replay(const ty_arguments *arguments, ty_database *store, ty_error *error);

#endif
