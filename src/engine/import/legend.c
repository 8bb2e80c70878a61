/* --legend: reading one, applying it to a table, and writing one to suggest. */
#include <string.h>

#include "engine/import/cells.h"
#include "tileyard/import.h"

enum { WIDEST_CELL = 8 };

static const char example[] = "a legend reads like wall=#,floor=space,start=@0:1";

/* For the characters that a shell or the legend itself would take for something else. */
static const struct {
    const char *name, *text;
} spellings[] = {{"space", " "},     {"comma", ","}, {"equals", "="},
                 {"semicolon", ";"}, {"quote", "'"}, {"tab", "\t"},
                 {"slash", "/"},     {"blank", " "}, {"backslash", "\\"}};

static ty_span spelt_out(ty_span value) {
    for (int i = 0; i < TY_COUNT(spellings); i++)
        if (ty_span_is(value, spellings[i].name))
            return ty_span_of(spellings[i].text);
    return value;
}

/* The length of a "role=" at the front of the text, or 0. */
static size_t role_length(const char *text) {
    size_t length = strspn(text, " "), letters = 0;
    for (; ty_is_letter(text[length]) || text[length] == '_'; length++)
        letters++;
    length += strspn(text + length, " ");
    return letters > 1 && text[length] == '=' ? length + 1 : 0;
}

static size_t square_length(const char *text, ty_point *square) {
    static const char digits[] = "0123456789";
    const size_t across = text[0] == '@' ? strspn(text + 1, digits) : 0;
    if (across == 0 || (text[across + 1] != ':' && text[across + 1] != ','))
        return 0;
    const size_t down = strspn(text + across + 2, digits);
    int64_t x, y;
    if (!ty_span_to_int((ty_span){text + 1, across}, &x) ||
        !ty_span_to_int((ty_span){text + across + 2, down}, &y) || x > INT16_MAX || y > INT16_MAX)
        return 0;
    *square = ty_at((int)x, (int)y);
    return across + down + 2;
}

/* A value's first character is always its own, so that wall=, and floor== mean what they say. */
static const char *take_value(const char *text, struct ty_legend_entry *entry) {
    size_t length = square_length(text, &entry->square);
    entry->is_square = length > 0;
    if (!entry->is_square && *text && !(*text == ',' && role_length(text + 1)))
        length = 1 + strcspn(text + 1, ",");
    entry->value = spelt_out(ty_span_trim((ty_span){text, length}));
    text += length + strspn(text + length, " ");
    return text + (*text == ',');
}

static bool set_splitting(ty_splitting *splitting, ty_span value, ty_error *error) {
    int64_t characters = 1;
    if (ty_span_is(value, "none") || ty_span_to_int(value, &characters)) {
        splitting->characters = characters >= 1 && characters <= WIDEST_CELL ? (int)characters : 0;
    } else if (value.length == 1) {
        splitting->separator = value.data[0];
    }
    return splitting->characters || splitting->separator ||
           ty_reject(error, 0,
                     "--legend: split takes a separator such as comma, or the number of "
                     "characters in a cell, from 1 to %d",
                     WIDEST_CELL);
}

static void protect_character(ty_splitting *splitting, ty_span value) {
    const size_t used = strlen(splitting->not_these);
    if (value.length == 1 && strchr(",;/|:[{", value.data[0]) &&
        !strchr(splitting->not_these, value.data[0]))
        splitting->not_these[used] = value.data[0];
}

bool ty_legend_parse(ty_legend *legend, const char *text, ty_error *error) {
    memset(legend, 0, sizeof *legend);
    struct ty_legend_entry entry = {0};
    while (text && text[strspn(text, " ")]) {
        /* Without a role of its own, a value shares the one before: wall=+,-,| */
        const size_t length = role_length(text);
        if (length)
            entry.role = ty_span_trim((ty_span){text, length - 1});
        else if (entry.role.length == 0)
            return ty_reject(error, 0, "--legend: \"%.*s\" has no role; %s",
                             TY_SPAN(ty_span_of(text)), example);
        text = take_value(text + length, &entry);
        if (ty_span_is(entry.role, "split")) {
            if (!set_splitting(&legend->splitting, entry.value, error))
                return false;
            continue;
        }
        if (legend->count == TY_MAX_LEGEND)
            return ty_reject(error, 0, "--legend has more than %d entries", TY_MAX_LEGEND);
        protect_character(&legend->splitting, entry.value);
        legend->entries[legend->count++] = entry;
    }
    return true;
}

static bool reject_role(const ty_reading *reading, ty_span role, ty_error *error) {
    const char *names[TY_MAX_MEANINGS + 1] = {0};
    const ty_meaning *meanings = reading->game->importer->meanings;
    for (int i = 0; meanings[i].name; i++)
        names[i] = meanings[i].name;
    return ty_reject_unknown(error, 0, "--legend role", role, names);
}

static bool give_meaning(ty_reading *reading, int symbol, int meaning, ty_error *error) {
    const ty_meaning *meanings = reading->game->importer->meanings;
    const int known = reading->meaning_of[symbol];
    if (known == TY_UNKNOWN || known == meaning) {
        reading->meaning_of[symbol] = meaning;
        return true;
    }
    /* Something may stand on plain ground, and two things may share a square. */
    const int object = meanings[meaning].is_object ? meaning : known;
    const int other = object == meaning ? known : meaning;
    if (!meanings[object].is_object || (other != 0 && !meanings[other].is_object))
        return ty_reject(error, 0, "--legend: \"%s\" can't be both %s and %s",
                         ty_symbol_name(reading->table, symbol), meanings[known].name,
                         meanings[meaning].name);
    reading->meaning_of[symbol] = object;
    if (other != 0) {
        reading->placed[other] = true;
        reading->squares[other] = reading->table->symbols[symbol].first;
    }
    return true;
}

/* Gives the meaning to each symbol that the text names, counting them in `found`. In a grid of
 * wide cells, "M" also names "MG". */
static bool name_symbols(ty_reading *reading, ty_span text, int meaning, int *found,
                         ty_error *error) {
    const ty_table *table = reading->table;
    const int exact = ty_table_find(table, ty_span_trim(text));
    if (exact >= 0) {
        *found += table->symbols[exact].count > 0;
        return give_meaning(reading, exact, meaning, error);
    }
    const bool is_number = text.data[0] >= '0' && text.data[0] <= '9';
    for (int symbol = 1; symbol < table->symbol_count; symbol++) {
        const char *cell = table->symbols[symbol].text;
        if (strncmp(cell, text.data, text.length) != 0 ||
            reading->meaning_of[symbol] != TY_UNKNOWN ||
            (is_number && cell[text.length] != text.data[0]))
            continue;
        reading->meaning_of[symbol] = meaning;
        ++*found;
    }
    return true;
}

static bool apply_symbols(ty_reading *reading, ty_span value, int meaning, int *found,
                          ty_error *error) {
    const int before = *found;
    if (!name_symbols(reading, value, meaning, found, error))
        return false;
    if (*found > before || !reading->table->by_character)
        return true;
    /* wall=+-| lists three characters. */
    for (ty_span cell; ty_next_cell(&(ty_splitting){0}, &value, &cell);)
        if (cell.data[0] != ' ' && !name_symbols(reading, cell, meaning, found, error))
            return false;
    return true;
}

static bool apply_square(ty_reading *reading, int meaning, ty_point square, ty_error *error) {
    const ty_meaning *role = &reading->game->importer->meanings[meaning];
    const ty_table *table = reading->table;
    if (!role->is_object)
        return ty_reject(error, 0, "--legend: %s takes a character, not a square", role->name);
    if (square.x >= table->width || square.y >= table->height)
        return ty_reject(error, 0,
                         "--legend: %s=@%d:%d is off the grid, which is %d by %d from 0:0",
                         role->name, square.x, square.y, table->width, table->height);
    reading->placed[meaning] = true;
    reading->squares[meaning] = square;
    return !role->key || ty_sheet_add_square(reading->sheet, role->key, square) ||
           ty_out_of_memory(error);
}

static bool reject_absent(const ty_reading *reading, const struct ty_legend_entry *entry,
                          ty_error *error) {
    const ty_table *table = reading->table;
    ty_text present = {0};
    for (int symbol = 0; symbol < table->symbol_count; symbol++)
        if (table->symbols[symbol].count > 0)
            ty_text_printf(&present, " %s", ty_symbol_name(table, symbol));
    const ty_span value = ty_span_trim(entry->value).length ? entry->value : ty_span_of("space");
    ty_reject(error, table->row_lines[0], "--legend says %.*s=%.*s, but the grid has only:%s",
              TY_SPAN(entry->role), TY_SPAN(value), ty_text_string(&present));
    ty_text_free(&present);
    return false;
}

bool ty_legend_apply(const ty_legend *legend, ty_reading *reading, ty_error *error) {
    const ty_importer *importer = reading->game->importer;
    int found[TY_MAX_MEANINGS] = {0};
    for (int i = 0; i < legend->count; i++) {
        const struct ty_legend_entry *entry = &legend->entries[i];
        const int meaning = ty_meaning_find(importer, entry->role);
        if (meaning == TY_UNKNOWN)
            return reject_role(reading, entry->role, error);
        const bool is_first = found[meaning] == 0;
        found[meaning] += entry->is_square;
        if (entry->is_square
                ? !apply_square(reading, meaning, entry->square, error)
                : !apply_symbols(reading, entry->value, meaning, &found[meaning], error))
            return false;
        /* The user's symbol outweighs a square that the file gave. */
        if (is_first && !entry->is_square && found[meaning] > 0)
            reading->placed[meaning] = false;
    }
    /* One legend may serve many files, so a symbol can be absent: unless that leaves a symbol
     * unexplained, which smells of a typing mistake. */
    bool unexplained = false;
    for (int symbol = 0; symbol < reading->table->symbol_count; symbol++)
        unexplained |=
            reading->table->symbols[symbol].count > 0 && reading->meaning_of[symbol] == TY_UNKNOWN;
    for (int i = 0; unexplained && i < legend->count; i++)
        if (found[ty_meaning_find(importer, legend->entries[i].role)] == 0)
            return reject_absent(reading, &legend->entries[i], error);
    return true;
}

const char *ty_symbol_name(const ty_table *table, int symbol) {
    const char *text = symbol == TY_BLANK ? " " : table->symbols[symbol].text;
    for (int i = 0; i < TY_COUNT(spellings); i++)
        if (strcmp(text, spellings[i].text) == 0 && text[0] != '/')
            return spellings[i].name;
    return text;
}

static void add_within_quotes(ty_text *out, const char *text) {
    for (; *text; text++)
        if (*text == '\'')
            ty_text_add(out, "'\\''");
        else
            ty_text_add_char(out, *text);
}

static void write_role(const ty_reading *reading, int meaning, const char **joint, ty_text *out) {
    const ty_table *table = reading->table;
    const char *role = reading->game->importer->meanings[meaning].name;
    bool named = false;
    for (int symbol = 0; symbol < table->symbol_count; symbol++) {
        if (reading->meaning_of[symbol] != meaning || table->symbols[symbol].count == 0)
            continue;
        ty_text_printf(out, "%s%s=", *joint, role);
        add_within_quotes(out, ty_symbol_name(table, symbol));
        *joint = ",";
        named = true;
    }
    if (reading->placed[meaning] && !named) {
        const ty_point at = reading->squares[meaning];
        ty_text_printf(out, "%s%s=@%d:%d", *joint, role, at.x, at.y);
        *joint = ",";
    }
}

void ty_reading_write_legend(const ty_reading *reading, ty_text *out) {
    const char *joint = "";
    ty_text_add(out, "--legend '");
    for (int meaning = 0; reading->game->importer->meanings[meaning].name; meaning++)
        write_role(reading, meaning, &joint, out);
    ty_text_add_char(out, '\'');
}
