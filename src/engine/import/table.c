/* Building a table, cell by cell. */
#include "tileyard/table.h"

#include <string.h>

#include "tileyard/random.h"

enum { LONGEST_FOLDED_SIDE = 128, SHORTEST_FOLDED_SIDE = 5 };

void ty_note(ty_text *notes, const char *format, ...) {
    if (!notes)
        return;
    ty_text line = {0};
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&line, format, arguments);
    va_end(arguments);
    ty_text_add_printable(notes, ty_text_string(&line));
    ty_text_add_char(notes, '\n');
    ty_text_free(&line);
}

/* The place in the hash table that holds this text, or where it would go. */
static int slot_of(const ty_table *table, ty_span text) {
    const int slots = TY_COUNT(table->lookup);
    int slot = (int)(ty_hash_bytes(0, text.data, text.length) % (uint64_t)slots);
    while (table->lookup[slot] && !ty_span_equals(text, table->symbols[table->lookup[slot]].text))
        slot = (slot + 1) % slots;
    return slot;
}

int ty_table_find(const ty_table *table, ty_span text) {
    if (text.length == 0)
        return TY_BLANK;
    const int symbol = table->lookup[slot_of(table, text)];
    return symbol ? symbol : -1;
}

/* Spreadsheets and NumPy write the cell 1 as 1.0, 1. or 1.000e+00. */
static ty_span without_zero_fraction(ty_span text) {
    size_t digits = 0;
    while (digits < text.length && text.data[digits] >= '0' && text.data[digits] <= '9')
        digits++;
    if (digits == 0 || digits == text.length || text.data[digits] != '.')
        return text;
    size_t end = digits + 1;
    while (end < text.length && text.data[end] == '0')
        end++;
    const ty_span rest = {text.data + end, text.length - end};
    return rest.length == 0 || ty_span_is(rest, "e+00") ? (ty_span){text.data, digits} : text;
}

bool ty_table_add_row(ty_table *table, int line, ty_error *error) {
    if (table->height == TY_MAX_SIDE)
        return ty_reject(error, line, "the grid has more than %d rows", TY_MAX_SIDE);
    table->symbol_count = ty_max(table->symbol_count, TY_BLANK + 1);
    table->row_lines[table->height] = line;
    table->row_lengths[table->height++] = 0;
    return true;
}

static bool too_wide(ty_error *error, int line) {
    return ty_reject(error, line, "this row has more than %d cells", TY_MAX_SIDE);
}

bool ty_table_add_cell(ty_table *table, ty_span text, ty_error *error) {
    const int row = table->height - 1, line = table->row_lines[row];
    /* A first row may yet be folded into a square. */
    if (table->row_lengths[row] == (row ? TY_MAX_SIDE : LONGEST_FOLDED_SIDE * LONGEST_FOLDED_SIDE))
        return too_wide(error, line);
    text = without_zero_fraction(ty_span_trim(text));
    if (text.length >= TY_SYMBOL_SIZE || (text.length && memchr(text.data, '\0', text.length)))
        return ty_reject(error, line, "\"%.*s\" can't be a cell; use a character or a short word",
                         TY_SPAN(text));
    int symbol = ty_table_find(table, text);
    if (symbol < 0) {
        if (table->symbol_count == TY_MAX_SYMBOLS)
            return ty_reject(error, line, "there are over %d different cells, so this is no map",
                             TY_MAX_SYMBOLS - 1);
        symbol = table->symbol_count++;
        memcpy(table->symbols[symbol].text, text.data, text.length);
        table->lookup[slot_of(table, text)] = (uint8_t)symbol;
    }
    ty_text_add_char(&table->cells, (char)symbol);
    table->row_lengths[row]++;
    return !table->cells.failed || ty_out_of_memory(error);
}

bool ty_table_add_fact(ty_table *table, const char *key, const char *value, ty_error *error) {
    if (table->facts.count == TY_MAX_FACTS)
        return ty_reject(error, 0, "there are more than %d objects and properties", TY_MAX_FACTS);
    return ty_sheet_add(&table->facts, key, value) || ty_out_of_memory(error);
}

static void fold_single_row(ty_table *table, ty_text *notes) {
    const int cells = table->row_lengths[0];
    int side = SHORTEST_FOLDED_SIDE;
    while (side * side < cells)
        side++;
    if (table->height != 1 || side * side != cells)
        return;
    table->height = side;
    for (int y = 0; y < side; y++) {
        table->row_lengths[y] = side;
        table->row_lines[y] = table->row_lines[0];
    }
    ty_note(notes, "read the single row of %d cells as %d by %d", cells, side, side);
}

static bool fill_short_rows(ty_table *table) {
    ty_text filled = {0};
    const char *row = ty_text_string(&table->cells);
    for (int y = 0; y < table->height; y++) {
        ty_text_add_bytes(&filled, row, (size_t)table->row_lengths[y]);
        row += table->row_lengths[y];
        for (int x = table->row_lengths[y]; x < table->width; x++)
            ty_text_add_char(&filled, TY_BLANK);
    }
    ty_text_free(&table->cells);
    table->cells = filled;
    return filled.data && !filled.failed;
}

bool ty_table_finish(ty_table *table, ty_text *notes, ty_error *error) {
    if (table->cells.length == 0)
        return ty_reject(error, 1, "found no grid here: a map is rows of characters or of cells");
    fold_single_row(table, notes);
    for (int y = 0; y < table->height; y++)
        table->width = ty_max(table->width, table->row_lengths[y]);
    if (table->width > TY_MAX_SIDE)
        return too_wide(error, table->row_lines[0]);
    if (!fill_short_rows(table))
        return ty_out_of_memory(error);
    for (int square = 0; square < ty_table_area(table); square++) {
        ty_symbol *symbol = &table->symbols[ty_table_symbol(table, square)];
        if (symbol->count++ == 0)
            symbol->first = ty_at(square % table->width, square / table->width);
    }
    return true;
}

int ty_table_short_row(const ty_table *table) {
    for (int y = 0; y < table->height; y++)
        if (table->row_lengths[y] < table->width)
            return y;
    return -1;
}

void ty_table_free(ty_table *table) {
    ty_text_free(&table->cells);
    ty_sheet_free(&table->facts);
    memset(table, 0, sizeof *table);
}
