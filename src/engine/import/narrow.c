/* Grids whose cells were typed as two to four characters each. */
#include <ctype.h>

#include "engine/import/steps.h"

enum { WIDEST_CELL = 4, WIDEST_DOUBLED = 3, RARE = 4 };

static int cell_at(const ty_table *table, int x, int y) {
    return x < table->width ? table->cells[y * table->width + x] : TY_BLANK;
}

/* Each cell is the character at `place` in its group. The rest are blanks, or some sign that
 * follows every cell and is never one itself. */
static bool is_spaced(const ty_table *table, int pitch, int place) {
    const int filler = place == 0 ? cell_at(table, 1, 0) : TY_BLANK;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->row_lengths[y]; x++) {
            const bool is_filler = cell_at(table, x, y) == filler;
            if (x % pitch != place ? !is_filler : is_filler && filler != TY_BLANK)
                return false;
        }
    if (filler == TY_BLANK)
        return table->width > pitch;
    return table->width >= pitch * (TY_SMALLEST_SIDE - 1) &&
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
    return kinds >= 2 && columns >= TY_SMALLEST_SIDE &&
           (columns * 4 >= table->height * 3 || repeated_marks >= 2);
}

/* Builds the table again, with a cell from the first `kept` characters in every `pitch`. */
static bool regroup(ty_table *table, int pitch, int kept) {
    ty_note(table->notes, "read every %d characters as one cell (else add split=1 to --legend)",
            pitch);
    ty_table *wide = malloc(sizeof *wide);
    if (!wide)
        return ty_out_of_memory(table->error);
    *wide = *table;
    table->by_character = false;
    bool ok = ty_table_start(table, (wide->width + pitch - 1) / pitch, wide->height, 0);
    for (int square = 0; ok && square < table->width * table->height; square++) {
        const int x = square % table->width * pitch, y = square / table->width;
        char cell[WIDEST_CELL * TY_SYMBOL_SIZE] = "";
        for (int i = 0; i < kept; i++)
            strncat(cell, wide->symbols[cell_at(wide, x + i, y)].text, TY_SYMBOL_SIZE);
        ok = ty_table_set(table, square, ty_span_of(cell));
        table->row_lengths[y] = (wide->row_lengths[y] + pitch - 1) / pitch;
    }
    free(wide);
    ty_table_count(table);
    return ok;
}

bool ty_table_narrow(ty_table *table, bool doubled) {
    for (int pitch = WIDEST_CELL; table->by_character && pitch > 1; pitch--) {
        for (int place = 0; place < pitch; place++)
            if (is_spaced(table, pitch, place))
                return regroup(table, pitch, place + 1);
        if (doubled && pitch <= WIDEST_DOUBLED && is_doubled(table, pitch))
            return regroup(table, pitch, pitch);
    }
    return true;
}
