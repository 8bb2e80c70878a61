/* The parts of `tileyard tournament`. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_H
#define TY_CLI_COMMANDS_TOURNAMENT_H

#include "cli/commands/tournament_class.h"
#include "cli/commands/tournament_levels.h"

/* A setup, and what it points to. Start it as {0}, and free it whether or not it was read. */
typedef struct ty_tournament_flags {
    ty_tournament_setup setup; /* all but its intake and its limits */
    ty_level_set levels;
    uint64_t master;
    char *fixed_bots[TY_MAX_FIXED_BOTS];
} ty_tournament_flags;

bool ty_tournament_flags_read(ty_tournament_flags *flags, const ty_arguments *arguments,
                              ty_error *error);
void ty_tournament_flags_free(ty_tournament_flags *flags);

/* The forms that take no class: --worker, --store and --replay. */
bool ty_tournament_work(ty_class_run *run, ty_error *error);
bool ty_tournament_store(ty_database *store, ty_text *out, ty_error *error);
bool ty_tournament_write_replay(ty_class_run *run, ty_text *out, ty_error *error);

#endif
