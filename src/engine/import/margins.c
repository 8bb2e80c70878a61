/* What stands beside a grid's rows: the code that they were copied out of, their numbers, and
 * remarks. Left on, it would pass for squares, or get a row mistaken for a title. */
#include <string.h>

#include "engine/import/cells.h"

enum { SHORTEST_WORD = 3, SHORTEST_ROW = 5, FEWEST_ROWS = 5, MOST_DIGITS = 4 };

static const ty_splitting by_character = {0};

static ty_span from(ty_span line, size_t start) {
    return (ty_span){line.data + start, line.length - start};
}

static bool has_at(ty_span line, size_t at, const char *signs) {
    return at <= line.length && strlen(signs) <= line.length - at &&
           memcmp(line.data + at, signs, strlen(signs)) == 0;
}

/* The length of the run of these characters that starts at `at`. */
static size_t run_at(ty_span line, size_t at, const char *characters) {
    size_t end = at;
    while (end < line.length && strchr(characters, line.data[end]))
        end++;
    return end - at;
}

/* ---- Remarks. */

/* Where the first word has its third letter, or 0. A row seldom has three different letters
 * running. */
static size_t find_word(ty_span line) {
    size_t letters = 0;
    for (size_t i = 0; i < line.length; i++) {
        const bool lower = line.data[i] >= 'a' && line.data[i] <= 'z';
        const bool fresh = lower && !memchr(line.data + i - letters, line.data[i], letters);
        letters = fresh ? letters + 1 : lower;
        if (letters >= SHORTEST_WORD)
            return i;
    }
    return 0;
}

static ty_span leading_words(ty_span text) {
    size_t end = 0;
    while (end < text.length && (ty_is_letter(text.data[end]) || text.data[end] == ' '))
        end++;
    return (ty_span){text.data, end};
}

/* A comment starts with blanks and a comment sign, and has a word in it. */
static ty_span without_comment(ty_span line) {
    for (size_t cut = 0; cut < line.length; cut++) {
        const size_t signs = line.data[cut] == ' ' ? run_at(line, cut + 1, "#/;<-") : 0;
        const ty_span rest = from(line, cut + 1 + signs);
        if (signs == 0 || signs > 2 || !has_at(rest, 0, " ") || !find_word(leading_words(rest)))
            continue;
        while (cut > 0 && line.data[cut - 1] == ' ')
            cut--;
        return (ty_span){line.data, cut};
    }
    return line;
}

/* Any other remark, such as a key to the symbols, is set off from where the other rows end. */
static ty_span without_aside(ty_span line, int width) {
    ty_span rest = line, cell;
    for (int x = 0; x < width && rest.length > 0; x++)
        ty_next_cell(&by_character, &rest, &cell);
    const size_t end = line.length - rest.length;
    const bool is_aside = width >= SHORTEST_ROW && has_at(rest, 0, "  ") && find_word(line) > end;
    return is_aside ? (ty_span){line.data, end} : line;
}

/* ---- Strings in source code. */

/* A string of many lines may open on the first row and close on the last. */
static void cut_triple_quotes(ty_line *lines, int count) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        const ty_span line = lines[i].text;
        size_t at = 0;
        while (at < line.length && !has_at(line, at, "\"\"\"") && !has_at(line, at, "'''"))
            at++;
        if (at == line.length)
            continue;
        const bool opens = !inside && memchr(line.data, '=', at) && ty_is_letter(line.data[0]);
        if (opens)
            lines[i].text = from(line, at + strlen("'''"));
        else if (inside)
            lines[i].text.length = at;
        inside = opens;
    }
}

/* What is between a line's quotes, if it has just one pair; else {0}. */
static ty_span quoted_part(ty_span line, int *quotes) {
    const char *open = NULL, *close = NULL;
    *quotes = 0;
    for (const char *c = line.data; c < line.data + line.length; c++) {
        if (open ? *c != *open : *c != '"' && *c != '\'')
            continue;
        *(open ? &close : &open) = c;
        ++*quotes;
    }
    return *quotes == 2 ? (ty_span){open + 1, (size_t)(close - open - 1)} : (ty_span){0};
}

/* One row in quotes needs a line of its own: "#..#", perhaps with a comma. Many may each stand in
 * a statement, such as rows.append("#..#"). */
static void cut_quotes(ty_line *lines, int count) {
    int quoted_rows = 0, quotes;
    for (int i = 0; i < count; i++) {
        quoted_rows += quoted_part(lines[i].text, &quotes).length >= SHORTEST_ROW;
        if (quotes >= SHORTEST_ROW && ty_profile_line(&by_character, lines[i].text).plain)
            return; /* They are squares, or stand around each cell. */
    }
    for (int i = 0; i < count; i++) {
        const ty_span row = quoted_part(lines[i].text, &quotes), line = ty_span_trim(lines[i].text);
        const bool alone =
            row.length >= 2 && line.length == row.length + 2 + has_at(line, line.length - 1, ",");
        if (alone || (quoted_rows >= FEWEST_ROWS && row.length >= SHORTEST_ROW))
            lines[i].text = row;
    }
}

static ty_span without_escaped_line_end(ty_span line) {
    const bool escaped = line.length > SHORTEST_ROW && has_at(line, line.length - 2, "\\n") &&
                         !memchr(line.data, '\\', line.length - 2);
    return escaped ? (ty_span){line.data, line.length - 2} : line;
}

/* ---- Numbered rows. */

typedef struct label {
    int64_t number; /* -1 if the line has no label */
    size_t length;
} label;

static label label_of(ty_span digits, size_t length) {
    label found = {-1, length};
    if (digits.length <= MOST_DIGITS)
        ty_span_to_int(digits, &found.number);
    return found;
}

/* "7 ", "07:" or "row 7 =", less any blanks after it. */
static label label_before(ty_span line) {
    size_t start = run_at(line, 0, " ");
    while (start < line.length && (ty_is_letter(line.data[start]) || line.data[start] == '_'))
        start++;
    start += has_at(line, start, " ");
    const ty_span digits = {line.data + start, run_at(line, start, "0123456789")};
    const size_t end = start + digits.length, sign = end + run_at(line, end, " ");
    if (run_at(line, sign, ":=") == 1 || run_at(line, end, ")|") == 1 || has_at(line, end, ". "))
        return label_of(digits, sign + 1);
    return sign > end ? label_of(digits, end) : (label){-1};
}

/* " 7", "  # 7" or " // 7". */
static label label_after(ty_span line) {
    size_t start = line.length;
    while (start > 0 && run_at(line, start - 1, "0123456789") > 0 &&
           line.length - start <= MOST_DIGITS)
        start--;
    const ty_span digits = from(line, start);
    static const char *const signs[] = {"  # ", " // ", " "};
    for (int i = 0; i < TY_COUNT(signs); i++)
        if (start >= strlen(signs[i]) && has_at(line, start - strlen(signs[i]), signs[i]))
            return label_of(digits, digits.length + strlen(signs[i]));
    return (label){-1};
}

/* How many lines, from the first, count up from 0 or 1. */
static int count_numbered(const ty_line *lines, int count, label (*find)(ty_span)) {
    const int64_t first = find(lines[0].text).number;
    int numbered = 0;
    while (first >= 0 && first <= 1 && numbered < count &&
           find(lines[numbered].text).number == first + numbered)
        numbered++;
    return numbered;
}

/* Blanks after a label could be floor. Those that every row has are taken as a gap, as are those
 * that pad "9" to the width of "10", unless the rows are as long as each other without that. */
static void cut_labels_before(ty_line *rows, int count) {
    const size_t widest = label_before(rows[count - 1].text).length;
    bool padded = true, even = true, gap = true;
    for (int i = 0; i < count; i++) {
        const ty_span row = rows[i].text;
        const size_t length = label_before(row).length, blanks = run_at(row, length, " ");
        padded &= length <= widest && length + blanks >= widest + (blanks > 0);
        even &= row.length - length == rows[count - 1].text.length - widest;
        gap &= blanks > 0;
    }
    for (int i = 0; i < count; i++) {
        const size_t length = padded && !even ? widest : label_before(rows[i].text).length;
        rows[i].text = from(rows[i].text, length + gap);
    }
}

static void cut_labels_after(ty_line *rows, int count) {
    for (int i = 0; i < count; i++)
        rows[i].text.length -= label_after(rows[i].text).length;
}

static bool cut_numbers(ty_line *lines, int count, label (*find)(ty_span),
                        void (*cut)(ty_line *, int)) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        const int numbered = count_numbered(lines + i, count - i, find);
        if (numbered < FEWEST_ROWS)
            continue;
        cut(lines + i, numbered);
        i += numbered - 1;
        any = true;
    }
    return any;
}

void ty_cut_margins(ty_line *lines, int count, ty_line_profile *profiles, ty_text *notes) {
    for (int i = 0; i < count; i++)
        lines[i].text = without_comment(lines[i].text);
    cut_triple_quotes(lines, count);
    cut_quotes(lines, count);

    const bool before = cut_numbers(lines, count, label_before, cut_labels_before);
    if (cut_numbers(lines, count, label_after, cut_labels_after) || before)
        ty_note(notes, "left out the numbers beside the rows");

    for (int i = 0; i < count; i++) {
        lines[i].text = without_escaped_line_end(lines[i].text);
        profiles[i] = ty_profile_line(&by_character, lines[i].text);
    }
    const int width = ty_usual_width(profiles, count);
    for (int i = 0; i < count; i++)
        lines[i].text = without_aside(lines[i].text, width);
}
