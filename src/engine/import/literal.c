/* Grids written as source code: [[0, 1], [1, 0]], {{0, 1}, {1, 0}} or ["#.#", "#.#"]. The lists
 * that hold no others are rows, and the grid is the largest series of them. */
#include <string.h>

#include "engine/import/cells.h"

enum { SHORTEST_ROW = 3, FEWEST_ROWS = 3 };

typedef enum token_kind { END, OPEN, CLOSE, ITEM } token_kind;

typedef struct scanner {
    const char *at, *end;
    int line;
    ty_span item;
    bool quoted;
} scanner;

static bool is_one_of(char c, const char *set) { return c != '\0' && strchr(set, c) != NULL; }

/* "# walls" is a comment, but the # of [#, ., #] or [# . #] is a cell. */
static bool at_comment(const scanner *scan) {
    const char *next = scan->at + 1;
    if (*scan->at == '/' && next < scan->end && *next == '/')
        return true;
    if (*scan->at != '#')
        return false;
    while (next < scan->end && *next == ' ')
        next++;
    return next + 1 < scan->end && ty_is_letter(next[0]) && ty_is_letter(next[1]);
}

static void skip_filler(scanner *scan) {
    while (scan->at < scan->end) {
        if (at_comment(scan)) {
            const char *line_end = memchr(scan->at, '\n', (size_t)(scan->end - scan->at));
            scan->at = line_end ? line_end : scan->end;
        } else if (is_one_of(*scan->at, " \t\n,;:=")) {
            scan->line += *scan->at++ == '\n';
        } else {
            return;
        }
    }
}

static void scan_item(scanner *scan) {
    const char *start = scan->at, quote = *start;
    scan->quoted = is_one_of(quote, "\"'");
    scan->at++;
    if (!scan->quoted) {
        while (scan->at < scan->end && !is_one_of(*scan->at, " \t\n,;:=[](){}"))
            scan->at++;
        scan->item = (ty_span){start, (size_t)(scan->at - start)};
        return;
    }
    while (scan->at < scan->end && *scan->at != quote && *scan->at != '\n')
        scan->at++;
    scan->item = (ty_span){start + 1, (size_t)(scan->at - start - 1)};
    if (scan->item.length > 2 && memcmp(scan->at - 2, "\\n", 2) == 0)
        scan->item.length -= 2;
    scan->at += scan->at < scan->end && *scan->at == quote;
}

/* A name before a colon or an equals sign is no cell. */
static bool follows_name(const scanner *scan) {
    const char *next = scan->at;
    while (next < scan->end && *next == ' ')
        next++;
    return next < scan->end && is_one_of(*next, ":=");
}

static token_kind next_token(scanner *scan) {
    for (;;) {
        skip_filler(scan);
        if (scan->at == scan->end)
            return END;
        if (is_one_of(*scan->at, "[({") || is_one_of(*scan->at, "])}"))
            return is_one_of(*scan->at++, "[({") ? OPEN : CLOSE;
        scan_item(scan);
        if (!follows_name(scan))
            return ITEM;
    }
}

typedef struct series {
    scanner start;
    const char *end;
    int lists, items;
    int long_items; /* each of which could be a whole row */
    size_t weight;
    int quoted_items; /* counted only in a single list */
    bool cut_off;     /* the text ends inside a bracket */
} series;

static series largest_series(scanner scan) {
    series best = {0}, current = {0}, list = {0};
    bool in_list = false;
    int depth = 0;
    for (;;) {
        const scanner before = scan;
        const token_kind token = next_token(&scan);
        depth = ty_max(0, depth + (token == OPEN) - (token == CLOSE));
        if (token == END && depth > 0) {
            current = current.lists > 0 ? current : list;
            current.end = scan.at;
            current.lists = ty_max(current.lists, 1);
            current.cut_off = true;
        }
        if (token == ITEM && in_list) {
            list.items++;
            list.quoted_items += scan.quoted;
            list.long_items += scan.item.length >= SHORTEST_ROW;
            list.weight += scan.item.length + 1;
        } else if (token == OPEN && !in_list) {
            list = (series){.start = before};
            in_list = true;
        } else if (token == CLOSE && in_list) {
            current = (series){current.lists ? current.start : list.start,
                               scan.at,
                               current.lists + 1,
                               current.items + list.items,
                               current.long_items + list.long_items,
                               current.weight + list.weight};
            in_list = false;
        } else {
            /* Of several levels of about one size, the first wins. */
            if (current.weight > best.weight + best.weight / 4)
                best = current;
            current = (series){0};
            list = (series){.start = before};
        }
        if (token == END)
            return best;
    }
}

static bool read_strings(ty_table *table, series grid, const ty_splitting *splitting,
                         ty_text *notes, ty_error *error) {
    const int room = ty_min(grid.items, TY_MAX_SHEET_LINES + 1);
    ty_line *lines = calloc((size_t)room, sizeof *lines);
    if (!lines)
        return ty_out_of_memory(error);
    int count = 0;
    for (token_kind token; count < room && (token = next_token(&grid.start)) != END;)
        if (token == ITEM)
            lines[count++] = (ty_line){grid.start.item, grid.start.line};
    const bool ok = ty_table_read_lines(table, lines, count, splitting, notes, error);
    free(lines);
    return ok;
}

static bool read_lists(ty_table *table, series grid, ty_text *notes, ty_error *error) {
    bool ok = true;
    for (token_kind token; ok && (token = next_token(&grid.start)) != END;) {
        if (token == OPEN)
            ok = ty_table_add_row(table, grid.start.line, error);
        else if (token == ITEM)
            ok = ty_table_add_cell(table, grid.start.item, error);
    }
    return ok && ty_table_finish(table, notes, error);
}

ty_literal_outcome ty_read_literal(ty_table *table, ty_span text, const ty_splitting *splitting,
                                   ty_text *notes, ty_error *error) {
    if (text.length == 0 || strpbrk(splitting->not_these, "[{"))
        return TY_NO_LITERAL;
    series grid = largest_series((scanner){text.data, text.data + text.length, 1});
    if (grid.items < 2)
        return TY_NO_LITERAL;
    grid.start.end = grid.end;
    const bool strings =
        grid.long_items * 2 > grid.items && (grid.lists == 1 || grid.lists == grid.items);
    const size_t length = (size_t)(grid.end - grid.start.at);
    /* Brackets in a title or a comment hold little of the file. */
    const int rows = strings ? grid.items : grid.lists;
    const bool dominates = length * (rows >= FEWEST_ROWS ? 5 : 2) >= text.length;
    if (!dominates || (!strings && grid.items < 2 * grid.lists))
        return TY_NO_LITERAL;
    /* A smiley in a title opens a bracket too, but no rows in quotes or brackets follow it. */
    if (grid.cut_off && grid.lists == 1 && grid.quoted_items * 2 < grid.items)
        return TY_NO_LITERAL;
    if (grid.cut_off) {
        ty_reject(error, grid.start.line,
                  "the list that starts here is never closed; was the file cut short?");
        return TY_LITERAL_BAD;
    }
    const bool ok = strings ? read_strings(table, grid, splitting, notes, error)
                            : read_lists(table, grid, notes, error);
    return ok ? TY_LITERAL_READ : TY_LITERAL_BAD;
}
