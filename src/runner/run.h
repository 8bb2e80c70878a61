/* Running a program from start to end on a whole input: an exercise's case, or a build. Threads may
 * each run their own. Time is CPU time and sleep, so a busy machine fails no program. */
#ifndef TY_RUNNER_RUN_H
#define TY_RUNNER_RUN_H

#include "runner/sandbox.h"

typedef enum ty_run_outcome {
    TY_RUN_OK,
    TY_RUN_CRASHED, /* it ended with a signal, or an exit code other than 0 */
    TY_RUN_TOO_SLOW,
    TY_RUN_OVER_LIMIT /* on output, memory, processes or a build's files */
} ty_run_outcome;

/* Set the first three members and zero the rest. */
typedef struct ty_run {
    ty_span input; /* it need not read it */
    int limit_ms;
    size_t output_limit; /* in bytes, for both streams together */

    ty_run_outcome outcome;
    bool flooded;    /* it printed more than the limit */
    ty_text output;  /* all of its standard output, up to the limit */
    ty_text errors;  /* the start and the end of its standard error */
    ty_text problem; /* the outcome in words, such as "it crashed (exit code 1)" */
    double spent_ms;
} ty_run;

/* False only if the machine failed or the user interrupted. Free the run either way. */
bool ty_run_program(const ty_launch *launch, ty_run *run, ty_error *error);
void ty_run_free(ty_run *run);

/* Runs a command with no input, and appends the start and the end of all that it printed. The error
 * is TY_BAD_INPUT if the command itself failed or went past a limit. */
bool ty_process_run(const ty_launch *launch, int timeout_ms, ty_text *output, ty_error *error);

#endif
