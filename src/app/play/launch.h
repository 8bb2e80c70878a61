/* The ways to start a game. Each says for itself what went wrong, unless it takes an `error`. */
#ifndef TY_APP_PLAY_LAUNCH_H
#define TY_APP_PLAY_LAUNCH_H

#include "app/play/plan.h"

/* Makes a listed or generated plan's level, and goes on as ty_launch_level does. */
void ty_launch(ty_app *app, const ty_plan *plan);
/* Plays, or first opens the start menu of a game with a workshop. It takes the level. */
bool ty_launch_level(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error);
void ty_launch_tutorial(ty_app *app, const ty_game *game);
void ty_launch_save(ty_app *app, const ty_game *game);

/* Straight into the game, with any workshop's kept choice. Each takes what it is given. */
bool ty_session_open(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error);
bool ty_session_resume(ty_app *app, const ty_plan *plan, ty_match *match, ty_error *error);

/* A game's own menu, at its current campaign level. `like`, if given, supplies the overrides and
 * the first seed. */
void ty_start_menu_open(ty_app *app, const ty_game *game, const ty_plan *like);
/* A workshop game's start menu for one level, which it takes. With `at_once` it goes on into the
 * game as soon as the kept choice is known. */
void ty_start_menu_open_for(ty_app *app, const ty_plan *plan, ty_level *level, bool at_once);
/* The start menu that lies under a screen, or NULL. */
ty_screen *ty_start_menu_below(const ty_screen *screen);
bool ty_start_menu_is_for_one_level(const ty_screen *menu);

#endif
