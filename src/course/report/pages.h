/* What the pages of a tournament's report are made from, and their parts. */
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

typedef struct ty_shown_replay {
    int64_t game;
    const char *names[2]; /* by team */
    /* For a student's own copy: the bundle's folder, and the team whose notes stay in. */
    const char *bundle;
    int team;
} ty_shown_replay;

/* Appends the replay's text, and writes its file. `name` gets the file's path from the front page,
 * or from the bundle's. */
bool ty_replay_publish(const ty_site *site, const ty_shown_replay *replay, ty_text *text,
                       ty_path *name, ty_error *error);
/* Appends a stored game's replay as the public pages of an anonymous report would have it. */
bool ty_replay_write_anonymous(ty_database *store, int64_t game, ty_text *out, ty_error *error);

/* The standings with their interval bars, and the cross table. */
void ty_page_standings(const ty_site *site, ty_text *out);
void ty_page_cross_table(const ty_site *site, ty_text *out);
/* The submissions that played no games, if there are any. */
void ty_page_unranked(const ty_site *site, ty_text *out);

/* Two cells for the standings: the places gained since the last round, and a small chart. */
void ty_page_trend(const ty_site *site, const ty_standing *row, ty_text *out);
/* A section with the full chart, and its numbers. */
void ty_page_history(const ty_site *site, const ty_standing *row, ty_text *out);
/* A section on who is new, who changed their bot, and who moved the most. */
void ty_page_changes(const ty_site *site, ty_text *out);

/* Writes a bot's page, and the replays that it links to. `bundle` is the bundle's folder within the
 * report, or NULL for the public page. */
bool ty_bot_page_write(const ty_site *site, int row, const char *bundle, ty_error *error);

/* The final, as a bracket that plays one game after another. */
bool ty_final_page_write(const ty_site *site, ty_error *error);

#endif
