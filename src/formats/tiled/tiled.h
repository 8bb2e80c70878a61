/* Maps of the Tiled editor, in and out. */
#ifndef TY_FORMATS_TILED_TILED_H
#define TY_FORMATS_TILED_TILED_H

#include "formats/foreign.h"

/* These fill in the file's table. A tile's symbol is its class, or else its number. */
bool ty_read_tmx(ty_foreign *file, ty_span text, ty_error *error);
bool ty_read_tmj(ty_foreign *file, struct json_t *root, ty_error *error);

enum { TY_TILED_TILE = 32 }; /* pixels a side, in what we write */

/* A level as a map whose tileset is the picture named `image`. The game must have an importer. */
bool ty_write_tmx(const ty_level *level, const char *image, ty_text *out, ty_error *error);
bool ty_write_tmj(const ty_level *level, const char *image, ty_text *out, ty_error *error);
/* That picture as a PNG file: one tile for each of the importer's meanings, in a row. */
bool ty_write_tileset(const ty_importer *importer, ty_text *out, ty_error *error);

#endif
