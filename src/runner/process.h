/* A bot's process as lines in and lines out. Only ty_process_wait, ty_process_run and
 * ty_process_stop ever block. */
#ifndef TY_RUNNER_PROCESS_H
#define TY_RUNNER_PROCESS_H

#include "runner/process_tree.h"
#include "runner/supervisor.h"

enum { TY_MAX_LINE_BYTES = 1 << 20, TY_MAX_UNREAD_MB = 64 };

/* Gets a bot's stderr and stray prints as they come. */
typedef void ty_log_listener(void *context, ty_span text);

typedef struct ty_process {
    int fds[TY_CHANNELS]; /* -1 once closed */
    int spare_reader;     /* of its input, so that writing never raises SIGPIPE */
    int supervisor, pid;
    ty_process_tree tree;
    ty_text outbox, inbox;
    size_t sent, taken, scanned; /* how far each box has been dealt with */
    ty_text log, last_errors;    /* both keep only so much */
    uint64_t output_bytes;       /* on both streams; the caller may reset it */
    bool launched;               /* the sandbox and the shell did their part */
    bool ended;                  /* nothing of it is left, and all of its output has been read */
    int status;                  /* as from waitpid, once it has ended */
    ty_log_listener *listener;
    void *context;
} ty_process;

/* False if the machine can't start a process. Stop it either way. */
bool ty_process_start(ty_process *process, const ty_launch *launch, ty_error *error);
/* Has it ended, without waiting for that. */
void ty_process_hang_up(ty_process *process);
/* Ends whatever is left of it, and frees it. */
void ty_process_stop(ty_process *process);

/* Queues bytes and sends what fits. */
void ty_process_send(ty_process *process, ty_span bytes);
static inline size_t ty_process_unsent(const ty_process *process) {
    return process->outbox.length - process->sent;
}
/* Whether it has read all that it was sent. */
bool ty_process_has_read_all(const ty_process *process);
void ty_process_close_input(ty_process *process);

/* Does a bounded amount of work on a channel that may be ready, or on all of them. */
void ty_process_serve(ty_process *process, ty_channel channel);
void ty_process_serve_all(ty_process *process);
/* Waits at most so long for something to happen, and serves it. */
void ty_process_wait(ty_process *process, int timeout_ms);

/* The next line that has been read, which lasts until the process is served again. */
bool ty_process_line(ty_process *process, ty_span *line);
/* What has been read after the last line. */
ty_span ty_process_unfinished(const ty_process *process);
void ty_process_log_line(ty_process *process, ty_span line);
/* Appends how it ended, as in "crashed (exit code 1)", and on further lines its last stderr. */
void ty_process_describe_end(const ty_process *process, const char *when, ty_text *out);
/* The error for a process that ended before it was `launched`. Returns false. */
bool ty_process_blame_machine(const ty_process *process, ty_error *error);

/* Runs a command to its end, and appends its output. The error is TY_BAD_INPUT if the command
 * itself failed or went past a limit. */
bool ty_process_run(const ty_launch *launch, int timeout_ms, ty_text *output, ty_error *error);

#endif
