/* The game in hand, one for each game, and the replays of finished ones. */
#ifndef TY_APP_STORE_SAVES_H
#define TY_APP_STORE_SAVES_H

#include "app/screen.h"
#include "tileyard/match.h"

#define TY_REPLAY_FOLDER "data:replays"

enum { TY_DESCRIPTION_SIZE = 192 };

/* Brings the game's save up to the match's position: by one line, if that is enough. */
void ty_save_match(ty_app *app, const ty_match *match);
/* Has the next save written whole, as it must be after the match's tags have changed. */
void ty_save_detach(ty_app *app, const ty_match *match);
/* Call it before freeing a match. Its save stays. */
void ty_save_forget(ty_app *app, const ty_match *match);
/* Keeps a finished match among the replays, and removes its save if it has one. */
void ty_save_finish(ty_app *app, const ty_match *match);

/* A few words on the save, or NULL if the game has none. */
const char *ty_save_description(const ty_app *app, const ty_game *game);
/* The game that was saved last, or failing that any with a save; else NULL. */
const ty_game *ty_save_latest(const ty_app *app);
ty_match *ty_save_read(const ty_app *app, const ty_game *game, ty_error *error);

/* A file name for the match at its position, without an ending: GAME_LEVEL_RESULT. */
void ty_replay_name(const ty_match *match, char name[TY_NAME_SIZE]);

#endif
