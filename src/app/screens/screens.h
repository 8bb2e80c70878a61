/* What opens each screen. Only app.c calls these, through the table that navigation.h describes. */
#ifndef TY_APP_SCREENS_SCREENS_H
#define TY_APP_SCREENS_SCREENS_H

#include "app/navigation/navigation.h"

void ty_menu_open(ty_app *app);
void ty_start_menu_open(ty_app *app, const ty_game *game, const ty_plan *like);
void ty_start_menu_open_for(ty_app *app, const ty_plan *plan, ty_level *level, bool at_once);
bool ty_session_open(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error);
bool ty_session_resume(ty_app *app, const ty_plan *plan, ty_match *match, ty_error *error);
void ty_generator_open(ty_app *app, const ty_plan *plan);
void ty_levels_open(ty_app *app, const ty_game *game, bool to_edit);
void ty_summary_open(ty_app *app, const ty_game *game);
void ty_setup_open(ty_app *app, const ty_game *game, bool seats_trained);
void ty_workshop_open(ty_screen *owner, const ty_level *level);
void ty_help_open(ty_app *app, const ty_game *game);
void ty_settings_open(ty_app *app);
void ty_keys_open(ty_app *app);
void ty_saves_open(ty_app *app);
void ty_continue_open(ty_app *app, const ty_saved *saved);
bool ty_editor_open_draft(ty_app *app, const ty_save_version *version, ty_span draft,
                          ty_error *error);
void ty_replays_open(ty_app *app);
bool ty_viewer_open(ty_app *app, ty_span replay, ty_error *error);
bool ty_editor_open(ty_app *app, const ty_game *game, const char *path, ty_span text,
                    ty_error *error);
void ty_room_open(ty_app *app, const char *url, const char *bot);
void ty_choose_file(ty_app *app);
void ty_import_open(ty_app *app, const ty_plan *plan, const char *title, ty_span bytes);

#endif
