/* A launch worked out in full: the program's environment, and the sandbox around it. */
#ifndef TY_RUNNER_LAUNCH_PLAN_H
#define TY_RUNNER_LAUNCH_PLAN_H

#include "runner/sandbox.h"
#include "system/processes/tree.h"

/* It must stay where it is. */
typedef struct ty_launch_plan {
    ty_spawn spawn; /* all but its streams */
    ty_text wrapper, variables;
    int staged_count; /* the folders that sandbox/enter.c mounts */
    const char *staged[TY_MAX_RUNTIMES + 1];
} ty_launch_plan;

/* Free it either way. */
bool ty_launch_plan_make(ty_launch_plan *plan, const ty_launch *launch, ty_error *error);
void ty_launch_plan_free(ty_launch_plan *plan);

/* Puts the sandbox around a plan: sandbox/bubblewrap.c on Linux, and sandbox/none.c elsewhere. */
bool ty_confine(ty_launch_plan *plan, const ty_launch *launch, ty_error *error);

/* Appends to one of a ty_spawn's lists. */
static inline void ty_list_add(ty_text *list, const char *string) {
    ty_text_add_bytes(list, string, strlen(string) + 1);
}

#endif
