#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/race.h"
#include "tileyard/random.h"

static void a_lone_entrant_wins_without_a_trial(void **unused) {
    (void)unused;
    ty_race race;
    ty_race_start(&race, 1, 8);
    assert_true(ty_race_over(&race));
    assert_int_equal(ty_race_winner(&race), 0);
}

static void equals_lose_to_the_first_after_a_fixed_number_of_trials(void **unused) {
    (void)unused;
    ty_race race;
    int trials = 0;
    for (ty_race_start(&race, 8, 8); !ty_race_over(&race); trials++)
        ty_race_record(&race, 7);
    assert_int_equal(ty_race_winner(&race), 0);
    assert_int_equal(trials, 3 * 8);
}

static void luck_that_a_trial_shares_does_not_hide_the_best(void **unused) {
    (void)unused;
    for (int count = 2; count <= TY_MAX_ENTRANTS; count++) {
        const int best = count * 2 / 3;
        ty_race race;
        for (ty_race_start(&race, count, 10); !ty_race_over(&race);) {
            const int64_t luck = (int64_t)(ty_hash(0, ty_race_trial(&race)) % 1000);
            ty_race_record(&race, luck + (ty_race_entrant(&race) == best));
        }
        assert_int_equal(ty_race_winner(&race), best);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_entrant_wins_without_a_trial),
        cmocka_unit_test(equals_lose_to_the_first_after_a_fixed_number_of_trials),
        cmocka_unit_test(luck_that_a_trial_shares_does_not_hide_the_best)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
