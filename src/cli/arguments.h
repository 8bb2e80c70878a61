/* Reading a command line against a command's table. */
#ifndef TY_CLI_ARGUMENTS_H
#define TY_CLI_ARGUMENTS_H

#include "cli/cli.h"

/* The arguments point into `words`. Free them whether or not this succeeds. */
bool ty_arguments_parse(ty_arguments *arguments, const ty_command *command, int count, char **words,
                        ty_error *error);
void ty_arguments_free(ty_arguments *arguments);
bool ty_wants_help(int count, char **words);

#endif
