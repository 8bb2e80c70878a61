/* A level as a Tiled map: a layer of terrain, a layer of objects, and the options as properties.
 * Tile N of the tileset is the importer's meaning N. Each part is given in XML, and then in JSON.
 */
#include "formats/tiled/tiled.h"
#include "tileyard/json.h"

enum { TILE = TY_TILED_TILE };

typedef struct writer {
    const ty_level *level;
    const ty_meaning *meanings;
    bool as_xml;
    ty_sheet sheet; /* the level's clean form */
    int objects;    /* written so far */
    ty_text *out;
} writer;

static void write_property(const writer *w, const char *name, const char *type, const char *value) {
    if (w->as_xml) {
        ty_text_printf(w->out, "  <property name=\"%s\" type=\"%s\" value=\"", name, type);
        for (const char *c = value; *c; c++)
            ty_text_printf(w->out, strchr("&<>\"", *c) ? "&#%d;" : "%c", *c);
        ty_text_add(w->out, "\"/>\n");
    } else {
        ty_json_open(w->out, NULL, '{');
        ty_json_string(w->out, "name", name);
        ty_json_string(w->out, "type", type);
        (strcmp(type, "string") == 0 ? ty_json_string : ty_json_raw)(w->out, "value", value);
        ty_json_close(w->out, '}');
    }
}

static void write_heading(const writer *w) {
    const ty_level *level = w->level;
    ty_text_printf(
        w->out,
        w->as_xml
            ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" "
              "orientation=\"orthogonal\" "
              "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\">\n <properties>\n"
            : "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\",\"infinite\":"
              "false,"
              "\"width\":%d,\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"properties\":[",
        level->map.width, level->map.height, TILE, TILE);
    write_property(w, "game", "string", level->game->name);
    write_property(w, "name", "string", level->name);
    for (int i = 0; i < ty_option_count(level->game); i++) {
        const ty_option *option = &level->game->options[i];
        const ty_entry *given = ty_sheet_find(&w->sheet, option->key);
        if (given && option->is_switch)
            write_property(w, option->key, "bool", level->options[i] ? "true" : "false");
        else if (given)
            write_property(w, option->key, "int", given->value);
    }
    ty_text_add(w->out, w->as_xml ? " </properties>\n" : "],");
}

static void write_tileset(const writer *w, const char *image) {
    int count = 0;
    while (w->meanings[count].name)
        count++;
    ty_text_printf(w->out,
                   w->as_xml
                       ? " <tileset firstgid=\"1\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" "
                         "tilecount=\"%d\" "
                         "columns=\"%d\">\n  <image source=\"%s\" width=\"%d\" height=\"%d\"/>\n"
                       : "\"tilesets\":[{\"firstgid\":1,\"name\":\"%s\",\"tilewidth\":%d,"
                         "\"tileheight\":%d,\"tilecount\":%d,"
                         "\"columns\":%d,\"margin\":0,\"spacing\":0,\"image\":\"%s\","
                         "\"imagewidth\":%d,\"imageheight\":%d,\"tiles\":[",
                   w->level->game->name, TILE, TILE, count, count, image, count * TILE, TILE);
    for (int i = 0; i < count; i++) {
        ty_text_add(w->out, i > 0 && !w->as_xml ? "," : "");
        ty_text_printf(w->out,
                       w->as_xml ? "  <tile id=\"%d\" type=\"%s\"><properties>\n"
                                 : "{\"id\":%d,\"type\":\"%s\",\"properties\":[",
                       i, w->meanings[i].name);
        if (w->meanings[i].is_object)
            write_property(w, "object", "bool", "true");
        ty_text_add(w->out, w->as_xml ? "  </properties></tile>\n" : "]}");
    }
    ty_text_add(w->out, w->as_xml ? " </tileset>\n" : "]}],");
}

static int meaning_at(const writer *w, int square) {
    for (int i = 0; w->meanings[i].name; i++)
        if (w->meanings[i].tile == w->sheet.map.tiles[square])
            return i;
    return 0;
}

static void write_terrain(const writer *w) {
    const ty_grid *map = &w->sheet.map;
    ty_text_printf(w->out,
                   w->as_xml ? " <layer id=\"1\" name=\"terrain\" width=\"%d\" height=\"%d\">\n  "
                               "<data encoding=\"csv\">"
                             : "\"layers\":[{\"id\":1,\"name\":\"terrain\",\"type\":\"tilelayer\","
                               "\"x\":0,\"y\":0,\"opacity\":1,"
                               "\"visible\":true,\"width\":%d,\"height\":%d,\"data\":[",
                   map->width, map->height);
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int meaning = meaning_at(w, square);
        ty_text_add(w->out, square == 0 ? "\n" : square % map->width ? "," : ",\n");
        ty_text_add_int(w->out, w->meanings[meaning].is_object ? 1 : 1 + meaning);
    }
    ty_text_add(w->out, w->as_xml ? "\n</data>\n </layer>\n" : "]},");
}

static void write_object(writer *w, int meaning, ty_point at) {
    ty_text_add(w->out, w->objects++ > 0 && !w->as_xml ? "," : "");
    ty_text_printf(
        w->out,
        w->as_xml
            ? "  <object id=\"%d\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n"
            : "{\"id\":%d,\"gid\":%d,\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,\"visible\":"
              "true}",
        w->objects, meaning + 1, at.x * TILE, (at.y + 1) * TILE, TILE, TILE);
}

static void write_objects(writer *w) {
    ty_text_add(w->out, w->as_xml ? " <objectgroup id=\"2\" name=\"objects\">\n"
                                  : "{\"id\":2,\"name\":\"objects\",\"type\":\"objectgroup\",\"x\":"
                                    "0,\"y\":0,\"opacity\":1,\"visible\":true,\"objects\":[");
    for (int square = 0; square < ty_grid_area(&w->sheet.map); square++)
        if (w->meanings[meaning_at(w, square)].is_object)
            write_object(w, meaning_at(w, square), ty_grid_point(&w->sheet.map, square));
    for (int i = 0; w->meanings[i].name; i++) {
        const ty_entry *entry =
            w->meanings[i].key ? ty_sheet_find(&w->sheet, w->meanings[i].key) : NULL;
        ty_span squares = ty_span_of(entry ? entry->value : "");
        for (ty_point at; ty_span_point(&squares, &at);)
            write_object(w, i, at);
    }
    if (w->as_xml)
        ty_text_add(w->out, " </objectgroup>\n</map>\n");
    else
        ty_text_printf(w->out, "]}],\"nextlayerid\":3,\"nextobjectid\":%d}\n", w->objects + 1);
}

bool ty_write_tiled(const ty_level *level, bool as_xml, const char *image, ty_text *out,
                    ty_error *error) {
    writer w = {level, level->game->importer->meanings, as_xml, .out = out};
    ty_text text = {0};
    ty_level_write(level, false, &text);
    const bool ok = ty_sheet_parse(&w.sheet, text.data, text.length, error);
    if (ok) {
        write_heading(&w);
        write_tileset(&w, image);
        write_terrain(&w);
        write_objects(&w);
    }
    ty_text_free(&text);
    ty_sheet_free(&w.sheet);
    return ok && (!out->failed || ty_out_of_memory(error));
}
