/* Tournaments: two jobs against one, memory over many games, rating, and a budget.
 * With arguments it runs only the parts named: jobs, memory, rating, budget. */
#include <stdio.h>

#ifdef TY_HAVE_COURSE
#include <sys/resource.h>
#include <sys/wait.h>

#include "course/tournament/standings.h"
#include "course/tournament/tournament.h"
#include "quick_bots.h"
#include "support/simulated_class.h"
#include "system/clock.h"

enum { RATED_BOTS = 200 };

/* Holds a tournament in a new results file, and returns the seconds that its games took. */
static double hold(ty_tournament_setup setup, const char *file) {
    const uint64_t master = 1;
    setup.level_count = 1;
    setup.master = &master;
    setup.limits = ty_usual_limits();
    setup.limits.cpu_only = true;
    ty_database store;
    ty_tournament tournament;
    require(ty_database_open(&store, file, true, &error));
    require(ty_database_claim(&store, "tournament", setup.levels[0]->game->name, &error));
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
    ty_tournament_setup setup = {.intake = {.path = "thinkers", .sandbox = &sandbox},
                                 .levels = (const ty_level *[]){level},
                                 .seeds = 2};
    setup.intake.jobs = 1;
    const double one = hold(setup, "one.sqlite");
    setup.intake.jobs = 2;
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
        .intake = {.path = "crowd", .jobs = 2}, .levels = (const ty_level *[]){level}, .seeds = 1};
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

/* A round robin at the usual 4 games a pair has 79,600. */
static void bench_budget(void) {
    enum { CLASSES = 10 };
    static const int budgets[] = {7960, 1990}, deviations[] = {150, 200, 300, 400};
    for (int b = 0; b < TY_COUNT(budgets); b++)
        for (int d = 0; d < TY_COUNT(deviations); d++) {
            double chosen = 0, at_random = 0;
            for (int seed = 1; seed <= CLASSES; seed++) {
                chosen += simulate_budget(seed, deviations[d], budgets[b], true) / CLASSES;
                at_random += simulate_budget(seed, deviations[d], budgets[b], false) / CLASSES;
            }
            printf("budget: %d games, strengths with a deviation of %d Elo: rank correlation %.3f; "
                   "with random pairs %.3f\n",
                   budgets[b], deviations[d], chosen, at_random);
        }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"jobs", bench_jobs},
                 {"memory", bench_memory},
                 {"rating", bench_rating},
                 {"budget", bench_budget}};
    enter_scratch();
    for (int i = 0; i < TY_COUNT(parts); i++)
        if (count == 1 ||
            ty_span_find(ty_span_of(parts[i].name), (const char *const *)words + 1) >= 0)
            parts[i].run();
    return EXIT_SUCCESS;
}
#else
int main(void) { return puts("This build holds no tournaments.") < 0; }
#endif
