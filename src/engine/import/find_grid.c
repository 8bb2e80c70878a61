/* Whether a text is JSON, a program or plain lines, and what JSON says beside its grid. */
#include <stdio.h>

#include "engine/import/steps.h"

enum { MOST_LISTS = 1 << 16, MOST_VALUES = 2 * TY_MAX_SIDE * TY_MAX_SIDE, SHORTEST_JOINED_ROW = 8 };

/* The parsed tree is many times larger than the text, so its size is checked first. */
static bool check_size(ty_span text, ty_error *error) {
    int depth = 0, lists = 0, values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.length && depth <= TY_JSON_MAX_DEPTH; i++) {
        const char c = in_string ? '\0' : text.data[i];
        in_string ^= text.data[i] == '"';
        i += text.data[i] == '\\';
        values += c == ',';
        lists += c == '[' || c == '{';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    if (depth > TY_JSON_MAX_DEPTH)
        return ty_reject(error, 1, "brackets are nested more than %d deep", TY_JSON_MAX_DEPTH);
    return (lists <= MOST_LISTS && values <= MOST_VALUES) ||
           ty_reject(error, 1, "this holds far more than a level of %d by %d needs", TY_MAX_SIDE,
                     TY_MAX_SIDE);
}

ty_json *ty_parse_json_file(ty_span text, size_t *used, ty_error *error) {
    *used = text.length;
    if (!check_size(text, error))
        return NULL;
    ty_json *root = ty_json_parse_prefix(text.data, text.length, used, NULL);
    if (root && *used == text.length)
        return root;
    ty_json_free(root);
    const ty_span rest = {text.data + *used, strcspn(text.data + *used, "\n")};
    ty_reject(error, 1 + ty_count_of((ty_span){text.data, *used}, '\n'),
              "this is not valid JSON: %s%.*s",
              rest.length > 0 ? "it goes wrong at " : "it stops too soon", TY_SPAN(rest));
    return NULL;
}

ty_span ty_scalar_text(const ty_json *value) {
    if (!value || value->type >= TY_JSON_ARRAY || value->type == TY_JSON_NULL)
        return ty_span_of("");
    return value->text ? ty_span_of(value->text) : value->source;
}

/* A setting, or squares, each as [x, y], {"x": 1, "y": 2} or {"row": 2, "col": 1}. */
static bool add_fact(ty_table *table, const char *key, const ty_json *value) {
    static const char *const axes[][2] = {
        {"x", "y"}, {"col", "row"}, {"column", "row"}, {"col", "line"}, {"column", "line"}};
    char text[TY_SYMBOL_SIZE] = "";
    ty_point at;
    if (ty_json_to_point(value, &at))
        snprintf(text, sizeof text, "%d,%d", at.x, at.y);
    for (int i = 0, x, y; i < TY_COUNT(axes); i++)
        if (ty_json_get_int(value, axes[i][0], -INT16_MAX, INT16_MAX, &x) &&
            ty_json_get_int(value, axes[i][1], -INT16_MAX, INT16_MAX, &y))
            snprintf(text, sizeof text, "%d,%d", x, y);
    TY_JSON_EACH (member, value)
        if (member->key ? strcmp(key, "options") == 0 && !add_fact(table, member->key, member)
                        : member->first && !add_fact(table, key, member))
            return false;
    const ty_span said = text[0] ? ty_span_of(text) : ty_scalar_text(value);
    return said.length == 0 || ty_count_of(said, '\n') > 0 ||
           ty_table_add_fact(table, ty_span_of(key), said);
}

static const char *end_of(ty_span text) { return text.data + text.length; }

/* The facts are the other members of the objects that hold the grid. */
static bool add_facts(ty_table *table, const ty_json *value, ty_lines *lines) {
    const ty_json *holder = NULL;
    const ty_span grid = lines->source;
    /* Only a width beside a list is in cells; any other may be a window's. */
    if (value->type == TY_JSON_OBJECT && lines->has_items &&
        !ty_json_get_int(value, "width", 2, TY_MAX_SIDE, &lines->said_width))
        lines->said_width = 0;
    TY_JSON_EACH (member, value) {
        const char *start = member->source.data, *end = end_of(member->source);
        holder = start <= grid.data && end >= end_of(grid) ? member : holder;
        if ((end < grid.data || start > end_of(grid)) && member->key &&
            strcmp(member->key, "width") != 0 && strcmp(member->key, "height") != 0 &&
            !add_fact(table, member->key, member))
            return false;
    }
    return !holder || add_facts(table, holder, lines);
}

/* A grid on one line may have a sign between its rows, which are longer than any cell. */
static char row_ending(ty_span text) {
    for (const char *sign = "/|;, "; *sign && ty_count_of(text, '\n') == 0; sign++) {
        ty_span rest = text, first, row;
        ty_span_split(&rest, *sign, &first);
        bool even =
            first.length >= SHORTEST_JOINED_ROW && ty_count_of(text, *sign) >= TY_SMALLEST_SIDE - 1;
        while (even && rest.length > 0 && ty_span_split(&rest, *sign, &row))
            even = row.length == first.length;
        if (even)
            return *sign;
    }
    return '\n';
}

static bool names_brackets(const ty_legend *legend) {
    return legend->is_cell['['] || legend->is_cell['{'] || legend->is_cell['"'] ||
           legend->is_cell['\''];
}

/* Brackets or quotes round most of the lines would pass for columns of squares, and so would the
 * dashes of a list in YAML. */
static bool are_wrapped(const ty_lines *lines) {
    int wrapped = 0;
    bool is_under_key = false;
    for (const ty_line *line = lines->line; line < lines->line + lines->count; line++) {
        const ty_span row = ty_span_trim(line->text);
        if (row.length < 3)
            continue;
        const char *first = row.data, *last = end_of(row) - 1;
        wrapped +=
            (first[0] == '[' && first[1] != ']' && *last == ']') || strncmp(first, "“", 3) == 0 ||
            (first[0] == '"' && last[-1] == '"' && memchr(first, ',', row.length) == last) ||
            (is_under_key && strncmp(first, "- ", 2) == 0 && strncmp(first + 2, "- ", 2) != 0);
        is_under_key |= *last == ':' && ty_is_letter(last[-1]);
    }
    return wrapped >= TY_SMALLEST_SIDE && wrapped * 3 >= lines->count * 2;
}

static bool read_text(ty_table *table, ty_span text, const ty_json *json, ty_lines *lines) {
    /* Brackets and quotes in a title or a comment, or as squares, hold little of the file. */
    const int rows = lines->count == 1
                         ? ty_count_of(lines->line[0].text, TY_ITEM_END) / TY_SMALLEST_SIDE
                         : lines->count;
    const size_t share = rows >= TY_SMALLEST_SIDE ? 10 : rows >= 3 ? 5 : 2;
    if (json && lines->count == 0)
        return ty_reject(table->error, 1,
                         "found no grid in this JSON; a map is a list of row strings or of lists");
    if (!json && !lines->is_sure && lines->bytes * share <= text.length) {
        memset(lines, 0, sizeof *lines);
        text.length -= text.length > 0 && end_of(text)[-1] == '\n';
        const char ending = row_ending(text);
        ty_add_lines(lines, text, ending, 1, ending == '\n' ? INT32_MAX : 1);
    }
    if (lines->unclosed_line)
        return ty_reject(
            table->error, lines->unclosed_line,
            "the list or string that starts here is never closed; was the file cut short?");
    if (lines->count == TY_COUNT(lines->line))
        return ty_reject(table->error, lines->line[lines->count - 1].number,
                         "the grid has more than %d rows", TY_MAX_SIDE);
    if (!table->legend.splitting.characters && are_wrapped(lines))
        return ty_reject(table->error, lines->line[0].number,
                         "the signs beside the rows could be squares; take them off, "
                         "or add --legend split=1 if they are");
    if (lines->has_rival)
        ty_note(table->notes, "this file holds several grids; took the one on line %d",
                lines->line[0].number);
    if (!lines->has_items)
        ty_cut_margins(table, lines->line, lines->count);
    return (!json || add_facts(table, json, lines)) && ty_read_rows(table, lines);
}

bool ty_find_grid(ty_table *table, ty_span text) {
    const bool is_bracketed = ty_is_one_of(text.data[strspn(text.data, " \t\n")], "[{");
    size_t used = 0;
    ty_json *json = is_bracketed ? ty_parse_json_file(text, &used, table->error) : NULL;
    /* Other notations go wrong early, or at the bracket after a last comma. */
    const bool is_cut_short = used + 1 >= text.length && !ty_is_one_of(text.data[used], "]}");
    if (is_bracketed && !json && is_cut_short && !names_brackets(&table->legend))
        return false;
    ty_lines *lines = calloc(1, sizeof *lines);
    char *room = malloc(text.length + 1);
    const bool ok = lines && room && ty_find_rows_in_code(text, room, lines)
                        ? read_text(table, text, json, lines)
                        : ty_out_of_memory(table->error);
    ty_json_free(json);
    free(lines);
    free(room);
    return ok;
}
