#include <stdio.h>

#include "cli/commands/exercise.h"
#include "course/exercise/gradescope.h"
#include "runner/paths.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/locks.h"

enum { MOST_POINTS = 1000000 };

static ty_path case_path(const char *folder, const ty_assignment *assignment, int stage, int index,
                         const char *ending) {
    char name[2 * TY_NAME_SIZE];
    snprintf(name, sizeof name, "%s-%02d-%s-%02d%s", assignment->game->name, stage + 1,
             assignment->exercise->stages[stage].name, index + 1, ending);
    return ty_path_join(folder, name);
}

/* One that asks for something random has no single right answer to write down. */
static int pairs_of_stage(const ty_suite *suite, int stage) {
    return suite->assignment->exercise->stages[stage].request ? 0 : suite->counts[stage];
}

static bool write_pair(const ty_case *one, const char *in, const char *out, ty_error *error) {
    ty_text input = {0}, output = {0};
    ty_case_write_input(one, &input);
    ty_case_write_output(one, &output);
    const bool ok = ty_cli_write(in, &input, error) && ty_cli_write(out, &output, error);
    ty_text_free(&input);
    ty_text_free(&output);
    return ok;
}

/* Goes through a stage's files, and on through those that an earlier export had more. First they
 * are only checked; with `writes`, they are replaced or removed. */
static bool visit_stage(const ty_suite *suite, int stage, const char *folder, bool writes,
                        ty_error *error) {
    bool ok = true;
    for (int i = 0; ok; i++) {
        const ty_path in = case_path(folder, suite->assignment, stage, i, ".in");
        const ty_path out = case_path(folder, suite->assignment, stage, i, ".out");
        const bool is_wanted = i < pairs_of_stage(suite, stage);
        if (!is_wanted && !ty_path_exists(in.text))
            break;
        if (!writes)
            ok = ty_check_replaceable(in.text, &ty_case_input_file, error) &&
                 ty_check_replaceable(out.text, &ty_case_output_file, error);
        else if (is_wanted)
            ok = write_pair(&suite->cases[suite->first[stage] + i], in.text, out.text, error);
        else
            ok = ty_file_remove(in.text, error) && ty_file_remove(out.text, error);
    }
    return ok;
}

/* It locks a folder of Tileyard's own, since on Windows a lock leaves a file behind. */
static void wait_for_other_exports(ty_lock *lock) {
    ty_text path = {0};
    if (ty_cli_make_cases_folder(&path, NULL))
        ty_lock_take(lock, ty_text_string(&path), true);
    ty_text_free(&path);
}

static bool export_pairs(const ty_suite *suite, const char *folder, ty_text *said,
                         ty_error *error) {
    const ty_assignment *assignment = suite->assignment;
    bool ok = true;
    for (int stage = 0; ok && stage < assignment->stage_count; stage++)
        ok = visit_stage(suite, stage, folder, false, error);
    ok = ok && ty_folder_make(folder, error);
    /* Another export at once, or stopping halfway, would pair inputs with the wrong outputs. */
    ty_lock lock = {0};
    wait_for_other_exports(&lock);
    ty_catch_interrupts();
    int count = 0;
    for (int stage = 0; ok && stage < assignment->stage_count; stage++) {
        ok = visit_stage(suite, stage, folder, true, error);
        count += pairs_of_stage(suite, stage);
        if (pairs_of_stage(suite, stage) == 0)
            ty_text_printf(said, "The stage \"%s\" is left out: it has many right answers.\n",
                           assignment->exercise->stages[stage].name);
    }
    ty_lock_release(&lock);
    ty_text_printf(said, "Wrote %d pairs of .in and .out files in %s.\n", count,
                   ty_printable_of(folder).text);
    return ok;
}

static bool export_autograder(const ty_arguments *arguments, const ty_suite *suite,
                              const char *folder, ty_text *said, ty_error *error) {
    const ty_path path = ty_path_join(folder, "autograder.zip");
    int points = 100, limit_ms = 0;
    ty_text zip = {0};
    const bool ok = ty_flag_int(arguments, "--out-of", 1, MOST_POINTS, &points, error) &&
                    ty_cli_case_limit(arguments, &limit_ms, error) &&
                    ty_check_replaceable(path.text, &ty_autograder_file, error) &&
                    ty_autograder_write(suite, points, limit_ms, &zip, error) &&
                    ty_folder_make(folder, error) && ty_cli_write(path.text, &zip, error);
    ty_text_printf(
        said, "Wrote %s. Upload it to a Gradescope assignment whose autograder has %d points.\n",
        ty_printable_of(path.text).text, points);
    ty_text_free(&zip);
    return ok;
}

bool ty_exercise_export(const ty_arguments *arguments, const ty_assignment *assignment,
                        ty_cli_result *result, ty_error *error) {
    static const char *const formats[] = {"cases", "gradescope", NULL};
    const char *folder = arguments->operands[2], *named = ty_flag_value(arguments, "--format");
    const int format = named ? ty_span_find(ty_span_of(named), formats) : 0;
    ty_suite suite = {0};
    uint64_t seed = 0;
    const bool ok =
        (format >= 0 || ty_reject_unknown(error, 0, "format", ty_span_of(named), formats)) &&
        ty_cli_check_folder(folder, "to write in", error) && ty_cli_seed(arguments, &seed, error) &&
        ty_suite_make(&suite, assignment, seed, TY_EVERY_STAGE, error) &&
        (format == 0 ? export_pairs(&suite, folder, &result->out, error)
                     : export_autograder(arguments, &suite, folder, &result->out, error));
    if (ok)
        ty_cli_warn_of_unchecked(&suite);
    ty_suite_free(&suite);
    return ok;
}
