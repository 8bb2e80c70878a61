/* What stands beside a grid's rows: their numbers, and remarks. Left on, it would pass for squares,
 * or get a row mistaken for a title. */
#include "engine/import/steps.h"

enum { SHORTEST_WORD = 3, MOST_DIGITS = 4 };

static const char digits[] = "0123456789",
                  name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_ ";

/* The place after the run of these characters that starts at `at`. */
static size_t skip(ty_span line, size_t at, const char *characters) {
    while (at < line.length && ty_is_one_of(line.data[at], characters))
        at++;
    return at;
}

/* Whether there is a word from `at` on: a row seldom has three different small letters running.
 * With `at_once`, only letters and spaces may come before it. */
static bool has_word(ty_span line, size_t at, bool at_once) {
    size_t letters = 0;
    for (; at < line.length && letters < SHORTEST_WORD; at++) {
        const char c = line.data[at];
        if (at_once && c != ' ' && !ty_is_letter(c))
            break;
        const bool is_small = c >= 'a' && c <= 'z';
        letters =
            is_small && !memchr(line.data + at - letters, c, letters) ? letters + 1 : is_small;
    }
    return letters == SHORTEST_WORD;
}

/* A comment starts with a blank, a comment sign and words. Any other remark, such as a key to the
 * symbols, is set off by two blanks from where the other rows end. */
static ty_span without_remark(ty_span line, int width) {
    ty_span rest = line, row = {line.data};
    ty_next_cell((ty_splitting){.characters = width}, &rest, &row);
    const bool has_gap =
        skip(rest, 0, " ") >= 2 ||
        (skip(rest, 0, "\t") > 0 && !ty_count_of(row, '\t') && !has_word(row, 0, false));
    if (width > 2 && has_gap && (has_word(rest, 0, false) || ty_count_of(rest, '=') == 1))
        return row;
    for (size_t at = 0; at < line.length; at++) {
        const size_t end = line.data[at] == ' ' ? skip(line, at + 1, "#/;<-") : at;
        if (end >= at + 2 && end <= at + 3 && skip(line, end, " ") > end &&
            has_word(line, end, true)) {
            const ty_span before = {line.data, at}, trimmed = ty_trim_end(before, " ");
            return at < row.length ? before : trimmed.length < row.length ? row : trimmed;
        }
    }
    return line;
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
    size_t start = 0;
    while (start < line.length &&
           (ty_is_letter(line.data[start]) || ty_is_one_of(line.data[start], " _\",;\t")))
        start++;
    const size_t end = skip(line, start, digits), unquoted = skip(line, end, "\"");
    const size_t sign = skip(line, end, " ");
    if (skip(line, end, ":=") > end || skip(line, sign, ":=") == sign + 1)
        return label_of(line, start, end, sign + 1);
    if (skip(line, unquoted, ")|,;/\t.") > unquoted)
        return label_of(line, start, end, unquoted + 1);
    return label_of(line, start, end, sign > end ? end : 0);
}

/* " 7". */
static label label_after(ty_span line) {
    const size_t start = ty_trim_end(line, digits).length;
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
        if (run < TY_SMALLEST_SIDE)
            continue;
        cut(lines + i, run);
        i += run - 1;
        any = true;
    }
    return any;
}

/* What may be typed before or after every row, and starts with a sign that could be a square. */
typedef struct edge {
    const char *text;
    bool is_before;
    bool by_blank; /* it is told by its blank, since its sign is often a wall */
} edge;

static ty_span without_edge(ty_span line, edge side) {
    const size_t length = strlen(side.text);
    if (!side.is_before && length == 1)
        return ty_trim_end(line, side.text);
    if (line.length < length ||
        memcmp(line.data + (side.is_before ? 0 : line.length - length), side.text, length) != 0)
        return line;
    return (ty_span){line.data + (side.is_before ? length : 0), line.length - length};
}

/* An edge is no column of squares if its sign is hardly anywhere else. */
static void cut_edge(const ty_table *table, ty_line *lines, int count, edge side) {
    const char sign = side.by_blank ? ' ' : side.text[side.text[0] == ' '];
    int with_edge = 0, with_sign = 0;
    for (const ty_line *line = lines; line < lines + count; line++) {
        const ty_span row = without_edge(line->text, side);
        with_sign += ty_count_of(row, sign) > 0 && !has_word(row, 0, false);
        with_edge += row.length < line->text.length;
        if (side.by_blank && row.length > 0 && row.length == line->text.length &&
            !has_word(row, 0, false))
            return; /* it is a wall with a corridor along it */
    }
    if (table->legend.is_cell[(int)sign] || with_edge <= 2 + 2 * with_sign)
        return;
    for (int i = 0; i < count; i++)
        lines[i].text = without_edge(lines[i].text, side);
}

/* The first row may follow a quote or a name such as "map = ", with the others indented. */
static void cut_hanging_indent(ty_line *lines, int count) {
    for (ty_line *first = lines; first + TY_SMALLEST_SIDE <= lines + count; first++) {
        const size_t sign = skip(first->text, 0, name_characters), length = first[1].text.length;
        const size_t name = sign > 2 && skip(first->text, sign, ":=") == sign + 1
                                ? skip(first->text, sign + 1, " ")
                                : 0;
        const size_t indent = length - (first->text.length - name);
        if (name == 0 && (first > lines || indent < 2 || skip(first->text, 0, " ") > 0))
            continue;
        int rows = 1;
        while (first + rows < lines + count && first[rows].text.length == length &&
               skip(first[rows].text, 0, " ") >= indent)
            rows++;
        for (int i = 0; rows >= TY_SMALLEST_SIDE && i < rows; i++) {
            const size_t cut = i == 0 ? name : indent;
            first[i].text = (ty_span){first[i].text.data + cut, first[i].text.length - cut};
        }
    }
}

void ty_cut_margins(ty_table *table, ty_line *lines, int count) {
    const bool after = cut_labels(lines, count, label_after, cut_labels_after);
    const bool before = cut_labels(lines, count, label_before, cut_labels_before);
    if (before || after)
        ty_note(table->notes, "left out the numbers beside the rows");
    if (before)
        cut_edge(table, lines, count, (edge){"| ", true});
    int lines_with[TY_MAX_SIDE + 1] = {0}, width = 0;
    for (const ty_line *line = lines; line < lines + count; line++) {
        const int length = has_word(line->text, 0, false) ? 0 : ty_count_characters(line->text);
        if (length <= TY_MAX_SIDE && ++lines_with[length] * length > lines_with[width] * width)
            width = length;
    }
    for (int i = 0; i < count; i++)
        lines[i].text = without_remark(lines[i].text, width);
    cut_hanging_indent(lines, count);
    static const edge edges[] = {
        {"\t", true},  {"// ", true}, {" * ", true}, {"# ", true}, {"# ", true, true}, {"> ", true},
        {"-- ", true}, {";"},         {","},         {"\\n"},      {"\\n\\"}};
    for (int i = 0; i < TY_COUNT(edges); i++)
        cut_edge(table, lines, count, edges[i]);
}
