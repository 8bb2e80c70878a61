/* The ways into the app's own screens. */
#ifndef TY_APP_SCREENS_SCREENS_H
#define TY_APP_SCREENS_SCREENS_H

#include "app/screen.h"

bool ty_open_first_screen(ty_app *app, const ty_app_config *config, ty_error *error);

void ty_menu_open(ty_app *app);
void ty_settings_open(ty_app *app);
void ty_keys_open(ty_app *app);
/* An overlay with a game's rules and keys. */
void ty_help_open(ty_app *app, const ty_game *game);
/* A game's levels, to play or to edit. */
void ty_levels_open(ty_app *app, const ty_game *game, bool to_edit);
/* The end of a campaign. */
void ty_summary_open(ty_app *app, const ty_game *game);
void ty_setup_open(ty_app *app, const ty_game *game);
/* Lets the user change a workshop's kept choice. The level must last as long as `owner`. */
void ty_workshop_open(ty_screen *owner, const ty_level *level);
/* Plays the text of a level file, keeping no save or score, and then returns to the caller. */
bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error);
/* The list of finished games, and the viewer for one. */
void ty_replays_open(ty_app *app);
bool ty_viewer_open(ty_app *app, ty_span replay, ty_error *error);

#endif
