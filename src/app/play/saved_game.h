/* The text of a saved game: an unfinished replay with its plan in its tags. What only a save needs
 * is in comments: the steps that Redo would bring back, and outside bots' whole commands. */
#ifndef TY_APP_PLAY_SAVED_GAME_H
#define TY_APP_PLAY_SAVED_GAME_H

#include "app/play/plan.h"

/* `standing` is for ty_replay_facts, or empty. */
void ty_saved_game_write(ty_app *app, const ty_plan *plan, ty_match *match, const char *standing,
                         ty_text *out);
/* The plan may name outside bots. A file must never make us run a command, so ask the user. */
ty_match *ty_saved_game_read(ty_app *app, ty_span text, ty_plan *plan, ty_error *error);

#endif
