/* A tournament in three parts, so that its games can be played on other machines: plan, work and
 * store. They pass lines of JSON (docs/reference/distributed.md). */
#ifndef TY_COURSE_TOURNAMENT_DISTRIBUTED_H
#define TY_COURSE_TOURNAMENT_DISTRIBUTED_H

#include "course/tournament/record.h"
#include "course/tournament/setup.h"

/* Prints the text and empties it. */
typedef bool ty_line_printer(ty_text *text, ty_error *error);
/* Replaces `line` with the next one. False at the end. */
typedef bool ty_line_reader(ty_text *line);

/* Prints a line for each bundle, and then one for each planned game. */
bool ty_plan_print(const ty_tournament *tournament, ty_line_printer *print, ty_error *error);

typedef struct ty_worker {
    const char *bundles; /* a folder that holds HASH or HASH.zip for each bot */
    const ty_sandbox *sandbox;
    int jobs;
    ty_line_reader *read;
    ty_line_printer *print;
} ty_worker;

/* Plays each game line that it reads, and prints its result line. */
bool ty_worker_run(const ty_worker *worker, ty_error *error);

#endif
