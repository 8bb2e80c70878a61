/* Running the app from a command, in a window or in the terminal. */
#ifndef TY_CLI_LAUNCH_H
#define TY_CLI_LAUNCH_H

#include "app/app.h"
#include "cli/cli.h"

/* For the flags of a command that launches the app. */
#define TY_UI_FLAG                                                                                 \
    { "--ui", "window|terminal", "where to show it (default: a window, if there is a display)" }

/* Runs the app where --ui says, else in a window, else in the terminal, and returns the exit code.
 * It fills in the config's entropy and all that describes the platform, and first builds any
 * outside bots among the players. */
int ty_cli_launch(const ty_arguments *arguments, const ty_app_config *config);

/* The same; but where there is no screen and --ui asked for none, it returns -1 without a word. */
int ty_cli_try_launch(const ty_arguments *arguments, const ty_app_config *config);

#endif
