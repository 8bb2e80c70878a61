#include "formats/tiled/map.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/array.h"
#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { MOST_NAMED_TILES = 1 << 16, MOST_TILESET_FILES = 16 };

/* The top four bits flip and turn a tile, which changes only how it looks. */
static uint32_t unflipped(uint32_t gid) { return gid & 0x0FFFFFFFU; }

bool ty_tiled_check_header(const ty_tiled *map, const char *orientation, ty_error *error) {
    if (orientation[0] && strcmp(orientation, "orthogonal") != 0)
        return ty_reject(error, map->line, "this map is %.20s; Tileyard's are orthogonal",
                         orientation);
    if (!map->infinite &&
        (ty_min(map->width, map->height) < 1 || ty_max(map->width, map->height) > TY_MAX_SIDE))
        return ty_reject(error, map->line, "the map is %d by %d tiles; a side is from 1 to %d",
                         map->width, map->height, TY_MAX_SIDE);
    return true;
}

static void name_tile(ty_tiled_tile *tile, ty_span name) {
    if (!tile->name[0] && !ty_span_copy(ty_span_trim(name), tile->name, sizeof tile->name))
        tile->name[0] = '\0';
}

void ty_tiled_tile_property(ty_tiled_tile *tile, const char *key, const char *value) {
    static const char *const naming[] = {"class", "type", "name", "role", "kind", "terrain", NULL};
    static const char *const blocking[] = {"wall",      "solid",   "collides",
                                           "collision", "blocked", NULL};
    const bool is_true = strcmp(value, "true") == 0;
    if (ty_span_find(ty_span_of(key), naming) >= 0)
        name_tile(tile, ty_span_of(value));
    else if (is_true && ty_span_find(ty_span_of(key), blocking) >= 0)
        name_tile(tile, ty_span_of("wall"));
    else if (strcmp(key, "object") == 0)
        tile->is_object = is_true;
}

void ty_tiled_tile_image(ty_tiled_tile *tile, const char *path) {
    const char *name = ty_path_name(path);
    name_tile(tile, (ty_span){name, strlen(name) - strlen(ty_path_ending(name))});
}

bool ty_tiled_add_tile(ty_tiled *map, const ty_tiled_tile *tile, ty_error *error) {
    if (!tile->name[0])
        return true;
    if (map->tile_count == MOST_NAMED_TILES)
        return ty_reject(error, map->line, "the tilesets name more than %d tiles",
                         MOST_NAMED_TILES);
    ty_tiled_tile *tiles =
        ty_array_grow(map->tiles, &map->tile_room, map->tile_count + 1, sizeof *tiles);
    if (!tiles)
        return ty_out_of_memory(error);
    map->tiles = tiles;
    tiles[map->tile_count++] = *tile;
    return true;
}

bool ty_tiled_add_object(ty_tiled *map, const ty_tiled_object *object, ty_error *error) {
    if (map->object_count == TY_MAX_FACTS)
        return ty_reject(error, map->line, "the map has more than %d objects", TY_MAX_FACTS);
    ty_tiled_object *objects =
        ty_array_grow(map->objects, &map->object_room, map->object_count + 1, sizeof *objects);
    if (!objects)
        return ty_out_of_memory(error);
    map->objects = objects;
    objects[map->object_count++] = *object;
    return true;
}

static bool parse_tileset(ty_tiled *map, const ty_text *bytes, uint32_t first_gid,
                          ty_error *error) {
    ty_text decoded = {0};
    ty_text_add_bytes(&decoded, ty_text_string(bytes), bytes->length);
    const ty_span text = {ty_text_string(&decoded), decoded.length};
    const bool is_json = text.data[strspn(text.data, " \t\n")] == '{';
    bool ok = false, tried = false;
#ifdef TY_HAVE_JANSSON
    ok |= is_json && ty_tiled_read_tsj(map, text, first_gid, error);
    tried |= is_json;
#endif
#ifdef TY_HAVE_EXPAT
    ok |= !is_json && ty_tiled_read_tsx(map, text, first_gid, error);
    tried |= !is_json;
#endif
    ty_text_free(&decoded);
    return tried ? ok
                 : ty_fail(error, "this build can't read that tileset: it needs %s",
                           is_json ? "Jansson" : "Expat");
}

bool ty_tiled_read_tileset_file(ty_tiled *map, const char *source, uint32_t first_gid,
                                ty_error *error) {
    if (++map->tileset_files > MOST_TILESET_FILES)
        return ty_reject(error, map->line, "the map uses more than %d tileset files",
                         MOST_TILESET_FILES);
    const char *from = map->file->path;
    ty_text path = {0}, bytes = {0};
    if (from)
        ty_text_printf(&path, "%.*s%s", source[0] == '/' ? 0 : (int)(ty_path_name(from) - from),
                       from, source);
    /* A map from elsewhere could name a device or a pipe, and reading that might never end. */
    struct stat status;
    bool ok = true;
    if (from && stat(ty_text_string(&path), &status) == 0 && S_ISREG(status.st_mode) &&
        strcmp(ty_text_string(&path), "-") != 0) {
        const int line = map->line;
        ok = (ty_file_read_text(path.data, NULL, TY_MAX_LEVEL_BYTES, &bytes, error) &&
              parse_tileset(map, &bytes, first_gid, error)) ||
             ty_error_in_file(error, path.data);
        map->line = line;
    } else {
        ty_note(map->file->notes, "can't find the tileset %.200s, so its tiles go by their numbers",
                source);
    }
    ty_text_free(&bytes);
    ty_text_free(&path);
    return ok;
}

static int by_gid(const void *a, const void *b) {
    const uint32_t first = ((const ty_tiled_tile *)a)->gid,
                   second = ((const ty_tiled_tile *)b)->gid;
    return (first > second) - (first < second);
}

static const ty_tiled_tile *tile_with(const ty_tiled *map, uint32_t gid) {
    const ty_tiled_tile key = {.gid = unflipped(gid)};
    return map->tile_count == 0 || key.gid == 0
               ? NULL
               : bsearch(&key, map->tiles, (size_t)map->tile_count, sizeof key, by_gid);
}

/* A legend that speaks of a tile by its number wins over the tile's name. */
static void prefer_legend_numbers(ty_tiled *map) {
    const ty_legend *legend = &map->file->legend;
    for (int i = 0; i < legend->count; i++) {
        uint64_t gid;
        if (!ty_span_to_unsigned(legend->entries[i].value, &gid) || gid > UINT32_MAX)
            continue;
        ty_tiled_tile *tile = (ty_tiled_tile *)tile_with(map, (uint32_t)gid);
        if (tile) {
            snprintf(tile->name, sizeof tile->name, "%u", tile->gid);
            tile->is_object = false;
        }
    }
}

typedef struct canvas {
    int left, top, width, height;
    uint32_t *gids;
    bool *has_object;
} canvas;

/* An infinite map is as large as what was painted. */
static bool measure(const ty_tiled *map, canvas *area, ty_error *error) {
    *area = (canvas){0, 0, map->width, map->height};
    if (map->chunk_count == 0)
        return ty_reject(error, 1, "this map has no visible tile layer");
    if (!map->infinite)
        return true;
    int left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (int i = 0; i < map->chunk_count; i++) {
        const ty_tiled_chunk *chunk = &map->chunks[i];
        for (int n = 0; n < chunk->width * chunk->height; n++) {
            if (unflipped(map->gids[chunk->first + n]) == 0)
                continue;
            const int x = chunk->x + n % chunk->width, y = chunk->y + n / chunk->width;
            left = ty_min(left, x);
            top = ty_min(top, y);
            right = ty_max(right, x);
            bottom = ty_max(bottom, y);
        }
    }
    if (right < left)
        return ty_reject(error, 1, "nothing is painted on this map");
    *area = (canvas){left, top, right - left + 1, bottom - top + 1};
    return ty_max(area->width, area->height) <= TY_MAX_SIDE ||
           ty_reject(error, 1, "the painted area is %d by %d tiles; a side is at most %d",
                     area->width, area->height, TY_MAX_SIDE);
}

static bool add_mark(const ty_tiled *map, canvas *area, const char *name, int x, int y,
                     ty_error *error) {
    char square[32];
    snprintf(square, sizeof square, "%d,%d", x, y);
    if (x >= 0 && y >= 0 && x < area->width && y < area->height)
        area->has_object[y * area->width + x] = true;
    return ty_table_add_fact(&map->file->table, name, square, error);
}

static bool paint_chunk(const ty_tiled *map, const ty_tiled_chunk *chunk, canvas *area,
                        ty_error *error) {
    for (int n = 0; n < chunk->width * chunk->height; n++) {
        const uint32_t gid = unflipped(map->gids[chunk->first + n]);
        const int x = chunk->x + n % chunk->width - area->left;
        const int y = chunk->y + n / chunk->width - area->top;
        if (gid == 0 || x < 0 || y < 0 || x >= area->width || y >= area->height)
            continue;
        const ty_tiled_tile *tile = tile_with(map, gid);
        if (!tile || !tile->is_object)
            area->gids[y * area->width + x] = gid;
        else if (!add_mark(map, area, tile->name, x, y, error))
            return false;
    }
    return true;
}

static bool means_something(const char *name) {
    const ty_game *game;
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++)
        if (game->importer && ty_meaning_find(game->importer, ty_span_of(name)) != TY_UNKNOWN)
            return true;
    return false;
}

static const char *name_of(const ty_tiled *map, const ty_tiled_object *object) {
    const ty_tiled_tile *tile = tile_with(map, object->gid);
    const char *names[] = {object->names[0], object->names[1], tile ? tile->name : ""};
    const char *any = "an object without a name";
    for (int i = TY_COUNT(names) - 1; i >= 0; i--)
        any = names[i][0] ? names[i] : any;
    for (int i = 0; i < TY_COUNT(names); i++)
        if (means_something(names[i]))
            return names[i];
    return any;
}

static int to_square(double pixels, double tile_size, int origin) {
    const double square = floor(pixels / tile_size) - origin;
    return square > -TY_MAX_SIDE && square < 2 * TY_MAX_SIDE ? (int)square : -1;
}

/* An object is on the square under its centre. A tile hangs upwards from its position, and any
 * other shape downwards; both turn about that position. */
static bool place_object(const ty_tiled *map, const ty_tiled_object *object, canvas *area,
                         ty_error *error) {
    if (!(map->tile_width > 0 && map->tile_height > 0))
        return ty_reject(error, 1, "the map needs a tilewidth and a tileheight to place objects");
    const bool bare_tile = object->gid && object->width == 0;
    const double across = (bare_tile ? map->tile_width : object->width) / 2;
    const double down = (bare_tile ? map->tile_height : object->height) / (object->gid ? -2 : 2);
    const double angle = object->rotation * M_PI / 180;
    const double x = object->x + across * cos(angle) - down * sin(angle);
    const double y = object->y + across * sin(angle) + down * cos(angle);
    return add_mark(map, area, name_of(map, object), to_square(x, map->tile_width, area->left),
                    to_square(y, map->tile_height, area->top), error);
}

static bool fill_table(const ty_tiled *map, const canvas *area, ty_error *error) {
    ty_table *table = &map->file->table;
    ty_text cell = {0};
    bool ok = true;
    for (int square = 0; ok && square < area->width * area->height; square++) {
        const uint32_t gid = area->gids[square];
        const ty_tiled_tile *tile = tile_with(map, gid);
        ty_text_clear(&cell);
        if (tile)
            ty_text_add(&cell, tile->name);
        else if (gid == 0 && area->has_object[square] && map->tile_count > 0)
            ty_text_add(&cell, "ground");
        else
            ty_text_add_int(&cell, gid);
        ok = (square % area->width > 0 || ty_table_add_row(table, 1, error)) &&
             ty_table_add_cell(table, ty_span_of(ty_text_string(&cell)), error);
    }
    ty_text_free(&cell);
    return ok && ty_table_finish(table, map->file->notes, error);
}

bool ty_tiled_finish(ty_tiled *map, ty_error *error) {
    canvas area;
    if (!measure(map, &area, error))
        return false;
    if (map->tile_count > 0)
        qsort(map->tiles, (size_t)map->tile_count, sizeof(ty_tiled_tile), by_gid);
    prefer_legend_numbers(map);
    area.gids = calloc((size_t)area.width * (size_t)area.height, sizeof *area.gids);
    area.has_object = calloc((size_t)area.width * (size_t)area.height, sizeof *area.has_object);
    bool ok = area.gids && area.has_object;
    if (!ok)
        ty_out_of_memory(error);
    for (int i = 0; ok && i < map->chunk_count; i++)
        ok = paint_chunk(map, &map->chunks[i], &area, error);
    for (int i = 0; ok && i < map->object_count; i++)
        ok = place_object(map, &map->objects[i], &area, error);
    ok = ok && fill_table(map, &area, error);
    free(area.has_object);
    free(area.gids);
    return ok;
}

void ty_tiled_free(ty_tiled *map) {
    free(map->tiles);
    free(map->chunks);
    free(map->gids);
    free(map->objects);
}
