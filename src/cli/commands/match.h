/* What `match` shares with its half for outside bots, which not every build has. */
#ifndef TY_CLI_COMMANDS_MATCH_H
#define TY_CLI_COMMANDS_MATCH_H

#include "cli/cli.h"

typedef struct ty_series {
    const ty_level *level;
    const char *bots[2];
    const ty_strategy *strategies[2]; /* NULL for an outside bot */
    const char *seated[TY_MAX_SEATS]; /* by --seat; the rest are NULL */
    struct ty_outsiders *outsiders;   /* NULL if only whole teams of built-in bots play */
    int wins[2], draws, faults[2];
    const char *folder; /* for every game's replay, or NULL */
    ty_text lost;       /* the replays there of the games that the first bot lost, each NUL-ended */
} ty_series;

/* Checks the flags for outside bots' limits, where none will play. */
bool ty_outsiders_check(const ty_arguments *arguments, ty_error *error);
/* Builds the outside bots. Close them either way. */
bool ty_outsiders_open(ty_series *series, const ty_arguments *arguments, ty_error *error);
/* Plays a game in which the first bot has `first_team`, adds up the faults and tells of them on
 * standard error. */
ty_match *ty_outsiders_play(ty_series *series, uint64_t seed, int first_team, ty_error *error);
void ty_outsiders_close(ty_series *series);

#endif
