

#include "engine/halving.h"
#include "support/testing.h"
#include "tileyard/random.h"

TEST(a_lone_candidate_wins_without_a_trial) {
    ty_halving halving;
    ty_halving_start(&halving, 1, 8);
    assert_true(ty_halving_over(&halving));
    assert_int_equal(ty_halving_best(&halving), 0);
}

TEST(equals_lose_to_the_first_after_a_fixed_number_of_trials) {
    ty_halving halving;
    int trials = 0;
    for (ty_halving_start(&halving, 8, 8); !ty_halving_over(&halving); trials++)
        ty_halving_record(&halving, 7);
    assert_int_equal(ty_halving_best(&halving), 0);
    assert_int_equal(trials, 3 * 8);
}

TEST(luck_that_a_trial_shares_does_not_hide_the_best) {
    for (int count = 2; count <= TY_MAX_CANDIDATES; count++) {
        const int best = count * 2 / 3;
        ty_halving halving;
        for (ty_halving_start(&halving, count, 10); !ty_halving_over(&halving);) {
            const int64_t luck = (int64_t)(ty_hash(0, ty_halving_trial(&halving)) % 1000);
            ty_halving_record(&halving, luck + (ty_halving_candidate(&halving) == best));
        }
        assert_int_equal(ty_halving_best(&halving), best);
    }
}
