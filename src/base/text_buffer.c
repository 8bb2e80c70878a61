#include "tileyard/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

bool ty_text_grow(ty_text *text, size_t extra) {
    if (text->failed)
        return false;
    size_t capacity = text->capacity ? text->capacity : FIRST_CAPACITY;
    while (capacity - text->length <= extra && capacity <= SIZE_MAX / 2)
        capacity *= 2;
    char *data = capacity - text->length > extra ? realloc(text->data, capacity) : NULL;
    if (!data) {
        text->failed = true;
        return false;
    }
    text->data = data;
    text->capacity = capacity;
    return true;
}

const char *ty_text_string(const ty_text *text) { return text->data ? text->data : ""; }

/* Observations are mostly small numbers, and printf is several times slower. */
void ty_text_add_int(ty_text *text, int64_t value) {
    if (value >= 0 && value < 100) {
        if (value >= 10)
            ty_text_add_char(text, (char)('0' + value / 10));
        ty_text_add_char(text, (char)('0' + value % 10));
        return;
    }
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *--first = '-';
    ty_text_add_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

void ty_text_vprintf(ty_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0 || !ty_text_reserve(text, (size_t)length))
        return;
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void ty_text_printf(ty_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void ty_text_truncate(ty_text *text, size_t length) {
    if (length >= text->length)
        return;
    text->length = length;
    text->data[length] = '\0';
}

void ty_text_clear(ty_text *text) {
    ty_text_truncate(text, 0);
    text->failed = false;
}

void ty_text_free(ty_text *text) {
    free(text->data);
    *text = (ty_text){0};
}
