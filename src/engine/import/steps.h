/* The steps from someone else's text to a level. Source code is rewritten as JSON (code.c), JSON is
 * searched for rows (find_grid.c), and lines lose their margins (margins.c), are told from titles
 * (survey.c) and become rows (rows.c) of a table (table.c), which a game then reads (reading.c). */
#ifndef TY_ENGINE_IMPORT_STEPS_H
#define TY_ENGINE_IMPORT_STEPS_H

#include "tileyard/import.h"
#include "tileyard/json.h"

typedef struct ty_splitting ty_splitting;

/* A NULL text is an empty legend. */
bool ty_legend_parse(ty_legend *legend, const char *text, ty_error *error);
bool ty_legend_apply(ty_reading *reading, ty_error *error);

/* Building a table: a row, its cells, the next row and so on, and then ty_table_finish, which fills
 * short rows with blanks, and with `fold` makes a square of a single row of n times n cells. */
bool ty_table_add_row(ty_table *table, int line);
bool ty_table_add_cell(ty_table *table, ty_span text);
bool ty_table_add_fact(ty_table *table, ty_span key, ty_span value);
bool ty_table_finish(ty_table *table, bool fold);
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

/* Appends the brackets, strings and list items of source code as one JSON list, line for line.
 * Brackets that the code leaves open are closed, and counted in the result. */
typedef struct ty_code_summary {
    int unclosed, strings, bare_items, stray_quotes;
} ty_code_summary;
ty_code_summary ty_code_to_json(ty_span code, ty_text *out);

typedef struct ty_line {
    ty_span text;
    int number;
} ty_line;

/* Cuts the numbers and remarks that stand beside rows off the lines. */
bool ty_cut_margins(ty_table *table, ty_line *lines, int count);
/* Fills the table from those of the lines that are rows. */
bool ty_read_rows(ty_table *table, const ty_line *lines, int count);
/* Takes the next cell off `rest`, without any quotes. False once the last is taken. */
bool ty_next_cell(ty_splitting splitting, ty_span *rest, ty_span *cell);
int ty_count_characters(ty_span text);

/* A level from a finished table. */
ty_level *ty_import_as(const ty_game *game, ty_table *table, const char *const *overrides);

static inline bool ty_is_letter(char c) { return ty_lower(c) >= 'a' && ty_lower(c) <= 'z'; }
static inline bool ty_is_one_of(char c, const char *set) { return c && strchr(set, c); }

#endif
