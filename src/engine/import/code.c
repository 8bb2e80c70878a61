/* Grids written in Python, C, Java or YAML. Their brackets and strings have the shape of JSON, so
 * they are rewritten as JSON, and the same search finds the grid. */
#include "engine/import/steps.h"

static const char signs[] = " \t\n,;:=[](){}";

typedef struct rewriter {
    const char *line, *at; /* the start of the current line, and the place in it */
    bool is_raw;           /* backslashes stand for themselves */
    int depth;
    int quotes_on_line;
    int line_ends; /* passed, and not yet written */
    ty_text string, *out;
    ty_code_summary summary;
} rewriter;

static void begin_value(rewriter *r) {
    if (r->out->length > 0 && r->out->data[r->out->length - 1] != '[')
        ty_text_add_char(r->out, ',');
    for (; r->line_ends > 0; r->line_ends--)
        ty_text_add_char(r->out, '\n');
}

/* "# walls" is a comment, but the # of [#, ., #] or [# . #] is a cell. */
static bool is_comment(const char *at) {
    const char *word = at[0] == '#' ? at + 1 + strspn(at + 1, " ") : "";
    return (at[0] == '/' && at[1] == '/') || (ty_is_letter(word[0]) && ty_is_letter(word[1]));
}

/* Where the string that opens here closes, or NULL if this quote is a square or an apostrophe. */
static const char *closing_quote(const rewriter *r, size_t *quote_length) {
    const char quote = r->at[0], triple[] = {quote, quote, quote, '\0'},
               stops[] = {quote, '\n', '\0'};
    const char *end = r->at + 1 + strcspn(r->at + 1, stops);
    const bool is_assigned = r->quotes_on_line == 0 && ty_is_letter(*r->line) &&
                             memchr(r->line, '=', (size_t)(r->at - r->line));
    *quote_length = strncmp(r->at, triple, 3) == 0 ? 3 : 1;
    if (*quote_length == 3)
        return is_assigned ? strstr(r->at + 3, triple) : NULL;
    return *end == quote && strchr(" \t\n,;:=+)]}", end[1]) ? end : NULL;
}

static void read_item(rewriter *r) {
    size_t quote = 0;
    const bool has_quote = ty_is_one_of(*r->at, "\"'");
    const char *end = has_quote ? closing_quote(r, &quote) : NULL;
    if (!end) {
        quote = 0;
        end = r->at + strcspn(r->at, signs);
    }
    int line_ends = 0;
    ty_text_clear(&r->string);
    for (const char *c = r->at + quote; c < end; c++) {
        const bool is_escape =
            quote && c[0] == '\\' && (c[1] == 'n' || (c[1] == '\\' && !r->is_raw));
        line_ends += *c == '\n';
        c += is_escape;
        ty_text_add_char(&r->string, is_escape && *c == 'n' ? '\n' : *c);
    }
    r->at = end + quote;
    /* Outside brackets a row is alone on its line: more quotes stand round a table's cells. */
    const bool is_alone =
        quote && r->quotes_on_line == 0 && !ty_is_one_of(r->at[strcspn(r->at, "\"'\n")], "\"'");
    const bool is_name =
        ty_is_one_of(r->at[strspn(r->at, " ")], ":=") || (!quote && ty_is_one_of(*r->at, "(["));
    if (!is_name && (r->depth > 0 || is_alone)) {
        begin_value(r);
        ty_json_string(r->out, NULL, ty_text_string(&r->string));
        r->summary.strings += quote > 0;
        r->summary.bare_items += quote == 0;
    }
    r->quotes_on_line += has_quote;
    r->summary.stray_quotes += has_quote && !quote;
    r->line_ends += line_ends;
}

/* In a title such as "Level 1 (draft" or "Lost :(", it opens no list. */
static bool is_prose(const rewriter *r, const char *bracket) {
    return *bracket == '(' && r->depth == 0 && bracket - r->line >= 2 &&
           (bracket[-1] == ':' || (bracket[-1] == ' ' && !ty_is_one_of(bracket[-2], " =:,")));
}

static void read_sign(rewriter *r) {
    const char sign = *r->at++;
    if (sign == '\n') {
        r->line = r->at;
        r->quotes_on_line = 0;
        r->line_ends++;
    } else if (ty_is_one_of(sign, "[({") && !is_prose(r, r->at - 1)) {
        begin_value(r);
        ty_text_add_char(r->out, '[');
        r->depth++;
    } else if (ty_is_one_of(sign, "])}") && r->depth > 0) {
        ty_text_add_char(r->out, ']');
        r->depth--;
    }
}

ty_code_summary ty_code_to_json(ty_span code, ty_text *out) {
    rewriter r = {.line = code.data, .at = code.data, .out = out};
    for (const char *c = code.data; !r.is_raw && (c = strchr(c, '\\')) != NULL;
         c += r.is_raw ? 0 : 2)
        r.is_raw = c[1] != '\\' && c[1] != 'n';
    ty_text_add_char(out, '[');
    while (*r.at) {
        if (is_comment(r.at))
            r.at += strcspn(r.at, "\n");
        else if (ty_is_one_of(*r.at, signs))
            read_sign(&r);
        else
            read_item(&r);
    }
    for (int i = 0; i <= r.depth; i++)
        ty_text_add_char(out, ']');
    ty_text_free(&r.string);
    r.summary.unclosed = r.depth;
    return r.summary;
}
