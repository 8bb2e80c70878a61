/* Playing with others, in a room on a server. */
#ifndef TY_APP_ROOM_ROOM_H
#define TY_APP_ROOM_ROOM_H

#include "app/screen.h"

/* `url` is a room's link, or a server's to make a room on; with NULL the screen asks for one.
 * `bot`, unless it is NULL, takes a free seat and plays it. */
void ty_room_open(ty_app *app, const char *url, const char *bot);

#endif
