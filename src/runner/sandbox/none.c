/* In place of bubblewrap.c, enter.c and probe.c, on every system but Linux. */
#include "runner/launch_plan.h"

bool ty_sandbox_open(ty_sandbox *sandbox, ty_error *error) {
    (void)sandbox;
    return ty_fail(
        error,
        "it needs Linux, which WSL or a container can give (see \"Installing\" in the manual)");
}

bool ty_confine(ty_launch_plan *plan, const ty_launch *launch, ty_error *error) {
    (void)plan, (void)launch;
    return ty_sandbox_open(NULL, error);
}
