/* What the level editor needs from a game. */
#ifndef TILEYARD_EDIT_H
#define TILEYARD_EDIT_H

#include "tileyard/view.h"

typedef struct ty_editing {
    const char *help;
} ty_editing;

#endif
