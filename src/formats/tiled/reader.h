/* A Tiled map that is being read: its layers (read.c), its tilesets and the other files that it
 * names (tilesets.c), and its objects (objects.c). */
#ifndef TY_FORMATS_TILED_READER_H
#define TY_FORMATS_TILED_READER_H

#include "formats/tiled/document.h"
#include "formats/tiled/tiled.h"

enum { MOST_FILES = 128, MOST_GIDS = 1 << 18, MOST_TILES = 8 * TY_MAX_SIDE * TY_MAX_SIDE };
enum { GID_MASK = 0x0FFFFFFF }; /* the other bits flip and turn a tile, which is only its look */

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
    ty_text *notes;
    ty_error *error;
    ty_tiled_document files[MOST_FILES]; /* the map, and then those that it names */
    tileset tilesets[MOST_FILES];
    int file_count, tileset_count, tiles_read;
    tile tiles[MOST_GIDS];
    bool has_names;
    uint32_t terrain_gid; /* any tile of the lowest layer */
    pixels tile_size;
    int left, top, right, bottom; /* the outermost squares */
    uint32_t chunk[TY_MAX_SIDE * TY_MAX_SIDE], squares[TY_MAX_SIDE][TY_MAX_SIDE];
    bool has_object[TY_MAX_SIDE][TY_MAX_SIDE];
} reader;

static inline pixels pixels_of(const ty_json *node, const char *x, const char *y) {
    return (pixels){ty_tiled_number(node, x), ty_tiled_number(node, y)};
}

static inline tile *tile_with(reader *r, uint32_t gid) {
    return &r->tiles[gid < MOST_GIDS ? gid : 0];
}

/* Opens a file that another names, once. Its root is NULL if there is no such plain file. */
const ty_tiled_document *ty_tiled_open_file(reader *r, const ty_tiled_document *from, ty_span name,
                                            const char *kind);
/* `entry` is a tileset, or names the file of one. */
bool ty_tiled_open_tileset(reader *r, const ty_tiled_document *from, const ty_json *entry,
                           tileset *set);
/* Names the map's tiles, and takes its properties as facts. */
bool ty_tiled_read_tilesets(reader *r, const ty_legend *legend);
bool ty_tiled_read_properties(reader *r);
tile ty_tiled_describe(const ty_json *node);
uint32_t ty_tiled_tile_id(const ty_json *entry);

/* What an object is, where its centre is drawn in its layer, and which node says if it is hidden.
 */
typedef struct placed_object {
    tile kind;
    pixels centre;
    const ty_json *visibility;
} placed_object;
bool ty_tiled_read_object(reader *r, const ty_json *node, placed_object *found);

#endif
