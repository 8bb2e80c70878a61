/* The report on an exercise: a front page with no names, the teacher's page, and a page for each
 * student. The last two are under private/. */
#ifndef TY_COURSE_REPORT_EXERCISE_PAGES_H
#define TY_COURSE_REPORT_EXERCISE_PAGES_H

#include "course/exercise/marking.h"
#include "course/report/folder.h"
#include "course/roster/gradebook.h"

/* `book` is NULL without a roster. */
bool ty_marking_write_pages(const ty_marking *marking, const ty_gradebook *book,
                            ty_report_folder *folder, ty_error *error);

#endif
