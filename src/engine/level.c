/* The part of reading and writing a level that is the same in every game. */
#include "tileyard/level.h"

#include <string.h>

enum { MOST_KEYS = 2 * TY_MAX_OPTIONS };

static ty_level *new_level(const ty_game *game, ty_error *error) {
    ty_level *level = calloc(1, game->level_size);
    if (!level) {
        ty_out_of_memory(error);
        return NULL;
    }
    *level = (ty_level){.game = game, .name = "Untitled", .state_size = game->state_size};
    for (int i = 0; i < ty_option_count(game); i++)
        level->options[i] = game->options[i].initial;
    if (ty_is_solo(game))
        level->seats[level->seat_count++] = (ty_seat){.name = "player"};
    return level;
}

static ty_level *kept_if(bool ok, ty_level *level) {
    if (!ok)
        ty_level_free(level);
    return ok ? level : NULL;
}

void ty_level_free(ty_level *level) {
    if (!level)
        return;
    if (level->game->release)
        level->game->release(level);
    ty_grid_free(&level->map);
    free(level);
}

/* These come first, since a later format or another game would explain any other complaint. */
static bool check_heading(const ty_game *game, const ty_sheet *sheet, ty_error *error) {
    const ty_entry *format = ty_sheet_find(sheet, "format"), *named = ty_sheet_find(sheet, "game");
    int64_t version = 0;
    if (format &&
        (!ty_span_to_int(ty_span_of(format->value), &version) || version != TY_LEVEL_FORMAT))
        return ty_reject(error, format->line,
                         "the format is \"%.20s\", but this Tileyard reads format %d%s",
                         format->value, TY_LEVEL_FORMAT,
                         version > TY_LEVEL_FORMAT ? "; a newer one is needed" : "");
    if (named && !ty_span_is(ty_span_of(named->value), game->name))
        return ty_reject(error, named->line, "this level is for \"%.40s\", not for %s",
                         named->value, game->name);
    return true;
}

static bool check_key(const ty_game *game, const ty_sheet *sheet, const ty_entry *entry,
                      ty_error *error) {
    const char *known[MOST_KEYS + 1] = {"format", "game", "name"};
    int count = 3;
    for (int i = 0; i < ty_option_count(game); i++)
        known[count++] = game->options[i].key;
    for (const ty_key *key = game->keys; key && key->key && count < MOST_KEYS - 1; key++) {
        if (key->repeats && strcmp(key->key, entry->key) == 0)
            return true;
        known[count++] = key->key;
    }
    const bool is_known = ty_span_find(ty_span_of(entry->key), known) >= 0;
    if (game->tiles)
        known[count] = "map";
    if (!is_known)
        return ty_reject_unknown(error, entry->line, "key", ty_span_of(entry->key), known);
    const ty_entry *first = ty_sheet_find(sheet, entry->key);
    if (first != entry)
        return ty_reject(error, entry->line, "\"%s\" is repeated; keep this line or line %d",
                         entry->key, first->line);
    return true;
}

static bool read_name(ty_level *level, const ty_entry *entry, ty_error *error) {
    ty_text name = {0};
    for (ty_span rest = ty_span_of(entry->value); rest.length > 0;) {
        const ty_span word = ty_span_word(&rest);
        ty_text_add_bytes(&name, word.data, word.length);
        ty_text_add(&name, rest.length > 0 ? " " : "");
    }
    ty_text printable = {0};
    ty_text_add_printable(&printable, ty_text_string(&name));
    const bool fits = printable.length == 0 ||
                      ty_span_copy(ty_span_of(printable.data), level->name, sizeof level->name);
    ty_text_free(&name);
    ty_text_free(&printable);
    return fits || ty_reject(error, entry->line, "the name is too long; the limit is %d bytes",
                             TY_NAME_SIZE - 1);
}

static bool read_entry(ty_level *level, const ty_sheet *sheet, const ty_entry *entry,
                       ty_error *error) {
    const ty_game *game = level->game;
    if (!check_key(game, sheet, entry, error))
        return false;
    if (strcmp(entry->key, "name") == 0)
        return read_name(level, entry, error);
    const int index = ty_option_find(game, entry->key);
    if (index < 0)
        return true;
    level->options_given |= 1U << index;
    return ty_option_parse(&game->options[index], ty_span_of(entry->value), &level->options[index],
                           error) ||
           ty_error_on_line(error, entry->line);
}

/* The game's tile that a typed character stands for, in either case; or '\0'. */
static char tile_for(const ty_game *game, char typed) {
    char other_case = '\0';
    for (const char *tile = game->tiles; *tile; tile++) {
        if (*tile == typed)
            return typed;
        if (ty_lower(*tile) == ty_lower(typed))
            other_case = *tile;
    }
    return other_case;
}

static bool read_map(ty_level *level, const ty_sheet *sheet, ty_error *error) {
    const ty_game *game = level->game;
    const ty_grid *typed = &sheet->map;
    if (!game->tiles)
        return typed->height == 0 ||
               ty_reject(error, sheet->map_line, "a %s level has no map; remove it", game->name);
    if (ty_grid_area(typed) == 0)
        return ty_reject(error, sheet->count ? sheet->entries[sheet->count - 1].line : 1,
                         "the map is missing; add a line \"map:\" and below it rows of %s",
                         game->tiles_help);
    if (typed->width > game->max_side || typed->height > game->max_side)
        return ty_reject(error, sheet->map_line,
                         "the map is %d by %d squares; the limit is %d by %d", typed->width,
                         typed->height, game->max_side, game->max_side);
    if (!ty_grid_copy(&level->map, typed))
        return ty_out_of_memory(error);
    for (int i = 0; i < ty_grid_area(typed); i++) {
        level->map.tiles[i] = tile_for(game, typed->tiles[i]);
        if (!level->map.tiles[i]) {
            const ty_point at = ty_grid_point(typed, i);
            return ty_reject_at(error, ty_sheet_line_of(sheet, at), at,
                                "unknown character \"%c\" at %d,%d; use %s", typed->tiles[i], at.x,
                                at.y, game->tiles_help);
        }
    }
    return true;
}

static bool read_common(ty_level *level, const ty_sheet *sheet, ty_error *error) {
    if (!check_heading(level->game, sheet, error))
        return false;
    for (int i = 0; i < sheet->count; i++)
        if (sheet->entries[i].key && !read_entry(level, sheet, &sheet->entries[i], error))
            return false;
    return read_map(level, sheet, error);
}

ty_level *ty_level_from_sheet(const ty_game *game, const ty_sheet *sheet, ty_error *error) {
    ty_level *level = new_level(game, error);
    return kept_if(level && read_common(level, sheet, error) && game->read(level, sheet, error),
                   level);
}

ty_level *ty_level_parse(const ty_game *game, const void *bytes, size_t length,
                         const char *const *overrides, ty_error *error) {
    ty_sheet sheet = {0};
    bool ok = ty_sheet_parse(&sheet, bytes, length, error);
    for (; ok && overrides && *overrides; overrides++)
        ok = ty_sheet_override(&sheet, *overrides, error);
    ty_level *level = ok ? ty_level_from_sheet(game, &sheet, error) : NULL;
    ty_sheet_free(&sheet);
    return level;
}

/* The options and the map, written as a file would have them, so that they get the same checks. */
static void write_observed_level(const ty_game *game, const ty_json *options,
                                 const ty_json *observation, ty_text *out) {
    for (int i = 0; i < ty_option_count(game); i++) {
        const ty_json *value = ty_json_get(options, game->options[i].key);
        if (!value)
            continue;
        const ty_span text = value->text ? ty_span_of(value->text) : value->source;
        ty_text_printf(out, "%s: %.*s\n", game->options[i].key, TY_SPAN(text));
    }
    if (!game->tiles)
        return;
    ty_text_add(out, "map:\n");
    TY_JSON_EACH (row, ty_json_get(observation, "map"))
        ty_text_printf(out, "%s\n", row->text ? row->text : "?");
}

ty_level *ty_level_recall(const ty_game *game, const ty_json *options, const ty_json *observation,
                          ty_error *error) {
    if (!game->recall_level) {
        ty_reject(error, 0, "%s can't be rebuilt from an observation", game->name);
        return NULL;
    }
    ty_text text = {0};
    ty_sheet sheet = {0};
    write_observed_level(game, options, observation, &text);
    ty_level *level = new_level(game, error);
    bool ok = level && ty_sheet_parse(&sheet, text.data, text.length, error) &&
              read_common(level, &sheet, error);
    if (!ok && error)
        error->line = 0;
    ok = ok && (game->recall_level(level, observation) ||
                ty_reject(error, 0, "this is not an observation of %s", game->name));
    ty_sheet_free(&sheet);
    ty_text_free(&text);
    return kept_if(ok, level);
}

void ty_level_write(const ty_level *level, bool every_option, ty_text *out) {
    const ty_game *game = level->game;
    ty_text_printf(out, "format: %d\ngame: %s\nname: %s\n", TY_LEVEL_FORMAT, game->name,
                   level->name);
    for (int i = 0; i < ty_option_count(game); i++) {
        if (!every_option && !((level->options_given >> i) & 1))
            continue;
        ty_text_printf(out, "%s: ", game->options[i].key);
        ty_option_format(&game->options[i], level->options[i], out);
        ty_text_add_char(out, '\n');
    }
    game->write(level, out);
}
