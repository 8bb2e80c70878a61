/* Checking one program against a suite, stage by stage. */
#ifndef TY_COURSE_EXERCISE_CHECK_H
#define TY_COURSE_EXERCISE_CHECK_H

#include "course/exercise/judge.h"
#include "course/exercise/suite.h"

/* A program that keeps having to be stopped would take hours to check. After so many such cases in
 * a stage, or in all, the rest of them count as failed without being run. */
enum { TY_STOPS_IN_STAGE = 2, TY_STOPS_IN_ALL = 6 };

typedef struct ty_failure {
    ty_case shrunk;
    ty_judgement judgement;
} ty_failure;

/* Set the first part, leave the rest zeroed, and free it whether or not it could be run. */
typedef struct ty_check {
    const ty_suite *suite;
    ty_tested_program program;
    int jobs;
    /* Optional: called after each case, and after each stage. */
    void (*on_case)(void *context, int done, int total);
    bool (*on_stage)(void *context, int stage, ty_error *error);
    void *context;

    int passed[TY_MAX_STAGES], not_run[TY_MAX_STAGES];
    /* NULL for a stage that passed. Stages that fail for one reason share their failure. */
    const ty_failure *failure_of[TY_MAX_STAGES];
    ty_failure failures[TY_MAX_STAGES];
    int failure_count, stops;
    bool has_changed; /* its state did, in some case */
    ty_text command;  /* the program's, if it had to be rewritten */
} ty_check;

/* False only for a fault of this machine, or Ctrl-C. */
bool ty_check_run(ty_check *check, ty_error *error);
void ty_check_free(ty_check *check);

/* Why some of a stage's cases were not run. */
const char *ty_check_why_not_run(const ty_check *check);
double ty_check_score(const ty_check *check);
/* Appends {"score":...,"stages":[...]}. */
void ty_check_write_json(const ty_check *check, ty_text *out);
void ty_json_score(ty_text *out, double score);

#endif
