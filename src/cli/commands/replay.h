/* What `replay` shares with its part for outside bots, which not every build has. */
#ifndef TY_CLI_COMMANDS_REPLAY_H
#define TY_CLI_COMMANDS_REPLAY_H

#include "cli/cli.h"

/* Carries out --bot, and returns the exit code. With no `seats`, it works out which the bot had. */
int ty_replay_feed(const ty_arguments *arguments, ty_match *match, ty_seats seats);

#endif
