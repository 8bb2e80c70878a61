/* The steps from a table to a level that are the same in every game. */
#include <string.h>

#include "engine/import/cells.h"
#include "tileyard/import.h"

/* "Red base", "red-base" and "red_base" are one word. */
static bool same_word(ty_span typed, ty_span word) {
    if (typed.length != word.length)
        return false;
    for (size_t i = 0; i < word.length; i++) {
        const char c = typed.data[i];
        const char plain = ty_is_letter(c) ? (char)(c | ' ') : c == ' ' || c == '-' ? '_' : c;
        if (plain != word.data[i])
            return false;
    }
    return true;
}

int ty_meaning_find(const ty_importer *importer, ty_span word) {
    for (int i = 0; importer->meanings[i].name; i++) {
        const ty_meaning *meaning = &importer->meanings[i];
        if (same_word(word, ty_span_of(meaning->name)) ||
            (meaning->key && same_word(word, ty_span_of(meaning->key))))
            return i;
        ty_span aliases = ty_span_of(meaning->aliases ? meaning->aliases : "");
        for (ty_span alias; (alias = ty_span_word(&aliases)).length > 0;)
            if (same_word(word, alias))
                return i;
    }
    return TY_UNKNOWN;
}

bool ty_table_is_named(const ty_table *table, const ty_importer *importer) {
    for (int symbol = 1; symbol < table->symbol_count; symbol++)
        if (ty_meaning_find(importer, ty_span_of(table->symbols[symbol].text)) == TY_UNKNOWN)
            return false;
    return true;
}

bool ty_sheet_add_square(ty_sheet *sheet, const char *key, ty_point square) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    ty_text value = {0};
    if (entry && entry->value[0])
        ty_text_printf(&value, "%s ", entry->value);
    ty_text_printf(&value, "%d,%d", square.x, square.y);
    const bool ok = !value.failed && ty_sheet_set(sheet, key, value.data);
    ty_text_free(&value);
    return ok;
}

bool ty_reading_set_map(ty_reading *reading, const ty_grid *map, ty_error *error) {
    ty_sheet *sheet = reading->sheet;
    const size_t size = (size_t)map->height * sizeof *sheet->row_lines;
    int *lines = malloc(size);
    if (!lines || !ty_sheet_set_map(sheet, map)) {
        free(lines);
        return ty_out_of_memory(error);
    }
    memcpy(lines, reading->table->row_lines, size);
    free(sheet->row_lines);
    sheet->row_lines = lines;
    sheet->map_line = lines[0];
    return true;
}

static bool check_known(ty_reading *reading, ty_error *error) {
    const ty_table *table = reading->table;
    const int row = ty_table_short_row(table);
    if (row >= 0 && reading->meaning_of[TY_BLANK] == TY_UNKNOWN)
        return ty_reject(error, table->row_lines[row], "this row has %d cells, but another has %d",
                         table->row_lengths[row], table->width);
    int first = -1;
    for (int symbol = table->symbol_count - 1; symbol >= 0; symbol--)
        if (table->symbols[symbol].count > 0 && reading->meaning_of[symbol] == TY_UNKNOWN) {
            reading->meaning_of[symbol] = 0;
            first = symbol;
        }
    if (first < 0)
        return true;
    ty_text advice = {0};
    for (const ty_meaning *meaning = reading->game->importer->meanings; meaning->name; meaning++)
        if (!meaning->is_object)
            ty_text_printf(&advice, "%s%s", advice.length ? ", " : "", meaning->name);
    ty_text_add(&advice, "? Say so with a legend such as ");
    ty_reading_write_legend(reading, &advice);
    const ty_point at = table->symbols[first].first;
    ty_reject_at(error, table->row_lines[at.y], at, "which of these is \"%s\" at %d,%d: %s",
                 ty_symbol_name(table, first), at.x, at.y, ty_text_string(&advice));
    ty_text_free(&advice);
    return false;
}

static bool paint_squares(ty_reading *reading, ty_grid *map, ty_error *error) {
    const ty_meaning *meanings = reading->game->importer->meanings;
    bool given[TY_MAX_MEANINGS] = {0};
    for (int i = 0; meanings[i].name; i++)
        given[i] = meanings[i].key && ty_sheet_find(reading->sheet, meanings[i].key);
    int objects = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int index = reading->meaning_of[ty_table_symbol(reading->table, square)];
        if (meanings[index].tile) {
            map->tiles[square] = meanings[index].tile;
        } else if (++objects > TY_MAX_FACTS) {
            return ty_reject(error, 0, "there are more than %d objects", TY_MAX_FACTS);
        } else if (!given[index] && !ty_sheet_add_square(reading->sheet, meanings[index].key,
                                                         ty_grid_point(map, square))) {
            return ty_out_of_memory(error);
        }
    }
    if (objects > 0)
        ty_note(reading->notes, "put %s under the objects in the grid", meanings[0].name);
    return true;
}

bool ty_reading_paint(ty_reading *reading, ty_error *error) {
    const ty_table *table = reading->table;
    if (ty_max(table->width, table->height) > reading->game->max_side)
        return ty_reject(error, table->row_lines[0], "the grid is %d by %d; a side is at most %d",
                         table->width, table->height, reading->game->max_side);
    if (!check_known(reading, error))
        return false;
    ty_grid map = {0};
    if (!ty_grid_init(&map, table->width, table->height, reading->game->importer->meanings[0].tile))
        return ty_out_of_memory(error);
    const bool ok = paint_squares(reading, &map, error) && ty_reading_set_map(reading, &map, error);
    ty_grid_free(&map);
    return ok;
}

static bool apply_fact(ty_reading *reading, const ty_entry *fact, ty_error *error) {
    const ty_game *game = reading->game;
    const int index = ty_meaning_find(game->importer, ty_span_of(fact->key));
    if (strcmp(fact->key, "name") == 0 || ty_option_find(game, fact->key) >= 0)
        return ty_sheet_set(reading->sheet, fact->key, fact->value) || ty_out_of_memory(error);
    ty_span rest = ty_span_of(fact->value);
    ty_point at;
    if (index == TY_UNKNOWN || !game->importer->meanings[index].is_object ||
        !ty_span_point(&rest, &at)) {
        if (strcmp(fact->key, "game") != 0)
            ty_note(reading->notes, "left out \"%s\", which is no square or option of %s",
                    fact->key, game->name);
        return true;
    }
    const ty_meaning *meaning = &game->importer->meanings[index];
    if (at.x < 0 || at.y < 0 || at.x >= reading->table->width || at.y >= reading->table->height)
        return ty_reject(error, 0, "the %s at %d,%d is off the map", meaning->name, at.x, at.y);
    if (meaning->key)
        return ty_sheet_add_square(reading->sheet, meaning->key, at) || ty_out_of_memory(error);
    if (reading->placed[index] && !ty_same(reading->squares[index], at))
        return ty_reject(error, 0, "there is a second %s at %d,%d; a level has one", meaning->name,
                         at.x, at.y);
    reading->placed[index] = true;
    reading->squares[index] = at;
    return true;
}

static bool prepare(ty_reading *reading, const ty_import *import, ty_error *error) {
    const ty_table *table = reading->table;
    ty_legend legend;
    if (!ty_legend_parse(&legend, import->legend, error))
        return false;
    if (!ty_sheet_add(reading->sheet, "game", reading->game->name))
        return ty_out_of_memory(error);
    for (int symbol = 0; symbol < TY_MAX_SYMBOLS; symbol++)
        reading->meaning_of[symbol] = TY_UNKNOWN;
    for (int i = 0; i < table->facts.count; i++)
        if (!apply_fact(reading, &table->facts.entries[i], error))
            return false;
    reading->has_legend = legend.count > 0;
    if (!ty_legend_apply(&legend, reading, error))
        return false;
    for (int symbol = 1; symbol < table->symbol_count; symbol++)
        if (reading->meaning_of[symbol] == TY_UNKNOWN)
            reading->meaning_of[symbol] =
                ty_meaning_find(reading->game->importer, ty_span_of(table->symbols[symbol].text));
    for (const char *const *override = import->overrides; override && *override; override++)
        if (!ty_sheet_override(reading->sheet, *override, error))
            return false;
    return true;
}

ty_level *ty_import_as(const ty_game *game, const ty_import *import, ty_table *table,
                       ty_error *error) {
    if (!game->importer || !game->importer->read) {
        ty_reject(error, 1, "%s is not played on a grid, so it reads only its own level files",
                  game->name);
        return NULL;
    }
    ty_sheet sheet = {0};
    ty_reading reading = {.game = game, .table = table, .sheet = &sheet, .notes = import->notes};
    ty_level *level = NULL;
    if (ty_table_narrow(table, game->importer->doubled_cells, import->notes, error) &&
        prepare(&reading, import, error) && game->importer->read(&reading, error))
        level = ty_level_from_sheet(game, &sheet, error);
    ty_sheet_free(&sheet);
    return level;
}
