/* What a map's tiles are called, and the files that it keeps them in. */
#include "formats/tiled/reader.h"
#include "system/encoding.h"
#include "system/files.h"

const document *ty_tiled_open_file(reader *r, const document *from, ty_span name,
                                   const char *kind) {
    const char *beside = ty_text_string(&from->path);
    ty_text path = {0}, text = {0};
    ty_text_add_bytes(&path, beside,
                      ty_path_is_absolute(name.data) ? 0 : (size_t)(ty_path_name(beside) - beside));
    ty_text_add_bytes(&path, name.data, name.length);
    for (int i = 1; i < r->file_count; i++)
        if (strcmp(ty_text_string(&r->files[i].path), ty_text_string(&path)) == 0) {
            ty_text_free(&path);
            return &r->files[i];
        }
    document *file = &r->files[ty_min(r->file_count, MOST_FILES - 1)];
    if (file->path.data) {
        ty_text_free(&path);
        ty_reject(r->error, 1, "the map names more than %d other files", MOST_FILES - 1);
        return NULL;
    }
    r->file_count++;
    file->path = path;
    const bool ok = !*beside || !ty_is_plain_file(ty_text_string(&path)) ||
                    (ty_file_read_text(path.data, NULL, TY_MAX_LEVEL_BYTES, &text, r->error) &&
                     ty_tiled_parse(file, ty_span_of_text(&text), kind, r->error)) ||
                    ty_error_in_file(r->error, path.data);
    ty_text_free(&text);
    return ok ? file : NULL;
}

bool ty_tiled_open_tileset(reader *r, const document *from, const ty_json *entry, tileset *set) {
    const ty_span source = text_of(entry, "source");
    const document *file =
        source.length > 0 ? ty_tiled_open_file(r, from, source, "tileset") : NULL;
    *set = (tileset){(uint32_t)int_of(entry, "firstgid"), file ? file->root : entry};
    if (!set->root)
        ty_note(r->table->notes, "can't find the tileset %.*s, so its tiles go by their numbers",
                TY_SPAN(source));
    return file || source.length == 0;
}

/* Before Tiled 1.2, JSON had an object of names and values. */
static ty_span key_of(const ty_json *property) {
    return property->key && !property->first ? ty_span_of(property->key)
                                             : text_of(property, "name");
}

static ty_span value_of(const ty_json *property) {
    return property->first ? text_of(property, ty_json_get(property, "data") ? "data" : "value")
                           : ty_scalar_text(property);
}

/* A tile or an object is named by its role, by its class (which most versions call "type"), by
 * another property, or by its own picture's file. */
tile ty_tiled_describe(const ty_json *node) {
    static const char *const naming[] = {"class", "type", "name", "kind", "terrain", NULL};
    static const char *const blocking[] = {"wall",      "solid",   "collides",
                                           "collision", "blocked", NULL};
    tile found = {0};
    ty_span name = text_of(node, text_of(node, "type").length > 0 ? "type" : "class");
    TY_JSON_EACH (property, ty_json_get(node, "properties")) {
        const bool is_true = ty_span_is(value_of(property), "true");
        if (ty_span_is(key_of(property), "role") ||
            (name.length == 0 && ty_span_find(key_of(property), naming) >= 0))
            name = value_of(property);
        if (name.length == 0 && is_true && ty_span_find(key_of(property), blocking) >= 0)
            name = ty_span_of("wall");
        found.is_object |= is_true && ty_span_is(key_of(property), "object");
    }
    const ty_json *image = ty_json_get(node, "image");
    const char *file = image && image->text ? image->text : ty_json_get_string(image, "source");
    if (name.length == 0 && file)
        name = (ty_span){ty_path_name(file), (size_t)(ty_path_ending(file) - ty_path_name(file))};
    return ty_span_copy(ty_span_trim(name), found.name, sizeof found.name) ? found : (tile){0};
}

uint32_t ty_tiled_tile_id(const ty_json *entry) {
    return (uint32_t)(entry->key && !ty_json_get(entry, "id") ? fabs(number_in(entry->key))
                                                              : int_of(entry, "id") & GID_MASK);
}

static bool read_tileset(reader *r, const ty_json *entry) {
    if (r->tileset_count == MOST_FILES)
        return ty_reject(r->error, 1, "the map has more than %d tilesets", MOST_FILES);
    tileset *set = &r->tilesets[r->tileset_count++];
    if (!ty_tiled_open_tileset(r, &r->files[0], entry, set))
        return false;
    TILED_EACH (listed, set->root, "tiles", "tile") {
        const tile described = ty_tiled_describe(listed);
        *tile_with(r, set->first_gid + ty_tiled_tile_id(listed)) = described;
        r->has_names |= described.name[0] != '\0';
    }
    return true;
}

bool ty_tiled_read_heading(reader *r) {
    const ty_legend *legend = &r->table->legend;
    TY_JSON_EACH (property, ty_json_get(r->files[0].root, "properties"))
        if (!ty_table_add_fact(r->table, key_of(property), value_of(property)))
            return false;
    TILED_EACH (entry, r->files[0].root, "tilesets", "tileset")
        if (!read_tileset(r, entry))
            return false;
    /* A legend that speaks of a tile by its number wins over the tile's name. */
    for (int i = 0; i < legend->count; i++) {
        uint64_t gid;
        if (ty_span_to_unsigned(legend->entries[i].value, &gid) && gid < MOST_GIDS)
            r->tiles[gid] = (tile){0};
    }
    r->tiles[0] = (tile){0};
    return true;
}
