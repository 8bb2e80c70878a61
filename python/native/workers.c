#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "base/aligned.h"

/* A step takes microseconds, which is about what waking a thread costs, so a thread that has
 * nothing to do spins this long before it sleeps. */
enum { SPIN_NS = 100000, SPINS_PER_LOOK = 1000, CACHE_LINE = 64 };

/* A number that only rises, and that threads can wait for. */
typedef struct counter {
    alignas(CACHE_LINE) atomic_ullong value;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t raised;
} counter;

typedef struct worker {
    alignas(CACHE_LINE) atomic_ullong claimed; /* the last job whose share someone has taken */
    struct ty_workers *team;
    int share;
    pthread_t thread;
} worker;

struct ty_workers {
    counter jobs_given, shares_done;
    ty_job *job;
    void *context;
    int games;
    atomic_bool failed, ending;
    pid_t process;
    int count;
    worker members[TY_MAX_WORKERS]; /* the first is the caller */
};

static void raise_counter(counter *number) {
    atomic_fetch_add(&number->value, 1);
    if (atomic_load(&number->sleepers) == 0)
        return;
    pthread_mutex_lock(&number->lock);
    pthread_cond_broadcast(&number->raised);
    pthread_mutex_unlock(&number->lock);
}

int64_t ty_monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A polite thread lets others have its core while it spins. */
static void await_counter(counter *number, unsigned long long wanted, bool polite) {
    for (const int64_t until = ty_monotonic_ns() + SPIN_NS; ty_monotonic_ns() < until;) {
        for (int spin = 0; spin < SPINS_PER_LOOK; spin++)
            if (atomic_load(&number->value) >= wanted)
                return;
        if (polite)
            sched_yield();
    }
    pthread_mutex_lock(&number->lock);
    atomic_fetch_add(&number->sleepers, 1);
    while (atomic_load(&number->value) < wanted)
        pthread_cond_wait(&number->raised, &number->lock);
    atomic_fetch_sub(&number->sleepers, 1);
    pthread_mutex_unlock(&number->lock);
}

/* Does a share of a job, unless another thread has taken it. */
static void try_share(ty_workers *team, int share, unsigned long long job) {
    unsigned long long earlier = job - 1;
    if (!atomic_compare_exchange_strong(&team->members[share].claimed, &earlier, job))
        return;
    const ty_range range = {team->games * share / team->count,
                            team->games * (share + 1) / team->count};
    if (!team->job(team->context, range))
        atomic_store(&team->failed, true);
    raise_counter(&team->shares_done);
}

static void *work(void *argument) {
    const worker *self = argument;
    ty_workers *team = self->team;
    for (unsigned long long job = 0;;) {
        await_counter(&team->jobs_given, job + 1, true);
        job = atomic_load(&team->jobs_given.value);
        if (atomic_load(&team->ending))
            return NULL;
        try_share(team, self->share, job);
    }
}

ty_workers *ty_workers_new(int count) {
    ty_workers *team = ty_aligned_new(alignof(ty_workers), sizeof *team);
    if (!team)
        return NULL;
    const counter zero = {.lock = PTHREAD_MUTEX_INITIALIZER, .raised = PTHREAD_COND_INITIALIZER};
    *team = (ty_workers){.jobs_given = zero, .shares_done = zero, .process = getpid(), .count = 1};
    for (; team->count < count; team->count++) {
        worker *member = &team->members[team->count];
        *member = (worker){.team = team, .share = team->count};
        if (pthread_create(&member->thread, NULL, work, member) != 0) {
            ty_workers_free(team);
            return NULL;
        }
    }
    return team;
}

void ty_workers_free(ty_workers *workers) {
    if (workers && workers->process == getpid()) {
        atomic_store(&workers->ending, true);
        raise_counter(&workers->jobs_given);
        for (int i = 1; i < workers->count; i++)
            pthread_join(workers->members[i].thread, NULL);
    }
    ty_aligned_free(workers);
}

bool ty_workers_run(ty_workers *workers, int games, ty_job *job, void *context) {
    if (!workers || workers->process != getpid())
        return job(context, (ty_range){0, games});
    workers->job = job;
    workers->context = context;
    workers->games = games;
    raise_counter(&workers->jobs_given);
    const unsigned long long number = atomic_load(&workers->jobs_given.value);
    /* On a busy machine a thread may not have begun by the time that the caller is done. */
    for (int share = 0; share < workers->count; share++)
        try_share(workers, share, number);
    await_counter(&workers->shares_done, number * (unsigned)workers->count, false);
    return !atomic_exchange(&workers->failed, false);
}
