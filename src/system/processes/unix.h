/* Process trees on Unix. Between us and the program stands a supervisor, a process that ends the
 * whole tree when the program exits or when we hang up on it, as we do even by being killed.
 * uv_spawn can't arrange that, so it is a plain fork(). */
#ifndef TY_SYSTEM_PROCESSES_UNIX_H
#define TY_SYSTEM_PROCESSES_UNIX_H

#include <time.h>

#include "system/processes/tree.h"

/* This is sent when the program starts, and again when the tree is gone. */
typedef struct ty_tree_status {
    pid_t program;
    bool ended, ran;
    int wait_status;
} ty_tree_status;

struct ty_process_tree {
    pid_t supervisor;
    int socket; /* to the supervisor */
    uv_poll_t watcher;
    ty_tree_status status;
    ty_exit_listener *listener;
    void *context;
    struct ty_tracker *tracker;
};

/* A spawn worked out in full, because nothing may be allocated after fork(). */
typedef struct ty_exec {
    const ty_spawn *spawn;
    char **arguments, **environment;
    struct ty_tracker *tracker;
} ty_exec;

/* The shell writes a byte to this descriptor just before it runs the command. */
#define TY_RAN_FD 3

/* Call it in a new child. */
_Noreturn void ty_supervise(const ty_exec *exec, int socket);

static inline double ty_timespec_ms(struct timespec time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* linux.c and posix.c each define the rest, and the three measurements of tree.h. */

/* What it takes to follow a tree. It is made before the fork; NULL if memory ran out. */
typedef struct ty_tracker ty_tracker;
ty_tracker *ty_tracker_new(const ty_spawn *spawn);
void ty_tracker_free(ty_tracker *tracker);
/* Ends what has left the process group of a tree whose supervisor was killed. */
void ty_kill_unsupervised(ty_process_tree *tree);
/* Kills the processes that the supervisor couldn't find once their parents were dead. The
 * supervisor calls it too, with its own copy of the tracker. */
void ty_kill_unadoptable(ty_tracker *tracker, pid_t supervisor, const ty_tree_status *status);

/* These run after fork(): the first two as the supervisor and the program begin. */
void ty_prepare_supervisor(void);
void ty_prepare_program(const ty_exec *exec);
void ty_close_descriptors_from(int first);
/* Kills the supervisor's children, among them the orphans that it has adopted. */
void ty_kill_adopted(void);

#endif
