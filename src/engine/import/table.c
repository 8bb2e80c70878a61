#include <ctype.h>
#include <stdio.h>

#include "engine/import/steps.h"

enum { SHORTEST_FOLDED_SIDE = 5, LONGEST_FOLDED_ROW = 128 * 128 };
enum { WIDEST_CELL = 3, FEWEST_COLUMNS = 5, RARE = 4 };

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

ty_symbol *ty_table_find(ty_table *table, ty_span text) {
    for (int i = 0; i < table->symbol_count; i++)
        if (ty_span_equals(text, table->symbols[i].text))
            return &table->symbols[i];
    return NULL;
}

ty_symbol *ty_first_unknown(ty_table *table) {
    TY_EACH_SYMBOL (symbol, table)
        if (ty_is_unknown(symbol))
            return symbol;
    return NULL;
}

int ty_table_short_row(const ty_table *table) {
    for (int y = 0; y < table->height; y++)
        if (table->row_lengths[y] < table->width)
            return y;
    return -1;
}

static bool check_width(const ty_table *table, int limit) {
    return table->width <= limit || ty_reject(table->error, table->row_lines[table->height - 1],
                                              "this row has more than %d cells", TY_MAX_SIDE);
}

bool ty_table_add_row(ty_table *table, int line) {
    if (table->height == TY_MAX_SIDE)
        return ty_reject(table->error, line, "the grid has more than %d rows", TY_MAX_SIDE);
    if (!check_width(table, TY_MAX_SIDE))
        return false;
    table->symbol_count = ty_max(table->symbol_count, TY_BLANK + 1);
    table->row_lines[table->height++] = line;
    return true;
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

bool ty_table_add_cell(ty_table *table, ty_span text) {
    const int row = table->height - 1, line = table->row_lines[row];
    table->width = ty_max(table->width, table->row_lengths[row] + 1);
    char cell[TY_SYMBOL_SIZE];
    if (!check_width(table, row == 0 ? LONGEST_FOLDED_ROW : TY_MAX_SIDE))
        return false;
    if (!ty_span_copy(ty_span_trim(text), cell, sizeof cell))
        return ty_reject(table->error, line,
                         "\"%.*s\" can't be a cell; use a character or a short word",
                         TY_SPAN(text));
    cut_zero_fraction(cell);
    ty_symbol *symbol = ty_table_find(table, ty_span_of(cell));
    if (!symbol && table->symbol_count == TY_MAX_SYMBOLS)
        return ty_reject(table->error, line, "there are over %d different cells, so this is no map",
                         TY_MAX_SYMBOLS - 1);
    if (!symbol) {
        symbol = &table->symbols[table->symbol_count++];
        memcpy(symbol->text, cell, strlen(cell));
    }
    /* Until the width is known, each row has room for the widest. */
    table->cells[row * TY_MAX_SIDE + table->row_lengths[row]++] =
        (uint8_t)(symbol - table->symbols);
    return true;
}

bool ty_table_add_fact(ty_table *table, ty_span key, ty_span value) {
    char name[TY_NAME_SIZE], text[2 * TY_NAME_SIZE];
    ty_span_copy(key, name, sizeof name);
    ty_span_copy(value, text, sizeof text);
    if (table->facts.count == TY_MAX_FACTS)
        return ty_reject(table->error, 0, "there are more than %d objects and properties",
                         TY_MAX_FACTS);
    return ty_sheet_add(&table->facts, name, text) || ty_out_of_memory(table->error);
}

static void fold_single_row(ty_table *table) {
    int side = SHORTEST_FOLDED_SIDE;
    while (side * side < table->width)
        side++;
    if (side * side != table->width)
        return;
    ty_note(table->notes, "read the single row of %d cells as %d by %d", table->width, side, side);
    table->width = table->height = side;
    for (int y = 0; y < side; y++) {
        table->row_lengths[y] = side;
        table->row_lines[y] = table->row_lines[0];
    }
}

static void count_square(ty_table *table, int x, int y) {
    const int square = y * table->width + x;
    ty_symbol *symbol = ty_symbol_at(table, square);
    if (symbol->count++ == 0)
        symbol->first = symbol->least = ty_at(x, y);
    symbol->least = ty_at(ty_min(symbol->least.x, x), symbol->least.y);
    symbol->most = ty_at(ty_max(symbol->most.x, x), y);
    symbol->on_border += x == 0 || y == 0 || x == table->width - 1 || y == table->height - 1;
    symbol->touching += (x > 0 && ty_symbol_at(table, square - 1) == symbol) +
                        (y > 0 && ty_symbol_at(table, square - table->width) == symbol);
}

bool ty_table_finish(ty_table *table, bool fold) {
    if (table->width == 0)
        return ty_reject(table->error, 1,
                         "found no grid here: a map is rows of characters or of cells");
    for (int y = 1; y < table->height; y++)
        memmove(&table->cells[y * table->width], &table->cells[y * TY_MAX_SIDE],
                (size_t)table->width);
    if (fold && table->height == 1)
        fold_single_row(table);
    for (int square = 0; square < table->width * table->height; square++)
        count_square(table, square % table->width, square / table->width);
    return check_width(table, TY_MAX_SIDE);
}

static int cell_at(const ty_table *table, int x, int y) {
    return x < table->width ? table->cells[y * table->width + x] : TY_BLANK;
}

/* Every cell is followed by blanks, or by some sign that is never a cell itself. */
static bool is_spaced(const ty_table *table, int pitch) {
    const int filler = cell_at(table, 1, 0);
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->row_lengths[y]; x++) {
            const bool is_filler = cell_at(table, x, y) == filler;
            if (x % pitch != 0 ? !is_filler : is_filler && filler != TY_BLANK)
                return false;
        }
    if (filler == TY_BLANK)
        return table->width > pitch;
    return table->width >= pitch * (FEWEST_COLUMNS - 1) &&
           !isalnum((unsigned char)table->symbols[filler].text[0]);
}

/* Nothing is lost if, rare symbols apart, a cell's first character always tells the rest of it.
 * A tall grid may be so by chance, unless its rare symbols are repeated too. */
static bool is_doubled(const ty_table *table, int pitch) {
    int group_of[TY_MAX_SYMBOLS] = {0}, kinds = 0, repeated_marks = 0;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x += pitch) {
            int group = 1, *known = &group_of[cell_at(table, x, y)];
            bool is_rare = false;
            for (int i = 0; i < pitch; i++) {
                const int cell = cell_at(table, x + i, y);
                group = group * TY_MAX_SYMBOLS + cell;
                is_rare |= cell != TY_BLANK && table->symbols[cell].count <= RARE;
            }
            repeated_marks += is_rare && cell_at(table, x, y) == cell_at(table, x + pitch - 1, y);
            if (!is_rare && *known && *known != group)
                return false;
            kinds += !is_rare && !*known;
            *known = is_rare ? *known : group;
        }
    const int columns = (table->width + pitch - 1) / pitch;
    return kinds >= 2 && columns >= FEWEST_COLUMNS &&
           (columns * 4 >= table->height * 3 || repeated_marks >= 2);
}

/* Builds the table again, with a cell from the first `kept` characters in every `pitch`. */
static bool regroup(ty_table *table, int pitch, int kept) {
    ty_table *narrow = calloc(1, sizeof *narrow);
    if (!narrow)
        return ty_out_of_memory(table->error);
    narrow->legend = table->legend;
    narrow->notes = table->notes;
    narrow->error = table->error;
    ty_text cell = {0};
    bool ok = true;
    for (int y = 0; ok && y < table->height; y++) {
        ok = ty_table_add_row(narrow, table->row_lines[y]);
        for (int x = 0; ok && x < table->row_lengths[y]; x += pitch) {
            ty_text_clear(&cell);
            for (int i = 0; i < kept; i++)
                ty_text_add(&cell, table->symbols[cell_at(table, x + i, y)].text);
            ok = ty_table_add_cell(narrow, ty_span_of_text(&cell));
        }
    }
    narrow->facts = table->facts;
    *table = *narrow;
    free(narrow);
    ty_text_free(&cell);
    return ok && ty_table_finish(table, true);
}

bool ty_table_narrow(ty_table *table, bool doubled) {
    for (int pitch = WIDEST_CELL; table->by_character && pitch > 1; pitch--) {
        const bool spaced = is_spaced(table, pitch);
        if (spaced || (doubled && is_doubled(table, pitch))) {
            ty_note(table->notes,
                    "read every %d characters as one cell (else add split=1 to --legend)", pitch);
            return regroup(table, pitch, spaced ? 1 : pitch);
        }
    }
    return true;
}
