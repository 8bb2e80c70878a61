#include <inttypes.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/exercise.h"
#include "course/exercise/check.h"
#include "course/exercise/judge.h"
#include "system/clock.h"
#include "system/files.h"

enum { BAR_WIDTH = 20 };

typedef struct checking {
    const ty_arguments *arguments;
    bool json;
    ty_bot_options options;
    ty_program program;
    ty_suite suite;
    ty_check check;
    ty_progress progress;
    ty_text *out;
} checking;

static void show_progress(void *context, int done, int total) {
    ty_progress_show(&((checking *)context)->progress, done, total);
}

static bool show_stage(void *context, int stage, ty_error *error) {
    checking *c = context;
    const int passed = c->check.passed[stage], count = c->suite.counts[stage];
    ty_progress_end(&c->progress);
    ty_text_printf(c->out, "Stage %2d  %-9s [", stage + 1,
                   c->suite.assignment->exercise->stages[stage].name);
    for (int i = 0; i < BAR_WIDTH; i++)
        ty_text_add_char(c->out, i < BAR_WIDTH * passed / count ? '#' : '.');
    ty_text_printf(c->out, "] %2d of %2d cases%s", passed, count,
                   passed == count ? "  passed" : "");
    if (c->check.not_run[stage] > 0)
        ty_text_printf(c->out, "  (%d not run, as %s)", c->check.not_run[stage],
                       ty_check_why_not_run(&c->check));
    ty_text_add_char(c->out, '\n');
    return ty_cli_print(c->out, error);
}

/* Unless --save names a file, it goes into the cache, named for its contents. So nothing of the
 * student's is replaced, and nothing extra is handed in. */
static bool save_case(const checking *c, const ty_case *one, ty_text *path, ty_error *error) {
    const char *named = ty_flag_value(c->arguments, "--save");
    ty_text input = {0};
    ty_case_write_input(one, &input);
    bool ok = true;
    if (named) {
        ty_text_add(path, named);
    } else {
        ok = ty_cli_make_cases_folder(path, error);
        ty_text_printf(path, "/%s-%08" PRIx32 ".in", one->level->game->name,
                       (uint32_t)ty_hash_bytes(0, input.data, input.length));
    }
    ok = ok && ty_cli_write(ty_text_string(path), &input, error);
    ty_text_free(&input);
    return ok;
}

/* Without these, the same cases could end differently. */
static void add_conditions(const ty_arguments *arguments, ty_text *out) {
    static const char *const flags[] = {"--case-ms", "--memory", "--runtime"};
    ty_text_add(out, ty_flag_given(arguments, "--sandbox") ? " --sandbox" : "");
    for (int i = 0; i < TY_COUNT(flags); i++) {
        for (const char *const *value = ty_flag_values(arguments, flags[i]); *value; value++) {
            ty_text_printf(out, " %s", flags[i]);
            ty_cli_add_word(out, *value);
        }
    }
}

static bool explain_failure(checking *c, int stage, ty_error *error) {
    const ty_assignment *assignment = c->suite.assignment;
    const ty_failure *failure = c->check.failure_of[stage];
    ty_text_printf(c->out,
                   "\nThis is the smallest case found in which stage %d (%s) goes wrong.\n\n",
                   stage + 1, assignment->exercise->stages[stage].name);
    ty_failure_explain(&failure->shrunk, &failure->judgement, c->out);
    ty_text path = {0};
    const bool ok = ty_cli_print(c->out, error) && save_case(c, &failure->shrunk, &path, error);
    ty_text_add(c->out, "\nTo run your program on this case, or a debugger, give it this file as "
                        "its input:\n  <");
    ty_cli_add_word(c->out, ty_text_string(&path));
    ty_text_add(c->out, "\nTo check this stage again with the same cases:\n");
    ty_cli_add_check_command(c->out, assignment, c->arguments->operands[2]);
    add_conditions(c->arguments, c->out);
    ty_text_printf(c->out, " --stage %d --seed %" PRIu64 "\n", stage + 1, c->suite.seed);
    ty_text_free(&path);
    return ok;
}

static int first_failed_stage(const checking *c) {
    for (int stage = 0; stage < c->suite.assignment->stage_count; stage++)
        if (c->check.passed[stage] < c->suite.counts[stage])
            return stage;
    return -1;
}

static bool report(checking *c, ty_error *error) {
    const int failed = first_failed_stage(c);
    bool ok = true;
    if (c->json) {
        ty_text path = {0};
        if (failed >= 0 && c->check.failure_of[failed] && ty_flag_given(c->arguments, "--save"))
            ok = save_case(c, &c->check.failure_of[failed]->shrunk, &path, error);
        ty_text_free(&path);
        ty_check_write_json(&c->check, c->out);
        ty_text_add_char(c->out, '\n');
    } else {
        ty_text_printf(c->out, "Score: %g of 100.\n", ty_check_score(&c->check));
        ok = failed < 0 || !c->check.failure_of[failed] || explain_failure(c, failed, error);
    }
    return ok;
}

/* A program that doesn't build has failed every case, and is no mistake in the command. */
static bool open_program(checking *c, ty_error *error) {
    const char *name = c->arguments->operands[2];
    if (!ty_names_a_program(name))
        return ty_reject(error, 0,
                         "there is no file or folder \"%s\"; name your program, or give a command "
                         "line in quotes",
                         name);
    if (ty_program_open(&c->program, name, c->options.sandbox, error))
        return ty_program_check_tool(&c->program, error);
    if (!c->program.failed_to_build || error->kind != TY_BAD_INPUT)
        return false;
    ty_text log = {0};
    ty_cli_quote("  ", ty_span_of_text(&c->program.build_log), &log);
    ty_cli_tell(&log);
    ty_cli_report(error);
    return true;
}

static bool prepare(checking *c, const ty_assignment *assignment, ty_error *error) {
    const char *named = ty_flag_value(c->arguments, "--stage");
    const int stage =
        named ? ty_assignment_find_stage(assignment, ty_span_of(named), error) : TY_EVERY_STAGE;
    uint64_t seed = 0;
    return (!named || stage >= 0) &&
           ty_cli_check_output(c->arguments, "--save", &ty_case_input_file, error) &&
           ty_cli_case_limit(c->arguments, &c->check.program.limit_ms, error) &&
           ty_bot_options_read(&c->options, c->arguments, TY_MEASURED, error) &&
           open_program(c, error) && ty_cli_seed(c->arguments, &seed, error) &&
           ty_suite_make(&c->suite, assignment, seed, stage, error);
}

static bool run_cases(checking *c, ty_error *error) {
    c->check.suite = &c->suite;
    if (c->program.failed_to_build)
        return true;
    c->check.program.launch = ty_program_launch(&c->program);
    c->check.program.launch.memory_mb = c->options.limits.memory_mb;
    c->check.jobs = c->options.jobs;
    c->check.on_case = show_progress;
    c->check.on_stage = c->json ? NULL : show_stage;
    c->check.context = c;
    const bool ok = ty_check_run(&c->check, error);
    ty_progress_end(&c->progress);
    return ok;
}

bool ty_exercise_check(const ty_arguments *arguments, const ty_assignment *assignment,
                       ty_cli_result *result, ty_error *error) {
    checking c = {arguments, ty_flag_given(arguments, "--json"), .progress.label = "Checking",
                  .out = &result->out};
    ty_catch_interrupts();
    result->if_interrupted = "interrupted";
    const bool ok = prepare(&c, assignment, error) && run_cases(&c, error) && report(&c, error);
    result->code = ok && first_failed_stage(&c) >= 0 ? TY_FAILED : TY_OK;
    ty_check_free(&c.check);
    ty_suite_free(&c.suite);
    ty_program_free(&c.program);
    ty_bot_options_free(&c.options);
    return ok;
}
