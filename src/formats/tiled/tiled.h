/* Maps of the Tiled editor, in and out. */
#ifndef TY_FORMATS_TILED_TILED_H
#define TY_FORMATS_TILED_TILED_H

#include "tileyard/import.h"

/* Fills the table from a .tmx or .tmj map, whose text ends in a NUL. A tile's symbol is its name,
 * or else its number. `path` is for finding tilesets and templates; with NULL none is opened. */
bool ty_read_tiled(ty_table *table, ty_span text, const char *path);

enum { TY_TILED_TILE = 32 }; /* pixels a side, in what we write */

/* A level as a .tmx or .tmj map whose tileset is the picture named `image`. The game must have an
 * importer. */
bool ty_write_tiled(const ty_level *level, bool as_xml, const char *image, ty_text *out,
                    ty_error *error);
/* That picture as a PNG file: one tile for each of the importer's meanings, in a row. */
bool ty_write_tileset(const ty_importer *importer, ty_text *out, ty_error *error);

#endif
