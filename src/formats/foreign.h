/* Levels in any format that this build reads, told apart by their contents. */
#ifndef TY_FORMATS_FOREIGN_H
#define TY_FORMATS_FOREIGN_H

#include "tileyard/import.h"

/* Like ty_import_level, and also reads JSON documents and Tiled maps. `path` is where the bytes
 * came from, for finding a map's tilesets; with NULL no other file is opened. */
ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error);

/* What the readers behind it share. */
typedef struct ty_foreign {
    const char *path;
    ty_legend legend;
    ty_text *notes;
    ty_table table;
} ty_foreign;

enum { TY_MAX_NESTING = 32 };

typedef enum ty_json_outcome { TY_NOT_JSON, TY_JSON_READ, TY_JSON_BAD } ty_json_outcome;

/* Fills in the table from a JSON document: a Tiled map, or anything with a grid in it. */
ty_json_outcome ty_read_json(ty_foreign *file, ty_span text, ty_error *error);

struct json_t;
/* Parses with Jansson, once sure that the document is small and shallow enough. `broken`, if
 * given, says that it is JSON with a fault, and not perhaps some other notation. */
struct json_t *ty_load_json(ty_span text, bool *broken, ty_error *error);

#endif
