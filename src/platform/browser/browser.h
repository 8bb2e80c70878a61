/* The app in a browser's tab, for a build with no window. It runs in this program, with the user's
 * files and bots; the page, served on loopback, only paints it and sends its input back.
 *
 * Whoever has the socket can do all that the user can. So it opens only to this server's own page,
 * reached by its number, and only with a key. The link has the first key, and each key works once:
 * the page is given the next, so a link that others saw in the list of processes is no use. */
#ifndef TY_BROWSER_BROWSER_H
#define TY_BROWSER_BROWSER_H

#include "platform/native/front.h"

/* Prints the link, opens it if there is a desktop, and runs until the app quits or its tab has
 * closed. Unless it `insists`, having neither a desktop nor a terminal makes it unavailable. */
ty_ending ty_browser_run(const ty_app_config *config, bool insists, ty_error *error);

#endif
