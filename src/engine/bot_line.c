#include "engine/bot_line.h"

#include <ctype.h>

/* Each brace that never closes costs a reading of the rest of the line. */
enum { MAX_UNCLOSED_BRACES = 32 };

bool ty_has_type(const ty_json *object, const char *type) {
    const char *given = ty_json_get_string(object, "type");
    return given && strcmp(given, type) == 0;
}

static bool is_message(const ty_json *object) {
    return ty_has_type(object, "ready") || ty_has_type(object, "what-if") ||
           ty_json_get(object, "actions");
}

/* These two copy the piece that starts the text, mended, and return its length. */
static size_t copy_string(ty_span text, ty_text *out) {
    size_t length = 1;
    ty_text_add_char(out, '"');
    for (bool escaped = false; length < text.length;) {
        const char c = text.data[length++];
        ty_text_add_char(out, (unsigned char)c < ' ' ? ' ' : c);
        if (c == '"' && !escaped)
            break;
        escaped = c == '\\' && !escaped;
    }
    return length;
}

static size_t copy_word(ty_span text, ty_text *out) {
    static const char *const no_numbers[] = {"Infinity", "-Infinity", "inf",       "-inf",
                                             "NaN",      "-NaN",      "undefined", NULL};
    ty_span word = {text.data, 1};
    while (word.length < text.length && isalpha((unsigned char)text.data[word.length]))
        word.length++;
    if (ty_span_find(word, no_numbers) >= 0)
        ty_text_add(out, "null");
    else
        ty_text_add_bytes(out, word.data, word.length);
    return word.length;
}

/* Copies from the brace that starts the text to its partner. 0 if it has none. */
static size_t copy_object(ty_span text, ty_text *out) {
    int depth = 0;
    for (size_t at = 0; at < text.length;) {
        const ty_span rest = {text.data + at, text.length - at};
        const char c = rest.data[0];
        if (c == '"') {
            at += copy_string(rest, out);
        } else if (c == '-' || isalpha((unsigned char)c)) {
            at += copy_word(rest, out);
        } else {
            ty_text_add_char(out, c);
            at++;
            depth += (c == '{') - (c == '}');
            if (depth == 0)
                return at;
        }
    }
    return 0;
}

static ty_bot_line search(ty_span line) {
    ty_bot_line found = {0};
    const char *at = line.data, *end = line.data + line.length;
    for (int unclosed = 0; unclosed < MAX_UNCLOSED_BRACES && (at = memchr(at, '{', end - at));) {
        ty_bot_line next = {0};
        const size_t length = copy_object((ty_span){at, (size_t)(end - at)}, &next.mended);
        next.is_among_prints = length < line.length;
        if (length > 0)
            next.object = ty_json_parse(next.mended.data, next.mended.length, NULL);
        if (is_message(next.object)) {
            ty_bot_line_free(&found);
            found = next;
        } else {
            ty_bot_line_free(&next);
        }
        unclosed += length == 0;
        at += length > 0 ? length : 1;
    }
    return found;
}

ty_bot_line ty_bot_line_read(ty_span line) {
    line = ty_span_trim(line);
    if (line.length == 0)
        return (ty_bot_line){0};
    ty_json *whole = line.data[0] == '{' ? ty_json_parse(line.data, line.length, NULL) : NULL;
    return whole ? (ty_bot_line){whole} : search(line);
}

void ty_bot_line_free(ty_bot_line *found) {
    ty_json_free(found->object);
    ty_text_free(&found->mended);
}
