#include "runner/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The fields of /proc/PID/stat, numbered as in proc(5). */
enum { STATE = 3, PARENT = 4, CHILD_USER = 16, CHILD_SYSTEM = 17 };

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

bool ty_task_read(int id, ty_task *task) {
    char line[512];
    /* The name before the fields is the process's own choice, brackets and all. */
    const char *fields = read_proc(id, "/stat", line, sizeof line) ? strrchr(line, ')') : NULL;
    if (!fields)
        return false;
    *task = (ty_task){0};
    ty_span rest = ty_span_of(fields + 1);
    for (int field = STATE; field <= CHILD_SYSTEM; field++) {
        const ty_span word = ty_span_word(&rest);
        int64_t value = 0;
        ty_span_to_int(word, &value);
        if (field == STATE && word.length)
            task->state = word.data[0];
        else if (field == PARENT)
            task->parent = (int)value;
        else if (field == CHILD_USER || field == CHILD_SYSTEM)
            task->reaped_ticks += value;
    }
    return true;
}

void ty_each_id(const char *folder, void (*visit)(int id, void *context), void *context) {
    const int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    _Alignas(struct dirent64) char entries[8192];
    for (ssize_t size; (size = getdents64(fd, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            int64_t id;
            if (ty_span_to_int(ty_span_of(entry->d_name), &id))
                visit((int)id, context);
            at += entry->d_reclen;
        }
    }
    close(fd);
}

static void note_stranger(int pid, void *strangers) {
    ty_text_add_bytes(strangers, &pid, sizeof pid);
}

void ty_process_tree_open(ty_process_tree *tree) {
    *tree = (ty_process_tree){0};
    ty_each_id("/proc", note_stranger, &tree->strangers);
}

void ty_process_tree_adopt(ty_process_tree *tree, int pid) {
    clockid_t clock;
    if (tree->count == TY_MAX_MEMBERS)
        tree->crowded = true;
    else if (clock_getcpuclockid(pid, &clock) == 0)
        tree->members[tree->count++] = (ty_member){pid, clock};
}

void ty_process_tree_free(ty_process_tree *tree) { ty_text_free(&tree->strangers); }

static bool is_member(const ty_process_tree *tree, int pid) {
    for (int i = 0; i < tree->count; i++)
        if (tree->members[i].pid == pid)
            return true;
    return false;
}

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static bool is_listed(const ty_text *ids, int pid) {
    return ids->length && bsearch(&pid, ids->data, ids->length / sizeof pid, sizeof pid, by_value);
}

typedef struct census {
    ty_process_tree *tree;
    ty_text strangers;
} census;

/* Only new processes are read, so a machine's thousand others cost next to nothing. One whose
 * parent is still unknown waits for the next survey. */
static void sort_process(int pid, void *context) {
    census *count = context;
    ty_process_tree *tree = count->tree;
    ty_task task;
    if (is_member(tree, pid))
        return;
    if (is_listed(&tree->strangers, pid)) {
        note_stranger(pid, &count->strangers);
    } else if (ty_task_read(pid, &task)) {
        if (is_member(tree, task.parent))
            ty_process_tree_adopt(tree, pid);
        else if (task.parent == 0 || is_listed(&tree->strangers, task.parent) ||
                 is_listed(&count->strangers, task.parent))
            note_stranger(pid, &count->strangers);
    }
}

static long memory_kb(int pid) {
    static const char *const kinds[] = {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"};
    char status[4096];
    long total = 0;
    if (read_proc(pid, "/status", status, sizeof status))
        for (int i = 0; i < TY_COUNT(kinds); i++) {
            const char *line = strstr(status, kinds[i]);
            total += line ? strtol(line + strlen(kinds[i]), NULL, 10) : 0;
        }
    return total;
}

/* Adds up the living members, and forgets the others. False if there were any. */
static bool call_roll(ty_process_tree *tree) {
    int64_t ticks = 0, kilobytes = 0;
    int kept = 0;
    for (int i = 0; i < tree->count; i++) {
        ty_task task;
        if (!ty_task_read(tree->members[i].pid, &task))
            continue;
        ticks += task.reaped_ticks;
        /* The supervisor is a fork of the referee, and shows that one's memory as its own. */
        if (i > 0)
            kilobytes += memory_kb(tree->members[i].pid);
        tree->members[kept++] = tree->members[i];
    }
    const bool all_alive = kept == tree->count;
    tree->count = kept;
    tree->reaped_ms = 1000.0 * (double)ticks / (double)sysconf(_SC_CLK_TCK);
    tree->memory_mb = (int)(kilobytes >> 10);
    return all_alive;
}

void ty_process_tree_survey(ty_process_tree *tree) {
    census count = {.tree = tree};
    ty_each_id("/proc", sort_process, &count);
    ty_text_free(&tree->strangers);
    tree->strangers = count.strangers;
    /* A dead member's time may have reached its parent just after that one was read. It would then
     * be missing now, and be charged a second time when it turned up. */
    while (!call_roll(tree))
        ;
}

static bool add_clocks(const ty_process_tree *tree, double *total_ms) {
    bool all_alive = true;
    *total_ms = tree->reaped_ms;
    for (int i = 0; i < tree->count; i++) {
        struct timespec time;
        if (clock_gettime(tree->members[i].clock, &time) == 0)
            *total_ms += (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
        else
            all_alive = false;
    }
    return all_alive;
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    double total_ms;
    if (!add_clocks(tree, &total_ms)) { /* its time has passed to its parent */
        ty_process_tree_survey(tree);
        if (!add_clocks(tree, &total_ms))
            return tree->spent_ms;
    }
    if (total_ms > tree->seen_ms)
        tree->spent_ms += total_ms - tree->seen_ms;
    tree->seen_ms = total_ms;
    return tree->spent_ms;
}

static void check_thread(int id, void *asleep) {
    ty_task task;
    if (*(bool *)asleep && ty_task_read(id, &task) && (task.state == 'R' || task.state == 'D'))
        *(bool *)asleep = false;
}

bool ty_process_tree_is_asleep(const ty_process_tree *tree) {
    bool asleep = true;
    for (int i = 0; asleep && i < tree->count; i++) {
        char folder[64];
        snprintf(folder, sizeof folder, "/proc/%d/task", tree->members[i].pid);
        ty_each_id(folder, check_thread, &asleep);
    }
    return asleep;
}
