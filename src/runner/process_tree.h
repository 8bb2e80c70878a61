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

typedef struct ty_family {
    int count;
    ty_member members[TY_MAX_MEMBERS]; /* the first is the warden */
    ty_text strangers;                 /* the other processes' ids, as ascending ints */
    double reaped_ms, seen_ms, spent_ms;
    int memory_mb; /* resident and not from a file, at the last survey */
    bool crowded;  /* there are more members than fit */
} ty_family;

/* Call the first before the warden is forked, and the second after. */
void ty_family_open(ty_family *family);
void ty_family_adopt(ty_family *family, int pid);
void ty_family_free(ty_family *family);

/* Finds new members, forgets dead ones and adds up their memory. */
void ty_family_survey(ty_family *family);
/* All the CPU time so far. It costs one cheap system call a member. */
double ty_family_cpu_ms(ty_family *family);
/* Whether every thread is idle of its own accord, and none waits for a core or a disk. */
bool ty_family_is_asleep(const ty_family *family);

#endif
