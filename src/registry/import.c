/* Which format a text is in, and which game it is for. */
#include "tileyard/import.h"

#include "base/tidy.h"
#include "engine/import/steps.h"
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

static bool is_tiled(const char *text) {
    static const char *const openings[] = {"<?xml", "<map", "<tileset", "<template", "<!--", "<!D"};
    text += strspn(text, " \t\n");
    for (int i = 0; i < TY_COUNT(openings); i++)
        if (strncmp(text, openings[i], strlen(openings[i])) == 0)
            return true;
    return text[0] == '{' && strstr(text, "\"layers\"") &&
           (strstr(text, "\"tilesets\"") || strstr(text, "\"tilelayer\""));
}

/* The roles in the legend and the objects in the file say more than the look of the grid. */
static int fit_of(const ty_importer *importer, const ty_table *table) {
    enum { COULD_BE = 1, LOOKS_RIGHT, PER_NAME };
    const ty_meaning *meanings = importer->meanings;
    int fit = 0, squares[TY_MAX_MEANINGS] = {0};
    for (int i = 0; i < table->legend.count; i++)
        fit += PER_NAME * (ty_meaning_find(meanings, table->legend.entries[i].role) != TY_UNKNOWN);
    for (int i = 0; i < table->facts.count; i++)
        fit += PER_NAME *
               (ty_meaning_find(meanings, ty_span_of(table->facts.entries[i].key)) != TY_UNKNOWN);
    if (!importer->looks_right)
        return fit + COULD_BE;
    for (int i = TY_BLANK + 1; i < table->symbol_count; i++) {
        const int meaning = ty_meaning_find(meanings, ty_span_of(table->symbols[i].text));
        if (meaning == TY_UNKNOWN)
            return fit;
        squares[meaning] += table->symbols[i].count;
    }
    return fit + (importer->looks_right(squares, table->symbols[TY_BLANK].count) ? LOOKS_RIGHT : 0);
}

/* The table's game starts as the one that the user named, if any. */
static bool choose_game(ty_table *table) {
    const ty_entry *entry = ty_sheet_find(&table->facts, "game");
    const ty_game *said = entry ? ty_find_game(entry->value, NULL) : NULL,
                  *named = table->game ? table->game : said, *game;
    if (said && said != named)
        return ty_reject(table->error, 1, "this map is for %s, not %s", said->name, named->name);
    table->game = named;
    if (named)
        return named->importer ||
               ty_reject(table->error, 1, "%s reads only its own level files", named->name);
    for (int i = 0, best_fit = 0; (game = ty_game_at(i)) != NULL; i++) {
        const int fit = game->importer ? fit_of(game->importer, table) : 0;
        table->game = fit > best_fit ? game : table->game;
        best_fit = ty_max(best_fit, fit);
    }
    if (!table->game)
        return ty_reject(table->error, 1,
                         "can't tell which game this grid is for; say so with --game");
    ty_note(table->notes, "assumed --game %s", table->game->name);
    return true;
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

static bool fill_table(ty_table *table, const ty_import *import, ty_span text) {
    if (!is_tiled(text.data))
        return ty_find_grid(table, text);
    if (import->read_tiled)
        return import->read_tiled(table, text, import->path);
    return ty_reject(table->error, 1,
                     "this is a Tiled map; first make a level of it with `tileyard convert`");
}

static ty_level *read_foreign(const ty_import *import, ty_span text, ty_error *error) {
    ty_table *table = calloc(1, sizeof *table);
    if (!table) {
        ty_out_of_memory(error);
        return NULL;
    }
    table->notes = import->notes;
    table->error = error;
    table->game = import->game;
    ty_level *level = NULL;
    if (ty_legend_parse(&table->legend, import->legend, error)) {
        if (fill_table(table, import, text) && choose_game(table))
            level = ty_table_to_level(table, import->overrides);
        if (!level)
            ty_error_on_line(error, 1);
    }
    ty_sheet_free(&table->facts);
    ty_sheet_free(&table->sheet);
    free(table);
    return level;
}

ty_level *ty_import_level(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error) {
    ty_text tidy = {0};
    const bool is_text =
        length <= TY_MAX_LEVEL_BYTES && ty_text_tidy(&tidy, (ty_span){bytes, length}, NULL);
    const ty_span text = ty_span_of_text(&tidy);
    const bool is_own =
        is_level_text(text, import->legend != NULL) || (import->game && !import->game->tiles);
    ty_level *level = is_text && (is_tiled(text.data) || !is_own)
                          ? read_foreign(import, text, error)
                          : read_own(import, bytes, length, error);
    ty_text_free(&tidy);
    return level;
}
