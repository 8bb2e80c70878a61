/* The grid in a JSON document or in source code: the largest set of row strings or of lists of
 * cells, under any key or none. A text that has none is read as plain lines. */
#include <stdio.h>

#include "engine/import/steps.h"

enum { MOST_LISTS = 1 << 16, MOST_VALUES = 2 * TY_MAX_SIDE * TY_MAX_SIDE };
enum { FEWEST_ROWS = 5, FEWEST_FLAT_CELLS = 9, SHORTEST_SURE_ROW = 12, SHORTEST_JOINED_ROW = 8 };
enum { MOST_ROWS = TY_MAX_SHEET_LINES + 1 }; /* one too many, which is refused */

typedef struct grid {
    const ty_json *value, *parent;
    struct row {
        const ty_json *value;
        int64_t number; /* in its key, or -1 */
    } rows[MOST_ROWS];
    int count;
    size_t cells, bytes;
    bool has_strings;
} grid;

typedef struct finder {
    grid best, tried;
    bool is_code, has_rival;
    const char *counted; /* line ends before this place in the JSON are in `line` */
    int line;
    ty_line lines[MOST_ROWS];
    ty_table *table;
} finder;

static int count_of(ty_span text, char c) {
    int count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == c;
    return count;
}

/* The parsed tree is many times larger than the text, so its size is checked first. */
static bool check_size(ty_span text, ty_error *error) {
    int depth = 0, lists = 0, values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.length && depth <= TY_JSON_MAX_DEPTH; i++) {
        const char c = in_string ? '\0' : text.data[i];
        in_string ^= text.data[i] == '"';
        i += text.data[i] == '\\';
        values += c == ',';
        lists += c == '[' || c == '{';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    if (depth > TY_JSON_MAX_DEPTH)
        return ty_reject(error, 1, "brackets are nested more than %d deep", TY_JSON_MAX_DEPTH);
    return (lists <= MOST_LISTS && values <= MOST_VALUES) ||
           ty_reject(error, 1, "this holds far more than a level of %d by %d needs", TY_MAX_SIDE,
                     TY_MAX_SIDE);
}

ty_json *ty_parse_json_file(ty_span text, size_t *used, ty_error *error) {
    *used = text.length;
    if (!check_size(text, error))
        return NULL;
    ty_json *root = ty_json_parse_prefix(text.data, text.length, used, NULL);
    if (root && *used == text.length)
        return root;
    ty_json_free(root);
    const ty_span rest = {text.data + *used, strcspn(text.data + *used, "\n")};
    ty_reject(error, 1 + count_of((ty_span){text.data, *used}, '\n'),
              "this is not valid JSON: %s%.*s",
              rest.length > 0 ? "it goes wrong at " : "it stops too soon", TY_SPAN(rest));
    return NULL;
}

static bool is_scalar(const ty_json *value) { return value->type < TY_JSON_ARRAY; }

ty_span ty_scalar_text(const ty_json *value) {
    if (!value || !is_scalar(value) || value->type == TY_JSON_NULL)
        return ty_span_of("");
    return value->text ? ty_span_of(value->text) : value->source;
}

/* The length of a row string or of a list of cells; 0 for anything else. */
static size_t width_of(const ty_json *row) {
    if (row->type != TY_JSON_ARRAY)
        return row->text ? (size_t)ty_count_characters(ty_scalar_text(row)) : 0;
    TY_JSON_EACH (cell, row)
        if (!is_scalar(cell) || (cell->text && strlen(cell->text) >= SHORTEST_SURE_ROW))
            return 0;
    return (size_t)row->count;
}

/* A row may be wrapped, as in ["#.#"] or {"y": 0, "cells": "#.#"}. */
static const ty_json *unwrapped(const ty_json *member) {
    if (member->type == TY_JSON_ARRAY && member->count == 1 && member->first->text &&
        width_of(member->first) > 2)
        return member->first;
    const ty_json *widest = member;
    size_t most = 0;
    TY_JSON_EACH (inner, member)
        if (inner->key && width_of(inner) > most) {
            widest = inner;
            most = width_of(inner);
        }
    return widest;
}

/* The last number in a key such as "line10", or -1. */
static int64_t number_in(const char *key) {
    int64_t number = -1;
    while (key && (key = strpbrk(key, "0123456789")) != NULL) {
        const ty_span digits = {key, strspn(key, "0123456789")};
        ty_span_to_int(digits, &number);
        key += digits.length;
    }
    return number;
}

static int by_number(const void *first, const void *second) {
    const struct row *a = first, *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static void add_row(grid *found, const ty_json *row, const char *key) {
    if (found->count < MOST_ROWS)
        found->rows[found->count++] = (struct row){row, number_in(key)};
    found->cells += width_of(row);
    found->bytes += row->source.length + strlen(",\n    ");
}

static bool is_row(const grid *found, const ty_json *row) {
    return found->has_strings ? row->text != NULL : !row->text && width_of(row) > 0;
}

/* Collects the members that are row strings, or else those that are lists of cells. */
static bool collect_rows(grid *found, bool is_code) {
    const ty_json *value = found->value;
    size_t widest = 0;
    int rows = 0, numbered = 0;
    TY_JSON_EACH (member, value) {
        const ty_json *row = unwrapped(member);
        if (!is_row(found, row))
            continue;
        rows++;
        numbered += number_in(member->key) >= 0;
        widest = width_of(row) > widest ? width_of(row) : widest;
    }
    /* Among an object's members or a program's statements, a short list is no row, but a square. */
    const bool is_loose =
        value->type == TY_JSON_OBJECT || (is_code && (!found->parent || rows < value->count));
    if (rows < value->count && !is_loose)
        return false;
    TY_JSON_EACH (member, value) {
        const ty_json *row = unwrapped(member);
        if (member->type == TY_JSON_OBJECT && width_of(row) != widest)
            return false; /* objects whose texts differ in length are no rows */
        const bool is_square = is_loose && !row->text && width_of(row) * 2 <= widest;
        if (is_row(found, row) && !is_square &&
            (numbered < FEWEST_ROWS || number_in(member->key) >= 0))
            add_row(found, row, member->key);
    }
    /* A program that sorts its keys writes "10" before "2". */
    if (numbered >= FEWEST_ROWS)
        qsort(found->rows, (size_t)found->count, sizeof found->rows[0], by_number);
    const bool has_keys =
        value->type == TY_JSON_OBJECT || (value->first && value->first->type == TY_JSON_OBJECT);
    return found->count >= (has_keys ? FEWEST_ROWS : 2) && found->cells >= 2 * (size_t)found->count;
}

/* A whole grid may be one list of cells, or one string with line ends or n times n characters. */
static bool is_flat_grid(const ty_json *value) {
    if (!value->text)
        return width_of(value) >= FEWEST_FLAT_CELLS;
    const size_t characters = width_of(value);
    size_t side = FEWEST_ROWS;
    while (side * side < characters)
        side++;
    return side * side == characters || strchr(value->text, '\n');
}

typedef enum shape { LISTS, STRINGS, FLAT } shape;

/* Returns whether the value is a grid of that shape. Of grids of about one size, the first wins. */
static bool consider(finder *f, const ty_json *value, const ty_json *parent, shape wanted) {
    grid *found = &f->tried;
    found->value = value;
    found->parent = parent;
    found->count = 0;
    found->cells = found->bytes = 0;
    found->has_strings = wanted == STRINGS || value->text;
    if (wanted == FLAT ? !is_flat_grid(value) : !collect_rows(found, f->is_code))
        return false;
    if (wanted == FLAT)
        add_row(found, value, NULL);
    const bool wins = found->cells > f->best.cells + f->best.cells / 4;
    f->has_rival =
        !wins && (f->has_rival || (found->count > 1 && found->cells * 2 > f->best.cells));
    if (wins)
        f->best = *found;
    return true;
}

static void search(finder *f, const ty_json *value, const ty_json *parent) {
    const bool has_lists = value->type == TY_JSON_ARRAY && consider(f, value, parent, LISTS);
    /* A row of words would pass for a list of row strings. */
    if (has_lists && f->tried.count == value->count && value->first->type == TY_JSON_ARRAY)
        return;
    TY_JSON_EACH (member, value)
        if (member->text || member->first)
            search(f, member, value);
    if (value->type == TY_JSON_OBJECT)
        consider(f, value, parent, LISTS);
    if (!consider(f, value, parent, STRINGS))
        consider(f, value, parent, FLAT);
}

static int line_of(finder *f, const ty_json *value) {
    for (; f->counted < value->source.data; f->counted++)
        f->line += *f->counted == '\n';
    return f->line;
}

/* A grid on one line may have a sign between its rows, which are longer than any cell. */
static char row_ending(ty_span text) {
    for (const char *sign = "/|;, "; *sign && count_of(text, '\n') == 0; sign++) {
        ty_span rest = text, first, row;
        ty_span_split(&rest, *sign, &first);
        bool even = first.length >= SHORTEST_JOINED_ROW && count_of(text, *sign) >= FEWEST_ROWS - 1;
        while (even && rest.length > 0 && ty_span_split(&rest, *sign, &row))
            even = row.length == first.length;
        if (even)
            return *sign;
    }
    return '\n';
}

/* Adds the text's lines after the first `count`, and returns the new count. */
static int add_lines(finder *f, int count, ty_span text, int number, bool is_whole_grid) {
    if (text.length > 0 && text.data[text.length - 1] == '\n')
        text.length--;
    const char ending = is_whole_grid ? row_ending(text) : '\n';
    for (ty_span line; count < MOST_ROWS && ty_span_split(&text, ending, &line);
         number += ending == '\n')
        f->lines[count++] = (ty_line){line, number};
    return count;
}

static bool read_lines(finder *f, int count) {
    if (count == MOST_ROWS)
        return ty_reject(f->table->error, f->lines[count - 1].number,
                         "the grid has more than %d rows", TY_MAX_SIDE);
    return ty_cut_margins(f->table, f->lines, count) && ty_read_rows(f->table, f->lines, count);
}

static bool read_grid(finder *f) {
    const grid *found = &f->best;
    int width = INT32_MAX, lines = 0; /* a flat list is cut by a "width" beside it */
    if (found->count == 1)
        ty_json_get_int(found->parent, "width", 2, TY_MAX_SIDE, &width);
    if (width < INT32_MAX && !found->has_strings && found->cells % (size_t)width != 0)
        return ty_reject(f->table->error, line_of(f, found->value),
                         "these %zu cells make no rows of the \"width\", %d", found->cells, width);
    if (f->has_rival)
        ty_note(f->table->notes, "this file holds several grids; took the first");
    for (int y = 0; y < found->count; y++) {
        const ty_json *row = found->rows[y].value;
        if (row->text)
            lines = add_lines(f, lines, ty_scalar_text(row), line_of(f, row), found->count == 1);
        int x = 0;
        TY_JSON_EACH (cell, row)
            if ((x++ % width == 0 && !ty_table_add_row(f->table, line_of(f, cell))) ||
                !ty_table_add_cell(f->table, ty_scalar_text(cell)))
                return false;
    }
    if (found->has_strings)
        return read_lines(f, lines);
    return ty_table_finish(f->table, true) &&
           (f->table->height > 1 ||
            ty_reject(f->table->error, f->table->row_lines[0],
                      "these %d cells make no square; put a \"width\" beside them, or each row in "
                      "a list of its own",
                      f->table->width));
}

/* A setting, or squares, each as [x, y], {"x": 1, "y": 2} or {"row": 2, "col": 1}. */
static bool add_fact(finder *f, const char *key, const ty_json *value) {
    static const char *const axes[][2] = {
        {"x", "y"}, {"col", "row"}, {"column", "row"}, {"column", "line"}};
    ty_point at;
    bool is_square = ty_json_to_point(value, &at);
    for (int i = 0, x, y; !is_square && i < TY_COUNT(axes); i++)
        if (ty_json_get_int(value, axes[i][0], -INT16_MAX, INT16_MAX, &x) &&
            ty_json_get_int(value, axes[i][1], -INT16_MAX, INT16_MAX, &y)) {
            at = ty_at(x, y);
            is_square = true;
        }
    char text[2 * TY_NAME_SIZE] = "";
    if (is_square)
        snprintf(text, sizeof text, "%d,%d", at.x, at.y);
    else
        ty_span_copy(ty_scalar_text(value), text, sizeof text);
    TY_JSON_EACH (member, value)
        if (!member->key && !is_scalar(member) && !add_fact(f, key, member))
            return false;
    return !text[0] || strchr(text, '\n') ||
           ty_table_add_fact(f->table, ty_span_of(key), ty_span_of(text));
}

static bool read_json(finder *f, const ty_json *root) {
    search(f, root, NULL);
    if (!f->best.value)
        return ty_reject(f->table->error, 1,
                         "found no grid in this JSON; a map is a list of row strings or of lists");
    TY_JSON_EACH (member, f->best.parent)
        if (member->key && member != f->best.value && strcmp(member->key, "width") != 0 &&
            strcmp(member->key, "height") != 0 && !add_fact(f, member->key, member))
            return false;
    return read_grid(f);
}

/* Brackets and quotes in a title or a comment hold little of the file. */
static bool fills_file(const grid *found, size_t length) {
    if (found->has_strings && found->count >= FEWEST_ROWS)
        return found->bytes * 10 >= length;
    return found->bytes * (found->count >= 3 ? 5 : 2) >= length;
}

static bool names_brackets(const ty_legend *legend) {
    return legend->is_cell['['] || legend->is_cell['{'] || legend->is_cell['"'] ||
           legend->is_cell['\''];
}

/* In a plain grid whose squares are brackets or quotes, they seldom pair up. */
static bool signs_are_squares(const finder *f, ty_code_summary code, bool is_unclosed) {
    const bool is_said = names_brackets(&f->table->legend);
    if (code.stray_quotes > code.strings / (is_said ? 5 : 2))
        return true;
    const bool is_one_list = f->best.has_strings || f->best.count == 1;
    return code.bare_items > code.strings && (is_said || (is_unclosed && is_one_list));
}

/* In [#,  , #] or [#   #] the blank cells can't be counted, which leaves most rows short. */
static bool has_lost_cells(const grid *found) {
    size_t widest = 0;
    int even = 0;
    for (int y = 0; y < found->count; y++) {
        const size_t width = width_of(found->rows[y].value);
        even = width > widest ? 1 : even + (width == widest);
        widest = width > widest ? width : widest;
    }
    if (found->has_strings)
        return found->count > 1 && found->count * 4 < found->value->count * 3;
    return even * 3 < found->count * 2;
}

static bool read_code_or_lines(finder *f, ty_span text) {
    ty_text json = {0};
    const ty_code_summary code = ty_code_to_json(text, &json);
    ty_json *root = ty_parse_json_file(ty_span_of_text(&json), &(size_t){0}, NULL);
    f->is_code = true;
    f->counted = json.data;
    if (root)
        search(f, root, NULL);
    const ty_json *list = f->best.value;
    const bool is_unclosed =
        list && code.unclosed > 0 &&
        list->source.data + list->source.length >= json.data + json.length - code.unclosed;
    bool ok = false;
    if (!list || !fills_file(&f->best, text.length) || signs_are_squares(f, code, is_unclosed))
        ok = read_lines(f, add_lines(f, 0, text, 1, true));
    else if (is_unclosed)
        ty_reject(f->table->error, line_of(f, list),
                  "the list that starts here is never closed; was the file cut short?");
    else if (code.bare_items > code.strings && has_lost_cells(&f->best))
        ty_reject(f->table->error, line_of(f, list),
                  "the rows of this list differ in length; if some cells are spaces, put every "
                  "cell in quotes, or take the brackets off");
    else
        ok = read_grid(f);
    ty_json_free(root);
    ty_text_free(&json);
    return ok;
}

bool ty_find_grid(ty_table *table, ty_span text) {
    finder *f = calloc(1, sizeof *f);
    if (!f)
        return ty_out_of_memory(table->error);
    f->table = table;
    f->counted = text.data;
    f->line = 1;
    const bool is_bracketed = ty_is_one_of(text.data[strspn(text.data, " \t\n")], "[{");
    size_t used = 0;
    ty_json *root = is_bracketed ? ty_parse_json_file(text, &used, table->error) : NULL;
    /* Other notations go wrong early, and JSON that was cut short only at its end. */
    const bool is_broken =
        is_bracketed && used + 1 >= text.length && !names_brackets(&table->legend);
    const bool ok = root ? read_json(f, root) : !is_broken && read_code_or_lines(f, text);
    ty_json_free(root);
    free(f);
    return ok;
}
