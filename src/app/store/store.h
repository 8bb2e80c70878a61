/* Everything that the app keeps between runs. A failure to keep it is reported, and play goes on.
 */
#ifndef TY_APP_STORE_STORE_H
#define TY_APP_STORE_STORE_H

#include "app/screen.h"

enum { TY_MOST_GAMES = 16 };

/* Asks for the files. False if memory ran out. */
bool ty_store_open(ty_app *app);
/* Reads them all again, for what other windows have changed. */
void ty_store_refresh(ty_app *app);
void ty_store_close(ty_app *app);
/* Whether the settings, the progress, the saves and the user's levels have all been read. */
bool ty_store_is_ready(const ty_app *app);

ty_settings ty_default_settings(void);
/* Applies the app's settings, and saves them. */
void ty_settings_changed(ty_app *app);

/* A game's place in the registry. */
int ty_game_index(const ty_game *game);

#endif
