/* A level as a Tiled map: a layer of terrain, a layer of objects, and the options as properties.
 * Tile N of the tileset is the importer's meaning N. */
#include <string.h>

#include "formats/tiled/tiled.h"

static const char format_version[] = "1.8";

typedef struct placed {
    int meaning;
    ty_point at;
} placed;

typedef struct export {
    const ty_level *level;
    const ty_meaning *meanings;
    int meaning_count;
    ty_sheet sheet; /* the level's clean form */
    ty_text object_bytes;
    const placed *objects;
    int object_count;
}
export;

static int meaning_at(const export *map, int square) {
    for (int i = 0; i < map->meaning_count; i++)
        if (map->meanings[i].tile == map->sheet.map.tiles[square])
            return i;
    return 0;
}

static int terrain_gid(const export *map, int square) {
    const int meaning = meaning_at(map, square);
    return 1 + (map->meanings[meaning].is_object ? 0 : meaning);
}

static void add_object(export *map, int meaning, ty_point at) {
    ty_text_add_bytes(&map->object_bytes, &(placed){meaning, at}, sizeof(placed));
    map->object_count++;
}

static bool prepare(export *map, const ty_level *level, ty_error *error) {
    *map = (export){.level = level, .meanings = level->game->importer->meanings};
    while (map->meanings[map->meaning_count].name)
        map->meaning_count++;
    ty_text text = {0};
    ty_level_write(level, false, &text);
    const bool parsed = ty_sheet_parse(&map->sheet, ty_text_string(&text), text.length, error);
    ty_text_free(&text);
    if (!parsed)
        return false;
    for (int square = 0; square < ty_grid_area(&map->sheet.map); square++)
        if (map->meanings[meaning_at(map, square)].is_object)
            add_object(map, meaning_at(map, square), ty_grid_point(&map->sheet.map, square));
    for (int i = 0; i < map->meaning_count; i++) {
        const char *key = map->meanings[i].key;
        const ty_entry *entry = key ? ty_sheet_find(&map->sheet, key) : NULL;
        ty_span squares = ty_span_of(entry ? entry->value : "");
        for (ty_point at; ty_span_point(&squares, &at);)
            add_object(map, i, at);
    }
    map->objects = (const placed *)(const void *)map->object_bytes.data;
    return !map->object_bytes.failed || ty_out_of_memory(error);
}

static bool finish(export *map, bool ok, const ty_text *out, ty_error *error) {
    ty_sheet_free(&map->sheet);
    ty_text_free(&map->object_bytes);
    return ok && (!out->failed || ty_out_of_memory(error));
}

static bool is_given(const ty_level *level, int option) {
    return level->options_given >> option & 1;
}

static void add_escaped(ty_text *out, const char *text) {
    for (; *text; text++)
        if (strchr("&<>\"\t", *text))
            ty_text_printf(out, "&#%d;", *text);
        else
            ty_text_add_char(out, (unsigned char)*text < ' ' ? ' ' : *text);
}

static void xml_properties(const ty_level *level, ty_text *out) {
    ty_text_printf(out, " <properties>\n  <property name=\"game\" value=\"%s\"/>\n",
                   level->game->name);
    ty_text_add(out, "  <property name=\"name\" value=\"");
    add_escaped(out, level->name);
    ty_text_add(out, "\"/>\n");
    for (int i = 0; i < ty_option_count(level->game); i++) {
        const ty_option *option = &level->game->options[i];
        if (!is_given(level, i))
            continue;
        ty_text_printf(out, "  <property name=\"%s\" ", option->key);
        if (option->is_switch)
            ty_text_printf(out, "type=\"bool\" value=\"%s\"/>\n",
                           level->options[i] ? "true" : "false");
        else
            ty_text_printf(out, "type=\"int\" value=\"%d\"/>\n", level->options[i]);
    }
    ty_text_add(out, " </properties>\n");
}

static void xml_tileset(const export *map, const char *image, ty_text *out) {
    ty_text_printf(out,
                   " <tileset firstgid=\"1\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" "
                   "tilecount=\"%d\" columns=\"%d\">\n  <image source=\"",
                   map->level->game->name, TY_TILED_TILE, TY_TILED_TILE, map->meaning_count,
                   map->meaning_count);
    add_escaped(out, image);
    ty_text_printf(out, "\" width=\"%d\" height=\"%d\"/>\n", map->meaning_count * TY_TILED_TILE,
                   TY_TILED_TILE);
    for (int i = 0; i < map->meaning_count; i++) {
        ty_text_printf(out, "  <tile id=\"%d\" type=\"%s\"", i, map->meanings[i].name);
        ty_text_add(out, map->meanings[i].is_object
                             ? "><properties><property name=\"object\" type=\"bool\" "
                               "value=\"true\"/></properties></tile>\n"
                             : "/>\n");
    }
    ty_text_add(out, " </tileset>\n");
}

static void xml_layers(const export *map, ty_text *out) {
    const ty_grid *grid = &map->sheet.map;
    ty_text_printf(out, " <layer id=\"1\" name=\"terrain\" width=\"%d\" height=\"%d\">\n",
                   grid->width, grid->height);
    ty_text_add(out, "  <data encoding=\"csv\">");
    for (int square = 0; square < ty_grid_area(grid); square++) {
        ty_text_add(out, square == 0 ? "\n" : square % grid->width ? "," : ",\n");
        ty_text_add_int(out, terrain_gid(map, square));
    }
    ty_text_add(out, "\n</data>\n </layer>\n <objectgroup id=\"2\" name=\"objects\">\n");
    for (int i = 0; i < map->object_count; i++) {
        const placed *object = &map->objects[i];
        ty_text_printf(
            out, "  <object id=\"%d\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
            i + 1, object->meaning + 1, object->at.x * TY_TILED_TILE,
            (object->at.y + 1) * TY_TILED_TILE, TY_TILED_TILE, TY_TILED_TILE);
    }
    ty_text_add(out, " </objectgroup>\n");
}

bool ty_write_tmx(const ty_level *level, const char *image, ty_text *out, ty_error *error) {
    export map;
    const bool ok = prepare(&map, level, error);
    if (ok) {
        ty_text_printf(out,
                       "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"%s\" "
                       "orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" "
                       "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
                       "nextlayerid=\"3\" nextobjectid=\"%d\">\n",
                       format_version, level->map.width, level->map.height, TY_TILED_TILE,
                       TY_TILED_TILE, map.object_count + 1);
        xml_properties(level, out);
        xml_tileset(&map, image, out);
        xml_layers(&map, out);
        ty_text_add(out, "</map>\n");
    }
    return finish(&map, ok, out, error);
}

/* The caller adds the value, and closes it. */
static void json_property(ty_text *out, const char *name, const char *type) {
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "name", name);
    ty_json_string(out, "type", type);
}

static void json_properties(const ty_level *level, ty_text *out) {
    const char *const texts[][2] = {{"game", level->game->name}, {"name", level->name}};
    ty_json_open(out, "properties", '[');
    for (int i = 0; i < TY_COUNT(texts); i++) {
        json_property(out, texts[i][0], "string");
        ty_json_string(out, "value", texts[i][1]);
        ty_json_close(out, '}');
    }
    for (int i = 0; i < ty_option_count(level->game); i++) {
        const ty_option *option = &level->game->options[i];
        if (!is_given(level, i))
            continue;
        json_property(out, option->key, option->is_switch ? "bool" : "int");
        if (option->is_switch)
            ty_json_bool(out, "value", level->options[i]);
        else
            ty_json_int(out, "value", level->options[i]);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

static void json_tile_size(ty_text *out) {
    ty_json_int(out, "tilewidth", TY_TILED_TILE);
    ty_json_int(out, "tileheight", TY_TILED_TILE);
}

static void json_tileset(const export *map, const char *image, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_json_int(out, "firstgid", 1);
    ty_json_string(out, "name", map->level->game->name);
    json_tile_size(out);
    ty_json_int(out, "tilecount", map->meaning_count);
    ty_json_int(out, "columns", map->meaning_count);
    ty_json_int(out, "margin", 0);
    ty_json_int(out, "spacing", 0);
    ty_json_string(out, "image", image);
    ty_json_int(out, "imagewidth", map->meaning_count * TY_TILED_TILE);
    ty_json_int(out, "imageheight", TY_TILED_TILE);
    ty_json_open(out, "tiles", '[');
    for (int i = 0; i < map->meaning_count; i++) {
        ty_json_open(out, NULL, '{');
        ty_json_int(out, "id", i);
        ty_json_string(out, "type", map->meanings[i].name);
        if (map->meanings[i].is_object)
            ty_json_raw(out, "properties",
                        "[{\"name\":\"object\",\"type\":\"bool\",\"value\":true}]");
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

/* The caller adds the contents, and closes it. */
static void json_layer(ty_text *out, int id, const char *name, const char *type) {
    ty_json_open(out, NULL, '{');
    ty_json_int(out, "id", id);
    ty_json_string(out, "name", name);
    ty_json_string(out, "type", type);
    ty_json_int(out, "x", 0);
    ty_json_int(out, "y", 0);
    ty_json_int(out, "opacity", 1);
    ty_json_bool(out, "visible", true);
}

static void json_layers(const export *map, ty_text *out) {
    json_layer(out, 1, "terrain", "tilelayer");
    ty_json_int(out, "width", map->sheet.map.width);
    ty_json_int(out, "height", map->sheet.map.height);
    ty_json_open(out, "data", '[');
    for (int square = 0; square < ty_grid_area(&map->sheet.map); square++)
        ty_json_int(out, NULL, terrain_gid(map, square));
    ty_json_close(out, ']');
    ty_json_close(out, '}');
    json_layer(out, 2, "objects", "objectgroup");
    ty_json_open(out, "objects", '[');
    for (int i = 0; i < map->object_count; i++) {
        ty_json_open(out, NULL, '{');
        ty_json_int(out, "id", i + 1);
        ty_json_int(out, "gid", map->objects[i].meaning + 1);
        ty_json_int(out, "x", map->objects[i].at.x * TY_TILED_TILE);
        ty_json_int(out, "y", (map->objects[i].at.y + 1) * TY_TILED_TILE);
        ty_json_int(out, "width", TY_TILED_TILE);
        ty_json_int(out, "height", TY_TILED_TILE);
        ty_json_bool(out, "visible", true);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}

bool ty_write_tmj(const ty_level *level, const char *image, ty_text *out, ty_error *error) {
    export map;
    const bool ok = prepare(&map, level, error);
    if (ok) {
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "type", "map");
        ty_json_string(out, "version", format_version);
        ty_json_string(out, "orientation", "orthogonal");
        ty_json_string(out, "renderorder", "right-down");
        ty_json_int(out, "width", level->map.width);
        ty_json_int(out, "height", level->map.height);
        json_tile_size(out);
        ty_json_bool(out, "infinite", false);
        ty_json_int(out, "nextlayerid", 3);
        ty_json_int(out, "nextobjectid", map.object_count + 1);
        json_properties(level, out);
        ty_json_open(out, "tilesets", '[');
        json_tileset(&map, image, out);
        ty_json_close(out, ']');
        ty_json_open(out, "layers", '[');
        json_layers(&map, out);
        ty_json_close(out, ']');
        ty_json_close(out, '}');
        ty_text_add_char(out, '\n');
    }
    return finish(&map, ok, out, error);
}
