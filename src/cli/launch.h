/* Running the app from a command, in a window, the terminal or a browser. */
#ifndef TY_CLI_LAUNCH_H
#define TY_CLI_LAUNCH_H

#include "app/app.h"
#include "cli/cli.h"

/* For the flags of a command that launches the app. */
#define TY_UI_FLAG                                                                                 \
    {                                                                                              \
        "--ui", "window|terminal|browser",                                                         \
            "where to show it (default: a window, if there is a display)"                          \
    }

typedef enum ty_front_end {
    TY_IN_WINDOW,
    TY_IN_TERMINAL,
    TY_IN_BROWSER,
    TY_FRONT_ENDS
} ty_front_end;

bool ty_build_has(ty_front_end front_end);

/* Runs the app where --ui says, else in a window (or a browser, if the build has no window), else
 * in the terminal. It fills in the config's entropy and all that
 * describes the platform, and first builds any outside bots among the players. */
bool ty_cli_launch(const ty_arguments *arguments, const ty_app_config *config,
                   ty_cli_result *result, ty_error *error);

#endif
