/* A tournament as a static site. All but private/ may be published:
 *
 *     index.html                standings, what changed, and the cross table
 *     final.html                the knockout, if there was one
 *     bots/N.html, replays/     each bot's history and games, without logs or notes
 *     private/index.html        the organiser's page: real names, flags, reasons
 *     private/students/NAME/    one student's own bundle, with their logs and notes
 */
#ifndef TY_COURSE_REPORT_SITE_H
#define TY_COURSE_REPORT_SITE_H

#include "course/report/pages.h"

/* Writes every page into the site's open folder. */
bool ty_site_write(const ty_site *site, ty_error *error);

#endif
