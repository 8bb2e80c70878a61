#include "system/piped_program.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

bool ty_piped_program_start(ty_piped_program *program, const char *const *words) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t pid = 0;
    const int failure = posix_spawnp(&pid, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    *program = (ty_piped_program){failure ? NULL : fdopen(ends[1], "wb"), pid};
    if (program->input)
        return true;
    close(ends[1]);
    errno = failure ? failure : ENOMEM;
    return false;
}

bool ty_piped_program_finish(ty_piped_program *program) {
    const bool sent = fclose(program->input) == 0;
    int status = 0;
    while (waitpid((pid_t)program->process, &status, 0) < 0 && errno == EINTR)
        continue;
    return sent && status == 0;
}
