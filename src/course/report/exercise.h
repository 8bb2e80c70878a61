/* A class's marks for an exercise: in a terminal, as JSON, in a spreadsheet, in a roster and as
 * pages. */
#ifndef TY_COURSE_REPORT_EXERCISE_H
#define TY_COURSE_REPORT_EXERCISE_H

#include "course/exercise/marking.h"
#include "course/report/folder.h"
#include "course/roster/gradebook.h"

void ty_marking_write_table(const ty_marking *marking, ty_text *out);
/* Appends members to an open object. */
void ty_marking_write_json(const ty_marking *marking, ty_text *out);
/* With no roster, the book's `csv` becomes a table of Tileyard's own. */
bool ty_marking_fill_gradebook(const ty_marking *marking, const ty_roster *roster,
                               ty_gradebook *book, ty_error *error);

/* A front page with no names, and under private/ the teacher's page and one for each student.
 * `book` is NULL without a roster. */
bool ty_marking_write_pages(const ty_marking *marking, const ty_gradebook *book,
                            ty_report_folder *folder, ty_error *error);

#endif
