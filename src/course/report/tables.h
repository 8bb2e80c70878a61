/* The standings with their interval bars, and the cross table. */
#ifndef TY_COURSE_REPORT_TABLES_H
#define TY_COURSE_REPORT_TABLES_H

#include "course/report/pages.h"

void ty_page_standings(const ty_site *site, ty_text *out);
void ty_page_cross_table(const ty_site *site, ty_text *out);
/* The submissions that played no games, if there are any. */
void ty_page_unranked(const ty_site *site, ty_text *out);

#endif
