/* A team of threads that share one job at a time. It knows nothing of Python. */
#ifndef TY_PYTHON_WORKERS_H
#define TY_PYTHON_WORKERS_H

#include "tileyard/batch.h"

enum { TY_MAX_WORKERS = 256 };

typedef struct ty_workers ty_workers;

/* `count` includes the calling thread. NULL if the threads can't be started. */
ty_workers *ty_workers_new(int count);
void ty_workers_free(ty_workers *workers);

/* Some work on a range of games. It answers whether that went well. */
typedef bool ty_job(void *context, ty_range range);

/* Does the job for all `games`, each thread taking the same share every time, which keeps those
 * games in its cache; the caller takes over from any that is late. With NULL, or in a forked child,
 * which has lost the threads, the caller does it all. */
bool ty_workers_run(ty_workers *workers, int games, ty_job *job, void *context);

int64_t ty_monotonic_ns(void);

#endif
