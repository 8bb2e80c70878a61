/* `tileyard bot run FILE`: a weights file as an outside bot. */
#ifndef TY_CLI_COMMANDS_BOT_RUN_H
#define TY_CLI_COMMANDS_BOT_RUN_H

#include "cli/cli.h"

/* Answers a referee's messages on standard input until they end. */
bool ty_cli_run_weights(const char *path, ty_error *error);

#endif
