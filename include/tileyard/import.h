/* Reading other programs' grids as levels. */
#ifndef TILEYARD_IMPORT_H
#define TILEYARD_IMPORT_H

#include "tileyard/level.h"

typedef struct ty_importer {
    const char *help;
} ty_importer;

#endif
