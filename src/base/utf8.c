/* Reading and writing UTF-8, the only encoding inside Tileyard. */
#include "base/utf8.h"

#include <string.h>

enum {
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    NO_BREAK_SPACE = 0xa0,
    DOS_END_OF_FILE = 0x1a
};
enum { HIGH_SURROGATE = 0xd800, PAST_SURROGATES = 0xe000 };

size_t ty_utf8_encode(uint32_t codepoint, char bytes[TY_UTF8_MAX]) {
    if (codepoint > 0x10ffff || (codepoint >= HIGH_SURROGATE && codepoint < PAST_SURROGATES))
        codepoint = REPLACEMENT;
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int extra = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    bytes[0] = (char)(leads[extra] | codepoint >> 6 * extra);
    for (int i = 1; i <= extra; i++)
        bytes[i] = (char)(0x80 | ((codepoint >> 6 * (extra - i)) & 0x3f));
    return (size_t)extra + 1;
}

void ty_text_add_codepoint(ty_text *text, uint32_t codepoint) {
    char bytes[TY_UTF8_MAX];
    ty_text_add_bytes(text, bytes, ty_utf8_encode(codepoint, bytes));
}

uint32_t ty_utf8_next(const char **cursor, const char *end) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    const int extra = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (extra == 0 || bytes[0] > 0xf4 || end - *cursor < extra)
        return REPLACEMENT;
    uint32_t codepoint = bytes[0] & (0x3fU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT;
        codepoint = codepoint << 6 | (bytes[i] & 0x3fU);
    }
    if (codepoint < least[extra] || codepoint > 0x10ffff ||
        (codepoint >= HIGH_SURROGATE && codepoint < PAST_SURROGATES))
        return REPLACEMENT;
    *cursor += extra;
    return codepoint;
}

/* Besides control codes, the characters that reorder the rest of a line. */
static bool is_control(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

void ty_text_add_printable(ty_text *text, const char *string) {
    const char *end = string + strlen(string);
    while (string < end) {
        const uint32_t c = ty_utf8_next(&string, end);
        ty_text_add_codepoint(text, is_control(c) || c == REPLACEMENT ? '?' : c);
    }
}

static bool reject_bytes(uint32_t c, int line, ty_error *error) {
    if (c == 0)
        return ty_reject(error, line,
                         "this is not text, as it holds a zero byte; if it is UTF-16, save it as "
                         "UTF-8, or add --encoding utf-16le to the command");
    return ty_reject(error, line,
                     "this line is not UTF-8 text; save the file as UTF-8, or name its encoding "
                     "in the command, as in --encoding windows-1252");
}

bool ty_text_tidy(ty_text *out, ty_span text, ty_error *error) {
    if (text.length == 0)
        return true;
    const char *cursor = text.data, *end = cursor + text.length;
    for (int line = 1; cursor < end;) {
        const char *start = cursor;
        const uint32_t c = ty_utf8_next(&cursor, end);
        if (c == 0 || (c == REPLACEMENT && cursor - start == 1))
            return reject_bytes(c, line, error);
        if (c == '\r' && cursor < end && *cursor == '\n')
            cursor++;
        if (c == '\r' || c == '\n') {
            ty_text_add_char(out, '\n');
            line++;
        } else if (c == NO_BREAK_SPACE) {
            ty_text_add_char(out, ' ');
        } else if (c != BYTE_ORDER_MARK && !(c == DOS_END_OF_FILE && cursor == end)) {
            ty_text_add_bytes(out, start, (size_t)(cursor - start));
        }
    }
    return !out->failed || ty_out_of_memory(error);
}

bool ty_span_line(ty_span *rest, ty_span *line) {
    if (!rest->data)
        return false;
    *line = (ty_span){rest->data, 0};
    while (line->length < rest->length && line->data[line->length] != '\n' &&
           line->data[line->length] != '\r')
        line->length++;
    const char *ending = line->data + line->length;
    const size_t left = rest->length - line->length;
    const size_t skipped = left >= 2 && ending[0] == '\r' && ending[1] == '\n' ? 2 : 1;
    *rest = left > 0 ? (ty_span){ending + skipped, left - skipped} : (ty_span){0};
    return true;
}
