/* Which files a gradebook may be written over. Any list of students is a CSV file too, and it may
 * be the teacher's only copy. */
#ifndef TY_COURSE_ROSTER_REPLACING_H
#define TY_COURSE_ROSTER_REPLACING_H

#include "course/roster/roster.h"

/* Refuses a file unless it is one of Tileyard's own tables, or has the columns and the class of
 * `roster`, which may be NULL. */
bool ty_check_gradebook_replaceable(const char *path, const ty_roster *roster, ty_error *error);

#endif
