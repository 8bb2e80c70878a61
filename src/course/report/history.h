/* A season on the pages: each entrant's history as a chart, and what changed. */
#ifndef TY_COURSE_REPORT_HISTORY_H
#define TY_COURSE_REPORT_HISTORY_H

#include "course/report/pages.h"

/* Two cells for the standings: the places gained since the last round, and a small chart. */
void ty_page_trend(const ty_site *site, const ty_standing *row, ty_text *out);
/* A section with the full chart, and its numbers. */
void ty_page_history(const ty_site *site, const ty_standing *row, ty_text *out);
/* A section on who is new, who changed their bot, and who moved the most. */
void ty_page_changes(const ty_site *site, ty_text *out);

#endif
