/* The app in a terminal, through ncurses. */
#ifndef TY_TERMINAL_TERMINAL_H
#define TY_TERMINAL_TERMINAL_H

#include "platform/native/front.h"

/* Runs the app to its end. However that comes, the terminal is left as it was found.
 * `insists` is as for the other front ends, and makes no difference here. */
ty_ending ty_terminal_run(const ty_app_config *config, bool insists, ty_error *error);

#endif
