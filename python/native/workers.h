/* A team of threads that share one job at a time. It knows nothing of Python. */
#ifndef TY_PYTHON_WORKERS_H
#define TY_PYTHON_WORKERS_H

#include "tileyard/batch.h"

enum { TY_MAX_WORKERS = 256 };

typedef struct ty_workers ty_workers;

/* `count` includes the calling thread. NULL if the threads can't be started. */
ty_workers *ty_workers_new(int count);
void ty_workers_free(ty_workers *workers);

/* ty_batch_step over all `games`, each thread taking the same share every time, which keeps those
 * games in its cache. In a forked child, which has lost the threads, the caller does it all. */
bool ty_workers_step(ty_workers *workers, ty_batch *batch, int games, const int32_t *picks,
                     const ty_buffers *buffers);

#endif
