/* A foreign grid as plain cells, before any game has said what they mean. */
#ifndef TILEYARD_TABLE_H
#define TILEYARD_TABLE_H

#include "tileyard/sheet.h"

enum {
    TY_MAX_SYMBOLS = 256,
    TY_SYMBOL_SIZE = 32,
    TY_BLANK = 0, /* the symbol of a space, an empty cell and the end of a short row */
    TY_MAX_FACTS = 10000
};

/* One of the different things that cells hold: "#", "88" or "grass". */
typedef struct ty_symbol {
    char text[TY_SYMBOL_SIZE];
    int count;
    ty_point first;
} ty_symbol;

/* Start it as zeros, on the heap, and release it with ty_table_free. */
typedef struct ty_table {
    int width, height;
    uint8_t cells[TY_MAX_SIDE * TY_MAX_SIDE]; /* each square's symbol, row after row */
    ty_symbol symbols[TY_MAX_SYMBOLS];
    int symbol_count;
    int row_lines[TY_MAX_SIDE];   /* in the file */
    int row_lengths[TY_MAX_SIDE]; /* before short rows were filled up */
    bool by_character;            /* the rows had no separators */
    bool has_size;                /* the file gave its size, so a single row is not folded */
    ty_sheet facts;               /* what else the file says, such as "start: 3,4" or "name: Pit" */
} ty_table;

/* Building: a row, its cells, the next row and so on, and then ty_table_finish, which fills short
 * rows with blanks and folds a single row of n times n cells into a square. */
bool ty_table_add_row(ty_table *table, int line, ty_error *error);
bool ty_table_add_cell(ty_table *table, ty_span text, ty_error *error);
bool ty_table_add_fact(ty_table *table, const char *key, const char *value, ty_error *error);
bool ty_table_finish(ty_table *table, ty_text *notes, ty_error *error);
void ty_table_free(ty_table *table);
/* Where every cell of a table of characters was typed as "x " or, with `doubled`, as something
 * like "xx" or "[]", makes each such group one cell. */
bool ty_table_narrow(ty_table *table, bool doubled, ty_text *notes, ty_error *error);

/* The index of the symbol with this text, or -1. */
int ty_table_find(const ty_table *table, ty_span text);
/* The first row that is shorter than the widest, or -1. */
int ty_table_short_row(const ty_table *table);

/* Adds a line to the notes, which may be NULL. */
void ty_note(ty_text *notes, const char *format, ...) TY_PRINTF(2, 3);

#endif
