/* The files of a command that marks a class (--db, --csv and --report), and its progress bar.
 * `tournament` and `exercise mark` share these. */
#ifndef TY_CLI_COMMANDS_TOURNAMENT_FILES_H
#define TY_CLI_COMMANDS_TOURNAMENT_FILES_H

#include "cli/commands/bot_options.h"
#include "course/intake/class.h"
#include "course/store/database.h"
#include "runner/sandbox.h"

/* clang-format off */
#define TY_DUE_FLAG \
    {"--due", "TIME", "work after this is late, in a Blackboard or Gradescope download"}
/* clang-format on */

enum { TY_COURSE_FILES = 4 }; /* those three, and --roster */

/* Refuses, before any work, outputs that would replace one another or somebody's file, and files
 * that would give names away in an anonymous report. `class_path` is NULL if none is read. */
bool ty_cli_check_course_files(const ty_arguments *arguments, const char *class_path,
                               ty_error *error);
/* Opens or makes --db, waits for any other run on it to end, and claims it. Close it either way. */
bool ty_cli_open_results(const ty_arguments *arguments, const char *kind, const char *game,
                         ty_database *store, ty_error *error);
/* Keeps the class, the results and the report from programs in the sandbox. */
bool ty_cli_hide_course_files(const ty_arguments *arguments, const char *class_path,
                              ty_sandbox *sandbox, ty_error *error);
/* Fills in what the flags say of taking the class in. `own_files` is a zeroed list with room for
 * TY_COURSE_FILES and a NULL, which must outlive the intake. */
bool ty_cli_intake(const ty_arguments *arguments, const char *class_path,
                   const ty_bot_options *options, const char **own_files, ty_intake *intake,
                   ty_error *error);
/* Writes --csv, making its folder if need be. */
bool ty_cli_write_csv(const ty_arguments *arguments, ty_text *csv, ty_error *error);

/* A progress callback, whose context is a ty_progress that starts as {0}. A new `task` begins a new
 * bar, and a NULL one ends the last. */
void ty_cli_show_task(void *progress, const char *task, double done, double total);

#endif
