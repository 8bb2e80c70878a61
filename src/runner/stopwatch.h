/* What a bot is charged for one answer. Its CPU time is read exactly, and the time that it sleeps
 * is sampled. Waiting for a core is neither, and nor is a stall of the referee's. */
#ifndef TY_RUNNER_STOPWATCH_H
#define TY_RUNNER_STOPWATCH_H

#include "runner/process_tree.h"

/* Start it as {.tree = ..., .free_ms = ...}. */
typedef struct ty_stopwatch {
    ty_process_tree *tree;
    double free_ms; /* of CPU between answers, for a JIT or a collector; more is charged */
    double cpu_ms, asleep_ms, waited_ms; /* since it was started */
    double total_ms, read_at, sampled_at, sampled_cpu_ms;
} ty_stopwatch;

void ty_stopwatch_start(ty_stopwatch *watch);
/* Brings `cpu_ms` up to date. */
void ty_stopwatch_read(ty_stopwatch *watch);
/* Brings all three up to date. Call it every `period_ms`. */
void ty_stopwatch_sample(ty_stopwatch *watch, int period_ms);

#endif
