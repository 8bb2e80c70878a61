/* What the XML and JSON forms of a Tiled map have in common. Their readers hand over tiles,
 * layers and objects in any order, and ty_tiled_finish flattens them into a table. */
#ifndef TY_FORMATS_TILED_MAP_H
#define TY_FORMATS_TILED_MAP_H

#include "formats/tiled/tiled.h"

typedef struct ty_tiled_tile {
    uint32_t gid;
    char name[TY_SYMBOL_SIZE];
    bool is_object; /* it stands on the tile below instead of replacing it */
} ty_tiled_tile;

/* A finite layer, or one piece of an infinite one. */
typedef struct ty_tiled_chunk {
    int x, y, width, height;
    int first; /* its first tile's place among all of the map's */
} ty_tiled_chunk;

typedef struct ty_tiled_object {
    char names[2][TY_SYMBOL_SIZE]; /* its class and its name */
    uint32_t gid;                  /* 0 unless it is shown as a tile */
    double x, y, width, height, rotation;
} ty_tiled_object;

typedef struct ty_tiled {
    ty_foreign *file;
    int line; /* being read, for errors */
    int width, height;
    double tile_width, tile_height;
    bool infinite;
    int tileset_files;
    ty_tiled_tile *tiles; /* only those with a name */
    ty_tiled_chunk *chunks;
    uint32_t *gids; /* of all the chunks, one after another */
    ty_tiled_object *objects;
    int tile_count, chunk_count, gid_count, object_count;
    int tile_room, chunk_room, gid_room, object_room;
} ty_tiled;

bool ty_tiled_check_header(const ty_tiled *map, const char *orientation, ty_error *error);
/* Takes in one of a tile's custom properties. */
void ty_tiled_tile_property(ty_tiled_tile *tile, const char *key, const char *value);
/* Names a tile after its own picture, if nothing else has named it. */
void ty_tiled_tile_image(ty_tiled_tile *tile, const char *path);
bool ty_tiled_add_tile(ty_tiled *map, const ty_tiled_tile *tile, ty_error *error);
bool ty_tiled_add_object(ty_tiled *map, const ty_tiled_object *object, ty_error *error);
/* Reads a tileset that is a file of its own. One that can't be found only earns a note. */
bool ty_tiled_read_tileset_file(ty_tiled *map, const char *source, uint32_t first_gid,
                                ty_error *error);
bool ty_tiled_read_tsx(ty_tiled *map, ty_span text, uint32_t first_gid, ty_error *error);
bool ty_tiled_read_tsj(ty_tiled *map, ty_span text, uint32_t first_gid, ty_error *error);

/* A chunk is begun, given its tiles one by one or as encoded text, and ended. */
bool ty_tiled_begin_chunk(ty_tiled *map, ty_tiled_chunk chunk, ty_error *error);
bool ty_tiled_add_gid(ty_tiled *map, uint32_t gid, ty_error *error);
bool ty_tiled_add_encoded(ty_tiled *map, ty_span text, const char *encoding,
                          const char *compression, ty_error *error);
bool ty_tiled_end_chunk(const ty_tiled *map, ty_error *error);

bool ty_tiled_finish(ty_tiled *map, ty_error *error);
void ty_tiled_free(ty_tiled *map);

#endif
