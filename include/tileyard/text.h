/* Growing strings, slices of strings, and UTF-8. */
#ifndef TILEYARD_TEXT_H
#define TILEYARD_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define TY_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define TY_PRINTF(pattern, first)
#endif

#define TY_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A string that grows; start it as {0}. If memory runs out, `failed` is set and later appends do
 * nothing, so one check at the end is enough. It may hold any bytes. */
typedef struct ty_text {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} ty_text;

/* Never NULL, and always ends in a NUL. */
const char *ty_text_string(const ty_text *text);

/* Makes room for `extra` more bytes and a NUL. Only growing is a call, because an observation is
 * written in a thousand small pieces. */
bool ty_text_grow(ty_text *text, size_t extra);
static inline bool ty_text_reserve(ty_text *text, size_t extra) {
    return (text->data && !text->failed && extra < text->capacity - text->length) ||
           (ty_text_grow(text, extra) && text->data);
}

static inline void ty_text_add_bytes(ty_text *text, const void *bytes, size_t length) {
    if (!ty_text_reserve(text, length))
        return;
    char *end = text->data + text->length;
    text->length += length;
    if (length > 0)
        memcpy(end, bytes, length);
    end[length] = '\0';
}

static inline void ty_text_add(ty_text *text, const char *string) {
    ty_text_add_bytes(text, string, strlen(string));
}

static inline void ty_text_add_char(ty_text *text, char c) { ty_text_add_bytes(text, &c, 1); }

void ty_text_add_int(ty_text *text, int64_t value);
void ty_text_add_codepoint(ty_text *text, uint32_t codepoint);
void ty_text_printf(ty_text *text, const char *format, ...) TY_PRINTF(2, 3);
void ty_text_vprintf(ty_text *text, const char *format, va_list arguments) TY_PRINTF(2, 0);
/* Appends a user's text with '?' for control characters and broken UTF-8. */
void ty_text_add_printable(ty_text *text, const char *string);
/* Shortens the text and keeps its memory. */
void ty_text_truncate(ty_text *text, size_t length);
void ty_text_clear(ty_text *text);
void ty_text_free(ty_text *text);

/* Reads one character and moves past it. A broken byte reads as U+FFFD. */
uint32_t ty_utf8_next(const char **cursor, const char *end);

enum { TY_UTF8_MAX = 4 };

/* Writes one character, without a NUL, and returns its length. */
size_t ty_utf8_encode(uint32_t codepoint, char bytes[TY_UTF8_MAX]);

/* For ASCII alone, whatever the locale. */
static inline char ty_lower(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

static inline bool ty_is_one_of(char c, const char *set) { return c && strchr(set, c); }

/* A part of a string that someone else owns. It need not end in a NUL. */
typedef struct ty_span {
    const char *data;
    size_t length;
} ty_span;

/* For printf's "%.*s". A long span is cut, so that a message keeps its ending. */
#define TY_SPAN(span) ty_span_shown(span), (span).data
int ty_span_shown(ty_span span);

ty_span ty_span_of(const char *string);
ty_span ty_span_trim(ty_span span);
bool ty_span_equals(ty_span span, const char *string);
/* Like ty_span_equals, in any letter case. */
bool ty_span_is(ty_span span, const char *word);
/* Takes what comes before the next `separator` off `rest`. False once the last part is taken. */
bool ty_span_split(ty_span *rest, char separator, ty_span *part);
/* Takes the next blank-separated word off `rest`; the word is empty if there is none. */
ty_span ty_span_word(ty_span *rest);
/* The word's index in a NULL-ended list, in any letter case, or -1. */
int ty_span_find(ty_span word, const char *const *words);
bool ty_span_to_int(ty_span span, int64_t *value);
bool ty_span_to_unsigned(ty_span span, uint64_t *value);
bool ty_span_to_hex(ty_span span, uint64_t *value);
/* Reads on/off, yes/no, true/false and 1/0. */
bool ty_span_to_switch(ty_span span, bool *value);
/* Copies as many whole characters as fit, with a NUL. Returns whether all did. */
bool ty_span_copy(ty_span span, char *out, size_t size);
/* A string to release with free(), or NULL if memory ran out. */
char *ty_span_duplicate(ty_span span);

/* Appends `did you mean "x"?` if a word in the NULL-ended list is close to the misspelt one, and
 * `use a, b or c` otherwise. */
void ty_text_add_advice(ty_text *text, ty_span misspelt, const char *const *words);

/* All of a text. It lasts until the text is changed. */
static inline ty_span ty_span_of_text(const ty_text *text) {
    return (ty_span){ty_text_string(text), text->length};
}

#endif
