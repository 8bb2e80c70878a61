/* Terrain from a bare grid or a spreadsheet: letters, words or digits. */
#include "tileyard/import.h"
#include "games/botmod/botmod.h"

static const ty_meaning meanings[] = {
    [BOTMOD_GRASS] = {"grass", "g green ground", 'G', .colour = 0x5FA84A},
    [BOTMOD_ROCKS] = {"rocks", "r rock stone brown", 'R', .colour = 0x8A6240},
    [BOTMOD_ICE] = {"ice", "i snow white", 'I', .colour = 0xEAF4FA},
    {"robot", "start bot player", 0, "robot", true, 0x2D6FC4},
    {"base", "camp base_camp", 0, "base", true, 0xC0392B},
    {"person", "survivor passenger", 0, "people", true, 0xB7791F},
    {0}};

/* Digits count through the terrains in the order of the price table, from 0 or from 1. */
static bool read_digits(ty_table *table) {
    const bool from_zero = ty_table_find(table, ty_span_of("0")),
               from_one = ty_table_find(table, ty_span_of("3"));
    int digits = 0;
    for (int terrain = 0; terrain < BOTMOD_TERRAINS; terrain++) {
        const char digit = (char)('0' + terrain + !from_zero);
        ty_symbol *symbol = ty_table_find(table, (ty_span){&digit, 1});
        if (symbol && symbol->meaning == TY_UNKNOWN) {
            symbol->meaning = terrain;
            digits++;
        }
    }
    if (digits > 0 && !from_zero && !from_one)
        return ty_reject(table->error, table->row_lines[0],
                         "grass, rocks and ice could be 0, 1, 2 or 1, 2, 3; for the second, add %s",
                         ty_table_legend(table).text);
    if (digits > 0)
        ty_note(table->notes, "assumed %s", ty_table_legend(table).text);
    return true;
}

static bool read_table(ty_table *table) {
    if ((table->legend.count == 0 && !read_digits(table)) || !ty_table_paint(table))
        return false;
    const bool has_base = ty_sheet_find(&table->sheet, "base") != NULL;
    const bool has_people = ty_sheet_find(&table->sheet, "people") != NULL;
    if (has_base && has_people)
        return true;
    return ty_reject(table->error, table->row_lines[0],
                     "this grid is terrain alone; say where things are with%s%s",
                     has_base ? "" : " --set base=X,Y",
                     has_people ? "" : " --set 'people=X,Y X,Y'");
}

static bool looks_right(const int *squares, int blanks) {
    (void)squares;
    return blanks == 0;
}

const ty_importer ty_botmod_importer = {meanings, .looks_right = looks_right, read_table};
