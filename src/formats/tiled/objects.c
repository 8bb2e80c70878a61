/* What a map's objects are, and where they are drawn. */
#include "formats/tiled/reader.h"
#include "tileyard/registry.h"

/* An object's own members override those of its template. */
typedef struct object {
    const ty_json *own, *template;
    tileset set; /* of its tile, if it is shown as one */
    uint32_t gid;
} object;

static const ty_json *with(const object *thing, const char *key) {
    return ty_json_get(thing->own, key) ? thing->own : thing->template;
}

static double measure_of(const object *thing, const char *key) {
    return number_of(with(thing, key), key);
}

static const tileset *tileset_with(const reader *r, uint32_t gid) {
    const tileset *found = &r->tilesets[0];
    for (int i = 1; i < r->tileset_count; i++)
        found = r->tilesets[i].first_gid <= gid && r->tilesets[i].first_gid > found->first_gid
                    ? &r->tilesets[i]
                    : found;
    return found;
}

static bool open_object(reader *r, object *thing) {
    const ty_span name = text_of(thing->own, "template");
    const document *file =
        name.length > 0 ? ty_tiled_open_file(r, &r->files[0], name, "template") : NULL;
    if (name.length > 0 && !(file && file->root))
        return file && ty_reject(r->error, 0,
                                 "can't find the template %.*s; put it back, or detach the object "
                                 "from it in Tiled",
                                 TY_SPAN(name));
    thing->template = file ? ty_json_get(file->root, "object") : NULL;
    thing->gid = (uint32_t)fabs(measure_of(thing, "gid")) & GID_MASK;
    thing->set = *tileset_with(r, thing->gid);
    /* A template numbers its tile by a tileset of its own. */
    return thing->gid == 0 || with(thing, "gid") == thing->own || !file ||
           ty_tiled_open_tileset(r, file, ty_json_get(file->root, "tileset"), &thing->set);
}

static void stretch(pixels *least, pixels *most, pixels point) {
    *least = (pixels){fmin(least->x, point.x), fmin(least->y, point.y)};
    *most = (pixels){fmax(most->x, point.x), fmax(most->y, point.y)};
}

static pixels centre_of_points(const ty_json *points) {
    pixels least = {UINT32_MAX, UINT32_MAX}, most = {-least.x, -least.y};
    TY_JSON_EACH (point, points->type == TY_JSON_ARRAY ? points : NULL)
        stretch(&least, &most, pixels_of(point, "x", "y"));
    for (ty_span rest = text_of(points, "points"), x, y; (y = ty_span_word(&rest)).length > 0;)
        if (ty_span_split(&y, ',', &x))
            stretch(&least, &most, (pixels){number_in(x.data), number_in(y.data)});
    return (pixels){(least.x + most.x) / 2, (least.y + most.y) / 2};
}

/* A tileset says which corner or edge an object's position is, and may draw it offset. */
static pixels centre_of_tile(const reader *r, const object *thing, pixels size) {
    const ty_json *set = thing->set.root;
    pixels natural = pixels_of(set, "tilewidth", "tileheight");
    natural = natural.x > 0 && natural.y > 0 ? natural : r->tile_size;
    size = size.x > 0 ? size : natural;
    const char *alignment = ty_json_get_string(set, "objectalignment");
    if (!alignment || strcmp(alignment, "unspecified") == 0)
        alignment = "bottomleft";
    const double across = strstr(alignment, "left") ? 0.5 : strstr(alignment, "right") ? -0.5 : 0;
    const double down = strstr(alignment, "top") ? 0.5 : strstr(alignment, "bottom") ? -0.5 : 0;
    /* An offset that moves the terrain as well moves nothing off its square. */
    const bool is_terrain = set == tileset_with(r, r->terrain_gid)->root;
    const pixels offset = pixels_of(is_terrain ? NULL : ty_json_get(set, "tileoffset"), "x", "y");
    return (pixels){size.x * (across + offset.x / natural.x),
                    size.y * (down + offset.y / natural.y)};
}

/* From the object's position, before it is turned about that. */
static pixels centre_of(const reader *r, const object *thing) {
    const pixels size = {measure_of(thing, "width"), measure_of(thing, "height")};
    const char *outline = ty_json_get(with(thing, "polygon"), "polygon") ? "polygon" : "polyline";
    const ty_json *points = ty_json_get(with(thing, outline), outline);
    if (thing->gid != 0)
        return centre_of_tile(r, thing, size);
    return points ? centre_of_points(points) : (pixels){size.x / 2, size.y / 2};
}

static bool means_something(const char *name) {
    for (int i = 0; ty_game_at(i); i++)
        if (ty_game_at(i)->importer &&
            ty_meaning_find(ty_game_at(i)->importer->meanings, ty_span_of(name)) != TY_UNKNOWN)
            return true;
    return false;
}

/* Of its class, its name and its tile's name, the first that a game knows. */
static tile name_of(const object *thing) {
    tile names[] = {ty_tiled_describe(thing->own), {{0}}, {{0}}},
         best = {"an object without a name"};
    if (!names[0].name[0])
        names[0] = ty_tiled_describe(thing->template);
    ty_span_copy(text_of(with(thing, "name"), "name"), names[1].name, TY_SYMBOL_SIZE);
    const ty_json *set = thing->gid ? thing->set.root : NULL;
    TILED_EACH (listed, set, "tiles", "tile")
        if (thing->set.first_gid + ty_tiled_tile_id(listed) == thing->gid)
            names[2] = ty_tiled_describe(listed);
    for (int i = TY_COUNT(names) - 1; i >= 0; i--)
        if (means_something(names[i].name) || (names[i].name[0] && !means_something(best.name)))
            best = names[i];
    return best;
}

bool ty_tiled_read_object(reader *r, const ty_json *node, placed_object *found) {
    object thing = {node};
    if (!open_object(r, &thing))
        return ty_error_on_line(r->error, int_of(node, "line"));
    const pixels centre = centre_of(r, &thing), at = pixels_of(node, "x", "y");
    const double angle = measure_of(&thing, "rotation") * acos(-1) / 180;
    *found = (placed_object){name_of(&thing),
                             {at.x + centre.x * cos(angle) - centre.y * sin(angle),
                              at.y + centre.x * sin(angle) + centre.y * cos(angle)},
                             with(&thing, "visible")};
    return true;
}
