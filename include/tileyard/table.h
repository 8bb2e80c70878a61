/* A foreign grid as plain cells, before any game has said what they mean. */
#ifndef TILEYARD_TABLE_H
#define TILEYARD_TABLE_H

#include "tileyard/sheet.h"

enum {
    TY_MAX_SYMBOLS = 256,
    TY_SYMBOL_SIZE = 32,
    TY_BLANK = 0, /* the symbol of a space, an empty cell and the end of a short row */
    TY_MAX_FACTS = 4096
};

/* One of the different things that cells hold: "#", "88" or "grass". */
typedef struct ty_symbol {
    char text[TY_SYMBOL_SIZE];
    int count;
    ty_point first;
} ty_symbol;

/* Start it as {0}, and free it whether or not reading succeeded. */
typedef struct ty_table {
    int width, height;
    ty_text cells; /* a symbol's index for each square, row after row */
    ty_symbol symbols[TY_MAX_SYMBOLS];
    int symbol_count;
    int row_lines[TY_MAX_SIDE];   /* in the file; 0 if unknown */
    int row_lengths[TY_MAX_SIDE]; /* before short rows were filled up */
    bool by_character;            /* the rows had no separators */
    ty_sheet facts;               /* what else the file says, such as "start: 3,4" or "name: Pit" */
    uint8_t lookup[4 * TY_MAX_SYMBOLS]; /* a hash table of the symbols */
} ty_table;

static inline int ty_table_area(const ty_table *table) { return table->width * table->height; }

static inline int ty_table_symbol(const ty_table *table, int square) {
    return (uint8_t)table->cells.data[square];
}

/* Building: a row, its cells, the next row and so on, and then ty_table_finish, which fills short
 * rows with blanks and folds a single row of n times n cells into a square. */
bool ty_table_add_row(ty_table *table, int line, ty_error *error);
bool ty_table_add_cell(ty_table *table, ty_span text, ty_error *error);
bool ty_table_add_fact(ty_table *table, const char *key, const char *value, ty_error *error);
bool ty_table_finish(ty_table *table, ty_text *notes, ty_error *error);
void ty_table_free(ty_table *table);

/* The index of the symbol with this text, or -1. */
int ty_table_find(const ty_table *table, ty_span text);
/* The first row that is shorter than the widest, or -1. */
int ty_table_short_row(const ty_table *table);

/* What a user has said about how rows are split. Zero it to have that worked out. */
typedef struct ty_splitting {
    char separator;    /* ' ' stands for any run of blanks */
    int characters;    /* in a cell, where there is no separator */
    char not_these[8]; /* characters that are cells, and so can't be the separator */
} ty_splitting;

typedef struct ty_line {
    ty_span text;
    int number;
} ty_line;

/* Finds the grid in decoded text: plain rows, separated cells, or a list in brackets as Python,
 * C and JSON write it. Titles, comments, headers and row numbers are left out, with a note. */
bool ty_table_read(ty_table *table, ty_span text, const ty_splitting *splitting, ty_text *notes,
                   ty_error *error);
/* The same for rows that are already apart. */
bool ty_table_read_lines(ty_table *table, const ty_line *lines, int count,
                         const ty_splitting *splitting, ty_text *notes, ty_error *error);
/* Where every cell of a table of characters was typed as "x " or, with `doubled`, as something
 * like "xx" or "[]", makes each such group one cell. */
bool ty_table_narrow(ty_table *table, bool doubled, ty_text *notes, ty_error *error);

/* Adds a line to the notes, which may be NULL. */
void ty_note(ty_text *notes, const char *format, ...) TY_PRINTF(2, 3);

#endif
