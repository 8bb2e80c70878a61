/* The reader goes over the text twice: once to check it and count its values, and once to fill in
 * a single block that holds every node and string. */
#include "tileyard/json.h"

#include <string.h>

typedef struct reader {
    const char *cursor, *end;
    const char *problem;
    ty_json *nodes; /* NULL while counting */
    size_t node_count;
    char *strings;
    size_t string_bytes;
} reader;

static bool expected(reader *r, const char *what) {
    r->problem = what;
    return false;
}

static bool take(reader *r, char c) {
    if (r->cursor == r->end || *r->cursor != c)
        return false;
    r->cursor++;
    return true;
}

static void skip_blanks(reader *r) {
    while (take(r, ' ') || take(r, '\n') || take(r, '\r') || take(r, '\t'))
        continue;
}

static bool take_word(reader *r, const char *word) {
    const size_t length = strlen(word);
    if ((size_t)(r->end - r->cursor) < length || memcmp(r->cursor, word, length) != 0)
        return false;
    r->cursor += length;
    return true;
}

static bool take_digits(reader *r) {
    const char *start = r->cursor;
    while (r->cursor < r->end && *r->cursor >= '0' && *r->cursor <= '9')
        r->cursor++;
    return r->cursor > start;
}

static bool take_hex(reader *r, uint32_t *unit) {
    uint64_t value = 0;
    if (r->end - r->cursor < 4 || !ty_span_to_hex((ty_span){r->cursor, 4}, &value))
        return false;
    r->cursor += 4;
    *unit = (uint32_t)value;
    return true;
}

static bool read_escape(reader *r, uint32_t *c) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    for (int i = 0; letters[i]; i++) {
        if (take(r, letters[i])) {
            *c = (uint32_t)meanings[i];
            return true;
        }
    }
    if (!take(r, 'u') || !take_hex(r, c))
        return expected(r, "an escape such as \\n or \\u00e9");
    const char *after_first = r->cursor;
    uint32_t low = 0;
    if ((*c & ~0x3ffU) == 0xd800 && take_word(r, "\\u") && take_hex(r, &low) &&
        (low & ~0x3ffU) == 0xdc00)
        *c = 0x10000 + ((*c & 0x3ff) << 10 | (low & 0x3ff));
    else
        r->cursor = after_first;
    if (*c == 0) /* it would end the C string early */
        *c = 0xfffd;
    return true;
}

static void store(reader *r, const char *bytes, size_t length) {
    if (r->nodes)
        memcpy(r->strings + r->string_bytes, bytes, length);
    r->string_bytes += length;
}

/* Most of a string is ASCII that stands for itself. */
static void take_plain_run(reader *r) {
    const char *start = r->cursor, *at = start;
    while (at < r->end && *at >= ' ' && *at < 0x7f && *at != '"' && *at != '\\')
        at++;
    r->cursor = at;
    store(r, start, (size_t)(at - start));
}

static bool read_string(reader *r, const char **string) {
    if (!take(r, '"'))
        return expected(r, "a string in double quotes");
    *string = r->nodes ? r->strings + r->string_bytes : NULL;
    for (take_plain_run(r); !take(r, '"'); take_plain_run(r)) {
        if (r->cursor == r->end || (uint8_t)*r->cursor < ' ')
            return expected(r, "a closing quote");
        uint32_t c = 0;
        if (!take(r, '\\'))
            c = ty_utf8_next(&r->cursor, r->end);
        else if (!read_escape(r, &c))
            return false;
        char bytes[TY_UTF8_MAX];
        store(r, bytes, ty_utf8_encode(c, bytes));
    }
    store(r, "", 1);
    return true;
}

static bool read_number(reader *r, ty_json *node) {
    const char *start = r->cursor;
    take(r, '-');
    if (!take(r, '0') && !take_digits(r))
        return expected(r, "a value");
    const ty_span whole = {start, (size_t)(r->cursor - start)};
    bool is_whole = true;
    if (take(r, '.')) {
        const char *fraction = r->cursor;
        if (!take_digits(r))
            return expected(r, "digits after the point");
        for (; fraction < r->cursor; fraction++)
            is_whole = is_whole && *fraction == '0';
    }
    if (take(r, 'e') || take(r, 'E')) {
        is_whole = false;
        if (!take(r, '+'))
            take(r, '-');
        if (!take_digits(r))
            return expected(r, "an exponent");
    }
    node->type = TY_JSON_NUMBER;
    node->is_integer = ty_span_to_int(whole, &node->integer) && is_whole;
    return true;
}

static bool read_value(reader *r, const char *key, int depth);

static bool read_members(reader *r, ty_json *node, int depth) {
    const bool object = node->type == TY_JSON_OBJECT;
    const char closing = object ? '}' : ']';
    const ty_json **link = &node->first;
    if (depth >= TY_JSON_MAX_DEPTH)
        return expected(r, "less deep nesting");
    skip_blanks(r);
    if (take(r, closing))
        return true;
    do {
        const char *key = NULL;
        skip_blanks(r);
        if (object && !read_string(r, &key))
            return false;
        skip_blanks(r);
        if (object && !take(r, ':'))
            return expected(r, "a colon");
        const size_t member = r->node_count;
        if (!read_value(r, key, depth + 1))
            return false;
        if (r->nodes) {
            *link = &r->nodes[member];
            link = &r->nodes[member].next;
        }
        node->count++;
    } while (take(r, ','));
    return take(r, closing) || expected(r, object ? "a comma or }" : "a comma or ]");
}

static bool read_value(reader *r, const char *key, int depth) {
    const size_t index = r->node_count++;
    ty_json node = {.key = key};
    bool ok = true;
    skip_blanks(r);
    const char *start = r->cursor;
    if (take(r, '{') || take(r, '[')) {
        node.type = *start == '{' ? TY_JSON_OBJECT : TY_JSON_ARRAY;
        ok = read_members(r, &node, depth);
    } else if (take_word(r, "true") || take_word(r, "false")) {
        node.type = TY_JSON_BOOL;
        node.integer = *start == 't';
    } else if (start < r->end && *start == '"') {
        node.type = TY_JSON_STRING;
        ok = read_string(r, &node.text);
    } else if (!take_word(r, "null")) {
        ok = read_number(r, &node);
    }
    node.source = (ty_span){start, (size_t)(r->cursor - start)};
    if (r->nodes)
        r->nodes[index] = node;
    if (ok)
        skip_blanks(r);
    return ok;
}

static ty_json *parse(ty_span source, bool is_all, size_t *used, ty_error *error) {
    const char *text = source.length > 0 ? source.data : "", *end = text + source.length;
    reader counter = {.cursor = text, .end = end};
    const bool ok = read_value(&counter, NULL, 0) && (!is_all || counter.cursor == end);
    *used = (size_t)(counter.cursor - text);
    if (!ok) {
        ty_reject(error, 0, "not JSON: expected %s at character %zu",
                  counter.problem ? counter.problem : "the end", *used + 1);
        return NULL;
    }
    ty_json *nodes =
        calloc(counter.node_count + counter.string_bytes / sizeof *nodes + 1, sizeof *nodes);
    if (!nodes) {
        ty_out_of_memory(error);
        return NULL;
    }
    reader filler = {.cursor = text,
                     .end = end,
                     .nodes = nodes,
                     .strings = (char *)(nodes + counter.node_count)};
    read_value(&filler, NULL, 0);
    return nodes;
}

ty_json *ty_json_parse(const char *text, size_t length, ty_error *error) {
    size_t used;
    return parse((ty_span){text, length}, true, &used, error);
}

ty_json *ty_json_parse_prefix(const char *text, size_t length, size_t *used, ty_error *error) {
    return parse((ty_span){text, length}, false, used, error);
}

void ty_json_free(ty_json *root) { free(root); }

const ty_json *ty_json_first(const ty_json *parent) { return parent ? parent->first : NULL; }

const ty_json *ty_json_get(const ty_json *object, const char *key) {
    TY_JSON_EACH (member, object)
        if (member->key && strcmp(member->key, key) == 0)
            return member;
    return NULL;
}

const char *ty_json_get_string(const ty_json *object, const char *key) {
    const ty_json *value = ty_json_get(object, key);
    return value ? value->text : NULL;
}

static bool to_int(const ty_json *value, int low, int high, int *number) {
    if (!value || !value->is_integer || value->integer < low || value->integer > high)
        return false;
    *number = (int)value->integer;
    return true;
}

bool ty_json_get_int(const ty_json *object, const char *key, int low, int high, int *value) {
    return to_int(ty_json_get(object, key), low, high, value);
}

bool ty_json_is_true(const ty_json *object, const char *key) {
    const ty_json *value = ty_json_get(object, key);
    return value && value->type == TY_JSON_BOOL && value->integer;
}

bool ty_json_to_point(const ty_json *value, ty_point *point) {
    int x = 0, y = 0;
    if (!value || value->type != TY_JSON_ARRAY || value->count != 2 ||
        !to_int(value->first, -INT16_MAX, INT16_MAX, &x) ||
        !to_int(value->first->next, -INT16_MAX, INT16_MAX, &y))
        return false;
    *point = ty_at(x, y);
    return true;
}

bool ty_json_to_square(const ty_json *value, const ty_grid *grid, ty_point *square) {
    return ty_json_to_point(value, square) && ty_grid_holds(grid, *square);
}
