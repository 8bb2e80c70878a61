#include "runner/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/clock.h"

enum { LOG_HEAD = 4096, LOG_TAIL = 8192, ERRORS_TAIL = 2048, LAST_ERROR_LINES = 12 };
enum { CHUNK = 1 << 16, RUN_CHECK_MS = 100, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

static void close_fd(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_channels(ty_process *process, int theirs[TY_CHANNELS]) {
    for (int channel = 0; channel < TY_CHANNELS; channel++) {
        int ends[2];
        if (channel == TY_LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                                   : pipe2(ends, O_CLOEXEC))
            return false;
        const int ours = channel == TY_STDIN;
        process->fds[channel] = ends[ours];
        theirs[channel] = ends[!ours];
        fcntl(ends[ours], F_SETFL, O_NONBLOCK);
    }
    return true;
}

bool ty_process_start(ty_process *process, const ty_launch *launch, ty_error *error) {
    *process = (ty_process){.fds = {-1, -1, -1, -1}, .spare_reader = -1};
    int theirs[TY_CHANNELS] = {-1, -1, -1, -1};
    ty_exec exec;
    bool ok = ty_exec_plan(&exec, launch, error);
    if (ok) {
        ty_process_tree_open(&process->tree);
        process->supervisor = open_channels(process, theirs) ? fork() : -1;
        if (process->supervisor == 0)
            ty_supervisor_main(&exec, theirs);
        ok =
            process->supervisor > 0 || ty_fail(error, "can't start a process: %s", strerror(errno));
    }
    if (ok)
        ty_process_tree_adopt(&process->tree, process->supervisor);
    process->spare_reader = theirs[TY_STDIN];
    for (int channel = TY_STDOUT; channel < TY_CHANNELS; channel++)
        close_fd(&theirs[channel]);
    ty_exec_free(&exec);
    return ok;
}

void ty_process_hang_up(ty_process *process) {
    /* Another thread's fork may hold a copy of the socket for a moment, so closing won't do. */
    if (process->fds[TY_LIFELINE] >= 0)
        shutdown(process->fds[TY_LIFELINE], SHUT_WR);
}

void ty_process_stop(ty_process *process) {
    ty_process_hang_up(process);
    if (process->supervisor > 0) {
        kill(process->supervisor, SIGCONT);
        while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
            ;
    }
    for (int channel = 0; channel < TY_CHANNELS; channel++)
        close_fd(&process->fds[channel]);
    close_fd(&process->spare_reader);
    ty_process_tree_free(&process->tree);
    ty_text_free(&process->outbox);
    ty_text_free(&process->inbox);
    ty_text_free(&process->log);
    ty_text_free(&process->last_errors);
    process->supervisor = 0;
}

/* Removes `length` bytes at `start`. */
static void cut(ty_text *text, size_t start, size_t length) {
    if (length == 0)
        return;
    memmove(text->data + start, text->data + start + length, text->length - start - length);
    ty_text_truncate(text, text->length - length);
}

static size_t write_some(const ty_process *process, const char *bytes, size_t length) {
    const ssize_t written = write(process->fds[TY_STDIN], bytes, length);
    return written > 0 ? (size_t)written : 0;
}

static void send_queued(ty_process *process) {
    if (process->fds[TY_STDIN] < 0 || !ty_process_unsent(process))
        return;
    process->sent +=
        write_some(process, process->outbox.data + process->sent, ty_process_unsent(process));
    if (process->sent >= ty_process_unsent(process)) {
        cut(&process->outbox, 0, process->sent);
        process->sent = 0;
    }
}

void ty_process_send(ty_process *process, ty_span bytes) {
    if (process->fds[TY_STDIN] < 0 || ty_process_unsent(process) >> 20 >= TY_MAX_UNREAD_MB)
        return;
    const size_t written =
        ty_process_unsent(process) ? 0 : write_some(process, bytes.data, bytes.length);
    if (written < bytes.length)
        ty_text_add_bytes(&process->outbox, bytes.data + written, bytes.length - written);
}

bool ty_process_has_read_all(const ty_process *process) {
    int waiting = 0;
    ioctl(process->spare_reader, FIONREAD, &waiting);
    return waiting == 0 && !ty_process_unsent(process);
}

void ty_process_close_input(ty_process *process) { close_fd(&process->fds[TY_STDIN]); }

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

static bool read_output(ty_process *process, ty_channel channel) {
    char chunk[CHUNK];
    const ssize_t got = read(process->fds[channel], chunk, sizeof chunk);
    if (got <= 0)
        return false;
    process->output_bytes += (uint64_t)got;
    if (channel == TY_STDERR) {
        ty_text *errors = &process->last_errors;
        add_to_log(process, (ty_span){chunk, (size_t)got});
        ty_text_add_bytes(errors, chunk, (size_t)got);
        if (errors->length > ERRORS_TAIL)
            cut(errors, 0, errors->length - ERRORS_TAIL);
        return true;
    }
    cut(&process->inbox, 0, process->taken);
    process->scanned -= process->taken;
    process->taken = 0;
    const int greeting = !process->launched && chunk[0] == '\n';
    process->launched = true;
    ty_text_add_bytes(&process->inbox, chunk + greeting, (size_t)(got - greeting));
    return true;
}

static void read_lifeline(ty_process *process) {
    int number;
    const ssize_t got =
        process->ended ? -1 : read(process->fds[TY_LIFELINE], &number, sizeof number);
    if (got < 0 && (process->ended || errno != ECONNRESET))
        return;
    if (got == sizeof number && process->pid == 0) {
        process->pid = number;
        return;
    }
    process->status = got == sizeof number ? number : SIGKILL;
    process->ended = true;
    /* No writer is left, and a pipe holds a megabyte at most. */
    for (int i = 0; i < TY_MAX_LINE_BYTES / CHUNK; i++)
        if (read_output(process, TY_STDOUT) + read_output(process, TY_STDERR) == 0)
            break;
}

void ty_process_serve(ty_process *process, ty_channel channel) {
    if (channel == TY_STDIN)
        send_queued(process);
    else if (channel == TY_LIFELINE)
        read_lifeline(process);
    else
        read_output(process, channel);
}

void ty_process_serve_all(ty_process *process) {
    for (int channel = 0; channel < TY_CHANNELS; channel++)
        ty_process_serve(process, (ty_channel)channel);
}

void ty_process_wait(ty_process *process, int timeout_ms) {
    struct pollfd waits[TY_CHANNELS];
    for (int channel = 0; channel < TY_CHANNELS; channel++)
        waits[channel] = (struct pollfd){process->fds[channel], POLLIN, 0};
    waits[TY_STDIN].events = ty_process_unsent(process) ? POLLOUT : 0;
    if (!process->ended)
        poll(waits, TY_CHANNELS, timeout_ms);
    ty_process_serve_all(process);
}

ty_span ty_process_unfinished(const ty_process *process) {
    return (ty_span){ty_text_string(&process->inbox) + process->taken,
                     process->inbox.length - process->taken};
}

bool ty_process_line(ty_process *process, ty_span *line) {
    const char *start = ty_text_string(&process->inbox);
    const char *end =
        memchr(start + process->scanned, '\n', process->inbox.length - process->scanned);
    *line = ty_process_unfinished(process);
    process->scanned = end ? (size_t)(end + 1 - start) : process->inbox.length;
    if (end)
        line->length = (size_t)(end - line->data);
    else if (line->length < (process->ended ? 1 : TY_MAX_LINE_BYTES))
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
    const int code = WIFEXITED(process->status) ? WEXITSTATUS(process->status) : 0;
    /* Shells and bubblewrap pass a signal on as an exit code. */
    const int signal =
        WIFSIGNALED(process->status) ? WTERMSIG(process->status) : code - SHELL_SIGNAL_BASE;
    if (signal > 0 && sigdescr_np(signal))
        ty_text_printf(out, "it crashed (%s, signal %d)%s", sigdescr_np(signal), signal, when);
    else if (code == SHELL_NOT_FOUND)
        ty_text_printf(out, "a command that it needs was not found");
    else if (code != 0)
        ty_text_printf(out, "it crashed (exit code %d)%s", code, when);
    else
        ty_text_printf(out, "it exited%s", when);
    const ty_span errors = last_error_lines(process);
    if (errors.length > 0) {
        ty_text_add(out, ". The end of its stderr:\n");
        ty_text_add_bytes(out, errors.data, errors.length);
    }
}

bool ty_process_blame_machine(const ty_process *process, ty_error *error) {
    const ty_span errors = last_error_lines(process);
    return ty_fail(error, "a process could not be set up: %.*s", (int)errors.length, errors.data);
}

static bool check_run(ty_process *process, const ty_launch *launch, ty_error *error) {
    ty_process_tree_survey(&process->tree);
    if (launch->memory_mb && process->tree.memory_mb > launch->memory_mb)
        return ty_reject(error, 0, "it used more than %d MB of memory", launch->memory_mb);
    if (launch->is_build && ty_tree_size(launch->folder) >> 20 > TY_MAX_BUILD_MB)
        return ty_reject(error, 0, "it wrote more than %d MB", TY_MAX_BUILD_MB);
    return !ty_interrupted() || ty_fail(error, "interrupted");
}

/* Time spent waiting for a core isn't counted, so a busy machine fails no build. */
static bool await_end(ty_process *process, const ty_launch *launch, int timeout_ms,
                      ty_error *error) {
    double checked_ms = ty_now_ms(), asleep_ms = 0;
    while (!process->ended) {
        ty_process_wait(process, RUN_CHECK_MS);
        for (ty_span line; ty_process_line(process, &line);)
            ty_process_log_line(process, line);
        if (!process->ended && ty_now_ms() - checked_ms < RUN_CHECK_MS)
            continue;
        checked_ms = ty_now_ms();
        if (!check_run(process, launch, error))
            return false;
        asleep_ms += ty_process_tree_is_asleep(&process->tree) ? RUN_CHECK_MS : 0;
        if (ty_process_tree_cpu_ms(&process->tree) + asleep_ms > timeout_ms)
            return ty_reject(error, 0, "it took more than %d seconds", timeout_ms / 1000);
    }
    if (!process->launched)
        return ty_process_blame_machine(process, error);
    return process->status == 0 || ty_reject(error, 0, "the build ended with an error");
}

bool ty_process_run(const ty_launch *launch, int timeout_ms, ty_text *output, ty_error *error) {
    ty_process process;
    bool ok = ty_process_start(&process, launch, error);
    ty_process_close_input(&process);
    ok = ok && await_end(&process, launch, timeout_ms, error);
    ty_text_add_bytes(output, ty_text_string(&process.log), process.log.length);
    ty_process_stop(&process);
    return ok;
}
