/* A tournament as a static site. All but private/ may be published:
 *
 *     index.html                standings and cross table
 *     bots/N.html, replays/     each bot's games, without logs or notes
 *     private/index.html        the organiser's page: real names, flags, reasons
 *     private/students/NAME/    one student's own bundle, with their logs and notes
 */
#ifndef TY_COURSE_REPORT_REPORT_H
#define TY_COURSE_REPORT_REPORT_H

#include "course/tournament/standings.h"

typedef struct ty_site {
    const char *folder;
    ty_database *store;
    const ty_standings *standings;
    int replays;    /* for each bot, its troubled and lost games first */
    ty_span player; /* tileyard.html, or empty if this build has none */
    void (*progress)(void *context, const char *task, double done, double total);
    void *context;
} ty_site;

/* Refuses a folder where a report would overwrite anything but an earlier report. */
bool ty_site_check(const char *folder, ty_error *error);
bool ty_site_write(const ty_site *site, ty_error *error);

#endif
