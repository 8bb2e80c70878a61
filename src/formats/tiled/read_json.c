/* .tmj maps and .tsj tilesets. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "formats/tiled/map.h"

static const char *string(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static int integer(const json_t *object, const char *key) {
    return (int)fmax(-INT32_MAX, fmin(INT32_MAX, number(object, key)));
}

static uint32_t to_gid(double value) { return (uint32_t)fmax(0, fmin(UINT32_MAX, value)); }

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
static const char *class_of(const json_t *object) {
    return string(object, string(object, "type")[0] ? "type" : "class");
}

static const char *value_of(const json_t *property, char *room, size_t size) {
    const json_t *value = json_object_get(property, "value");
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (!json_is_number(value))
        return string(property, "value");
    snprintf(room, size, "%.15g", json_number_value(value));
    return room;
}

static bool read_tiles(ty_tiled *map, const json_t *tileset, uint32_t first_gid, ty_error *error) {
    const json_t *tiles = json_object_get(tileset, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *entry = json_array_get(tiles, i);
        const json_t *properties = json_object_get(entry, "properties");
        ty_tiled_tile tile = {.gid = first_gid + to_gid(number(entry, "id"))};
        ty_tiled_tile_property(&tile, "class", class_of(entry));
        for (size_t n = 0; n < json_array_size(properties); n++) {
            const json_t *property = json_array_get(properties, n);
            char room[TY_SYMBOL_SIZE];
            ty_tiled_tile_property(&tile, string(property, "name"),
                                   value_of(property, room, sizeof room));
        }
        ty_tiled_tile_image(&tile, string(entry, "image"));
        if (!ty_tiled_add_tile(map, &tile, error))
            return false;
    }
    return true;
}

bool ty_tiled_read_tsj(ty_tiled *map, ty_span text, uint32_t first_gid, ty_error *error) {
    json_t *root = ty_load_json(text, NULL, error);
    const bool ok = root && read_tiles(map, root, first_gid, error);
    json_decref(root);
    return ok;
}

static bool read_chunk(ty_tiled *map, const json_t *layer, const json_t *chunk, ty_error *error) {
    const json_t *data = json_object_get(chunk, "data");
    const ty_tiled_chunk area = {integer(chunk, "x"), integer(chunk, "y"), integer(chunk, "width"),
                                 integer(chunk, "height")};
    if (!ty_tiled_begin_chunk(map, area, error))
        return false;
    if (json_is_string(data) &&
        !ty_tiled_add_encoded(map, ty_span_of(json_string_value(data)), string(layer, "encoding"),
                              string(layer, "compression"), error))
        return false;
    for (size_t i = 0; i < json_array_size(data); i++) {
        const json_t *gid = json_array_get(data, i);
        if (!json_is_number(gid) || json_number_value(gid) < 0)
            return ty_reject(error, map->line, "entry %zu of a layer is not a tile's number",
                             i + 1);
        if (!ty_tiled_add_gid(map, to_gid(json_number_value(gid)), error))
            return false;
    }
    return ty_tiled_end_chunk(map, error);
}

static bool is_hidden(const ty_tiled *map, const json_t *thing) {
    const bool hidden = json_is_false(json_object_get(thing, "visible"));
    if (hidden)
        ty_note(map->file->notes, "left out \"%.40s\", which is hidden", string(thing, "name"));
    return hidden;
}

static bool read_objects(ty_tiled *map, const json_t *objects, double offset_x, double offset_y,
                         ty_error *error) {
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *entry = json_array_get(objects, i);
        ty_tiled_object object = {.gid = to_gid(number(entry, "gid")),
                                  .x = offset_x + number(entry, "x"),
                                  .y = offset_y + number(entry, "y"),
                                  .width = number(entry, "width"),
                                  .height = number(entry, "height"),
                                  .rotation = number(entry, "rotation")};
        ty_span_copy(ty_span_of(class_of(entry)), object.names[0], TY_SYMBOL_SIZE);
        ty_span_copy(ty_span_of(string(entry, "name")), object.names[1], TY_SYMBOL_SIZE);
        if (!is_hidden(map, entry) && !ty_tiled_add_object(map, &object, error))
            return false;
    }
    return true;
}

/* The map itself is the outermost group. The depth is at most TY_MAX_NESTING. */
static bool read_layer(ty_tiled *map, const json_t *layer, double offset_x, double offset_y,
                       ty_error *error) {
    if (is_hidden(map, layer))
        return true;
    offset_x += number(layer, "offsetx");
    offset_y += number(layer, "offsety");
    const json_t *chunks = json_object_get(layer, "chunks"),
                 *inner = json_object_get(layer, "layers");
    bool ok = !json_object_get(layer, "data") || read_chunk(map, layer, layer, error);
    for (size_t i = 0; ok && i < json_array_size(chunks); i++)
        ok = read_chunk(map, layer, json_array_get(chunks, i), error);
    for (size_t i = 0; ok && i < json_array_size(inner); i++)
        ok = read_layer(map, json_array_get(inner, i), offset_x, offset_y, error);
    return ok && read_objects(map, json_object_get(layer, "objects"), offset_x, offset_y, error);
}

static bool read_map(ty_tiled *map, const json_t *root, ty_error *error) {
    const json_t *tilesets = json_object_get(root, "tilesets");
    const json_t *properties = json_object_get(root, "properties");
    bool ok = ty_tiled_check_header(map, string(root, "orientation"), error);
    for (size_t i = 0; ok && i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        char room[TY_SYMBOL_SIZE];
        ok = ty_table_add_fact(&map->file->table, string(property, "name"),
                               value_of(property, room, sizeof room), error);
    }
    for (size_t i = 0; ok && i < json_array_size(tilesets); i++) {
        const json_t *tileset = json_array_get(tilesets, i);
        const char *source = string(tileset, "source");
        const uint32_t first_gid = to_gid(number(tileset, "firstgid"));
        ok = source[0] ? ty_tiled_read_tileset_file(map, source, first_gid, error)
                       : read_tiles(map, tileset, first_gid, error);
    }
    return ok && read_layer(map, root, 0, 0, error);
}

bool ty_read_tmj(ty_foreign *file, json_t *root, ty_error *error) {
    ty_tiled map = {.file = file,
                    .line = 1,
                    .width = integer(root, "width"),
                    .height = integer(root, "height"),
                    .tile_width = number(root, "tilewidth"),
                    .tile_height = number(root, "tileheight"),
                    .infinite = json_is_true(json_object_get(root, "infinite"))};
    const bool ok = read_map(&map, root, error) && ty_tiled_finish(&map, error);
    ty_tiled_free(&map);
    return ok;
}
