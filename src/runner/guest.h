/* An outside bot in a game that someone else runs: `play` and `join --bot`. The caller keeps the
 * clock and judges the lines (tileyard/protocol.h). It exists where TY_HAVE_RUNNER is defined. */
#ifndef TY_RUNNER_GUEST_H
#define TY_RUNNER_GUEST_H

#include "tileyard/error.h"

typedef struct ty_guest ty_guest;

/* Finds and, if need be, builds a source file, folder, zip or command line. Call it before opening
 * a screen: it can take seconds, and it leaves ty_guest_start nothing to wait for. */
bool ty_guest_prepare(const char *bot, ty_error *error);

/* Starts the bot, without a sandbox. Nothing that it starts outlives this process. */
ty_guest *ty_guest_start(const char *bot, ty_error *error);
/* Queues a message and adds the line end. It never blocks, and a dead bot is no error. */
void ty_guest_send(ty_guest *guest, ty_span message);

typedef enum ty_guest_news {
    TY_GUEST_QUIET, /* nothing for now */
    TY_GUEST_LINE,  /* `text` is a line of its standard output */
    TY_GUEST_ENDED  /* `text` says how, with the end of its stderr; every later poll repeats it */
} ty_guest_news;

/* Never blocks. Call it until it is quiet, whenever ty_guest_fd is readable or every few
 * milliseconds. `text` lasts until the next call. */
ty_guest_news ty_guest_poll(ty_guest *guest, ty_span *text);
/* One descriptor that is readable whenever a poll has work to do. Only wait on it. */
int ty_guest_fd(const ty_guest *guest);

/* Closes its input, gives it a moment to exit, ends whatever is left, and frees it. NULL is fine.
 */
void ty_guest_stop(ty_guest *guest);

#endif
