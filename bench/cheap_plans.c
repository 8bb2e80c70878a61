/* Searches the scripted plans for the one that does best against `master`, on each shipped level
 * and from each side, and prints the table in docs/figures.md. */
#include <stdio.h>

#include "engine/halving.h"
#include "support/scripted/plans.h"
#include "tileyard/registry.h"

enum { MOST_PLANS = 512, SCREENING_SEEDS = 1000, USUAL_FINALISTS = 16, FINAL_GAMES = 30 };
enum { FRESH_SEEDS = 1000000, HALF_POINT_WORTH = 200, HOPELESS_LEAD = -100 };

typedef struct ranked_plan {
    scripted_plan plan;
    int worth;
} ranked_plan;

static plan_result play(const ty_level *level, scripted_plan plan, int seed, int hopeless_lead) {
    plan_result result;
    if (!play_plan(level, plan, ty_strategy_master(level->game), (uint64_t)seed, hopeless_lead,
                   &result)) {
        fputs("bench_cheap_plans: a plan broke a rule, or memory ran out\n", stderr);
        exit(1);
    }
    return result;
}

/* Most plans lose, so they are also ranked by their lead and by how long they held out. */
static int worth_of(plan_result result) {
    const int held_out = result.half_points < 2 ? result.steps / 2 : 0;
    return HALF_POINT_WORTH * result.half_points + result.lead + held_out;
}

static int better_first(const void *first, const void *second) {
    const ranked_plan *a = first, *b = second;
    return a->worth != b->worth ? b->worth - a->worth : memcmp(&a->plan, &b->plan, sizeof a->plan);
}

/* Ranks every plan by one game. */
static void screen_plans(const ty_level *level, int team, ranked_plan *plans) {
    const char *const *names = habits_of(level->game)->names[team];
    int count = 0;
    for (int first = 0; names[first]; first++)
        for (int second = 0; names[second]; second++)
            for (plan_link link = 0; link < (first == second ? 1 : PLAN_LINKS); link++)
                plans[count++] = (ranked_plan){{team, first, link, second}};
    for (int i = 0; i < count; i++)
        plans[i].worth = worth_of(play(level, plans[i].plan, SCREENING_SEEDS + i, HOPELESS_LEAD));
    qsort(plans, (size_t)count, sizeof *plans, better_first);
}

static void print_best_plan(const ty_level *level, const char *name, int team, int finalists) {
    static ranked_plan plans[MOST_PLANS];
    screen_plans(level, team, plans);
    ty_halving halving;
    for (ty_halving_start(&halving, finalists, finalists); !ty_halving_over(&halving);) {
        const scripted_plan plan = plans[ty_halving_candidate(&halving)].plan;
        ty_halving_record(&halving,
                          worth_of(play(level, plan, ty_halving_trial(&halving), PLAY_TO_THE_END)));
    }
    const scripted_plan best = plans[ty_halving_best(&halving)].plan;
    int half_points = 0;
    for (int game = 0; game < FINAL_GAMES; game++)
        half_points += play(level, best, FRESH_SEEDS + game, PLAY_TO_THE_END).half_points;
    const char *const *names = habits_of(level->game)->names[team];
    printf("| `%s` | %s | %s %s %s | %.0f%% |\n", name, level->game->teams[team], names[best.first],
           link_names[best.link], names[best.second], 50.0 * half_points / FINAL_GAMES);
}

int main(int argc, char **argv) {
    const ty_game *game = argc > 1 ? ty_find_game(argv[1], NULL) : NULL;
    int64_t finalists = USUAL_FINALISTS;
    if ((game != &ty_ctf_game && game != &ty_pipes_game) || argc > 4 ||
        (argc > 2 && !ty_span_to_int(ty_span_of(argv[2]), &finalists)) || finalists < 1 ||
        finalists > TY_MAX_CANDIDATES) {
        fputs("usage: bench_cheap_plans ctf|pipes [FINALISTS, 1 to 96 [LEVEL]]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("| level | side | best plan | its score |\n|---|---|---|--:|");
    ty_shipped_level shipped;
    for (int i = 0; ty_shipped_at(game, i, &shipped); i++) {
        if (argc > 3 && strcmp(argv[3], shipped.name) != 0)
            continue;
        ty_level *level = ty_shipped_load(game, shipped.name, NULL, NULL);
        if (!level)
            return 1;
        /* The maps are symmetric, so one side of them is enough. */
        for (int team = 0; team < (game == &ty_ctf_game ? 1 : 2); team++)
            print_best_plan(level, shipped.name, team, (int)finalists);
        ty_level_free(level);
    }
    return 0;
}
