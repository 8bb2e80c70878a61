/* A CSV file's cells, read with libcsv. Each remembers its place in the text, so that one can be
 * changed and the rest of the file kept byte for byte. */
#ifndef TY_COURSE_ROSTER_TABLE_H
#define TY_COURSE_ROSTER_TABLE_H

#include "tileyard/error.h"

typedef struct ty_csv_cell {
    size_t start, end; /* as written, with any quotes */
    size_t value;      /* where its text is in `values` */
} ty_csv_cell;

typedef struct ty_csv_row {
    int line, first_cell, count;
    int width; /* up to its last cell that isn't empty */
} ty_csv_row;

/* Start it as {0}, and free it whether or not it could be read. Empty rows are left out. */
typedef struct ty_csv {
    char delimiter;
    ty_csv_row *rows;
    int row_count, row_room;
    ty_csv_cell *cells;
    int cell_count, cell_room;
    ty_text values;
} ty_csv;

bool ty_csv_parse(ty_csv *table, ty_span text, char delimiter, ty_error *error);
void ty_csv_free(ty_csv *table);
/* Without blanks at its ends; "" outside the table. */
const char *ty_csv_value(const ty_csv *table, int row, int column);

/* A copy of a table's text in the making. */
typedef struct ty_csv_copy {
    const ty_csv *table;
    ty_span text;
    size_t copied;
    ty_text *out;
} ty_csv_copy;

/* Copies up to a cell and puts `value` in its place, lengthening a short row. Go down the rows. */
void ty_csv_replace(ty_csv_copy *copy, int row, int column, const char *value);
void ty_csv_finish(ty_csv_copy *copy);

#endif
