/* An outside bot in a game that someone else runs: `play` and `join --bot`. The caller keeps the
 * clock and judges the lines (engine/conversation.h). It exists where TY_HAVE_RUNNER is defined. */
#ifndef TY_RUNNER_BOT_PROCESS_H
#define TY_RUNNER_BOT_PROCESS_H

#include "tileyard/error.h"

typedef struct ty_bot_process ty_bot_process;

/* Finds and, if need be, builds a source file, folder, zip or command line. Call it before opening
 * a screen: it can take seconds, and it leaves ty_bot_process_start nothing to wait for. `game` is
 * NULL if it isn't known yet. */
bool ty_bot_process_prepare(const char *name, const char *game, ty_error *error);

/* Starts the bot, without a sandbox. Nothing that it starts outlives this process. */
ty_bot_process *ty_bot_process_start(const char *name, ty_error *error);
/* Queues a message and adds the line end. It never blocks, and a dead bot is no error. */
void ty_bot_process_send(ty_bot_process *bot, ty_span message);

typedef enum ty_bot_process_news {
    TY_BOT_PROCESS_QUIET, /* nothing for now */
    TY_BOT_PROCESS_LINE,  /* `text` is a line of its standard output */
    TY_BOT_PROCESS_ENDED /* `text` says how, with the end of its stderr; every later poll repeats it
                          */
} ty_bot_process_news;

/* Waits at most so long for news. `text` lasts until the next call. */
ty_bot_process_news ty_bot_process_poll(ty_bot_process *bot, int timeout_ms, ty_span *text);

/* Closes its input, gives it a moment to exit, ends whatever is left, and frees it. NULL is fine.
 */
void ty_bot_process_stop(ty_bot_process *bot);

#endif
