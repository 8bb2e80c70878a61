/* What `tournament` and `exercise mark` do alike: a class's results file, roster, gradebook, report
 * and progress bar. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_CLASS_H
#define TY_CLI_COMMANDS_TOURNAMENT_CLASS_H

#include "cli/commands/bot_options.h"
#include "course/intake/class.h"
#include "course/report/class_notes.h"

/* clang-format off */
#define TY_CLASS_FLAGS \
    {"--roster", "FILE", "the course site's list of students; --csv writes it again with marks"}, \
    {"--column", "NAME", "the roster's column to fill, where it has several"}, \
    {"--out-of", "N", "the full mark, if the roster gives none (default 100)"}, \
    {"--due", "TIME", "work after this is late, in a Blackboard or Gradescope download"}
/* clang-format on */

enum { TY_COURSE_FILES = 4 }; /* --db, --csv, --report and --roster */

/* Set `arguments` and zero the rest. Close it whether or not anything succeeded. */
typedef struct ty_class_run {
    const ty_arguments *arguments;
    ty_bot_options options;
    ty_database store;
    ty_roster *roster;        /* NULL without --roster */
    ty_gradebook gradebook;   /* without a roster, only its `csv` is used */
    const ty_gradebook *book; /* that one if there is a roster, and else NULL */
    ty_progress progress;
    const char *own_files[TY_COURSE_FILES + 1];
} ty_class_run;

/* Before any work, refuses outputs that would replace one another or somebody's file, and files
 * that would give names away in an anonymous report. Then it reads the roster. `class_path` is NULL
 * if no class is read. */
bool ty_class_run_check(ty_class_run *run, const char *class_path, ty_error *error);
/* Reads the flags for running programs and fills in `intake`. It then opens or makes --db, waits
 * for any other run on it to end, claims it, and hides the class's files from the sandbox. */
bool ty_class_run_open(ty_class_run *run, const char *kind, const ty_game *game,
                       const char *class_path, ty_intake *intake, ty_error *error);
void ty_class_run_close(ty_class_run *run, ty_cli_result *result);

/* Appends what was set aside and the remarks on the roster, as text or with --json as members of an
 * open object. They have real names, so with --anonymous they go to standard error instead. */
void ty_class_run_notes(ty_class_run *run, ty_text *out);
/* Writes the gradebook's `csv` to --csv, if that was given, making its folder if need be. */
bool ty_class_run_write_csv(ty_class_run *run, ty_error *error);

/* A progress callback, whose context is a ty_progress that starts as {0}. A new `task` begins a new
 * bar, and a NULL one ends the last. */
void ty_cli_show_task(void *progress, const char *task, double done, double total);

#endif
