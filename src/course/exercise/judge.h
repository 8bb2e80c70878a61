/* Running a student's program on one case, and judging what it did. */
#ifndef TY_COURSE_EXERCISE_JUDGE_H
#define TY_COURSE_EXERCISE_JUDGE_H

#include "course/exercise/case.h"
#include "runner/sandbox.h"

enum { TY_USUAL_CASE_MS = 5000, TY_CASE_OUTPUT_MB = 4 };

typedef struct ty_tested_program {
    ty_launch launch;
    int limit_ms; /* for one case, starting up included */
} ty_tested_program;

typedef enum ty_mistake {
    TY_NO_MISTAKE,
    TY_WRONG_VALUE,
    TY_NEVER_VARIES, /* in a stage that asks for something random */
    TY_MISSING_FIELD,
    TY_MISSING_LINE,
    TY_EXTRA_LINE,
    TY_MISSPELT_STATE,
    TY_STATE_ON_STDERR,
    TY_NO_OUTPUT,
    TY_CRASH,
    TY_HANG,
    TY_FLOOD,
    TY_TOO_GREEDY, /* for memory or processes */
    TY_MISTAKE_KINDS
} ty_mistake;

/* Start it as {0}. */
typedef struct ty_judgement {
    ty_mistake mistake;
    int line;     /* the first with a wrong answer or none, from 0 */
    int rule;     /* the one that this line most likely broke, or -1 */
    int answered; /* how many state lines came */
    bool changed; /* not all of them were the same */
    ty_text field, expected, got;
    ty_text ending;      /* how it crashed or was stopped */
    ty_text log, errors; /* the rest of its standard output, and its standard error */
} ty_judgement;

/* False only for a fault of this machine, or Ctrl-C. */
bool ty_case_run(const ty_case *one, const ty_tested_program *program, ty_judgement *judgement,
                 ty_error *error);
/* For a failure that is known to need the case's last line. It chooses the rule again. */
void ty_blame_last_line(const ty_case *one, ty_judgement *judgement);
void ty_judgement_free(ty_judgement *judgement);

/* Whether the program had to be stopped, which makes such a case slow to run. */
static inline bool ty_had_to_be_stopped(ty_mistake mistake) { return mistake >= TY_HANG; }

/* For a stage with a request: how often a case is launched, and how many allowed values it needs
 * before the answers must also differ. With fewer, a right program could repeat itself by chance.
 * A program may seed itself with the time in seconds, so it gets further launches, a pause apart.
 */
enum { TY_LAUNCHES = 4, TY_FURTHER_LAUNCHES = 4, TY_PAUSE_MS = 1050, TY_VALUES_FOR_VARIETY = 40 };

/* Replaces a case and its judgement with smaller ones, on whose last line the program goes wrong.
 * The effort is counted in launches and not in time, so that the outcome can be repeated. */
bool ty_shrink(ty_case *one, ty_judgement *judgement, const ty_tested_program *program,
               int launches, ty_error *error);

/* Puts a failure into words: the level, the lines, the board before the last one, what was wrong,
 * the rule or some advice, and the program's log. It is safe for a terminal. */
void ty_failure_explain(const ty_case *one, const ty_judgement *judgement, ty_text *out);
/* Appends the "failure" member of a stage. */
void ty_failure_write_json(const ty_case *one, const ty_judgement *judgement, ty_text *out);

#endif
