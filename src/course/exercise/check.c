#include "course/exercise/check.h"

#include <stdio.h>

#include "course/exercise/judge.h"
#include "runner/pool.h"
#include "runner/run.h"
#include "system/files.h"

/* The first failure is the one that a student reads, so it gets the most care. */
enum { LAUNCHES_FOR_FIRST = 150, LAUNCHES_FOR_OTHERS = 40 };

typedef struct stage_run {
    ty_check *check;
    const ty_case *cases;
    ty_judgement *judgements;
    int count, started, finished;
    int stops, most_stops;
} stage_run;

static bool next_case(void *context, void *job, ty_error *error) {
    (void)error;
    stage_run *run = context;
    if (run->started == run->count || run->stops >= run->most_stops)
        return false;
    *(int *)job = run->started++;
    return true;
}

static bool run_case(const void *context, void *job, ty_error *error) {
    const stage_run *run = context;
    const int index = *(const int *)job;
    return ty_case_run(&run->cases[index], &run->check->program, &run->judgements[index], error);
}

static bool finish_case(void *context, void *job, ty_error *error) {
    (void)error;
    stage_run *run = context;
    const ty_check *check = run->check;
    run->stops += ty_had_to_be_stopped(run->judgements[*(const int *)job].mistake);
    run->finished++;
    if (check->on_case)
        check->on_case(check->context, (int)(run->cases - check->suite->cases) + run->finished,
                       check->suite->count);
    return true;
}

/* Lower is better: a failure of the stage's own rules, then an early one, then a general rule. */
static int rank_of(const ty_case *one, const ty_judgement *judgement) {
    const bool is_own = judgement->rule >= 0 &&
                        one->assignment->exercise->rules[judgement->rule].stage == one->stage;
    return ((is_own ? 0 : TY_MAX_CASE_LINES) + judgement->line) * TY_MAX_RULES + judgement->rule;
}

/* Counts in the cases' order, so that the number of jobs changes nothing. Returns the failure to
 * shrink, or -1. */
static int tally(const stage_run *run, int stage) {
    ty_check *check = run->check;
    int chosen = -1, counted = 0;
    for (int stops = 0; counted < run->started && stops < run->most_stops; counted++) {
        const ty_judgement *judgement = &run->judgements[counted];
        stops += ty_had_to_be_stopped(judgement->mistake);
        check->stops += ty_had_to_be_stopped(judgement->mistake);
        check->has_changed |= judgement->changed;
        if (!judgement->mistake)
            check->passed[stage]++;
        else if (chosen < 0 || rank_of(&run->cases[counted], judgement) <
                                   rank_of(&run->cases[chosen], &run->judgements[chosen]))
            chosen = counted;
    }
    check->not_run[stage] = run->count - counted;
    return chosen;
}

/* An earlier stage's case is a fair one for a later stage too. */
static const ty_failure *find_same_failure(const ty_check *check, const ty_judgement *judgement) {
    for (int i = 0; i < check->failure_count; i++) {
        const ty_judgement *known = &check->failures[i].judgement;
        const bool same_field =
            strcmp(ty_text_string(&known->field), ty_text_string(&judgement->field)) == 0;
        if (known->mistake == judgement->mistake &&
            (ty_had_to_be_stopped(known->mistake) ||
             (known->rule == judgement->rule && same_field)))
            return &check->failures[i];
    }
    return NULL;
}

/* Takes the judgement over. */
static bool add_failure(ty_check *check, const ty_case *one, ty_judgement *judgement,
                        ty_error *error) {
    const int launches = check->failure_count == 0 ? LAUNCHES_FOR_FIRST : LAUNCHES_FOR_OTHERS;
    if ((check->failure_of[one->stage] = find_same_failure(check, judgement)))
        return true;
    ty_failure *failure = &check->failures[check->failure_count++];
    check->failure_of[one->stage] = failure;
    failure->judgement = *judgement;
    *judgement = (ty_judgement){0};
    return (ty_case_copy(&failure->shrunk, one, one->length) || ty_out_of_memory(error)) &&
           ty_shrink(&failure->shrunk, &failure->judgement, &check->program, launches, error);
}

static bool run_stage(ty_check *check, int stage, ty_error *error) {
    static const ty_work work = {sizeof(int), next_case, run_case, finish_case};
    const ty_suite *suite = check->suite;
    stage_run run = {.check = check,
                     .cases = suite->cases + suite->first[stage],
                     .count = suite->counts[stage],
                     .most_stops = ty_min(TY_STOPS_IN_STAGE, TY_STOPS_IN_ALL - check->stops)};
    /* A request could be answered with no game behind it, and that is to earn nothing. */
    if (ty_case_stage(run.cases)->request && check->failure_count > 0 && !check->has_changed)
        run.most_stops = 0;
    run.judgements = calloc((size_t)run.count, sizeof *run.judgements);
    if (!run.judgements)
        return ty_out_of_memory(error);
    bool ok = ty_pool_run(&work, &run, check->jobs, error);
    const int chosen = ok ? tally(&run, stage) : -1;
    if (chosen >= 0)
        ok = add_failure(check, &run.cases[chosen], &run.judgements[chosen], error);
    else if (check->not_run[stage] > 0)
        check->failure_of[stage] = check->failure_of[stage - 1];
    for (int i = 0; i < run.count; i++)
        ty_judgement_free(&run.judgements[i]);
    free(run.judgements);
    return ok;
}

/* A version manager's `python3` is a script that takes ten times as long to start as Python does.
 * So ask it once which Python it means. If it doesn't say, the command stays as it is. */
static bool find_python(ty_check *check, ty_error *error) {
    ty_launch *launch = &check->program.launch, question = *launch;
    ty_span rest = ty_span_of(launch->command), word = ty_span_word(&rest);
    if (ty_span_equals(word, "exec"))
        word = ty_span_word(&rest);
    if (!ty_span_equals(word, "python3") || ty_is_confined(launch->sandbox))
        return true;
    question.command = "python3 -I -c \"import sys; print(sys.executable, end='')\"";
    ty_run run = {.limit_ms = TY_USUAL_CASE_MS, .output_limit = sizeof(ty_path)};
    const bool ok = ty_run_program(&question, &run, error);
    if (ok && run.outcome == TY_RUN_OK && ty_is_plain_file(ty_text_string(&run.output))) {
        ty_text_add_bytes(&check->command, launch->command, (size_t)(word.data - launch->command));
        ty_shell_word(&check->command, ty_text_string(&run.output));
        ty_text_add(&check->command, word.data + word.length);
        launch->command = check->command.failed ? launch->command : check->command.data;
    }
    ty_run_free(&run);
    return ok;
}

bool ty_check_run(ty_check *check, ty_error *error) {
    if (!find_python(check, error))
        return false;
    for (int stage = 0; stage < check->suite->assignment->stage_count; stage++)
        if (check->suite->counts[stage] > 0 &&
            !(run_stage(check, stage, error) &&
              (!check->on_stage || check->on_stage(check->context, stage, error))))
            return false;
    return true;
}

void ty_check_free(ty_check *check) {
    for (int i = 0; i < check->failure_count; i++) {
        ty_case_free(&check->failures[i].shrunk);
        ty_judgement_free(&check->failures[i].judgement);
    }
    check->failure_count = 0;
    ty_text_free(&check->command);
}

const char *ty_check_why_not_run(const ty_check *check) {
    return check->stops > 0 ? "the program kept having to be stopped"
                            : "the program's state never changes";
}

double ty_check_score(const ty_check *check) {
    const ty_suite *suite = check->suite;
    ty_assignment weighted = *suite->assignment;
    for (int stage = 0; stage < weighted.stage_count; stage++)
        if (suite->counts[stage] == suite->count)
            weighted.weights[stage] = 1; /* checked alone, even an optional stage has a score */
    return ty_assignment_score(&weighted, check->passed, suite->counts);
}

void ty_json_score(ty_text *out, double score) {
    char number[32];
    snprintf(number, sizeof number, "%g", score);
    ty_json_raw(out, "score", number);
}

void ty_check_write_json(const ty_check *check, ty_text *out) {
    const ty_suite *suite = check->suite;
    ty_json_open(out, NULL, '{');
    ty_json_score(out, ty_check_score(check));
    ty_json_open(out, "stages", '[');
    for (int stage = 0; stage < suite->assignment->stage_count; stage++) {
        const ty_failure *failure = check->failure_of[stage];
        if (suite->counts[stage] == 0)
            continue;
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "name", suite->assignment->exercise->stages[stage].name);
        ty_json_int(out, "cases", suite->counts[stage]);
        ty_json_int(out, "passed", check->passed[stage]);
        if (failure)
            ty_failure_write_json(&failure->shrunk, &failure->judgement, out);
        else
            ty_json_string(out, "failure", NULL);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
    ty_json_close(out, '}');
}
