/* What separates a row's cells. A comma or a bar may as well be a wall, so a separator has to
 * earn its place: it must cut nearly every row into the same number of short, recurring cells. */
#include "engine/import/cells.h"

#include <string.h>

#include "tileyard/random.h"

enum { FEW_KINDS = 4, MANY_KINDS = 8, COUNTED_KINDS = 24 };

static const char separators[] = "\t,;/|: ";

static bool is_quote(char c) { return c == '"' || c == '\''; }

/* The length of a quoted cell at the front of the text, or 0 if there is none. */
static size_t quoted_length(ty_span text, char separator) {
    if (text.length < 2 || !is_quote(text.data[0]))
        return 0;
    const size_t reach = text.length < TY_SYMBOL_SIZE ? text.length : TY_SYMBOL_SIZE;
    for (size_t i = 1; i < reach; i++) {
        const bool last = i + 1 == text.length;
        if (text.data[i] == text.data[0] &&
            (last || text.data[i + 1] == separator || text.data[i + 1] == ' '))
            return i + 1;
    }
    return 0;
}

static void skip(ty_span *text, size_t length) {
    text->data += length;
    text->length -= length;
}

static bool next_separated(char separator, ty_span *rest, ty_span *cell) {
    if (!rest->data)
        return false;
    ty_span ahead = *rest;
    while (ahead.length && ahead.data[0] == ' ')
        skip(&ahead, 1);
    const size_t quoted = quoted_length(ahead, separator);
    if (quoted) {
        *cell = (ty_span){ahead.data + 1, quoted - 2};
        skip(&ahead, quoted);
        *rest = ahead;
    }
    if (separator == ' ') {
        if (!quoted)
            *cell = ty_span_word(rest);
        return quoted || cell->length > 0;
    }
    const char *end = memchr(rest->data, separator, rest->length);
    if (!quoted)
        *cell = (ty_span){rest->data, end ? (size_t)(end - rest->data) : rest->length};
    if (end)
        skip(rest, (size_t)(end - rest->data) + 1);
    else
        *rest = (ty_span){0};
    return true;
}

/* An emoji's variation selector or an accent belongs to the character before it. */
static bool joins_previous(uint32_t codepoint) {
    return (codepoint >= 0xFE00 && codepoint <= 0xFE0F) ||
           (codepoint >= 0x300 && codepoint <= 0x36F);
}

bool ty_next_cell(const ty_splitting *splitting, ty_span *rest, ty_span *cell) {
    if (splitting->separator)
        return next_separated(splitting->separator, rest, cell);
    if (rest->length == 0)
        return false;
    const char *cursor = rest->data, *end = rest->data + rest->length;
    for (int i = 0; i < ty_max(splitting->characters, 1) && cursor < end; i++) {
        ty_utf8_next(&cursor, end);
        const char *after = cursor;
        if (cursor < end && (*cursor & 0x80) && joins_previous(ty_utf8_next(&after, end)))
            cursor = after;
    }
    *cell = (ty_span){rest->data, (size_t)(cursor - rest->data)};
    skip(rest, cell->length);
    return true;
}

static bool is_one_character(ty_span text) {
    const char *cursor = text.data;
    ty_utf8_next(&cursor, text.data + text.length);
    return cursor == text.data + text.length;
}

ty_line_profile ty_profile_line(const ty_splitting *splitting, ty_span line) {
    ty_line_profile profile = {0};
    uint64_t seen[COUNTED_KINDS];
    bool has_long_cell = false;
    for (ty_span cell; ty_next_cell(splitting, &line, &cell); profile.cells++) {
        cell = ty_span_trim(cell);
        has_long_cell |= cell.length >= TY_SYMBOL_SIZE;
        profile.filled += cell.length > 0;
        profile.single += cell.length > 0 && is_one_character(cell);
        if (profile.kinds == COUNTED_KINDS)
            continue;
        const uint64_t hash = ty_hash_bytes(0, cell.data, cell.length);
        int kind = 0;
        while (kind < profile.kinds && seen[kind] != hash)
            kind++;
        if (kind == profile.kinds)
            seen[profile.kinds++] = hash;
    }
    profile.plain = profile.filled > 0 && !has_long_cell &&
                    profile.kinds <= ty_clamp(profile.cells / 2, FEW_KINDS, MANY_KINDS);
    return profile;
}

int ty_usual_width(const ty_line_profile *profiles, int count) {
    uint16_t lines_with[TY_MAX_SIDE + 1] = {0};
    int usual = 0;
    for (int i = 0; i < count; i++) {
        const int cells = profiles[i].cells;
        if (!profiles[i].plain)
            continue;
        if (cells > TY_MAX_SIDE)
            return cells;
        /* Weighed by cells, so that a few short notes don't outvote a few long rows. */
        if (++lines_with[cells] * cells > lines_with[usual] * usual)
            usual = cells;
    }
    return usual;
}

static bool has_double_space(ty_span line) {
    line = ty_span_trim(line);
    for (size_t i = 1; i < line.length; i++)
        if (line.data[i] == ' ' && line.data[i - 1] == ' ')
            return true;
    return false;
}

typedef struct votes {
    int even, ragged; /* lines with the usual number of cells, and others that it splits */
    int against;      /* lines that look like rows, but that it doesn't split as the rest */
    int mixed;        /* even lines with more than one kind of cell */
    int filled, single;
    size_t length; /* of an even line */
} votes;

static votes count_votes(const ty_line *lines, int count, const ty_line_profile *profiles,
                         char separator, int width) {
    votes tally = {0};
    for (int i = 0; i < count; i++)
        if (profiles[i].plain && profiles[i].cells == width) {
            tally.even++;
            tally.mixed += profiles[i].kinds > 1;
            tally.length = lines[i].text.length;
        }
    for (int i = 0; i < count; i++) {
        const ty_line_profile *line = &profiles[i];
        if (line->plain && line->cells > 1) {
            tally.filled += line->filled;
            tally.single += line->single;
        }
        if (line->cells == width || line->filled == 0)
            continue;
        /* Rows of one length but with different numbers of words have spaces for floor. */
        const bool near = separator == ' '
                              ? abs(line->cells - width) <= 2 && !has_double_space(lines[i].text) &&
                                    lines[i].text.length != tally.length
                              : line->cells > 1;
        if (line->plain && near)
            tally.ragged++;
        else if (lines[i].text.length * 3 >= tally.length * 2)
            tally.against += ty_profile_line(&(ty_splitting){0}, lines[i].text).plain;
    }
    return tally;
}

static bool splits_well(const ty_line *lines, int count, char separator,
                        ty_line_profile *profiles) {
    const ty_splitting splitting = {.separator = separator};
    for (int i = 0; i < count; i++)
        profiles[i] = ty_profile_line(&splitting, lines[i].text);
    const int width = ty_usual_width(profiles, count);
    /* A frame of bars cuts every row in three. */
    if (width < (separator == '|' ? 5 : separator == ' ' ? 3 : 2))
        return false;
    const votes tally = count_votes(lines, count, profiles, separator, width);
    /* A sign that only ends each row doesn't separate anything. */
    if (tally.filled * 2 < (tally.even + tally.ragged) * 3)
        return false;
    const int odd = tally.ragged + tally.against;
    const bool even = tally.even * 3 >= odd * 7 || (odd == 1 && tally.even > 1);
    const bool all_single = tally.single * 20 >= tally.filled * 19;
    if (separator == ' ')
        return tally.against == 0 && tally.even > tally.ragged && tally.mixed * 3 >= tally.even &&
               (tally.even > 1 || all_single);
    return even || (all_single && tally.against * 5 <= tally.even + tally.ragged);
}

static bool occurs(const ty_line *lines, int count, char c) {
    for (int i = 0; i < count; i++) {
        const ty_span text = ty_span_trim(lines[i].text);
        if (text.length && memchr(text.data, c, text.length))
            return true;
    }
    return false;
}

ty_splitting ty_choose_splitting(const ty_line *lines, int count, const ty_splitting *given,
                                 ty_line_profile *profiles) {
    if (given->separator || given->characters)
        return *given;
    for (const char *separator = separators; *separator; separator++)
        if (!strchr(given->not_these, *separator) && occurs(lines, count, *separator) &&
            splits_well(lines, count, *separator, profiles))
            return (ty_splitting){.separator = *separator};
    return (ty_splitting){.characters = 1};
}
