/* The supervisor's own code. Its parent may have had threads, so nothing here allocates or takes a
 * lock. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/processes/unix.h"

enum { CANT_LAUNCH = 126, SWEEP_NS = 2000000, MAX_SWEEPS = 5000 };

/* The supervisor's descriptors, once it has closed all others. */
enum { PARENT_SOCKET, RAN_PIPE };

static void complain(int fd, const char *what) {
    const char *parts[] = {"can't ", what, ": ", uv_strerror(uv_translate_sys_error(errno)), "\n"};
    for (int i = 0; i < TY_COUNT(parts); i++)
        if (write(fd, parts[i], strlen(parts[i])) < 0)
            break;
}

/* Moves `fds` to the descriptors 0, 1 and so on, and closes the rest: other trees' above all. */
static bool keep_only(int *fds, int count) {
    for (int i = 0; i < count; i++)
        fds[i] = fcntl(fds[i], F_DUPFD, count);
    for (int i = 0; i < count; i++)
        if (dup2(fds[i], i) < 0)
            return false;
    ty_close_descriptors_from(count);
    return true;
}

/* Returns only if it fails, with what it couldn't do. */
static const char *become_program(const ty_exec *exec) {
    const ty_spawn *spawn = exec->spawn;
    if (!spawn->keeps_terminal)
        setpgid(0, 0);
    const char *failure = spawn->prepare ? spawn->prepare(spawn->context) : NULL;
    if (failure)
        return failure;
    if (spawn->folder && chdir(spawn->folder) != 0)
        return "enter the program's folder";
    ty_prepare_program(exec);
    signal(SIGPIPE, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(exec->arguments[0], exec->arguments, exec->environment);
    return "start the shell or the sandbox";
}

static bool report(int socket, const ty_tree_status *status) {
    return write(socket, status, sizeof *status) == sizeof *status;
}

static pid_t fork_program(const ty_exec *exec, int socket, int ran_pipe) {
    const pid_t program = fork();
    if (program != 0)
        return program;
    /* Sent from here, its id arrives even if the first thing that it does is kill the supervisor.
     */
    report(socket, &(ty_tree_status){.program = getpid()});
    const uv_file *streams = exec->spawn->streams;
    int fds[] = {streams[TY_STDIN], streams[TY_STDOUT], streams[TY_STDERR], [TY_RAN_FD] = ran_pipe};
    if (keep_only(fds, TY_COUNT(fds)))
        complain(STDERR_FILENO, become_program(exec));
    else
        complain(streams[TY_STDERR], "hand over the pipes");
    _exit(CANT_LAUNCH);
}

/* Collects the children that have died. False once there are none left at all. */
static bool reap(ty_tree_status *status) {
    for (;;) {
        int wait_status;
        const pid_t child = waitpid(-1, &wait_status, WNOHANG);
        if (child <= 0)
            return child == 0;
        if (child == status->program) {
            status->wait_status = wait_status;
            status->ended = true;
        }
    }
}

/* Sleeps until a child dies, or else until the timeout or, with none, until the parent hangs up.
 * True in that last case. */
static bool sleep_until_news(const struct timespec *timeout) {
    sigset_t all_but_children;
    sigfillset(&all_but_children);
    sigdelset(&all_but_children, SIGCHLD);
    fd_set parent;
    FD_ZERO(&parent);
    FD_SET(PARENT_SOCKET, &parent);
    return pselect(PARENT_SOCKET + 1, timeout ? NULL : &parent, NULL, NULL, timeout,
                   &all_but_children) > 0;
}

static void end_tree(const ty_exec *exec, ty_tree_status *status) {
    const struct timespec moment = {.tv_nsec = SWEEP_NS};
    ty_kill_unadoptable(exec->tracker, getpid(), status);
    kill(-status->program, SIGKILL);
    if (!status->ended) {
        kill(status->program, SIGKILL);
        sleep_until_news(&moment);
    }
    /* Each child that dies leaves its own children to the supervisor. */
    for (int sweep = 0; sweep < MAX_SWEEPS && reap(status); sweep++) {
        ty_kill_adopted();
        sleep_until_news(&moment);
    }
}

static void only_wake(int signal_number) { (void)signal_number; }

/* With all other signals blocked, and in a group of its own, it outlasts one that is meant for its
 * parent. A session of its own would also be a scheduling group on Linux, which makes every switch
 * to the program dearer. */
static void shield(const ty_spawn *spawn) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = only_wake}, NULL);
    ty_prepare_supervisor();
    if (!spawn->keeps_terminal)
        setpgid(0, 0);
}

void ty_supervise(const ty_exec *exec, int socket) {
    shield(exec->spawn);
    ty_tree_status status = {0};
    int ran_pipe[2];
    status.program = pipe(ran_pipe) == 0 ? fork_program(exec, socket, ran_pipe[1]) : -1;
    if (status.program < 0) {
        complain(exec->spawn->streams[TY_STDERR], "start a process");
        status.ended = true;
        _exit(!report(socket, &status));
    }
    int fds[] = {[PARENT_SOCKET] = socket, [RAN_PIPE] = ran_pipe[0]};
    if (!keep_only(fds, TY_COUNT(fds))) {
        complain(exec->spawn->streams[TY_STDERR], "watch a process");
        end_tree(exec, &status);
        _exit(!report(socket, &status));
    }
    bool hung_up = false;
    while (reap(&status) && !status.ended && !hung_up)
        hung_up = sleep_until_news(NULL);
    end_tree(exec, &status);
    status.ended = true;
    status.ran = fcntl(RAN_PIPE, F_SETFL, O_NONBLOCK) == 0 && read(RAN_PIPE, &(char){0}, 1) == 1;
    report(PARENT_SOCKET, &status);
    /* It stays, so that the tree's CPU time can still be read. */
    while (!hung_up)
        hung_up = sleep_until_news(NULL);
    _exit(0);
}
