/* From the flags of `tournament GAME DIR` to a tournament's setup. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_FLAGS_H
#define TY_CLI_COMMANDS_TOURNAMENT_FLAGS_H

#include "cli/commands/tournament_files.h"
#include "cli/commands/tournament_levels.h"

/* The setup, and what it points to. Start it as {0}, and free it whether or not it was read. */
typedef struct ty_tournament_flags {
    ty_tournament_setup setup;
    ty_bot_options bots;
    ty_level_set levels;
    uint64_t master;
    char *fixed_bots[TY_MAX_FIXED_BOTS];
    const char *own_files[TY_COURSE_FILES + 1];
} ty_tournament_flags;

bool ty_tournament_flags_read(ty_tournament_flags *flags, const ty_arguments *arguments,
                              ty_error *error);
void ty_tournament_flags_free(ty_tournament_flags *flags);

#endif
