#include "engine/import/code.h"

#include <stdio.h>

enum { SHORTEST_SURE_ROW = 12, MOST_KINDS_IN_A_ROW = 3 };

typedef struct scanner {
    const char *code, *at;
    bool is_raw; /* backslashes stand for themselves */
    char list;   /* the bracket of the innermost list, while that could be a value */
    char *out, *item;
    bool item_is_string, line_has_quote;
    ty_span row;     /* the last string in it that is like a row */
    value now, next; /* the one being read, and what is known of the one after it */
    code_values *found;
    int opening_line; /* of the outermost bracket */
} scanner;

int ty_count_kinds(ty_span text, bool seen[UINT8_MAX + 1]) {
    int kinds = 0;
    for (const uint8_t *c = (const uint8_t *)text.data; text.length-- > 0; c++) {
        kinds += *c > ' ' && !seen[*c];
        seen[*c] = true;
    }
    return kinds;
}

static ty_span item_of(const scanner *s) { return (ty_span){s->item, (size_t)(s->out - s->item)}; }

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
    if (now->strings > 0 && !s->item_is_string && !ty_span_trim(item_of(s)).length)
        now->text.length = (size_t)(s->item - 1 - now->text.data);
    now->last_line = s->next.line;
    if (now->bracket == '(' && now->rows == 1 && now->strings <= 2) { /* as in put(0, "#.#") */
        now->text = s->row;
        now->items = now->strings = 1;
    }
    now->is_grid |= now->rows > 0 && now->strings > 1;
    const bool is_index = now->bracket == '[' && now->items == 1 &&
                          now->text.length < TY_SMALLEST_SIDE && now->source.data > s->code + 1 &&
                          ty_is_letter(now->source.data[-2]);
    const bool is_name = ty_is_one_of(s->at[strspn(s->at, " ")], ":=") || *s->at == '(';
    const bool is_setting =
        now->depth > 0 && now->number == NO_NUMBER && now->text.length < TY_SMALLEST_SIDE;
    if (is_name || is_index || is_setting || (now->bracket && now->text.length == 0) ||
        s->found->count == TY_COUNT(s->found->all))
        return;
    s->found->all[s->found->count++] = *now;
    s->next.depth_since_last = s->next.depth;
}

static void begin_item(scanner *s) {
    *s->out++ = TY_ITEM_END;
    s->item = s->out;
    s->item_is_string = false;
    s->now.items++;
}

/* What may be joined to a row's closing quote: a call such as .split(""), or an XML tag's end. */
static size_t suffix_length(const char *text) {
    const size_t name = text[0] == '.' ? 1 + strspn(text + 1, "ACLabcdefghijklmnopqrstuvwxyz") : 0;
    const size_t arguments = name > 3 && text[name] == '(' ? strspn(text + name, "(\"', \\n") : 0;
    if (arguments > 0 && text[name + arguments] == ')')
        return name + arguments + 1;
    return strncmp(text, "/>\n", 3) == 0 || strncmp(text, " />\n", 4) == 0 ? strcspn(text, "\n")
                                                                           : 0;
}

/* Where the string that opens here closes, or NULL if there is none: a quote may be a square. */
static const char *closing_quote(const scanner *s, size_t *quotes) {
    const char quote = *s->at, triple[] = {quote, quote, quote, '\0'};
    const char before = s->at > s->code ? s->at[-1] : '\n';
    *quotes = 1;
    /* JavaScript and C# have strings of several lines. */
    if (s->next.number != NO_NAME &&
        ((quote == '`' && before == ' ') || (quote == '"' && before == '@')))
        return strchr(s->at + 1, quote);
    if (!ty_is_one_of(quote, "\"'") || before == '\\')
        return NULL;
    *quotes = strncmp(s->at, triple, 3) == 0 && (s->next.number != NO_NAME || s->next.depth > 0 ||
                                                 (ty_is_one_of(before, " \n") && s->at[3] != quote))
                  ? 3
                  : 1;
    if (*quotes == 3)
        return strstr(s->at + 3, triple);
    const char *end = s->at + 1;
    while (*end && *end != quote && *end != '\n')
        end += *end == '\\' && end[1] && !s->is_raw ? 2 : 1;
    return *end == quote && (strchr(" \t\n,;:=+)]}", end[1]) || suffix_length(end + 1) > 0) ? end
                                                                                            : NULL;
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
        if (*c == '\\' && c[1] == '\n' && !s->is_raw && c == s->at + quotes)
            continue; /* a backslash may join the first row to the quotes */
        if (*c == '\\' && (!s->is_raw || c[1] == 'n'))
            c = read_escape(s, c, end);
        else
            *s->out++ = *c;
    }
    s->out -= s->out > s->item && s->out[-1] == '\n';
    const ty_span text = item_of(s);
    s->now.is_grid |= memchr(text.data, '\n', text.length) != NULL;
    if (text.length >= SHORTEST_SURE_ROW ||
        (text.length >= TY_SMALLEST_SIDE &&
         ty_count_kinds(text, (bool[UINT8_MAX + 1]){0}) <= MOST_KINDS_IN_A_ROW)) {
        s->now.rows++;
        s->row = text;
    }
    s->item_is_string = true;
    s->at = end + quotes;
    while (suffix_length(s->at) > 0)
        s->at += suffix_length(s->at);
    /* Outside brackets a row is alone on its line: more quotes stand round the cells of a table. */
    const bool is_alone =
        !s->line_has_quote && !ty_is_one_of(s->at[strcspn(s->at, "\"'\n")], "\"'");
    s->line_has_quote = true;
    if (!s->list && (is_alone || s->next.depth > 0))
        end_value(s);
}

/* Its three quotes count as a bracket that is never closed. */
static void read_unclosed_string(scanner *s) {
    s->opening_line = s->next.line;
    s->at += 3;
    read_string(s, strchr(s->at, '\0'), 0);
    s->next.depth_since_last++;
}

/* Takes apart the name that stands before this : or =, such as row7. */
static void read_name(scanner *s, const char *sign) {
    const ty_span name = ty_trim_end((ty_span){s->code, (size_t)(sign - s->code)}, " \"']");
    const char *number = name.data + ty_trim_end(name, "0123456789").length, *stem = number;
    const ptrdiff_t digits = name.data + name.length - number;
    s->next.number = digits > 0 && digits < 8 ? (int)strtol(number, NULL, 10) : NO_NUMBER;
    while (stem > s->code && !ty_is_one_of(stem[-1], " \t\n\"',{;:="))
        stem--;
    s->next.stem = (ty_span){stem, (size_t)(number - stem)};
}

/* In "Level 1 (draft", "Lost :(" or a link in Markdown, a round bracket opens no list. */
static bool is_prose(const scanner *s, const char *c) {
    return *c == '(' && s->next.depth == 0 && c - s->code >= 2 &&
           (ty_is_one_of(c[-1], ":]") ||
            (c[-1] == ' ' && !ty_is_one_of(c[-2], ty_is_letter(c[1]) ? "=:,\n" : " =:,\n")));
}

static void read_character(scanner *s) {
    const char *c = s->at++;
    s->next.line += *c == '\n';
    s->found->stray_quotes += ty_is_one_of(*c, "\"'");
    s->line_has_quote = *c != '\n' && (s->line_has_quote || ty_is_one_of(*c, "\"'"));
    s->next.number = *c == '\n' ? NO_NAME : s->next.number;
    if (ty_is_one_of(*c, "[({") && !is_prose(s, c)) {
        begin_value(s);
        s->opening_line = s->next.depth++ == 0 ? s->next.line : s->opening_line;
        s->list = s->now.bracket = *c;
    } else if (ty_is_one_of(*c, "])}") && s->next.depth > 0) {
        s->next.depth--;
        s->next.depth_since_last = ty_min(s->next.depth_since_last, s->next.depth);
        if (s->list)
            end_value(s);
        s->list = 0;
    } else if (ty_is_one_of(*c, ":=") && s->list != '[') {
        read_name(s, c);
        s->list = 0;
    } else if (*c == ',' && s->list) {
        begin_item(s);
    } else if (s->list && !s->item_is_string) {
        if (ty_is_one_of(*c, "\"'") && s->now.strings > 0 &&
            !ty_trim_end(item_of(s), " \t\r").length)
            s->now.stray_quote_line = s->next.line;
        /* MATLAB ends a row with a semicolon. */
        const bool ends_row =
            *c == ';' && s->list == '[' && ty_is_one_of(c[1], " \n") && c[-1] != ' ';
        s->now.is_grid |= ends_row;
        *s->out++ = ends_row ? '\n' : *c == '\n' ? '\r' : *c;
        s->at += *c == '\n' && s->now.items > 1 ? strspn(s->at, " \t") : 0;
    }
}

/* "# walls" is a comment, but in [#, ., #] or [# . #] the sign is a cell. */
static bool is_hash_comment(const scanner *s) {
    const char *signs_end = s->at + strspn(s->at, "#"), *rest = signs_end + strspn(signs_end, " ");
    return strncmp(s->at, "#define", strlen("#define")) != 0 &&
           (!s->list || s->now.strings > 0 || ty_is_one_of(rest[0], "\"'[") ||
            (ty_is_letter(rest[0]) && ty_is_letter(rest[1]) && rest - s->at <= 3));
}

/* Three quotes that start a statement. */
static bool is_docstring(const scanner *s) {
    const ty_span before = ty_trim_end((ty_span){s->code, (size_t)(s->at - s->code)}, " \t");
    const ty_span above = ty_trim_end(before, " \t\n");
    return s->next.depth == 0 && s->at[3] != *s->at &&
           (above.length == 0 ||
            (above.length < before.length && !ty_is_one_of(above.data[above.length - 1], "=\\")));
}

/* The end of the comment that starts here, or NULL. It follows a blank, unlike the slashes of
 * [|//|]. */
static const char *comment_end(const scanner *s) {
    static const char *const pairs[][2] = {{"//", "\n"},         {"/*", "*/"},    {"--[[", "]]"},
                                           {"-- ", "\n"},        {"#if 0", "#e"}, {"#", "\n"},
                                           {"\"\"\"", "\"\"\""}, {"'''", "'''"}};
    if (s->at > s->code && !ty_is_one_of(s->at[-1], " \t\n,;"))
        return NULL;
    for (int i = 0; i < TY_COUNT(pairs); i++) {
        const char *opening = pairs[i][0], *closing = pairs[i][1];
        if (*s->at != *opening || strncmp(s->at, opening, strlen(opening)) != 0)
            continue;
        if ((*opening == '#' && !is_hash_comment(s)) || (*opening == *closing && !is_docstring(s)))
            return NULL;
        const char *end = strstr(s->at + strlen(opening), closing);
        return !end ? strchr(s->at, '\0') : *closing == '\n' ? end : end + strlen(closing);
    }
    return NULL;
}

void ty_scan_code(const char *code, bool skip_comments, char *room, code_values *found) {
    scanner *s = &(scanner){code, code, .next = {.line = 1, .number = NO_NAME}, .found = found};
    s->out = room;
    for (const char *c = s->code; !s->is_raw && (c = strchr(c, '\\')) != NULL; c += 2)
        s->is_raw =
            !ty_is_one_of(c[1], "\\\"'ntru\n") && !(c[1] == '/' && ty_is_one_of(*s->code, "[{"));
    while (*s->at) {
        size_t quotes = 0;
        const char *comment = skip_comments ? comment_end(s) : NULL,
                   *end = comment ? NULL : closing_quote(s, &quotes);
        found->has_comments |= comment != NULL;
        if (comment)
            for (; s->at < comment; s->at++)
                s->next.line += *s->at == '\n';
        else if (end)
            read_string(s, end, quotes);
        else if (quotes == 3 && s->at[3] == '\n' && s->at > s->code && s->at[-1] == ' ')
            read_unclosed_string(s);
        else
            read_character(s);
    }
    if (s->list && s->now.strings > 1)
        end_value(s);
    found->depth_since_last = s->next.depth_since_last;
    found->opening_line = s->opening_line;
}
