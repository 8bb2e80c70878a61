/* Files that the user hands to the app: dropped, picked, linked to or named. */
#ifndef TY_APP_SCREENS_OPEN_H
#define TY_APP_SCREENS_OPEN_H

#include "app/play/plan.h"

/* Lets the user choose a file, for ty_open_file. */
void ty_choose_file(ty_app *app);
/* Offers a level or a replay to the top screen as TY_INPUT_OPEN, and failing that plays it or says
 * what is wrong with it. Another program's file goes through ty_import_open first. */
void ty_open_file(ty_app *app, const char *name, ty_span bytes);

/* Shows how a foreign file reads, lets the user correct that, and passes it on as a level. The
 * plan gives the file's path, if it has one. */
void ty_import_open(ty_app *app, const ty_plan *plan, const char *title, ty_span bytes);
void ty_import_close(ty_app *app);

#endif
