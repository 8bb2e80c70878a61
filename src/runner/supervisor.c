/* The parent may have had threads, so nothing here allocates or takes a lock. */
#include "runner/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/process_tree.h"

enum { CANT_LAUNCH = 126, SWEEP_MS = 2, MAX_SWEEPS = 5000 };

static _Noreturn void give_up(const char *what) {
    const char *parts[] = {"can't ", what, ": ", strerrordesc_np(errno), "\n"};
    for (int i = 0; i < TY_COUNT(parts); i++)
        if (write(TY_STDERR, parts[i], strlen(parts[i])) < 0)
            break;
    _exit(CANT_LAUNCH);
}

static void stage_folders(const ty_exec *exec) {
    if (exec->staged_count == 0)
        return;
    if (unshare(CLONE_NEWNS) != 0 || mount("", "/", "", MS_REC | MS_PRIVATE, NULL) != 0)
        give_up("make a mount namespace");
    int folders[TY_COUNT(exec->staged)];
    for (int i = 0; i < exec->staged_count; i++)
        if ((folders[i] = open(exec->staged[i], O_PATH | O_DIRECTORY | O_CLOEXEC)) < 0)
            give_up("open the bot's folder");
    if (mount("stage", TY_STAGE, "tmpfs", 0, "mode=755") != 0)
        give_up("mount " TY_STAGE);
    for (int i = 0; i < exec->staged_count; i++) {
        char place[] = TY_STAGE "/a";
        place[sizeof place - 2] += i;
        if (syscall(SYS_mkdirat, AT_FDCWD, place, 0) != 0 || fchdir(folders[i]) != 0 ||
            mount(".", place, "", MS_BIND | MS_REC, NULL) != 0)
            give_up("mount the bot's folder");
    }
}

/* By system call, since the C library would try to tell the parent's threads. */
static void become_nobody(void) {
    for (int fd = TY_STDIN; fd <= TY_STDERR; fd++)
        if (fchown(fd, TY_NOBODY, TY_NOBODY) != 0) /* so that it can open /dev/stdin */
            give_up("hand over the pipes");
    if (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setgid, TY_NOBODY) != 0 ||
        syscall(SYS_setuid, TY_NOBODY) != 0)
        give_up("become the user nobody");
}

#if defined(__x86_64__) || defined(__aarch64__)
#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#endif
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)
#define REFUSE_IF(test, number) BPF_JUMP(BPF_JMP | (test) | BPF_K, number, 0, 1), REFUSE

/* Refuses the calls that hold memory outside any process, where no limit counts it, and those
 * that reach the organiser's keyrings. */
static void filter_calls(void) {
    enum { FOREIGN_CALLS = 0x40000000 }; /* x32's */
    struct sock_filter rules[] = {LOAD(arch),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0),
                                  REFUSE,
                                  LOAD(nr),
                                  REFUSE_IF(BPF_JGE, FOREIGN_CALLS),
                                  REFUSE_IF(BPF_JEQ, SYS_memfd_create),
                                  REFUSE_IF(BPF_JEQ, SYS_shmget),
                                  REFUSE_IF(BPF_JEQ, SYS_msgget),
                                  REFUSE_IF(BPF_JEQ, SYS_io_uring_setup),
                                  REFUSE_IF(BPF_JEQ, SYS_keyctl),
                                  REFUSE_IF(BPF_JEQ, SYS_add_key),
                                  REFUSE_IF(BPF_JEQ, SYS_request_key),
                                  BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog program = {TY_COUNT(rules), rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
        give_up("filter system calls");
}
#else
static void filter_calls(void) {}
#endif

static _Noreturn void become_bot(const ty_exec *exec) {
    close(TY_LIFELINE);
    if (exec->keeps_terminal)
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    else
        setpgid(0, 0);
    if (exec->confined && geteuid() == 0) {
        stage_folders(exec);
        become_nobody();
    }
    if (exec->confined)
        filter_calls();
    if (exec->folder && chdir(exec->folder) != 0)
        give_up("enter the bot's folder");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(exec->arguments[0], exec->arguments, exec->environment);
    give_up("start the shell or bubblewrap");
}

/* Moves the channels to descriptors 0 to 3 and closes the rest, other bots' lifelines above all. */
static void keep_only(const int fds[TY_CHANNELS]) {
    int moved[TY_CHANNELS];
    for (int i = 0; i < TY_CHANNELS; i++)
        moved[i] = fcntl(fds[i], F_DUPFD, TY_CHANNELS);
    for (int i = 0; i < TY_CHANNELS; i++)
        if (dup2(moved[i], i) < 0)
            _exit(CANT_LAUNCH);
    struct rlimit files;
    if (syscall(SYS_close_range, TY_CHANNELS, ~0U, 0) != 0 && getrlimit(RLIMIT_NOFILE, &files) == 0)
        for (rlim_t fd = TY_CHANNELS; fd < files.rlim_cur; fd++)
            close((int)fd);
}

/* Collects the dead. False once there are no children at all. */
static bool reap(pid_t bot, int *bot_status, bool *bot_ended) {
    for (;;) {
        int status;
        const pid_t pid = waitpid(-1, &status, WNOHANG | __WALL);
        if (pid <= 0)
            return pid == 0;
        if (pid == bot) {
            *bot_status = status;
            *bot_ended = true;
        }
    }
}

static void kill_if_child(int pid, void *context) {
    ty_task task;
    if (ty_task_read(pid, &task) && task.parent == *(const pid_t *)context)
        kill(pid, SIGKILL);
}

static void await_signal(int signals, int timeout_ms, bool *hung_up) {
    struct pollfd waits[] = {{signals, POLLIN, 0}, {TY_LIFELINE, POLLIN, 0}};
    poll(waits, hung_up ? 2 : 1, timeout_ms);
    struct signalfd_siginfo signal;
    while (read(signals, &signal, sizeof signal) > 0)
        ;
    if (hung_up)
        *hung_up = waits[1].revents != 0;
}

static void tell(int number) { send(TY_LIFELINE, &number, sizeof number, MSG_NOSIGNAL); }

void ty_supervisor_main(const ty_exec *exec, const int fds[TY_CHANNELS]) {
    sigset_t blocked;
    sigfillset(&blocked);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    signal(SIGCHLD, SIG_DFL);
    /* Its own name and group let it outlast a signal meant for the referee. A session of its own
     * would also be a scheduling group, which makes every switch to the bot dearer. */
    prctl(PR_SET_NAME, "ty-supervisor");
    if (!exec->keeps_terminal)
        setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    keep_only(fds);
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    const int signals = signalfd(-1, &blocked, SFD_NONBLOCK | SFD_CLOEXEC);
    const pid_t bot = signals < 0 ? -1 : _Fork();
    if (bot < 0)
        give_up("start a process");
    if (bot == 0)
        become_bot(exec);
    tell(bot);

    int status = 0;
    bool ended = false, hung_up = false;
    while (reap(bot, &status, &ended) && !ended && !hung_up)
        await_signal(signals, -1, &hung_up);
    if (!ended) {
        kill(-bot, SIGKILL);
        kill(bot, SIGKILL);
        await_signal(signals, SWEEP_MS, NULL);
    }
    /* Each child that dies leaves its own children to the supervisor. */
    pid_t self = getpid();
    for (int sweep = 0; sweep < MAX_SWEEPS && reap(bot, &status, &ended); sweep++) {
        ty_each_id("/proc", kill_if_child, &self);
        await_signal(signals, SWEEP_MS, NULL);
    }
    tell(status);
    while (!hung_up)
        await_signal(signals, -1, &hung_up);
    _exit(0);
}
