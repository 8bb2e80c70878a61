#include <stdio.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/exercise.h"
#include "cli/commands/exercise_options.h"
#include "cli/commands/tournament_class.h"
#include "cli/commands/tournament_files.h"
#include "course/report/exercise_pages.h"
#include "course/report/exercise_tables.h"
#include "system/clock.h"
#include "system/files.h"

typedef struct session {
    const ty_arguments *arguments;
    ty_bot_options options;
    const char *own_files[TY_COURSE_FILES + 1];
    uint64_t seed;
    ty_database store;
    ty_roster *roster;
    ty_gradebook gradebook;
    ty_progress progress;
    ty_marking marking;
} session;

static bool read_seed(session *run, ty_error *error) {
    if (!ty_flag_given(run->arguments, "--seed"))
        return true;
    run->marking.seed = &run->seed;
    if (!ty_cli_seed(run->arguments, &run->seed, error))
        return false;
    if (run->seed <= UINT32_MAX)
        fputs("A student could guess so small a seed; for marking, leave out --seed.\n", stderr);
    return true;
}

static bool set_up(session *run, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    const char *class_path = arguments->operands[2];
    ty_marking *marking = &run->marking;
    if (!ty_flag_given(arguments, "--db"))
        return ty_reject(error, 0,
                         "write \"tileyard exercise mark GAME CLASS --db FILE\", where CLASS holds "
                         "the submissions and FILE is to keep the results");
    if (!ty_path_exists(class_path))
        return ty_reject(error, 0, "there is no folder or archive of submissions called %s",
                         class_path);
    if (!ty_cli_check_course_files(arguments, class_path, error) ||
        !ty_cli_roster(arguments, &run->roster, error) || !read_seed(run, error) ||
        !ty_cli_case_limit(arguments, &marking->limit_ms, error) ||
        !ty_bot_options_read(&run->options, arguments, TY_OFFICIAL, error))
        return false;
    marking->store = &run->store;
    marking->memory_mb = run->options.limits.memory_mb;
    marking->intake.progress = ty_cli_show_task;
    marking->intake.context = &run->progress;
    return ty_cli_intake(arguments, class_path, &run->options, run->own_files, &marking->intake,
                         error) &&
           ty_cli_open_results(arguments, "exercise", marking->assignment->game->name, &run->store,
                               error) &&
           ty_cli_hide_course_files(arguments, class_path, run->options.sandbox, error);
}

static const ty_gradebook *gradebook_of(const session *run) {
    return run->roster ? &run->gradebook : NULL;
}

static bool print_marks(session *run, ty_error *error) {
    const bool json = ty_flag_given(run->arguments, "--json");
    ty_text out = {0};
    ty_text_add(&out, json ? "{" : "");
    (json ? ty_marking_write_json : ty_marking_write_table)(&run->marking, &out);
    ty_cli_class_notes(run->arguments, &run->store, gradebook_of(run), &out);
    if (json)
        ty_text_add(&out, "}\n");
    else
        ty_text_printf(&out, "\nChecked now: %d of %d submissions, on %d cases.\n",
                       run->marking.checked_now, run->marking.submissions.count,
                       run->marking.suite.count);
    const bool ok = ty_cli_print(&out, error);
    ty_text_free(&out);
    return ok;
}

static bool write_csv(session *run, ty_error *error) {
    if (run->roster)
        return ty_cli_write_csv(run->arguments, &run->gradebook.csv, error);
    ty_text csv = {0};
    ty_marking_write_csv(&run->marking, &csv);
    const bool ok = ty_cli_write_csv(run->arguments, &csv, error);
    ty_text_free(&csv);
    return ok;
}

static bool write_report(session *run, const char *path, ty_error *error) {
    ty_report_folder folder;
    bool ok = ty_report_folder_open(&folder, path, error) &&
              ty_marking_write_pages(&run->marking, gradebook_of(run), &folder, error) &&
              ty_database_check(&run->store, error);
    ok = ty_report_folder_close(&folder, ok, error);
    if (ok)
        fprintf(stderr,
                "Your page is %s/private/index.html. Only %s/index.html has no names in it.\n",
                path, path);
    return ok;
}

/* Nothing is written until everyone has a mark, so no gradebook is ever half true. */
static bool announce(session *run, ty_error *error) {
    const char *report = ty_flag_value(run->arguments, "--report");
    ty_cli_warn_of_unchecked(&run->marking.suite);
    return (!run->roster ||
            ty_marking_fill_gradebook(&run->marking, run->roster, &run->gradebook, error)) &&
           (!ty_flag_given(run->arguments, "--csv") || write_csv(run, error)) &&
           (!report || write_report(run, report, error)) && print_marks(run, error);
}

int ty_exercise_mark(const ty_arguments *arguments, const ty_assignment *assignment) {
    ty_error error = {0};
    session run = {.arguments = arguments, .marking.assignment = assignment};
    bool ok = set_up(&run, &error);
    ty_catch_interrupts();
    ok = ok && ty_marking_run(&run.marking, &error);
    ty_cli_show_task(&run.progress, NULL, 0, 0);
    ok = ok && announce(&run, &error);
    ty_gradebook_free(&run.gradebook);
    ty_roster_free(run.roster);
    ty_marking_free(&run.marking);
    ty_bot_options_free(&run.options);
    ty_database_close(&run.store);
    return ok ? 0 : ty_cli_stop(&error, "interrupted; the same command carries on from here");
}
