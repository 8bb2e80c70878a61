#include "system/processes/unix.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128, LAST_PLAIN_SIGNAL = 31 };

const char ty_search_path_separator = ':';
const char ty_programs_folder[] = "bin";

/* A NULL-ended array of a list's strings, to release with free(). */
static char **index_list(const char *list, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += list[i] == '\0';
    char **strings = calloc(count + 1, sizeof *strings);
    for (size_t i = 0; strings && i < count; i++, list += strlen(list) + 1)
        strings[i] = (char *)list;
    return strings;
}

static void list_arguments(const ty_spawn *spawn, ty_text *list) {
    _Static_assert(TY_RAN_FD == 3, "the script names it");
    const char *const shell[] = {"/bin/sh", "-c", "echo >&3; exec /bin/sh -c \"$0\" 3>&-",
                                 spawn->command};
    ty_text_add_bytes(list, spawn->wrapper.data, spawn->wrapper.length);
    for (int i = 0; i < TY_COUNT(shell); i++)
        ty_text_add_bytes(list, shell[i], strlen(shell[i]) + 1);
}

static bool fork_supervisor(ty_process_tree *tree, const ty_exec *exec, ty_error *error) {
    int ends[2];
    const int status = uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0);
    if (status != 0)
        return ty_fail(error, "this machine can't start a process: %s", uv_strerror(status));
    tree->supervisor = fork();
    if (tree->supervisor == 0)
        ty_supervise(exec, ends[1]);
    const int cause = errno;
    close(ends[1]);
    tree->socket = ends[0];
    return tree->supervisor > 0 ||
           ty_fail(error, "this machine can't start a process: %s", strerror(cause));
}

static bool start(ty_process_tree *tree, const ty_spawn *spawn, ty_error *error) {
    ty_text arguments = {0};
    list_arguments(spawn, &arguments);
    tree->tracker = ty_tracker_new(spawn);
    const ty_exec exec = {spawn, index_list(arguments.data, arguments.length),
                          index_list(spawn->environment.data, spawn->environment.length),
                          tree->tracker};
    const bool ok = !arguments.failed && exec.arguments && exec.environment && exec.tracker
                        ? fork_supervisor(tree, &exec, error)
                        : ty_out_of_memory(error);
    free(exec.arguments);
    free(exec.environment);
    ty_text_free(&arguments);
    return ok;
}

static ty_process_exit exit_of(const ty_tree_status *status) {
    const int code = WIFEXITED(status->wait_status) ? WEXITSTATUS(status->wait_status) : 0;
    /* Shells and bubblewrap pass a signal on as an exit code. */
    const int signal =
        WIFSIGNALED(status->wait_status) ? WTERMSIG(status->wait_status) : code - SHELL_SIGNAL_BASE;
    ty_process_exit outcome = {.never_ran = !status->ran,
                               .not_found = code == SHELL_NOT_FOUND,
                               .was_killed = signal == SIGKILL};
    if (signal > 0 && signal <= LAST_PLAIN_SIGNAL)
        snprintf(outcome.crash, sizeof outcome.crash, "%s, signal %d", strsignal(signal), signal);
    else if (status->wait_status != 0)
        snprintf(outcome.crash, sizeof outcome.crash, "exit code %d", signal + SHELL_SIGNAL_BASE);
    return outcome;
}

/* Takes in what the supervisor has sent. If it died without its last word, its work falls to us. */
static void read_status(ty_process_tree *tree) {
    while (!tree->status.ended) {
        ty_tree_status status;
        const ssize_t got = read(tree->socket, &status, sizeof status);
        if (got == sizeof status) {
            tree->status = status;
        } else if (got < 0 && errno != ECONNRESET) {
            return;
        } else {
            ty_process_tree_kill(tree);
            ty_kill_unsupervised(tree);
            tree->status = (ty_tree_status){tree->status.program, true, true, SIGKILL};
        }
    }
}

static void on_readable(uv_poll_t *watcher, int failure, int events) {
    (void)failure, (void)events;
    ty_process_tree *tree = watcher->data;
    read_status(tree);
    if (!tree->status.ended)
        return;
    uv_poll_stop(watcher);
    ty_kill_unadoptable(tree->tracker, tree->supervisor, &tree->status);
    const ty_process_exit outcome = exit_of(&tree->status);
    tree->listener(tree->context, &outcome);
}

void ty_process_tree_kill(ty_process_tree *tree) {
    ty_kill_unadoptable(tree->tracker, tree->supervisor, &tree->status);
    if (tree->status.program > 0 && !tree->status.ended)
        kill(-tree->status.program, SIGKILL);
    /* Another thread's fork may hold a copy of the socket for a moment, so closing won't do. */
    shutdown(tree->socket, SHUT_WR);
    kill(tree->supervisor, SIGCONT);
}

static void await_supervisor(ty_process_tree *tree) {
    ty_process_tree_kill(tree);
    while (waitpid(tree->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    read_status(tree);
}

static void release(ty_process_tree *tree) {
    if (tree->socket >= 0)
        close(tree->socket);
    ty_tracker_free(tree->tracker);
    free(tree);
}

ty_process_tree *ty_process_tree_start(uv_loop_t *loop, const ty_spawn *spawn,
                                       ty_exit_listener *ended, void *context, ty_error *error) {
    ty_process_tree *tree = malloc(sizeof *tree);
    if (!tree) {
        ty_out_of_memory(error);
        return NULL;
    }
    *tree = (ty_process_tree){.socket = -1, .listener = ended, .context = context};
    if (start(tree, spawn, error)) {
        const int status = uv_poll_init(loop, &tree->watcher, tree->socket);
        if (status == 0) {
            tree->watcher.data = tree;
            uv_poll_start(&tree->watcher, UV_READABLE, on_readable);
            return tree;
        }
        ty_fail(error, "this machine can't watch a process: %s", uv_strerror(status));
        await_supervisor(tree);
    }
    release(tree);
    return NULL;
}

static void on_closed(uv_handle_t *watcher) { release(watcher->data); }

void ty_process_tree_close(ty_process_tree *tree) {
    if (!tree)
        return;
    await_supervisor(tree);
    uv_close((uv_handle_t *)&tree->watcher, on_closed);
}

int ty_process_tree_id(const ty_process_tree *tree) { return tree->status.program; }

bool ty_pipe_is_empty(uv_file reader) {
    struct pollfd wait = {reader, POLLIN, 0};
    poll(&wait, 1, 0);
    return !(wait.revents & POLLIN);
}

double ty_thread_cpu_ms(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return ty_timespec_ms(time);
}

void ty_thread_yield(void) { sched_yield(); }
