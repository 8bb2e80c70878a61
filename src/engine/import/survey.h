/* What each line of a text looks like. Rows are as wide as each other and keep to a few symbols;
 * titles, comments and headers do neither. */
#ifndef TY_ENGINE_IMPORT_SURVEY_H
#define TY_ENGINE_IMPORT_SURVEY_H

#include "engine/import/steps.h"

enum { MANY_KINDS = 8, BUCKETS = 4096, SMALLEST_LEVEL = 5 };

typedef enum line_kind { EMPTY, WORDS, ROW } line_kind;

/* What one line's cells are like. */
typedef struct profile {
    int cells;
    int first, end;             /* the cells from the first that is not blank to the last */
    int typed_first, typed_end; /* likewise, but a cell with a space in it counts */
    int filled, single;         /* the cells that are not blank, and those of one character */
    int kinds, buckets[MANY_KINDS + 1]; /* the different cells, by their hashes */
    int rare, longest_word;             /* cells that no other row has, and such letters running */
    bool is_plain; /* it has as few kinds as a map's row, and fewer than a sentence */
    bool has_inner_empty;
    bool has_false_quotes; /* as in ',#,', which is three cells and not one */
    line_kind kind;
} profile;

/* All of the lines, as one way of splitting shows them. */
typedef struct survey {
    const ty_line *lines;
    int count;
    ty_splitting splitting;
    int lines_with[BUCKETS];           /* how many plain lines have each cell, by its hash */
    bool blank_is_cell, empty_is_cell; /* a space, and nothing between two separators */
    bool spaces_are_squares;           /* so an editor may have stripped some off a row */
    bool was_row[TY_MAX_SHEET_LINES];  /* when read character by character */
    int width;                         /* of most rows */
    int side;                          /* the widest row, which a square grid is as high as */
    profile of[TY_MAX_SHEET_LINES];
} survey;

/* Settles how the lines are split, unless the user has, and fills in the rest of the survey. */
void ty_survey_lines(survey *file, const ty_legend *legend);
/* A short line is more likely a size or a stray mark than a row. */
bool ty_is_stub(const survey *file, int line);

#endif
