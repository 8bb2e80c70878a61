/* The rules of Pipes in the Desert, in the order of docs/rules/pipes.md: what each action does,
 * how the water moves, and how turns and rounds pass. ty_pipes_step, at the end, runs them.
 * legal.c says who may take an action, and where. */
#include "games/pipes/rules.h"

/* The player whose turn it is, and the place that they stand on. */

static pipes_player *acting_player(pipes_state *state) { return &state->players[state->seat]; }

static pipes_pipe *pipe_underfoot(pipes_state *state) {
    return &pipes_to_change(state)[pipes_pipe_at(acting_player(state)->place)];
}

static pipes_element *element_underfoot(pipes_state *state) {
    return &state->elements[acting_player(state)->place];
}

/* Events tell the screen what to show. They never change the game. */
static void report(ty_events *events, enum pipes_event kind, int seat, int place, int amount) {
    ty_report(events, (ty_event){kind, seat, .subject = place, .amount = amount});
}

/* The network. A pipe knows its two ends, and an element lists its pipes. */

static int add_pipe(pipes_state *state, int capacity) {
    pipes_to_change(state)[state->pipe_count] = pipes_new_pipe(capacity);
    return state->pipe_count++;
}

static void connect_end(pipes_state *state, int pipe, int end, int element) {
    pipes_to_change(state)[pipe].ends[end] = element;
    ty_pipes_plug(&state->elements[element], pipe);
}

static void disconnect_end(pipes_state *state, int pipe, int end) {
    pipes_pipe *cut = &pipes_to_change(state)[pipe];
    ty_pipes_unplug(&state->elements[cut->ends[end]], pipe);
    cut->ends[end] = PIPES_NONE;
}

/* Actions. */

static void stand_on(pipes_state *state, int place) {
    if (pipes_is_pipe(acting_player(state)->place))
        pipe_underfoot(state)->walker = PIPES_NONE;
    acting_player(state)->place = place;
    if (pipes_is_pipe(place))
        pipe_underfoot(state)->walker = state->seat;
}

/* Extended rules: whoever steps on a greased pipe slides to a random attached end. */
static void slide(pipes_state *state, ty_events *events) {
    const int place = acting_player(state)->place;
    const pipes_pipe *pipe = pipe_underfoot(state);
    const int element = pipes_has_free_end(pipe) ? pipes_other_end(pipe, PIPES_NONE)
                                                 : pipe->ends[ty_rng_below(&state->base.rng, 2)];
    stand_on(state, element);
    report(events, PIPES_SLID, state->seat, place, element);
}

/* Extended rules: glue holds the next to step on it, for this turn and `stuck_turns` more. */
static void get_stuck(const ty_level *level, pipes_state *state, ty_events *events) {
    pipe_underfoot(state)->glued = 0;
    acting_player(state)->stuck = 1 + level->options[PIPES_STUCK_TURNS];
    report(events, PIPES_GOT_STUCK, state->seat, acting_player(state)->place, 0);
}

static void move_to(const ty_level *level, pipes_state *state, int place, ty_events *events) {
    stand_on(state, place);
    if (pipes_is_pipe(place) && pipe_underfoot(state)->greased > 0)
        slide(state, events);
    else if (pipes_is_pipe(place) && pipe_underfoot(state)->glued > 0)
        get_stuck(level, state, events);
}

static void direct(pipes_element *pump, int in, int out) {
    pump->in = in;
    pump->out = out;
}

static void repair(const ty_level *level, pipes_state *state) {
    if (!pipes_is_pipe(acting_player(state)->place)) {
        element_underfoot(state)->broken = false;
        return;
    }
    pipe_underfoot(state)->leaking = false;
    if (level->options[PIPES_EXTENDED]) {
        const int rounds = ty_rng_between(&state->base.rng, 1, level->options[PIPES_PATCH_ROUNDS]);
        pipe_underfoot(state)->patched = rounds * level->seat_count;
    }
}

static void grab(pipes_state *state, int pipe) {
    acting_player(state)->end = pipe;
    pipes_to_change(state)[pipe].holder = state->seat;
}

static void detach(pipes_state *state, int pipe) {
    const int end_here = pipes_in(state)[pipe].ends[0] == acting_player(state)->place ? 0 : 1;
    disconnect_end(state, pipe, end_here);
    grab(state, pipe);
}

static void drop(pipes_state *state) {
    pipes_player *player = acting_player(state);
    pipes_to_change(state)[player->end].holder = PIPES_NONE;
    player->end = PIPES_NONE;
}

static void attach(pipes_state *state) {
    const pipes_player *player = acting_player(state);
    const pipes_pipe *pipe = &pipes_in(state)[player->end];
    const int free_end = pipe->ends[0] == PIPES_NONE ? 0 : 1;
    connect_end(state, player->end, free_end, player->place);
    if (!pipes_has_free_end(pipe)) /* whoever carried a whole pipe still holds its other end */
        drop(state);
}

static void take(pipes_state *state) {
    element_underfoot(state)->stocked = false;
    acting_player(state)->pump = true;
}

/* Rounded down, where C's division would round a negative number up. */
static int midpoint(int a, int b) { return ty_min(a, b) + abs(a - b) / 2; }

/* The half at the pipe's first end stays as it was. The other half is a new pipe, which takes the
 * old one's place at the second end. */
static void insert(const ty_level *level, pipes_state *state) {
    const pipes_pipe cut = *pipe_underfoot(state);
    const int old_half = pipes_pipe_at(acting_player(state)->place);
    const int new_half = add_pipe(state, cut.capacity);
    const pipes_element *first = &state->elements[cut.ends[0]];
    pipes_element *second = &state->elements[cut.ends[1]];

    const int pump = state->element_count++;
    const ty_point at =
        ty_at(midpoint(first->at.x, second->at.x), midpoint(first->at.y, second->at.y));
    state->elements[pump] = pipes_new_element(level, PIPES_PUMP, at);
    if (pipes_feeds(second, old_half) && !pipes_feeds(first, old_half))
        direct(&state->elements[pump], new_half, old_half);
    else
        direct(&state->elements[pump], old_half, new_half);

    if (second->in == old_half)
        second->in = new_half;
    if (second->out == old_half)
        second->out = new_half;
    disconnect_end(state, old_half, 1);
    connect_end(state, old_half, 1, pump);
    connect_end(state, new_half, 0, pump);
    connect_end(state, new_half, 1, cut.ends[1]);

    acting_player(state)->pump = false;
    stand_on(state, pump);
}

static int turns_a_coat_lasts(const ty_level *level) {
    return level->options[PIPES_COAT_ROUNDS] * level->seat_count;
}

void ty_pipes_act(const ty_level *level, pipes_state *state, ty_move move, ty_events *events) {
    report(events, PIPES_ACTED, state->seat, acting_player(state)->place, move);
    state->actions_left--;
    switch (pipes_verb_of(move)) {
    case PIPES_MOVE:
        move_to(level, state, pipes_first_of(move), events);
        break;
    case PIPES_DIRECT:
        direct(element_underfoot(state), pipes_first_of(move), pipes_second_of(move));
        break;
    case PIPES_PUNCTURE:
        pipe_underfoot(state)->leaking = true;
        break;
    case PIPES_REPAIR:
        repair(level, state);
        break;
    case PIPES_DETACH:
        detach(state, pipes_first_of(move));
        break;
    case PIPES_GRAB:
        grab(state, pipes_first_of(move));
        break;
    case PIPES_ATTACH:
        attach(state);
        break;
    case PIPES_DROP:
        drop(state);
        break;
    case PIPES_TAKE:
        take(state);
        break;
    case PIPES_INSERT:
        insert(level, state);
        break;
    case PIPES_GREASE:
        pipe_underfoot(state)->greased = turns_a_coat_lasts(level);
        break;
    case PIPES_GLUE:
        pipe_underfoot(state)->glued = turns_a_coat_lasts(level);
        break;
    default: /* PIPES_END */
        state->actions_left = 0;
    }
}

/* Water. It moves after every turn, in two phases. Among pumps, the one listed first goes first. */

static void report_water(ty_events *events, enum pipes_event kind, int place, int amount) {
    if (events && amount > 0)
        report(events, kind, -1, place, amount);
}

/* Phase 1, drain: every pipe that leaks or has a free end spills all that it holds. */
static void spill(pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->pipe_count; i++) {
        pipes_pipe *pipe = &pipes_to_change(state)[i];
        if (pipe->leaking || pipes_has_free_end(pipe)) {
            report_water(events, PIPES_SPILLED, pipes_place_of(i), pipe->water);
            state->spilled += pipe->water;
            pipe->water = 0;
        }
    }
}

/* Every other pipe attached to a cistern empties into it. */
static void deliver(pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *cistern = &state->elements[i];
        if (cistern->kind != PIPES_CISTERN)
            continue;
        for (int port = 0; port < cistern->pipe_count; port++) {
            pipes_pipe *pipe = &pipes_to_change(state)[cistern->pipes[port]];
            report_water(events, PIPES_DELIVERED, pipes_place_of(cistern->pipes[port]),
                         pipe->water);
            state->delivered += pipe->water;
            pipe->water = 0;
        }
    }
}

/* Then each working pump draws from its input what fits its tank, even with no output. */
static void draw_into_tanks(pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *pump = &state->elements[i];
        if (pump->kind != PIPES_PUMP || pump->broken || pump->in == PIPES_NONE)
            continue;
        pipes_pipe *input = &pipes_to_change(state)[pump->in];
        const int amount = ty_min(input->water, pump->tank - pump->water);
        input->water -= amount;
        pump->water += amount;
        report_water(events, PIPES_DRAWN, i, amount);
    }
}

/* Phase 2, fill: each working pump moves from its tank what fits its output. */
static void pump_out_of_tanks(pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *pump = &state->elements[i];
        if (pump->kind != PIPES_PUMP || pump->broken || pump->out == PIPES_NONE)
            continue;
        pipes_pipe *output = &pipes_to_change(state)[pump->out];
        const int amount = ty_min(pump->water, output->capacity - output->water);
        pump->water -= amount;
        output->water += amount;
        report_water(events, PIPES_PUMPED, i, amount);
    }
}

/* Then each spring fills all its pipes. */
static void fill_from_springs(pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *spring = &state->elements[i];
        if (spring->kind != PIPES_SPRING)
            continue;
        for (int port = 0; port < spring->pipe_count; port++) {
            pipes_pipe *pipe = &pipes_to_change(state)[spring->pipes[port]];
            const int amount = pipe->capacity - pipe->water;
            pipe->water += amount;
            state->produced += amount;
            report_water(events, PIPES_SPRUNG, pipes_place_of(spring->pipes[port]), amount);
        }
    }
}

void ty_pipes_flow(pipes_state *state, ty_events *events) {
    spill(state, events);
    deliver(state, events);
    draw_into_tanks(state, events);
    pump_out_of_tanks(state, events);
    fill_from_springs(state, events);
}

/* After each round but the last, pumps may break, and cisterns make pipes and pumps. */

static void wear_pump(const ty_level *level, pipes_state *state, int pump, ty_events *events) {
    if (!state->elements[pump].broken &&
        ty_rng_percent(&state->base.rng, level->options[PIPES_BREAK_PERCENT])) {
        state->elements[pump].broken = true;
        report(events, PIPES_BROKE, -1, pump, 0);
    }
}

static bool is_due(int round, int every) { return every > 0 && round % every == 0; }

/* A cistern needs a free port, and must have no pipe with a free end already. */
static void make_pipe(const ty_level *level, pipes_state *state, int cistern, ty_events *events) {
    const pipes_element *maker = &state->elements[cistern];
    if (!is_due(state->round, level->options[PIPES_PIPE_EVERY]) ||
        maker->pipe_count == maker->ports || state->pipe_count == pipes_level_of(level)->pipe_room)
        return;
    for (int port = 0; port < maker->pipe_count; port++)
        if (pipes_has_free_end(&pipes_in(state)[maker->pipes[port]]))
            return;
    const int pipe = add_pipe(state, level->options[PIPES_CAPACITY]);
    connect_end(state, pipe, 0, cistern);
    report(events, PIPES_PIPE_MADE, -1, pipes_place_of(pipe), 0);
}

static void make_pump(const ty_level *level, pipes_state *state, int cistern, ty_events *events) {
    if (is_due(state->round, level->options[PIPES_PUMP_EVERY]) &&
        !state->elements[cistern].stocked) {
        state->elements[cistern].stocked = true;
        report(events, PIPES_PUMP_MADE, -1, cistern, 0);
    }
}

static void end_round(const ty_level *level, pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        if (state->elements[i].kind == PIPES_PUMP) {
            wear_pump(level, state, i, events);
        } else if (state->elements[i].kind == PIPES_CISTERN) {
            make_pipe(level, state, i, events);
            make_pump(level, state, i, events);
        }
    }
    state->round++;
}

/* Turns. A round is a turn of every seat, and after the last round the higher score wins. */

/* With `no_camping`, whoever begins a turn on a pipe must end it elsewhere, unless they are stuck.
 */
static void begin_turn(const ty_level *level, pipes_state *state, int seat, ty_events *events) {
    const pipes_player *player = &state->players[seat];
    state->seat = seat;
    state->actions_left = level->options[PIPES_ACTIONS];
    state->must_leave = PIPES_NONE;
    if (level->options[PIPES_NO_CAMPING] && pipes_is_pipe(player->place) && player->stuck == 0)
        state->must_leave = pipes_pipe_at(player->place);
    report(events, PIPES_TURN_BEGAN, seat, player->place, state->round);
}

/* Extended rules: patches, grease and glue wear off turn by turn. */
static void count_down_timers(pipes_state *state) {
    pipes_player *player = acting_player(state);
    player->stuck = ty_max(0, player->stuck - 1);
    for (int i = 0; i < state->pipe_count; i++) {
        pipes_pipe *pipe = &pipes_to_change(state)[i];
        pipe->patched = ty_max(0, pipe->patched - 1);
        pipe->greased = ty_max(0, pipe->greased - 1);
        pipe->glued = ty_max(0, pipe->glued - 1);
    }
}

static ty_result final_result(const pipes_state *state) {
    if (state->delivered == state->spilled)
        return TY_DRAW;
    return ty_win_for(state->delivered > state->spilled ? PIPES_PLUMBERS : PIPES_SABOTEURS);
}

void ty_pipes_pass_turn(const ty_level *level, pipes_state *state, ty_events *events) {
    if (level->options[PIPES_EXTENDED])
        count_down_timers(state);
    if (state->seat + 1 < level->seat_count) {
        begin_turn(level, state, state->seat + 1, events);
    } else if (state->round < level->options[PIPES_ROUNDS]) {
        end_round(level, state, events);
        begin_turn(level, state, 0, events);
    } else {
        state->base.result = final_result(state);
    }
}

/* A game, and a step of it. */

void ty_pipes_start(const ty_level *any_level, ty_state *any_state) {
    const pipes_level *level = pipes_level_of(any_level);
    pipes_state *state = (pipes_state *)any_state;
    state->round = 1;
    state->element_count = level->element_count;
    state->pipe_count = level->pipe_count;
    state->element_room = level->element_room;
    for (int i = 0; i < level->element_count; i++)
        state->elements[i] = level->elements[i];
    for (int i = 0; i < level->pipe_count; i++)
        pipes_to_change(state)[i] = level->pipes[i];
    for (int seat = 0; seat < any_level->seat_count; seat++)
        state->players[seat] = (pipes_player){.place = level->starts[seat], .end = PIPES_NONE};
    begin_turn(any_level, state, 0, NULL);
}

void ty_pipes_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                   ty_events *events) {
    pipes_state *state = (pipes_state *)any_state;
    ty_pipes_act(any_level, state, turn->orders[0].action.slots[0], events);
    if (state->actions_left == 0) {
        ty_pipes_flow(state, events);
        ty_pipes_pass_turn(any_level, state, events);
    }
}
