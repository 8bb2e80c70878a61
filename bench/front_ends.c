/* What the front ends cost: the first frame against an empty SDL window's, a still screen's share
 * of a core, and memory. It runs the programs beside it, on Linux, and needs a display:
 *
 *     xvfb-run -a -s '-noreset -screen 0 1280x1024x24' build/bench_front_ends [first|still|memory]
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system/clock.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { RUNS = 21, SETTLING_S = 20, STILL_S = 5, TERMINAL_MS = 500 };

typedef struct child {
    pid_t pid;
    int output;
} child;

typedef enum surroundings { PLAIN, PRELOADED, IN_TERMINAL } surroundings;

/* Runs a program of the current folder, with its standard output on a pipe or a terminal. */
static child start(const char *const *words, surroundings where) {
    int ends[2] = {-1, -1};
    if (where == IN_TERMINAL) {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
        if (grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0)
            ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY);
        ioctl(ends[0], TIOCSWINSZ, &(struct winsize){.ws_row = 40, .ws_col = 120});
    } else if (pipe(ends) != 0) {
        exit(EXIT_FAILURE);
    }
    const pid_t pid = fork();
    if (pid < 0)
        exit(EXIT_FAILURE);
    if (pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(where == IN_TERMINAL ? ends[1] : open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        if (where == PRELOADED)
            setenv("LD_PRELOAD", "./libstop_at_first_frame.so", 1);
        execv(words[0], (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    return (child){pid, ends[0]};
}

/* Returns its peak resident memory in MB. */
static double finish(child program, bool by_force) {
    struct rusage usage = {0};
    if (by_force)
        kill(program.pid, SIGKILL);
    wait4(program.pid, NULL, 0, &usage);
    close(program.output);
    return (double)usage.ru_maxrss / 1024;
}

static double first_frame_ms(const char *const *words) {
    const double started = ty_now_ms();
    const child program = start(words, PRELOADED);
    char sign = 0;
    const bool shown = read(program.output, &sign, 1) == 1 && sign == '!';
    const double elapsed = ty_now_ms() - started;
    finish(program, true);
    if (!shown) {
        fprintf(stderr, "%s showed no frame; is there a display?\n", words[0]);
        exit(EXIT_FAILURE);
    }
    return elapsed;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, RUNS, sizeof *values, by_value);
    return values[RUNS / 2];
}

/* A NULL game stands for the menu. */
static void time_first_frame(const char *game) {
    double ours[RUNS], empty[RUNS];
    for (int i = 0; i < RUNS; i++) {
        empty[i] = first_frame_ms((const char *[]){"./empty_window", NULL});
        ours[i] = first_frame_ms((const char *[]){"./tileyard", game ? "play" : NULL, game, NULL});
    }
    printf("first frame   %-8s %5.1f ms, an empty window %5.1f ms: %.2f times\n",
           game ? game : "menu", median(ours), median(empty), median(ours) / median(empty));
}

static double cpu_ms_of(pid_t pid) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        exit(EXIT_FAILURE);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

/* Flames and water keep moving for a while after the last input. */
static void measure_still_screens(void) {
    const char *names[] = {"menu", ty_game_at(0)->name};
    const child programs[] = {start((const char *[]){"./tileyard", NULL}, PLAIN),
                              start((const char *[]){"./tileyard", "play", names[1], NULL}, PLAIN)};
    sleep(SETTLING_S);
    const double before[] = {cpu_ms_of(programs[0].pid), cpu_ms_of(programs[1].pid)};
    sleep(STILL_S);
    for (int i = 0; i < TY_COUNT(programs); i++) {
        printf("still screen  %-8s %5.2f%% of a core (%.1f%% over the first %d s)\n", names[i],
               (cpu_ms_of(programs[i].pid) - before[i]) / (STILL_S * 10),
               before[i] / (SETTLING_S * 10), SETTLING_S);
        finish(programs[i], true);
    }
}

static void measure_memory(const char *game) {
    const child playing =
        start((const char *[]){"./tileyard", "play", game, "--ui", "terminal", NULL}, IN_TERMINAL);
    usleep(TERMINAL_MS * 1000);
    const double in_terminal = finish(playing, true);
    const child scripted =
        start((const char *[]){"./tileyard", "run", game, "--script", "-", NULL}, PLAIN);
    printf("memory        %-8s %5.1f MB in the terminal, %5.1f MB headless\n", game, in_terminal,
           finish(scripted, false));
}

static bool is_wanted(int argc, char **argv, const char *part) {
    return argc < 2 || strcmp(argv[1], part) == 0;
}

int main(int argc, char **argv) {
    ty_text folder = {0};
    ty_text_add_bytes(&folder, argv[0], (size_t)(ty_path_name(argv[0]) - argv[0]));
    if (folder.length > 0 && chdir(ty_text_string(&folder)) != 0)
        return EXIT_FAILURE;
    ty_text_free(&folder);
    /* The user's own saves are left alone. */
    char *home = ty_folder_make("bench_home", NULL) ? realpath("bench_home", NULL) : NULL;
    if (!home)
        return EXIT_FAILURE;
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_DATA_HOME", home, 1);
    setenv("XDG_STATE_HOME", home, 1);
    setenv("TERM", "xterm-256color", 1);
    free(home);

    if (is_wanted(argc, argv, "first")) {
        time_first_frame(NULL);
        for (int i = 0; ty_game_at(i); i++)
            time_first_frame(ty_game_at(i)->name);
    }
    if (is_wanted(argc, argv, "still"))
        measure_still_screens();
    for (int i = 0; is_wanted(argc, argv, "memory") && ty_game_at(i); i++)
        measure_memory(ty_game_at(i)->name);
    return EXIT_SUCCESS;
}
