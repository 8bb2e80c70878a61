/* The grid in a JSON document: row strings or nested arrays, under any key or none. */
#include <ctype.h>
#include <jansson.h>
#include <string.h>

#include "formats/foreign.h"
#include "formats/tiled/tiled.h"

/* Jansson keeps a tree, so these bound its memory. The largest level fits twice over. */
enum {
    MOST_CONTAINERS = 1 << 16,
    MOST_VALUES = 2 * TY_MAX_SIDE * TY_MAX_SIDE,
    MOST_KEYS = 1 << 18
};
enum { FEWEST_KEYED_ROWS = 5, FEWEST_FLAT_CELLS = 9 };

static bool check_size(ty_span text, ty_error *error) {
    int depth = 0, containers = 0, values = 0, keys = 0, line = 1;
    bool in_string = false;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        line += c == '\n';
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
            continue;
        }
        in_string = c == '"';
        values += c == ',';
        keys += c == ':';
        containers += c == '[' || c == '{';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth > TY_MAX_NESTING)
            return ty_reject(error, line, "brackets are nested more than %d deep", TY_MAX_NESTING);
        if (containers > MOST_CONTAINERS || values > MOST_VALUES || keys > MOST_KEYS)
            return ty_reject(error, line, "this holds far more than a level of %d by %d needs",
                             TY_MAX_SIDE, TY_MAX_SIDE);
    }
    return true;
}

json_t *ty_load_json(ty_span text, bool *broken, ty_error *error) {
    if (broken)
        *broken = true;
    if (!check_size(text, error))
        return NULL;
    json_error_t problem;
    json_t *root = json_loadb(text.data, text.length, 0, &problem);
    if (root)
        return root;
    ty_reject(error, ty_max(problem.line, 1), "this is not valid JSON: %s", problem.text);
    if (broken)
        *broken = json_error_code(&problem) == json_error_premature_end_of_input ||
                  memmem(text.data, text.length, "\"layers\"", strlen("\"layers\"")) != NULL;
    return NULL;
}

static bool is_scalar(const json_t *value) {
    return !json_is_array(value) && !json_is_object(value);
}

/* The cells of a row string or a row array; 0 for anything else. */
static size_t row_size(const json_t *row) {
    if (json_is_string(row))
        return json_string_length(row) > 1 ? json_string_length(row) : 0;
    if (json_array_size(row) == 1)
        return json_string_length(json_array_get(row, 0));
    for (size_t i = 0; i < json_array_size(row); i++)
        if (!is_scalar(json_array_get(row, i)))
            return 0;
    return json_array_size(row);
}

typedef struct candidate {
    json_t *rows;   /* an array of them, owned */
    json_t *parent; /* the object that holds them, or NULL */
    size_t cells;
    int rivals; /* other grids of about this size */
} candidate;

typedef struct keyed_row {
    int64_t number;
    size_t place;
    json_t *row;
} keyed_row;

/* The last number in a key such as "line10", or -1. */
static int64_t number_in(const char *key) {
    size_t end = strlen(key);
    while (end > 0 && !isdigit((unsigned char)key[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)key[start - 1]))
        start--;
    int64_t number = -1;
    ty_span_to_int((ty_span){key + start, end - start}, &number);
    return number;
}

static int by_number(const void *first, const void *second) {
    const keyed_row *a = first, *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

/* Numbered rows go by their numbers, since a program that sorts its keys writes "10" before "2".
 * Other members beside them are no rows. */
static json_t *rows_of_object(json_t *object) {
    keyed_row *members = calloc(json_object_size(object), sizeof *members);
    if (!members)
        return NULL;
    size_t count = 0, numbered = 0;
    const char *key;
    json_t *row;
    json_object_foreach(object, key, row) {
        members[count] = (keyed_row){number_in(key), count, row};
        numbered += members[count++].number >= 0;
    }
    const bool is_numbered = numbered >= FEWEST_KEYED_ROWS;
    if (is_numbered)
        qsort(members, count, sizeof *members, by_number);
    json_t *rows = json_array();
    for (size_t i = is_numbered ? count - numbered : 0; i < count; i++)
        json_array_append(rows, members[i].row);
    free(members);
    return rows;
}

static bool is_list_of_objects(const json_t *value) {
    return json_is_object(json_array_get(value, 0));
}

static json_t *longest_member(json_t *object) {
    json_t *longest = json_null(), *member;
    size_t most = 0;
    const char *key;
    json_object_foreach(object, key, member) {
        const size_t size = row_size(member);
        longest = size > most ? member : longest;
        most = size > most ? size : most;
    }
    return longest;
}

/* [{"y": 0, "cells": "#.#"}, ...]. Members of different lengths are names, not rows. */
static json_t *rows_of_objects(const json_t *list) {
    json_t *rows = json_array();
    const size_t width = row_size(longest_member(json_array_get(list, 0)));
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *row = longest_member(json_array_get(list, i));
        json_array_append(rows, row_size(row) == width ? row : json_null());
    }
    return rows;
}

/* A grid in one string has line ends, or else n times n characters. */
static bool could_hold_grid(const char *string) {
    size_t characters = 0, side = FEWEST_KEYED_ROWS;
    for (const char *next = string, *end = string + strlen(string); next < end; characters++)
        ty_utf8_next(&next, end);
    while (side * side < characters)
        side++;
    return side * side == characters || strchr(string, '\n');
}

/* A flat list is cut by a "width" beside it; without one the table folds it into a square. */
static json_t *rows_of_flat_list(json_t *list, const json_t *parent) {
    const json_int_t width = json_integer_value(json_object_get(parent, "width"));
    const size_t step = width > 1 && width <= TY_MAX_SIDE ? (size_t)width : json_array_size(list);
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(list) && json_array_size(rows) <= TY_MAX_SIDE + 1; i++) {
        if (i % step == 0)
            json_array_append_new(rows, json_array());
        json_array_append(json_array_get(rows, i / step), json_array_get(list, i));
    }
    return rows;
}

static size_t count_cells(const json_t *rows) {
    size_t cells = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const size_t size = row_size(json_array_get(rows, i));
        if (size == 0)
            return 0;
        cells += size;
    }
    return cells;
}

/* The value as a new array of rows, or NULL if it is no grid. */
static json_t *as_rows(json_t *value, const json_t *parent) {
    if (json_is_object(value))
        return json_object_size(value) >= FEWEST_KEYED_ROWS ? rows_of_object(value) : NULL;
    if (is_list_of_objects(value))
        return json_array_size(value) >= FEWEST_KEYED_ROWS ? rows_of_objects(value) : NULL;
    if (json_is_string(value))
        return could_hold_grid(json_string_value(value)) ? json_pack("[O]", value) : NULL;
    if (count_cells(value) > 0)
        return json_incref(value);
    return row_size(value) >= FEWEST_FLAT_CELLS ? rows_of_flat_list(value, parent) : NULL;
}

static void consider(candidate *best, json_t *value, json_t *parent) {
    json_t *rows = as_rows(value, parent);
    const size_t cells = count_cells(rows);
    if (cells > best->cells + best->cells / 4) {
        json_decref(best->rows);
        *best = (candidate){rows, parent, cells};
        return;
    }
    best->rivals += cells * 2 > best->cells;
    json_decref(rows);
}

/* The depth is at most TY_MAX_NESTING. */
static void search(candidate *best, json_t *value, json_t *parent) {
    const size_t before = best->cells;
    const bool is_grid = count_cells(value) > 0;
    const bool has_keys = json_is_object(value) || is_list_of_objects(value);
    const char *key;
    json_t *member;
    if (!has_keys)
        consider(best, value, parent);
    json_object_foreach(value, key, member) search(best, member, value);
    for (size_t i = 0; !is_grid && i < json_array_size(value); i++)
        if (!is_scalar(json_array_get(value, i)))
            search(best, json_array_get(value, i), NULL);
    /* {"0": "###", "1": "# #", ...}, unless a member is a grid by itself. */
    if (has_keys && (best->cells == before || json_array_size(best->rows) == 1))
        consider(best, value, parent);
}

static void write_scalar(const json_t *value, ty_text *out) {
    if (json_is_string(value))
        ty_text_add(out, json_string_value(value));
    else if (json_is_number(value))
        ty_text_printf(out, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        ty_text_add(out, json_is_true(value) ? "true" : "false");
}

static bool read_cell_rows(ty_foreign *file, const json_t *rows, ty_error *error) {
    ty_text cell = {0};
    bool ok = true;
    for (size_t y = 0; ok && y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        ok = json_is_array(row)
                 ? ty_table_add_row(&file->table, 1, error)
                 : ty_reject(error, 1, "row %zu is a string, but the first is a list", y + 1);
        for (size_t x = 0; ok && x < json_array_size(row); x++) {
            ty_text_clear(&cell);
            write_scalar(json_array_get(row, x), &cell);
            ok = ty_table_add_cell(&file->table, ty_span_of(ty_text_string(&cell)), error);
        }
    }
    ty_text_free(&cell);
    return ok && ty_table_finish(&file->table, file->notes, error);
}

static bool read_string_rows(ty_foreign *file, const json_t *rows, ty_error *error) {
    ty_text text = {0};
    bool ok = true;
    for (size_t y = 0; ok && y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        if (json_array_size(row) > 1)
            ok = ty_reject(error, 1, "row %zu is a list, but the first is a string", y + 1);
        write_scalar(json_is_array(row) ? json_array_get(row, 0) : row, &text);
        if (text.length == 0 || text.data[text.length - 1] != '\n')
            ty_text_add_char(&text, '\n');
    }
    ok = ok && ty_table_read(&file->table, (ty_span){ty_text_string(&text), text.length},
                             &file->legend.splitting, file->notes, error);
    /* Jansson doesn't say which line a value was on. */
    for (int y = 0; y < file->table.height; y++)
        file->table.row_lines[y] = 1;
    ty_text_free(&text);
    return ok;
}

static const json_t *coordinate(const json_t *square, size_t axis) {
    static const char *const keys[][3] = {{"x", "col", "column"}, {"y", "row", "line"}};
    const json_t *found = json_array_size(square) == 2 ? json_array_get(square, axis) : NULL;
    for (int i = 0; !found && i < TY_COUNT(keys[axis]); i++)
        found = json_object_get(square, keys[axis][i]);
    return found;
}

static bool write_square(const json_t *value, ty_text *out) {
    const json_t *x = coordinate(value, 0), *y = coordinate(value, 1);
    if (!json_is_integer(x) || !json_is_integer(y))
        return false;
    ty_text_printf(out, "%lld,%lld", json_integer_value(x), json_integer_value(y));
    return true;
}

/* Squares and settings beside the grid, such as "start": [1, 1] and "power": 90. */
static bool read_facts(ty_foreign *file, const candidate *grid, ty_error *error) {
    ty_text text = {0};
    const char *key;
    json_t *value;
    bool ok = true;
    json_object_foreach(grid->parent, key, value) {
        if (value == grid->rows || strcmp(key, "width") == 0 || strcmp(key, "height") == 0)
            continue;
        const bool is_list = !is_scalar(json_array_get(value, 0));
        for (size_t i = 0; ok && i < (is_list ? json_array_size(value) : 1); i++) {
            ty_text_clear(&text);
            if (!write_square(is_list ? json_array_get(value, i) : value, &text))
                write_scalar(value, &text);
            if (text.length > 0 && !strchr(text.data, '\n'))
                ok = ty_table_add_fact(&file->table, key, text.data, error);
        }
    }
    ty_text_free(&text);
    return ok;
}

static bool read_grid(ty_foreign *file, json_t *root, ty_error *error) {
    candidate grid = {0};
    search(&grid, root, NULL);
    if (!grid.rows)
        return ty_reject(error, 1,
                         "found no grid in this JSON; a map is a list of row strings or of lists");
    if (grid.rivals > 0 && json_array_size(grid.rows) > 1)
        ty_note(file->notes, "this file holds several grids; took the first");
    const bool has_cells = json_array_size(json_array_get(grid.rows, 0)) > 1;
    const bool ok = (has_cells ? read_cell_rows : read_string_rows)(file, grid.rows, error) &&
                    read_facts(file, &grid, error);
    json_decref(grid.rows);
    return ok;
}

static bool read_tiled(ty_foreign *file, json_t *root, ty_error *error) {
#ifdef TY_HAVE_ZLIB
    return ty_read_tmj(file, root, error);
#else
    (void)file;
    (void)root;
    return ty_fail(error, "this build can't read .tmj maps: it needs zlib");
#endif
}

ty_json_outcome ty_read_json(ty_foreign *file, ty_span text, ty_error *error) {
    ty_error problem = {0};
    bool broken = false;
    json_t *root = ty_load_json(text, &broken, &problem);
    if (!root) {
        if (broken && error)
            *error = problem;
        return broken ? TY_JSON_BAD : TY_NOT_JSON;
    }
    const bool is_tiled = is_list_of_objects(json_object_get(root, "layers"));
    const bool ok = (is_tiled ? read_tiled : read_grid)(file, root, error);
    json_decref(root);
    return ok ? TY_JSON_READ : TY_JSON_BAD;
}
