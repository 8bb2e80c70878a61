/* A program and all the processes that it starts. This is everything about processes that differs
 * between systems; the pipes and the event loop are libuv's, and the same everywhere.
 *
 *     Linux           unix.c, supervisor.c and linux.c
 *     macOS           unix.c, supervisor.c, posix.c and macos.c
 *     Windows         windows.c and windows_command.c
 *
 * cmake/parts/runner.cmake chooses. Each thread may have trees of its own. */
#ifndef TY_SYSTEM_PROCESSES_TREE_H
#define TY_SYSTEM_PROCESSES_TREE_H

#include <uv.h>

#include "tileyard/error.h"

typedef struct ty_process_tree ty_process_tree;

typedef enum ty_stream { TY_STDIN, TY_STDOUT, TY_STDERR, TY_STREAMS } ty_stream;

/* What to start. In a list, each string ends in a NUL. */
typedef struct ty_spawn {
    const char *command;         /* for sh; windows_command.h says what Windows makes of it */
    const char *folder;          /* NULL for this process's */
    ty_span environment;         /* a list of NAME=VALUE */
    uv_file streams[TY_STREAMS]; /* they stay the caller's to close */
    int memory_mb;               /* the cap, or 0; the caller enforces it from its surveys */
    bool keeps_terminal;         /* so that a debugger can attach */

    /* For the sandbox: a list of a program and its arguments, which then runs the shell, and a
     * function to call in the new process first. It returns NULL, or with errno set what it
     * couldn't do, and may not allocate. */
    ty_span wrapper;
    const char *(*prepare)(const void *context);
    const void *context;
} ty_spawn;

typedef struct ty_process_exit {
    bool never_ran;  /* the machine failed before the command began; its stderr may say why */
    bool not_found;  /* the shell couldn't find a command */
    bool was_killed; /* by SIGKILL, which is also how Linux frees memory */
    char crash[64];  /* such as "exit code 1"; empty if it exited with 0 */
} ty_process_exit;

typedef void ty_exit_listener(void *context, const ty_process_exit *outcome);

/* Starts the program. When it exits, its descendants are ended, and then `loop` calls `ended`.
 * They are also ended if this process dies, in whatever way. NULL if the machine refuses. */
ty_process_tree *ty_process_tree_start(uv_loop_t *loop, const ty_spawn *spawn,
                                       ty_exit_listener *ended, void *context, ty_error *error);
/* Has it all ended, without waiting for that. */
void ty_process_tree_kill(ty_process_tree *tree);
/* Ends it all, and waits until it is gone. The loop's next run frees it. NULL is fine. */
void ty_process_tree_close(ty_process_tree *tree);
/* The program's process id; 0 until the loop has learnt it. */
int ty_process_tree_id(const ty_process_tree *tree);

enum { TY_MAX_PROCESSES = 128 };

typedef struct ty_usage {
    int memory_mb; /* resident, and not from a file; 0 for a tree without a cap */
    bool crowded;  /* there are more than TY_MAX_PROCESSES */
} ty_usage;

typedef enum ty_activity {
    TY_RUNNING, /* some thread has a core, or is waiting for one */
    TY_ON_DISK, /* none is, but one is waiting for a disk */
    TY_ASLEEP
} ty_activity;

/* Looks for new processes, which the next two then count. It is the slow one of the three. */
ty_usage ty_process_tree_survey(ty_process_tree *tree);
/* All the CPU time so far, that of ended processes too. It never falls. */
double ty_process_tree_cpu_ms(ty_process_tree *tree);
ty_activity ty_process_tree_activity(ty_process_tree *tree);

/* Whether all that was written to a pipe has been read. Give it the reading end. */
bool ty_pipe_is_empty(uv_file reader);
/* The CPU time of the calling thread. */
double ty_thread_cpu_ms(void);
/* Lets whatever else is waiting for this core run first. */
void ty_thread_yield(void);
/* What stands between the folders of the variable PATH. */
extern const char ty_search_path_separator;
/* Where a Python environment keeps its programs. */
extern const char ty_programs_folder[];

#endif
