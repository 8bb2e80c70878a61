/* The ways into the app's own screens. */
#ifndef TY_APP_SCREENS_SCREENS_H
#define TY_APP_SCREENS_SCREENS_H

#include "app/screen.h"

bool ty_open_first_screen(ty_app *app, const ty_app_config *config, ty_error *error);
/* Plays a level or shows a replay, or says what is wrong with the file. */
void ty_open_file(ty_app *app, const char *name, ty_span bytes);

void ty_menu_open(ty_app *app);
void ty_settings_open(ty_app *app);
/* An overlay with a game's rules and keys. */
void ty_help_open(ty_app *app, const ty_game *game);
/* Plays the text of a level file, keeping no save or score, and then returns to the caller. */
bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error);
/* The replay viewer. */
bool ty_viewer_open(ty_app *app, ty_span replay, ty_error *error);

#endif
