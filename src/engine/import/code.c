/* The rows of a grid that is written in JSON or in a program. Whatever the language, a row is a
 * string or an innermost list, and the rows of one grid have the same brackets between them. */
#include <math.h>
#include <stdio.h>

#include "engine/import/steps.h"

enum { NO_NAME = -2, NO_NUMBER = -1, FEWEST_FLAT_CELLS = 9, SHORTEST_SURE_ROW = 12 };

/* A string, or an innermost list with TY_ITEM_END between its items. */
typedef struct value {
    ty_span source, text;
    int line, last_line, items, strings;
    int number;                  /* that its name ends in, as in row7 = "#.#" */
    int depth, depth_since_last; /* in brackets; the least since the value before it */
    bool is_grid;                /* it holds several rows itself */
} value;

typedef struct scanner {
    const char *code, *at;
    bool is_raw; /* backslashes stand for themselves */
    char list;   /* the bracket of the innermost list, while that could be a value */
    char *out, *item;
    bool item_is_string, line_has_quote;
    value now, next; /* the one being read, and what is known of the one after it */
    value values[TY_MAX_SHEET_LINES];
    int count;
} scanner;

static void begin_value(scanner *s) {
    s->now = s->next;
    s->now.source.data = s->at;
    s->now.text.data = s->item = s->out;
    s->now.items = 1;
    s->next.number = NO_NAME;
    s->item_is_string = false;
}

static void end_value(scanner *s) {
    value *now = &s->now;
    now->source.length = (size_t)(s->at - now->source.data);
    now->text.length = (size_t)(s->out - now->text.data);
    if (now->strings > 0 && !s->item_is_string &&
        !ty_span_trim((ty_span){s->item, (size_t)(s->out - s->item)}).length)
        now->text.length = (size_t)(s->item - 1 - now->text.data);
    now->last_line = s->next.line;
    now->is_grid |= now->items > 1 && now->text.length > (size_t)now->items * SHORTEST_SURE_ROW;
    const bool is_name = ty_is_one_of(s->at[strspn(s->at, " ")], ":=");
    const bool is_setting = now->number == NO_NUMBER && now->text.length < TY_SMALLEST_SIDE;
    if (is_name || is_setting || s->count == TY_COUNT(s->values))
        return;
    s->values[s->count++] = *now;
    s->next.depth_since_last = s->next.depth;
}

static void begin_item(scanner *s) {
    *s->out++ = TY_ITEM_END;
    s->item = s->out;
    s->item_is_string = false;
    s->now.items++;
}

/* Where the string that opens here closes, or NULL if there is none: a quote may be a square. */
static const char *closing_quote(const scanner *s, size_t *quotes) {
    const char quote = *s->at, triple[] = {quote, quote, quote, '\0'};
    if (!ty_is_one_of(quote, "\"'") || (s->at > s->code && s->at[-1] == '\\'))
        return NULL;
    *quotes = strncmp(s->at, triple, 3) == 0 && s->next.number != NO_NAME ? 3 : 1;
    if (*quotes == 3)
        return strstr(s->at + 3, triple);
    const char *end = s->at + 1;
    while (*end && *end != quote && *end != '\n')
        end += *end == '\\' && end[1] && !s->is_raw ? 2 : 1;
    return *end == quote && strchr(" \t\n,;:=+)]}", end[1]) ? end : NULL;
}

/* Writes what the escape at `c` stands for, and returns its last character. An emoji takes two. */
static const char *read_escape(scanner *s, const char *c, const char *end) {
    const bool is_pair = c[1] == 'u' && ty_lower(c[2]) == 'd' && c[3] == '8';
    const int length = ty_min(is_pair ? 12 : c[1] == 'u' ? 6 : 2, (int)(end - c));
    char literal[16];
    ty_json *decoded = ty_json_parse(
        literal, (size_t)snprintf(literal, sizeof literal, "\"%.*s\"", length, c), NULL);
    const ty_span text = decoded ? ty_span_of(decoded->text) : (ty_span){c + 1, 1};
    memcpy(s->out, text.data, text.length);
    s->out += text.data[0] == '\r' ? 0 : text.length;
    ty_json_free(decoded);
    return c + (decoded ? length - 1 : 1);
}

static void read_string(scanner *s, const char *end, size_t quotes) {
    if (!s->list)
        begin_value(s);
    else if (s->item_is_string)
        begin_item(s);
    s->out = s->item;
    s->now.line = s->now.strings++ == 0 ? s->next.line : s->now.line;
    for (const char *c = s->at + quotes; c < end; c++) {
        s->next.line += *c == '\n';
        if (*c == '\\' && (!s->is_raw || c[1] == 'n'))
            c = read_escape(s, c, end);
        else
            *s->out++ = *c;
    }
    s->out -= s->out > s->item && s->out[-1] == '\n';
    s->now.is_grid |= memchr(s->item, '\n', (size_t)(s->out - s->item)) != NULL;
    s->item_is_string = true;
    s->at = end + quotes;
    /* Outside brackets a row is alone on its line: more quotes stand round the cells of a table. */
    const bool is_alone =
        !s->line_has_quote && !ty_is_one_of(s->at[strcspn(s->at, "\"'\n")], "\"'");
    s->line_has_quote = true;
    if (!s->list && (is_alone || s->next.depth > 0))
        end_value(s);
}

/* The number at the end of the name that stands before this : or =. */
static int number_before(const scanner *s, const char *sign) {
    const ty_span name = ty_trim_end((ty_span){s->code, (size_t)(sign - s->code)}, " \"']");
    const size_t start = ty_trim_end(name, "0123456789").length;
    return start < name.length && name.length - start < 8 ? (int)strtol(name.data + start, NULL, 10)
                                                          : NO_NUMBER;
}

/* In a title such as "Level 1 (draft" or "Lost :(", a bracket opens no list. */
static bool is_prose(const scanner *s, const char *c) {
    return *c == '(' && s->next.depth == 0 && c - s->code >= 2 &&
           (c[-1] == ':' || (c[-1] == ' ' && !ty_is_one_of(c[-2], " =:,\n")));
}

static void read_character(scanner *s) {
    const char *c = s->at++;
    s->next.line += *c == '\n';
    s->line_has_quote = *c != '\n' && (s->line_has_quote || ty_is_one_of(*c, "\"'"));
    s->next.number = *c == '\n' ? NO_NAME : s->next.number;
    if (ty_is_one_of(*c, "[({") && !is_prose(s, c)) {
        begin_value(s);
        s->next.depth++;
        s->list = *c;
    } else if (ty_is_one_of(*c, "])}") && s->next.depth > 0) {
        s->next.depth--;
        s->next.depth_since_last = ty_min(s->next.depth_since_last, s->next.depth);
        if (s->list)
            end_value(s);
        s->list = 0;
    } else if (ty_is_one_of(*c, ":=") && s->list != '[') {
        s->next.number = number_before(s, c);
        s->list = 0;
    } else if (*c == ',' && s->list) {
        begin_item(s);
    } else if (*c != '\n' && s->list && !s->item_is_string) {
        *s->out++ = *c;
    }
}

/* "# walls" is a comment, but the # of [#, ., #] or [# . #] is a cell, as is the / of [|//|]. */
static bool is_comment(const scanner *s) {
    const char *word = s->at[0] == '#' ? s->at + 1 + strspn(s->at + 1, " ") : "";
    return (s->at == s->code || ty_is_one_of(s->at[-1], " \t\n,;")) &&
           (strncmp(s->at, "//", 2) == 0 || (ty_is_letter(word[0]) && ty_is_letter(word[1])));
}

static void scan(scanner *s) {
    for (const char *c = s->code; !s->is_raw && (c = strchr(c, '\\')) != NULL; c += 2)
        s->is_raw = !ty_is_one_of(c[1], "\\\"'ntru") && !(c[1] == '/' && ty_is_one_of(*s->code, "[{"));
    while (*s->at) {
        size_t quotes = 0;
        const char *end = closing_quote(s, &quotes);
        if (end)
            read_string(s, end, quotes);
        else if (is_comment(s))
            s->at += strcspn(s->at, "\n");
        else
            read_character(s);
    }
    if (s->list && s->now.strings > 1)
        end_value(s);
}

static bool is_next_row(const value *first, const value *row) {
    return !first->is_grid && !row->is_grid && row->depth == first->depth &&
           row->depth_since_last == first[1].depth_since_last &&
           ty_min(row->number, 0) == ty_min(first->number, 0);
}

static bool has_row_strings(const value *list) {
    return list->strings > 1 && ty_count_characters(list->text) >= 3 * list->strings - 1;
}

/* One value is a whole grid if it is a list of rows or of cells, or a string of n times n. */
static bool is_whole_grid(const value *alone) {
    const int characters = ty_count_characters(alone->text), side = (int)sqrt(characters);
    return alone->is_grid || has_row_strings(alone) || alone->items >= FEWEST_FLAT_CELLS ||
           (side >= TY_SMALLEST_SIDE && side * side == characters);
}

static int by_number(const void *first, const void *second) {
    const value *a = first, *b = second;
    return a->number != b->number ? a->number - b->number : (a->text.data > b->text.data ? 1 : -1);
}

static void list_rows(scanner *s, value *rows, int count, ty_lines *found) {
    const value *last = rows + count - 1;
    found->source = (ty_span){
        rows->source.data, (size_t)(last->source.data + last->source.length - rows->source.data)};
    rows->is_grid |= count == 1 && has_row_strings(rows);
    found->is_unclosed =
        s->next.depth > 0 && last == s->values + s->count - 1 && s->next.depth_since_last > 0;
    /* A program that sorts its keys writes "10" before "2". */
    qsort(rows, (size_t)count, sizeof *rows, by_number);
    for (value *row = rows; row <= last; row++) {
        for (char *c = (char *)row->text.data;
             row->is_grid && c < row->text.data + row->text.length; c++)
            *c = *c == TY_ITEM_END ? '\n' : *c;
        found->bytes += row->source.length + strlen(",\n    ");
        found->has_items |= row->items > 1 && !row->is_grid;
        ty_add_lines(found, row->text, '\n', row->line, row->last_line);
    }
}

bool ty_find_rows_in_code(ty_span code, char *room, ty_lines *found) {
    scanner *s = calloc(1, sizeof *s);
    if (!s)
        return false;
    s->code = s->at = code.data;
    s->out = room;
    s->next = (value){.line = 1, .number = NO_NAME};
    scan(s);
    value *best = NULL, *end = s->values + s->count;
    size_t most = 0;
    int count = 0;
    for (value *first = s->values, *past; first < end; first = past - (past > first + 1)) {
        size_t size = first->text.length;
        for (past = first + 1; past < end && is_next_row(first, past); past++)
            size += past->text.length;
        if (past - first < (first->number == NO_NUMBER ? TY_SMALLEST_SIDE : 2)) {
            past = first + 1;
            size = is_whole_grid(first) ? first->text.length : 0;
        }
        /* Of grids of about one size, the first is taken. */
        found->has_rival = size <= most + most / 4 && (found->has_rival || size * 2 > most);
        if (size > most + most / 4) {
            best = first;
            count = (int)(past - first);
            most = size;
        }
    }
    if (best)
        list_rows(s, best, count, found);
    free(s);
    return true;
}
