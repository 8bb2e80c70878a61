#include "tileyard/grid.h"
#include "tileyard/text.h"

#include <string.h>

enum { LONGEST_SHOWN = 60 };

static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static ty_span after(ty_span span, size_t count) {
    return count ? (ty_span){span.data + count, span.length - count} : span;
}

/* The longest start of the span, up to `limit` bytes, that doesn't split a character. */
static size_t whole_characters(ty_span span, size_t limit) {
    if (span.length <= limit)
        return span.length;
    while (limit > 0 && (span.data[limit] & 0xc0) == 0x80)
        limit--;
    return limit;
}

int ty_span_shown(ty_span span) { return (int)whole_characters(span, LONGEST_SHOWN); }

ty_span ty_span_of(const char *string) { return (ty_span){string, strlen(string)}; }

ty_span ty_span_trim(ty_span span) {
    while (span.length > 0 && is_blank(span.data[0]))
        span = after(span, 1);
    while (span.length > 0 && is_blank(span.data[span.length - 1]))
        span.length--;
    return span;
}

bool ty_span_equals(ty_span span, const char *string) {
    return strlen(string) == span.length &&
           (span.length == 0 || memcmp(span.data, string, span.length) == 0);
}

bool ty_span_is(ty_span span, const char *word) {
    for (size_t i = 0; i < span.length; i++)
        if (word[i] == '\0' || ty_lower(span.data[i]) != ty_lower(word[i]))
            return false;
    return word[span.length] == '\0';
}

bool ty_span_split(ty_span *rest, char separator, ty_span *part) {
    if (!rest->data)
        return false;
    const char *found = memchr(rest->data, separator, rest->length);
    *part = (ty_span){rest->data, found ? (size_t)(found - rest->data) : rest->length};
    *rest = found ? after(*rest, part->length + 1) : (ty_span){0};
    return true;
}

ty_span ty_span_word(ty_span *rest) {
    *rest = ty_span_trim(*rest);
    ty_span word = {rest->data ? rest->data : "", 0};
    while (word.length < rest->length && !is_blank(word.data[word.length]))
        word.length++;
    *rest = ty_span_trim(after(*rest, word.length));
    return word;
}

int ty_span_find(ty_span word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (ty_span_is(word, words[i]))
            return i;
    return -1;
}

bool ty_span_to_unsigned(ty_span span, uint64_t *value) {
    span = ty_span_trim(span);
    uint64_t total = 0;
    for (size_t i = 0; i < span.length; i++) {
        const unsigned digit = (unsigned)(span.data[i] - '0');
        if (digit > 9 || total > (UINT64_MAX - digit) / 10)
            return false;
        total = total * 10 + digit;
    }
    if (span.length > 0)
        *value = total;
    return span.length > 0;
}

bool ty_span_to_int(ty_span span, int64_t *value) {
    span = ty_span_trim(span);
    const bool negative = span.length > 0 && span.data[0] == '-';
    const bool has_sign = negative || (span.length > 0 && span.data[0] == '+');
    uint64_t size = 0;
    if (!ty_span_to_unsigned(after(span, has_sign), &size) || size > INT64_MAX)
        return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

bool ty_span_to_switch(ty_span span, bool *value) {
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};
    const int found = ty_span_find(ty_span_trim(span), words);
    if (found >= 0)
        *value = found % 2 == 1;
    return found >= 0;
}

bool ty_span_copy(ty_span span, char *out, size_t size) {
    const size_t length = whole_characters(span, size - 1);
    if (length > 0)
        memmove(out, span.data, length);
    out[length] = '\0';
    return length == span.length;
}

static bool take_char(ty_span *rest, const char *any_of) {
    *rest = ty_span_trim(*rest);
    if (rest->length == 0 || rest->data[0] == '\0' || !strchr(any_of, rest->data[0]))
        return false;
    *rest = after(*rest, 1);
    return true;
}

static bool take_coordinate(ty_span *rest, int16_t *coordinate) {
    *rest = ty_span_trim(*rest);
    size_t length = rest->length > 0 && rest->data[0] == '-';
    while (length < rest->length && rest->data[length] >= '0' && rest->data[length] <= '9')
        length++;
    int64_t value = 0;
    if (!ty_span_to_int((ty_span){rest->data, length}, &value) || value < -INT16_MAX ||
        value > INT16_MAX)
        return false;
    *coordinate = (int16_t)value;
    *rest = after(*rest, length);
    return true;
}

bool ty_span_point(ty_span *rest, ty_point *point) {
    ty_span left = *rest;
    ty_point read = {0, 0};
    const bool bracketed = take_char(&left, "([");
    if (!take_coordinate(&left, &read.x) || !take_char(&left, ",") ||
        !take_coordinate(&left, &read.y) || (bracketed && !take_char(&left, ")]")))
        return false;
    *point = read;
    *rest = ty_span_trim(left);
    return true;
}

bool ty_span_to_hex(ty_span span, uint64_t *value) {
    static const char digits[] = "0123456789abcdef";
    uint64_t total = 0;
    if (span.length == 0 || span.length > 2 * sizeof total)
        return false;
    for (size_t i = 0; i < span.length; i++) {
        const char *digit = memchr(digits, ty_lower(span.data[i]), sizeof digits - 1);
        if (!digit)
            return false;
        total = total << 4 | (uint64_t)(digit - digits);
    }
    *value = total;
    return true;
}

char *ty_span_duplicate(ty_span span) {
    char *copy = malloc(span.length + 1);
    if (copy)
        ty_span_copy(span, copy, span.length + 1);
    return copy;
}
