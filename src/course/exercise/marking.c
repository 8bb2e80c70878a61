#include "course/exercise/marking.h"

#include "course/exercise/check.h"
#include "course/store/conditions.h"
#include "course/store/submissions.h"
#include "runner/pool.h"
#include "tileyard/registry.h"

typedef struct marker {
    ty_marking *marking;
    char conditions[TY_DIGEST_SIZE];
    int next, to_check;
} marker;

static bool enter_class(ty_marking *marking, ty_error *error) {
    ty_class *all = &marking->submissions;
    int64_t ids[TY_MAX_SUBMISSIONS];
    marking->intake.one_is_enough = true;
    if (!ty_class_read(all, &marking->intake, error) ||
        !ty_class_build(all, &marking->intake, error) ||
        !ty_class_store(marking->store, all, ids, error))
        return false;
    if (!(marking->students = calloc((size_t)all->count, sizeof *marking->students)))
        return ty_out_of_memory(error);
    ty_sql(marking->store, "BEGIN IMMEDIATE", "");
    ty_class_withdraw(marking->store);
    for (int i = 0; i < all->count; i++) {
        marking->students[i] = (ty_marked_student){&all->submissions[i], ids[i]};
        ty_submission_enter(marking->store, ids[i], &all->submissions[i]);
    }
    ty_sql(marking->store, "COMMIT", "");
    return ty_database_check(marking->store, error);
}

/* A student's page gives a case away. So when anyone hands in a version that is new to the store,
 * the whole class gets new cases, which nobody can work out from the old ones. */
static uint64_t choose_seed(const ty_marking *marking) {
    const uint64_t seed =
        marking->seed ? *marking->seed : ty_database_secret(marking->store, "seed");
    const int64_t arrival =
        ty_sql(marking->store, "SELECT max(arrival) FROM bots WHERE entered", "");
    return marking->seed && arrival == 0 ? seed : ty_one_way_seed(seed, "arrival", arrival);
}

/* All that a result depends on but the program. The weights are applied afterwards. */
static bool digest_conditions(const ty_marking *marking, char digest[TY_DIGEST_SIZE]) {
    ty_text text = {0};
    ty_text_printf(&text, "%s; %d ms; %d MB; sandbox %d", ty_version(), marking->limit_ms,
                   marking->memory_mb, ty_is_confined(marking->intake.sandbox));
    ty_describe_runtimes(marking->intake.sandbox, &text);
    for (int i = 0; i < marking->suite.count; i++) {
        ty_case_write_input(&marking->suite.cases[i], &text);
        ty_case_write_output(&marking->suite.cases[i], &text);
    }
    ty_sha256 hash = ty_sha256_start();
    ty_sha256_add(&hash, text.data, text.length);
    ty_sha256_finish(&hash, digest);
    const bool ok = !text.failed;
    ty_text_free(&text);
    return ok;
}

static bool is_unchecked(const ty_marked_student *student) {
    return student->submission->problem.length == 0 && student->result_text.length == 0;
}

static void read_stored_results(marker *m) {
    ty_marking *marking = m->marking;
    for (int i = 0; i < marking->submissions.count; i++) {
        ty_marked_student *student = &marking->students[i];
        if (student->submission->problem.length == 0)
            ty_sql_text(marking->store, &student->result_text,
                        "SELECT result FROM checks WHERE bot = ? AND conditions = ?", "ls",
                        student->id, m->conditions);
        m->to_check += is_unchecked(student);
    }
}

static bool next_student(void *context, void *job, ty_error *error) {
    (void)error;
    marker *m = context;
    while (m->next < m->marking->submissions.count)
        if (is_unchecked(&m->marking->students[m->next++])) {
            *(int *)job = m->next - 1;
            return true;
        }
    return false;
}

static bool check_student(const void *context, void *job, ty_error *error) {
    const marker *m = context;
    const ty_marking *marking = m->marking;
    ty_marked_student *student = &marking->students[*(const int *)job];
    ty_check check = {&marking->suite,
                      {ty_program_launch(&student->submission->program), marking->limit_ms},
                      .jobs = ty_max(1, marking->intake.jobs / m->to_check)};
    check.program.launch.memory_mb = marking->memory_mb;
    const bool ok = ty_check_run(&check, error);
    if (ok)
        ty_check_write_json(&check, &student->result_text);
    ty_check_free(&check);
    return ok && (!student->result_text.failed || ty_out_of_memory(error));
}

static bool store_result(void *context, void *job, ty_error *error) {
    marker *m = context;
    ty_marking *marking = m->marking;
    const ty_marked_student *student = &marking->students[*(const int *)job];
    ty_sql(marking->store, "INSERT INTO checks (bot, conditions, result) VALUES (?, ?, ?)", "lss",
           student->id, m->conditions, ty_text_string(&student->result_text));
    marking->checked_now++;
    if (marking->intake.progress)
        marking->intake.progress(marking->intake.context, "marking", marking->checked_now,
                                 m->to_check);
    return ty_database_check(marking->store, error);
}

static bool score_student(const ty_marking *marking, ty_marked_student *student, ty_error *error) {
    if (student->submission->problem.length > 0)
        return true;
    student->result = ty_json_parse(student->result_text.data, student->result_text.length, NULL);
    const ty_json *row = ty_json_first(ty_json_get(student->result, "stages"));
    for (int stage = 0; stage < marking->assignment->stage_count; stage++, row = row->next) {
        if (!ty_json_get_int(row, "passed", 0, marking->suite.counts[stage],
                             &student->passed[stage]))
            return ty_fail(error, "%s: the stored result of %s is damaged; give --db a new name",
                           marking->store->path, student->submission->name);
        const ty_json *failure = ty_json_get(row, "failure");
        student->failures[stage] = failure && failure->type == TY_JSON_OBJECT ? failure : NULL;
    }
    student->score =
        ty_assignment_score(marking->assignment, student->passed, marking->suite.counts);
    return true;
}

bool ty_marking_run(ty_marking *marking, ty_error *error) {
    static const ty_work work = {sizeof(int), next_student, check_student, store_result};
    marker m = {marking};
    if (!enter_class(marking, error) || !ty_suite_make(&marking->suite, marking->assignment,
                                                       choose_seed(marking), TY_EVERY_STAGE, error))
        return false;
    if (!digest_conditions(marking, m.conditions))
        return ty_out_of_memory(error);
    read_stored_results(&m);
    bool ok = ty_database_check(marking->store, error) &&
              ty_pool_run(&work, &m, marking->intake.jobs, error);
    for (int i = 0; ok && i < marking->submissions.count; i++)
        ok = score_student(marking, &marking->students[i], error);
    return ok;
}

void ty_marking_free(ty_marking *marking) {
    for (int i = 0; marking->students && i < marking->submissions.count; i++) {
        ty_json_free(marking->students[i].result);
        ty_text_free(&marking->students[i].result_text);
    }
    free(marking->students);
    ty_suite_free(&marking->suite);
    ty_class_free(&marking->submissions);
}
