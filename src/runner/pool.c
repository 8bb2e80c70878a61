#include "runner/pool.h"

#include <stdlib.h>
#include <string.h>

#include "system/clock.h"
#include "system/files.h"
#include "system/processes/tree.h"

enum { FILES_A_JOB = 64 };

typedef struct pool {
    const ty_work *work;
    void *context;
    uv_mutex_t lock;
    ty_error error; /* the first */
} pool;

/* Called with the lock held, which it lets go of while the job runs. */
static bool do_job(pool *shared, void *job, ty_error *error) {
    if (ty_interrupted())
        return ty_fail(error, "interrupted");
    if (!shared->work->next(shared->context, job, error))
        return false;
    uv_mutex_unlock(&shared->lock);
    const bool ok = shared->work->run(shared->context, job, error);
    uv_mutex_lock(&shared->lock);
    return ok && shared->work->done(shared->context, job, error);
}

static void work_on(void *argument) {
    pool *shared = argument;
    ty_error error = {0};
    void *job = malloc(shared->work->job_size);
    bool more = job || ty_out_of_memory(&error);
    uv_mutex_lock(&shared->lock);
    while (job && more && shared->error.kind == TY_OK) {
        memset(job, 0, shared->work->job_size);
        more = do_job(shared, job, &error);
        if (shared->work->release)
            shared->work->release(job);
    }
    if (shared->error.kind == TY_OK)
        shared->error = error;
    uv_mutex_unlock(&shared->lock);
    free(job);
}

bool ty_pool_run(const ty_work *work, void *context, int threads, ty_error *error) {
    pool shared = {.work = work, .context = context};
    if (uv_mutex_init(&shared.lock) != 0)
        return ty_out_of_memory(error);
    ty_allow_open_files((threads + 1) * FILES_A_JOB);
    uv_thread_t helpers[TY_MAX_JOBS];
    int started = 0;
    while (started < threads - 1 && started < TY_MAX_JOBS &&
           uv_thread_create(&helpers[started], work_on, &shared) == 0)
        started++;
    work_on(&shared);
    for (int i = 0; i < started; i++)
        uv_thread_join(&helpers[i]);
    uv_mutex_destroy(&shared.lock);
    if (error && shared.error.kind != TY_OK)
        *error = shared.error;
    return shared.error.kind == TY_OK;
}

int ty_core_count(void) {
    const unsigned cores = uv_available_parallelism();
    return cores < TY_MAX_JOBS ? (int)cores : TY_MAX_JOBS;
}
