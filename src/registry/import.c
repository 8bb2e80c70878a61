/* Which format a text is in, and which game it is for. */
#include "tileyard/import.h"

#include <string.h>

#include "base/utf8.h"
#include "engine/key_value_lines.h"
#include "tileyard/registry.h"

static bool is_key_of_gridless_game(ty_span word) {
    const ty_game *game;
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++)
        for (const ty_key *key = game->keys; !game->tiles && key && key->key; key++)
            if (ty_span_is(word, key->key))
                return true;
    return false;
}

/* A foreign grid's title may be "Game: my maze" or "Map:", so a legend outweighs the latter. */
static bool is_level_text(ty_span text, bool has_legend) {
    ty_span line, key, value;
    char name[TY_NAME_SIZE];
    int64_t version;
    for (int i = 0; i < TY_MAX_SHEET_LINES && ty_span_split(&text, '\n', &line); i++) {
        if (!ty_split_entry(line, &key, &value))
            continue;
        ty_span_copy(value, name, sizeof name);
        if ((ty_span_is(key, "game") && ty_find_game(name, NULL)) ||
            (ty_span_is(key, "format") && ty_span_to_int(value, &version)) ||
            (ty_span_is(key, "map") && value.length == 0 && !has_legend) ||
            is_key_of_gridless_game(key))
            return true;
    }
    return false;
}

bool ty_is_level_text(ty_span text) { return is_level_text(text, false); }

static const ty_game *named_game(const ty_entry *entry, ty_error *error) {
    const ty_game *game = ty_find_game(entry->value, error);
    if (!game)
        ty_error_on_line(error, entry->line);
    return game;
}

/* The roles in the legend and the objects in the file say more than the look of the grid. */
static int fit_of(const ty_importer *importer, const ty_table *table, const ty_legend *legend) {
    int known = 0;
    if (!importer || !importer->likeness)
        return 0;
    for (int i = 0; i < legend->count; i++)
        known += ty_meaning_find(importer, legend->entries[i].role) != TY_UNKNOWN;
    for (int i = 0; i < table->facts.count; i++)
        known += ty_meaning_find(importer, ty_span_of(table->facts.entries[i].key)) != TY_UNKNOWN;
    return known * (TY_LOOKS_LIKE + 1) + (int)importer->likeness(table);
}

static const ty_game *likeliest_game(const ty_import *import, const ty_table *table,
                                     ty_error *error) {
    const ty_game *best = NULL, *game;
    int best_fit = 0;
    ty_legend legend;
    if (!ty_legend_parse(&legend, import->legend, error))
        return NULL;
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++) {
        const int fit = fit_of(game->importer, table, &legend);
        if (fit > best_fit) {
            best = game;
            best_fit = fit;
        }
    }
    if (best)
        ty_note(import->notes, "assumed --game %s", best->name);
    else
        ty_reject(error, 1, "can't tell which game this grid is for; say so with --game");
    return best;
}

ty_level *ty_import_table(const ty_import *import, ty_table *table, ty_error *error) {
    const ty_entry *said = ty_sheet_find(&table->facts, "game");
    const ty_game *game = said ? ty_find_game(said->value, NULL) : NULL;
    if (game && import->game && game != import->game) {
        ty_reject(error, 1, "this map is for %s, not %s", game->name, import->game->name);
        return NULL;
    }
    if (!game)
        game = import->game ? import->game : likeliest_game(import, table, error);
    ty_level *level = game ? ty_import_as(game, import, table, error) : NULL;
    if (!level)
        ty_error_on_line(error, 1);
    return level;
}

static ty_level *read_own(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error) {
    const ty_game *game = import->game;
    ty_sheet sheet = {0};
    if (!game && ty_sheet_parse(&sheet, bytes, length, error)) {
        const ty_entry *entry = ty_sheet_find(&sheet, "game");
        if (entry)
            game = named_game(entry, error);
        else
            ty_reject(error, 1, "this level doesn't name its game; add a game: line or use --game");
    }
    ty_sheet_free(&sheet);
    if (import->legend)
        ty_note(import->notes, "--legend is for other programs' grids, and was not needed");
    return game ? ty_level_parse(game, bytes, length, import->overrides, error) : NULL;
}

/* `text` ends in a NUL. */
static ty_level *read_foreign(const ty_import *import, ty_span text, ty_error *error) {
    /* Its tile numbers would pass for a grid, and be misread. */
    if (strstr(text.data, "<tileset") || strstr(text.data, "\"tilesets\"")) {
        ty_reject(error, 1,
                  "this is a Tiled map; first make a level of it with `tileyard convert`");
        return NULL;
    }
    ty_legend legend;
    ty_table table = {0};
    ty_level *level = NULL;
    if (ty_legend_parse(&legend, import->legend, error) &&
        ty_table_read(&table, text, &legend.splitting, import->notes, error))
        level = ty_import_table(import, &table, error);
    ty_table_free(&table);
    return level;
}

ty_level *ty_import_level(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error) {
    ty_text decoded = {0};
    const bool is_text =
        length <= TY_MAX_LEVEL_BYTES && ty_text_tidy(&decoded, (ty_span){bytes, length}, NULL);
    const ty_span text = {ty_text_string(&decoded), decoded.length};
    ty_level *level = NULL;
    if (decoded.failed)
        ty_out_of_memory(error);
    else if (!is_text || is_level_text(text, import->legend != NULL) ||
             (import->game && !import->game->tiles))
        level = read_own(import, bytes, length, error);
    else
        level = read_foreign(import, text, error);
    ty_text_free(&decoded);
    return level;
}
