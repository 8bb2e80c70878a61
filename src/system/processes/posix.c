/* Following a process tree where the supervisor can't adopt orphans, as on macOS. The tree is the
 * program's process group and all that is seen to descend from it. So unlike with linux.c, a
 * process gets away if it both leaves the group and loses its parent between two surveys. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "system/processes/table.h"
#include "system/processes/unix.h"

enum { MOST_DESCRIPTORS = 1 << 16 };

typedef struct member {
    pid_t id;
    ty_process_facts facts;
} member;

struct ty_tracker {
    int count;
    member members[TY_MAX_PROCESSES]; /* with the supervisor */
    double seen_ms, spent_ms;
    bool has_cap, crowded;
};

ty_tracker *ty_tracker_new(const ty_spawn *spawn) {
    ty_tracker *tracker = calloc(1, sizeof *tracker);
    if (tracker)
        tracker->has_cap = spawn->memory_mb > 0;
    return tracker;
}

void ty_tracker_free(ty_tracker *tracker) { free(tracker); }

/* Reads each member again, and forgets those that are gone. False if any were. */
static bool update_members(ty_tracker *tracker) {
    int kept = 0;
    for (int i = 0; i < tracker->count; i++) {
        member now = {tracker->members[i].id};
        if (ty_inspect_process(now.id, &now.facts) &&
            now.facts.started == tracker->members[i].facts.started)
            tracker->members[kept++] = now;
    }
    const bool all_there = kept == tracker->count;
    tracker->count = kept;
    return all_there;
}

/* A dead member's time may have reached its parent just after that one was read. It would then be
 * missing now, and be charged a second time when it turned up. */
static void update_until_settled(ty_tracker *tracker) {
    while (!update_members(tracker))
        continue;
}

static bool is_member(const ty_tracker *tracker, pid_t id) {
    for (int i = 0; i < tracker->count; i++)
        if (tracker->members[i].id == id)
            return true;
    return false;
}

static void add_members(ty_tracker *tracker, const pid_t *ids, int count) {
    for (int i = 0; i < count; i++) {
        member found = {ids[i]};
        if (is_member(tracker, found.id) || !ty_inspect_process(found.id, &found.facts))
            continue;
        if (tracker->count == TY_MAX_PROCESSES)
            tracker->crowded = true;
        else
            tracker->members[tracker->count++] = found;
    }
}

static void find_members(ty_tracker *tracker, pid_t supervisor, const ty_tree_status *status) {
    pid_t ids[TY_MAX_PROCESSES];
    update_until_settled(tracker);
    add_members(tracker, &supervisor, 1);
    if (status->program > 0 && !status->ended) /* later, its id may become another's */
        add_members(tracker, ids, ty_list_group(status->program, ids, TY_COUNT(ids)));
    for (int i = 0; i < tracker->count; i++)
        add_members(tracker, ids, ty_list_children(tracker->members[i].id, ids, TY_COUNT(ids)));
}

ty_usage ty_process_tree_survey(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
    find_members(tracker, tree->supervisor, &tree->status);
    uint64_t bytes = 0;
    /* The supervisor is a fork of this process, and shows our memory as its own. */
    for (int i = 0; tracker->has_cap && i < tracker->count; i++)
        if (tracker->members[i].id != tree->supervisor)
            bytes += tracker->members[i].facts.memory_bytes;
    return (ty_usage){(int)(bytes >> 20), tracker->crowded};
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
    update_until_settled(tracker);
    double total_ms = 0;
    for (int i = 0; i < tracker->count; i++)
        total_ms += tracker->members[i].facts.cpu_ms;
    if (total_ms > tracker->seen_ms) /* it falls when an orphan dies */
        tracker->spent_ms += total_ms - tracker->seen_ms;
    tracker->seen_ms = total_ms;
    return tracker->spent_ms;
}

ty_activity ty_process_tree_activity(ty_process_tree *tree) {
    ty_tracker *tracker = tree->tracker;
    update_members(tracker);
    for (int i = 0; i < tracker->count; i++)
        if (tracker->members[i].facts.is_running)
            return TY_RUNNING;
    return tracker->count > 0 ? TY_ASLEEP : TY_RUNNING;
}

void ty_kill_unadoptable(ty_tracker *tracker, pid_t supervisor, const ty_tree_status *status) {
    find_members(tracker, supervisor, status);
    for (int i = 0; i < tracker->count; i++)
        if (tracker->members[i].id != supervisor)
            kill(tracker->members[i].id, SIGKILL);
}

void ty_kill_unsupervised(ty_process_tree *tree) { (void)tree; }
void ty_prepare_supervisor(void) {}
void ty_prepare_program(const ty_exec *exec) { (void)exec; }
void ty_kill_adopted(void) {}

void ty_close_descriptors_from(int first) {
    const long limit = sysconf(_SC_OPEN_MAX);
    for (int fd = first; fd < MOST_DESCRIPTORS && (limit < 0 || fd < limit); fd++)
        close(fd);
}
