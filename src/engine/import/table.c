/* Building a table, and looking things up in it. */
#include <stdio.h>

#include "engine/import/steps.h"

void ty_note(ty_text *notes, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (notes) {
        ty_text_add_printable(notes, line);
        ty_text_add_char(notes, '\n');
    }
}

ty_symbol *ty_next_symbol(ty_table *table, ty_symbol *previous) {
    for (int i = previous ? (int)(previous - table->symbols) + 1 : 0; i < table->symbol_count; i++)
        if (table->symbols[i].count > 0)
            return &table->symbols[i];
    return NULL;
}

ty_symbol *ty_table_find(ty_table *table, ty_span text) {
    for (int i = 0; i < table->symbol_count; i++)
        if (ty_span_equals(text, table->symbols[i].text))
            return &table->symbols[i];
    return NULL;
}

ty_symbol *ty_symbol_meaning(ty_table *table, int meaning) {
    TY_EACH_SYMBOL (symbol, table)
        if (symbol->meaning == meaning)
            return symbol;
    return NULL;
}

int ty_table_short_row(const ty_table *table) {
    for (int y = 0; y < table->height; y++)
        if (table->row_lengths[y] < table->width)
            return y;
    return -1;
}

bool ty_table_start(ty_table *table, int width, int height, int line) {
    table->width = width;
    table->height = height;
    table->symbols[TY_BLANK] = (ty_symbol){.meaning = TY_UNKNOWN};
    table->symbol_count = TY_BLANK + 1;
    if (width <= 0 || height == 0)
        return ty_reject(table->error, 1,
                         "found no grid here: a map is rows of characters or of cells");
    if (height > TY_MAX_SIDE)
        return ty_reject(table->error, line, "the grid has more than %d rows", TY_MAX_SIDE);
    return width <= TY_MAX_SIDE ||
           ty_reject(table->error, line, "a row has more than %d cells", TY_MAX_SIDE);
}

/* Spreadsheets and NumPy write the cell 1 as 1.0, 1. or 1.000e+00. */
static void cut_zero_fraction(char *cell) {
    char *point = cell + strspn(cell, "0123456789");
    if (point == cell || *point != '.')
        return;
    const char *rest = point + 1 + strspn(point + 1, "0");
    if (!*rest || ty_span_is(ty_span_of(rest), "e+00"))
        *point = '\0';
}

bool ty_table_set(ty_table *table, int square, ty_span text) {
    const int x = square % table->width, y = square / table->width, line = table->row_lines[y];
    ty_symbol typed = {.meaning = TY_UNKNOWN};
    if (!ty_span_copy(ty_span_trim(text), typed.text, sizeof typed.text))
        return ty_reject(table->error, line,
                         "\"%.*s\" can't be a cell; use a character or a short word",
                         TY_SPAN(text));
    cut_zero_fraction(typed.text);
    ty_symbol *symbol = ty_table_find(table, ty_span_of(typed.text));
    if (!symbol && table->symbol_count == TY_MAX_SYMBOLS)
        return ty_reject(table->error, line, "there are over %d different cells, so this is no map",
                         TY_MAX_SYMBOLS - 1);
    if (!symbol) {
        symbol = &table->symbols[table->symbol_count++];
        *symbol = typed;
    }
    table->cells[square] = (uint8_t)(symbol - table->symbols);
    table->row_lengths[y] = ty_max(table->row_lengths[y], x + 1);
    return true;
}

bool ty_table_add_fact(ty_table *table, ty_span key, ty_span value) {
    char name[TY_NAME_SIZE], text[2 * TY_NAME_SIZE];
    ty_span_copy(key, name, sizeof name);
    if (!ty_span_copy(value, text, sizeof text) && ty_span_point(&value, &(ty_point){0}))
        return ty_reject(table->error, 0,
                         "\"%s\" has too many squares for one string; list them one by one", name);
    if (table->facts.count == TY_MAX_FACTS)
        return ty_reject(table->error, 0, "there are more than %d objects and properties",
                         TY_MAX_FACTS);
    return ty_sheet_add(&table->facts, name, text) || ty_out_of_memory(table->error);
}

void ty_table_count(ty_table *table) {
    for (ty_symbol *symbol = table->symbols; symbol < table->symbols + table->symbol_count;
         symbol++)
        symbol->count = symbol->on_border = symbol->touching = 0;
    for (int square = 0; square < table->width * table->height; square++) {
        const int x = square % table->width, y = square / table->width;
        ty_symbol *symbol = ty_symbol_at(table, square);
        symbol->last = ty_at(x, y);
        symbol->first = symbol->count++ == 0 ? symbol->last : symbol->first;
        symbol->on_border += x == 0 || y == 0 || x == table->width - 1 || y == table->height - 1;
        symbol->touching += (x > 0 && ty_symbol_at(table, square - 1) == symbol) +
                            (y > 0 && ty_symbol_at(table, square - table->width) == symbol);
    }
}

bool ty_table_put(ty_table *table, int meaning, ty_point at) {
    const ty_meaning *object = &table->meanings[meaning];
    if (object->key)
        return ty_sheet_add_square(&table->sheet, object->key, at) ||
               ty_out_of_memory(table->error);
    TY_EACH_SYMBOL (symbol, table)
        symbol->meaning = symbol->meaning == meaning ? 0 : symbol->meaning;
    const int square = ty_grid_index(&table->sheet.map, at);
    const ty_symbol *before = ty_symbol_at(table, square);
    const ty_meaning *other = &table->meanings[ty_max(before->meaning, 0)];
    if (before->count == 1 && other->is_object && other->tile && !other->may_be_covered)
        return object->may_be_covered ||
               ty_reject_at(table->error, table->row_lines[at.y], at,
                            "the %s and the %s are both at %d,%d; move one", other->name,
                            object->name, at.x, at.y);
    char name[TY_SYMBOL_SIZE];
    snprintf(name, sizeof name, "@%d:%d", at.x, at.y);
    if (before->count > 1 || before->meaning != TY_UNKNOWN) {
        if (!ty_table_set(table, square, ty_span_of(name)))
            return false;
        ty_symbol_at(table, square)->covered = before;
    }
    ty_symbol_at(table, square)->meaning = meaning;
    ty_table_count(table);
    return true;
}
