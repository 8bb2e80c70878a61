/* What stands beside a grid's rows: their numbers, and remarks. Left on, it would pass for squares,
 * or get a row mistaken for a title. */
#include "engine/import/steps.h"

enum { SHORTEST_WORD = 3, SHORTEST_ROW = 3, FEWEST_ROWS = 5, MOST_DIGITS = 4 };

static const char digits[] = "0123456789";

/* The place after the run of these characters that starts at `at`. */
static size_t skip(ty_span line, size_t at, const char *characters) {
    while (at < line.length && ty_is_one_of(line.data[at], characters))
        at++;
    return at;
}

/* The length of the line without the run of these characters at its end. */
static size_t skip_back(ty_span line, const char *characters) {
    while (line.length > 0 && ty_is_one_of(line.data[line.length - 1], characters))
        line.length--;
    return line.length;
}

/* Where the first word has its third letter, or 0. A row seldom has three different small letters
 * running. With `at_once`, only letters and spaces may come before it. */
static size_t find_word(ty_span line, size_t at, bool at_once) {
    for (size_t letters = 0; at < line.length; at++) {
        const char c = line.data[at];
        if (at_once && c != ' ' && !ty_is_letter(c))
            break;
        const bool is_small = c >= 'a' && c <= 'z';
        letters =
            is_small && !memchr(line.data + at - letters, c, letters) ? letters + 1 : is_small;
        if (letters >= SHORTEST_WORD)
            return at;
    }
    return 0;
}

/* A comment starts with blanks, a comment sign and words. Any other remark, such as a key to the
 * symbols, is set off by two blanks from where the other rows end. */
static size_t length_before_remark(ty_span line, size_t usual_length) {
    const size_t word = find_word(line, 0, false);
    for (size_t at = 0; word && at < line.length; at++) {
        const size_t end = line.data[at] == ' ' ? skip(line, at + 1, "#/;<-") : at;
        if (end >= at + 2 && end <= at + 3 && skip(line, end, " ") > end &&
            find_word(line, end, true))
            return at < usual_length
                       ? at
                       : usual_length +
                             skip_back((ty_span){line.data + usual_length, at - usual_length}, " ");
    }
    const bool has_aside = usual_length >= SHORTEST_ROW && find_word(line, usual_length, false) &&
                           skip(line, usual_length, " ") >= usual_length + 2;
    return has_aside ? usual_length : line.length;
}

static int usual_characters(const ty_line *lines, int count) {
    int lines_with[TY_MAX_SIDE + 1] = {0}, usual = 0;
    for (int i = 0; i < count; i++) {
        const int length =
            find_word(lines[i].text, 0, false) ? 0 : ty_count_characters(lines[i].text);
        if (length <= TY_MAX_SIDE && ++lines_with[length] * length > lines_with[usual] * usual)
            usual = length;
    }
    return usual;
}

typedef struct label {
    int64_t number; /* -1 if the line has no label */
    size_t length;
} label;

static label label_of(ty_span line, size_t start, size_t end, size_t length) {
    label found = {-1, length};
    if (length > 0 && end - start <= MOST_DIGITS)
        ty_span_to_int((ty_span){line.data + start, end - start}, &found.number);
    return found;
}

/* "7 ", "07:", "7," or "row 7 =", less any blanks after it. */
static label label_before(ty_span line) {
    size_t start = skip(line, 0, " \",;\t");
    while (start < line.length && (ty_is_letter(line.data[start]) || line.data[start] == '_'))
        start++;
    start = skip(line, start, " ");
    const size_t end = skip(line, start, digits), unquoted = skip(line, end, "\"");
    const size_t sign = skip(line, end, " ");
    if (skip(line, end, ":=") > end || skip(line, sign, ":=") == sign + 1)
        return label_of(line, start, end, sign + 1);
    if (skip(line, unquoted, ")|,;/\t") > unquoted ||
        (skip(line, end, ".") == end + 1 && skip(line, end + 1, " ") > end + 1))
        return label_of(line, start, end, unquoted + 1);
    return label_of(line, start, end, sign > end ? end : 0);
}

/* " 7". */
static label label_after(ty_span line) {
    const size_t start = skip_back(line, digits);
    const bool has_gap = start > 0 && line.data[start - 1] == ' ';
    return label_of(line, start, line.length, has_gap ? line.length - start + 1 : 0);
}

/* The sign of "  # 7" or " // 7" starts a comment only if every row has it: else it is a wall. */
static void cut_labels_after(ty_line *rows, int count) {
    const size_t sign = strlen("  #");
    bool commented = true;
    for (ty_line *row = rows; row < rows + count; row++) {
        row->text.length -= label_after(row->text).length;
        const char *end = row->text.data + row->text.length;
        commented &= row->text.length >= sign &&
                     (memcmp(end - sign, "  #", sign) == 0 || memcmp(end - sign, " //", sign) == 0);
    }
    for (int i = 0; commented && i < count; i++)
        rows[i].text.length -= sign;
}

/* Blanks after a label could be floor. Those that every row has are a gap, unless the grid is
 * square with them. So are those that pad "9" to the width of "10", unless the rows are as long as
 * each other without that. */
static void cut_labels_before(ty_line *rows, int count) {
    const size_t widest = label_before(rows[count - 1].text).length;
    bool padded = true, even = true, gap = true;
    for (int i = 0; i < count; i++) {
        const ty_span row = rows[i].text;
        const size_t length = label_before(row).length, blanks = skip(row, length, " ") - length;
        padded &= length <= widest && length + blanks >= widest + (blanks > 0);
        even &= row.length - length == rows[count - 1].text.length - widest;
        gap &= blanks > 0 && !ty_is_one_of(row.data[length - 1], ",;/|\t") &&
               (row.data[length - 1] != ':' || ty_count_characters(row) - (int)length != count);
    }
    for (int i = 0; i < count; i++) {
        const size_t cut = (padded && !even ? widest : label_before(rows[i].text).length) + gap;
        rows[i].text = (ty_span){rows[i].text.data + cut, rows[i].text.length - cut};
    }
}

/* Cuts the labels off each run of lines that count up from 0 or 1. */
static bool cut_labels(ty_line *lines, int count, label (*find)(ty_span),
                       void (*cut)(ty_line *, int)) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        const int64_t first = find(lines[i].text).number;
        int run = 0;
        while ((first == 0 || first == 1) && i + run < count &&
               find(lines[i + run].text).number == first + run)
            run++;
        if (run < FEWEST_ROWS)
            continue;
        cut(lines + i, run);
        i += run - 1;
        any = true;
    }
    return any;
}

/* Whether most lines stand in brackets or quotes, which would pass for a column of squares. */
static bool are_rows_wrapped(const ty_line *lines, int count) {
    int wrapped = 0;
    for (int i = 0; i < count; i++) {
        ty_span row = lines[i].text;
        row.length = skip_back(row, " ");
        const char *first = row.data + skip(row, 0, " "), *last = row.data + row.length;
        /* "[]" may be a wall that is typed twice as wide, and NumPy indents its rows. */
        wrapped += last - first > SHORTEST_ROW &&
                   ((row.data[0] == '[' && row.data[1] != ']' && last[-1] == ']') ||
                    (first[0] == '"' && last[-2] == '"' && last[-1] == ',' &&
                     !memchr(first, ',', (size_t)(last - first - 1))));
    }
    return wrapped >= FEWEST_ROWS && wrapped * 3 >= count * 2;
}

bool ty_cut_margins(ty_table *table, ty_line *lines, int count) {
    const bool before = cut_labels(lines, count, label_before, cut_labels_before);
    if (cut_labels(lines, count, label_after, cut_labels_after) || before)
        ty_note(table->notes, "left out the numbers beside the rows");
    const int usual = usual_characters(lines, count);
    for (int i = 0; i < count; i++) {
        ty_span rest = lines[i].text, row = {0};
        ty_next_cell((ty_splitting){.characters = usual}, &rest, &row);
        lines[i].text.length = length_before_remark(lines[i].text, row.length);
    }
    return table->legend.splitting.characters || !are_rows_wrapped(lines, count) ||
           ty_reject(table->error, lines[0].number,
                     "the brackets or quotes round the rows could be squares; take them off, "
                     "or add --legend split=1 if they are");
}
