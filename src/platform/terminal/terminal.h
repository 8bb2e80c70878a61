/* The app in a terminal, through ncurses. */
#ifndef TY_TERMINAL_TERMINAL_H
#define TY_TERMINAL_TERMINAL_H

#include "platform/native/front.h"

/* Runs the app to its end. However that comes, the terminal is left as it was found. */
ty_ending ty_terminal_run(const ty_app_config *config, ty_error *error);

#endif
