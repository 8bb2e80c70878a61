/* A user's text as a cell of a table: in a terminal, or in a spreadsheet. */
#ifndef TY_COURSE_REPORT_CELLS_H
#define TY_COURSE_REPORT_CELLS_H

#include "system/letters.h"

/* Appends it made safe for a terminal, and then spaces up to `width` columns. */
void ty_add_padded(ty_text *out, const char *text, int width);
/* Appends a comma, and then the text in quotes, so that no spreadsheet takes it for a formula. */
void ty_add_csv_cell(ty_text *out, const char *text);

#endif
