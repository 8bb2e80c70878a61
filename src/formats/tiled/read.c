/* Flattens a Tiled map into a table. Each tile and each object goes to the square that its centre
 * is drawn on. */
#include <stdio.h>

#include "formats/tiled/reader.h"

typedef enum pass { MEASURE, PAINT, PLACE_OBJECTS } pass;

static int to_square(double position, double tile_size) {
    return whole(floor(position / tile_size));
}

static bool add_object(reader *r, const char *name, int x, int y) {
    char square[32];
    x = ty_clamp(x - r->left, -1, TY_MAX_SIDE);
    y = ty_clamp(y - r->top, -1, TY_MAX_SIDE);
    snprintf(square, sizeof square, "%d,%d", x, y);
    if (ty_min(x, y) >= 0 && ty_max(x, y) < TY_MAX_SIDE)
        r->has_object[y][x] = true;
    return ty_table_add_fact(r->table, ty_span_of(name), ty_span_of(square));
}

/* `area` has the place and size: a piece of an infinite map, or else the layer itself. */
static bool read_chunk(reader *r, pass now, const ty_json *format, const ty_json *area,
                       const ty_json *holder, pixels offset) {
    const int width = int_of(area, "width"), height = int_of(area, "height");
    if (ty_min(width, height) < 1 || ty_max(width, height) > TY_MAX_SIDE)
        return ty_reject(r->error, 0, "a layer is %d by %d tiles; a side is from 1 to %d", width,
                         height, TY_MAX_SIDE);
    if (now == MEASURE && (r->tiles_read += width * height) > MOST_TILES)
        return ty_reject(r->error, 0, "the layers hold more than %d tiles in all; merge some",
                         MOST_TILES);
    const int left = int_of(area, "x") + to_square(offset.x + r->tile_size.x / 2, r->tile_size.x);
    const int top = int_of(area, "y") + to_square(offset.y + r->tile_size.y / 2, r->tile_size.y);
    const int count = width * height;
    bool ok = ty_tiled_decode(format, holder, count, &r->gids, r->error) &&
              (!r->gids.failed || ty_out_of_memory(r->error));
    const int found = (int)(r->gids.length / GID_BYTES);
    if (ok && found > count)
        return ty_reject(r->error, 0, "a layer of %d by %d holds more than its %d tiles", width,
                         height, count);
    if (ok && found < count)
        return ty_reject(r->error, 0, "a layer of %d by %d holds only %d of its %d tiles", width,
                         height, found, count);
    for (int n = 0; ok && n < count; n++) {
        const uint8_t *bytes = (const uint8_t *)r->gids.data + n * GID_BYTES;
        const uint32_t gid =
            (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24) & GID_MASK;
        const int x = left + n % width, y = top + n / width;
        if (gid == 0)
            continue;
        if (now == MEASURE) {
            r->left = ty_min(r->left, x);
            r->right = ty_max(r->right, x);
            r->top = ty_min(r->top, y);
            r->bottom = ty_max(r->bottom, y);
        } else if (tile_with(r, gid)->is_object) {
            ok = add_object(r, tile_with(r, gid)->name, x, y);
        } else {
            r->terrain_gid = r->terrain_gid ? r->terrain_gid : gid;
            r->squares[y - r->top][x - r->left] = gid;
        }
    }
    return ok;
}

static bool read_tiles(reader *r, pass now, const ty_json *layer, pixels offset) {
    /* In XML the encoding, the tiles and the chunks are all inside a <data> element. */
    const ty_json *data = ty_json_get(layer, "data");
    const ty_json *format = data && data->type == TY_JSON_OBJECT ? data : layer;
    const bool has_tiles = ty_json_get(format, "data") || ty_json_get(format, "tile");
    bool ok = !has_tiles || read_chunk(r, now, format, layer, format, offset);
    TILED_EACH (chunk, format, "chunks", "chunk")
        ok = ok && read_chunk(r, now, format, chunk, chunk, offset);
    return ok;
}

static bool is_hidden(const ty_json *node, ty_text *notes) {
    bool visible = true;
    if (ty_span_to_switch(text_of(node, "visible"), &visible) && !visible)
        ty_note(notes, "left out \"%.*s\", which is hidden", TY_SPAN(text_of(node, "name")));
    return !visible;
}

static bool place_object(reader *r, const ty_json *node, pixels offset) {
    placed_object found;
    return ty_tiled_read_object(r, node, &found) &&
           (is_hidden(found.visibility, r->table->notes) ||
            add_object(r, found.kind.name, to_square(offset.x + found.centre.x, r->tile_size.x),
                       to_square(offset.y + found.centre.y, r->tile_size.y)));
}

/* The map itself is the outermost group of layers. */
static bool read_layer(reader *r, pass now, const ty_json *layer, pixels offset) {
    if (is_hidden(layer, now == MEASURE ? r->table->notes : NULL))
        return true;
    offset =
        (pixels){offset.x + number_of(layer, "offsetx"), offset.y + number_of(layer, "offsety")};
    bool ok = now == PLACE_OBJECTS || read_tiles(r, now, layer, offset);
    TILED_EACH (object, layer, "objects", "object")
        ok = ok && (now != PLACE_OBJECTS || place_object(r, object, offset));
    TILED_EACH (inner, layer, "layers", "layer")
        ok = ok && read_layer(r, now, inner, offset);
    return ok || ty_error_on_line(r->error, int_of(layer, "line"));
}

/* A map's side covers what was painted, wherever an offset took it. An infinite map has size 0. */
static void fit_side(int *first, int *last, int size) {
    if (size > 0 && *first > 0)
        *first = ty_clamp(*last + 1 - size, 0, *first);
    *last = ty_max(*last, *first + size - 1);
}

static bool measure(reader *r, const ty_json *map) {
    const ty_span orientation = text_of(map, "orientation");
    if (orientation.length > 0 && !ty_span_is(orientation, "orthogonal"))
        return ty_reject(r->error, 1, "this map is %.*s; Tileyard's are orthogonal",
                         TY_SPAN(orientation));
    r->tile_size = pixels_of(map, "tilewidth", "tileheight");
    if (!(r->tile_size.x > 0 && r->tile_size.y > 0))
        return ty_reject(r->error, 1, "the map needs a tilewidth and a tileheight");
    r->left = r->top = INT32_MAX;
    r->right = r->bottom = INT32_MIN;
    bool infinite = false;
    ty_span_to_switch(text_of(map, "infinite"), &infinite);
    const int width = infinite ? 0 : int_of(map, "width"),
              height = infinite ? 0 : int_of(map, "height");
    if (!read_layer(r, MEASURE, map, (pixels){0}))
        return false;
    if (r->right < r->left)
        return ty_reject(r->error, 1, "nothing is painted on this map's visible tile layers");
    fit_side(&r->left, &r->right, width);
    fit_side(&r->top, &r->bottom, height);
    if (!infinite && (r->left != 0 || r->top != 0))
        ty_note(r->table->notes, "tiles lie outside the map, so its square %d,%d became 0,0",
                r->left, r->top);
    return ty_max(r->right - r->left, r->bottom - r->top) < TY_MAX_SIDE ||
           ty_reject(r->error, 1, "the map is %d by %d tiles; a side is from 1 to %d",
                     r->right - r->left + 1, r->bottom - r->top + 1, TY_MAX_SIDE);
}

static bool fill_table(reader *r) {
    bool ok = ty_table_start(r->table, r->right - r->left + 1, r->bottom - r->top + 1, 1);
    for (int square = 0; ok && square < r->table->width * r->table->height; square++) {
        const int x = square % r->table->width, y = square / r->table->width;
        tile shown = *tile_with(r, r->squares[y][x]);
        if (r->squares[y][x] == 0 && r->has_object[y][x] && r->has_names)
            shown = (tile){"ground"};
        if (!shown.name[0])
            snprintf(shown.name, sizeof shown.name, "%u", (unsigned)r->squares[y][x]);
        r->table->row_lines[y] = 1;
        ok = ty_table_set(r->table, square, ty_span_of(shown.name));
    }
    ty_table_count(r->table);
    return ok;
}

static bool read_map(reader *r, const ty_json *map) {
    return ty_tiled_read_heading(r) && measure(r, map) && read_layer(r, PAINT, map, (pixels){0}) &&
           read_layer(r, PLACE_OBJECTS, map, (pixels){0}) && fill_table(r);
}

bool ty_read_tiled(ty_table *table, ty_span text, const char *path) {
    reader *r = calloc(1, sizeof *r);
    if (!r)
        return ty_out_of_memory(table->error);
    r->table = table;
    r->error = table->error;
    r->file_count = 1;
    ty_text_add(&r->files[0].path, path ? path : "");
    const bool ok =
        ty_tiled_parse(&r->files[0], text, "map", r->error) && read_map(r, r->files[0].root);
    for (int i = 0; i < r->file_count; i++) {
        ty_text_free(&r->files[i].path);
        ty_text_free(&r->files[i].text);
        ty_json_free(r->files[i].root);
    }
    ty_text_free(&r->gids);
    free(r);
    return ok;
}
