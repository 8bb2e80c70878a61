/* --legend: reading one, applying it to a table, and writing one to suggest. */
#include <stdio.h>

#include "engine/import/steps.h"

enum { WIDEST_CELL = 8 };

typedef struct ty_legend_entry legend_entry;

/* For the characters that a shell or the legend itself would take for something else. */
static const char *const spellings[][2] = {{"space", " "},     {"comma", ","}, {"equals", "="},
                                           {"semicolon", ";"}, {"quote", "'"}, {"tab", "\t"},
                                           {"slash", "/"},     {"blank", " "}, {"backslash", "\\"}};

int ty_meaning_find(const ty_meaning *meanings, ty_span typed) {
    /* "Red base", "red-base" and "red_base" are one word. */
    char word[TY_SYMBOL_SIZE];
    ty_span_copy(typed, word, sizeof word);
    for (char *gap = word; (gap = strpbrk(gap, " -")) != NULL;)
        *gap = '_';
    for (int i = 0; meanings[i].name; i++) {
        bool found = ty_span_is(ty_span_of(word), meanings[i].name) ||
                     (meanings[i].key && ty_span_is(ty_span_of(word), meanings[i].key));
        for (ty_span rest = ty_span_of(meanings[i].aliases ? meanings[i].aliases : "");
             rest.length > 0;)
            found |= ty_span_is(ty_span_word(&rest), word);
        if (found)
            return i;
    }
    return TY_UNKNOWN;
}

/* The length of a "role=" at the front of the text, or 0. */
static size_t role_length(const char *text) {
    size_t length = strspn(text, " "), letters = 0;
    for (; ty_is_letter(text[length]) || text[length] == '_'; length++)
        letters++;
    length += strspn(text + length, " ");
    return letters > 1 && text[length] == '=' ? length + 1 : 0;
}

/* The length of an "@X:Y" or "@X,Y" at the front of the text, or 0. */
static size_t square_length(const char *text, ty_point *square) {
    char typed[TY_SYMBOL_SIZE] = "";
    if (text[0] == '@' && ty_is_one_of(text[1], "0123456789"))
        ty_span_copy(ty_span_of(text + 1), typed, sizeof typed);
    if (strchr(typed, ':'))
        *strchr(typed, ':') = ',';
    ty_span rest = ty_span_of(typed);
    return ty_span_point(&rest, square) && square->y >= 0 ? 1 + (size_t)(rest.data - typed) : 0;
}

/* A value's first character is always its own, so that wall=, and floor== mean what they say. */
static const char *take_value(const char *text, legend_entry *entry) {
    size_t length = square_length(text, &entry->square);
    entry->is_square = length > 0;
    if (!entry->is_square && *text && !(*text == ',' && role_length(text + 1)))
        length = 1 + strcspn(text + 1, ",");
    entry->value = ty_span_trim((ty_span){text, length});
    for (int i = 0; i < TY_COUNT(spellings); i++)
        if (ty_span_is(entry->value, spellings[i][0]))
            entry->value = ty_span_of(spellings[i][1]);
    text += length + strspn(text + length, " ");
    return text + (*text == ',');
}

static bool add_entry(ty_legend *legend, legend_entry entry, ty_error *error) {
    ty_splitting *splitting = &legend->splitting;
    const char sign = entry.value.length == 1 ? entry.value.data[0] : '\0';
    int64_t characters = 1;
    if (ty_span_is(entry.role, "split")) {
        if (ty_span_is(entry.value, "none") || ty_span_to_int(entry.value, &characters))
            splitting->characters =
                characters >= 1 && characters <= WIDEST_CELL ? (int)characters : 0;
        else
            splitting->separator = sign;
        return splitting->characters || splitting->separator ||
               ty_reject(error, 0,
                         "--legend: split takes a separator such as comma, or the number of "
                         "characters in a cell, from 1 to %d",
                         WIDEST_CELL);
    }
    if (legend->count == TY_MAX_LEGEND)
        return ty_reject(error, 0, "--legend has more than %d entries", TY_MAX_LEGEND);
    legend->is_cell[sign & 0x7F] = sign > ' ';
    legend->entries[legend->count++] = entry;
    return true;
}

bool ty_legend_parse(ty_legend *legend, const char *text, ty_error *error) {
    for (legend_entry entry = {0}; text && text[strspn(text, " ")];) {
        /* Without a role of its own, a value shares the one before: wall=+,-,| */
        const size_t length = role_length(text);
        if (length)
            entry.role = ty_span_trim((ty_span){text, length - 1});
        else if (entry.role.length == 0)
            return ty_reject(error, 0,
                             "--legend: \"%.60s\" has no role; a legend reads like "
                             "wall=#,floor=space,start=@0:1",
                             text);
        text = take_value(text + length, &entry);
        if (!add_entry(legend, entry, error))
            return false;
    }
    return true;
}

/* An object may stand on plain ground, and may cover another. */
static bool give_meaning(ty_table *table, ty_symbol *symbol, int meaning) {
    const ty_meaning *given = &table->meanings[meaning],
                     *known = &table->meanings[ty_max(symbol->meaning, 0)];
    if (symbol->meaning == TY_UNKNOWN ||
        (given->is_object && (symbol->meaning == 0 || known->may_be_covered)))
        symbol->meaning = meaning;
    return symbol->meaning == meaning ||
           (known->is_object && (meaning == 0 || given->may_be_covered)) ||
           ty_reject(table->error, 0, "--legend: \"%s\" can't be both %s and %s",
                     ty_symbol_name(symbol), known->name, given->name);
}

/* In a grid of characters, wall=+-| lists three. In a grid of wide cells, "M" also names "MG", and
 * "1" names "11" but not "12". */
static bool names_loosely(const ty_table *table, ty_span text, const ty_symbol *symbol) {
    const char *cell = symbol->text;
    if (!table->by_character)
        return symbol->meaning == TY_UNKNOWN && strncmp(cell, text.data, text.length) == 0 &&
               (!ty_is_one_of(cell[0], "0123456789") || cell[text.length] == cell[0]);
    for (ty_span character; ty_next_cell((ty_splitting){0}, &text, &character);)
        if (ty_span_equals(character, cell))
            return true;
    return false;
}

static bool apply_square(ty_table *table, int meaning, ty_point at) {
    const ty_meaning *role = &table->meanings[meaning];
    if (!role->is_object)
        return ty_reject(table->error, 0, "--legend: %s takes a character, not a square",
                         role->name);
    if (at.x >= table->width || at.y >= table->height)
        return ty_reject(table->error, 0,
                         "--legend: %s=@%d:%d is off the grid, which is %d by %d from 0:0",
                         role->name, at.x, at.y, table->width, table->height);
    return ty_table_put(table, meaning, at);
}

/* One legend may serve many files, so a symbol can be absent: unless that leaves a symbol
 * unexplained, which suggests a typing mistake. */
static bool reject_absent(ty_table *table, const legend_entry *entry) {
    ty_text present = {0};
    TY_EACH_SYMBOL (symbol, table)
        ty_text_printf(&present, " %s", ty_symbol_name(symbol));
    const ty_span value = ty_span_trim(entry->value).length ? entry->value : ty_span_of("space");
    ty_reject(table->error, table->row_lines[0],
              "--legend says %.*s=%.*s, but the grid has only:%s", TY_SPAN(entry->role),
              TY_SPAN(value), ty_text_string(&present));
    ty_text_free(&present);
    return false;
}

bool ty_legend_apply(ty_table *table) {
    const legend_entry *entries = table->legend.entries;
    const char *roles[TY_MAX_MEANINGS + 1] = {0};
    for (int i = 0; table->meanings[i].name; i++)
        roles[i] = table->meanings[i].name;
    bool found[TY_MAX_MEANINGS] = {0};
    int meanings[TY_MAX_LEGEND] = {0};
    for (int i = 0; i < table->legend.count; i++) {
        meanings[i] = ty_meaning_find(table->meanings, entries[i].role);
        if (meanings[i] == TY_UNKNOWN)
            return ty_reject_unknown(table->error, 0, "--legend role", entries[i].role, roles);
        const ty_symbol *exact = ty_table_find(table, ty_span_trim(entries[i].value));
        found[meanings[i]] |= entries[i].is_square;
        TY_EACH_SYMBOL (symbol, table) {
            const bool is_named =
                !entries[i].is_square &&
                (exact ? symbol == exact : names_loosely(table, entries[i].value, symbol));
            found[meanings[i]] |= is_named;
            if (is_named && !give_meaning(table, symbol, meanings[i]))
                return false;
        }
    }
    TY_EACH_SYMBOL (symbol, table)
        if (symbol->meaning == TY_UNKNOWN && symbol->text[0])
            symbol->meaning = ty_meaning_find(table->meanings, ty_span_of(symbol->text));
    for (int i = 0; i < table->legend.count; i++) {
        if (entries[i].is_square && !apply_square(table, meanings[i], entries[i].square))
            return false;
        if (!found[meanings[i]] && ty_symbol_meaning(table, TY_UNKNOWN))
            return reject_absent(table, &entries[i]);
    }
    return true;
}

const char *ty_symbol_name(const ty_symbol *symbol) {
    const char *text = symbol->text[0] ? symbol->text : " ";
    for (int i = 0; i < TY_COUNT(spellings); i++)
        if (strcmp(text, spellings[i][1]) == 0 && text[0] != '/')
            return spellings[i][0];
    return text;
}

ty_legend_text ty_table_legend(ty_table *table) {
    ty_text entries = {0};
    for (int meaning = 0; table->meanings[meaning].name; meaning++)
        TY_EACH_SYMBOL (symbol, table) {
            if (symbol->meaning != meaning)
                continue;
            ty_text_printf(&entries, ",%s=", table->meanings[meaning].name);
            for (const char *c = ty_symbol_name(symbol); *c; c++)
                ty_text_printf(&entries, *c == '\'' ? "'\\'%c" : "%c", *c);
        }
    ty_legend_text legend;
    snprintf(legend.text, sizeof legend.text, "--legend '%s'",
             entries.length ? entries.data + 1 : "");
    ty_text_free(&entries);
    return legend;
}
