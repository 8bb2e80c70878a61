/* The user's trained agents: for each game, the weights file that they last opened. */
#ifndef TY_APP_STORE_TRAINED_H
#define TY_APP_STORE_TRAINED_H

#include "app/screen.h"

/* What stands for it among a game's players. */
#define TY_TRAINED_AGENT "trained agent"

/* Asks for the kept files. */
void ty_trained_start(ty_app *app);
/* Checks a weights file and keeps it. Returns the game that it plays, or NULL with the reason. */
const ty_game *ty_trained_keep(ty_app *app, ty_span weights, ty_error *error);
/* The file's bytes, which are empty while there is none. The pointer lasts as long as the app. */
const ty_text *ty_trained_weights(const ty_app *app, const ty_game *game);

#endif
