#include "tileyard/json.h"

#include <string.h>

static bool is_plain(char c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; }

static void add_quoted(ty_text *out, ty_span value) {
    const char *cursor = value.length ? value.data : "", *end = cursor + value.length;
    ty_text_add_char(out, '"');
    while (cursor < end) {
        const char *run = cursor;
        while (cursor < end && is_plain(*cursor))
            cursor++;
        ty_text_add_bytes(out, run, (size_t)(cursor - run));
        if (cursor == end)
            break;
        const uint32_t c = ty_utf8_next(&cursor, end);
        if (c == '"' || c == '\\')
            ty_text_printf(out, "\\%c", (char)c);
        else if (c < 0xa0 || c == 0x2028 || c == 0x2029) /* some readers end a line at these */
            ty_text_printf(out, "\\u%04x", (unsigned)c);
        else
            ty_text_add_codepoint(out, c);
    }
    ty_text_add_char(out, '"');
}

/* Keys and most strings are short and plain, and are quoted in a single pass. */
static void add_string(ty_text *out, const char *value) {
    enum { SHORT = 32 };
    if (!ty_text_reserve(out, SHORT + 2))
        return;
    char *end = out->data + out->length;
    int length = 0;
    for (; length < SHORT && is_plain(value[length]); length++)
        end[length + 1] = value[length];
    if (value[length] != '\0') {
        add_quoted(out, ty_span_of(value));
        return;
    }
    end[0] = end[length + 1] = '"';
    end[length + 2] = '\0';
    out->length += (size_t)length + 2;
}

/* A comma is due if the text so far ends with a value. */
static void begin_value(ty_text *out, const char *key) {
    const char last = out->length > 0 ? out->data[out->length - 1] : '[';
    if (last != '[' && last != '{' && last != ':' && last != ',' && last > ' ')
        ty_text_add_char(out, ',');
    if (key) {
        add_string(out, key);
        ty_text_add_char(out, ':');
    }
}

void ty_json_open(ty_text *out, const char *key, char bracket) {
    begin_value(out, key);
    ty_text_add_char(out, bracket);
}

void ty_json_close(ty_text *out, char bracket) { ty_text_add_char(out, bracket); }

void ty_json_raw(ty_text *out, const char *key, const char *json) {
    begin_value(out, key);
    ty_text_add(out, json);
}

void ty_json_int(ty_text *out, const char *key, int64_t value) {
    begin_value(out, key);
    ty_text_add_int(out, value);
}

void ty_json_bool(ty_text *out, const char *key, bool value) {
    ty_json_raw(out, key, value ? "true" : "false");
}

void ty_json_span(ty_text *out, const char *key, ty_span value) {
    begin_value(out, key);
    add_quoted(out, value);
}

void ty_json_string(ty_text *out, const char *key, const char *value) {
    begin_value(out, key);
    if (value)
        add_string(out, value);
    else
        ty_text_add(out, "null");
}

void ty_json_point(ty_text *out, const char *key, ty_point value) {
    ty_json_open(out, key, '[');
    ty_text_add_int(out, value.x);
    ty_text_add_char(out, ',');
    ty_text_add_int(out, value.y);
    ty_json_close(out, ']');
}

void ty_json_grid(ty_text *out, const char *key, const ty_grid *grid) {
    ty_json_open(out, key, '[');
    for (int y = 0; y < grid->height; y++)
        ty_json_span(out, NULL, (ty_span){grid->tiles + y * grid->width, (size_t)grid->width});
    ty_json_close(out, ']');
}

void ty_json_copy(ty_text *out, const char *key, const ty_json *value) {
    if (!value || value->type == TY_JSON_STRING) {
        ty_json_string(out, key, value ? value->text : NULL);
    } else if (value->type == TY_JSON_ARRAY || value->type == TY_JSON_OBJECT) {
        const bool object = value->type == TY_JSON_OBJECT;
        ty_json_open(out, key, object ? '{' : '[');
        TY_JSON_EACH (member, value)
            ty_json_copy(out, member->key, member);
        ty_json_close(out, object ? '}' : ']');
    } else {
        begin_value(out, key);
        ty_text_add_bytes(out, value->source.data, value->source.length);
    }
}
