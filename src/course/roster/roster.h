/* A course site's list of students, or a teacher's own (docs/teachers/gradebooks.md). */
#ifndef TY_COURSE_ROSTER_ROSTER_H
#define TY_COURSE_ROSTER_ROSTER_H

#include "course/roster/headings.h"
#include "course/roster/table.h"

typedef struct ty_roster {
    ty_text text; /* in UTF-8 */
    bool needs_byte_order_mark;
    ty_csv table;
    int header;         /* its row, or -1 for a bare list */
    int full_marks_row; /* Canvas's "Points Possible", or -1 */
    int width;
    ty_column_kind *kinds;
    int *students, student_count; /* their rows */
    bool is_from_site;
    int mark_column; /* it is `width` if the column is to be added */
    ty_text mark_heading;
    double full_mark;
    char decimal_point;
} ty_roster;

void ty_roster_free(ty_roster *roster);

/* The first column of a kind, or -1. */
int ty_roster_column(const ty_roster *roster, ty_column_kind kind);
/* Appends the name in a row, which may be spread over several columns. */
void ty_roster_name(const ty_roster *roster, int row, ty_text *out);
/* The id in a cell, which for Moodle's "Participant 1204" is the number. */
const char *ty_roster_id(const ty_roster *roster, int row, int column);
bool ty_roster_has_id(const ty_roster *roster, int row);

#endif
