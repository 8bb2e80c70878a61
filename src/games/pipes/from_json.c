/* From an observation back to a level and a state. */
#include "games/pipes/rules.h"

/* Reads fields one after another, and remembers whether any was wrong. */
typedef struct json_reading {
    const pipes_level *level;
    int element_count, pipe_count;
    bool failed;
} json_reading;

static int number(json_reading *r, const ty_json *object, const char *key, int low, int high) {
    int value = low;
    r->failed |= !ty_json_get_int(object, key, low, high, &value);
    return value;
}

static int timer(json_reading *r, const ty_json *object, const char *key, int high) {
    return r->level->base.options[PIPES_EXTENDED] ? number(r, object, key, 0, high) : 0;
}

static int64_t total(json_reading *r, const ty_json *object, const char *key) {
    const ty_json *value = ty_json_get(object, key);
    const bool fits =
        value && value->is_integer && value->integer >= 0 && value->integer < INT64_MAX / 4;
    r->failed |= !fits;
    return fits ? value->integer : 0;
}

/* The index among `count` places from `first_place`, or PIPES_NONE for null. */
static int index_of(json_reading *r, const char *name, int first_place, int count) {
    const int index = name ? ty_pipes_find(r->level, ty_span_of(name)) - first_place : -1;
    if (index >= 0 && index < count)
        return index;
    r->failed |= name != NULL;
    return PIPES_NONE;
}

static int pipe_of(json_reading *r, const ty_json *object, const char *key) {
    return index_of(r, ty_json_get_string(object, key), PIPES_FIRST_PIPE, r->pipe_count);
}

static pipes_element read_element(json_reading *r, const ty_json *seen) {
    const char *name = ty_json_get_string(seen, "kind");
    const int kind = name ? ty_span_find(ty_span_of(name), ty_pipes_kind_names) : -1;
    pipes_element element = pipes_new_element(&r->level->base, kind, ty_at(0, 0));
    r->failed |= kind < 0 || !ty_json_to_point(ty_json_get(seen, "at"), &element.at);
    element.ports = number(r, seen, "ports", PIPES_MIN_PORTS, PIPES_MAX_PORTS);
    element.stocked = kind == PIPES_CISTERN && number(r, seen, "pumps", 0, 1);
    if (kind == PIPES_PUMP) {
        element.tank = number(r, seen, "tank", 1, PIPES_MAX_VOLUME);
        element.water = number(r, seen, "water", 0, element.tank);
        element.in = pipe_of(r, seen, "in");
        element.out = pipe_of(r, seen, "out");
        element.broken = ty_json_is_true(seen, "broken");
    }
    return element;
}

static pipes_pipe read_pipe(json_reading *r, const ty_json *seen, int index,
                            pipes_element *elements) {
    pipes_pipe pipe = pipes_new_pipe(number(r, seen, "capacity", 1, PIPES_MAX_VOLUME));
    pipe.water = number(r, seen, "water", 0, pipe.capacity);
    pipe.leaking = ty_json_is_true(seen, "leaking");
    pipe.patched = timer(r, seen, "patched", INT16_MAX);
    pipe.greased = timer(r, seen, "greased", INT16_MAX);
    pipe.glued = timer(r, seen, "glued", INT16_MAX);
    const ty_json *name = ty_json_first(ty_json_get(seen, "ends"));
    for (int end = 0; end < 2 && name; end++, name = name->next) {
        const int element = index_of(r, name->text, 0, r->element_count);
        if (element == PIPES_NONE)
            continue;
        r->failed |=
            pipes_joins(&pipe, element) || elements[element].pipe_count == elements[element].ports;
        if (!r->failed) {
            pipe.ends[end] = element;
            ty_pipes_plug(&elements[element], index);
        }
    }
    return pipe;
}

static void read_network(json_reading *r, const ty_json *observation, pipes_element *elements,
                         pipes_pipe *pipes) {
    for (int i = 0; i < r->element_count; i++)
        elements[i] =
            read_element(r, ty_json_get(ty_json_get(observation, "elements"), r->level->names[i]));
    for (int i = 0; i < r->pipe_count; i++)
        pipes[i] = read_pipe(
            r, ty_json_get(ty_json_get(observation, "pipes"), r->level->names[pipes_place_of(i)]),
            i, elements);
}

/* Returns how many there are, or 0 if the names won't do. */
static int read_names(pipes_level *level, const ty_json *things, int first_place, int most) {
    int count = 0;
    TY_JSON_EACH (thing, things) {
        const ty_span name = ty_span_of(thing->key ? thing->key : "");
        if (count == most || !ty_pipes_is_name(name) || ty_pipes_find(level, name) >= 0)
            return 0;
        ty_span_copy(name, level->names[first_place + count++], PIPES_NAME_SIZE);
    }
    return count;
}

bool ty_pipes_level_from_json(ty_level *base, const ty_json *observation) {
    pipes_level *level = (pipes_level *)base;
    level->element_count =
        read_names(level, ty_json_get(observation, "elements"), 0, PIPES_MAX_ELEMENTS);
    level->pipe_count =
        read_names(level, ty_json_get(observation, "pipes"), PIPES_FIRST_PIPE, PIPES_MAX_PIPES);
    json_reading r = {level, level->element_count, level->pipe_count,
                      level->element_count == 0 || level->pipe_count == 0};
    read_network(&r, observation, level->elements, level->pipes);
    int sizes[2] = {0, 0};
    TY_JSON_EACH (player, ty_json_get(observation, "players")) {
        const char *team = ty_json_get_string(player, "team");
        sizes[team && strcmp(team, base->game->teams[PIPES_SABOTEURS]) == 0]++;
    }
    if (r.failed || ty_min(sizes[0], sizes[1]) < PIPES_MIN_TEAM ||
        ty_max(sizes[0], sizes[1]) > PIPES_MAX_TEAM)
        return false;
    ty_pipes_lay_out(level, sizes, (uint8_t[2][PIPES_MAX_TEAM]){{0}});
    return true;
}

static void read_player(json_reading *r, pipes_state *state, int seat, const ty_json *seen) {
    const int place = index_of(r, ty_json_get_string(seen, "on"), 0, pipes_place_of(r->pipe_count));
    r->failed |= !pipes_exists(state, place);
    const pipes_player player = {place, pipe_of(r, seen, "end"), ty_json_is_true(seen, "pump"),
                                 timer(r, seen, "stuck", UINT8_MAX)};
    if (r->failed)
        return;
    state->players[seat] = player;
    if (pipes_is_pipe(place))
        pipes_to_change(state)[pipes_pipe_at(place)].walker = seat;
    if (player.end != PIPES_NONE)
        pipes_to_change(state)[player.end].holder = seat;
}

bool ty_pipes_state_from_json(const ty_level *base, ty_state *any_state,
                              const ty_json *observation) {
    const pipes_level *level = pipes_level_of(base);
    pipes_state *state = (pipes_state *)any_state;
    const ty_json *elements = ty_json_get(observation, "elements"),
                  *pipes = ty_json_get(observation, "pipes");
    const char *turn = ty_json_get_string(observation, "turn");
    const int seat = turn ? ty_level_find_seat(base, ty_span_of(turn)) : -1;
    if (seat < 0 || !elements || !pipes || elements->count > level->element_room ||
        pipes->count > level->pipe_room)
        return false;
    json_reading r = {level, elements->count, pipes->count, false};
    state->seat = seat;
    state->element_count = r.element_count;
    state->pipe_count = r.pipe_count;
    state->element_room = level->element_room;
    state->round = number(&r, observation, "round", 1, base->options[PIPES_ROUNDS]);
    state->actions_left = number(&r, observation, "actions_left", any_state->result == TY_PLAYING,
                                 base->options[PIPES_ACTIONS]);
    state->must_leave = pipe_of(&r, observation, "must_leave");
    state->produced = total(&r, observation, "produced");
    state->delivered = total(&r, observation, "delivered");
    state->spilled = total(&r, observation, "spilled");
    read_network(&r, observation, state->elements, pipes_to_change(state));
    for (int i = 0; i < base->seat_count; i++)
        read_player(&r, state, i,
                    ty_json_get(ty_json_get(observation, "players"), base->seats[i].name));
    return !r.failed;
}
