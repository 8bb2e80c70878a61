/* From a text's lines to a table: the columns that are not part of the map come off here. */
#include <string.h>

#include "engine/import/cells.h"

enum {
    SHORTEST_NUMBERING = 5,
    FEWEST_JOINED_ROWS = 5,
    SHORTEST_JOINED_ROW = 8,
    LONGEST_LINE = 2 * TY_MAX_SIDE * TY_SYMBOL_SIZE
};

/* The cells of each row that belong to the map. */
typedef struct columns {
    int first, end;
} columns;

/* How the cells of one line lie. */
typedef struct extent {
    int cells;
    int first_filled, filled_end;  /* both 0 in a blank line */
    int empty_before, empty_after; /* cells at its ends without even a space */
    bool inner_blank, inner_empty;
} extent;

static extent extent_of(const ty_splitting *splitting, ty_span line) {
    extent row = {0};
    for (ty_span cell; ty_next_cell(splitting, &line, &cell); row.cells++) {
        if (cell.length == 0) {
            row.empty_before += row.empty_before == row.cells;
            row.empty_after++;
            continue;
        }
        row.inner_empty |= row.empty_after > 0 && row.empty_before < row.cells;
        row.empty_after = 0;
        if (ty_span_trim(cell).length == 0)
            continue;
        if (row.filled_end == 0)
            row.first_filled = row.cells;
        else
            row.inner_blank |= row.filled_end < row.cells;
        row.filled_end = row.cells + 1;
    }
    return row;
}

/* Blank columns at the sides are floor only where blanks are cells inside the grid too. */
static columns find_columns(const ty_line *rows, int count, const ty_splitting *splitting) {
    columns filled = {INT32_MAX, 0}, typed = {INT32_MAX, 0};
    int shortest = INT32_MAX;
    bool inner_blank = false, inner_empty = false;
    for (int i = 0; i < count; i++) {
        const extent row = extent_of(splitting, rows[i].text);
        inner_blank |= row.inner_blank;
        inner_empty |= row.inner_empty;
        if (row.filled_end == 0)
            continue;
        filled =
            (columns){ty_min(filled.first, row.first_filled), ty_max(filled.end, row.filled_end)};
        typed = (columns){ty_min(typed.first, row.empty_before),
                          ty_max(typed.end, row.cells - row.empty_after)};
        shortest = ty_min(shortest, row.cells);
    }
    if (filled.end == 0)
        return (columns){0, 0};
    if (!inner_blank || filled.end - filled.first == count)
        return filled;
    if (splitting->separator && !inner_empty)
        return typed;
    const int first =
        filled.first > 1 && !splitting->separator && filled.end != count ? filled.first : 0;
    return (columns){first, filled.end == count ? filled.end : ty_max(filled.end, shortest)};
}

static ty_span cell_at(const ty_splitting *splitting, ty_span line, int column) {
    ty_span cell = {"", 0};
    for (int x = 0; x <= column; x++)
        if (!ty_next_cell(splitting, &line, &cell))
            return (ty_span){"", 0};
    return ty_span_trim(cell);
}

static bool is_numbering(const ty_line *rows, int count, const ty_splitting *splitting,
                         int column) {
    int64_t first = 0, number = 0;
    if (!splitting->separator || count < SHORTEST_NUMBERING ||
        !ty_span_to_int(cell_at(splitting, rows[0].text, column), &first) || first < 0 || first > 1)
        return false;
    for (int i = 1; i < count; i++)
        if (!ty_span_to_int(cell_at(splitting, rows[i].text, column), &number) ||
            number != first + i)
            return false;
    return true;
}

static bool add_rows(ty_table *table, const ty_line *rows, int count, const ty_splitting *splitting,
                     ty_text *notes, ty_error *error) {
    columns map = find_columns(rows, count, splitting);
    if (is_numbering(rows, count, splitting, map.first)) {
        map.first++;
        ty_note(notes, "left out the first column, which numbers the rows");
    }
    for (int i = 0; i < count; i++) {
        if (!ty_table_add_row(table, rows[i].number, error))
            return false;
        ty_span rest = rows[i].text, cell;
        for (int x = 0; x < map.end && ty_next_cell(splitting, &rest, &cell); x++)
            if (x >= map.first && !ty_table_add_cell(table, cell, error))
                return false;
    }
    return ty_table_finish(table, notes, error);
}

bool ty_table_read_lines(ty_table *table, const ty_line *lines, int count,
                         const ty_splitting *splitting, ty_text *notes, ty_error *error) {
    if (count > TY_MAX_SHEET_LINES)
        return ty_reject(error, lines[count - 1].number, "the grid has more than %d rows",
                         TY_MAX_SIDE);
    for (int i = 0; i < count; i++)
        if (lines[i].text.length > LONGEST_LINE)
            return ty_reject(error, lines[i].number, "this line is longer than any row of %d cells",
                             TY_MAX_SIDE);
    ty_line *rows = calloc((size_t)count + 1, sizeof *rows);
    ty_line_profile *profiles = calloc((size_t)count + 1, sizeof *profiles);
    ty_splitting chosen = {0};
    int kept = -1;
    if (rows && profiles) {
        for (int i = 0; i < count; i++)
            rows[i] = lines[i];
        ty_cut_margins(rows, count, profiles, notes);
        chosen = ty_choose_splitting(rows, count, splitting, profiles);
        kept = ty_pick_rows(rows, count, &chosen, notes);
    }
    table->by_character = !chosen.separator && !splitting->characters;
    const bool ok =
        kept < 0 ? ty_out_of_memory(error) : add_rows(table, rows, kept, &chosen, notes, error);
    free(profiles);
    free(rows);
    return ok;
}

/* A grid on one line may have a sign between its rows, which are longer than any cell. */
static char find_row_ending(ty_span text) {
    if (text.length == 0 || memchr(text.data, '\n', text.length))
        return '\n';
    for (const char *sign = "/|;, "; *sign; sign++) {
        ty_span rest = text, first, row;
        ty_span_split(&rest, *sign, &first);
        int rows = 1;
        bool even = first.length >= SHORTEST_JOINED_ROW;
        for (; even && rest.length > 0 && ty_span_split(&rest, *sign, &row); rows++)
            even = row.length == first.length;
        if (even && rows >= FEWEST_JOINED_ROWS)
            return *sign;
    }
    return '\n';
}

bool ty_table_read(ty_table *table, ty_span text, const ty_splitting *splitting, ty_text *notes,
                   ty_error *error) {
    const ty_literal_outcome literal = ty_read_literal(table, text, splitting, notes, error);
    if (literal != TY_NO_LITERAL)
        return literal == TY_LITERAL_READ;
    ty_line *lines = calloc(TY_MAX_SHEET_LINES + 1, sizeof *lines);
    if (!lines)
        return ty_out_of_memory(error);
    if (text.length && text.data[text.length - 1] == '\n')
        text.length--;
    const char ending = find_row_ending(text);
    int count = 0;
    for (ty_span line; count <= TY_MAX_SHEET_LINES && ty_span_split(&text, ending, &line); count++)
        lines[count] = (ty_line){line, ending == '\n' ? count + 1 : 1};
    const bool ok = ty_table_read_lines(table, lines, count, splitting, notes, error);
    free(lines);
    return ok;
}
