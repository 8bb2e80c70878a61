/* Cutting a text into lines, and a line into cells. */
#include "engine/import/steps.h"

static bool next_character(ty_span *rest, ty_span *cell, int count) {
    const char *cursor = rest->data, *end = rest->data + rest->length;
    for (const char *after = cursor; after < end; cursor = after) {
        /* An accent or an emoji's variation selector belongs to the character before it. */
        const uint32_t c = ty_utf8_next(&after, end);
        if (!(c >= 0x300 && c <= 0x36F) && !(c >= 0xFE00 && c <= 0xFE0F) && count-- == 0)
            break;
    }
    *cell = (ty_span){rest->data, (size_t)(cursor - rest->data)};
    *rest = (ty_span){cursor, (size_t)(end - cursor)};
    return cell->length > 0;
}

int ty_count_characters(ty_span text) {
    int count = 0;
    for (ty_span character; text.length > 0 && next_character(&text, &character, 1);)
        count++;
    return count;
}

int ty_count_of(ty_span text, char c) {
    int count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == c;
    return count;
}

/* The closing quote of a quoted cell at the front of the text, or NULL. A quote that is itself a
 * square has no partner just before a separator. */
static const char *closing_quote(ty_span text, char separator) {
    if (text.length < 2 || separator == TY_ITEM_END ||
        !(text.data[0] == '"' || (text.data[0] == '\'' && text.data[1] != separator)))
        return NULL;
    for (size_t i = 1; i < text.length && i < TY_SYMBOL_SIZE; i++)
        if (text.data[i] == text.data[0] &&
            (i + 1 == text.length || text.data[i + 1] == separator || text.data[i + 1] == ' '))
            return text.data + i;
    return NULL;
}

bool ty_next_cell(ty_splitting splitting, ty_span *rest, ty_span *cell) {
    const char separator = splitting.separator;
    if (!rest->data)
        return false;
    if (!separator)
        return next_character(rest, cell, ty_max(splitting.characters, 1));
    ty_span ahead = *rest;
    while (ahead.length > 0 && ahead.data[0] == ' ')
        ahead = (ty_span){ahead.data + 1, ahead.length - 1};
    const char *close = closing_quote(ahead, separator);
    if (close)
        *rest = (ty_span){close, (size_t)(ahead.data + ahead.length - close)};
    if (separator == ' ')
        *cell = ty_span_word(rest);
    else
        ty_span_split(rest, separator, cell);
    if (close)
        *cell = (ty_span){ahead.data + 1, (size_t)(close - ahead.data - 1)};
    return separator != ' ' || close || cell->length > 0;
}

void ty_add_lines(ty_lines *lines, ty_span text, char ending, int first, int last) {
    for (ty_span line; lines->count < TY_COUNT(lines->line) && ty_span_split(&text, ending, &line);)
        lines->line[lines->count++] = (ty_line){line, ty_min(first++, last)};
}
