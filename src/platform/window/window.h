/* The app in an SDL window. */
#ifndef TY_WINDOW_WINDOW_H
#define TY_WINDOW_WINDOW_H

#include "platform/native/front.h"

enum { TY_WINDOW_WIDTH = 960, TY_WINDOW_HEIGHT = 720 }; /* on a display of the usual size */

/* Runs the app to its end. Without a display SDL falls back on drivers that show nothing; one of
 * those is used only if SDL_VIDEODRIVER names it and the user `insists` on a window. */
ty_ending ty_window_run(const ty_app_config *config, bool insists, ty_error *error);

/* The same in pieces, for tests and benchmarks. */
typedef struct ty_window ty_window;

/* Returns with the first frame on the screen; or NULL, with how it ended. */
ty_window *ty_window_open(const ty_app_config *config, bool insists, ty_ending *ending,
                          ty_error *error);
/* Waits for something to happen, deals with it and paints. False once the app is done. */
bool ty_window_turn(ty_window *window);
void ty_window_close(ty_window *window);

#endif
