/* No cheap plan beats `master` on a shipped level, and pumps decide the levels that are built for
 * them. With an argument, that many games a plan; bench/cheap_plans.c searches for new plans. */
#include "support/scripted/known_plans.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { MOST_PERCENT = 35, MOST_RETRIED = 20, FIRST_SEED = 2000000 };

static int64_t games = 2;

static bool is_too_good(int half_points, int played) {
    return 50 * half_points > MOST_PERCENT * played;
}

static void assert_plan_fails(const struct known_plan *known) {
    ty_level *level = ty_shipped_load(known->game, known->level, NULL, NULL);
    assert_non_null(level);
    int half_points = 0, played = 0;
    /* Two games are quick but noisy, so a plan that does well in them gets more. */
    while (played < games || (played < MOST_RETRIED && is_too_good(half_points, played))) {
        plan_result result = {0};
        assert_true(play_plan(level, known->plan, ty_strategy_master(known->game),
                              FIRST_SEED + played++, PLAY_TO_THE_END, &result));
        half_points += result.half_points;
    }
    if (is_too_good(half_points, played))
        fail_msg("plan %d scores over %d%% on %s", (int)(known - known_plans), MOST_PERCENT,
                 known->level);
    ty_level_free(level);
}

TEST(no_known_plan_scores_over_35_percent_against_master) {
    for (int i = 0; i < TY_COUNT(known_plans); i++)
        assert_plan_fails(&known_plans[i]);
}

/* Plays masters against each other. Returns the plumbers' lead, and counts their new pumps. */
static int lead_between_masters(const char *name, const char *option, int seed, int *inserted) {
    const ty_strategy *const masters[] = {&ty_pipes_master, &ty_pipes_master};
    ty_level *level =
        ty_shipped_load(&ty_pipes_game, name, (const char *const[]){option, NULL}, NULL);
    assert_non_null(level);
    ty_match *match = ty_match_new(level, (uint64_t)seed);
    assert_true(ty_match_play_out(match, masters, NULL));
    const int lead = lead_of(level, ty_match_state(match), PIPES_PLUMBERS);
    *inserted +=
        pipes_state_of(ty_match_state(match))->element_count - pipes_level_of(level)->element_count;
    ty_match_free(match);
    ty_level_free(level);
    return lead;
}

TEST(master_inserts_pumps_and_loses_without_them) {
    enum { SEEDS = 2 };
    static const char *const levels[] = {"bottleneck", "twin-forks"};
    for (int i = 0; i < TY_COUNT(levels); i++) {
        int inserted = 0, gain = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            const int without = lead_between_masters(levels[i], "pump_every=0", seed, &inserted);
            assert_true(without < 0);
            gain += lead_between_masters(levels[i], NULL, seed, &inserted) - without;
        }
        assert_true(inserted >= SEEDS && gain > 0);
    }
}

int main(int argc, char **argv) {
    if (argc > 1 && !ty_span_to_int(ty_span_of(argv[1]), &games))
        return 2;
    return ty_run_tests(NULL, NULL);
}
