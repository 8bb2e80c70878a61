/* What a process and all of its descendants use, as Linux's /proc tells it. */
#ifndef TY_RUNNER_PROCESS_TREE_H
#define TY_RUNNER_PROCESS_TREE_H

#include <stdbool.h>
#include <time.h>

#include "tileyard/text.h"

typedef struct ty_task {
    char state; /* 'R' running or waiting for a core, 'D' for the disk, 'S' asleep... */
    int parent;
    int64_t reaped_ticks; /* the CPU time of the children that it has waited for */
} ty_task;

/* These two are safe after fork(). The second visits the numbered entries of a folder in /proc. */
bool ty_task_read(int id, ty_task *task);
void ty_each_id(const char *folder, void (*visit)(int id, void *context), void *context);

enum { TY_MAX_MEMBERS = 128 };

typedef struct ty_member {
    int pid;
    clockid_t clock;
} ty_member;

typedef struct ty_process_tree {
    int count;
    ty_member members[TY_MAX_MEMBERS]; /* the first is the supervisor */
    ty_text strangers;                 /* the other processes' ids, as ascending ints */
    double reaped_ms, seen_ms, spent_ms;
    int memory_mb; /* resident and not from a file, at the last survey */
    bool crowded;  /* there are more members than fit */
} ty_process_tree;

/* Call the first before the supervisor is forked, and the second after. */
void ty_process_tree_open(ty_process_tree *tree);
void ty_process_tree_adopt(ty_process_tree *tree, int pid);
void ty_process_tree_free(ty_process_tree *tree);

/* Finds new members, forgets dead ones and adds up their memory. */
void ty_process_tree_survey(ty_process_tree *tree);
/* All the CPU time so far. It costs one cheap system call a member. */
double ty_process_tree_cpu_ms(ty_process_tree *tree);
/* Whether every thread is idle of its own accord, and none waits for a core or a disk. */
bool ty_process_tree_is_asleep(const ty_process_tree *tree);

#endif
