/* Marks and their intervals, and the pairs that a budget chooses, on simulated bots. */
#include "course/tournament/marks.h"
#include "support/simulated_class.h"
#include "support/testing.h"

enum { MOST_SETS = 20000 };

/* Adds sets of two games, each of which is lost with that chance. */
static void play_up_to(ty_losses *losses, int sets, double chance, ty_rng *rng) {
    assert_in_range(sets, 0, MOST_SETS);
    for (; losses->count < sets; losses->count++)
        losses->sets[losses->count] =
            ((simulated_chance(rng) < chance) + (simulated_chance(rng) < chance)) / 2.0;
}

static ty_mark_estimate play_until_known(double own_loss, double starter_loss, ty_rng *rng) {
    static double own_sets[MOST_SETS], starter_sets[MOST_SETS];
    ty_losses own = {own_sets}, starter = {starter_sets};
    ty_mark_estimate estimate;
    while (!(estimate = ty_estimate_mark(&own, &starter, 1)).known) {
        assert_true(estimate.sets_wanted > own.count);
        play_up_to(&own, estimate.sets_wanted, own_loss, rng);
        play_up_to(&starter, TY_STARTER_SETS_EACH * estimate.sets_wanted, starter_loss, rng);
    }
    return estimate;
}

TEST(a_known_mark_is_within_five_points_of_the_truth_19_times_in_20) {
    enum { RUNS = 200 };
    static const int marks[] = {-50, 0, 20, 50, 90, 100};
    const double starter_loss = 0.5;
    ty_rng rng = ty_rng_seeded(1);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        const double truth = fmax(0, marks[i]);
        int held = 0;
        for (int run = 0; run < RUNS; run++) {
            const ty_mark_estimate found =
                play_until_known(starter_loss * (1 - marks[i] / 100.0), starter_loss, &rng);
            assert_true(found.high - found.mark < 5.001 && found.mark - found.low < 5.001);
            held += found.low <= truth && truth <= found.high;
        }
        assert_in_range(held * 100 / RUNS, 91, 100);
    }
}

TEST(a_few_wins_in_a_row_are_not_yet_full_marks) {
    double own_sets[10] = {0}, starter_sets[20];
    ty_rng rng = ty_rng_seeded(2);
    ty_losses starter = {starter_sets};
    play_up_to(&starter, 20, 0.5, &rng);
    const ty_mark_estimate estimate = ty_estimate_mark(&(ty_losses){own_sets, 10}, &starter, 1);
    assert_float_equal(estimate.mark, 100, 0);
    assert_false(estimate.known);
}

TEST(a_tenth_of_the_round_robin_ranks_200_bots_with_a_correlation_of_097) {
    const int round_robin = 4 * SIMULATED_BOTS * (SIMULATED_BOTS - 1) / 2;
    const double chosen = simulate_budget(1, 300, round_robin / 10, true);
    assert_true(chosen >= 0.97);
    assert_true(chosen > simulate_budget(1, 300, round_robin / 10, false));
}

TEST(a_newcomer_gets_the_games_until_it_has_caught_up) {
    ty_rated_bot bots[] = {{1500, 40}, {1500, 0}, {1700, 40}, {1300, 40}};
    int met[4 * 4] = {0}, pair[2];
    ty_candidates candidates = {4, bots, met, ty_rng_seeded(3)};
    for (int meeting = 0; meeting < 20; meeting++) {
        ty_choose_pair(&candidates, pair);
        assert_int_equal(pair[0], 1);
        assert_int_not_equal(pair[1], 1);
    }
}
