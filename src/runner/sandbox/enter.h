/* What a new process does to itself before it becomes bubblewrap. */
#ifndef TY_RUNNER_SANDBOX_ENTER_H
#define TY_RUNNER_SANDBOX_ENTER_H

/* Root ignores the limit on processes, so it becomes `nobody`, who may be unable to reach the
 * folders that the sandbox shows. They are first mounted as TY_STAGE/a, TY_STAGE/b and so on. */
#define TY_STAGE "/tmp"
enum { TY_NOBODY = 65534 };

/* A ty_spawn's `prepare`, whose context is a ty_launch_plan. */
const char *ty_sandbox_enter(const void *context);

#endif
