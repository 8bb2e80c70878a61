/* An outside program as bytes in and lines out. Only running its loop and stopping it ever block.
 */
#ifndef TY_RUNNER_PROCESS_H
#define TY_RUNNER_PROCESS_H

#include "runner/sandbox.h"
#include "system/processes/tree.h"

enum { TY_MAX_LINE_BYTES = 1 << 20, TY_MAX_UNREAD_MB = 64, TY_READ_BYTES = 1 << 16 };

/* Moves the bytes of any number of processes, on one thread. It must stay where it is. */
typedef struct ty_loop {
    uv_loop_t uv;
    uv_timer_t timer;
    bool is_open;
    char chunk[TY_READ_BYTES];
} ty_loop;

/* Close it either way, after stopping its processes. */
bool ty_loop_open(ty_loop *loop, ty_error *error);
/* Waits at most so long for something to happen, and sends and reads what it can. */
void ty_loop_run(ty_loop *loop, int timeout_ms);
void ty_loop_close(ty_loop *loop);

/* Gets a program's stderr and stray prints as they come. */
typedef void ty_log_listener(void *context, ty_span text);

/* It must stay where it is. */
typedef struct ty_process {
    ty_loop *loop;
    ty_process_tree *tree;
    uv_pipe_t *pipes[TY_STREAMS]; /* NULL once closed */
    uv_file spare_reader;         /* of its input, so that writing never raises SIGPIPE */
    bool input_is_complete;
    ty_text output;
    size_t taken, scanned;    /* how far `output` has been dealt with */
    ty_text log, last_errors; /* both keep only so much */
    uint64_t output_bytes;    /* on both streams; the caller may reset it */
    uint64_t gone_at;         /* when the tree ended, by the loop's clock; 0 until then */
    ty_process_exit outcome;
    int64_t memory_kills; /* the machine's count when it started */
    ty_log_listener *listener;
    void *context;
} ty_process;

/* False if the machine can't start it. Stop it either way. */
bool ty_process_start(ty_process *process, ty_loop *loop, const ty_launch *launch, ty_error *error);
/* Ends whatever is left of it, and frees it. */
void ty_process_stop(ty_process *process);
/* Whether nothing of it is left, and all of its output has been read. See `outcome` then. */
bool ty_process_has_ended(const ty_process *process);

/* Sends what fits, and queues the rest. */
void ty_process_send(ty_process *process, ty_span bytes);
size_t ty_process_unsent(const ty_process *process);
/* Closes its input once the queue has been sent. */
void ty_process_end_input(ty_process *process);
/* Whether it has read all that it was sent, and is asleep. */
bool ty_process_is_idle(const ty_process *process);
/* Whether it is idle or has ended, and has printed nothing that hasn't been taken. */
bool ty_process_has_said_all(ty_process *process);

/* The next line that has been read, which lasts until the loop runs again. */
bool ty_process_line(ty_process *process, ty_span *line);
/* What has been read after the last line. */
ty_span ty_process_unfinished(const ty_process *process);
void ty_process_log_line(ty_process *process, ty_span line);

/* Appends how it ended, as in "it crashed (exit code 1)". */
void ty_process_describe_end(const ty_process *process, const char *when, ty_text *out);
/* Appends a sentence with the last lines of its stderr, if there are any. */
void ty_process_quote_errors(const ty_process *process, ty_text *out);
/* Call it before blaming a program for failing. False, with the cause, if the program was never
 * launched, or if the machine has run short of what any program needs. */
bool ty_process_check_machine(const ty_process *process, ty_error *error);

#endif
