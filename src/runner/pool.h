/* Runs a stream of jobs on several threads. */
#ifndef TY_RUNNER_POOL_H
#define TY_RUNNER_POOL_H

#include "tileyard/error.h"

enum { TY_MAX_JOBS = 256 };

/* Only `run` is called from several threads at once. Any of them stops the pool by failing. */
typedef struct ty_work {
    size_t job_size;
    /* Fills in a zeroed job. False with no error set means that there are no more. */
    bool (*next)(void *context, void *job, ty_error *error);
    bool (*run)(const void *context, void *job, ty_error *error);
    bool (*done)(void *context, void *job, ty_error *error);
    /* Optional: frees what a job holds, however far it got. */
    void (*release)(void *job);
} ty_work;

bool ty_pool_run(const ty_work *work, void *context, int threads, ty_error *error);
/* The cores that this process may use. */
int ty_core_count(void);

#endif
