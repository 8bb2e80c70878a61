/* Levels in any format that this build reads, told apart by their contents. */
#ifndef TY_FORMATS_FOREIGN_H
#define TY_FORMATS_FOREIGN_H

#include "tileyard/import.h"

/* Like ty_import_level, and also reads Tiled maps. `path` is where the bytes came from, for finding
 * a map's tilesets and templates; with NULL no other file is opened. */
ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error);

#endif
