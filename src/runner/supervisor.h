/* The process that stands between the referee and a bot. It adopts the bot's orphans, and ends
 * them all when the bot exits or the referee hangs up, which a referee does even when it is killed.
 * uv_spawn can't arrange that, so this is a plain fork(). */
#ifndef TY_RUNNER_SUPERVISOR_H
#define TY_RUNNER_SUPERVISOR_H

#include "runner/sandbox.h"

typedef enum ty_channel { TY_STDIN, TY_STDOUT, TY_STDERR, TY_LIFELINE, TY_CHANNELS } ty_channel;

/* Call it in a new child. It writes two ints on the lifeline: the bot's process id, and its wait
 * status once nothing of it is left. It holds the pipes open until the lifeline closes. */
_Noreturn void ty_supervisor_main(const ty_exec *exec, const int fds[TY_CHANNELS]);

#endif
