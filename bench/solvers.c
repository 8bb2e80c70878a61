/* The solvers beside an exhaustive search, and how they grow. With "quick" it leaves out the
 * exhaustive search, which takes minutes. Times are CPU time. */
#include <stdio.h>
#include <sys/resource.h>

#include "support/exhaustive.h"
#include "system/clock.h"
#include "tileyard/tileyard.h"

static ty_level *random_rescue(int side, int people, uint64_t seed) {
    ty_rng rng = ty_rng_seeded(seed);
    ty_text text = {0};
    write_random_rescue(&rng, side, side, people, &text);
    ty_level *level = ty_level_parse(&ty_botmod_game, text.data, text.length,
                                     (const char *[]){"power=1000000", NULL}, NULL);
    ty_text_free(&text);
    return level;
}

static double time_solver(const ty_level *level, ty_solution *solution) {
    ty_state *state = ty_state_new(level, 1);
    const double start = ty_cpu_ms();
    ty_solve(level, state, solution, NULL);
    const double took = ty_cpu_ms() - start;
    free(solution->moves);
    free(state);
    return took;
}

static void report_rescues(int side, int people, int levels) {
    double slowest = 0, widest_gap = 0;
    int proven = 0;
    for (int seed = 0; seed < levels; seed++) {
        ty_level *level = random_rescue(side, people, (uint64_t)seed);
        ty_solution solution;
        const double took = time_solver(level, &solution),
                     gap = 100.0 * (solution.cost - solution.bound) / solution.cost;
        slowest = took > slowest ? took : slowest;
        widest_gap = gap > widest_gap ? gap : widest_gap;
        for (int i = 0; i < solution.opening_count; i++)
            proven += solution.openings[i].proven;
        ty_level_free(level);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("botmod %3dx%-3d %2d people: slowest of %d %7.0f ms, %d of %d builds proven, gap to the "
           "bound %.1f%%, peak so far %ld MB\n",
           side, side, people, levels, slowest, proven, levels * BOTMOD_BUILDS, widest_gap,
           usage.ru_maxrss / 1024);
}

static void report_mazes(void) {
    for (int side = 128; side <= MAZE_MAX_SIDE; side *= 2) {
        ty_level *level =
            ty_generate(&ty_maze_game, (ty_recipe){1, side, side, TY_USUAL_DIFFICULTY}, NULL);
        ty_solution solution;
        const double took = time_solver(level, &solution);
        printf("maze %4dx%-4d %6.1f ms, %.0f ns a square\n", side, side, took,
               1e6 * took / side / side);
        ty_level_free(level);
    }
}

static bool compare_with_exhaustive_search(void) {
    ty_level *level = random_rescue(32, 14, 1);
    ty_solution solution;
    const double solver_ms = time_solver(level, &solution), start = ty_cpu_ms();
    bool agree = true;
    for (int build = 0; build < BOTMOD_BUILDS; build++) {
        botmod_state state;
        ty_turn turn;
        ty_state_start(level, &state.base, 1);
        ty_turn_of(&turn, 0, BOTMOD_FIRST_BUILD + build);
        ty_step(level, &state.base, &turn, NULL);
        agree &= search_exhaustively(level, &state.base) == solution.openings[build].cost;
    }
    const double exhaustive_ms = ty_cpu_ms() - start;
    printf("botmod 32x32, 14 people: solver %.1f ms, exhaustive search %.0f ms, %.0f times faster; "
           "they %s\n",
           solver_ms, exhaustive_ms, exhaustive_ms / solver_ms, agree ? "agree" : "DISAGREE");
    ty_level_free(level);
    return agree;
}

int main(int argc, char **argv) {
    ty_solution solution;
    ty_level *classic = ty_shipped_load(&ty_botmod_game, "classic", NULL, NULL);
    printf("botmod classic: %.2f ms\n", time_solver(classic, &solution));
    ty_level_free(classic);
    report_rescues(32, 20, 5);
    report_rescues(5, 20, 5);
    report_rescues(128, 22, 1);
    report_rescues(32, 32, 5);
    report_mazes();
    return (argc > 1 && strcmp(argv[1], "quick") == 0) || compare_with_exhaustive_search() ? 0 : 1;
}
