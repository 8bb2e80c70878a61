/* What `replay` shares with its part for outside bots, which not every build has. */
#ifndef TY_CLI_COMMANDS_REPLAY_H
#define TY_CLI_COMMANDS_REPLAY_H

#include "cli/cli.h"

/* Carries out --bot. With no `seats`, it works out which the bot had. */
bool ty_replay_feed(const ty_arguments *arguments, ty_match *match, ty_seats seats,
                    ty_cli_result *result, ty_error *error);

#endif
