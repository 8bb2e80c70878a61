/* What the pages of a tournament's report are made from. */
#ifndef TY_COURSE_REPORT_PAGES_H
#define TY_COURSE_REPORT_PAGES_H

#include <stdio.h>

#include "course/report/html.h"
#include "course/roster/gradebook.h"
#include "course/tournament/standings.h"

typedef struct ty_site {
    ty_report_folder *folder;
    ty_database *store;
    const ty_standings *standings;
    const ty_gradebook *gradebook; /* NULL without a roster */
    int replays;                   /* for each bot, its troubled and lost games first */
    ty_span player;                /* tileyard.html, or empty if this build has none */
    void (*progress)(void *context, const char *task, double done, double total);
    void *context;
} ty_site;

static inline void ty_site_page_open(const ty_site *site, const char *title, const char *home,
                                     ty_text *out) {
    const ty_standings *standings = site->standings;
    char subject[256];
    snprintf(subject, sizeof subject, "%s %s%s", standings->game->title,
             standings->round_count ? "season · " : "tournament",
             standings->round_count ? standings->rounds[standings->round].text : "");
    ty_page_open(subject, title, home, out);
    if (!standings->finished)
        ty_text_add(out, "<p class=\"warning\">This tournament is unfinished, so nothing here is "
                         "final.</p>\n");
}

/* A link from the front page to a bot's own. */
static inline void ty_site_link_bot(const ty_site *site, int row, ty_text *out) {
    ty_html(out, "<a href=\"bots/$i.html\"><bdi>$t</bdi></a>", row + 1,
            site->standings->rows[row].shown);
}

#endif
