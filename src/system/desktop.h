/* Which system this is, and its user's browser. */
#ifndef TY_SYSTEM_DESKTOP_H
#define TY_SYSTEM_DESKTOP_H

#include <stdbool.h>

typedef enum ty_system { TY_LINUX, TY_MACOS, TY_WINDOWS, TY_SYSTEMS } ty_system;

/* Any other Unix counts as Linux. */
ty_system ty_this_system(void);

/* Whether the user sits at a screen, and not merely at a terminal. */
bool ty_has_desktop(void);
/* Asks for the link to be opened, without waiting to learn whether it was. */
void ty_open_link(const char *url);

#endif
