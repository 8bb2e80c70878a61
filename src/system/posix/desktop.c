#include "system/desktop.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

#include "system/posix/flavour.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

ty_system ty_this_system(void) { return TY_FLAVOUR; }

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool ty_has_desktop(void) {
    return ty_this_system() == TY_MACOS ? !is_set("SSH_CONNECTION")
                                        : is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

/* The browser gets a process group of its own, so that our Ctrl-C doesn't close it. */
void ty_open_link(const char *url) {
    char *const words[] = {ty_this_system() == TY_MACOS ? "open" : "xdg-open", (char *)url, NULL};
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t settings;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&settings);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP);
    posix_spawnp(&(pid_t){0}, words[0], &streams, &settings, words, environ);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&streams);
}
