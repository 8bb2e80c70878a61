/* Stored replays, as a report may show them. */
#ifndef TY_COURSE_REPORT_REPLAYS_H
#define TY_COURSE_REPORT_REPLAYS_H

#include "course/report/pages.h"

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

#endif
