#include "runner/process.h"

#include <stdlib.h>

#include "runner/launch_plan.h"
#include "runner/machine.h"

enum { LOG_HEAD = 4096, LOG_TAIL = 8192, ERRORS_TAIL = 2048, LAST_ERROR_LINES = 12 };
/* How long a process that the system couldn't end may hold the pipes open after the rest. */
enum { STRAGGLER_MS = 200 };

bool ty_loop_open(ty_loop *loop, ty_error *error) {
    loop->is_open = false;
    if (!ty_machine_has_descriptors(error)) /* libuv would abort */
        return false;
    const int status = uv_loop_init(&loop->uv);
    if (status != 0)
        return ty_fail(error, "this machine can't start an event loop: %s", uv_strerror(status));
    uv_timer_init(&loop->uv, &loop->timer);
    loop->is_open = true;
    return true;
}

static void on_timeout(uv_timer_t *timer) {
    uv_stop(timer->loop); /* or it would go on to wait for the next event */
}

void ty_loop_run(ty_loop *loop, int timeout_ms) {
    if (timeout_ms > 0) {
        uv_update_time(&loop->uv);
        uv_timer_start(&loop->timer, on_timeout, (uint64_t)timeout_ms, 0);
    }
    uv_run(&loop->uv, timeout_ms > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_timer_stop(&loop->timer);
}

void ty_loop_close(ty_loop *loop) {
    if (!loop->is_open)
        return;
    uv_close((uv_handle_t *)&loop->timer, NULL);
    while (uv_run(&loop->uv, UV_RUN_DEFAULT))
        continue;
    uv_loop_close(&loop->uv);
    loop->is_open = false;
}

static void close_file(uv_file *file) {
    uv_fs_t request;
    if (*file >= 0)
        uv_fs_close(NULL, &request, *file, NULL);
    *file = -1;
}

static void free_handle(uv_handle_t *handle) { free(handle); }

static void close_pipe(ty_process *process, ty_stream stream) {
    uv_pipe_t *pipe = process->pipes[stream];
    process->pipes[stream] = NULL;
    if (pipe) {
        pipe->data = NULL;
        uv_close((uv_handle_t *)pipe, free_handle);
    }
}

/* Removes `length` bytes at `start`. */
static void cut(ty_text *text, size_t start, size_t length) {
    if (length == 0)
        return;
    memmove(text->data + start, text->data + start + length, text->length - start - length);
    ty_text_truncate(text, text->length - length);
}

/* Keeps the start and the end, where the causes and the crashes are. */
static void add_to_log(ty_process *process, ty_span text) {
    static const char gap[] = "\n[...]\n";
    ty_text *log = &process->log;
    if (process->listener)
        process->listener(process->context, text);
    ty_text_add_bytes(log, text.data, text.length);
    if (log->length > LOG_HEAD + 2 * LOG_TAIL) {
        cut(log, LOG_HEAD, log->length - LOG_HEAD - LOG_TAIL);
        memcpy(log->data + LOG_HEAD, gap, sizeof gap - 1);
    }
}

void ty_process_log_line(ty_process *process, ty_span line) {
    add_to_log(process, line);
    add_to_log(process, ty_span_of("\n"));
}

static void add_errors(ty_process *process, ty_span bytes) {
    ty_text *errors = &process->last_errors;
    add_to_log(process, bytes);
    ty_text_add_bytes(errors, bytes.data, bytes.length);
    if (errors->length > ERRORS_TAIL)
        cut(errors, 0, errors->length - ERRORS_TAIL);
}

static void add_output(ty_process *process, ty_span bytes) {
    cut(&process->output, 0, process->taken);
    process->scanned -= process->taken;
    process->taken = 0;
    if (process->output.length >> 20 < TY_MAX_UNREAD_MB)
        ty_text_add_bytes(&process->output, bytes.data, bytes.length);
}

static void lend_chunk(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    const ty_process *process = pipe->data;
    *buffer = uv_buf_init(process->loop->chunk, TY_READ_BYTES);
}

static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer) {
    ty_process *process = pipe->data;
    const ty_stream stream = (uv_pipe_t *)pipe == process->pipes[TY_STDOUT] ? TY_STDOUT : TY_STDERR;
    if (length < 0) {
        close_pipe(process, stream);
    } else if (length > 0) {
        process->output_bytes += (uint64_t)length;
        (stream == TY_STDOUT ? add_output : add_errors)(process,
                                                        (ty_span){buffer->base, (size_t)length});
    }
}

static void on_tree_ended(void *context, const ty_process_exit *outcome) {
    ty_process *process = context;
    process->outcome = *outcome;
    process->gone_at = uv_now(&process->loop->uv);
}

bool ty_process_has_ended(const ty_process *process) {
    return process->gone_at > 0 && ((!process->pipes[TY_STDOUT] && !process->pipes[TY_STDERR]) ||
                                    uv_now(&process->loop->uv) - process->gone_at > STRAGGLER_MS);
}

/* Keeps our end of a new pipe, and gives the program's. */
static bool open_pipe(ty_process *process, ty_stream stream, uv_file *theirs, ty_error *error) {
    const bool we_write = stream == TY_STDIN;
    uv_file ends[2]; /* for reading, and for writing */
    uv_pipe_t *pipe = process->pipes[stream] = malloc(sizeof *pipe);
    if (!pipe)
        return ty_out_of_memory(error);
    uv_pipe_init(&process->loop->uv, pipe, false);
    pipe->data = process;
    int status = uv_pipe(ends, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0);
    if (status == 0) {
        *theirs = ends[!we_write];
        status = uv_pipe_open(pipe, ends[we_write]);
    }
    if (status == 0 && !we_write)
        status = uv_read_start((uv_stream_t *)pipe, lend_chunk, on_read);
    return status == 0 || ty_fail(error, "this machine can't make a pipe: %s", uv_strerror(status));
}

bool ty_process_start(ty_process *process, ty_loop *loop, const ty_launch *launch,
                      ty_error *error) {
    *process = (ty_process){.loop = loop, .memory_kills = ty_machine_memory_kills()};
    ty_launch_plan plan;
    bool ok = ty_launch_plan_make(&plan, launch, error);
    uv_file *theirs = plan.spawn.streams;
    for (int stream = 0; stream < TY_STREAMS; stream++) {
        theirs[stream] = -1;
        ok = ok && open_pipe(process, (ty_stream)stream, &theirs[stream], error);
    }
    if (ok)
        process->tree =
            ty_process_tree_start(&loop->uv, &plan.spawn, on_tree_ended, process, error);
    process->spare_reader = theirs[TY_STDIN];
    close_file(&theirs[TY_STDOUT]);
    close_file(&theirs[TY_STDERR]);
    ty_launch_plan_free(&plan);
    return process->tree != NULL;
}

void ty_process_stop(ty_process *process) {
    if (!process->loop)
        return;
    ty_process_tree_close(process->tree);
    for (int stream = 0; stream < TY_STREAMS; stream++)
        close_pipe(process, (ty_stream)stream);
    close_file(&process->spare_reader);
    ty_text_free(&process->output);
    ty_text_free(&process->log);
    ty_text_free(&process->last_errors);
    *process = (ty_process){0};
}

size_t ty_process_unsent(const ty_process *process) {
    const uv_stream_t *input = (uv_stream_t *)process->pipes[TY_STDIN];
    return input ? uv_stream_get_write_queue_size(input) : 0;
}

void ty_process_end_input(ty_process *process) {
    process->input_is_complete = true;
    if (ty_process_unsent(process) == 0)
        close_pipe(process, TY_STDIN);
}

typedef struct queued_write {
    uv_write_t request;
    char bytes[];
} queued_write;

static void on_written(uv_write_t *request, int status) {
    (void)status;
    ty_process *process = request->handle->data;
    if (process && process->input_is_complete)
        ty_process_end_input(process);
    free(request);
}

void ty_process_send(ty_process *process, ty_span bytes) {
    uv_stream_t *input = (uv_stream_t *)process->pipes[TY_STDIN];
    if (!input || bytes.length == 0 || ty_process_unsent(process) >> 20 >= TY_MAX_UNREAD_MB)
        return;
    uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.length);
    const size_t written = (size_t)ty_max(0, uv_try_write(input, &buffer, 1));
    const size_t rest = bytes.length - written;
    queued_write *queued = rest > 0 ? malloc(sizeof *queued + rest) : NULL;
    process->output.failed |= rest > 0 && !queued;
    if (!queued)
        return;
    memcpy(queued->bytes, bytes.data + written, rest);
    buffer = uv_buf_init(queued->bytes, (unsigned)rest);
    if (uv_write(&queued->request, input, &buffer, 1, on_written) != 0)
        free(queued);
}

bool ty_process_is_idle(const ty_process *process) {
    return ty_process_unsent(process) == 0 && ty_pipe_is_empty(process->spare_reader) &&
           ty_process_tree_activity(process->tree) == TY_ASLEEP;
}

bool ty_process_has_said_all(ty_process *process) {
    if (!ty_process_has_ended(process) && !ty_process_is_idle(process))
        return false;
    ty_loop_run(process->loop, 0); /* it may have printed just before it fell asleep */
    return process->scanned == process->output.length;
}

ty_span ty_process_unfinished(const ty_process *process) {
    return (ty_span){ty_text_string(&process->output) + process->taken,
                     process->output.length - process->taken};
}

bool ty_process_line(ty_process *process, ty_span *line) {
    const char *start = ty_text_string(&process->output);
    const char *end =
        memchr(start + process->scanned, '\n', process->output.length - process->scanned);
    *line = ty_process_unfinished(process);
    process->scanned = end ? (size_t)(end + 1 - start) : process->output.length;
    if (end)
        line->length = (size_t)(end - line->data);
    else if (line->length < (ty_process_has_ended(process) ? 1 : TY_MAX_LINE_BYTES))
        return false;
    process->taken = process->scanned;
    return true;
}

static ty_span last_error_lines(const ty_process *process) {
    ty_span text = {ty_text_string(&process->last_errors), process->last_errors.length};
    while (text.length > 0 && strchr("\r\n ", text.data[text.length - 1]))
        text.length--;
    size_t start = text.length;
    for (int lines = 0; start > 0; start--)
        if (text.data[start - 1] == '\n' && ++lines == LAST_ERROR_LINES)
            break;
    return (ty_span){text.data + start, text.length - start};
}

void ty_process_describe_end(const ty_process *process, const char *when, ty_text *out) {
    if (process->outcome.not_found)
        ty_text_add(out, "a command that it needs was not found");
    else if (process->outcome.crash[0])
        ty_text_printf(out, "it crashed (%s)%s", process->outcome.crash, when);
    else
        ty_text_printf(out, "it exited%s", when);
}

void ty_process_quote_errors(const ty_process *process, ty_text *out) {
    const ty_span errors = last_error_lines(process);
    if (errors.length > 0) {
        ty_text_add(out, ". The end of its stderr:\n");
        ty_text_add_bytes(out, errors.data, errors.length);
    }
}

bool ty_process_check_machine(const ty_process *process, ty_error *error) {
    const ty_span errors = last_error_lines(process);
    if (process->outcome.never_ran)
        return ty_fail(error, "this machine could not set up a process: %.*s", (int)errors.length,
                       errors.data);
    if (process->output.failed)
        return ty_out_of_memory(error);
    if (process->outcome.was_killed && ty_machine_memory_kills() > process->memory_kills)
        return ty_fail(error, "this machine ran out of memory and killed a program; run fewer "
                              "jobs, or lower --memory");
    return ty_machine_has_descriptors(error) && ty_machine_has_threads(error);
}
