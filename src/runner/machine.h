/* Whether this machine still has what a program needs. A program that fails for want of it is not
 * to blame, and what the program itself says about that can't be trusted, so these try it out. */
#ifndef TY_RUNNER_MACHINE_H
#define TY_RUNNER_MACHINE_H

#include "tileyard/error.h"

/* Each fails with the cause and the remedy. Threads count against the limits on processes too. */
bool ty_machine_has_descriptors(ty_error *error);
bool ty_machine_has_threads(ty_error *error);
/* How many processes Linux has killed for lack of memory since it started; elsewhere 0. */
int64_t ty_machine_memory_kills(void);

#endif
