/* A bot's page: in public, or with its logs and notes in its student's own bundle. */
#ifndef TY_COURSE_REPORT_BOT_PAGE_H
#define TY_COURSE_REPORT_BOT_PAGE_H

#include "course/report/pages.h"

/* Writes the page, and the replays that it links to. `bundle` is the bundle's folder within the
 * report, or NULL for the public page. */
bool ty_bot_page_write(const ty_site *site, int row, const char *bundle, ty_error *error);

#endif
