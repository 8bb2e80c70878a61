/* The grid in JSON or in a program. A row is a string or an innermost list, and the rows of one
 * grid have the same brackets between them. */
#include <math.h>

#include "engine/import/code.h"

enum {
    TALLEST_ICON = 6,
    SMALLEST_RIVAL = 20,
    FEWEST_FLAT_CELLS = 9,
    MOST_KINDS = 12,
    SURE = TY_MAX_LEVEL_BYTES
};

/* Unlike player1 after row9, or the row1 of another level. Names such as row1_level1 and
 * row2_level1 all end in the same number. */
static bool is_numbered_alike(const value *first, const value *row) {
    if (first[1].number == first->number)
        return row->number == first->number;
    return row->number == row[-1].number + 1 ||
           (row->number != first->number && row->stem.length == first->stem.length &&
            memcmp(row->stem.data, first->stem.data, row->stem.length) == 0);
}

/* The first row may share its line with the grid's name. */
static bool is_next_row(const value *first, const value *row) {
    return !first->is_grid && !row->is_grid && row->depth == first->depth &&
           row->depth_since_last == first[1].depth_since_last &&
           (row->items > 1) == (first->items > 1) &&
           ty_min(row->number, 0) == ty_min(first[1].number, 0) &&
           (row->number == NO_NAME || ty_min(row->number, 0) == ty_min(first->number, 0)) &&
           (row->number < 0 || is_numbered_alike(first, row));
}

static bool has_row_strings(const value *list) {
    return list->strings > 1 && ty_count_characters(list->text) >= 3 * list->strings - 1;
}

/* One value is a whole grid if it is a list of rows or of cells, or a string of n times n. */
static bool is_whole_grid(const value *alone) {
    const int characters = ty_count_characters(alone->text), side = (int)sqrt(characters);
    return alone->is_grid || has_row_strings(alone) || alone->items >= FEWEST_FLAT_CELLS ||
           (alone->bracket == '[' && alone->items == 1 &&
            alone->last_line - alone->line >= TY_SMALLEST_SIDE - 1) ||
           (side >= TY_SMALLEST_SIDE && side * side == characters);
}

/* A grid is long, and has few kinds of character, but more than one. If it also has a level's
 * shape, it gets the most points that there are. */
static int points_of(const value *first, const value *past) {
    bool seen[UINT8_MAX + 1] = {0};
    int length = 0, kinds = 0, rows = 0;
    for (const value *row = first; row < past; row++) {
        length += (int)row->text.length - 1;
        kinds += ty_count_kinds(row->text, seen);
        rows += row->is_grid && row->strings > 1 ? row->strings : 1 + ty_count_of(row->text, '\n');
    }
    if (kinds <= 1 && !(seen[' '] && (first->items == 1 || first->strings > 0)))
        return length / 2;
    const int width = first->items > 1 && !first->is_grid
                          ? first->items
                          : ty_count_characters(first->text) / (first->is_grid ? rows : 1);
    return kinds <= MOST_KINDS && ty_has_level_shape(width, rows) ? SURE : length + 4 - 2 * kinds;
}

static int by_number(const void *first, const void *second) {
    const value *a = first, *b = second;
    return a->number != b->number ? a->number - b->number : (int)(a->source.data - b->source.data);
}

/* Between rows that are statements, a wider gap than usual may hold the next level's title. */
static void add_gap(const value *rows, const value *row, ty_lines *found) {
    if (row == rows || row->depth_since_last > 0 || row->number >= 0 ||
        row->line - row[-1].last_line <= ty_max(rows[1].line - rows->last_line, 1))
        return;
    ty_add_lines(found, ty_span_of(""), '\n', row->line - 1, row->line - 1);
}

static void list_rows(value *rows, int count, ty_lines *found) {
    const value *last = rows + count - 1;
    found->source = (ty_span){
        rows->source.data, (size_t)(last->source.data + last->source.length - rows->source.data)};

    /* A program that sorts its keys writes "10" before "2". */
    if (last->number >= 0)
        qsort(rows, (size_t)count, sizeof *rows, by_number);
    const bool are_items_rows =
        count == 1 && (has_row_strings(rows) || (rows->strings > 0 && rows->is_grid));
    const char line_end = count == 1 && rows->items == 1 && !rows->is_grid ? '\n' : ' ';
    for (value *row = rows; row <= last; row++) {
        for (char *c = (char *)row->text.data; c < row->text.data + row->text.length; c++)
            *c = *c == '\r' ? line_end : *c == TY_ITEM_END && are_items_rows ? '\n' : *c;
        found->bytes += row->source.length + strlen(",\n    ");
        found->has_items |= row->items > 1 && !are_items_rows;
        found->unclosed_line =
            are_items_rows && row->stray_quote_line ? row->stray_quote_line : found->unclosed_line;
        add_gap(rows, row, found);
        ty_add_lines(found, row->text, '\n', row->line, row->last_line);
    }
}

static void choose_rows(code_values *values, ty_lines *found) {
    value *best = NULL, *end = values->all + values->count;
    int count = 0, most = 0, grids = 0;
    for (value *first = values->all, *past; first < end; first = past - (past > first + 1)) {
        for (past = first + 1; past < end && is_next_row(first, past);)
            past++;
        past = past[-1].number == NO_NUMBER && past - first < TY_SMALLEST_SIDE ? first + 1 : past;
        const bool is_only_row = values->count == 1 && first->bracket && first->strings == 1;
        const int points =
            past > first + 1 || is_only_row || is_whole_grid(first) ? points_of(first, past) : 0;
        grids += points >= SMALLEST_RIVAL && (!best || first >= best + count);
        /* Of grids that are about as good, the first is taken. */
        if (points > most + most / 4) {
            best = first;
            count = (int)(past - first);
            most = points;
        }
    }
    /* Where quotes are squares, they seldom pair up. */
    if (!best || values->stray_quotes > TY_SMALLEST_SIDE + (int)best->text.length * count / 8)
        return;
    if (best + count == end && values->depth_since_last > ty_max(best->depth - (count > 1), 0))
        found->unclosed_line = values->opening_line;
    list_rows(best, count, found);
    found->has_rival = grids > 1;
    found->is_sure = most == SURE && found->count > TALLEST_ICON;
}

/* Returns whether it skipped any comment. */
static bool scan_for_rows(ty_span code, bool skip_comments, char *room, code_values *values,
                          ty_lines *found) {
    memset(values, 0, sizeof *values);
    memset(found, 0, sizeof *found);
    ty_scan_code(code.data, skip_comments, room, values);
    choose_rows(values, found);
    return values->has_comments;
}

bool ty_find_rows_in_code(ty_span code, char *room, ty_lines *found) {
    code_values *values = malloc(sizeof *values);
    if (!values)
        return false;
    /* A grid in a comment counts only if it is surely one, and there is none outside. */
    if (scan_for_rows(code, true, room, values, found) && found->count < TY_SMALLEST_SIDE) {
        const bool has_rows_outside = found->count > 0;
        scan_for_rows(code, false, room, values, found);
        if (!found->is_sure && has_rows_outside)
            scan_for_rows(code, true, room, values, found);
        else if (!found->is_sure)
            memset(found, 0, sizeof *found);
    }
    free(values);
    return true;
}
