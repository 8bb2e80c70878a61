/* Following a process tree on Linux. The supervisor adopts every orphan, so each process of the
 * tree descends from it, and /proc tells what they use. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "system/clock.h"
#include "system/processes/unix.h"

/* The fields of /proc/PID/stat, numbered as in proc(5). */
enum { STATE = 3, PARENT = 4, CHILD_USER = 16, CHILD_SYSTEM = 17 };
enum { MAX_SWEEPS = 5000 };

typedef struct task {
    char state; /* 'R' running or waiting for a core, 'D' waiting for a disk, 'Z' dead... */
    int parent;
    int64_t reaped_ticks; /* the CPU time of the children that it has waited for */
} task;

typedef struct member {
    int pid;
    clockid_t clock;
} member;

struct ty_tracker {
    int count;
    member members[TY_MAX_PROCESSES]; /* the first is the supervisor */
    ty_text outsiders;                /* the other processes' ids, as ascending ints */
    double reaped_ms, seen_ms, spent_ms;
    int cap_mb;
    bool crowded;
    /* The tree's own limit on file locks. Linux ignores that limit, and every descendant inherits
     * it, so it still tells them from other processes when their supervisor is gone. */
    rlim_t label;
};

/* Reads the start of /proc/ID/NAME, without printf, which isn't safe after fork(). */
static bool read_proc(int id, const char *name, char *out, size_t size) {
    char path[64] = "/proc/", digits[16];
    size_t length = strlen(path), count = 0;
    for (; id > 0; id /= 10)
        digits[count++] = (char)('0' + id % 10);
    while (count > 0)
        path[length++] = digits[--count];
    memcpy(path + length, name, strlen(name) + 1);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t got = read(fd, out, size - 1);
    close(fd);
    out[got > 0 ? got : 0] = '\0';
    return got > 0;
}

static bool read_task(int id, task *found) {
    char line[512];
    /* The name before the fields is the process's own choice, brackets and all. */
    const char *fields = read_proc(id, "/stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    if (!fields)
        return false;
    *found = (task){0};
    ty_span rest = ty_span_of(fields + 1);
    for (int field = STATE; field <= CHILD_SYSTEM; field++) {
        const ty_span word = ty_span_word(&rest);
        int64_t value = 0;
        ty_span_to_int(word, &value);
        if (field == STATE && word.length)
            found->state = word.data[0];
        else if (field == PARENT)
            found->parent = (int)value;
        else if (field == CHILD_USER || field == CHILD_SYSTEM)
            found->reaped_ticks += value;
    }
    return true;
}

/* Visits the numbered entries of a folder in /proc. Unlike opendir, it allocates nothing. */
static void each_id(const char *folder, void (*visit)(int id, void *context), void *context) {
    const int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    _Alignas(struct dirent64) char entries[8192];
    for (long size; (size = syscall(SYS_getdents64, fd, entries, sizeof entries)) > 0;) {
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            int64_t id;
            if (ty_span_to_int(ty_span_of(entry->d_name), &id))
                visit((int)id, context);
            at += entry->d_reclen;
        }
    }
    close(fd);
}

static void add_id(int pid, void *ids) { ty_text_add_bytes(ids, &pid, sizeof pid); }

ty_tracker *ty_tracker_new(const ty_spawn *spawn) {
    ty_tracker *tracker = calloc(1, sizeof *tracker);
    if (tracker) {
        tracker->cap_mb = spawn->memory_mb;
        tracker->label = (rlim_t)ty_fresh_seed();
        each_id("/proc", add_id, &tracker->outsiders);
    }
    return tracker;
}

void ty_tracker_free(ty_tracker *tracker) {
    if (tracker)
        ty_text_free(&tracker->outsiders);
    free(tracker);
}

void ty_prepare_supervisor(void) {
    /* AddressSanitizer's prctl takes a lock here, which a thread may have held at the fork. */
    syscall(SYS_prctl, PR_SET_NAME, "ty-supervisor");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void ty_prepare_program(const ty_exec *exec) {
    setrlimit(RLIMIT_LOCKS, &(struct rlimit){exec->tracker->label, exec->tracker->label});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (exec->spawn->keeps_terminal)
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
}

static void note_highest(int fd, void *highest) { *(int *)highest = ty_max(fd, *(int *)highest); }

void ty_close_descriptors_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    int highest = 0;
    each_id("/proc/self/fd", note_highest, &highest);
    for (int fd = first; fd <= highest; fd++)
        close(fd);
}

static void kill_if_child(int pid, void *parent) {
    task found;
    if (read_task(pid, &found) && found.parent == *(const pid_t *)parent)
        kill(pid, SIGKILL);
}

void ty_kill_adopted(void) {
    pid_t self = getpid();
    each_id("/proc", kill_if_child, &self);
}

void ty_kill_unadoptable(ty_tracker *tracker, pid_t supervisor, const ty_tree_status *status) {
    (void)tracker, (void)supervisor, (void)status; /* here it adopts them all */
}

typedef struct sweep {
    rlim_t label;
    bool found_any;
} sweep;

static void kill_if_labelled(int pid, void *context) {
    sweep *search = context;
    struct rlimit locks;
    task found;
    if (prlimit(pid, RLIMIT_LOCKS, NULL, &locks) == 0 && locks.rlim_max == search->label &&
        kill(pid, SIGKILL) == 0 && read_task(pid, &found) && found.state != 'Z')
        search->found_any = true;
}

void ty_kill_unsupervised(ty_process_tree *tree) {
    /* A process may fork and exit while the list is being read, so one empty sweep is not proof. */
    for (int i = 0, empty = 0; i < MAX_SWEEPS && empty < 2; i++) {
        sweep search = {tree->tracker->label};
        each_id("/proc", kill_if_labelled, &search);
        empty = search.found_any ? 0 : empty + 1;
        uv_sleep(1);
    }
}

static void add_member(ty_tracker *tracker, int pid) {
    clockid_t clock;
    if (tracker->count == TY_MAX_PROCESSES)
        tracker->crowded = true;
    else if (clock_getcpuclockid(pid, &clock) == 0)
        tracker->members[tracker->count++] = (member){pid, clock};
}

static bool is_member(const ty_tracker *tracker, int pid) {
    for (int i = 0; i < tracker->count; i++)
        if (tracker->members[i].pid == pid)
            return true;
    return false;
}

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static bool is_listed(const ty_text *ids, int pid) {
    return ids->length && bsearch(&pid, ids->data, ids->length / sizeof pid, sizeof pid, by_value);
}

typedef struct process_scan {
    ty_tracker *tracker;
    ty_text outsiders;
} process_scan;

/* Only new processes are read, so a machine's thousand others cost next to nothing. One whose
 * parent is still unknown waits for the next survey. */
static void sort_process(int pid, void *context) {
    process_scan *scan = context;
    ty_tracker *tracker = scan->tracker;
    task found;
    if (is_member(tracker, pid))
        return;
    if (is_listed(&tracker->outsiders, pid)) {
        add_id(pid, &scan->outsiders);
    } else if (read_task(pid, &found)) {
        if (is_member(tracker, found.parent))
            add_member(tracker, pid);
        else if (found.parent == 0 || is_listed(&tracker->outsiders, found.parent) ||
                 is_listed(&scan->outsiders, found.parent))
            add_id(pid, &scan->outsiders);
    }
}

/* Adds up the time of the members' dead children, and forgets dead members. False if any were. */
static bool add_up_reaped(ty_tracker *tracker) {
    int64_t ticks = 0;
    int kept = 0;
    for (int i = 0; i < tracker->count; i++) {
        task found;
        if (read_task(tracker->members[i].pid, &found)) {
            ticks += found.reaped_ticks;
            tracker->members[kept++] = tracker->members[i];
        }
    }
    const bool all_alive = kept == tracker->count;
    tracker->count = kept;
    tracker->reaped_ms = 1000.0 * (double)ticks / (double)sysconf(_SC_CLK_TCK);
    return all_alive;
}

/* The sum of three lines in one of a process's files, or -1 if the first isn't there. */
static long add_up_kb(int pid, const char *file, const char *const lines[3]) {
    char text[4096];
    if (!read_proc(pid, file, text, sizeof text) || !strstr(text, lines[0]))
        return -1;
    long total = 0;
    for (int i = 0; i < 3; i++) {
        const char *line = strstr(text, lines[i]);
        total += line ? strtol(line + strlen(lines[i]), NULL, 10) : 0;
    }
    return total;
}

/* Forked processes share pages. Counting each only once is slow, so it is done on request. */
static int memory_mb(const ty_tracker *tracker, bool shared_once) {
    static const char *const whole[] = {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"};
    static const char *const share[] = {"\nPss_Anon:", "\nPss_Shmem:", "\nSwapPss:"};
    long total = 0;
    /* The supervisor is a fork of this process, and shows our memory as its own. */
    for (int i = 1; i < tracker->count; i++) {
        long kb = shared_once ? add_up_kb(tracker->members[i].pid, "/smaps_rollup", share) : -1;
        if (kb < 0)
            kb = add_up_kb(tracker->members[i].pid, "/status", whole);
        total += kb > 0 ? kb : 0;
    }
    return (int)(total >> 10);
}

static void find_members(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
    if (tracker->count == 0)
        add_member(tracker, tree->supervisor);
    process_scan scan = {tracker};
    each_id("/proc", sort_process, &scan);
    ty_text_free(&tracker->outsiders);
    tracker->outsiders = scan.outsiders;
    /* A dead member's time may have reached its parent just after that one was read. It would then
     * be missing now, and be charged a second time when it turned up. */
    while (!add_up_reaped(tracker))
        continue;
}

ty_usage ty_process_tree_survey(ty_process_tree *tree) {
    const ty_tracker *tracker = tree->tracker;
    find_members(tree);
    const int rough_mb = tracker->cap_mb ? memory_mb(tracker, false) : 0;
    return (ty_usage){rough_mb > tracker->cap_mb ? memory_mb(tracker, true) : rough_mb,
                      tracker->crowded};
}

static bool add_up_clocks(const ty_tracker *tracker, double *total_ms) {
    *total_ms = tracker->reaped_ms;
    for (int i = 0; i < tracker->count; i++) {
        struct timespec time;
        if (clock_gettime(tracker->members[i].clock, &time) != 0)
            return false;
        *total_ms += ty_timespec_ms(time);
    }
    return true;
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
    double total_ms;
    if (!add_up_clocks(tracker, &total_ms)) { /* one has died, and its time is now its parent's */
        find_members(tree);
        if (!add_up_clocks(tracker, &total_ms))
            return tracker->spent_ms;
    }
    if (total_ms > tracker->seen_ms)
        tracker->spent_ms += total_ms - tracker->seen_ms;
    tracker->seen_ms = total_ms;
    return tracker->spent_ms;
}

static void look_at_thread(int id, void *context) {
    ty_activity *activity = context;
    task found;
    if (*activity != TY_RUNNING && read_task(id, &found))
        *activity = found.state == 'R' ? TY_RUNNING : found.state == 'D' ? TY_ON_DISK : *activity;
}

ty_activity ty_process_tree_activity(ty_process_tree *tree) {
    const ty_tracker *tracker = tree->tracker;
    ty_activity activity = tracker->count ? TY_ASLEEP : TY_RUNNING;
    for (int i = 0; activity != TY_RUNNING && i < tracker->count; i++) {
        char folder[64];
        snprintf(folder, sizeof folder, "/proc/%d/task", tracker->members[i].pid);
        each_id(folder, look_at_thread, &activity);
    }
    return activity;
}
