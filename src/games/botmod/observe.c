#include "games/botmod/rules.h"

void ty_botmod_observe(const ty_level *base, const ty_state *any_state, ty_text *out) {
    const botmod_level *level = botmod_level_of(base);
    const botmod_state *state = botmod_state_of(any_state);
    ty_json_point(out, "robot", state->robot);
    ty_json_point(out, "base", level->camp);
    ty_json_open(out, "people", '[');
    for (int person = 0; person < level->people_count; person++)
        if (state->waiting[person])
            ty_json_point(out, NULL, level->people[person]);
    ty_json_close(out, ']');
    ty_json_string(out, "traction",
                   state->built ? ty_botmod_traction_names[state->traction] : NULL);
    ty_json_string(out, "bay", state->built ? ty_botmod_bay_names[state->bay] : NULL);
    ty_json_int(out, "power", state->power);
    ty_json_int(out, "passengers", state->passengers);
    ty_json_int(out, "rescued", state->rescued);
}

bool ty_botmod_level_from_json(ty_level *base, const ty_json *observation) {
    botmod_level *level = (botmod_level *)base;
    int passengers = 0, rescued = 0;
    if (!ty_json_to_square(ty_json_get(observation, "robot"), &base->map, &level->robot) ||
        !ty_json_to_square(ty_json_get(observation, "base"), &base->map, &level->camp) ||
        !ty_json_get_int(observation, "passengers", 0, BOTMOD_BAYS, &passengers) ||
        !ty_json_get_int(observation, "rescued", 0, BOTMOD_MAX_PEOPLE - passengers, &rescued))
        return false;
    /* Nobody can tell where those already picked up stood, so say that it was at the base. */
    while (level->people_count < passengers + rescued)
        level->people[level->people_count++] = level->camp;
    TY_JSON_EACH (person, ty_json_get(observation, "people"))
        if (level->people_count == BOTMOD_MAX_PEOPLE ||
            !ty_json_to_square(person, &base->map, &level->people[level->people_count++]))
            return false;
    return level->people_count > 0 && ty_grid_area(&base->map) > 1;
}

static bool read_build(botmod_state *state, const ty_json *observation) {
    const char *traction_name = ty_json_get_string(observation, "traction");
    const char *bay_name = ty_json_get_string(observation, "bay");
    state->built = traction_name && bay_name;
    if (!state->built)
        return !traction_name && !bay_name;
    const int traction = ty_span_find(ty_span_of(traction_name), ty_botmod_traction_names);
    const int bay = ty_span_find(ty_span_of(bay_name), ty_botmod_bay_names);
    state->traction = traction;
    state->bay = bay;
    return traction >= 0 && bay >= 0;
}

bool ty_botmod_state_from_json(const ty_level *base, ty_state *any_state,
                               const ty_json *observation) {
    const botmod_level *level = botmod_level_of(base);
    botmod_state *state = (botmod_state *)any_state;
    int power = 0, passengers = 0, rescued = 0;
    if (!read_build(state, observation) ||
        !ty_json_to_square(ty_json_get(observation, "robot"), &base->map, &state->robot) ||
        !ty_json_get_int(observation, "power", 0, base->game->options[BOTMOD_POWER].high, &power) ||
        !ty_json_get_int(observation, "passengers", 0, BOTMOD_BAYS, &passengers) ||
        !ty_json_get_int(observation, "rescued", 0, BOTMOD_MAX_PEOPLE, &rescued))
        return false;
    state->power = power;
    state->spent = ty_max(0, base->options[BOTMOD_POWER] - power);
    state->passengers = passengers;
    state->rescued = rescued;
    TY_JSON_EACH (person, ty_json_get(observation, "people")) {
        ty_point at;
        if (!ty_json_to_square(person, &base->map, &at) || ty_same(at, level->camp))
            return false;
        for (int i = 0; i < level->people_count; i++)
            if (ty_same(level->people[i], at) &&
                botmod_person_at(level, state, at) == BOTMOD_NOBODY)
                state->waiting[i] = true;
    }
    return true;
}
