/* Which of the surveyed lines and columns are the grid. */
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

/* The nearest run of rows from `line` on, going by `step`; empty if there is none. */
static run run_from(const survey *file, int line, int step) {
    while (line >= 0 && line < file->count && file->of[line].kind != ROW)
        line += step;
    int past = line;
    while (past >= 0 && past < file->count && file->of[past].kind == ROW)
        past += step;
    return step > 0 ? (run){line, past} : (run){past + 1, line + 1};
}

/* Whether a gap is a slip within one grid, and not the end of it. */
static bool continues(const survey *file, int height, run gap, run next) {
    const int both = height + size_of(next);
    if (size_of(next) == 0 || (size_of(next) == 1 && ty_is_stub(file, next.first)))
        return false;
    if (both == file->side || (file->blank_is_cell && both + size_of(gap) == file->side))
        return true;
    const bool has_title = count_kind(file, gap, WORDS) > 0;
    if ((has_title || height >= SMALLEST_LEVEL) &&
        (height == file->side || height == size_of(next)))
        return false;
    return size_of(next) > 2 || !has_title;
}

/* Whether spaces are squares, and an editor may have stripped them off the ends of the lines. */
static bool looks_stripped(const survey *file, run grid) {
    bool is_ragged = false, has_blank_side = true;
    for (int i = grid.first; i < grid.end; i++) {
        const profile *row = &file->of[i];
        is_ragged |= row->kind == ROW && row->cells != file->width &&
                     (row->rare > 0 || !ty_is_stub(file, i));
        has_blank_side &= row->filled == 0 || row->first == 1;
    }
    return (is_ragged || has_blank_side) && file->spaces_are_squares;
}

static run find_rows(const survey *file) {
    run grid = {0, 0}, next;
    for (next = run_from(file, 0, 1); size_of(next) > 0; next = run_from(file, next.end, 1))
        grid = size_of(next) > size_of(grid) ? next : grid;
    const int height = size_of(grid);
    next = run_from(file, grid.end, 1);
    for (; continues(file, height, (run){grid.end, next.first}, next);
         next = run_from(file, grid.end, 1))
        grid.end = next.end;
    next = run_from(file, grid.first - 1, -1);
    for (; continues(file, height, (run){next.end, grid.first}, next);
         next = run_from(file, grid.first - 1, -1))
        grid.first = next.first;
    const int fewest = looks_stripped(file, grid) ? file->side : 1;
    while (size_of(grid) > fewest && ty_is_stub(file, grid.first))
        grid.first++;
    while (size_of(grid) > fewest && ty_is_stub(file, grid.end - 1))
        grid.end--;
    return grid;
}

/* Editors strip a row of spaces to an empty line; it was a row if the grid is square with it. */
static run restore_blank_rows(survey *file, run grid, ty_text *notes) {
    run square = grid;
    const bool has_title = count_kind(file, (run){0, grid.first}, WORDS) > 0;
    while (size_of(square) < file->side && square.first > 0 && !has_title)
        square.first--;
    while (size_of(square) < file->side && square.end < file->count &&
           file->of[square.end].kind == EMPTY)
        square.end++;
    const bool restored = size_of(square) == file->side;
    grid = restored ? square : grid;
    if (count_kind(file, grid, EMPTY) > 0)
        ty_note(notes, "%s the empty lines in the grid",
                restored ? "read as rows of spaces" : "left out");
    for (int i = grid.first; restored && i < grid.end; i++)
        file->of[i].kind = file->of[i].kind == EMPTY ? ROW : file->of[i].kind;
    return grid;
}

/* Blank columns at the sides are squares only where blanks are cells inside the grid too. */
static run find_columns(const survey *file, run grid) {
    run filled = {INT32_MAX, 0}, typed = filled;
    int shortest = INT32_MAX;
    bool has_inner_blank = false;
    for (const profile *row = file->of + grid.first; row < file->of + grid.end; row++) {
        if (row->kind != ROW || row->filled == 0)
            continue;
        filled = (run){ty_min(filled.first, row->first), ty_max(filled.end, row->end)};
        shortest = ty_min(shortest, row->cells);
        typed = (run){ty_min(typed.first, row->typed_first), ty_max(typed.end, row->typed_end)};
        has_inner_blank |= row->end - row->first > row->filled;
    }
    const int height = count_kind(file, grid, ROW);
    /* Between a blank first and last row, the blanks on each side complete a frame. */
    const profile *top = &file->of[grid.first];
    if (top->filled == 0 && file->of[grid.end - 1].filled == 0 && size_of(filled) > 0 &&
        filled.first > 0 && top->typed_end > filled.end) {
        if (file->splitting.separator)
            return (run){top->typed_first, top->typed_end};
        const bool is_indented = top->cells - filled.end < filled.first;
        return (run){is_indented ? filled.first - 1 : 0, top->cells};
    }
    const bool is_square = size_of(filled) == height;
    if (has_inner_blank && file->splitting.separator && !file->empty_is_cell)
        return (run){typed.first, is_square ? filled.end : typed.end};
    if (!has_inner_blank || is_square)
        return filled;
    const bool is_indented = filled.first > 1 && !file->splitting.separator && filled.end != height;
    return (run){is_indented ? filled.first : 0,
                 filled.end == height ? height : ty_max(filled.end, shortest)};
}

static void note_left_out(const survey *file, run lines, ty_text *notes) {
    while (size_of(lines) > 0 && file->of[lines.first].filled == 0)
        lines.first++;
    const int count = size_of(lines) - count_kind(file, lines, EMPTY);
    if (count > 0)
        ty_note(notes, "left out line %d%s, as not part of the grid: \"%.*s\"",
                file->lines[lines.first].number, count > 1 ? " and more after it" : "",
                TY_SPAN(ty_span_trim(file->lines[lines.first].text)));
}

static bool add_rows(ty_table *table, survey *file) {
    run grid = find_rows(file);
    if (looks_stripped(file, grid))
        grid = restore_blank_rows(file, grid, table->notes);
    const run columns = find_columns(file, grid);
    int left_out = 0; /* the first line since the last row */
    for (int i = grid.first; i < grid.end; i++) {
        if (file->of[i].kind != ROW)
            continue;
        note_left_out(file, (run){left_out, i}, table->notes);
        left_out = i + 1;
        if (!ty_table_add_row(table, file->lines[i].number))
            return false;
        ty_span rest = file->lines[i].text, cell;
        for (int x = 0; x < columns.end && ty_next_cell(file->splitting, &rest, &cell); x++)
            if (x >= columns.first && !ty_table_add_cell(table, cell))
                return false;
    }
    if (table->height > 0)
        note_left_out(file, (run){left_out, file->count}, table->notes);
    return ty_table_finish(table, true);
}

bool ty_read_rows(ty_table *table, const ty_line *lines, int count) {
    survey *file = calloc(1, sizeof *file);
    if (!file)
        return ty_out_of_memory(table->error);
    file->lines = lines;
    file->count = count;
    ty_survey_lines(file, &table->legend);
    table->by_character = !file->splitting.separator && !file->splitting.characters;
    const bool ok = add_rows(table, file);
    free(file);
    return ok;
}
