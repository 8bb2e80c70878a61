/* Which of a file's lines are the grid. Rows are as wide as each other and keep to a few
 * symbols; titles, comments and headers are neither. */
#include <string.h>

#include "engine/import/cells.h"
#include "tileyard/random.h"

enum { BUCKETS = 4096, SHORTEST_WORD = 3, SMALLEST_LEVEL = 5 };

typedef enum line_kind { EMPTY, WORDS, ROW } line_kind;

typedef struct survey {
    const ty_line *lines;
    int count;
    const ty_splitting *splitting;
    int width, filled_lines;
    int side; /* the widest row, which a square grid is as high as */
    bool blank_is_cell;
    ty_line_profile profiles[TY_MAX_SHEET_LINES];
    line_kind kinds[TY_MAX_SHEET_LINES];
    struct {
        int lines, last_line;
    } use[BUCKETS]; /* by a symbol's hash: how many plain lines have it */
} survey;

/* Consecutive lines, from `first` up to but not including `end`. */
typedef struct run {
    int first, end;
} run;

/* A word is the same in either case, but a single letter isn't. */
static int bucket_of(ty_span cell) {
    uint64_t hash = 0;
    cell = ty_span_trim(cell);
    for (size_t i = 0; i < cell.length; i++)
        hash = ty_hash(hash, cell.length > 1 ? ty_lower(cell.data[i]) : cell.data[i]);
    return (int)(hash % BUCKETS);
}

static bool is_common(const survey *file, ty_span cell) {
    return file->use[bucket_of(cell)].lines >= 2;
}

/* Indentation and stray blanks at a line's end don't count where there is no separator. */
static ty_span content_of(const survey *file, int line) {
    const ty_span text = file->lines[line].text;
    return file->splitting->separator || file->blank_is_cell ? text : ty_span_trim(text);
}

static void count_symbols(survey *file) {
    bool inner_blanks = false;
    for (int i = 0; i < file->count; i++) {
        ty_span rest = content_of(file, i), cell;
        if (!ty_profile_line(file->splitting, rest).plain)
            continue;
        bool started = false, after_blank = false;
        while (ty_next_cell(file->splitting, &rest, &cell)) {
            const int bucket = bucket_of(cell);
            const bool blank = ty_span_trim(cell).length == 0;
            inner_blanks |= !blank && after_blank;
            after_blank = blank && started;
            started |= !blank;
            file->use[bucket].lines += file->use[bucket].last_line != i + 1;
            file->use[bucket].last_line = i + 1;
        }
    }
    file->blank_is_cell = inner_blanks && is_common(file, ty_span_of(""));
    for (int i = 0; i < file->count; i++) {
        file->profiles[i] = ty_profile_line(file->splitting, content_of(file, i));
        file->filled_lines += file->profiles[i].filled > 0;
    }
    file->width = ty_usual_width(file->profiles, file->count);
}

typedef struct vocabulary {
    int common; /* cells that other rows have too */
    int common_filled;
    int longest_word; /* in letters that other rows don't have */
} vocabulary;

static vocabulary vocabulary_of(const survey *file, int line) {
    vocabulary found = {0};
    ty_span rest = content_of(file, line), cell;
    int letters = 0;
    char previous = 0;
    while (ty_next_cell(file->splitting, &rest, &cell)) {
        cell = ty_span_trim(cell);
        const bool common = is_common(file, cell);
        const bool letter = cell.length > 0 && ty_is_letter(cell.data[0]);
        found.common += common;
        found.common_filled += common && cell.length > 0;
        if (file->splitting->separator)
            letters = letter && !common ? (int)cell.length : 0;
        else if (!letter || common)
            letters = 0;
        else
            letters += cell.data[0] != previous;
        previous = letter ? cell.data[0] : '\0';
        found.longest_word = ty_max(found.longest_word, letters);
    }
    return found;
}

static line_kind classify(const survey *file, int line) {
    const ty_line_profile *profile = &file->profiles[line];
    const bool full = profile->cells == file->width;
    if (profile->filled == 0)
        return full && file->blank_is_cell ? ROW : EMPTY;
    if (file->filled_lines == 1 && profile->plain)
        return ROW;
    const vocabulary words = vocabulary_of(file, line);
    if (file->splitting->separator) {
        if (words.common_filled == 0 && words.longest_word >= SHORTEST_WORD &&
            profile->filled * 2 <= file->width)
            return WORDS;
    } else if (words.longest_word >= SHORTEST_WORD + full) {
        return WORDS;
    }
    if (full) {
        const bool varied = profile->kinds * 10 > profile->cells * 7 || !profile->plain;
        const bool strange = profile->cells < SMALLEST_LEVEL
                                 ? words.common_filled == 0 && profile->kinds > 1
                                 : words.common * 2 < profile->cells;
        return varied && strange ? WORDS : ROW;
    }
    if (words.common * 4 < profile->cells * 3)
        return WORDS;
    return profile->cells * 2 > file->width || file->blank_is_cell ? ROW : WORDS;
}

/* The sign under a title may be one that the grid uses too. */
static bool underlines_title(const survey *file, int line) {
    const ty_line_profile *profile = &file->profiles[line];
    return line > 0 && file->kinds[line - 1] == WORDS && profile->kinds == 1 &&
           profile->cells != file->width && profile->cells == file->profiles[line - 1].cells;
}

/* A short line at the top or bottom is more likely a size or a stray mark than a row. */
static bool is_stub(const survey *file, int line) {
    return file->profiles[line].cells * 3 <= file->width;
}

/* The nearest run of rows from `line` on, going by `step`; empty if there is none. */
static run run_from(const survey *file, int line, int step) {
    while (line >= 0 && line < file->count && file->kinds[line] != ROW)
        line += step;
    int past = line;
    while (past >= 0 && past < file->count && file->kinds[past] == ROW)
        past += step;
    return step > 0 ? (run){line, past} : (run){past + 1, line + 1};
}

static int height_of(run rows) { return rows.end - rows.first; }

static run longest_run(const survey *file) {
    run best = {0, 0};
    for (run rows = run_from(file, 0, 1); height_of(rows); rows = run_from(file, rows.end, 1))
        if (height_of(rows) > height_of(best))
            best = rows;
    return best;
}

static bool has_words(const survey *file, run gap) {
    for (int i = gap.first; i < gap.end; i++)
        if (file->kinds[i] == WORDS)
            return true;
    return false;
}

/* Whether a gap is a slip within one grid, and not the end of it. */
static bool continues(const survey *file, run main, run gap, run next) {
    const int height = height_of(main), both = height + height_of(next);
    if (height_of(next) == 0 || (height_of(next) == 1 && is_stub(file, next.first)))
        return false;
    if (both == file->side || (file->blank_is_cell && both + height_of(gap) == file->side))
        return true;
    if (height >= SMALLEST_LEVEL && (height == file->side || height == height_of(next)))
        return false;
    return height_of(next) > 2 || !has_words(file, gap);
}

static run whole_grid(const survey *file) {
    const run main = longest_run(file);
    run grid = main;
    for (;;) {
        const run next = run_from(file, grid.end, 1);
        if (!continues(file, main, (run){grid.end, next.first}, next))
            break;
        grid.end = next.end;
    }
    for (;;) {
        const run next = run_from(file, grid.first - 1, -1);
        if (!continues(file, main, (run){next.end, grid.first}, next))
            break;
        grid.first = next.first;
    }
    while (height_of(grid) > file->side && is_stub(file, grid.first))
        grid.first++;
    while (height_of(grid) > file->side && is_stub(file, grid.end - 1))
        grid.end--;
    return grid;
}

static bool is_mark_among_cells(const survey *file, int line) {
    return line >= 0 && line < file->count && file->kinds[line] == WORDS &&
           file->profiles[line].cells <= file->side &&
           file->profiles[line].cells - vocabulary_of(file, line).common <= 1;
}

/* Without its trailing spaces, a row like "S#" looks like a title; it is a row if the grid is too
 * low without it. */
static run restore_short_rows(survey *file, run grid) {
    if (!file->blank_is_cell || file->splitting->separator || height_of(grid) == 0)
        return grid;
    if (height_of(grid) < file->side && is_mark_among_cells(file, grid.first - 1))
        file->kinds[--grid.first] = ROW;
    if (height_of(grid) < file->side && is_mark_among_cells(file, grid.end))
        file->kinds[grid.end++] = ROW;
    return grid;
}

/* Editors strip a row of spaces to an empty line; it was a row if the grid is square with it. */
static run restore_blank_rows(survey *file, run grid, ty_text *notes) {
    if (!file->blank_is_cell || file->splitting->separator)
        return grid;
    run square = grid;
    while (height_of(square) < file->side && square.first > 0 &&
           !has_words(file, (run){0, square.first}))
        square.first--;
    while (height_of(square) < file->side && square.end < file->count &&
           file->kinds[square.end] == EMPTY)
        square.end++;
    const bool restored = height_of(square) == file->side;
    if (restored)
        grid = square;
    int first_empty = 0;
    for (int i = grid.end - 1; i >= grid.first; i--)
        if (file->kinds[i] == EMPTY) {
            file->kinds[i] = restored ? ROW : EMPTY;
            first_empty = file->lines[i].number;
        }
    if (first_empty)
        ty_note(notes, "%s empty lines in the grid, the first being line %d",
                restored ? "read as rows of spaces the" : "left out the", first_empty);
    return grid;
}

/* A line between two rows is a row, however odd or short: dropping it would move the rest. */
static void keep_inner_rows(survey *file) {
    for (int i = 1; i + 1 < file->count; i++) {
        if (file->kinds[i] != WORDS || file->kinds[i - 1] != ROW || file->kinds[i + 1] != ROW)
            continue;
        const vocabulary words = vocabulary_of(file, i);
        const int cells = file->profiles[i].cells;
        if (cells == file->width ? words.longest_word <= SHORTEST_WORD : words.common == cells)
            file->kinds[i] = ROW;
    }
}

static void find_side(survey *file) {
    file->side = file->width;
    for (int i = 0; i < file->count && file->blank_is_cell && !file->splitting->separator; i++) {
        ty_span row = file->lines[i].text;
        while (row.length > 0 && row.data[row.length - 1] == ' ')
            row.length--;
        if (file->kinds[i] == ROW)
            file->side = ty_max(file->side, ty_profile_line(file->splitting, row).cells);
    }
}

static void note_skipped(ty_text *notes, const ty_line *first, const ty_line *last) {
    const ty_span start = ty_span_trim(first->text);
    if (first->number == last->number)
        ty_note(notes, "left out line %d, as not part of the grid: \"%.*s\"", first->number,
                TY_SPAN(start));
    else
        ty_note(notes, "left out lines %d to %d, as not part of the grid: \"%.*s\"...",
                first->number, last->number, TY_SPAN(start));
}

int ty_pick_rows(ty_line *lines, int count, const ty_splitting *splitting, ty_text *notes) {
    survey *file = calloc(1, sizeof *file);
    if (!file)
        return -1;
    file->lines = lines;
    file->count = count;
    file->splitting = splitting;
    count_symbols(file);
    for (int i = 0; i < count; i++)
        file->kinds[i] = underlines_title(file, i) ? WORDS : classify(file, i);
    keep_inner_rows(file);
    find_side(file);
    const run grid = restore_blank_rows(file, restore_short_rows(file, whole_grid(file)), notes);

    int kept = 0, first_skipped = -1, last_skipped = -1;
    for (int i = 0; i <= count; i++) {
        const bool is_row = i >= grid.first && i < grid.end && file->kinds[i] == ROW;
        if ((is_row || i == count) && first_skipped >= 0 && height_of(grid) > 0) {
            note_skipped(notes, &lines[first_skipped], &lines[last_skipped]);
            first_skipped = -1;
        }
        if (is_row) {
            lines[kept++] = lines[i];
        } else if (i < count && file->profiles[i].filled > 0) {
            first_skipped = first_skipped < 0 ? i : first_skipped;
            last_skipped = i;
        }
    }
    free(file);
    return kept;
}
