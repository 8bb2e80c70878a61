/* The steps from someone else's text to a level. Its lines are found (find_grid.c), if need be in
 * JSON or a program (code.c, code_rows.c). They lose their margins (margins.c), are told from
 * titles (survey.c) and become rows (rows.c) of a table (table.c, narrow.c). The user's legend
 * (legend.c), the file's facts and a game's importer then make a level of that (reading.c). */
#ifndef TY_ENGINE_IMPORT_STEPS_H
#define TY_ENGINE_IMPORT_STEPS_H

#include "tileyard/import.h"
#include "tileyard/json.h"

enum { TY_SMALLEST_SIDE = 5 /* of a grid that is told by its looks */, TY_ITEM_END = 0x1F };

typedef struct ty_splitting ty_splitting;

/* A NULL text is an empty legend. */
bool ty_legend_parse(ty_legend *legend, const char *text, ty_error *error);
/* Also gives a cell that holds a meaning's name that meaning. */
bool ty_legend_apply(ty_table *table);

/* To build a table, start it, set its cells, which are blank until then, and count its symbols.
 * `line` is where the grid starts. */
bool ty_table_start(ty_table *table, int width, int height, int line);
bool ty_table_set(ty_table *table, int square, ty_span text);
void ty_table_count(ty_table *table);
bool ty_table_add_fact(ty_table *table, ty_span key, ty_span value);
/* Where every cell of a table of characters was typed as "x " or, with `doubled`, as something
 * like "xx" or "[]", makes each such group one cell. */
bool ty_table_narrow(ty_table *table, bool doubled);

/* Fills the table from tidy text that ends in a NUL. What is left out gets a note. */
bool ty_find_grid(ty_table *table, ty_span text);
/* Like ty_json_parse, with the line of any fault, and with a limit that fits the largest level.
 * `used` gets the number of bytes before the fault. */
ty_json *ty_parse_json_file(ty_span text, size_t *used, ty_error *error);
/* A string's text, or a number as it was written; "" for anything else. */
ty_span ty_scalar_text(const ty_json *value);

typedef struct ty_line {
    ty_span text;
    int number;
} ty_line;

/* The lines that may be rows. All after `count` is about those that were found in code. */
typedef struct ty_lines {
    ty_line line[TY_MAX_SHEET_LINES];
    int count;
    ty_span source; /* from the first row to the last */
    size_t bytes;   /* of the code that the rows account for */
    int said_width; /* for cutting up a single row; or 0 */
    bool has_items; /* they were lists, and have TY_ITEM_END between their cells */
    bool is_sure;   /* they have a level's shape, and few kinds of cell */
    bool has_rival;
    int unclosed_line; /* of a bracket or a quote round them that is left open; or 0 */
} ty_lines;

/* Adds as many of the text's lines as fit, numbered from `first` up to `last` at most. */
void ty_add_lines(ty_lines *lines, ty_span text, char ending, int first, int last);
/* Finds the grid in JSON or a program. Its rows are written to `room`, which is as long
 * as the code. False if memory ran out. */
bool ty_find_rows_in_code(ty_span code, char *room, ty_lines *found);
/* Cuts the numbers and remarks that stand beside rows off the lines. */
void ty_cut_margins(ty_table *table, ty_line *lines, int count);
/* Fills the table from those of the lines that are rows. */
bool ty_read_rows(ty_table *table, const ty_lines *lines);
/* Takes the next cell off `rest`, without any quotes. False once the last is taken. */
bool ty_next_cell(ty_splitting splitting, ty_span *rest, ty_span *cell);
int ty_count_characters(ty_span text);
int ty_count_of(ty_span text, char c);

/* A level from a table whose game is chosen. */
ty_level *ty_table_to_level(ty_table *table, const char *const *overrides);

/* Unlike a banner or a list of squares. Of several such grids, the first is the level. */
static inline bool ty_has_level_shape(int width, int height) {
    return ty_min(width, height) >= TY_SMALLEST_SIDE &&
           ty_max(width, height) <= 3 * ty_min(width, height);
}

static inline bool ty_is_letter(char c) { return ty_lower(c) >= 'a' && ty_lower(c) <= 'z'; }

static inline ty_span ty_trim_end(ty_span text, const char *characters) {
    while (text.length > 0 && ty_is_one_of(text.data[text.length - 1], characters))
        text.length--;
    return text;
}

#endif
