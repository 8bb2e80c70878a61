#include "course/exercise/case.h"

static bool set_options(const ty_assignment *assignment, ty_sheet *sheet) {
    const ty_game *game = assignment->game;
    bool ok = ty_sheet_set(sheet, "name", "Exercise");
    ty_text value = {0};
    for (int i = 0; ok && i < ty_option_count(game); i++) {
        ty_text_clear(&value);
        ty_option_format(&game->options[i], assignment->options[i], &value);
        ok = !assignment->is_set[i] ||
             ty_sheet_set(sheet, game->options[i].key, ty_text_string(&value));
    }
    ty_text_free(&value);
    for (const char *const *fixed = assignment->exercise->fixed; ok && fixed && *fixed; fixed++)
        ok = ty_sheet_override(sheet, *fixed, NULL);
    return ok;
}

bool ty_case_begin(ty_case *one, const ty_assignment *assignment, int stage, ty_sheet *sheet) {
    *one = (ty_case){.assignment = assignment, .stage = stage};
    if (!set_options(assignment, sheet) ||
        !(one->level = ty_level_from_sheet(assignment->game, sheet, NULL)))
        return false;
    one->state = ty_state_new(one->level, 0);
    one->trial = ty_state_new(one->level, 0);
    if (ty_case_stage(one)->request) {
        ty_text_printf(&one->script, "%s\n", ty_case_stage(one)->request);
        one->rules[one->length++] = ty_rules_of_stages(assignment->exercise, stage, stage);
    }
    return one->state && one->trial;
}

void ty_case_free(ty_case *one) {
    ty_level_free(one->level);
    free(one->state);
    free(one->trial);
    ty_text_free(&one->script);
    ty_text_free(&one->answers);
    *one = (ty_case){0};
}

static bool names_what_exists(const ty_case *one, const ty_turn *turn) {
    const ty_exercise *exercise = one->assignment->exercise;
    for (int i = 0; exercise->exists && i < turn->count; i++)
        for (int slot = 0; slot < one->level->game->slot_count; slot++)
            if (!exercise->exists(one->state, turn->orders[i].action.slots[slot]))
                return false;
    return true;
}

/* Where all act at once an illegal pick becomes a wait; elsewhere the whole order is refused.
 * Returns whether everything was legal. */
static bool keep_legal(const ty_case *one, const ty_turn *asked, ty_turn *played) {
    const ty_game *game = one->level->game;
    bool all_legal = true;
    played->count = 0;
    for (int i = 0; i < asked->count; i++) {
        ty_order order = asked->orders[i];
        all_legal &= !ty_refusal(one->level, one->state, order.seat, order.action);
        if (!ty_has_seat(ty_acting(one->level, one->state), order.seat))
            continue;
        for (int slot = 0; game->simultaneous && slot < game->slot_count; slot++)
            if (game->refusal(one->level, one->state, order.seat, slot, order.action.slots[slot]))
                order.action.slots[slot] = 0;
        if (game->simultaneous || all_legal)
            ty_turn_add(played, order.seat, order.action);
    }
    return all_legal;
}

bool ty_case_try(ty_case *one, ty_span line, ty_line_effect *effect) {
    const ty_exercise *exercise = one->assignment->exercise;
    if (one->state->result != TY_PLAYING || one->length == TY_MAX_CASE_LINES ||
        ty_case_stage(one)->request)
        return false;
    ty_turn asked, played = {0};
    ty_events events;
    events.count = 0;
    ty_exercise_step step = {one->stage, one->level, one->state, one->trial,
                             NULL,       &played,    &events};
    *effect = (ty_line_effect){0};
    ty_state_copy(one->level, one->trial, one->state);
    if (!exercise->play_chance || !exercise->play_chance(one->level, one->trial, line)) {
        if (!ty_turn_parse(one->level, one->state, line, &asked, NULL) ||
            !names_what_exists(one, &asked))
            return false;
        step.asked = &asked;
        effect->is_refused = !keep_legal(one, &asked, &played);
        if (played.count > 0 || one->level->game->simultaneous)
            ty_step(one->level, one->trial, &played, &events);
    }
    effect->rules = exercise->rules_used(&step);
    effect->ends_game = one->trial->result != TY_PLAYING;
    return !(effect->rules & ty_rules_of_stages(exercise, one->stage + 1, TY_MAX_STAGES));
}

static bool same_for_stage(const ty_case *one, ty_span first, ty_span second) {
    ty_text a = {0}, b = {0};
    ty_fields_of_stage(one->assignment->exercise, one->stage, first, &a);
    ty_fields_of_stage(one->assignment->exercise, one->stage, second, &b);
    const bool same = strcmp(ty_text_string(&a), ty_text_string(&b)) == 0;
    ty_text_free(&a);
    ty_text_free(&b);
    return same;
}

bool ty_case_add(ty_case *one, ty_span line) {
    ty_line_effect effect;
    line = ty_span_trim(line);
    if (line.length == 0 || !ty_case_try(one, line, &effect))
        return false;
    ty_state_copy(one->level, one->state, one->trial);
    ty_text_add_bytes(&one->script, line.data, line.length);
    ty_text_add_char(&one->script, '\n');

    const char *result = ty_result_name(one->level->game, one->state->result);
    one->assignment->exercise->describe(one->level, one->state, &one->answers);
    ty_text_printf(&one->answers, " result=%s\n", result ? result : "playing");
    const bool is_still =
        one->length == 0 || same_for_stage(one, ty_line_at(&one->answers, one->length - 1),
                                           ty_line_at(&one->answers, one->length));
    one->still_lines = is_still ? one->still_lines + 1 : 0;
    one->rules[one->length++] = effect.rules;
    return true;
}

bool ty_case_add_lines(ty_case *one, ty_span lines, char separator) {
    ty_span line;
    while (ty_span_split(&lines, separator, &line))
        if (ty_span_trim(line).length > 0 && !ty_case_add(one, line))
            return false;
    return true;
}

bool ty_case_copy(ty_case *copy, const ty_case *one, int length) {
    ty_sheet sheet = {0};
    const bool ok =
        ty_case_sheet(one, &sheet) && ty_case_begin(copy, one->assignment, one->stage, &sheet);
    ty_sheet_free(&sheet);
    for (int i = 0; ok && i < length; i++)
        ty_case_add(copy, ty_line_at(&one->script, i));
    return ok;
}

bool ty_case_changes(const ty_case *one) { return one->still_lines < one->length; }

ty_rule_set ty_case_rules(const ty_case *one) {
    ty_rule_set rules = 0;
    for (int i = 0; i < one->length; i++)
        rules |= one->rules[i];
    return rules;
}

bool ty_case_sheet(const ty_case *one, ty_sheet *sheet) {
    ty_text text = {0};
    ty_level_write(one->level, false, &text);
    const bool ok = !text.failed && ty_sheet_parse(sheet, text.data, text.length, NULL);
    ty_text_free(&text);
    return ok;
}

void ty_case_write_input(const ty_case *one, ty_text *out) {
    ty_level_write(one->level, true, out);
    ty_text_add(out, "play\n");
    ty_text_add(out, ty_text_string(&one->script));
    out->failed |= one->script.failed || one->answers.failed;
}

void ty_case_write_output(const ty_case *one, ty_text *out) {
    for (ty_span rest = ty_span_of_text(&one->answers), fields;
         ty_span_split(&rest, '\n', &fields) && fields.length > 0;)
        ty_text_printf(out, "state%.*s\n", (int)fields.length, fields.data);
}

void ty_case_write_short_level(const ty_case *one, ty_text *out) {
    const ty_game *game = one->level->game;
    for (int i = 0; i < ty_option_count(game); i++) {
        const ty_option *option = &game->options[i];
        if (one->level->options[i] == ty_assignment_usual(one->assignment, i) ||
            ty_option_is_fixed(game->exercise, option->key))
            continue;
        ty_text_printf(out, "%s: ", option->key);
        ty_option_format(option, one->level->options[i], out);
        ty_text_add_char(out, '\n');
    }
    game->write(one->level, out);
}

ty_span ty_line_at(const ty_text *lines, int index) {
    ty_span rest = ty_span_of_text(lines), line = {"", 0};
    for (int i = 0; i <= index; i++)
        if (!ty_span_split(&rest, '\n', &line))
            return ty_span_of("");
    return line;
}
