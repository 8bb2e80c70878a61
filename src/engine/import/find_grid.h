/* Finding the grid in someone else's text. Source code is rewritten as JSON (code.c), JSON is
 * searched for rows (find_grid.c), and lines lose their margins (margins.c), are cut into cells
 * (cells.c), are told from titles (survey.c) and become rows (rows.c). */
#ifndef TY_ENGINE_IMPORT_FIND_GRID_H
#define TY_ENGINE_IMPORT_FIND_GRID_H

#include "tileyard/import.h"
#include "tileyard/json.h"

/* Fills the table from tidy text that ends in a NUL. What is left out gets a note. */
bool ty_find_grid(ty_table *table, ty_span text, const ty_splitting *splitting, ty_text *notes,
                  ty_error *error);
/* Like ty_json_parse, with the line of any fault, and with a limit that fits the largest level.
 * `used` gets the number of bytes before the fault. */
ty_json *ty_parse_json_file(ty_span text, size_t *used, ty_error *error);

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
void ty_cut_margins(ty_line *lines, int count, ty_text *notes);
/* Whether most lines stand in brackets or quotes, which would pass for a column of squares. */
bool ty_are_rows_wrapped(const ty_line *lines, int count);
/* Fills the table from those of the lines that are rows. */
bool ty_read_rows(ty_table *table, const ty_line *lines, int count, const ty_splitting *splitting,
                  ty_text *notes, ty_error *error);
/* Takes the next cell off `rest`, without any quotes. False once the last is taken. */
bool ty_next_cell(const ty_splitting *splitting, ty_span *rest, ty_span *cell);
int ty_count_characters(ty_span text);

static inline bool ty_is_letter(char c) { return ty_lower(c) >= 'a' && ty_lower(c) <= 'z'; }
static inline bool ty_is_one_of(char c, const char *set) { return c && strchr(set, c); }

#endif
