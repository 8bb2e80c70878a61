/* The steps from a table to a level that are the same in every game. */
#include "engine/import/steps.h"

static bool check_known(ty_reading *reading, ty_error *error) {
    ty_table *table = reading->table;
    const ty_symbol *first = ty_first_unknown(table);
    const int row = ty_table_short_row(table);
    if (!first)
        return true;
    if (row >= 0 && !first->text[0])
        return ty_reject(error, table->row_lines[row], "this row has %d cells, but another has %d",
                         table->row_lengths[row], table->width);
    TY_EACH_SYMBOL (symbol, table)
        symbol->meaning = ty_max(symbol->meaning, 0);
    ty_text terrains = {0};
    for (const ty_meaning *meaning = reading->meanings; meaning->name && !meaning->is_object;
         meaning++)
        ty_text_printf(&terrains, "%s%s", terrains.length ? ", " : "", meaning->name);
    const ty_point at = first->first;
    ty_reject_at(error, table->row_lines[at.y], at,
                 "which of these is \"%s\" at %d,%d: %s? Say so with a legend such as %s",
                 ty_symbol_name(first), at.x, at.y, ty_text_string(&terrains),
                 ty_reading_legend(reading).text);
    ty_text_free(&terrains);
    return false;
}

bool ty_reading_paint(ty_reading *reading, ty_error *error) {
    const ty_meaning *meanings = reading->meanings;
    ty_grid *map = &reading->sheet->map;
    if (ty_max(map->width, map->height) > reading->game->max_side)
        return ty_reject(error, reading->sheet->map_line,
                         "the grid is %d by %d; a side is at most %d", map->width, map->height,
                         reading->game->max_side);
    if (!check_known(reading, error))
        return false;
    bool given[TY_MAX_MEANINGS] = {0};
    for (int i = 0; meanings[i].name; i++)
        given[i] = meanings[i].key && ty_sheet_find(reading->sheet, meanings[i].key);
    int objects = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int index = ty_symbol_at(reading->table, square)->meaning;
        if (meanings[index].tile)
            map->tiles[square] = meanings[index].tile;
        else if (++objects > TY_MAX_FACTS)
            return ty_reject(error, 0, "there are more than %d objects", TY_MAX_FACTS);
        else if (!given[index] && !ty_sheet_add_square(reading->sheet, meanings[index].key,
                                                       ty_grid_point(map, square)))
            return ty_out_of_memory(error);
    }
    if (objects > 0)
        ty_note(reading->table->notes, "put %s under the objects in the grid", meanings[0].name);
    return true;
}

/* The meaning that a fact puts on a square, or TY_UNKNOWN. */
static int meaning_placed_by(const ty_reading *reading, const ty_entry *fact, ty_point *at) {
    ty_span rest = ty_span_of(fact->value);
    return ty_span_point(&rest, at) ? ty_meaning_find(reading->meanings, ty_span_of(fact->key))
                                    : TY_UNKNOWN;
}

static bool apply_fact(ty_reading *reading, const ty_entry *fact, ty_error *error) {
    const ty_game *game = reading->game;
    if (strcmp(fact->key, "name") == 0 || ty_option_find(game, fact->key) >= 0)
        return ty_sheet_set(reading->sheet, fact->key, fact->value) || ty_out_of_memory(error);
    ty_point at;
    const int index = meaning_placed_by(reading, fact, &at);
    if (index == TY_UNKNOWN || !reading->meanings[index].is_object) {
        if (strcmp(fact->key, "game") != 0)
            ty_note(reading->table->notes, "left out \"%s\", which is no square or option of %s",
                    fact->key, game->name);
        return true;
    }
    const ty_meaning *meaning = &reading->meanings[index];
    if (!ty_grid_holds(&reading->sheet->map, at))
        return ty_reject(error, 0, "the %s at %d,%d is off the map", meaning->name, at.x, at.y);
    if (meaning->key)
        return ty_sheet_add_square(reading->sheet, meaning->key, at) || ty_out_of_memory(error);
    if (reading->placed[index] && !ty_same(reading->squares[index], at))
        return ty_reject(error, 0, "there is a second %s at %d,%d; a level has one", meaning->name,
                         at.x, at.y);
    ty_reading_place(reading, index, at);
    return true;
}

/* An object that stands for terrain, such as a wall, is left out only where the grid has it too. */
static bool check_terrain_objects(const ty_reading *reading, ty_error *error) {
    const ty_sheet *facts = &reading->table->facts;
    for (int i = 0; i < facts->count; i++) {
        ty_point at;
        const int index = meaning_placed_by(reading, &facts->entries[i], &at);
        const ty_meaning *meaning = index > 0 ? &reading->meanings[index] : NULL;
        if (meaning && !meaning->is_object && ty_grid_holds(&reading->sheet->map, at) &&
            ty_grid_tile(&reading->sheet->map, at) != meaning->tile)
            return ty_reject(error, 0,
                             "the %s at %d,%d is an object, but terrain has to be part of the "
                             "grid; in Tiled, paint it on a tile layer",
                             meaning->name, at.x, at.y);
    }
    return true;
}

/* The sheet starts with a map of plain ground, whose rows keep their lines in the file. */
static bool start_sheet(const ty_reading *reading, ty_error *error) {
    const ty_table *table = reading->table;
    ty_sheet *sheet = reading->sheet;
    sheet->map_line = table->row_lines[0];
    sheet->row_lines = malloc(sizeof table->row_lines);
    if (!sheet->row_lines || !ty_sheet_add(sheet, "game", reading->game->name) ||
        !ty_grid_init(&sheet->map, table->width, table->height, reading->meanings[0].tile))
        return ty_out_of_memory(error);
    memcpy(sheet->row_lines, table->row_lines, sizeof table->row_lines);
    return true;
}

static bool apply_what_is_known(ty_reading *reading, const char *const *overrides,
                                ty_error *error) {
    ty_table *table = reading->table;
    for (int i = 0; i < table->symbol_count; i++)
        table->symbols[i].meaning = TY_UNKNOWN;
    for (int i = 0; i < table->facts.count; i++)
        if (!apply_fact(reading, &table->facts.entries[i], error))
            return false;
    if (!ty_legend_apply(reading, error))
        return false;
    TY_EACH_SYMBOL (symbol, table)
        if (ty_is_unknown(symbol) && symbol->text[0])
            symbol->meaning = ty_meaning_find(reading->meanings, ty_span_of(symbol->text));
    for (; overrides && *overrides; overrides++)
        if (!ty_sheet_override(reading->sheet, *overrides, error))
            return false;
    return true;
}

ty_level *ty_import_as(const ty_game *game, ty_table *table, const char *const *overrides) {
    const ty_importer *importer = game->importer;
    ty_error *error = table->error;
    ty_sheet sheet = {0};
    ty_reading reading = {game, importer->meanings, table, table->legend.count > 0,
                          .sheet = &sheet};
    const bool ok = ty_table_narrow(table, importer->doubled_cells) &&
                    start_sheet(&reading, error) &&
                    apply_what_is_known(&reading, overrides, error) &&
                    importer->read(&reading, error) && check_terrain_objects(&reading, error);
    ty_level *level = ok ? ty_level_from_sheet(game, &sheet, error) : NULL;
    ty_sheet_free(&sheet);
    return level;
}
