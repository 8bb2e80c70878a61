/* A stage has three kinds of case. The aimed ones reach every corner of its rules, whatever the
 * seed. Long random ones find what nobody thought of aiming at. And where a course's options have
 * spoilt the aim, more random ones are searched for the rules that were missed. Starting a program
 * costs far more than a line does, so there are few cases, and some are long. */
#include "course/exercise/suite.h"

#include "base/array.h"
#include "course/exercise/random_lines.h"
#include "course/exercise/reshape.h"

enum { RANDOM_CASES = 4, RANDOM_LINES = 80, ADDED_LINES = 5, SEARCHES = 60, LEVEL_TRIES = 400 };

/* Copies a text with one word in place of each "{a b c}". */
static void pick_words(const char *text, ty_rng *rng, ty_text *out) {
    ty_span rest = ty_span_of(text), plain, words;
    while (ty_span_split(&rest, '{', &plain)) {
        ty_text_add_bytes(out, plain.data, plain.length);
        if (!ty_span_split(&rest, '}', &words))
            break;
        ty_span picked = ty_span_word(&words);
        for (int seen = 2; rng && words.length > 0; seen++) {
            const ty_span word = ty_span_word(&words);
            if (ty_rng_below(rng, seen) == 0)
                picked = word;
        }
        ty_text_add_bytes(out, picked.data, picked.length);
    }
}

bool ty_aimed_case_make(ty_case *one, const ty_assignment *assignment, int stage,
                        const ty_aimed_case *aimed, int turn, ty_rng *rng) {
    const ty_reshaping how = {.x.mirror = turn % 2, .y.mirror = turn / 2 % 2, .swap = turn / 4};
    ty_text level = {0}, script = {0}, turned = {0};
    ty_sheet sheet = {0};
    pick_words(aimed->level, rng, &level);
    pick_words(aimed->script ? aimed->script : "", rng, &script);
    const bool whole = ty_sheet_parse(&sheet, ty_text_string(&level), level.length, NULL) &&
                       ty_reshape(how, &sheet, ty_span_of_text(&script), &turned) &&
                       ty_case_begin(one, assignment, stage, &sheet) &&
                       ty_case_add_lines(one, ty_span_of_text(&turned), '/');
    ty_sheet_free(&sheet);
    ty_text_free(&level);
    ty_text_free(&script);
    ty_text_free(&turned);
    return whole;
}

static bool begin_random_case(ty_case *one, const ty_assignment *assignment, int stage,
                              ty_rng *rng) {
    bool begun = false;
    for (int i = 0; !begun && i < LEVEL_TRIES; i++) {
        ty_text level = {0};
        ty_sheet sheet = {0};
        ty_case_free(one);
        assignment->exercise->invent_level(stage, rng, &level);
        begun = ty_sheet_parse(&sheet, ty_text_string(&level), level.length, NULL) &&
                ty_case_begin(one, assignment, stage, &sheet);
        ty_sheet_free(&sheet);
        ty_text_free(&level);
    }
    return begun;
}

/* Takes the case over if it is worth a launch, and else frees it. */
static bool keep(ty_suite *suite, ty_case *one, ty_error *error) {
    if (!ty_case_changes(one)) {
        ty_case_free(one);
        return true;
    }
    if (!TY_APPEND(suite->cases, suite->count, suite->room, *one)) {
        ty_case_free(one);
        return ty_out_of_memory(error);
    }
    suite->counts[one->stage]++;
    suite->unchecked &= ~ty_case_rules(one);
    return true;
}

static bool add_aimed_cases(ty_suite *suite, int stage, ty_rng *rng, ty_error *error) {
    const ty_aimed_case *aimed = suite->assignment->exercise->stages[stage].cases;
    const int turn = ty_rng_below(rng, TY_TURNS);
    for (; aimed && aimed->level; aimed++) {
        ty_case one = {0};
        ty_aimed_case_make(&one, suite->assignment, stage, aimed, turn, rng);
        one.aimed_length = one.length;
        /* A few more lines show what the last ones left behind, and can't be learnt by heart. */
        if (one.length > 0)
            ty_case_add_random_lines(&one, ADDED_LINES, rng);
        if (!keep(suite, &one, error))
            return false;
    }
    return true;
}

static bool add_random_cases(ty_suite *suite, int stage, ty_rng *rng, ty_error *error) {
    const int wanted = suite->counts[stage] + RANDOM_CASES;
    for (int i = 0; i < SEARCHES && (suite->counts[stage] < wanted || suite->unchecked); i++) {
        const bool is_search = suite->counts[stage] >= wanted;
        ty_case one = {0};
        if (!begin_random_case(&one, suite->assignment, stage, rng))
            break;
        ty_case_add_random_lines(&one, is_search ? TY_MAX_CASE_LINES : RANDOM_LINES, rng);
        if (is_search && !(ty_case_rules(&one) & suite->unchecked))
            ty_case_free(&one);
        else if (!keep(suite, &one, error))
            return false;
    }
    return true;
}

static bool add_stage(ty_suite *suite, int stage, ty_error *error) {
    const ty_exercise *exercise = suite->assignment->exercise;
    ty_rng rng = ty_rng_seeded(ty_seed_for(suite->seed, exercise->stages[stage].name, 0));
    suite->first[stage] = suite->count;
    suite->unchecked = ty_rules_of_stages(exercise, stage, stage);
    return add_aimed_cases(suite, stage, &rng, error) &&
           add_random_cases(suite, stage, &rng, error) &&
           (suite->counts[stage] > 0 ||
            ty_reject(error, 0,
                      "with these options no case can be made for the stage \"%s\"; choose values "
                      "nearer to the usual ones",
                      exercise->stages[stage].name));
}

bool ty_suite_make(ty_suite *suite, const ty_assignment *assignment, uint64_t seed, int stage,
                   ty_error *error) {
    *suite = (ty_suite){.assignment = assignment, .seed = seed};
    ty_rule_set unchecked = 0;
    for (int i = 0; i < assignment->stage_count; i++) {
        if (stage != TY_EVERY_STAGE && stage != i)
            continue;
        if (!add_stage(suite, i, error))
            return false;
        unchecked |= suite->unchecked;
    }
    suite->unchecked = unchecked;
    return true;
}

void ty_suite_free(ty_suite *suite) {
    for (int i = 0; i < suite->count; i++)
        ty_case_free(&suite->cases[i]);
    free(suite->cases);
    *suite = (ty_suite){0};
}
