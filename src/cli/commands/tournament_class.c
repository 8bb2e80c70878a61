#include "cli/commands/tournament_class.h"

#include <stdio.h>

#include "course/report/folder.h"
#include "course/report/leftovers.h"
#include "course/roster/mark_column.h"
#include "course/roster/read.h"
#include "course/roster/replacing.h"
#include "system/clock.h"
#include "system/dates.h"
#include "system/files.h"

enum { USUAL_FULL_MARK = 100, MOST_FULL_MARK = 100000 };

static bool read_roster(ty_class_run *run, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    const char *out_of = ty_flag_value(arguments, "--out-of");
    ty_roster_request request = {.path = ty_flag_value(arguments, "--roster"),
                                 .encoding = ty_flag_value(arguments, "--encoding"),
                                 .column = ty_flag_value(arguments, "--column"),
                                 .out_of = USUAL_FULL_MARK};

    if (!request.path)
        return !(out_of || request.column) ||
               ty_reject(error, 0, "%s needs --roster FILE", out_of ? "--out-of" : "--column");
    if (out_of && !(ty_read_mark(ty_span_of(out_of), &request.out_of) && request.out_of > 0 &&
                    request.out_of <= MOST_FULL_MARK))
        return ty_reject(error, 0, "--out-of takes a full mark such as 20 or 12.5, not \"%s\"",
                         out_of);
    run->roster = ty_roster_read(&request, error);
    run->book = &run->gradebook;
    return run->roster != NULL;
}

/* SQLite keeps these beside the results while they are open. */
static bool check_not_journal(const char *csv, const char *db, ty_error *error) {
    static const char *const endings[] = {"-wal", "-shm", "-journal"};
    bool ok = true;
    for (int i = 0; ok && i < TY_COUNT(endings); i++) {
        ty_path journal;
        snprintf(journal.text, sizeof journal.text, "%s%s", db, endings[i]);
        ok = !ty_same_file(csv, journal.text);
    }
    return (ok && !ty_same_file(csv, db)) ||
           ty_reject(error, 0, "--csv would overwrite the results in %s; name another file", db);
}

static bool check_beside_report(const ty_arguments *arguments, const char *role, const char *path,
                                ty_error *error) {
    const char *report = ty_flag_value(arguments, "--report");
    if (!path || ty_is_stream(path))
        return true;
    if (ty_same_file(report, path) || (ty_report_needs(report, path) && !ty_is_folder(path)))
        return ty_reject(error, 0, "the report needs the name %s; keep %s somewhere else", path,
                         role);
    if (ty_flag_given(arguments, "--anonymous") && ty_report_publishes(report, path))
        return ty_reject(error, 0,
                         "%s is in the published part of the report, where it would give the names "
                         "away; keep %s outside %s, or in %s/private",
                         path, role, report, report);
    return true;
}

static bool check_no_names_left(const ty_arguments *arguments, const char *report,
                                ty_error *error) {
    ty_path found;
    return !ty_flag_given(arguments, "--anonymous") || !ty_report_find_names(report, &found) ||
           check_beside_report(arguments, "it", found.text, error);
}

bool ty_class_run_check(ty_class_run *run, const char *class_path, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    const char *db = ty_flag_value(arguments, "--db"), *csv = ty_flag_value(arguments, "--csv");
    const char *report = ty_flag_value(arguments, "--report");
    if (csv && !(check_not_journal(csv, db, error) &&
                 ty_cli_check_file(arguments, "--csv", csv, &ty_csv_file, error)))
        return false;
    if (csv && !ty_is_stream(csv) && ty_path_exists(ty_path_parent(csv).text) &&
        !ty_check_writable(csv, error))
        return false;
    return (!report || (check_beside_report(arguments, "the results", db, error) &&
                        check_beside_report(arguments, "the gradebook", csv, error) &&
                        check_beside_report(arguments, "the roster",
                                            ty_flag_value(arguments, "--roster"), error) &&
                        check_beside_report(arguments, "the submissions", class_path, error) &&
                        check_no_names_left(arguments, report, error) &&
                        ty_report_folder_check(report, error))) &&
           read_roster(run, error) &&
           (!csv || ty_check_gradebook_replaceable(csv, run->roster, error));
}

static bool open_results(const ty_arguments *arguments, const char *kind, const char *game,
                         ty_database *store, ty_error *error) {
    bool locked = false;
    if (!ty_database_open(store, ty_flag_value(arguments, "--db"), true, error) ||
        !ty_database_lock(store, false, &locked, error))
        return false;
    if (!locked)
        fputs("Another run is using the results file; waiting for it to end.\n", stderr);
    return (locked || ty_database_lock(store, true, &locked, error)) &&
           ty_database_claim(store, kind, game, error);
}

static bool hide_files(const ty_arguments *arguments, const char *class_path, ty_sandbox *sandbox,
                       ty_error *error) {
    const ty_path beside_class = ty_path_parent(class_path);
    return !ty_is_confined(sandbox) ||
           (ty_sandbox_hide(sandbox, ty_path_parent(ty_flag_value(arguments, "--db")).text,
                            error) &&
            ty_sandbox_hide(sandbox, ty_is_folder(class_path) ? class_path : beside_class.text,
                            error) &&
            ty_sandbox_hide(sandbox, ty_flag_value(arguments, "--report"), error));
}

bool ty_class_run_open(ty_class_run *run, const char *kind, const ty_game *game,
                       const char *class_path, ty_intake *intake, ty_error *error) {
    static const char *const flags[TY_COURSE_FILES] = {"--db", "--csv", "--report", "--roster"};
    const ty_arguments *arguments = run->arguments;
    for (int i = 0, count = 0; i < TY_COURSE_FILES; i++)
        if (ty_flag_given(arguments, flags[i]))
            run->own_files[count++] = ty_flag_value(arguments, flags[i]);
    if (!ty_bot_options_read(&run->options, arguments, TY_OFFICIAL, error))
        return false;
    *intake = (ty_intake){class_path,
                          run->own_files,
                          ty_flag_value(arguments, "--encoding"),
                          .sandbox = run->options.sandbox,
                          .jobs = run->options.jobs,
                          .progress = ty_cli_show_task,
                          .context = &run->progress};
    const char *due = ty_flag_value(arguments, "--due");
    if (due && !ty_read_date(ty_span_of(due), &intake->due))
        return ty_reject(error, 0, "--due takes a time such as \"2026-10-01 23:59\", not \"%s\"",
                         due);
    const bool ok = open_results(arguments, kind, game->name, &run->store, error) &&
                    hide_files(arguments, class_path, run->options.sandbox, error);
    ty_catch_interrupts(); /* only now, so that Ctrl-C ends the wait for another run at once */
    return ok;
}

void ty_class_run_close(ty_class_run *run, ty_cli_result *result) {
    result->if_interrupted = "interrupted; the same command carries on from here";
    ty_progress_end(&run->progress);
    ty_database_close(&run->store);
    ty_gradebook_free(&run->gradebook);
    ty_roster_free(run->roster);
    ty_bot_options_free(&run->options);
}

void ty_class_run_notes(ty_class_run *run, ty_text *out) {
    ty_text notes = {0};
    if (ty_flag_given(run->arguments, "--anonymous"))
        ty_class_notes_write_text(&run->store, run->book, &notes);
    else if (ty_flag_given(run->arguments, "--json"))
        ty_class_notes_write_json(&run->store, run->book, out);
    else
        ty_class_notes_write_text(&run->store, run->book, out);
    ty_cli_tell(&notes);
}

bool ty_class_run_write_csv(ty_class_run *run, ty_error *error) {
    const char *path = ty_flag_value(run->arguments, "--csv");
    return !path || (ty_folder_make(ty_path_parent(path).text, error) &&
                     ty_cli_write(path, &run->gradebook.csv, error));
}

void ty_cli_show_task(void *progress, const char *task, double done, double total) {
    ty_progress *bar = progress;
    if (bar->label != task) {
        ty_progress_end(bar);
        *bar = (ty_progress){.label = task};
    }
    if (task)
        ty_progress_show(bar, done, total);
}
