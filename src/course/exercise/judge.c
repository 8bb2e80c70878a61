#include "course/exercise/judge.h"

#include "course/exercise/output.h"
#include "runner/run.h"
#include "system/clock.h"

static void set_text(ty_text *text, ty_span value) {
    ty_text_clear(text);
    ty_text_add_bytes(text, value.data, value.length);
}

static void note_field(ty_judgement *judgement, ty_mistake mistake, ty_span name, ty_span expected,
                       ty_span got) {
    judgement->mistake = mistake;
    set_text(&judgement->field, name);
    set_text(&judgement->expected, expected);
    set_text(&judgement->got, got);
}

/* Of several wrong fields, the newest says most about what the student is working on. */
static bool judge_fields(const ty_case *one, ty_span right, ty_span answer,
                         ty_judgement *judgement) {
    int newest = -1;
    ty_span name, expected;
    while (ty_field_next(&right, &name, &expected)) {
        const int stage = ty_field_find(one->assignment->exercise, name)->stage;
        if (stage > one->stage || stage <= newest)
            continue;
        ty_span got = {"", 0};
        const bool is_there = ty_field_value(answer, name, &got);
        if (is_there && ty_same_value(expected, got))
            continue;
        note_field(judgement, is_there ? TY_WRONG_VALUE : TY_MISSING_FIELD, name, expected, got);
        newest = stage;
    }
    return newest < 0;
}

static bool judge_request(const ty_case *one, ty_span answer, ty_judgement *judgement) {
    ty_text allowed = {0}, taken = {0}, wanted = {0};
    ty_case_stage(one)->allowed(one->level, &allowed);
    ty_text_truncate(&allowed, allowed.length - strlen(";"));
    ty_text_printf(&wanted, "one of %s that no other field has", ty_text_string(&allowed));
    for (const ty_exercise_field *field = one->assignment->exercise->fields;
         field->name && !judgement->mistake; field++) {
        const ty_span name = ty_span_of(field->name);
        ty_span got = {"", 0};
        if (field->stage != one->stage)
            continue;
        if (!ty_field_value(answer, name, &got))
            note_field(judgement, TY_MISSING_FIELD, name, ty_span_of_text(&wanted), got);
        else if (!ty_list_count(ty_span_of_text(&allowed), got) ||
                 ty_list_count(ty_span_of_text(&taken), got))
            note_field(judgement, TY_WRONG_VALUE, name, ty_span_of_text(&wanted), got);
        ty_text_printf(&taken, "%.*s;", TY_SPAN(got));
    }
    ty_text_free(&allowed);
    ty_text_free(&taken);
    ty_text_free(&wanted);
    return !judgement->mistake;
}

static void judge_lines(const ty_case *one, const ty_output *output, ty_judgement *judgement) {
    ty_span rights = ty_span_of_text(&one->answers), answers = ty_span_of_text(&output->states);
    for (; judgement->line < ty_min(one->length, output->count); judgement->line++) {
        ty_span right = {0}, answer = {0};
        ty_span_split(&rights, '\n', &right);
        ty_span_split(&answers, '\n', &answer);
        if (ty_case_stage(one)->request ? !judge_request(one, answer, judgement)
                                        : !judge_fields(one, right, answer, judgement))
            return;
    }
}

static ty_mistake why_lines_are_missing(const ty_case *one, const ty_run *run,
                                        ty_judgement *judgement) {
    if (run->outcome == TY_RUN_CRASHED && (run->errors.length > 0 || judgement->log.length == 0))
        return TY_CRASH;
    if (judgement->answered > 0)
        return run->outcome == TY_RUN_CRASHED ? TY_CRASH : TY_MISSING_LINE;
    const ty_exercise *exercise = one->assignment->exercise;
    set_text(&judgement->got, ty_line_with_fields(exercise, ty_span_of_text(&judgement->log)));
    if (judgement->got.length > 0)
        return TY_MISSPELT_STATE;
    if (run->outcome == TY_RUN_CRASHED)
        return TY_CRASH;
    set_text(&judgement->got, ty_line_with_fields(exercise, ty_span_of_text(&run->errors)));
    return judgement->got.length > 0 ? TY_STATE_ON_STDERR : TY_NO_OUTPUT;
}

/* A program that gave every answer may end as it likes: many a first one crashes at the end of its
 * input, or returns whatever was lying about from `main`. */
static ty_mistake judge_run(const ty_case *one, const ty_run *run, ty_judgement *judgement) {
    if (run->outcome == TY_RUN_OVER_LIMIT)
        return run->flooded ? TY_FLOOD : TY_TOO_GREEDY;
    if (run->outcome == TY_RUN_TOO_SLOW)
        return TY_HANG;
    if (judgement->answered > one->length)
        return TY_EXTRA_LINE;
    if (judgement->mistake || judgement->answered == one->length)
        return judgement->mistake;
    return why_lines_are_missing(one, run, judgement);
}

static bool decides(const ty_exercise_rule *rule, ty_span key) {
    ty_span fields = ty_span_of(rule->fields);
    for (ty_span field; (field = ty_span_word(&fields)).length > 0;)
        if (ty_same_value(field, key))
            return true;
    return false;
}

static int find_broken_rule(const ty_case *one, const ty_judgement *judgement) {
    const ty_exercise_rule *rules = one->assignment->exercise->rules;
    const ty_mistake mistake = judgement->mistake;
    const ty_span key = ty_field_key(ty_span_of_text(&judgement->field));
    int first = -1, last = -1, deciding = -1;
    for (int i = 0; rules[i].sentence; i++) {
        if (!ty_has_rule(one->rules[judgement->line], i))
            continue;
        first = first < 0 ? i : first;
        last = i;
        deciding = decides(&rules[i], key) ? i : deciding;
    }
    if (ty_case_stage(one)->request)
        return mistake == TY_WRONG_VALUE ? first : mistake == TY_NEVER_VARIES ? last : -1;
    if (mistake == TY_WRONG_VALUE)
        return deciding >= 0 ? deciding : last;
    const bool stopped_short =
        mistake == TY_CRASH || mistake == TY_HANG || mistake == TY_MISSING_LINE;
    return stopped_short && judgement->answered < one->length ? last : -1;
}

void ty_blame_last_line(const ty_case *one, ty_judgement *judgement) {
    judgement->line = one->length - 1;
    judgement->rule = find_broken_rule(one, judgement);
}

static bool has_different_lines(const ty_text *lines) {
    const size_t first = ty_line_at(lines, 0).length + strlen("\n");
    return lines->length > first &&
           memcmp(lines->data, lines->data + first, lines->length - first) != 0;
}

/* `states` gets the state lines. */
static bool launch_once(const ty_case *one, const ty_tested_program *program,
                        ty_judgement *judgement, ty_text *states, ty_error *error) {
    ty_text input = {0};
    ty_case_write_input(one, &input);
    ty_run run = {.input = ty_span_of_text(&input),
                  .limit_ms = program->limit_ms,
                  .output_limit = (size_t)TY_CASE_OUTPUT_MB << 20};
    ty_launch launch = program->launch;
    launch.runs_in_copy = true; /* many a right program keeps a log or a score in a file */
    ty_output output = {0};
    bool ok = input.failed ? ty_out_of_memory(error) : ty_run_program(&launch, &run, error);
    ty_judgement_free(judgement);
    if (ok) {
        ty_output_read(&output, one->assignment->exercise, ty_span_of_text(&run.output));
        judgement->answered = output.count;
        judgement->changed = has_different_lines(&output.states);
        set_text(&judgement->log, ty_span_of_text(&output.log));
        set_text(&judgement->errors, ty_span_of_text(&run.errors));
        set_text(&judgement->ending, ty_span_of_text(&run.problem));
        judge_lines(one, &output, judgement);
        judgement->mistake = judge_run(one, &run, judgement);
        judgement->line = ty_min(judgement->line, one->length - 1);
        if (judgement->mistake == TY_EXTRA_LINE) /* the student must see which lines counted */
            set_text(&judgement->log, ty_span_of_text(&run.output));
        if (judgement->mistake != TY_WRONG_VALUE && judgement->mistake != TY_MISSING_FIELD) {
            ty_text_clear(&judgement->field);
            ty_text_clear(&judgement->expected);
        }
        ty_text_add_bytes(states, output.states.data, output.states.length);
        ok = !(output.states.failed || run.output.failed) || ty_out_of_memory(error);
    }
    ty_output_free(&output);
    ty_run_free(&run);
    ty_text_free(&input);
    return ok;
}

/* Each field must have changed, and not only by trading values with the others. */
static bool judge_variety(const ty_case *one, const ty_text *states, int launches,
                          ty_judgement *judgement) {
    ty_text seen = {0};
    int fields = 0, values = 0;
    ty_span name = {"", 0}, first = name, value = name;
    bool each_changed = true;
    for (const ty_exercise_field *field = one->assignment->exercise->fields;
         field->name && each_changed; field++) {
        if (field->stage != one->stage)
            continue;
        fields++;
        each_changed = false;
        name = ty_span_of(field->name);
        ty_field_value(ty_line_at(states, 0), name, &first);
        for (int i = 0; i < launches; i++) {
            ty_field_value(ty_line_at(states, i), name, &value);
            each_changed |= !ty_same_value(first, value);
            values += !ty_list_count(ty_span_of_text(&seen), value);
            ty_text_printf(&seen, "%.*s;", TY_SPAN(value));
        }
    }
    ty_text_free(&seen);
    if (each_changed && values > fields)
        return true;
    note_field(judgement, TY_NEVER_VARIES, name, ty_span_of("a new value now and then"), first);
    return false;
}

static bool must_vary(const ty_case *one) {
    ty_text allowed = {0};
    ty_case_stage(one)->allowed(one->level, &allowed);
    int count = 0;
    for (size_t i = 0; i < allowed.length; i++)
        count += allowed.data[i] == ';';
    ty_text_free(&allowed);
    return count >= TY_VALUES_FOR_VARIETY;
}

static bool launch_repeatedly(const ty_case *one, const ty_tested_program *program,
                              ty_judgement *judgement, ty_text *states, ty_error *error) {
    for (int launches = 1; launches <= TY_LAUNCHES + TY_FURTHER_LAUNCHES; launches++) {
        if (launches > TY_LAUNCHES)
            ty_sleep_ms(TY_PAUSE_MS);
        if (!launch_once(one, program, judgement, states, error))
            return false;
        if (judgement->mistake ||
            (launches >= TY_LAUNCHES &&
             (!must_vary(one) || judge_variety(one, states, launches, judgement))))
            break;
    }
    return true;
}

bool ty_case_run(const ty_case *one, const ty_tested_program *program, ty_judgement *judgement,
                 ty_error *error) {
    ty_text states = {0};
    const bool ok = ty_case_stage(one)->request
                        ? launch_repeatedly(one, program, judgement, &states, error)
                        : launch_once(one, program, judgement, &states, error);
    judgement->rule = ok && judgement->mistake ? find_broken_rule(one, judgement) : -1;
    ty_text_free(&states);
    return ok;
}

void ty_judgement_free(ty_judgement *judgement) {
    ty_text *texts[] = {&judgement->field,  &judgement->expected, &judgement->got,
                        &judgement->ending, &judgement->log,      &judgement->errors};
    for (int i = 0; i < TY_COUNT(texts); i++)
        ty_text_free(texts[i]);
    *judgement = (ty_judgement){.rule = -1};
}
