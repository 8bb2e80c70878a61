/* Where a roster's marks go, and how they are written. */
#ifndef TY_COURSE_ROSTER_MARK_COLUMN_H
#define TY_COURSE_ROSTER_MARK_COLUMN_H

#include "course/roster/roster.h"

/* Sets the roster's mark column, full mark and decimal point. `wanted` may be NULL, and `out_of`
 * serves if the roster has no full mark. */
bool ty_choose_mark_column(ty_roster *roster, const char *wanted, double out_of, ty_error *error);
/* Reads 20, 12.5, 12,5 or 1,000.00. False for anything else. */
bool ty_read_mark(ty_span text, double *value);

#endif
