/* What every game's exercise must be like. The example game is tested too. */
#include "course/exercise/output.h"
#include "course/exercise/suite.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { LONGEST_SIDE = 32, MOST_CASES = 150 };

/* Goes through the games that have an exercise. */
static bool next_assignment(int *index, ty_assignment *assignment) {
    for (const ty_game *game; (game = ty_game_at((*index)++));)
        if (game->exercise)
            return ty_assignment_init(assignment, game, NULL, NULL, NULL);
    return false;
}

static void check_aimed_cases(const ty_assignment *assignment, int stage, int turn) {
    const ty_exercise_stage *row = &assignment->exercise->stages[stage];
    ty_rule_set missing = ty_rules_of_stages(assignment->exercise, stage, stage);
    ty_rng rng = ty_rng_seeded((uint64_t)turn);
    int faults = 0;
    for (const ty_aimed_case *aimed = row->cases; aimed->level; aimed++) {
        ty_case one = {0};
        const bool is_whole = ty_aimed_case_make(&one, assignment, stage, aimed, turn, &rng);
        if (!is_whole || !ty_case_changes(&one)) {
            print_error("%s, %s, case %d: %s after %d lines of %s\n", assignment->game->name,
                        row->name, (int)(aimed - row->cases) + 1,
                        !one.level ? "its level is refused"
                        : is_whole ? "nothing has changed"
                                   : "a line may not be sent",
                        one.length, aimed->script);
            faults++;
        }
        missing &= ~ty_case_rules(&one);
        ty_case_free(&one);
    }
    for (int rule = 0; rule < TY_MAX_RULES; rule++)
        if (ty_has_rule(missing, rule))
            print_error("no case is aimed at: %s\n", assignment->exercise->rules[rule].sentence);
    assert_int_equal(faults, 0);
    assert_int_equal(missing, 0);
}

TEST(aimed_cases_play_to_their_end_and_use_every_rule_however_turned) {
    ty_assignment assignment;
    for (int index = 0; next_assignment(&index, &assignment);)
        for (int stage = 0; stage < assignment.stage_count; stage++)
            for (int turn = 0; turn < TY_TURNS; turn++)
                check_aimed_cases(&assignment, stage, turn);
}

static void check_promises(const ty_case *one) {
    const ty_exercise *exercise = one->assignment->exercise;
    assert_in_range(one->level->map.width, 0, LONGEST_SIDE);
    assert_in_range(one->level->map.height, 0, LONGEST_SIDE);
    assert_true(ty_case_changes(one));
    assert_int_equal(ty_case_rules(one) & ~ty_rules_of_stages(exercise, 0, one->stage), 0);
    ty_span rest = ty_span_of_text(&one->answers), name, value;
    while (ty_field_next(&rest, &name, &value)) {
        assert_non_null(ty_field_find(exercise, name));
        assert_int_not_equal(value.length, 0);
    }
}

TEST(cases_keep_the_handouts_promises) {
    ty_assignment assignment;
    for (int index = 0; next_assignment(&index, &assignment);) {
        ty_suite suite;
        assert_true(ty_suite_make(&suite, &assignment, 1, TY_EVERY_STAGE, NULL));
        assert_in_range(suite.count, 1, MOST_CASES);
        for (int i = 0; i < suite.count; i++)
            check_promises(&suite.cases[i]);
        ty_suite_free(&suite);
    }
}

TEST(a_score_is_whole_only_if_every_case_passed) {
    const ty_assignment thirds = {.stage_count = 4, .weights = {1, 1, 1, 0}};
    const int cases[] = {3, 3, 3, 5};
    assert_true(ty_assignment_score(&thirds, (int[]){3, 3, 3, 0}, cases) == 100);
    assert_true(ty_assignment_score(&thirds, (int[]){1, 1, 1, 5}, cases) == 33.33);
    const ty_assignment halves = {.stage_count = 2, .weights = {1, 1}};
    assert_true(ty_assignment_score(&halves, (int[]){1, 2}, cases) == 50);
    const ty_assignment uneven = {.stage_count = 2, .weights = {1000, 1}};
    assert_true(ty_assignment_score(&uneven, (int[]){3, 99}, (int[]){3, 100}) == 99.99);
}

TEST(lists_are_compared_in_any_order_and_with_their_repeats) {
    assert_true(ty_same_value(ty_span_of("1,0;2,3"), ty_span_of("2,3;1,0")));
    assert_false(ty_same_value(ty_span_of("1,0;2,3"), ty_span_of("1,0;1,0")));
    assert_false(ty_same_value(ty_span_of("1,0"), ty_span_of("1,0;1,0")));
    assert_false(ty_same_value(ty_span_of("S,A"), ty_span_of("A,S")));
    assert_false(ty_same_value(ty_span_of("-"), ty_span_of("")));
}
