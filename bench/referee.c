/* The referee against a bare pipe. */
#include <stdio.h>

#ifdef TY_HAVE_RUNNER
#include <sys/resource.h>
#include <sys/wait.h>

#include "quick_bots.h"
#include "runner/referee.h"
#include "system/clock.h"
#include "tileyard/protocol.h"

enum { ROUNDS = 7, ROUND_MS = 150, LINE_BYTES = 1 << 16 };

/* Steps a second on the wall, and a second of the CPU time of all the processes together. */
typedef struct pace {
    double wall, cpu;
} pace;

static pace clocks_now(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return (pace){ty_now_ms(),
                  ty_cpu_ms() +
                      (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) * 1e3 +
                      (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e3};
}

static pace pace_since(pace start, long steps) {
    const pace now = clocks_now();
    return (pace){1e3 * (double)steps / (now.wall - start.wall),
                  1e3 * (double)steps / (now.cpu - start.cpu)};
}

static _Noreturn void echo_lines(int in, int out) {
    static char line[LINE_BYTES];
    for (ssize_t got; (got = read(in, line, sizeof line)) > 0 && write(out, line, got) == got;)
        ;
    _exit(0);
}

/* A step is a line to each of `count` processes, and that line back from each. */
static pace echo_pace(int count, size_t length) {
    static char line[LINE_BYTES];
    int to[2][2], from[2][2];
    for (int i = 0; i < count; i++) {
        require(pipe(to[i]) == 0 && pipe(from[i]) == 0);
        if (fork() == 0) {
            for (int earlier = 0; earlier <= i; earlier++)
                close(to[earlier][1]);
            echo_lines(to[i][0], from[i][1]);
        }
    }
    const pace start = clocks_now();
    long steps = 0;
    for (; steps % 64 || ty_now_ms() - start.wall < ROUND_MS; steps++) {
        for (int i = 0; i < count; i++)
            require(write(to[i][1], line, length) == (ssize_t)length);
        for (int i = 0; i < count; i++)
            require(read(from[i][0], line, length) == (ssize_t)length);
    }
    for (int i = 0; i < count; i++) {
        close(to[i][0]), close(to[i][1]), close(from[i][0]), close(from[i][1]);
        wait(NULL);
    }
    return pace_since(start, steps);
}

/* Whole games, with the starting and ending of the bots' processes. */
static pace referee_pace(const ty_level *level, const ty_contender *bot, size_t *length) {
    const pace start = clocks_now();
    long steps = 0;
    while (ty_now_ms() - start.wall < ROUND_MS) {
        ty_contest contest = ty_contest_of(level, 1, ty_usual_limits(), bot, bot);
        ty_match *match = ty_referee(&contest, &error);
        require(match && (!contest.participants[0].conduct.faults ||
                          ty_fail(&error, "%s", contest.participants[0].conduct.fault_lines.data)));
        steps += ty_match_length(match);
        ty_text line = {0};
        ty_match_seek(match, ty_match_length(match) / 2, NULL);
        ty_protocol_step(level, ty_match_state(match), contest.participants[0].seats, true, &line);
        *length = line.length + 1;
        ty_text_free(&line);
        ty_match_free(match);
        ty_contest_free(&contest);
    }
    return pace_since(start, steps);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

static void race_echo(ty_level *level) {
    const int processes = ty_is_solo(level->game) ? 1 : 2;
    ty_contender bot;
    require(ty_contender_open(&bot, level->game, "instant/0.c", NULL, &error));
    double refereed[ROUNDS], echoed[ROUNDS], cpu_ratios[ROUNDS];
    size_t length = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const pace referee = referee_pace(level, &bot, &length),
                   echo = echo_pace(processes, length);
        refereed[round] = referee.wall;
        echoed[round] = echo.wall;
        cpu_ratios[round] = referee.cpu / echo.cpu;
    }
    const double ours = median(refereed, ROUNDS), bare = median(echoed, ROUNDS);
    printf("referee, %s: %.0f steps/s; echo of %zu bytes with %d process(es): %.0f; ratio %.2f (in "
           "CPU time %.2f)\n",
           level->game->name, ours, length, processes, bare, ours / bare,
           median(cpu_ratios, ROUNDS));
    ty_program_free(&bot.program);
    ty_level_free(level);
}

int main(void) {
    enum { SIDE = 15 };
    enter_scratch();
    ty_text maze = {0};
    ty_text_add(&maze, "game: maze\nmap:\nS.............G\n");
    for (int row = 1; row < SIDE; row++)
        ty_text_add(&maze, "...............\n");
    write_class("instant", 1, 0, "left");
    race_echo(level_of("maze", ty_text_string(&maze)));
    race_echo(level_of("ctf", NULL));
    ty_text_free(&maze);
    return EXIT_SUCCESS;
}
#else
int main(void) { return puts("This build runs no outside bots.") < 0; }
#endif
