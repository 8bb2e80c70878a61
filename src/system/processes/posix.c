/* Following a process tree with nothing but POSIX, which can do less than linux.c:
 *
 * - The tree is the program's process group, so a process that leaves the group is not ended.
 * - Only the first process's CPU time is known, and only where the system has CPU clocks.
 * - A program that uses no CPU time counts as asleep, even if it is waiting for a core.
 * - Memory can't be measured, so the system is asked to refuse it. */
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "system/clock.h"
#include "system/processes/posix.h"

/* Thread stacks and a JIT's code count as data, though they are hardly ever resident. */
enum { DATA_MARGIN_MB = 192, MOST_DESCRIPTORS = 1 << 16, STILL_MS = 15 };

ty_tracker *ty_tracker_new(const ty_spawn *spawn) {
    ty_tracker *tracker = malloc(sizeof *tracker);
    if (tracker)
        *tracker = (ty_tracker){.has_cap = spawn->memory_mb > 0};
    return tracker;
}

void ty_tracker_free(ty_tracker *tracker) { free(tracker); }

void ty_kill_unsupervised(ty_process_tree *tree) { (void)tree; }
void ty_prepare_supervisor(void) {}
void ty_kill_adopted(void) {}

void ty_prepare_program(const ty_exec *exec) {
    const rlim_t bytes = (rlim_t)(exec->spawn->memory_mb + DATA_MARGIN_MB) << 20;
    if (exec->spawn->memory_mb)
        setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
}

void ty_close_descriptors_from(int first) {
    const long limit = sysconf(_SC_OPEN_MAX);
    for (int fd = first; fd < MOST_DESCRIPTORS && (limit < 0 || fd < limit); fd++)
        close(fd);
}

#ifndef __APPLE__ /* macos.c measures better */
ty_usage ty_process_tree_survey(ty_process_tree *tree) {
    (void)tree;
    return (ty_usage){0};
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    clockid_t clock;
    struct timespec time;
    if (tree->status.program > 0 && !tree->status.ended &&
        clock_getcpuclockid(tree->status.program, &clock) == 0 &&
        clock_gettime(clock, &time) == 0 && ty_timespec_ms(time) > tracker->cpu_ms)
        *tracker = (ty_tracker){ty_timespec_ms(time), ty_now_ms(), tracker->has_cap};
#endif
    return tracker->cpu_ms;
}

ty_activity ty_process_tree_activity(ty_process_tree *tree) {
    ty_process_tree_cpu_ms(tree);
    return ty_now_ms() - tree->tracker->moved_at < STILL_MS ? TY_RUNNING : TY_ASLEEP;
}
#endif
