/* Ratings and the sequential test. */
#include <math.h>

#include "course/tournament/rating.h"
#include "support/testing.h"
#include "tileyard/random.h"
#include "tileyard/text.h"

static bool wins(ty_rng *rng, double lead) {
    return ty_rng_below(rng, 1 << 20) < (1 << 20) * ty_score_of_elo(lead);
}

TEST(three_wins_in_four_are_191_elo) {
    ty_rating ratings[2];
    assert_true(ty_rate(2, (const double[]){0, 3000, 1000, 0}, ratings));
    assert_float_equal(ratings[0].elo - ratings[1].elo, 400 * log10(3), 0.01);
    assert_float_equal(ratings[0].elo + ratings[1].elo, 2 * TY_AVERAGE_ELO, 0.01);
}

TEST(ratings_are_finite_for_the_unbeaten_and_for_those_who_never_played) {
    enum { BOTS = 30 };
    static double points[BOTS * BOTS];
    ty_rating ratings[BOTS];
    for (int i = 0; i < BOTS - 1; i++)
        for (int j = i + 1; j < BOTS - 1; j++)
            points[i * BOTS + j] = 10000;
    assert_true(ty_rate(BOTS, points, ratings));
    for (int i = 0; i < BOTS; i++) {
        assert_true(isfinite(ratings[i].low) && ratings[i].low < ratings[i].high);
        assert_true(i >= BOTS - 2 || ratings[i].elo > ratings[i + 1].elo);
    }
    assert_float_equal(ratings[BOTS - 1].elo, TY_AVERAGE_ELO, 0.01);
}

TEST(the_intervals_hold_the_truth_19_times_in_20) {
    enum { BOTS = 5, GAMES = 20, TOURNAMENTS = 400, APART = 70 };
    ty_rng rng = ty_rng_seeded(1);
    int held = 0;
    for (int tournament = 0; tournament < TOURNAMENTS; tournament++) {
        double points[BOTS * BOTS] = {0};
        ty_rating ratings[BOTS];
        for (int i = 0; i < BOTS; i++)
            for (int j = 0; j < i; j++)
                for (int game = 0; game < GAMES; game++)
                    points[wins(&rng, APART * (i - j)) ? i * BOTS + j : j * BOTS + i]++;
        assert_true(ty_rate(BOTS, points, ratings));
        for (int i = 0; i < BOTS; i++) {
            const double truth = TY_AVERAGE_ELO + APART * (i - (BOTS - 1) / 2.0);
            held += ratings[i].low < truth && truth < ratings[i].high;
        }
    }
    assert_in_range(held * 1000 / (TOURNAMENTS * BOTS), 935, 965);
}

/* Of a thousand tests in which one side has an advantage of 150 Elo. */
static int times_found_stronger(double lead) {
    ty_rng rng = ty_rng_seeded(2);
    int stronger = 0;
    for (int run = 0; run < 1000; run++) {
        ty_sprt test = {.elo1 = 30, .risk = 0.05};
        /* A side's advantage flattens a lead, so this is the one that scores as `lead` does. */
        const double true_lead = lead * 1.2;
        while (fabs(ty_sprt_ratio(&test)) < ty_sprt_bound(&test))
            test.pairs[2 * wins(&rng, true_lead + 150) + 2 * wins(&rng, true_lead - 150)]++;
        stronger += ty_sprt_ratio(&test) > 0;
    }
    return stronger;
}

TEST(the_sequential_test_is_wrong_about_one_time_in_twenty) {
    assert_in_range(times_found_stronger(0), 25, 70);
    assert_in_range(times_found_stronger(30), 930, 975);
}

TEST(the_interval_of_a_stopped_test_holds_the_truth_19_times_in_20) {
    static const double leads[] = {0, 15, 30, 100, 400};
    ty_rng rng = ty_rng_seeded(3);
    for (int i = 0; i < TY_COUNT(leads); i++) {
        int held = 0;
        for (int run = 0; run < 500; run++) {
            ty_sprt test = {.elo1 = 30, .risk = 0.05};
            while (fabs(ty_sprt_ratio(&test)) < ty_sprt_bound(&test))
                test.pairs[2 * wins(&rng, leads[i]) + 2 * wins(&rng, leads[i])]++;
            held += ty_sprt_lead(&test).low < leads[i] && leads[i] < ty_sprt_lead(&test).high;
        }
        assert_in_range(held, 475, 500);
    }
}
