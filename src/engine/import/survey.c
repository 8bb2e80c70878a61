#include "engine/import/survey.h"

#include "tileyard/random.h"

enum { FEW_KINDS = 4, SHORTEST_WORD = 3 };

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

static void add_cell(profile *row, ty_span typed, ty_span cell) {
    if (typed.length > 0) {
        row->has_inner_empty |= row->typed_end > 0 && row->typed_end < row->cells;
        row->typed_first = row->typed_end == 0 ? row->cells : row->typed_first;
        row->typed_end = row->cells + 1;
    }
    if (cell.length > 0) {
        row->first = row->filled == 0 ? row->cells : row->first;
        row->end = row->cells + 1;
        row->filled++;
        row->single += ty_count_characters(cell) == 1;
        add_kind(row, bucket_of(cell));
    }
    if (cell.length >= TY_SYMBOL_SIZE)
        row->kinds = MANY_KINDS + 1;
    row->cells++;
}

static bool has_inner_blank(const profile *row) { return row->end - row->first > row->filled; }

static profile profile_of(const survey *file, ty_span line) {
    profile row = {0};
    int letters = 0;
    for (ty_span typed, previous = {""}; ty_next_cell(file->splitting, &line, &typed);) {
        const ty_span cell = ty_span_trim(typed);
        const bool is_rare = cell.length > 0 && file->lines_with[bucket_of(cell)] < 2;
        add_cell(&row, typed, cell);
        row.has_false_quotes |= cell.length > 1 && cell.data[0] == file->splitting.separator;
        row.rare += is_rare;
        if (!is_rare || !ty_is_letter(cell.data[0]))
            letters = 0;
        else if (file->splitting.separator)
            letters = (int)cell.length;
        else if (cell.data[0] != previous.data[0])
            letters++;
        row.longest_word = ty_max(row.longest_word, letters);
        previous = typed;
    }
    const int most_kinds = ty_clamp(row.cells / 2, FEW_KINDS, MANY_KINDS);
    row.is_plain = row.filled > 0 && row.kinds + has_inner_blank(&row) <= most_kinds;
    return row;
}

/* Indentation and stray blanks at a line's end don't count, unless they could be cells. */
static int length_of(const survey *file, const profile *row) {
    return file->splitting.separator || file->blank_is_cell ? row->cells : row->end - row->first;
}

bool ty_is_stub(const survey *file, int line) {
    return length_of(file, &file->of[line]) * (file->blank_is_cell ? 3 : 2) <= file->width;
}

static bool has_words(const survey *file, const profile *row) {
    if (!file->splitting.separator)
        return row->longest_word >= SHORTEST_WORD + (length_of(file, row) == file->width);
    return row->longest_word >= SHORTEST_WORD && row->rare == row->filled &&
           row->filled * 2 <= file->width;
}

/* A header is as wide as the rows, but most of its cells differ from theirs and from each other. */
static bool is_header(const profile *row, int length, int strange) {
    const bool is_varied = row->kinds * 10 > length * 7 || !row->is_plain;
    if (length < SMALLEST_LEVEL)
        return is_varied && row->rare == row->filled && row->kinds > 1;
    return is_varied && strange * 2 > length;
}

static line_kind classify(const survey *file, const profile *row, const profile *above) {
    const int length = length_of(file, row);
    const bool is_full = length == file->width;
    if (row->filled == 0) {
        const bool is_typed = row->typed_end > 0 || file->empty_is_cell;
        return is_full && is_typed && file->blank_is_cell ? ROW : EMPTY;
    }
    if (has_words(file, row))
        return WORDS;
    const bool blanks_are_strange = !file->blank_is_cell && !file->splitting.separator;
    const int strange = row->rare + (blanks_are_strange ? length - row->filled : 0);
    if (is_full) {
        const bool is_row_of_marks = above->kind == ROW && row->is_plain && row->longest_word <= 1;
        return is_header(row, length, strange) && !is_row_of_marks ? WORDS : ROW;
    }
    /* The sign under a title may be one that the grid uses too. */
    if (above->kind == WORDS && row->kinds == 1 &&
        (length == length_of(file, above) || !file->spaces_are_squares))
        return WORDS;
    /* Without its trailing spaces, a row may be as short as "S#". */
    return strange * 4 <= length || (file->spaces_are_squares && strange == 1) ? ROW : WORDS;
}

/* Learns which cells the plain lines have. Returns the number of lines that are not blank. */
static int count_cells(survey *file) {
    int with_inner_blanks = 0, filled_lines = 0, cells_above = 0;
    memset(file->lines_with, 0, sizeof file->lines_with);
    file->empty_is_cell = false;
    for (int i = 0; i < file->count; i++) {
        const profile row = profile_of(file, file->lines[i].text);
        filled_lines += row.filled > 0;
        /* Blanks that someone typed for the whole length of a row are cells too. */
        with_inner_blanks += row.filled == 0 && row.typed_end >= SMALLEST_LEVEL &&
                             (row.cells == cells_above || cells_above == 0);
        cells_above = row.cells;
        if (!row.is_plain)
            continue;
        for (int kind = 0; kind < row.kinds; kind++)
            file->lines_with[row.buckets[kind]]++;
        with_inner_blanks += has_inner_blank(&row);
        file->empty_is_cell |= row.has_inner_empty;
    }
    file->blank_is_cell = with_inner_blanks >= (file->splitting.separator ? 1 : 2);
    file->spaces_are_squares = file->blank_is_cell && !file->splitting.separator;
    return filled_lines;
}

static void survey_with(survey *file, ty_splitting splitting) {
    file->splitting = splitting;
    const int filled_lines = count_cells(file);
    /* Lines vote with their cells, so that a few short notes don't outvote a few long rows. */
    int votes[TY_MAX_SIDE + 1] = {0}, most_votes = 0;
    file->width = 0;
    for (int i = 0; i < file->count; i++) {
        file->of[i] = profile_of(file, file->lines[i].text);
        const int length = length_of(file, &file->of[i]);
        int *mine = &votes[ty_min(length, TY_MAX_SIDE)];
        *mine += file->of[i].is_plain ? length : 0;
        file->width = *mine > most_votes ? length : file->width;
        most_votes = ty_max(most_votes, *mine);
    }
    file->side = file->width;
    for (int i = 0; i < file->count; i++) {
        profile *row = &file->of[i];
        const profile above = i > 0 ? file->of[i - 1] : (profile){0};
        row->kind = filled_lines == 1 && row->is_plain ? ROW : classify(file, row, &above);
        if (row->kind == ROW && file->spaces_are_squares)
            file->side = ty_max(file->side, row->end);
    }
}

/* A comma or a bar may as well be a wall, so a separator has to earn its place: it must cut nearly
 * all that look like rows into the same number of cells, or into single characters. */
static bool splits_well(const survey *file) {
    int rows = 0, unsplit = 0, even = 0, mixed = 0, filled = 0, single = 0;
    for (int i = 0; i < file->count; i++) {
        const profile *row = &file->of[i];
        if (row->kind == ROW && row->filled > 0 && row->cells > 1 && !row->has_false_quotes) {
            rows++;
            even += row->cells == file->width;
            mixed += row->kinds > 1;
            filled += row->filled;
            single += row->single;
        } else {
            unsplit += file->was_row[i] && (row->filled > 0 || row->cells != file->width);
        }
    }
    /* A frame of bars cuts each row in three, and a sign that ends each row leaves one cell. */
    const int all = rows + unsplit, fewest_cells = file->splitting.separator == '|' ? 5 : 2;
    if (rows == 0 || file->width < fewest_cells || filled * 2 < rows * 3)
        return false;
    const bool all_single = single * 20 >= filled * 19;
    if (file->splitting.separator == ' ')
        return file->width > 2 && even * 10 >= all * 9 && mixed * 3 >= even &&
               (even > 1 || all_single);
    return even * 10 >= all * 7 || (even > 1 && even + 1 == all) ||
           (all_single && rows * 6 >= all * 5);
}

void ty_survey_lines(survey *file, const ty_legend *legend) {
    survey_with(file, legend->splitting);
    if (file->splitting.separator || file->splitting.characters)
        return;
    bool occurs[UINT8_MAX + 1] = {0};
    for (int i = 0; i < file->count; i++) {
        file->was_row[i] = file->of[i].kind == ROW && !ty_is_stub(file, i) && file->of[i].kinds > 0;
        for (size_t at = 0; at < file->lines[i].text.length; at++)
            occurs[(uint8_t)file->lines[i].text.data[at]] = true;
    }
    for (const char *separator = "\t,;/|: "; *separator; separator++) {
        if (!occurs[(uint8_t)*separator] || legend->is_cell[(uint8_t)*separator])
            continue;
        survey_with(file, (ty_splitting){.separator = *separator});
        if (splits_well(file))
            return;
    }
    if (file->splitting.separator)
        survey_with(file, legend->splitting);
}
