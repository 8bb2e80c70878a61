#include "course/exercise/assignment.h"

enum { HEAVIEST = 1000 };

bool ty_option_is_fixed(const ty_exercise *exercise, const char *key) {
    for (const char *const *setting = exercise->fixed; setting && *setting; setting++) {
        ty_span rest = ty_span_of(*setting), fixed_key;
        if (ty_span_split(&rest, '=', &fixed_key) && ty_span_equals(fixed_key, key))
            return true;
    }
    return false;
}

static bool read_setting(ty_assignment *assignment, const ty_entry *entry, ty_error *error) {
    const ty_game *game = assignment->game;
    if (ty_option_is_fixed(assignment->exercise, entry->key))
        return ty_reject(error, 0, "an exercise always sets %s itself; leave it out", entry->key);
    const int index = ty_option_find(game, entry->key);
    if (index < 0) {
        const char *keys[TY_MAX_OPTIONS + 1] = {0};
        for (int i = 0, count = 0; i < ty_option_count(game); i++)
            if (!ty_option_is_fixed(assignment->exercise, game->options[i].key))
                keys[count++] = game->options[i].key;
        return ty_reject_unknown(error, 0, "option", ty_span_of(entry->key), keys);
    }
    assignment->is_set[index] = true;
    return ty_option_parse(&game->options[index], ty_span_of(entry->value),
                           &assignment->options[index], error);
}

static bool read_settings(ty_assignment *assignment, const char *const *settings, ty_error *error) {
    ty_sheet sheet = {0};
    bool ok = true;
    for (; ok && settings && *settings; settings++)
        ok = ty_sheet_override(&sheet, *settings, error);
    for (int i = 0; ok && i < sheet.count; i++)
        ok = read_setting(assignment, &sheet.entries[i], error);
    ty_sheet_free(&sheet);
    return ok;
}

static bool read_weights(ty_assignment *assignment, ty_span list, ty_error *error) {
    ty_span item, name;
    while (ty_span_split(&list, ',', &item)) {
        int64_t weight = 0;
        const ty_span whole = item;
        if (!ty_span_split(&item, '=', &name) || !item.data ||
            !ty_span_to_int(ty_span_trim(item), &weight) || weight < 0 || weight > HEAVIEST)
            return ty_reject(error, 0,
                             "can't read the weight \"%.*s\"; write STAGE=N, as in %s=2, with a "
                             "whole number from 0 to %d",
                             TY_SPAN(whole), assignment->exercise->stages[0].name, HEAVIEST);
        const int stage = ty_assignment_find_stage(assignment, ty_span_trim(name), error);
        if (stage < 0)
            return false;
        assignment->weights[stage] = (int)weight;
    }
    for (int stage = 0; stage < assignment->stage_count; stage++)
        if (assignment->weights[stage] > 0)
            return true;
    return ty_reject(error, 0, "every stage weighs 0; give at least one of them a weight");
}

bool ty_assignment_init(ty_assignment *assignment, const ty_game *game, const char *const *settings,
                        const char *weights, ty_error *error) {
    *assignment = (ty_assignment){.game = game, .exercise = game->exercise};
    if (!game->exercise)
        return ty_reject(error, 0, "%s has no exercise", game->name);
    while (game->exercise->stages[assignment->stage_count].name)
        assignment->weights[assignment->stage_count++] = 1;
    return read_settings(assignment, settings, error) &&
           (!weights || read_weights(assignment, ty_span_of(weights), error));
}

int ty_assignment_find_stage(const ty_assignment *assignment, ty_span name, ty_error *error) {
    const char *names[TY_MAX_STAGES + 1] = {0};
    for (int i = 0; i < assignment->stage_count; i++)
        names[i] = assignment->exercise->stages[i].name;
    int64_t number = 0;
    if (ty_span_to_int(name, &number)) {
        if (number >= 1 && number <= assignment->stage_count)
            return (int)number - 1;
        ty_reject(error, 0, "there is no stage %.*s; %s has stages 1 to %d", TY_SPAN(name),
                  assignment->game->name, assignment->stage_count);
        return -1;
    }
    const int stage = ty_span_find(name, names);
    if (stage < 0)
        ty_reject_unknown(error, 0, "stage", name, names);
    return stage;
}

void ty_assignment_write_settings(const ty_assignment *assignment, ty_text *out) {
    for (int i = 0; i < ty_option_count(assignment->game); i++) {
        if (!assignment->is_set[i])
            continue;
        ty_text_printf(out, " --set %s=", assignment->game->options[i].key);
        ty_option_format(&assignment->game->options[i], assignment->options[i], out);
    }
}

void ty_assignment_write_weights(const ty_assignment *assignment, ty_text *out) {
    const char *before = " --weights ";
    for (int stage = 0; stage < assignment->stage_count; stage++) {
        if (assignment->weights[stage] == 1)
            continue;
        ty_text_printf(out, "%s%s=%d", before, assignment->exercise->stages[stage].name,
                       assignment->weights[stage]);
        before = ",";
    }
}

double ty_assignment_score(const ty_assignment *assignment, const int *passed, const int *cases) {
    enum { WHOLE = 100 * 100, FINER = 1000000 };
    int64_t earned = 0, weight = 0;
    for (int stage = 0; stage < assignment->stage_count; stage++) {
        if (cases[stage] == 0)
            continue;
        /* Each share is rounded up by a hair, so that thirds still add up to a whole. */
        const int64_t share = (int64_t)WHOLE * FINER * passed[stage];
        earned += assignment->weights[stage] * ((share + cases[stage] - 1) / cases[stage]);
        weight += assignment->weights[stage];
    }
    const int64_t hundredths = weight > 0 ? earned / weight / FINER : 0;
    return (double)hundredths / 100;
}

ty_rule_set ty_rules_of_stages(const ty_exercise *exercise, int first, int last) {
    ty_rule_set rules = 0;
    for (int i = 0; exercise->rules[i].sentence; i++)
        rules |=
            ty_rule_if(exercise->rules[i].stage >= first && exercise->rules[i].stage <= last, i);
    return rules;
}

ty_span ty_field_key(ty_span name) {
    size_t start = name.length;
    while (start > 0 && name.data[start - 1] != '.')
        start--;
    return (ty_span){name.data + start, name.length - start};
}

const ty_exercise_field *ty_field_find(const ty_exercise *exercise, ty_span name) {
    const ty_span key = ty_field_key(name);
    for (const ty_exercise_field *field = exercise->fields; field->name; field++)
        if (ty_span_equals(key, ty_field_key(ty_span_of(field->name)).data))
            return field;
    return NULL;
}

bool ty_field_next(ty_span *rest, ty_span *name, ty_span *value) {
    while ((*value = ty_span_word(rest)).length > 0)
        if (memchr(value->data, '=', value->length))
            return ty_span_split(value, '=', name);
    return false;
}

void ty_fields_of_stage(const ty_exercise *exercise, int stage, ty_span fields, ty_text *out) {
    ty_span name, value;
    while (ty_field_next(&fields, &name, &value)) {
        if (ty_field_find(exercise, name)->stage > stage)
            continue;
        ty_text_add_char(out, ' ');
        ty_text_add_bytes(out, name.data, name.length + strlen("=") + value.length);
    }
}
