/* What each line of a text looks like. Rows are as wide as each other and keep to a few symbols;
 * titles, comments and headers do neither. */
#ifndef TY_ENGINE_IMPORT_SURVEY_H
#define TY_ENGINE_IMPORT_SURVEY_H

#include "engine/import/steps.h"

enum { BUCKETS = 4096 };

typedef enum line_kind { EMPTY, WORDS, ROW } line_kind;

/* What one line's cells are like. */
typedef struct profile {
    int cells, filled;
    int first, end;       /* from the first cell that is not blank to the last */
    int typed, typed_end; /* like `filled` and `end`, but a cell with a space in it counts */
    int kinds;            /* of different cells */
    int rare, word; /* the cells that no other row has, and the most letters running in them */
    char sign;      /* that its last cell starts with */
    bool has_digit;
    line_kind kind;
} profile;

/* All of the lines, as one way of splitting shows them. */
typedef struct survey {
    const ty_lines *lines;
    ty_splitting splitting;
    int rows_with[BUCKETS], last_seen[BUCKETS], visit; /* for each cell, by its hash */
    bool has_blanks;                                   /* inside the rows, so they are squares */
    bool has_empties; /* likewise, with nothing between two separators */
    int width;        /* of most rows */
    int doubtful_gap; /* the line after it, if it could part two levels or halve one; or 0 */
    profile of[TY_MAX_SHEET_LINES + 2]; /* so that every line has two below it */
} survey;

/* Settles how the lines are split, unless the user has, and fills in the rest of the survey. */
void ty_survey_lines(survey *file, const ty_legend *legend);

#endif
