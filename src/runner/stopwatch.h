/* The time that a program takes over one thing, such as an answer. Its CPU time is read exactly,
 * and the time that it sleeps is sampled. Waiting for a core is neither, nor is a stall of ours. */
#ifndef TY_RUNNER_STOPWATCH_H
#define TY_RUNNER_STOPWATCH_H

#include "system/processes/tree.h"

/* Start it as {.tree = ..., .free_ms = ...}. */
typedef struct ty_stopwatch {
    ty_process_tree *tree;
    double free_ms; /* of CPU between timings, for a JIT or a collector; more is charged */
    double cpu_ms, asleep_ms, waited_ms; /* since it was started */
    double disk_ms; /* over all timings; past a generous allowance it counts as sleep */
    double total_ms, read_at, sampled_at, sampled_cpu_ms;
} ty_stopwatch;

void ty_stopwatch_start(ty_stopwatch *watch);
/* Brings `cpu_ms` up to date. */
void ty_stopwatch_read(ty_stopwatch *watch);
/* Brings them all up to date. Call it every `period_ms`. */
void ty_stopwatch_sample(ty_stopwatch *watch, int period_ms);

#endif
