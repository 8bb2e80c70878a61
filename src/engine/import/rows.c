/* Which lines are the grid, and what separates their cells. Rows are as wide as each other and keep
 * to a few symbols; titles, comments and headers do neither. */
#include "engine/import/find_grid.h"
#include "tileyard/random.h"

enum { FEW_KINDS = 4, MANY_KINDS = 8, BUCKETS = 4096, SHORTEST_WORD = 3, SMALLEST_LEVEL = 5 };

typedef enum line_kind { EMPTY, WORDS, ROW } line_kind;

/* What one line's cells are like. */
typedef struct profile {
    int cells;
    int first, end;             /* the cells from the first that is not blank to the last */
    int typed_first, typed_end; /* likewise, but a cell with a space in it counts */
    int filled, single;         /* the cells that are not blank, and those of one character */
    int kinds, buckets[MANY_KINDS + 1]; /* the different cells, by their hashes */
    int rare, longest_word;             /* cells that no other row has, and such letters running */
    bool is_plain; /* it has as few kinds as a map's row, and fewer than a sentence */
    bool has_inner_empty;
    line_kind kind;
} profile;

/* All of the lines, as one way of splitting shows them. */
typedef struct survey {
    const ty_line *lines;
    int count;
    ty_splitting splitting;
    int lines_with[BUCKETS];
    bool blank_is_cell, empty_is_cell;
    bool was_row[TY_MAX_SHEET_LINES]; /* when read character by character */
    int width;                        /* of most rows */
    int side;                         /* the widest row, which a square grid is as high as */
    profile of[TY_MAX_SHEET_LINES];
} survey;

/* Consecutive lines or columns, from `first` up to but not including `end`. */
typedef struct run {
    int first, end;
} run;

static bool next_character(ty_span *rest, ty_span *cell, int count) {
    const char *cursor = rest->data, *end = rest->data + rest->length;
    for (const char *after = cursor; after < end; cursor = after) {
        /* An accent or an emoji's variation selector belongs to the character before it. */
        const uint32_t c = ty_utf8_next(&after, end);
        if (!(c >= 0x300 && c <= 0x36F) && !(c >= 0xFE00 && c <= 0xFE0F) && count-- == 0)
            break;
    }
    *cell = (ty_span){rest->data, (size_t)(cursor - rest->data)};
    *rest = (ty_span){cursor, (size_t)(end - cursor)};
    return cell->length > 0;
}

int ty_count_characters(ty_span text) {
    int count = 0;
    for (ty_span character; text.length > 0 && next_character(&text, &character, 1);)
        count++;
    return count;
}

bool ty_next_cell(const ty_splitting *splitting, ty_span *rest, ty_span *cell) {
    const char separator = splitting->separator;
    if (!separator || !rest->data)
        return rest->data && next_character(rest, cell, ty_max(splitting->characters, 1));
    const ty_span ahead = ty_span_trim(*rest);
    const char *close =
        ahead.length > 1 && ty_is_one_of(ahead.data[0], "\"'") && *rest->data != '\t'
            ? memchr(ahead.data + 1, ahead.data[0], ahead.length - 1)
            : NULL;
    /* A quote that is a square would enclose a separator and then run on into the next cell. */
    const bool is_quoted =
        close && close - ahead.data < TY_SYMBOL_SIZE &&
        (close + 1 == ahead.data + ahead.length || close[1] == separator || close[1] == ' ');
    if (is_quoted)
        *rest = (ty_span){close, (size_t)(rest->data + rest->length - close)};
    if (separator == ' ')
        *cell = ty_span_word(rest);
    else
        ty_span_split(rest, separator, cell);
    if (is_quoted)
        *cell = (ty_span){ahead.data + 1, (size_t)(close - ahead.data - 1)};
    return separator != ' ' || is_quoted || cell->length > 0;
}

/* A word is the same in either case, but a single letter isn't. */
static int bucket_of(ty_span cell) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cell.length; i++)
        hash = ty_hash(hash, cell.length > 1 ? ty_lower(cell.data[i]) : cell.data[i]);
    return (int)(hash % BUCKETS);
}

static void add_kind(profile *row, int bucket) {
    for (int i = 0; i < row->kinds; i++)
        if (row->buckets[i] == bucket)
            return;
    if (row->kinds <= MANY_KINDS)
        row->buckets[row->kinds++] = bucket;
}

static profile profile_of(const survey *file, ty_span line) {
    profile row = {0};
    int letters = 0;
    for (ty_span typed, previous = {""}; ty_next_cell(&file->splitting, &line, &typed);
         previous = typed) {
        const ty_span cell = ty_span_trim(typed);
        row.has_inner_empty |= typed.length > 0 && row.typed_end > 0 && row.typed_end < row.cells;
        row.typed_first = row.typed_end == 0 ? row.cells : row.typed_first;
        row.cells++;
        row.typed_end = typed.length > 0 ? row.cells : row.typed_end;
        const bool is_rare = cell.length > 0 && file->lines_with[bucket_of(cell)] < 2;
        if (!is_rare || !ty_is_letter(cell.data[0]))
            letters = 0;
        else
            letters = file->splitting.separator ? (int)cell.length
                                                : letters + (*cell.data != *previous.data);
        if (cell.length == 0)
            continue;
        row.first = row.filled++ == 0 ? row.cells - 1 : row.first;
        row.end = row.cells;
        row.single += cell.length == 1 || ty_count_characters(cell) == 1;
        row.rare += is_rare;
        row.longest_word = ty_max(row.longest_word, letters);
        add_kind(&row, bucket_of(cell));
        row.kinds = cell.length >= TY_SYMBOL_SIZE ? MANY_KINDS + 1 : row.kinds;
    }
    const int kinds = row.kinds + (row.end - row.first > row.filled);
    row.is_plain = row.filled > 0 && kinds <= ty_clamp(row.cells / 2, FEW_KINDS, MANY_KINDS);
    return row;
}

/* Indentation and stray blanks at a line's end don't count, unless they could be cells. */
static int length_of(const survey *file, const profile *row) {
    return file->splitting.separator || file->blank_is_cell ? row->cells : row->end - row->first;
}

static line_kind classify(const survey *file, const profile *row, const profile *above) {
    const int length = length_of(file, row);
    const bool is_full = length == file->width,
               has_spaces = file->blank_is_cell && !file->splitting.separator;
    const int strange =
        row->rare + (file->blank_is_cell || file->splitting.separator ? 0 : length - row->filled);
    if (row->filled == 0)
        return is_full && file->blank_is_cell && (row->typed_end > 0 || file->empty_is_cell)
                   ? ROW
                   : EMPTY;
    if (file->splitting.separator
            ? row->rare == row->filled && row->longest_word >= SHORTEST_WORD &&
                  row->filled * 2 <= file->width
            : row->longest_word >= SHORTEST_WORD + is_full)
        return WORDS;
    if (is_full) {
        const bool is_varied = row->kinds * 10 > length * 7 || !row->is_plain;
        const bool is_strange = length < SMALLEST_LEVEL ? row->rare == row->filled && row->kinds > 1
                                                        : strange * 2 > length;
        return is_varied && is_strange &&
                       !(above && above->kind == ROW && row->longest_word <= 1 && row->is_plain)
                   ? WORDS
                   : ROW;
    }
    /* The sign under a title may be one that the grid uses too. */
    if (above && above->kind == WORDS && row->kinds == 1 &&
        (length == length_of(file, above) || !has_spaces))
        return WORDS;
    /* Without its trailing spaces, a row may be as short as "S#". */
    return strange * 4 <= length || (has_spaces && strange == 1) ? ROW : WORDS;
}

static void take_survey(survey *file, ty_splitting splitting) {
    int with_inner_blanks = 0, filled_lines = 0, lines_with[BUCKETS] = {0},
        lines_of[TY_MAX_SIDE + 1] = {0};
    file->splitting = splitting;
    file->empty_is_cell = false;
    for (int i = 0; i < file->count; i++) {
        const profile row = profile_of(file, file->lines[i].text);
        for (int kind = 0; row.is_plain && kind < row.kinds; kind++)
            lines_with[row.buckets[kind]]++;
        with_inner_blanks += row.is_plain && row.end - row.first > row.filled;
        file->empty_is_cell |= row.is_plain && row.has_inner_empty;
        filled_lines += row.filled > 0;
    }
    memcpy(file->lines_with, lines_with, sizeof lines_with);
    file->blank_is_cell = with_inner_blanks >= (splitting.separator ? 1 : 2);
    file->width = 0;
    for (int i = 0; i < file->count; i++) {
        file->of[i] = profile_of(file, file->lines[i].text);
        /* Weighed by cells, so that a few short notes don't outvote a few long rows. */
        const int length = length_of(file, &file->of[i]), size = ty_min(length, TY_MAX_SIDE);
        if (file->of[i].is_plain &&
            ++lines_of[size] * size > lines_of[ty_min(file->width, TY_MAX_SIDE)] * file->width)
            file->width = length;
    }
    file->side = file->width;
    for (int i = 0; i < file->count; i++) {
        profile *row = &file->of[i];
        row->kind =
            filled_lines == 1 && row->is_plain ? ROW : classify(file, row, i > 0 ? row - 1 : NULL);
        if (row->kind == ROW && file->blank_is_cell && !splitting.separator)
            file->side = ty_max(file->side, row->end);
    }
}

/* A short line is more likely a size or a stray mark than a row. */
static bool is_stub(const survey *file, int line) {
    return length_of(file, &file->of[line]) * (file->blank_is_cell ? 3 : 2) <= file->width;
}

/* A comma or a bar may as well be a wall, so a separator has to earn its place: it must cut nearly
 * all that look like rows into the same number of cells, or into single characters. */
static bool splits_well(const survey *file) {
    const char separator = file->splitting.separator;
    int all = 0, rows = 0, even = 0, mixed = 0, filled = 0, single = 0;
    for (const profile *row = file->of; row < file->of + file->count; row++) {
        const bool is_split = row->kind == ROW && row->filled > 0 && row->cells > 1;
        all += is_split ||
               (file->was_row[row - file->of] && (row->filled > 0 || row->cells != file->width));
        if (!is_split)
            continue;
        rows++;
        even += row->cells == file->width;
        mixed += row->kinds > 1;
        filled += row->filled;
        single += row->single;
    }
    /* A frame of bars cuts every row in three, and a sign that only ends each row separates
     * nothing. */
    if (file->width < (separator == '|'   ? 5
                       : separator == ' ' ? 3
                                          : 2) ||
        filled * 2 < rows * 3 || rows == 0)
        return false;
    const bool all_single = single * 20 >= filled * 19;
    if (separator == ' ')
        return even * 10 >= all * 9 && mixed * 3 >= even && (even > 1 || all_single);
    return even * 10 >= all * 7 || (even > 1 && even + 1 == all) ||
           (all_single && rows * 6 >= all * 5);
}

static void choose_splitting(survey *file, const ty_splitting *given) {
    take_survey(file, *given);
    if (given->separator || given->characters)
        return;
    bool occurs[UINT8_MAX + 1] = {0};
    for (int i = 0; i < file->count; i++) {
        file->was_row[i] = file->of[i].kind == ROW && !is_stub(file, i) && file->of[i].kinds > 0;
        for (size_t at = 0; at < file->lines[i].text.length; at++)
            occurs[(uint8_t)file->lines[i].text.data[at]] = true;
    }
    for (const char *separator = "\t,;/|: "; *separator; separator++) {
        if (!occurs[(uint8_t)*separator] || strchr(given->not_separators, *separator))
            continue;
        take_survey(file, (ty_splitting){.separator = *separator});
        if (splits_well(file))
            return;
    }
    if (file->splitting.separator)
        take_survey(file, *given);
}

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
    if (size_of(next) == 0 || (size_of(next) == 1 && is_stub(file, next.first)))
        return false;
    if (both == file->side || (file->blank_is_cell && both + size_of(gap) == file->side))
        return true;
    if (height >= SMALLEST_LEVEL && (height == file->side || height == size_of(next)))
        return false;
    return size_of(next) > 2 || count_kind(file, gap, WORDS) == 0;
}

/* Whether spaces are squares, and an editor may have stripped them off the ends of the lines. */
static bool looks_stripped(const survey *file, run grid) {
    bool is_ragged = false, has_blank_side = true;
    for (int i = grid.first; i < grid.end; i++) {
        const profile *row = &file->of[i];
        is_ragged |=
            row->kind == ROW && row->cells != file->width && (row->rare > 0 || !is_stub(file, i));
        has_blank_side &= row->filled == 0 || row->first == 1;
    }
    return (is_ragged || has_blank_side) && file->blank_is_cell && !file->splitting.separator;
}

static run find_rows(const survey *file) {
    run grid = {0, 0}, next;
    for (next = run_from(file, 0, 1); size_of(next) > 0; next = run_from(file, next.end, 1))
        grid = size_of(next) > size_of(grid) ? next : grid;
    const int height = size_of(grid);
    for (; next = run_from(file, grid.end, 1),
           continues(file, height, (run){grid.end, next.first}, next);)
        grid.end = next.end;
    for (; next = run_from(file, grid.first - 1, -1),
           continues(file, height, (run){next.end, grid.first}, next);)
        grid.first = next.first;
    const int fewest = looks_stripped(file, grid) ? file->side : 1;
    while (size_of(grid) > fewest && is_stub(file, grid.first))
        grid.first++;
    while (size_of(grid) > fewest && is_stub(file, grid.end - 1))
        grid.end--;
    return grid;
}

/* Editors strip a row of spaces to an empty line; it was a row if the grid is square with it. */
static run restore_blank_rows(survey *file, run grid, ty_text *notes) {
    run square = grid;
    while (size_of(square) < file->side && square.first > 0 &&
           count_kind(file, (run){0, square.first}, WORDS) == 0)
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

static bool add_rows(ty_table *table, survey *file, ty_text *notes, ty_error *error) {
    run grid = find_rows(file);
    if (looks_stripped(file, grid))
        grid = restore_blank_rows(file, grid, notes);
    const run columns = find_columns(file, grid);
    int left_out = 0; /* the first line since the last row */
    for (int i = grid.first; i < grid.end; i++) {
        if (file->of[i].kind != ROW)
            continue;
        note_left_out(file, (run){left_out, i}, notes);
        left_out = i + 1;
        if (!ty_table_add_row(table, file->lines[i].number, error))
            return false;
        ty_span rest = file->lines[i].text, cell;
        for (int x = 0; x < columns.end && ty_next_cell(&file->splitting, &rest, &cell); x++)
            if (x >= columns.first && !ty_table_add_cell(table, cell, error))
                return false;
    }
    if (table->height > 0)
        note_left_out(file, (run){left_out, file->count}, notes);
    return ty_table_finish(table, notes, error);
}

bool ty_read_rows(ty_table *table, const ty_line *lines, int count, const ty_splitting *splitting,
                  ty_text *notes, ty_error *error) {
    if (count > TY_MAX_SHEET_LINES)
        return ty_reject(error, lines[count - 1].number, "the grid has more than %d rows",
                         TY_MAX_SIDE);
    survey *file = calloc(1, sizeof *file);
    if (!file)
        return ty_out_of_memory(error);
    file->lines = lines;
    file->count = count;
    choose_splitting(file, splitting);
    table->by_character = !file->splitting.separator && !splitting->characters;
    const bool ok = add_rows(table, file, notes, error);
    free(file);
    return ok;
}
