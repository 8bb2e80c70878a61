/* All of this runs after fork(), so nothing here allocates or takes a lock. */
#include "runner/sandbox/enter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/launch_plan.h"

static bool map_root_and_nobody(int process, const char *map) {
    static const char lines[] = "0 0 1\n65534 65534 1\n";
    const int fd = openat(process, map, O_WRONLY);
    return fd >= 0 && write(fd, lines, strlen(lines)) > 0;
}

/* Root in a container may not mount, but may in a user namespace of its own. Only a process that
 * stays outside can give that namespace two users, so a helper is forked to do it. */
static bool unshare_users_and_mounts(void) {
    int go[2], status = 0;
    const int self = open("/proc/self", O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (self < 0 || pipe2(go, O_CLOEXEC) != 0)
        return false;
    const long helper = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0); /* fork(), less its handlers */
    if (helper == 0) {
        close(go[1]);
        const bool mapped = read(go[0], &status, 1) == 0 && map_root_and_nobody(self, "uid_map") &&
                            map_root_and_nobody(self, "gid_map");
        _exit(mapped ? 0 : errno);
    }
    const int failure = helper > 0 && unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 ? 0 : errno;
    close(go[1]);
    if (helper > 0)
        waitpid((pid_t)helper, &status, 0);
    errno = failure ? failure : WEXITSTATUS(status);
    return errno == 0;
}

static const char *stage_folders(const ty_launch_plan *plan) {
    if ((unshare(CLONE_NEWNS) != 0 && !unshare_users_and_mounts()) ||
        mount("", "/", "", MS_REC | MS_PRIVATE, NULL) != 0)
        return "make a mount namespace";
    int folders[TY_COUNT(plan->staged)];
    for (int i = 0; i < plan->staged_count; i++)
        if ((folders[i] = open(plan->staged[i], O_PATH | O_DIRECTORY | O_CLOEXEC)) < 0)
            return "open the bot's folder";
    if (mount("stage", TY_STAGE, "tmpfs", 0, "mode=755") != 0)
        return "mount " TY_STAGE;
    for (int i = 0; i < plan->staged_count; i++) {
        char place[] = TY_STAGE "/a";
        place[sizeof place - 2] += i;
        if (syscall(SYS_mkdirat, AT_FDCWD, place, 0) != 0 || fchdir(folders[i]) != 0 ||
            mount(".", place, "", MS_BIND | MS_REC, NULL) != 0)
            return "mount the bot's folder";
    }
    return NULL;
}

/* By system call, since the C library would try to tell the parent's threads. */
static const char *become_nobody(void) {
    for (int fd = TY_STDIN; fd <= TY_STDERR; fd++)
        if (fchown(fd, TY_NOBODY, TY_NOBODY) != 0) /* so that it can open /dev/stdin */
            return "hand the pipes to the user nobody";
    if (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setgid, TY_NOBODY) != 0 ||
        syscall(SYS_setuid, TY_NOBODY) != 0)
        return "become the user nobody";
    return NULL;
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
static bool filter_calls(void) {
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
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}
#else
static bool filter_calls(void) { return true; }
#endif

const char *ty_sandbox_enter(const void *context) {
    const ty_launch_plan *plan = context;
    const char *failure = plan->staged_count > 0 ? stage_folders(plan) : NULL;
    if (!failure && geteuid() == 0)
        failure = become_nobody();
    if (!failure && !filter_calls())
        failure = "filter system calls";
    return failure;
}
