/* A Tiled map that is being read: its files as JSON trees (document.c), its layers (read.c and
 * layer_data.c), its tilesets (tilesets.c) and its objects (objects.c). */
#ifndef TY_FORMATS_TILED_READER_H
#define TY_FORMATS_TILED_READER_H

#include <math.h>

#include "engine/import/steps.h"
#include "formats/tiled/tiled.h"

enum { MOST_FILES = 128, MOST_GIDS = 1 << 18, MOST_TILES = 8 * TY_MAX_SIDE * TY_MAX_SIDE };
enum { GID_BYTES = 4 };
enum { GID_MASK = 0x0FFFFFFF }; /* the other bits flip and turn a tile, which is only its look */

/* A map, a tileset or a template. */
typedef struct document {
    ty_text path, text;
    ty_json *root;
} document;

typedef struct pixels {
    double x, y;
} pixels;

typedef struct tile {
    char name[TY_SYMBOL_SIZE];
    bool is_object; /* it stands on the tile below instead of replacing it */
} tile;

typedef struct tileset {
    uint32_t first_gid;
    const ty_json *root; /* NULL if its file is missing */
} tileset;

typedef struct reader {
    ty_table *table;
    ty_error *error;            /* the table's */
    document files[MOST_FILES]; /* the map, and then those that it names */
    tileset tilesets[MOST_FILES];
    int file_count, tileset_count, tiles_read;
    tile tiles[MOST_GIDS];
    bool has_names;
    uint32_t terrain_gid; /* any tile of the lowest layer */
    pixels tile_size;
    int left, top, right, bottom; /* the outermost squares */
    ty_text gids;                 /* of the chunk in hand */
    uint32_t squares[TY_MAX_SIDE][TY_MAX_SIDE];
    bool has_object[TY_MAX_SIDE][TY_MAX_SIDE];
} reader;

/* `kind` is the outermost element that XML must have: "map", "tileset" or "template". */
bool ty_tiled_parse(document *file, ty_span text, const char *kind, ty_error *error);
/* Fills `gids` with the tile numbers that a layer or a chunk holds, lowest byte first. `format`
 * has their encoding and compression, and `count` is how many there should be. */
bool ty_tiled_decode(const ty_json *format, const ty_json *holder, int count, ty_text *gids,
                     ty_error *error);

/* JSON has a list where XML repeats an element. NOLINTBEGIN(bugprone-macro-parentheses) */
#define TILED_EACH(item, node, list, element)                                                      \
    for (const ty_json *items = ty_json_get(node, list),                                           \
                       *item = ty_json_first(items ? items : node);                                \
         item; item = item->next)                                                                  \
        if (items || (item->key && strcmp(item->key, element) == 0))
/* NOLINTEND(bugprone-macro-parentheses) */

/* A member's text or number, whichever way it was written; "" or 0 if it is missing. */
static inline ty_span text_of(const ty_json *node, const char *key) {
    return ty_scalar_text(ty_json_get(node, key));
}

static inline double number_in(const char *text) {
    return fmax(-(double)UINT32_MAX, fmin(UINT32_MAX, strtod(text, NULL)));
}

static inline double number_of(const ty_json *node, const char *key) {
    return number_in(text_of(node, key).data);
}

/* Small enough that sums can't overflow. */
static inline int whole(double number) { return (int)fmax(-(1 << 24), fmin(1 << 24, number)); }
static inline int int_of(const ty_json *node, const char *key) {
    return whole(number_of(node, key));
}

static inline pixels pixels_of(const ty_json *node, const char *x, const char *y) {
    return (pixels){number_of(node, x), number_of(node, y)};
}

static inline tile *tile_with(reader *r, uint32_t gid) {
    return &r->tiles[gid < MOST_GIDS ? gid : 0];
}

/* Opens a file that another names, once. Its root is NULL if there is no such plain file. */
const document *ty_tiled_open_file(reader *r, const document *from, ty_span name, const char *kind);
/* `entry` is a tileset, or names the file of one. */
bool ty_tiled_open_tileset(reader *r, const document *from, const ty_json *entry, tileset *set);
/* Takes the map's properties as facts, and names its tiles. */
bool ty_tiled_read_heading(reader *r);
tile ty_tiled_describe(const ty_json *node);
uint32_t ty_tiled_tile_id(const ty_json *entry);

/* What an object is, where its centre is drawn in its layer, and what says if it is hidden. */
typedef struct placed_object {
    tile kind;
    pixels centre;
    const ty_json *visibility;
} placed_object;
bool ty_tiled_read_object(reader *r, const ty_json *node, placed_object *found);

#endif
