/* Files with real names that an earlier command left in the folder of an anonymous report. */
#ifndef TY_COURSE_REPORT_LEFTOVERS_H
#define TY_COURSE_REPORT_LEFTOVERS_H

#include "runner/paths.h"

/* Finds a gradebook, a roster or a results file in the part that is meant to be published. */
bool ty_report_find_names(const char *report, ty_path *found);

#endif
