/* The user's preferences. */
#ifndef TY_APP_SETTINGS_H
#define TY_APP_SETTINGS_H

#include "app/keys.h"

enum { TY_LOUDEST = 100 };

typedef struct ty_settings {
    int volume;
    bool muted, high_contrast, reduced_motion, fullscreen;
    bool assist;   /* a view fills the slots that a person leaves empty */
    bool warnings; /* say when a solo game can no longer be won */
    char name[32]; /* what other people in a room see; empty until it is chosen */
    ty_bindings keys;
} ty_settings;

#endif
