/* Reading and writing UTF-8, the only encoding inside Tileyard. */
#include "tileyard/text.h"

#include <string.h>

enum { REPLACEMENT = 0xfffd, HIGH_SURROGATE = 0xd800, PAST_SURROGATES = 0xe000 };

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
