/* What the native front ends have in common. */
#ifndef TY_NATIVE_FRONT_H
#define TY_NATIVE_FRONT_H

#include "app/app.h"

/* How running the app in a front end ended. The last two come with an error. */
typedef enum ty_ending {
    TY_ENDING_QUIT,
    TY_ENDING_INTERRUPTED,
    TY_ENDING_UNAVAILABLE, /* there is no display, or no terminal; nothing was done */
    TY_ENDING_ERROR
} ty_ending;

#endif
