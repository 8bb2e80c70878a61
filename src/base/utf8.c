/* UTF-8, and the other encodings that editors save in. */
#include "tileyard/text.h"

#include <string.h>

enum {
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    NO_BREAK_SPACE = 0xa0,
    DOS_END_OF_FILE = 0x1a
};
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, PAST_SURROGATES = 0xe000 };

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

/* Without a mark, UTF-16 shows as a zero byte beside each of the first ASCII letters. */
bool ty_is_utf16(const void *bytes, size_t length) {
    const uint8_t *b = bytes;
    if (length >= 2 && ((b[0] == 0xff && b[1] == 0xfe) || (b[0] == 0xfe && b[1] == 0xff)))
        return true;
    return length >= 4 && !b[0] != !b[1] && !b[0] == !b[2] && !b[1] == !b[3];
}

static uint32_t next_utf16(const char **cursor, const char *end, bool big_endian) {
    uint32_t units[2] = {0, 0};
    const uint8_t *b = (const uint8_t *)*cursor;
    if (end - *cursor < 2) {
        *cursor = end;
        return b[0] ? b[0] : '\n';
    }
    for (int i = 0; i < 2 && end - *cursor >= 2 * i + 2; i++)
        units[i] = (uint32_t)b[2 * i + !big_endian] << 8 | b[2 * i + big_endian];
    const bool paired =
        (units[0] & ~0x3ffU) == HIGH_SURROGATE && (units[1] & ~0x3ffU) == LOW_SURROGATE;
    *cursor += paired ? 4 : 2;
    return paired ? 0x10000 + ((units[0] & 0x3ff) << 10 | (units[1] & 0x3ff)) : units[0];
}

/* A byte that isn't part of a UTF-8 character is taken as Windows-1252, a superset of Latin-1. */
static uint32_t next_lenient(const char **cursor, const char *end) {
    static const uint16_t windows[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    const char *start = *cursor;
    const uint32_t c = ty_utf8_next(cursor, end);
    if (c != REPLACEMENT || *cursor - start > 1)
        return c;
    const uint8_t byte = (uint8_t)*start;
    return byte < 0xa0 ? windows[byte - 0x80] : byte;
}

bool ty_text_decode(ty_text *out, const void *bytes, size_t length) {
    if (length == 0)
        return true;
    const char *cursor = bytes, *end = cursor + length;
    const bool utf16 = ty_is_utf16(bytes, length);
    const bool big_endian = utf16 && (cursor[0] == 0 || (uint8_t)cursor[0] == 0xfe);
    bool after_return = false;
    while (cursor < end) {
        const uint32_t c =
            utf16 ? next_utf16(&cursor, end, big_endian) : next_lenient(&cursor, end);
        if (c == 0)
            return false;
        const bool skipped = c == BYTE_ORDER_MARK || (c == '\n' && after_return) ||
                             (c == DOS_END_OF_FILE && cursor == end);
        after_return = c == '\r';
        if (!skipped)
            ty_text_add_codepoint(out, c == '\r' ? '\n' : c == NO_BREAK_SPACE ? ' ' : c);
    }
    return true;
}
