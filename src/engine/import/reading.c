/* From a table to a level of one game. */
#include "engine/import/steps.h"

static bool reject_unknown(ty_table *table, const ty_symbol *first) {
    const int row = ty_table_short_row(table);
    if (row >= 0 && !first->text[0])
        return ty_reject(table->error, table->row_lines[row],
                         "this row has %d cells, but another has %d", table->row_lengths[row],
                         table->width);
    TY_EACH_SYMBOL (symbol, table)
        symbol->meaning = ty_max(symbol->meaning, 0);
    ty_text terrains = {0};
    for (const ty_meaning *meaning = table->meanings; meaning->name && !meaning->is_object;
         meaning++)
        ty_text_printf(&terrains, "%s%s", terrains.length ? ", " : "", meaning->name);
    const ty_point at = first->first;
    ty_reject_at(table->error, table->row_lines[at.y], at,
                 "which of these is \"%s\" at %d,%d: %s? Say so with a legend such as %s",
                 ty_symbol_name(first), at.x, at.y, ty_text_string(&terrains),
                 ty_table_legend(table).text);
    ty_text_free(&terrains);
    return false;
}

bool ty_table_paint(ty_table *table) {
    const ty_meaning *meanings = table->meanings;
    ty_grid *map = &table->sheet.map;
    if (ty_max(map->width, map->height) > table->game->max_side)
        return ty_reject(table->error, table->row_lines[0],
                         "the grid is %d by %d; a side is at most %d", map->width, map->height,
                         table->game->max_side);
    if (ty_symbol_meaning(table, TY_UNKNOWN))
        return reject_unknown(table, ty_symbol_meaning(table, TY_UNKNOWN));
    bool given[TY_MAX_MEANINGS] = {0};
    for (int i = 0; meanings[i].name; i++)
        given[i] = meanings[i].key && ty_sheet_find(&table->sheet, meanings[i].key);
    int objects = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const int index = ty_symbol_at(table, square)->meaning;
        map->tiles[square] = meanings[meanings[index].tile ? index : 0].tile;
        if (meanings[index].key && ++objects > TY_MAX_FACTS)
            return ty_reject(table->error, 0, "there are more than %d objects", TY_MAX_FACTS);
        if (meanings[index].key && !given[index] &&
            !ty_table_put(table, index, ty_grid_point(map, square)))
            return false;
    }
    if (objects > 0)
        ty_note(table->notes, "put %s under the objects in the grid", meanings[0].name);
    return true;
}

/* The meaning that a fact puts on the square that is taken off its value, or TY_UNKNOWN. */
static int meaning_placed_by(const ty_table *table, const char *key, ty_span *value, ty_point *at) {
    return ty_span_point(value, at) ? ty_meaning_find(table->meanings, ty_span_of(key))
                                    : TY_UNKNOWN;
}

/* A file's "start": [3, 1] may give the row first. A mark at 1,3, with none at 3,1, shows that. */
static ty_point turn_if_swapped(ty_table *table, const char *name, ty_point said) {
    const ty_grid *map = &table->sheet.map;
    const ty_point turned = ty_at(said.y, said.x);
    if (table->legend.count > 0 || !ty_grid_holds(map, turned))
        return said;
    const ty_symbol *there = ty_symbol_at(table, ty_grid_index(map, turned));
    if (ty_symbol_at(table, ty_grid_index(map, said))->count == 1 || there->count > 1 ||
        there->meaning != TY_UNKNOWN)
        return said;
    ty_note(table->notes, "took the %s's %d,%d as row and column, since \"%s\" is there", name,
            said.x, said.y, ty_symbol_name(there));
    return turned;
}

/* `first` has the fact that placed each meaning first. */
static bool apply_fact(ty_table *table, const ty_entry *fact, const char *first[]) {
    if (strcmp(fact->key, "name") == 0 || ty_option_find(table->game, fact->key) >= 0)
        return ty_sheet_set(&table->sheet, fact->key, fact->value) ||
               ty_out_of_memory(table->error);
    ty_span rest = ty_span_of(fact->value);
    ty_point at;
    const int index = meaning_placed_by(table, fact->key, &rest, &at);
    const ty_meaning *meaning = &table->meanings[ty_max(index, 0)];
    if (!meaning->is_object) {
        if (strcmp(fact->key, "game") != 0)
            ty_note(table->notes, "left out \"%s\", which is no square or option of %s", fact->key,
                    table->game->name);
        return true;
    }
    if (!ty_grid_holds(&table->sheet.map, at))
        return ty_reject(table->error, 0, "the %s at %d,%d is off the map", meaning->name, at.x,
                         at.y);
    if (meaning->key)
        return ty_table_put(table, index, at) &&
               (rest.length == 0 ||
                apply_fact(table, &(ty_entry){fact->key, (char *)rest.data}, first));
    if (first[index])
        return strcmp(first[index], fact->value) == 0 ||
               ty_reject(table->error, 0, "there is a second %s at %d,%d; a level has one",
                         meaning->name, at.x, at.y);
    first[index] = fact->value;
    /* The user's legend outweighs the file. */
    return (table->legend.count > 0 && ty_symbol_meaning(table, index)) ||
           ty_table_put(table, index, turn_if_swapped(table, meaning->name, at));
}

/* An object that stands for terrain, such as a wall, is left out only where the grid has it too. */
static bool check_terrain_object(const ty_table *table, const ty_entry *fact) {
    ty_point at;
    const int index =
        meaning_placed_by(table, fact->key, &(ty_span){fact->value, strlen(fact->value)}, &at);
    if (index <= 0 || table->meanings[index].is_object || !ty_grid_holds(&table->sheet.map, at) ||
        ty_grid_tile(&table->sheet.map, at) == table->meanings[index].tile)
        return true;
    return ty_reject(table->error, 0,
                     "the %s at %d,%d is an object, but terrain has to be part of the grid; in "
                     "Tiled, paint it on a tile layer",
                     table->meanings[index].name, at.x, at.y);
}

/* The sheet starts with a map whose rows keep their lines in the file. */
static bool start_sheet(ty_table *table) {
    ty_sheet *sheet = &table->sheet;
    sheet->map_line = table->row_lines[0];
    sheet->row_lines = malloc(sizeof table->row_lines);
    if (!sheet->row_lines || !ty_sheet_add(sheet, "game", table->game->name) ||
        !ty_grid_init(&sheet->map, table->width, table->height, table->meanings[0].tile))
        return ty_out_of_memory(table->error);
    memcpy(sheet->row_lines, table->row_lines, sizeof table->row_lines);
    return true;
}

ty_level *ty_table_to_level(ty_table *table, const char *const *overrides) {
    const ty_importer *importer = table->game->importer;
    const char *first[TY_MAX_MEANINGS] = {0};
    table->meanings = importer->meanings;
    bool ok = ty_table_narrow(table, importer->doubled_cells) && start_sheet(table) &&
              ty_legend_apply(table);
    for (int i = 0; ok && i < table->facts.count; i++)
        ok = apply_fact(table, &table->facts.entries[i], first);
    for (; ok && overrides && *overrides; overrides++)
        ok = ty_sheet_override(&table->sheet, *overrides, table->error);
    ok = ok && importer->read(table);
    for (int i = 0; ok && i < table->facts.count; i++)
        ok = check_terrain_object(table, &table->facts.entries[i]);
    return ok ? ty_level_from_sheet(table->game, &table->sheet, table->error) : NULL;
}
