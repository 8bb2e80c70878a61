#include <stdio.h>

#include "cli/commands/exercise.h"
#include "cli/commands/tournament_class.h"
#include "course/report/exercise.h"
#include "system/files.h"

enum { MOST_FLAG_BYTES = 2048 };

static bool read_seed(const ty_arguments *arguments, uint64_t *seed, ty_error *error) {
    if (!ty_cli_seed(arguments, seed, error))
        return false;
    if (*seed <= UINT32_MAX)
        fputs("A student could guess so small a seed; for marking, leave out --seed.\n", stderr);
    return true;
}

static bool mark(ty_class_run *run, ty_marking *marking, uint64_t *seed, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    const char *class_path = arguments->operands[2];
    if (!ty_flag_given(arguments, "--db"))
        return ty_reject(error, 0,
                         "write \"tileyard exercise mark GAME CLASS --db FILE\", where CLASS holds "
                         "the submissions and FILE is to keep the results");
    if (!ty_path_exists(class_path))
        return ty_reject(error, 0, "there is no folder or archive of submissions called %s",
                         class_path);
    marking->seed = ty_flag_given(arguments, "--seed") ? seed : NULL;
    if (!ty_class_run_check(run, class_path, error) ||
        (marking->seed && !read_seed(arguments, seed, error)) ||
        !ty_cli_case_limit(arguments, &marking->limit_ms, error) ||
        !ty_class_run_open(run, "exercise", marking->assignment->game, class_path, &marking->intake,
                           error))
        return false;
    marking->memory_mb = run->options.limits.memory_mb;
    return ty_marking_run(marking, error);
}

static void write_marks(ty_class_run *run, const ty_marking *marking, ty_text *out) {
    const bool json = ty_flag_given(run->arguments, "--json");
    ty_text_add(out, json ? "{" : "");
    (json ? ty_marking_write_json : ty_marking_write_table)(marking, out);
    ty_class_run_notes(run, out);
    if (json)
        ty_text_add(out, "}\n");
    else
        ty_text_printf(out, "\nChecked now: %d of %d submissions, on %d cases.\n",
                       marking->checked_now, marking->submissions.count, marking->suite.count);
}

static bool write_report(ty_class_run *run, const ty_marking *marking, const char *path,
                         ty_error *error) {
    ty_report_folder folder;
    bool ok = ty_report_folder_open(&folder, path, error) &&
              ty_marking_write_pages(marking, run->book, &folder, error) &&
              ty_database_check(&run->store, error);
    ok = ty_report_folder_close(&folder, ok, error);
    if (ok)
        fprintf(stderr,
                "Your page is %s/private/index.html. Only %s/index.html has no names in it.\n",
                path, path);
    return ok;
}

/* A flag that was forgotten since the last run changes everyone's mark. */
static void tell_of_other_flags(ty_database *store, const ty_assignment *assignment) {
    ty_text flags = {0};
    ty_assignment_write_settings(assignment, &flags);
    ty_assignment_write_weights(assignment, &flags);
    const char *now = flags.length > 0 ? ty_text_string(&flags) : " no --set or --weights";
    char before[MOST_FLAG_BYTES];
    ty_database_get(store, "assignment", before, sizeof before);
    if (before[0] && strcmp(before, now) != 0)
        fprintf(stderr,
                "These marks are with%s, but the last ones were with%s. To get those again, run "
                "the command with their flags.\n",
                now, ty_printable_of(before).text);
    ty_database_set(store, "assignment", now);
    ty_text_free(&flags);
}

/* Nothing is written until everyone has a mark, so no gradebook is ever half true. */
static bool announce(ty_class_run *run, const ty_marking *marking, ty_text *out, ty_error *error) {
    const char *report = ty_flag_value(run->arguments, "--report");
    ty_progress_end(&run->progress);
    ty_cli_warn_of_unchecked(&marking->suite);
    tell_of_other_flags(&run->store, marking->assignment);
    if (!ty_marking_fill_gradebook(marking, run->roster, &run->gradebook, error))
        return false;
    write_marks(run, marking, out);
    return ty_class_run_write_csv(run, error) &&
           (!report || write_report(run, marking, report, error));
}

bool ty_exercise_mark(const ty_arguments *arguments, const ty_assignment *assignment,
                      ty_cli_result *result, ty_error *error) {
    ty_class_run run = {arguments};
    ty_marking marking = {assignment, &run.store};
    uint64_t seed = 0;
    const bool ok =
        mark(&run, &marking, &seed, error) && announce(&run, &marking, &result->out, error);
    ty_marking_free(&marking);
    ty_class_run_close(&run, result);
    return ok;
}
