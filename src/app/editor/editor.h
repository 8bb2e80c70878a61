/* The level editor. */
#ifndef TY_APP_EDITOR_EDITOR_H
#define TY_APP_EDITOR_EDITOR_H

#include "app/screen.h"

/* Opens the text of a level, or with an empty text a new level. With a NULL `game`, the text names
 * it or the user is asked. `path` is the request name to save to; with NULL the first save asks for
 * a name among the user's levels. Another program's grid is imported, and never saved over. */
bool ty_editor_open(ty_app *app, const ty_game *game, const char *path, ty_span text,
                    ty_error *error);

#endif
