/* macOS's answers about other processes, from libproc. */
#include <libproc.h>
#include <mach/mach_time.h>
#include <sys/sysctl.h>

#include "system/processes/table.h"

/* Rosetta gives an Intel program an Intel clock, but other processes' times in Arm's ticks. */
static double nanoseconds_a_tick(void) {
    int is_translated = 0;
    sysctlbyname("sysctl.proc_translated", &is_translated, &(size_t){sizeof is_translated}, NULL,
                 0);
    mach_timebase_info_data_t tick = {.numer = 125, .denom = 3};
    if (!is_translated)
        mach_timebase_info(&tick);
    return (double)tick.numer / tick.denom;
}

bool ty_inspect_process(pid_t id, ty_process_facts *facts) {
    struct rusage_info_v2 usage;
    if (proc_pid_rusage(id, RUSAGE_INFO_V2, (rusage_info_t *)&usage) != 0)
        return false;
    const uint64_t ticks = usage.ri_user_time + usage.ri_system_time + usage.ri_child_user_time +
                           usage.ri_child_system_time;
    struct proc_taskinfo task;
    const bool is_alive = proc_pidinfo(id, PROC_PIDTASKINFO, 0, &task, sizeof task) == sizeof task;
    *facts = (ty_process_facts){.started = usage.ri_proc_start_abstime,
                                .cpu_ms = (double)ticks * nanoseconds_a_tick() / 1e6,
                                .memory_bytes = is_alive ? usage.ri_phys_footprint : 0,
                                .is_running = is_alive && task.pti_numrunning > 0};
    return true;
}

int ty_list_children(pid_t parent, pid_t *ids, int most) {
    return proc_listchildpids(parent, ids, most * (int)sizeof *ids);
}

int ty_list_group(pid_t group, pid_t *ids, int most) {
    return proc_listpgrppids(group, ids, most * (int)sizeof *ids);
}
