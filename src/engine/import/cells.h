/* Cutting lines into cells, and telling a grid's rows from the text around them. */
#ifndef TY_ENGINE_IMPORT_CELLS_H
#define TY_ENGINE_IMPORT_CELLS_H

#include "tileyard/table.h"

/* Takes the next cell off `rest`, without any quotes. False once the last is taken. */
bool ty_next_cell(const ty_splitting *splitting, ty_span *rest, ty_span *cell);

typedef struct ty_line_profile {
    int cells;
    int kinds;  /* of cell; counting stops early in a line with many */
    bool plain; /* it has as few kinds as a map's row, and fewer than a sentence */
    int filled; /* the cells that are not blank */
    int single; /* those of one character */
} ty_line_profile;

ty_line_profile ty_profile_line(const ty_splitting *splitting, ty_span line);
/* The number of cells that the most plain lines have. */
int ty_usual_width(const ty_line_profile *profiles, int count);
/* Cuts off what stands beside the rows. `profiles` is room for one a line. */
void ty_cut_margins(ty_line *lines, int count, ty_line_profile *profiles, ty_text *notes);

/* Settles how the lines are split, unless the user has. `profiles` is room for one a line. */
ty_splitting ty_choose_splitting(const ty_line *lines, int count, const ty_splitting *given,
                                 ty_line_profile *profiles);

/* Moves the lines that make up the grid to the front. Returns their number, or -1 if memory ran
 * out. */
int ty_pick_rows(ty_line *lines, int count, const ty_splitting *splitting, ty_text *notes);

typedef enum ty_literal_outcome {
    TY_NO_LITERAL,
    TY_LITERAL_READ,
    TY_LITERAL_BAD
} ty_literal_outcome;

/* Reads a grid that is written as a list in brackets. */
ty_literal_outcome ty_read_literal(ty_table *table, ty_span text, const ty_splitting *splitting,
                                   ty_text *notes, ty_error *error);

static inline bool ty_is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

#endif
