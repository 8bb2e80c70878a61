/* Which format a text is in, and which game it is for. */
#include "tileyard/import.h"

#include "base/tidy.h"
#include "engine/import/find_grid.h"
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

/* The roles in the legend and the objects in the file say more than the look of the grid. */
static int fit_of(const ty_importer *importer, const ty_table *table, const ty_legend *legend) {
    int known = 0;
    if (!importer || !importer->likeness)
        return 0;
    for (int i = 0; i < legend->count; i++)
        known += ty_meaning_find(importer->meanings, legend->entries[i].role) != TY_UNKNOWN;
    for (int i = 0; i < table->facts.count; i++)
        known += ty_meaning_find(importer->meanings, ty_span_of(table->facts.entries[i].key)) !=
                 TY_UNKNOWN;
    return known * (TY_LOOKS_LIKE + 1) + (int)importer->likeness(table);
}

static const ty_game *game_of(const ty_import *import, const ty_legend *legend,
                              const ty_table *table, ty_error *error) {
    const ty_entry *said = ty_sheet_find(&table->facts, "game");
    const ty_game *best = said ? ty_find_game(said->value, NULL) : NULL;
    if (best && import->game && best != import->game) {
        ty_reject(error, 1, "this map is for %s, not %s", best->name, import->game->name);
        return NULL;
    }
    if (best || import->game)
        return best ? best : import->game;
    for (int i = 0, best_fit = 0; ty_game_at(i); i++) {
        const int fit = fit_of(ty_game_at(i)->importer, table, legend);
        best = fit > best_fit ? ty_game_at(i) : best;
        best_fit = ty_max(best_fit, fit);
    }
    if (best)
        ty_note(import->notes, "assumed --game %s", best->name);
    else
        ty_reject(error, 1, "can't tell which game this grid is for; say so with --game");
    return best;
}

ty_level *ty_import_table(const ty_import *import, const ty_legend *legend, ty_table *table,
                          ty_error *error) {
    const ty_game *game = game_of(import, legend, table, error);
    ty_level *level = game ? ty_import_as(game, import, legend, table, error) : NULL;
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
        if (!entry)
            ty_reject(error, 1, "this level doesn't name its game; add a game: line or use --game");
        else if ((game = ty_find_game(entry->value, error)) == NULL)
            ty_error_on_line(error, entry->line);
    }
    ty_sheet_free(&sheet);
    if (import->legend)
        ty_note(import->notes, "--legend is for other programs' grids, and was not needed");
    return game ? ty_level_parse(game, bytes, length, import->overrides, error) : NULL;
}

static ty_level *read_foreign(const ty_import *import, ty_span text, ty_error *error) {
    ty_legend legend;
    ty_table *table = calloc(1, sizeof *table);
    ty_level *level = NULL;
    if (!table)
        ty_out_of_memory(error);
    else if (strstr(text.data, "<tileset") || strstr(text.data, "\"tilesets\""))
        ty_reject(error, 1,
                  "this is a Tiled map; first make a level of it with `tileyard convert`");
    else if (ty_legend_parse(&legend, import->legend, error) &&
             ty_find_grid(table, text, &legend.splitting, import->notes, error))
        level = ty_import_table(import, &legend, table, error);
    ty_table_free(table);
    return level;
}

ty_level *ty_import_level(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error) {
    ty_text tidy = {0};
    const bool is_text =
        length <= TY_MAX_LEVEL_BYTES && ty_text_tidy(&tidy, (ty_span){bytes, length}, NULL);
    const ty_span text = {ty_text_string(&tidy), tidy.length};
    const bool is_own = !is_text || is_level_text(text, import->legend != NULL) ||
                        (import->game && !import->game->tiles);
    ty_level *level =
        is_own ? read_own(import, bytes, length, error) : read_foreign(import, text, error);
    ty_text_free(&tidy);
    return level;
}
