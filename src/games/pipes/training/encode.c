/* Pipes for learning agents. docs/trainers/observations.md lists what the numbers mean. */
#define ENCODER_STYLE TY_IN_TURNS
#define ENCODER_SLOTS 1

#include "engine/batch_lanes.h"
#include "engine/batch_loop.h"
#include "games/pipes/training/quick_rules.h"

enum { SEATS = 2 * PIPES_MAX_TEAM };

static const uint8_t plain_verbs[PORTS] = {
    [PUNCTURE] = PIPES_PUNCTURE, [REPAIR] = PIPES_REPAIR, [ATTACH] = PIPES_ATTACH,
    [DROP] = PIPES_DROP,         [TAKE] = PIPES_TAKE,     [INSERT] = PIPES_INSERT,
    [GREASE] = PIPES_GREASE,     [GLUE] = PIPES_GLUE};

/* A row is a struct's 16-bit numbers, cut down to bytes, and then its bytes as they are. */
enum { ELEMENT_NUMBERS = 2, ELEMENT_ROW = 9, PIPE_NUMBERS = 5, PIPE_ROW = 10 };
enum { PLAYER_ROW = 4, STATUS_SIZE = 6, PIPES_AN_ELEMENT = 2 };

_Static_assert(offsetof(pipes_element, pipe_count) - offsetof(pipes_element, kind) ==
                   ELEMENT_ROW - ELEMENT_NUMBERS - 1,
               "an element's row is its fields from kind to pipe_count");
_Static_assert(offsetof(pipes_pipe, ends) == PIPE_NUMBERS * sizeof(int16_t) &&
                   sizeof(pipes_pipe) == sizeof(ty_lanes),
               "a pipe's row is all of its fields");

static int whole_view(const ty_level *base) {
    const pipes_level *level = pipes_level_of(base);
    return ty_max(level->element_room, (level->pipe_room + 1) / PIPES_AN_ELEMENT);
}

static void describe(const ty_level *level, ty_layout *layout) {
    (void)level;
    layout->picks[0] = PICKS;
    ty_layout_add(layout, "elements", layout->view, ELEMENT_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "pipes", PIPES_AN_ELEMENT * layout->view, PIPE_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "element", 1, ELEMENT_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "ports", PORTS, PIPE_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "pipe", 1, PIPE_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "ends", 2, ELEMENT_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "port_pipes", 1, PORTS, -1, INT8_MAX);
    ty_layout_add(layout, "players", SEATS, PLAYER_ROW, -PIPES_FIRST_PIPE, INT8_MAX);
    ty_layout_add(layout, "self", 1, PLAYER_ROW, -PIPES_FIRST_PIPE, INT8_MAX);
    ty_layout_add(layout, "status", 1, STATUS_SIZE, INT8_MIN, INT8_MAX);
}

static void describe_overview(const ty_level *const *levels, int count, ty_layout *layout) {
    int rows = 0;
    for (int i = 0; i < count; i++)
        rows = ty_max(rows, whole_view(levels[i]));
    ty_layout_add(layout, "elements", rows, ELEMENT_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "pipes", PIPES_AN_ELEMENT * rows, PIPE_ROW, -1, INT8_MAX);
    ty_layout_add(layout, "players", SEATS, PLAYER_ROW, -PIPES_FIRST_PIPE, INT8_MAX);
    ty_layout_add(layout, "status", 1, STATUS_SIZE, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "must_leave", 1, 1, -1, INT8_MAX);
}

/* Illegal picks don't move the game on, so an episode needs a limit of its own. */
static ty_tables *prepare(const ty_level *level, const ty_layout *layout) {
    enum { TRIES_AN_ACTION = 200 };
    (void)layout;
    ty_tables *tables = calloc(1, sizeof *tables);
    const int64_t limit = (int64_t)TRIES_AN_ACTION * level->options[PIPES_ROUNDS] *
                          level->options[PIPES_ACTIONS] * level->seat_count;
    if (tables)
        tables->step_limit = limit < INT32_MAX ? (int)limit : INT32_MAX;
    return tables;
}

static inline void remember(const ty_env *env) { (void)env; }

static inline int seat_to_act(const ty_env *env) { return pipes_state_of(env->state)->seat; }

static inline ty_move move_of(const ty_env *env, int seat, int slot, int pick) {
    (void)slot;
    if (pick == END_PICK)
        return PIPES_END;
    const pipes_state *state = pipes_state_of(env->state);
    const int place = state->players[seat].place;
    const int group = (pick - FIRST_GROUP) / PORTS, port = (pick - FIRST_GROUP) % PORTS;
    if (group == PLAIN_VERBS)
        return plain_verbs[port];
    if (pipes_is_pipe(place))
        return pipes_move(PIPES_MOVE, pipes_in(state)[pipes_pipe_at(place)].ends[port], 0);
    const uint8_t *pipes = state->elements[place].pipes;
    if (group == MOVES)
        return pipes_move(PIPES_MOVE, pipes_place_of(pipes[port]), 0);
    if (group >= DIRECTS)
        return pipes_move(PIPES_DIRECT, pipes[group - DIRECTS], pipes[port]);
    return pipes_move(group == DETACHES ? PIPES_DETACH : PIPES_GRAB, pipes[port], 0);
}

static inline void list_legal(const ty_env *env) {
    const pipes_state *state = pipes_state_of(env->state);
    memset(env->masks, 0, PICKS);
    if (pipes_is_pipe(state->players[state->seat].place))
        mask_on_pipe(env->tables->level, state, env->masks);
    else
        mask_at_element(env->tables->level, state, env->masks);
}

static inline void apply(const ty_env *env, const ty_turn *turn) {
    pipes_state *state = (pipes_state *)env->state;
    ty_pipes_act(env->tables->level, state, turn->orders[0].action.slots[0], NULL);
    if (state->actions_left == 0) {
        flow_quickly(state);
        ty_pipes_pass_turn(env->tables->level, state, NULL);
    }
}

/* These two spoil a few bytes after the row, so rows are written in order. */
static inline int8_t *put_element(int8_t *out, const pipes_element *element) {
    const char *bytes = (const char *)element;
    ty_put_bytes(out, ty_saturate_lanes(ty_lanes_at(bytes + offsetof(pipes_element, tank))));
    memcpy(out + ELEMENT_NUMBERS, bytes + offsetof(pipes_element, kind), TY_WORD);
    return out + ELEMENT_ROW;
}

static inline int8_t *put_pipe(int8_t *out, const pipes_pipe *pipe) {
    const uint64_t bytes = ty_word_at((const char *)pipe + TY_WORD);
    ty_put_bytes(out, ty_saturate_lanes(ty_lanes_at(pipe)));
    ty_put_word(out + PIPE_NUMBERS, bytes >> 8 * (offsetof(pipes_pipe, ends) - TY_WORD));
    return out + PIPE_ROW;
}

/* Rows for what has not been made yet are zero. */
static inline int8_t *put_network(const ty_env *env, int rows, int8_t *out) {
    const pipes_state *state = pipes_state_of(env->state);
    const pipes_pipe *pipes = pipes_in(state);
    int8_t *const pipes_start = out + rows * ELEMENT_ROW;
    int8_t *const end = pipes_start + PIPES_AN_ELEMENT * rows * PIPE_ROW;
    for (int i = 0, count = ty_min(rows, state->element_count); i < count; i++)
        out = put_element(out, &state->elements[i]);
    memset(out, 0, (size_t)(end - out));
    out = pipes_start;
    for (int i = 0, count = ty_min(PIPES_AN_ELEMENT * rows, state->pipe_count); i < count; i++)
        out = put_pipe(out, &pipes[i]);
    memset(out, 0, TY_WORD);
    return end;
}

/* The element underfoot with its pipes, or the pipe underfoot with its ends; the rest is zero. */
static inline int8_t *put_surroundings(const pipes_state *state, int place, int8_t *out) {
    enum { AT_ELEMENT = ELEMENT_ROW + PORTS * PIPE_ROW, ON_PIPE = PIPE_ROW + 2 * ELEMENT_ROW };
    static const pipes_element no_element;
    const pipes_pipe *pipes = pipes_in(state);
    int8_t *port_pipes = out + AT_ELEMENT + ON_PIPE;
    if (pipes_is_pipe(place)) {
        const pipes_pipe *pipe = &pipes[pipes_pipe_at(place)];
        memset(out, 0, AT_ELEMENT);
        out = put_pipe(out + AT_ELEMENT, pipe);
        for (int end = 0; end < 2; end++)
            out =
                put_element(out, pipe->ends[end] == PIPES_NONE ? &no_element
                                                               : &state->elements[pipe->ends[end]]);
        memset(port_pipes, -1, PORTS);
    } else {
        const pipes_element *element = &state->elements[place];
        const ty_bytes is_used = (ty_bytes){0, 1, 2, 3, 4, 5, 6, 7} < (int8_t)element->pipe_count;
        out = put_element(out, element);
        memset(out, 0, PORTS * PIPE_ROW + ON_PIPE);
        for (int port = 0; port < element->pipe_count; port++)
            out = put_pipe(out, &pipes[element->pipes[port]]);
        memset(out, 0, TY_WORD);
        ty_put_bytes(port_pipes, ty_bytes_at(element->pipes) | ~is_used);
    }
    return port_pipes + PORTS;
}

static inline int8_t *put_player(int8_t *out, pipes_player player) {
    player.place -= PIPES_FIRST_PIPE;
    memcpy(out, &player, PLAYER_ROW);
    return out + PLAYER_ROW;
}

static int64_t lead_of(const ty_env *env, int seat) {
    const pipes_state *state = pipes_state_of(env->state);
    const int sign = env->tables->level->seats[seat].team == PIPES_PLUMBERS ? 1 : -1;
    return sign * (state->delivered - state->spilled);
}

static inline int8_t saturate_wide(int64_t value) {
    return (int8_t)(value > INT8_MAX ? INT8_MAX : value < INT8_MIN ? INT8_MIN : value);
}

static inline int8_t *put_players(const ty_env *env, int8_t *out) {
    memset(out, 0, SEATS * PLAYER_ROW);
    for (int seat = 0; seat < env->tables->level->seat_count; seat++)
        put_player(out + seat * PLAYER_ROW, pipes_state_of(env->state)->players[seat]);
    return out + SEATS * PLAYER_ROW;
}

static inline int8_t *put_status(const ty_env *env, int seat, int64_t lead, int8_t *out) {
    enum { COARSE_UNIT = 16 };
    const ty_level *level = env->tables->level;
    const pipes_state *state = pipes_state_of(env->state);
    *out++ = (int8_t)level->seats[seat].team;
    *out++ = (int8_t)seat;
    *out++ = (int8_t)(seat == state->seat ? state->actions_left : 0);
    *out++ = ty_saturate(level->options[PIPES_ROUNDS] - state->round);
    *out++ = saturate_wide(lead);
    *out++ = saturate_wide(lead / COARSE_UNIT);
    return out;
}

static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks) {
    (void)count;
    const pipes_state *state = pipes_state_of(env->state);
    int8_t *out = put_network(env, env->tables->view, observations);
    out = put_surroundings(state, state->players[seat].place, out);
    out = put_player(put_players(env, out), state->players[seat]);
    put_status(env, seat, lead_of(env, seat), out);
    memcpy(masks, env->masks, PICKS);
}

static void show_overview(const ty_env *env, const ty_layout *layout, int8_t *out) {
    const pipes_state *state = pipes_state_of(env->state);
    out = put_players(env, put_network(env, layout->fields[0].rows, out));
    out = put_status(env, state->seat, state->delivered - state->spilled, out);
    *out = (int8_t)state->must_leave;
}

/* The team's lead, against the water that one pipe carries in a whole game. */
static float progress(const ty_env *env, int seat) {
    const ty_level *level = env->tables->level;
    return (float)lead_of(env, seat) /
           ((float)level->options[PIPES_CAPACITY] * (float)level->options[PIPES_ROUNDS] *
            (float)level->seat_count);
}

const ty_encoder ty_pipes_encoder = {.min_view = 1,
                                     .max_view = PIPES_MAX_ELEMENTS,
                                     .whole_view = whole_view,
                                     .describe = describe,
                                     .prepare = prepare,
                                     .progress = progress,
                                     .describe_overview = describe_overview,
                                     .show_overview = show_overview,
                                     TY_BATCH_LOOPS};
