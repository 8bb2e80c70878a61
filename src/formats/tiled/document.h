/* Tiled's files as JSON trees. Its XML is rewritten as JSON, so that one reader serves both. */
#ifndef TY_FORMATS_TILED_DOCUMENT_H
#define TY_FORMATS_TILED_DOCUMENT_H

#include "tileyard/json.h"

/* A map, a tileset or a template. Start it as {0}, and free both texts and the tree. */
typedef struct ty_tiled_document {
    ty_text path, text;
    ty_json *root;
} ty_tiled_document;

/* `kind` is the outermost element that XML must have: "map", "tileset" or "template". */
bool ty_tiled_parse(ty_tiled_document *document, ty_span text, const char *kind, ty_error *error);

/* A member's text or number, whichever way it was written; "" or 0 if it is missing. With no
 * `key`, the node itself. */
ty_span ty_tiled_text(const ty_json *node, const char *key);
double ty_tiled_number(const ty_json *node, const char *key);
int ty_tiled_int(const ty_json *node, const char *key);
double ty_tiled_parse_number(ty_span text);

/* Fills `gids` with a chunk's tile numbers. `format` has their encoding and compression. */
bool ty_tiled_decode(const ty_json *format, const ty_json *data, int width, int height,
                     uint32_t *gids, ty_error *error);

#endif
