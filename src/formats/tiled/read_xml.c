/* .tmx maps and .tsx tilesets, streamed through Expat. */
#include <expat.h>
#include <math.h>
#include <string.h>

#include "formats/tiled/map.h"

typedef enum element {
    MAP,
    TILESET,
    TILE,
    IMAGE,
    LAYER,
    DATA,
    CHUNK,
    GROUP,
    OBJECTGROUP,
    OBJECT,
    PROPERTIES,
    PROPERTY,
    OTHER
} element;

static const char *const element_names[] = {
    "map",   "tileset",     "tile",   "image",      "layer",    "data", "chunk",
    "group", "objectgroup", "object", "properties", "property", NULL};

typedef struct frame {
    element kind;
    bool skipped; /* with everything in it */
    double offset_x, offset_y;
} frame;

typedef struct reader {
    XML_Parser parser;
    ty_tiled *map;
    ty_error *error;
    bool failed, is_tileset_file;
    frame frames[TY_MAX_NESTING + 1]; /* the first stands for the document */
    int depth;
    uint32_t first_gid;
    ty_tiled_tile tile;
    ty_tiled_chunk layer;
    char encoding[TY_SYMBOL_SIZE], compression[TY_SYMBOL_SIZE];
    bool in_chunk;
    ty_text content;
} reader;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

/* Not strtod, whose decimal point depends on the locale. */
static double number(const char **attributes, const char *name) {
    ty_span rest = ty_span_of(attribute(attributes, name)), before;
    int64_t whole = 0, fraction = 0;
    if (!ty_span_split(&rest, '.', &before) || !ty_span_to_int(before, &whole))
        return 0;
    const size_t digits = rest.length < 6 ? rest.length : 6;
    if (digits == 0 || !ty_span_to_int((ty_span){rest.data, digits}, &fraction))
        return (double)whole;
    return (double)whole +
           (before.data[0] == '-' ? -1 : 1) * (double)fraction / pow(10, (double)digits);
}

static int integer(const char **attributes, const char *name) {
    return (int)fmax(-INT32_MAX, fmin(INT32_MAX, number(attributes, name)));
}

static uint32_t gid_of(const char **attributes, const char *name) {
    return (uint32_t)fmax(0, fmin(UINT32_MAX, number(attributes, name)));
}

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
static const char *class_of(const char **attributes) {
    const char *type = attribute(attributes, "type");
    return type[0] ? type : attribute(attributes, "class");
}

static bool open_map(reader *xml, const char **attributes) {
    ty_tiled *map = xml->map;
    map->width = integer(attributes, "width");
    map->height = integer(attributes, "height");
    map->tile_width = number(attributes, "tilewidth");
    map->tile_height = number(attributes, "tileheight");
    map->infinite = integer(attributes, "infinite") != 0;
    return ty_tiled_check_header(map, attribute(attributes, "orientation"), xml->error);
}

static bool open_tileset(reader *xml, const char **attributes) {
    if (xml->is_tileset_file)
        return true;
    const char *source = attribute(attributes, "source");
    xml->first_gid = gid_of(attributes, "firstgid");
    return !source[0] || ty_tiled_read_tileset_file(xml->map, source, xml->first_gid, xml->error);
}

static bool open_object(reader *xml, const char **attributes) {
    const frame *layer = &xml->frames[xml->depth];
    ty_tiled_object object = {.gid = gid_of(attributes, "gid"),
                              .x = layer->offset_x + number(attributes, "x"),
                              .y = layer->offset_y + number(attributes, "y"),
                              .width = number(attributes, "width"),
                              .height = number(attributes, "height"),
                              .rotation = number(attributes, "rotation")};
    ty_span_copy(ty_span_of(class_of(attributes)), object.names[0], TY_SYMBOL_SIZE);
    ty_span_copy(ty_span_of(attribute(attributes, "name")), object.names[1], TY_SYMBOL_SIZE);
    return ty_tiled_add_object(xml->map, &object, xml->error);
}

static ty_tiled_chunk area_of(const char **attributes) {
    return (ty_tiled_chunk){integer(attributes, "x"), integer(attributes, "y"),
                            integer(attributes, "width"), integer(attributes, "height")};
}

static bool open_chunk(reader *xml, ty_tiled_chunk area) {
    xml->in_chunk = true;
    ty_text_clear(&xml->content);
    return ty_tiled_begin_chunk(xml->map, area, xml->error);
}

static bool open_data(reader *xml, const char **attributes) {
    ty_span_copy(ty_span_of(attribute(attributes, "encoding")), xml->encoding, TY_SYMBOL_SIZE);
    ty_span_copy(ty_span_of(attribute(attributes, "compression")), xml->compression,
                 TY_SYMBOL_SIZE);
    return xml->map->infinite || open_chunk(xml, xml->layer);
}

static bool open_property(reader *xml, const char **attributes) {
    const element owner = xml->frames[xml->depth - 2].kind;
    const char *name = attribute(attributes, "name"), *value = attribute(attributes, "value");
    if (owner == TILE)
        ty_tiled_tile_property(&xml->tile, name, value);
    return owner != MAP || ty_table_add_fact(&xml->map->file->table, name, value, xml->error);
}

/* Whether an element means something inside that parent. */
static bool belongs(const reader *xml, element kind, element parent) {
    switch (kind) {
    case MAP:
        return xml->depth == 1;
    case TILESET:
        return xml->depth == 1 || parent == MAP;
    case TILE:
        return parent == TILESET || (xml->in_chunk && (parent == DATA || parent == CHUNK));
    case IMAGE:
        return parent == TILE;
    case LAYER:
    case GROUP:
    case OBJECTGROUP:
        return parent == MAP || parent == GROUP;
    case DATA:
        return parent == LAYER;
    case CHUNK:
        return parent == DATA && xml->map->infinite;
    case OBJECT:
        return parent == OBJECTGROUP;
    case PROPERTIES:
        return parent == MAP || parent == TILE;
    case PROPERTY:
        return parent == PROPERTIES;
    case OTHER:
        break;
    }
    return false;
}

static bool open_element(reader *xml, element kind, element parent, const char **attributes) {
    switch (kind) {
    case MAP:
        return open_map(xml, attributes);
    case TILESET:
        return open_tileset(xml, attributes);
    case TILE:
        if (parent != TILESET)
            return ty_tiled_add_gid(xml->map, gid_of(attributes, "gid"), xml->error);
        xml->tile = (ty_tiled_tile){.gid = xml->first_gid + gid_of(attributes, "id")};
        ty_tiled_tile_property(&xml->tile, "class", class_of(attributes));
        return true;
    case IMAGE:
        ty_tiled_tile_image(&xml->tile, attribute(attributes, "source"));
        return true;
    case LAYER:
        xml->layer = area_of(attributes);
        return true;
    case DATA:
        return open_data(xml, attributes);
    case CHUNK:
        return open_chunk(xml, area_of(attributes));
    case OBJECT:
        return open_object(xml, attributes);
    case PROPERTY:
        return open_property(xml, attributes);
    default:
        return true;
    }
}

static void stop_unless(reader *xml, bool ok) {
    if (ok)
        return;
    xml->failed = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static bool start(reader *xml, const char *name, const char **attributes) {
    const int line = xml->map->line = (int)XML_GetCurrentLineNumber(xml->parser);
    if (xml->depth == TY_MAX_NESTING)
        return ty_reject(xml->error, line, "elements are nested more than %d deep", TY_MAX_NESTING);
    const int found = ty_span_find(ty_span_of(name), element_names);
    const element kind = found < 0 ? OTHER : (element)found;
    const element root = xml->is_tileset_file ? TILESET : MAP;
    if (xml->depth == 0 && kind != root)
        return ty_reject(xml->error, line, "this XML holds a <%.40s>, not a Tiled <%s>", name,
                         element_names[root]);
    const frame parent = xml->frames[xml->depth++];
    const bool wanted = !parent.skipped && belongs(xml, kind, parent.kind);
    const bool hidden = strcmp(attribute(attributes, "visible"), "0") == 0;
    if (wanted && hidden)
        ty_note(xml->map->file->notes, "left out \"%.40s\", which is hidden",
                attribute(attributes, "name"));
    xml->frames[xml->depth] =
        (frame){kind, !wanted || hidden, parent.offset_x + number(attributes, "offsetx"),
                parent.offset_y + number(attributes, "offsety")};
    return !wanted || hidden || open_element(xml, kind, parent.kind, attributes);
}

static bool end(reader *xml) {
    const frame closed = xml->frames[xml->depth--];
    if (closed.skipped)
        return true;
    if (closed.kind == TILE && xml->frames[xml->depth].kind == TILESET)
        return ty_tiled_add_tile(xml->map, &xml->tile, xml->error);
    if (!xml->in_chunk || (closed.kind != DATA && closed.kind != CHUNK))
        return true;
    xml->in_chunk = false;
    const ty_span text = {ty_text_string(&xml->content), xml->content.length};
    return (!xml->encoding[0] ||
            ty_tiled_add_encoded(xml->map, text, xml->encoding, xml->compression, xml->error)) &&
           ty_tiled_end_chunk(xml->map, xml->error);
}

/* Expat may call a handler or two after it has been stopped. */
static void on_start(void *context, const char *name, const char **attributes) {
    reader *xml = context;
    stop_unless(xml, xml->failed || start(xml, name, attributes));
}

static void on_end(void *context, const char *name) {
    reader *xml = context;
    (void)name;
    stop_unless(xml, xml->failed || end(xml));
}

static void on_text(void *context, const char *text, int length) {
    reader *xml = context;
    if (xml->in_chunk)
        ty_text_add_bytes(&xml->content, text, (size_t)length);
}

/* Entities can multiply a small file without limit, and Tiled never declares any. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations) {
    reader *xml = context;
    (void)name;
    (void)system;
    (void)public;
    stop_unless(xml, !has_declarations ||
                         ty_reject(xml->error, (int)XML_GetCurrentLineNumber(xml->parser),
                                   "a Tiled file declares no entities; remove the DOCTYPE"));
}

static bool parse(reader *xml, ty_span text) {
    /* The text is decoded already, whatever its declaration says. */
    xml->parser = XML_ParserCreate("UTF-8");
    if (!xml->parser)
        return ty_out_of_memory(xml->error);
    xml->frames[0].kind = OTHER;
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    const bool ok = XML_Parse(xml->parser, text.data, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !xml->failed)
        ty_reject(xml->error, (int)XML_GetCurrentLineNumber(xml->parser),
                  "this is not valid XML: %s", XML_ErrorString(XML_GetErrorCode(xml->parser)));
    XML_ParserFree(xml->parser);
    ty_text_free(&xml->content);
    return ok;
}

bool ty_tiled_read_tsx(ty_tiled *map, ty_span text, uint32_t first_gid, ty_error *error) {
    reader xml = {.map = map, .error = error, .is_tileset_file = true, .first_gid = first_gid};
    return parse(&xml, text);
}

bool ty_read_tmx(ty_foreign *file, ty_span text, ty_error *error) {
    ty_tiled map = {.file = file};
    reader xml = {.map = &map, .error = error};
    const bool ok = parse(&xml, text) && ty_tiled_finish(&map, error);
    ty_tiled_free(&map);
    return ok;
}
