/* Laying out the top screen, and the focus among its regions: for the app's loop and its input. */
#ifndef TY_APP_UI_FRAME_H
#define TY_APP_UI_FRAME_H

#include "app/ui/ui.h"

/* frame.c */
/* The top screen's regions, laid out again if anything has changed. */
const ty_scene *ty_app_regions(ty_app *app);
/* Lets the top screen's widgets act on a gesture. */
void ty_app_perform(ty_app *app, ty_gesture gesture);

/* focus.c. `regions` is from ty_app_regions.
 * With `view_only`, only the regions of a game's view count. */
bool ty_focus_move(ty_app *app, const ty_scene *regions, int direction, bool view_only);
void ty_focus_step(ty_app *app, const ty_scene *regions, int step);
void ty_focus_set(ty_app *app, int region);
/* After a layout: mends the focus and the scrolling. True if that calls for another layout. */
bool ty_focus_settle(ty_app *app);
ty_list *ty_list_at(const ty_app *app, float x, float y);
/* Scrolls a list, or with NULL the likeliest one. False if it didn't move. */
bool ty_list_scroll(ty_app *app, ty_list *list, float by);

/* toast.c */
void ty_toasts_draw(ty_ui *ui);

#endif
