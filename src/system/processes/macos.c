/* Measuring a process tree on macOS, which has no CPU clocks for other processes and doesn't
 * enforce a limit on memory. The tree is the program's process group. The rest is posix.c's. */
#include <libproc.h>
#include <mach/mach_time.h>

#include "system/processes/posix.h"

typedef struct totals {
    int processes, running_threads;
    uint64_t ticks, memory;
} totals;

static totals add_up(const ty_process_tree *tree) {
    pid_t ids[TY_MAX_PROCESSES + 1];
    totals sum = {0};
    if (tree->status.program > 0 && !tree->status.ended)
        sum.processes = proc_listpgrppids(tree->status.program, ids, sizeof ids);
    for (int i = 0; i < sum.processes; i++) {
        struct rusage_info_v2 usage;
        struct proc_taskinfo task;
        if (proc_pid_rusage(ids[i], RUSAGE_INFO_V2, (rusage_info_t *)&usage) != 0)
            continue;
        sum.ticks += usage.ri_user_time + usage.ri_system_time + usage.ri_child_user_time +
                     usage.ri_child_system_time;
        sum.memory += usage.ri_phys_footprint;
        if (proc_pidinfo(ids[i], PROC_PIDTASKINFO, 0, &task, sizeof task) == sizeof task)
            sum.running_threads += task.pti_numrunning;
    }
    return sum;
}

ty_usage ty_process_tree_survey(ty_process_tree *tree) {
    const totals sum = add_up(tree);
    return (ty_usage){tree->tracker->has_cap ? (int)(sum.memory >> 20) : 0,
                      sum.processes > TY_MAX_PROCESSES};
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    mach_timebase_info_data_t tick_ns;
    mach_timebase_info(&tick_ns);
    const double cpu_ms = (double)add_up(tree).ticks * tick_ns.numer / tick_ns.denom / 1e6;
    if (cpu_ms > tree->tracker->cpu_ms)
        tree->tracker->cpu_ms = cpu_ms;
    return tree->tracker->cpu_ms;
}

ty_activity ty_process_tree_activity(ty_process_tree *tree) {
    return add_up(tree).running_threads > 0 ? TY_RUNNING : TY_ASLEEP;
}
