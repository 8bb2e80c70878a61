/* The ways from one screen to another. Screens don't know one another: they call, say,
 * ty_go(app)->to_help(app, game), and app.c says which screen that is. */
#ifndef TY_APP_NAVIGATION_NAVIGATION_H
#define TY_APP_NAVIGATION_NAVIGATION_H

#include "app/play/plan.h"

typedef struct ty_navigation {
    void (*to_menu)(ty_app *app);
    /* A game's own menu, at its current campaign level. `like`, if given, supplies the overrides
     * and the first seed. */
    void (*to_start_menu)(ty_app *app, const ty_game *game, const ty_plan *like);
    /* A workshop game's start menu for one level, which it takes. With `at_once` it goes on into
     * the game as soon as the kept choice is known. */
    void (*to_level_menu)(ty_app *app, const ty_plan *plan, ty_level *level, bool at_once);
    /* Straight into the game, with any workshop's kept choice. Each takes what it is given. */
    bool (*to_new_game)(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error);
    bool (*to_saved_game)(ty_app *app, const ty_plan *plan, ty_match *match, ty_error *error);
    /* Shows while a plan's level takes more than one attempt to make, and then plays it. */
    void (*to_generator)(ty_app *app, const ty_plan *plan);
    /* A game's levels, to play or to edit. */
    void (*to_levels)(ty_app *app, const ty_game *game, bool to_edit);
    /* The end of a campaign. */
    void (*to_summary)(ty_app *app, const ty_game *game);
    /* With `seats_trained`, the game's trained agent starts out as the opponent, or plays alone. */
    void (*to_setup)(ty_app *app, const ty_game *game, bool seats_trained);
    /* Lets the user change a workshop's kept choice. The level must last as long as `owner`. */
    void (*to_workshop)(ty_screen *owner, const ty_level *level);
    void (*to_help)(ty_app *app, const ty_game *game);
    void (*to_settings)(ty_app *app);
    void (*to_keys)(ty_app *app);
    /* The list of saves, and the way back into one of them. */
    void (*to_saves)(ty_app *app);
    void (*to_save)(ty_app *app, const ty_saved *saved);
    /* Opens the editor on what a draft's file holds. */
    bool (*to_draft)(ty_app *app, const ty_save_version *version, ty_span draft, ty_error *error);
    void (*to_replays)(ty_app *app);
    bool (*to_viewer)(ty_app *app, ty_span replay, ty_error *error);
    /* Opens the text of a level, or with an empty text a new level. With a NULL `game`, the text
     * names it or the user is asked. `path` is the request name to save to; with NULL the first
     * save asks for a name among the user's levels. Another program's grid is imported, and never
     * saved over. */
    bool (*to_editor)(ty_app *app, const ty_game *game, const char *path, ty_span text,
                      ty_error *error);
    /* `url` is a room's link, or a server's to make a room on; with NULL the screen asks for one.
     * `bot`, unless it is NULL, takes a free seat and plays it. */
    void (*to_room)(ty_app *app, const char *url, const char *bot);
    /* Lets the user choose a file, for ty_open_file. */
    void (*to_file_chooser)(ty_app *app);
    /* Shows how a foreign file reads, lets the user correct that, and passes it on as a level. The
     * plan gives the file's path, if it has one. */
    void (*to_import)(ty_app *app, const ty_plan *plan, const char *title, ty_span bytes);
} ty_navigation;

const ty_navigation *ty_go(const ty_app *app);
/* The start menu that lies under a screen, or NULL. */
ty_screen *ty_start_menu_below(const ty_screen *screen);

/* The ways to start. Each says for itself what went wrong, unless it takes an `error`. */
bool ty_open_first_screen(ty_app *app, const ty_app_config *config, ty_error *error);
/* Makes a listed or generated plan's level, and goes on as ty_launch_level does. */
void ty_launch_game(ty_app *app, const ty_plan *plan);
/* One attempt at that. False if it needs another. */
bool ty_try_to_launch(ty_app *app, ty_plan *plan, int attempt);
/* Plays, or first opens the start menu of a game with a workshop. It takes the level. */
bool ty_launch_level(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error);
void ty_launch_tutorial(ty_app *app, const ty_game *game);
/* Plays the text of a level file, keeping no save or score, and then returns to the caller. */
bool ty_play_test(ty_app *app, const ty_game *game, ty_span text, ty_error *error);
/* Offers a level or a replay to the top screen as TY_INPUT_OPEN, and failing that plays it or says
 * what is wrong with it. Another program's file goes through the import screen first, and a weights
 * file becomes its game's trained agent. */
void ty_open_file(ty_app *app, const char *name, ty_span bytes);

#endif
