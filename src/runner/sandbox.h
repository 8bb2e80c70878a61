/* Running other people's code under bubblewrap (docs/teachers/sandbox.md). */
#ifndef TY_RUNNER_SANDBOX_H
#define TY_RUNNER_SANDBOX_H

#include "runner/paths.h"

enum {
    TY_USUAL_MEMORY_MB = 512,
    TY_MAX_TASKS = 64, /* processes and threads together */
    TY_SCRATCH_MB = 64,
    TY_MAX_BUILD_MB = 512,
    TY_MAX_RUNTIMES = 16,
    TY_MAX_HIDDEN = 8
};

/* Start it as {0}. Once it is open it never changes, so threads may share it. */
typedef struct ty_sandbox {
    ty_path bwrap;
    bool forbids_namespaces; /* this bubblewrap can stop a bot from making its own */
    int runtime_count, hidden_count;
    ty_path runtimes[TY_MAX_RUNTIMES], hidden[TY_MAX_HIDDEN];
} ty_sandbox;

/* Shows a folder to the bots, read-only, and puts its bin/ first on their PATH. A Python
 * environment brings along the Python that it was made from. */
bool ty_sandbox_add_runtime(ty_sandbox *sandbox, const char *folder, ty_error *error);
/* Keeps a folder from the bots even if it lies in /usr or a runtime. Add the runtimes first. */
bool ty_sandbox_hide(ty_sandbox *sandbox, const char *folder, ty_error *error);
/* Finds bubblewrap, and builds and runs a program in it. If it can't be used, the error says why.
 */
bool ty_sandbox_open(ty_sandbox *sandbox, ty_error *error);

/* What to start, and how. */
typedef struct ty_launch {
    const char *command;       /* for the shell */
    const char *folder;        /* to run in; NULL for this process's */
    const ty_sandbox *sandbox; /* NULL for none. One that isn't open only lends its runtimes */
    int memory_mb;             /* 0 for no limit */
    bool is_build;             /* it may write in its folder */
    bool runs_in_copy;         /* in a sandbox, it gets a copy of its folder that it may write in */
    bool keeps_terminal;       /* for a debugger */
} ty_launch;

static inline bool ty_is_confined(const ty_sandbox *sandbox) {
    return sandbox && sandbox->bwrap.text[0];
}

#endif
