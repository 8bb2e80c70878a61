/* Grids whose cells were typed two or three characters wide, to look square. */
#include "engine/import/cells.h"

enum { WIDEST_CELL = 3, FEWEST_COLUMNS = 5, RARE = 4 };

static int symbol_at(const ty_table *table, int x, int y) {
    return x < table->width ? ty_table_symbol(table, y * table->width + x) : TY_BLANK;
}

/* Every cell is followed by blanks, or by some sign that is never a cell itself. */
static bool is_spaced(const ty_table *table, int pitch) {
    const int filler = symbol_at(table, 1, 0);
    if (table->width <= pitch ||
        (filler != TY_BLANK && table->width < pitch * (FEWEST_COLUMNS - 1)))
        return false;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->row_lengths[y]; x++) {
            const bool is_filler = symbol_at(table, x, y) == filler;
            if (x % pitch != 0 ? !is_filler : is_filler && filler != TY_BLANK)
                return false;
        }
    const char *sign = table->symbols[filler].text;
    return !ty_is_letter(sign[0]) && !(sign[0] >= '0' && sign[0] <= '9');
}

/* Nothing is lost if, marks apart, a cell's first character always tells the rest of it. */
static bool is_doubled(const ty_table *table, int pitch) {
    const int columns = (table->width + pitch - 1) / pitch;
    if (columns < FEWEST_COLUMNS || columns * 4 < table->height * 3)
        return false;
    uint32_t group_of[TY_MAX_SYMBOLS] = {0};
    int kinds = 0;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x += pitch) {
            uint32_t group = 1;
            bool has_mark = false;
            for (int i = 0; i < pitch; i++) {
                const int symbol = symbol_at(table, x + i, y);
                group = group * TY_MAX_SYMBOLS + (uint32_t)symbol;
                has_mark |= symbol != TY_BLANK && table->symbols[symbol].count <= RARE;
            }
            uint32_t *known = &group_of[symbol_at(table, x, y)];
            if (has_mark || *known == group)
                continue;
            if (*known)
                return false;
            *known = group;
            kinds++;
        }
    return kinds >= 2;
}

static bool regroup(const ty_table *table, int pitch, int kept, ty_table *narrow, ty_error *error) {
    ty_text cell = {0};
    bool ok = true;
    for (int y = 0; ok && y < table->height; y++) {
        ok = ty_table_add_row(narrow, table->row_lines[y], error);
        for (int x = 0; ok && x < table->row_lengths[y]; x += pitch) {
            ty_text_clear(&cell);
            for (int i = 0; i < kept; i++)
                ty_text_add(&cell, table->symbols[symbol_at(table, x + i, y)].text);
            ok = ty_table_add_cell(narrow, ty_span_of(ty_text_string(&cell)), error);
        }
    }
    ty_text_free(&cell);
    return ok && ty_table_finish(narrow, NULL, error);
}

bool ty_table_narrow(ty_table *table, bool doubled, ty_text *notes, ty_error *error) {
    for (int pitch = WIDEST_CELL; table->by_character && pitch > 1; pitch--) {
        const bool spaced = is_spaced(table, pitch);
        if (!spaced && !(doubled && is_doubled(table, pitch)))
            continue;
        ty_table narrow = {0};
        if (!regroup(table, pitch, spaced ? 1 : pitch, &narrow, error)) {
            ty_table_free(&narrow);
            return false;
        }
        narrow.facts = table->facts;
        ty_text_free(&table->cells);
        *table = narrow;
        ty_note(notes, "read every %d characters as one cell (else add split=1 to --legend)",
                pitch);
    }
    return true;
}
