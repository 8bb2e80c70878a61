/* The referee against a bare pipe, two jobs against one, memory over many games, and rating.
 * With arguments it runs only the parts named: referee, jobs, memory, rating. */
#include <stdio.h>

#ifdef TY_HAVE_ARENA
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "course/tournament/standings.h"
#include "system/clock.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { ROUNDS = 7, ROUND_MS = 150, LINE_BYTES = 1 << 16, RATED_BOTS = 200 };

/* Like the echo it makes one read and one write a step. THINK is how long it counts in between.
 * In the maze it goes right on even steps, and ODD on the others. */
static const char bot_source[] =
    "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
    "#define Q(text) \"\\\"\" #text \"\\\"\"\n"
    "#define TEAM(a, b, c) Q(a) \":\" Q(charge gun) \",\" Q(b) \":\" Q(wait) \",\" Q(c) \":\" "
    "Q(wait)\n"
    "int main(void) {\n"
    "    static char in[1 << 16], out[256];\n"
    "    const char *even = Q(player) \":\" Q(right), *odd = Q(player) \":\" ODD;\n"
    "    if (read(0, in, sizeof in - 1) < 1) return 1;\n"
    "    if (strstr(in, \"red1\")) even = odd = TEAM(red1, red2, red3);\n"
    "    if (strstr(in, \"blue1\")) even = odd = TEAM(blue1, blue2, blue3);\n"
    "    int length = snprintf(out, sizeof out, \"{\" Q(type) \":\" Q(ready) \"}\\n\");\n"
    "    for (int n = 0; write(1, out, length) > 0 && read(0, in, sizeof in) > 0; n++) {\n"
    "        for (volatile long i = 0; i < THINK; i++) {}\n"
    "        length = snprintf(out, sizeof out, \"{\" Q(step) \":%d,\" Q(actions) \":{%s}}\\n\",\n"
    "                          n, n % 2 ? odd : even);\n"
    "    }\n"
    "}\n";

static char scratch[] = "/tmp/tileyard-bench-XXXXXX";
static ty_error error;

static void require(bool ok) {
    if (ok)
        return;
    fprintf(stderr, "bench_arena: %s\n", error.message);
    ty_tree_remove(scratch);
    exit(EXIT_FAILURE);
}

static void write_class(const char *folder, int bots, long think, const char *odd_move) {
    ty_text source = {0};
    ty_text_printf(&source, "#define THINK %ld\n#define ODD Q(%s)\n%s", think, odd_move,
                   bot_source);
    require(ty_folder_make(folder, &error));
    for (int i = 0; i < bots; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.c", i);
        require(ty_file_write(ty_path_join(folder, name).text, source.data, source.length, &error));
    }
    ty_text_free(&source);
}

static ty_level *level_of(const char *game, const char *text) {
    /* A long game, in which food doesn't pile up. */
    const char *const overrides[] = {"max_ticks=5000", "food_min=1000", "food_max=1000", NULL};
    ty_level *level =
        text ? ty_level_parse(ty_find_game(game, NULL), text, strlen(text), NULL, &error)
             : ty_shipped_load(ty_find_game(game, NULL), NULL, overrides, &error);
    require(level);
    return level;
}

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
        ty_bout bout = ty_bout_of(level, 1, ty_usual_limits(), bot, bot);
        ty_match *match = ty_referee(&bout, &error);
        require(match && (!bout.lineups[0].conduct.faults ||
                          ty_fail(&error, "%s", bout.lineups[0].conduct.story.data)));
        steps += ty_match_length(match);
        ty_text line = {0};
        ty_match_seek(match, ty_match_length(match) / 2, NULL);
        ty_protocol_step(level, ty_match_state(match), bout.lineups[0].seats, true, &line);
        *length = line.length + 1;
        ty_text_free(&line);
        ty_match_free(match);
        ty_bout_free(&bout);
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

static void bench_referee(void) {
    enum { SIDE = 15 };
    ty_text maze = {0};
    ty_text_add(&maze, "game: maze\nmap:\nS.............G\n");
    for (int row = 1; row < SIDE; row++)
        ty_text_add(&maze, "...............\n");
    write_class("instant", 1, 0, "left");
    race_echo(level_of("maze", ty_text_string(&maze)));
    race_echo(level_of("ctf", NULL));
    ty_text_free(&maze);
}

/* Holds a tournament in a new results file, and returns the seconds that its games took. */
static double hold(ty_tournament_setup setup, const char *file) {
    const uint64_t master = 1;
    setup.level_count = 1;
    setup.master = &master;
    setup.fixed = (const char *[]){NULL};
    setup.limits = ty_usual_limits();
    setup.limits.cpu_only = true;
    ty_database store;
    ty_tournament tournament;
    require(ty_database_open(&store, file, true, &error));
    require(ty_tournament_open(&tournament, &setup, &store, &error));
    const double start = ty_now_ms();
    require(ty_tournament_play(&tournament, &error));
    const double seconds = (ty_now_ms() - start) / 1000;
    ty_standings *standings = ty_standings_read(&store, false, &error);
    require(standings && (standings->ranked == standings->count || ty_fail(&error, "a bot broke")));
    ty_standings_free(standings);
    ty_tournament_close(&tournament);
    ty_database_close(&store);
    return seconds;
}

/* In the maze one bot thinks at a time, so one job can't already fill two cores. */
static void bench_jobs(void) {
    static ty_sandbox sandbox;
    require(ty_sandbox_open(&sandbox, &error));
    write_class("thinkers", 4, 300000, "left");
    ty_level *level = level_of("maze", "game: maze\nmap:\nS....G\n");
    ty_tournament_setup setup = {.submissions = "thinkers",
                                 .levels = (const ty_level *[]){level},
                                 .seeds = 2,
                                 .sandbox = &sandbox};
    setup.jobs = 1;
    const double one = hold(setup, "one.sqlite");
    setup.jobs = 2;
    const double two = hold(setup, "two.sqlite");
    printf("jobs: 8 sandboxed games take %.2f s with one and %.2f s with two; ratio %.2f\n", one,
           two, one / two);
    ty_level_free(level);
}

/* The bots are built first, or the compiler's peak would hide the referee's. */
static void bench_memory(void) {
    enum { BOTS = 20 };
    write_class("crowd", BOTS, 0, "right");
    ty_level *level = level_of("maze", "game: maze\nmap:\nS....G\n");
    ty_tournament_setup setup = {
        .submissions = "crowd", .levels = (const ty_level *[]){level}, .seeds = 1, .jobs = 2};
    hold(setup, "warm.sqlite");
    long peak_kb[2];
    for (int size = 0; size < 2; size++) {
        fflush(stdout);
        const pid_t child = fork();
        if (child == 0) {
            setup.seeds = (size ? 10000 : 1000) / BOTS;
            hold(setup, size ? "large.sqlite" : "small.sqlite");
            _exit(0);
        }
        struct rusage usage;
        int status;
        require(wait4(child, &status, 0, &usage) == child && status == 0);
        peak_kb[size] = usage.ru_maxrss;
    }
    printf("memory: %ld KB at 1,000 games and %ld KB at 10,000; ratio %.2f\n", peak_kb[0],
           peak_kb[1], (double)peak_kb[1] / (double)peak_kb[0]);
    ty_level_free(level);
}

static void bench_rating(void) {
    enum { GAMES = 4, ELO_APART = 8 };
    static double points[RATED_BOTS * RATED_BOTS];
    static ty_rating ratings[RATED_BOTS];
    ty_rng rng = ty_rng_seeded(1);
    for (int i = 0; i < RATED_BOTS; i++)
        for (int j = 0; j < i; j++)
            for (int game = 0; game < GAMES; game++) {
                const bool won =
                    ty_rng_below(&rng, 10000) < 10000 * ty_score_of_elo(ELO_APART * (i - j));
                points[won ? i * RATED_BOTS + j : j * RATED_BOTS + i]++;
            }
    const double start = ty_now_ms();
    require(ty_rate(RATED_BOTS, points, ratings));
    printf("rating: %d bots, with intervals, in %.3f s\n", RATED_BOTS,
           (ty_now_ms() - start) / 1000);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"referee", bench_referee},
                 {"jobs", bench_jobs},
                 {"memory", bench_memory},
                 {"rating", bench_rating}};
    if (!mkdtemp(scratch) || chdir(scratch) != 0 || setenv("XDG_CACHE_HOME", scratch, true) != 0)
        return EXIT_FAILURE;
    for (int i = 0; i < TY_COUNT(parts); i++)
        if (count == 1 ||
            ty_span_find(ty_span_of(parts[i].name), (const char *const *)words + 1) >= 0)
            parts[i].run();
    ty_tree_remove(scratch);
    return EXIT_SUCCESS;
}
#else
int main(void) { return puts("This build has no arena to measure.") < 0; }
#endif
