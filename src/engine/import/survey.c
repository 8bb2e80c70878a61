#include "engine/import/survey.h"

#include "tileyard/random.h"

enum { FEW_KINDS = 4, MANY_KINDS = 8, SHORTEST_WORD = 3 };

/* A word is the same in either case, but a single letter isn't. */
static int bucket_of(ty_span cell) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cell.length; i++)
        hash = ty_hash(hash, cell.length > 1 ? ty_lower(cell.data[i]) : cell.data[i]);
    return (int)(hash % BUCKETS);
}

static profile profile_of(survey *file, ty_span line, bool learn_cells) {
    profile row = {0};
    file->visit++;
    int letters = 0;
    for (ty_span typed; ty_next_cell(file->splitting, &line, &typed); row.cells++) {
        const ty_span cell = ty_span_trim(typed);
        if (typed.length > 0 || file->has_empties) {
            row.typed++;
            row.typed_end = row.cells + 1;
        }
        letters = cell.length == 0 || file->splitting.separator ? 0 : letters;
        if (cell.length == 0)
            continue;
        const int bucket = bucket_of(cell);
        const bool is_new = file->last_seen[bucket] != file->visit,
                   is_rare = file->rows_with[bucket] < 2;
        file->last_seen[bucket] = file->visit;
        file->rows_with[bucket] += is_new && learn_cells;
        row.kinds += cell.length < TY_SYMBOL_SIZE ? is_new : MANY_KINDS + 1;
        row.rare += is_rare;
        letters = is_rare && ty_is_letter(cell.data[0]) ? letters + is_new * (int)cell.length : 0;
        row.word = ty_max(row.word, letters);
        row.first = row.filled++ == 0 ? row.cells : row.first;
        row.end = row.cells + 1;
        row.sign = cell.data[0];
        row.has_digit |= ty_is_one_of(row.sign, "0123456789");
    }
    return row;
}

static bool has_inner_blank(const profile *row) { return row->end - row->first > row->filled; }

/* It has as few kinds of cell as a map's row, and fewer than a sentence. */
static bool is_plain(const profile *row) {
    return row->filled > 0 &&
           row->kinds + has_inner_blank(row) <= ty_clamp(row->cells / 2, FEW_KINDS, MANY_KINDS);
}

/* Indentation and stray blanks at a line's end don't count, unless they could be cells. */
static int length_of(const survey *file, const profile *row) {
    return file->splitting.separator || file->has_blanks ? row->cells : row->end - row->first;
}

/* In a table, a word may be a cell like any other; a title has its line to itself. */
static bool has_words(const survey *file, const profile *row, bool is_full) {
    if (file->splitting.separator)
        return row->word >= SHORTEST_WORD &&
               (row->rare == row->filled || row->end == 2 || !file->has_blanks) &&
               row->filled * 2 <= file->width;
    /* A status bar's slots may spell a word too, but a banner has blanks round its words. */
    const bool is_sure = !is_full || (has_inner_blank(row) && row->rare > FEW_KINDS);
    return row->word >= (is_sure ? SHORTEST_WORD : ty_max(SHORTEST_WORD + 1, row->rare / 2));
}

static bool has_full_length(const survey *file, const profile *row) {
    return length_of(file, row) == file->width && is_plain(row);
}

static bool is_dashes(const profile *row) {
    return row->kinds == 1 && row->filled > 2 && !has_inner_blank(row) &&
           ty_is_one_of(row->sign, "-=~_*`");
}

/* A line of one sign that sets off a title or a level. If it is as wide as the rows, it may also be
 * a wall, a status bar, which has rows on just one side, or the top of a frame of bars. */
static bool is_rule(const survey *file, const profile *row, const profile *above) {
    const int length = length_of(file, row);
    const bool is_under_title = above->kind == WORDS, is_over_row = has_full_length(file, row + 1);
    if (is_dashes(row) &&
        (row->rare == row->filled || (length > file->width + 2 && !file->has_blanks)))
        return length != file->width || (above->kind == ROW) == is_over_row ||
               (is_over_row ? is_under_title && row[1].sign != '|'
                            : row[1].filled + row[2].filled > 0 && above->sign != '|');
    return row->kinds == 1 && is_under_title && length != file->width &&
           length != length_of(file, row + 1) &&
           (length == length_of(file, above) || !file->has_blanks);
}

/* A level's number or size, such as "2" or "15 15". Where blanks are squares, a single digit could
 * also be the start, alone in the first row. */
static bool is_number_heading(const survey *file, const profile *row) {
    const bool is_sure =
        !file->has_blanks || row->rare > 1 ||
        (row->rare == 1 && !file->splitting.separator && row - file->of >= TY_SMALLEST_SIDE);
    return is_sure && row->end <= ty_min(file->width / 3, (int)strlen("15 x 15")) &&
           row->has_digit && row->word == 0 && !file->lines->has_items &&
           (file->splitting.separator || row->cells < file->width);
}

static line_kind classify(const survey *file, const profile *row, const profile *above) {
    const int length = length_of(file, row);
    const bool is_full = length == file->width;
    if (row->filled == 0)
        return is_full && row->typed > 0 && file->has_blanks ? ROW : EMPTY;
    if (file->splitting.separator == '|' && row->rare == row->filled &&
        ty_is_one_of(row->sign, "-:"))
        return EMPTY; /* the rule under the first row of a table in Markdown */
    if (has_words(file, row, is_full) || is_rule(file, row, above) || is_number_heading(file, row))
        return WORDS;
    const int strange =
        row->rare + (file->has_blanks || file->splitting.separator ? 0 : length - row->filled);
    /* A header is as wide as the rows, but its cells differ from theirs and from each other. */
    const bool is_varied = !is_plain(row) || (has_inner_blank(row) && !file->has_blanks) ||
                           (row->kinds * 10 > length * 7 && above->kind != ROW);
    if (is_full)
        return is_varied && strange > (length < TY_SMALLEST_SIDE ? length - 1 : length / 2) ? WORDS
                                                                                            : ROW;
    /* Without its trailing spaces, a row may be as short as "S#". */
    return strange * 4 <= length || (file->has_blanks && strange == 1) ? ROW : WORDS;
}

static void survey_with(survey *file, ty_splitting splitting) {
    const ty_lines *lines = file->lines;
    *file = (survey){lines, splitting};
    int plain = 0, with_blanks = 0, votes[TY_MAX_SIDE + 1] = {0};
    for (int i = 0; i < lines->count; i++) {
        const profile row = profile_of(file, lines->line[i].text, false);
        /* Nothing is learnt from a title or a rule, which the next level may repeat. */
        const bool is_title =
            !splitting.separator && row.word + has_inner_blank(&row) > SHORTEST_WORD;
        if (is_plain(&row)) {
            profile_of(file, lines->line[i].text, !is_title && !is_dashes(&row));
            file->has_empties |= row.typed < row.end - row.first;
            plain++;
        }
        with_blanks += is_plain(&row) ? has_inner_blank(&row) && !is_title && row.cells > 3
                                      : row.filled == 0 && row.typed_end >= TY_SMALLEST_SIDE;
    }
    file->has_blanks = with_blanks >= (splitting.separator || plain == 1 ? 1 : 2);
    /* Lines vote with their cells, so that a few short notes don't outvote a few long rows. */
    for (int i = 0; i < lines->count; i++) {
        file->of[i] = profile_of(file, lines->line[i].text, false);
        const int length = length_of(file, &file->of[i]);
        int *mine = &votes[ty_min(length, TY_MAX_SIDE)];
        *mine += is_plain(&file->of[i]) && !(is_dashes(&file->of[i]) && file->of[i].rare > 0)
                     ? length
                     : 0;
        file->width = *mine > votes[ty_min(file->width, TY_MAX_SIDE)] ? length : file->width;
    }
    profile above = {0};
    for (profile *row = file->of; row < file->of + lines->count; above = *row++)
        row->kind = plain == 1 && is_plain(row) ? ROW : classify(file, row, &above);
}

/* How many lines are rows, how many rows and headers have the usual width, and what they hold. */
typedef struct tally {
    int rows, even, filled, kinds;
} tally;

static tally tally_of(const survey *file) {
    tally sum = {0};
    for (const profile *row = file->of; row < file->of + file->lines->count; row++) {
        const bool is_row = row->kind == ROW && row->cells * 2 > file->width;
        sum.rows += is_row;
        sum.even += row->cells == file->width && (is_row || row->filled == row->cells);
        sum.filled += is_row ? row->filled : 0;
        sum.kinds += is_row ? row->kinds : 0;
    }
    return sum;
}

/* A comma or a bar may as well be a wall. A true separator cuts most rows into the same number of
 * cells, and either finds more rows, or hardly more kinds of cell in them than characters. */
static bool splits_well(const survey *file, tally unsplit) {
    const tally split = tally_of(file);
    const bool is_space = file->splitting.separator == ' ';
    const bool is_sparse =
        split.filled * 2 < split.rows * 3 && !(file->has_empties && split.even >= split.rows);
    if (file->width <= 2 || split.rows == 0 || is_sparse ||
        split.even * 10 < ty_max(split.rows, unsplit.rows) * (is_space ? 9 : 6))
        return false;
    return (unsplit.rows < split.rows && !is_space) ||
           (split.kinds - split.rows / 2) * unsplit.rows <= unsplit.kinds * split.rows;
}

static bool occurs_in(const ty_lines *lines, char sign) {
    for (const ty_line *line = lines->line; line < lines->line + lines->count; line++)
        if (memchr(line->text.data, sign, line->text.length))
            return true;
    return false;
}

void ty_survey_lines(survey *file, const ty_legend *legend) {
    survey_with(file, file->lines->has_items ? (ty_splitting){TY_ITEM_END} : legend->splitting);
    if (file->splitting.separator || file->splitting.characters)
        return;
    const tally unsplit = tally_of(file);
    for (const char *separator = "\t,;/|: "; *separator; separator++) {
        if (legend->is_cell[(int)*separator] || !occurs_in(file->lines, *separator))
            continue;
        survey_with(file, (ty_splitting){.separator = *separator});
        if (splits_well(file, unsplit))
            return;
    }
    if (file->splitting.separator)
        survey_with(file, legend->splitting);
}
