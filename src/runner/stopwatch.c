#include "runner/stopwatch.h"

#include <math.h>

#include "system/clock.h"

/* A reading this recent is good enough, which spares instant bots the system calls. */
static const double fresh_ms = 0.5;
/* A slow disk is the machine's fault, but a program can also pretend to be waiting for one. */
static const double disk_allowance_ms = 60000;

static double newly_spent(ty_stopwatch *watch, double now) {
    if (now - watch->read_at < fresh_ms)
        return 0;
    const double before = watch->total_ms;
    watch->total_ms = ty_process_tree_cpu_ms(watch->tree);
    watch->read_at = now;
    return watch->total_ms - before;
}

void ty_stopwatch_start(ty_stopwatch *watch) {
    const double now = ty_now_ms(), between = newly_spent(watch, now);
    const double forgiven = between < watch->free_ms ? between : watch->free_ms;
    watch->free_ms -= forgiven;
    watch->cpu_ms = watch->sampled_cpu_ms = between - forgiven;
    watch->asleep_ms = watch->waited_ms = 0;
    watch->sampled_at = now;
}

void ty_stopwatch_read(ty_stopwatch *watch) { watch->cpu_ms += newly_spent(watch, ty_now_ms()); }

void ty_stopwatch_sample(ty_stopwatch *watch, int period_ms) {
    const double now = ty_now_ms(), elapsed = fmin(now - watch->sampled_at, 1.5 * period_ms);
    ty_stopwatch_read(watch);
    const double idle = elapsed - (watch->cpu_ms - watch->sampled_cpu_ms);
    const ty_activity activity =
        idle > elapsed / 2 ? ty_process_tree_activity(watch->tree) : TY_RUNNING;
    if (activity == TY_ON_DISK && watch->disk_ms < disk_allowance_ms)
        watch->disk_ms += idle;
    else if (activity != TY_RUNNING)
        watch->asleep_ms += idle;
    watch->waited_ms += elapsed;
    watch->sampled_at = now;
    watch->sampled_cpu_ms = watch->cpu_ms;
}
