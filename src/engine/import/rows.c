/* Which of the surveyed lines and columns are the grid. */
#include <math.h>

#include "engine/import/survey.h"

/* Consecutive lines or columns, from `first` up to but not including `end`. */
typedef struct run {
    int first, end;
} run;

static int size_of(run rows) { return rows.end - rows.first; }

static int count_kind(const survey *file, run lines, line_kind kind) {
    int count = 0;
    for (int i = lines.first; i < lines.end; i++)
        count += file->of[i].kind == kind;
    return count;
}

/* The next run of rows from `line` on; empty if there is none. */
static run run_from(const survey *file, int line) {
    run rows = {line, line};
    while (rows.first < file->lines->count && file->of[rows.first].kind != ROW)
        rows.first++;
    for (rows.end = rows.first; rows.end < file->lines->count && file->of[rows.end].kind == ROW;)
        rows.end++;
    return rows;
}

/* The width of rows that are all as wide and have a level's shape; else 0. */
static int level_width(const survey *file, run rows) {
    const int width = size_of(rows) > 0 ? file->of[rows.first].cells : 0;
    for (int i = rows.first; i < rows.end; i++)
        if (file->of[i].kind == ROW && file->of[i].cells != width)
            return 0;
    return ty_has_level_shape(width, count_kind(file, rows, ROW)) ? width : 0;
}

/* Whether the gap before the next rows is a slip within one grid, and not the end of it. */
static bool continues(survey *file, run grid, run next) {
    /* A short first line may be the level's number. */
    grid.first += file->of[grid.first].cells * 3 <= file->of[grid.first + 1].cells;
    const int height = count_kind(file, grid, ROW);
    const bool has_title = count_kind(file, (run){grid.end, next.first}, WORDS) > 0;
    const int width = level_width(file, grid), next_width = level_width(file, next);
    const int all_rows = count_kind(file, (run){grid.first, file->lines->count}, ROW);
    if (width && next_width && (width != next_width || height == size_of(next))) {
        /* Two levels would each have a heading. */
        if (width == next_width && all_rows == width && 2 * height == width &&
            !(has_title && grid.first > 0))
            file->doubtful_gap = file->lines->line[next.first].number;
        return false;
    }
    if (size_of(next) == 0 || height + size_of(next) == file->width ||
        (all_rows == file->width && !has_title && !width))
        return size_of(next) > 0;
    if (size_of(next) == file->width && file->width >= TY_SMALLEST_SIDE)
        return false;
    if ((has_title || height >= TY_SMALLEST_SIDE) &&
        ((height == file->width && (has_title || size_of(next) > 1)) || height == size_of(next)))
        return false;
    return !has_title || ty_min(height, size_of(next)) > 2;
}

/* The first level, or else the most rows. */
static run choose_grid(survey *file) {
    run best = {0, 0};
    for (run grid = run_from(file, 0), next; size_of(grid) > 0; grid = next) {
        while (continues(file, grid, next = run_from(file, grid.end)))
            grid.end = next.end;
        const int width = level_width(file, grid);
        if (width && size_of(best) < TY_SMALLEST_SIDE) {
            file->width = width;
            return grid;
        }
        best = size_of(grid) > size_of(best) ? grid : best;
    }
    return best;
}

/* A short line is more likely a size or a stray mark than a row. */
static bool is_stub(const survey *file, int line) {
    return file->of[line].kind != ROW ||
           file->of[line].cells <= file->width / (file->has_blanks ? 3 : 2);
}

typedef struct extent {
    run rows, columns;
    run typed; /* the columns that every row has, if only as blanks */
} extent;

/* What is certainly the grid: no stubs at its ends, and no blank columns at its sides. */
static extent measure(const survey *file, run rows) {
    while (size_of(rows) > 1 && is_stub(file, rows.first))
        rows.first++;
    while (size_of(rows) > 1 && is_stub(file, rows.end - 1))
        rows.end--;
    extent grid = {rows, {INT32_MAX, 0}, {0, INT32_MAX}};
    for (const profile *row = file->of + rows.first; row < file->of + rows.end; row++)
        if (row->kind == ROW && row->filled > 0) {
            grid.columns =
                (run){ty_min(grid.columns.first, row->first), ty_max(grid.columns.end, row->end)};
            grid.typed = (run){row->typed_end - row->typed, ty_min(grid.typed.end, row->typed_end)};
        }
    return grid;
}

static bool is_empty(const survey *file, int line) {
    return line >= 0 && line < TY_MAX_SHEET_LINES && file->of[line].kind == EMPTY;
}

/* An editor may have stripped the spaces off the rows, and left some short or empty. They are put
 * back if that completes a frame or a square. */
static void restore_stripped(survey *file, extent *grid, run with_stubs) {
    const int side = grid->columns.end;
    run rows = size_of(with_stubs) <= side ? with_stubs : grid->rows;
    if (grid->columns.first == 1 && count_kind(file, with_stubs, ROW) != side &&
        is_empty(file, with_stubs.first - 1) && is_empty(file, with_stubs.end)) {
        rows = (run){with_stubs.first - 1, with_stubs.end + 1};
        grid->columns = (run){0, side + 1};
    } else if (grid->typed.end < side ||
               (size_of(with_stubs) == side && size_of(grid->rows) < side)) {
        grid->rows = rows;
        while (size_of(rows) < side && rows.first > 0 &&
               count_kind(file, (run){0, rows.first}, WORDS) == 0)
            rows.first--;
        while (size_of(rows) < side && rows.end < file->lines->count && is_empty(file, rows.end))
            rows.end++;
        /* One more column makes it square, unless the extra row is a status bar. */
        grid->columns.end +=
            count_kind(file, rows, ROW) == side + 1 &&
            ty_max(file->of[rows.first].filled, file->of[rows.end - 1].filled) < side;
        if (size_of(rows) != side)
            return;
    } else {
        return;
    }
    grid->rows = rows;
    for (profile *row = file->of + rows.first; row < file->of + rows.end; row++)
        row->kind = row->kind == EMPTY ? ROW : row->kind;
}

/* A spreadsheet has empty cells round a grid that is not in its corner. They are no squares if they
 * lie outside its walls. Nor are they, unless they make it square, if it is square without them or
 * they set it off from some text. */
static bool cut_empty_cells(const survey *file, extent *grid) {
    run rows = grid->rows;
    while (size_of(rows) > 1 && file->of[rows.first].filled == 0)
        rows.first++;
    while (size_of(rows) > 1 && file->of[rows.end - 1].filled == 0)
        rows.end--;
    const int width = size_of(grid->columns);
    const int full_rows =
        (file->of[rows.first].filled == width) + (file->of[rows.end - 1].filled == width);
    const bool has_text = count_kind(file, (run){0, file->lines->count}, WORDS) > 0;
    const bool is_likely =
        (size_of(rows) == width || has_text) && size_of(grid->rows) != size_of(grid->typed);
    if (full_rows < 2 && !(is_likely && full_rows == 0))
        return false;
    grid->rows = rows;
    return true;
}

/* Blank columns at the sides are squares only where blanks are squares inside the grid too. */
static extent find_extent(survey *file) {
    const run with_stubs = choose_grid(file);
    extent grid = measure(file, with_stubs);
    run *columns = &grid.columns;
    if (!file->has_blanks || columns->end == 0)
        return grid;
    if (!file->splitting.separator && grid.typed.end <= columns->end)
        restore_stripped(file, &grid, with_stubs);
    const int height = count_kind(file, grid.rows, ROW), margin = grid.typed.end - columns->end;
    const bool is_framed =
        file->of[grid.rows.first].filled + file->of[grid.rows.end - 1].filled == 0 &&
        columns->first > 0 && margin > 0;
    if (file->splitting.separator && !file->lines->has_items && !is_framed &&
        cut_empty_cells(file, &grid))
        return grid;
    const bool is_indented =
        height > 1 && columns->first > ty_max(margin, !is_framed) && columns->end != height;
    if (file->splitting.separator || !(is_indented || (size_of(*columns) == height && !is_framed)))
        columns->first = grid.typed.first;
    else if (is_framed)
        columns->first--;
    if (is_framed || file->lines->has_items || size_of(*columns) != height)
        columns->end = ty_max(columns->end, grid.typed.end);
    return grid;
}

static void note_left_out(const survey *file, run lines, ty_text *notes) {
    while (size_of(lines) > 0 && file->of[lines.first].filled == 0)
        lines.first++;
    const int count = size_of(lines) - count_kind(file, lines, EMPTY);
    if (count > 0)
        ty_note(notes, "left out line %d%s, as not part of the grid: \"%.*s\"",
                file->lines->line[lines.first].number, count > 1 ? " and more after it" : "",
                TY_SPAN(ty_span_trim(file->lines->line[lines.first].text)));
}

/* A single row may be a whole grid: a square one, or one of the width that the file gives. */
static bool start_table(ty_table *table, const survey *file, extent grid) {
    const int cells = size_of(grid.columns), height = count_kind(file, grid.rows, ROW),
              said = file->lines->said_width;
    const int line = height > 0 ? file->lines->line[grid.rows.first].number : 1,
              side = said ? said : (int)sqrt(ty_max(cells, 0));
    if (height == 1 &&
        (said ? cells % said == 0 : side >= TY_SMALLEST_SIDE && side * side == cells)) {
        ty_note(table->notes, "read the single row of %d cells as %d by %d", cells, side,
                cells / side);
        for (int y = 0; y < TY_MAX_SIDE; y++)
            table->row_lines[y] = line;
        return ty_table_start(table, side, cells / side, line);
    }
    if (height == 1 && said)
        return ty_reject(table->error, line, "these %d cells make no rows of the \"width\", %d",
                         cells, said);
    if (height == 1 && file->lines->has_items)
        return ty_reject(table->error, line,
                         "these %d cells make no square; put a \"width\" beside them, or each row "
                         "in a list of its own",
                         cells);
    return ty_table_start(table, cells, height, line);
}

static bool fill_table(ty_table *table, survey *file) {
    const extent grid = find_extent(file);
    int y = 0, left_out = 0; /* the first line since the last row */
    if (file->doubtful_gap)
        return ty_reject(table->error, file->doubtful_gap,
                         "this row could start a second level, or the second half of the first; "
                         "remove the gap above it, or give each level a title");
    bool ok = start_table(table, file, grid);
    for (int i = grid.rows.first; ok && i < grid.rows.end; i++) {
        if (file->of[i].kind != ROW)
            continue;
        note_left_out(file, (run){left_out, i}, table->notes);
        left_out = i + 1;
        table->row_lines[y] = file->lines->line[i].number;
        ty_span rest = file->lines->line[i].text, cell;
        for (int x = -grid.columns.first;
             ok && x < size_of(grid.columns) && ty_next_cell(file->splitting, &rest, &cell); x++)
            ok = x < 0 || ty_table_set(table, y * table->width + x, cell);
        y++;
    }
    if (ok) {
        note_left_out(file, (run){left_out, file->lines->count}, table->notes);
        ty_table_count(table);
    }
    return ok;
}

bool ty_read_rows(ty_table *table, const ty_lines *lines) {
    survey *file = calloc(1, sizeof *file);
    if (!file)
        return ty_out_of_memory(table->error);
    file->lines = lines;
    ty_survey_lines(file, &table->legend);
    table->by_character = !file->splitting.separator && !file->splitting.characters;
    const bool ok = fill_table(table, file);
    free(file);
    return ok;
}
