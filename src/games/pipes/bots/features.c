#include "games/pipes/bots/features.h"

#include "games/pipes/bots/bots.h"

enum { FAR = 31 };

/* Somewhere with work to do for one team or the other. */
typedef struct work_site {
    uint8_t place, kind;
    int8_t water;
} work_site;

typedef struct survey {
    const ty_level *level;
    const pipes_state *state;
    pipes_analysis *analysis;
    int usual_capacity;
    const uint8_t *steps[2 * PIPES_MAX_TEAM]; /* from each seat */
    int waits[2 * PIPES_MAX_TEAM];            /* the turns before each seat's own */
    int site_count;
    work_site sites[PIPES_PLACES];
    int total_capacity, leaks, faulty_pumps; /* over all the lines */
} survey;

static int8_t flag(bool value) { return value ? PIPES_ROW_ONE : 0; }
static int8_t capped(int value) { return (int8_t)ty_min(value, INT8_MAX); }
static int8_t share(int part, int whole) { return capped(PIPES_ROW_ONE * part / ty_max(1, whole)); }

static int8_t nearness(int distance) {
    static const int8_t table[FAR + 1] = {127, 108, 92, 78, 66, 56, 48, 41, 35, 30, 26,
                                          22,  19,  17, 15, 13, 12, 11, 10, 9,  8,  7,
                                          6,   6,   5,  5,  4,  4,  3,  3,  2,  0};
    return table[ty_min(distance, FAR)];
}

static int8_t relative_water(const survey *seen, int units) {
    return share(units, 2 * seen->usual_capacity);
}

static const pipes_pipe *pipe_on(const survey *seen, int place) {
    return &pipes_in(seen->state)[pipes_pipe_at(place)];
}

static int team_of(const survey *seen, int seat) { return seen->level->seats[seat].team; }

/* Lines. */

static void describe_reach(const survey *seen, int place, reach_features reach[2]) {
    const int seats = seen->level->seat_count, actions = seen->level->options[PIPES_ACTIONS];
    int moves[2] = {FAR, FAR}, turns[2] = {FAR, FAR}, second_turns[2] = {FAR, FAR};
    for (int seat = 0; seat < seats; seat++) {
        const int team = team_of(seen, seat), steps = seen->steps[seat][place];
        const int spent = seat == seen->state->seat ? actions - seen->state->actions_left : 0;
        const int rounds = (steps + spent) / actions + seen->state->players[seat].stuck;
        const int own_turns = seen->waits[seat] + seats * rounds;
        second_turns[team] = ty_min(second_turns[team], ty_max(turns[team], own_turns));
        turns[team] = ty_min(turns[team], own_turns);
        moves[team] = ty_min(moves[team], steps);
    }
    for (int team = 0; team < 2; team++)
        reach[team] = (reach_features){nearness(moves[team]), nearness(turns[team]),
                                       nearness(second_turns[team]), flag(moves[team] == 0)};
}

static void describe_pipe(const survey *seen, int place, int capacity, pipe_features *row) {
    const pipes_pipe *pipe = pipe_on(seen, place);
    row->leaking = flag(pipe->leaking);
    row->loose = flag(pipes_has_free_end(pipe));
    row->water = share(pipe->water, capacity);
    row->patched = capped(6 * pipe->patched);
    row->greased = capped(16 * pipe->greased);
    row->glued = capped(16 * pipe->glued);
    describe_reach(seen, place, row->reach);
}

/* `stop` points at a pump in a line, between its pipes. */
static void describe_pump(const survey *seen, const uint8_t *stop, int capacity,
                          pump_features *row) {
    const pipes_element *pump = &seen->state->elements[*stop];
    row->broken = flag(pump->broken);
    row->misdirected = flag(pipes_is_misdirected(seen->state, stop));
    row->water = share(pump->water, 2 * capacity);
    row->spare_pipes = share(pump->pipe_count - 2, 2);
    for (int port = 0; port < pump->pipe_count; port++)
        if (pump->pipes[port] != pipes_pipe_at(stop[-1]) &&
            pipes_spills(&pipes_in(seen->state)[pump->pipes[port]]))
            row->beside_a_spill = PIPES_ROW_ONE;
    describe_reach(seen, *stop, row->reach);
}

/* What stops a line, and the indices of the stops to describe, which are 0 if there are none. */
typedef struct line_faults {
    int leaks, faulty_pumps;
    int pump, later_pipe;
} line_faults;

/* It also notes the line's work sites, for the players' rows. */
static line_faults inspect_line(survey *seen, const pipes_line *line, pipes_stream stream) {
    const uint8_t *stops = &seen->analysis->stops[line->first];
    line_faults faults = {.pump = line->length > 1, .later_pipe = line->length - 1};
    for (int i = line->length - 1; i >= 0; i--) {
        work_site site = {stops[i], FAULTY_PUMPS, relative_water(seen, line->rate)};
        if (!pipes_is_pipe(stops[i])) {
            if (!seen->state->elements[stops[i]].broken &&
                !pipes_is_misdirected(seen->state, &stops[i]))
                continue;
            faults.faulty_pumps++;
            faults.pump = i;
        } else if (pipe_on(seen, stops[i])->leaking) {
            site.kind = LEAKING_PIPES;
            faults.leaks++;
            faults.later_pipe = i > 0 ? i : faults.later_pipe;
        } else {
            site.kind = stream.net_rate > 0 || (i == 0 && stream.net_rate == 0) ? RUNNING_PIPES
                                                                                : IDLE_PIPES;
        }
        if (i == 0)
            site.water = relative_water(seen, pipe_on(seen, stops[0])->capacity);
        seen->sites[seen->site_count++] = site;
    }
    seen->leaks += faults.leaks;
    seen->faulty_pumps += faults.faulty_pumps;
    return faults;
}

static int spring_of(const survey *seen, const pipes_pipe *pipe) {
    const int first = pipe->ends[0];
    return first != PIPES_NONE && seen->state->elements[first].kind == PIPES_SPRING ? first
                                                                                    : pipe->ends[1];
}

static bool has_free_port(const pipes_element *element) {
    return element->pipe_count < element->ports;
}

/* Returns the capacity of its first pipe. */
static int describe_line(survey *seen, const pipes_line *line, line_features *row) {
    const uint8_t *stops = &seen->analysis->stops[line->first];
    const pipes_pipe *first = pipe_on(seen, stops[0]);
    const int spring = spring_of(seen, first), capacity = first->capacity;
    const pipes_stream stream = ty_pipes_follow_water(seen->state, spring, pipes_pipe_at(stops[0]));
    const line_faults faults = inspect_line(seen, line, stream);
    *row =
        (line_features){.capacity = relative_water(seen, capacity),
                        .complete = flag(line->complete),
                        .rate = share(line->rate, capacity),
                        .delivering = share(ty_max(0, stream.net_rate), capacity),
                        .spilling = share(ty_max(0, -stream.net_rate), capacity),
                        .pumps = share(line->length / 2, 2),
                        .leaks = share(faults.leaks, 2),
                        .faulty_pumps = share(faults.faulty_pumps, 2),
                        .held_by_a_plumber = flag(first->holder != PIPES_NONE),
                        .free_port_at_spring = flag(has_free_port(&seen->state->elements[spring]))};
    describe_pipe(seen, stops[0], capacity, &row->first_pipe);
    if (faults.pump > 0)
        describe_pump(seen, &stops[faults.pump], capacity, &row->pump);
    /* A turned pump may be spilling the water from a pipe that is no part of the line. */
    const int reached = pipes_place_of(stream.last_pipe);
    if (stream.net_rate < 0 && reached != stops[0])
        describe_pipe(seen, reached, capacity, &row->later_pipe);
    else if (faults.later_pipe > 0)
        describe_pipe(seen, stops[faults.later_pipe], capacity, &row->later_pipe);
    return capacity;
}

/* Players. */

static void keep_if_nearer(const survey *seen, project_features *best, int moves, int rate) {
    if (nearness(moves) > best->moves)
        *best = (project_features){nearness(moves), relative_water(seen, rate)};
}

/* The lines that a pipe with a free end could complete. `steps` are from where the plumber will
 * have that end in hand, which takes `moves`. */
static void describe_projects(const survey *seen, const pipes_pipe *pipe, const uint8_t *steps,
                              int moves, int moves_for_pump, player_features *row) {
    const pipes_analysis *analysis = seen->analysis;
    const int fixed_end = pipes_other_end(pipe, PIPES_NONE);
    const pipes_use use = fixed_end == PIPES_NONE ? PIPES_SOURCE : analysis->uses[fixed_end];
    const pipes_use wanted = use == PIPES_SINK ? PIPES_SOURCE : PIPES_SINK;
    for (int i = 0; use != PIPES_NO_USE && i < seen->state->element_count; i++)
        if (analysis->uses[i] == wanted && has_free_port(&seen->state->elements[i]))
            keep_if_nearer(seen, &row->joining, moves + steps[i], pipe->capacity);
    for (int i = 0; use == PIPES_SINK && i < analysis->line_count; i++) {
        const pipes_line *line = &analysis->lines[i];
        if (!line->complete)
            keep_if_nearer(seen, &row->tapping,
                           moves + moves_for_pump + steps[analysis->stops[line->first]],
                           ty_min(line->rate, pipe->capacity));
    }
}

static int moves_to_a_pump_in_stock(const survey *seen, const uint8_t *steps) {
    int least = FAR;
    for (int i = 0; i < seen->state->element_count; i++)
        if (seen->state->elements[i].stocked)
            least = ty_min(least, steps[i]);
    return least;
}

static void describe_building(const survey *seen, int seat, player_features *row) {
    const pipes_state *state = seen->state;
    const pipes_player *player = &state->players[seat];
    const uint8_t *steps = seen->steps[seat];
    const int to_stock = moves_to_a_pump_in_stock(seen, steps);
    row->stock_moves = nearness(to_stock);
    row->holds_pump = flag(player->pump);
    if (player->end != PIPES_NONE) {
        const pipes_pipe *pipe = &pipes_in(state)[player->end];
        const int fixed_end = pipes_other_end(pipe, PIPES_NONE);
        const int use = fixed_end == PIPES_NONE ? PIPES_NO_USE : seen->analysis->uses[fixed_end];
        row->holds_end = PIPES_ROW_ONE;
        row->held_from_source = flag(use == PIPES_SOURCE);
        row->held_from_sink = flag(use == PIPES_SINK);
        row->held_leaking = flag(pipe->leaking);
        describe_projects(seen, pipe, steps, 0, player->pump ? 0 : 2 * to_stock + 1, row);
        return;
    }
    for (int i = 0; i < state->pipe_count; i++) {
        const pipes_pipe *pipe = &pipes_in(state)[i];
        if (!pipes_has_free_end(pipe) || pipe->holder != PIPES_NONE)
            continue;
        const int fixed_end = pipes_other_end(pipe, PIPES_NONE);
        const uint8_t *onward = pipes_steps_from(seen->analysis, state, fixed_end);
        const int for_pump = player->pump ? 0 : 2 * moves_to_a_pump_in_stock(seen, onward) + 1;
        row->loose_end_moves = (int8_t)ty_max(row->loose_end_moves, nearness(steps[fixed_end]));
        describe_projects(seen, pipe, onward, steps[fixed_end] + 1, for_pump, row);
    }
}

static void describe_company(const survey *seen, int seat, player_features *row) {
    int to_friend = FAR, to_rival = FAR, to_second_rival = FAR;
    for (int other = 0; other < seen->level->seat_count; other++) {
        const int steps = seen->steps[seat][seen->state->players[other].place];
        if (team_of(seen, other) == team_of(seen, seat)) {
            to_friend = other == seat ? to_friend : ty_min(to_friend, steps);
            continue;
        }
        if (steps < to_rival)
            row->rival_moves_first = flag(seen->waits[other] < seen->waits[seat]);
        to_second_rival = ty_min(to_second_rival, ty_max(to_rival, steps));
        to_rival = ty_min(to_rival, steps);
    }
    row->friend_moves = nearness(to_friend);
    row->rival_moves = nearness(to_rival);
    row->second_rival_moves = nearness(to_second_rival);
}

static void describe_player(const survey *seen, int seat, player_features *row) {
    static const uint8_t bands[] = {0, 1, 2, 3, 4, 5, 5, 6, 6, 6};
    const pipes_player *player = &seen->state->players[seat];
    *row = (player_features){.is_plumber = flag(team_of(seen, seat) == PIPES_PLUMBERS),
                             .turns_to_wait = nearness(2 * seen->waits[seat]),
                             .stuck = share(player->stuck, 1),
                             .on_pipe = flag(pipes_is_pipe(player->place))};
    if (!pipes_is_pipe(player->place)) {
        row->on_kind[seen->state->elements[player->place].kind] = PIPES_ROW_ONE;
        row->exits = share(seen->state->elements[player->place].pipe_count, 4);
    }
    for (int i = 0; i < seen->site_count; i++) {
        const work_site *site = &seen->sites[i];
        const int steps = seen->steps[seat][site->place];
        if (steps < TY_COUNT(bands)) {
            int8_t *work = &row->work[site->kind][bands[steps]];
            *work = capped(*work + site->water);
        }
    }
    describe_company(seen, seat, row);
    if (row->is_plumber)
        describe_building(seen, seat, row);
}

/* The whole game. */

static game_features describe_game(const survey *seen) {
    const ty_level *level = seen->level;
    const int turns = pipes_turns_left(level, seen->state);
    int sizes[2] = {0};
    for (int seat = 0; seat < level->seat_count; seat++)
        sizes[team_of(seen, seat)]++;
    const int plumbers = ty_max(1, sizes[PIPES_PLUMBERS]);
    return (game_features){.turns_left = capped(turns),
                           .end_is_near = nearness(turns / 2),
                           .plumbers_move =
                               flag(team_of(seen, seen->state->seat) == PIPES_PLUMBERS),
                           .round_ends_soon = share(seen->state->seat, level->seat_count),
                           .break_percent = capped(7 * level->options[PIPES_BREAK_PERCENT]),
                           .extended = flag(level->options[PIPES_EXTENDED]),
                           .actions = share(level->options[PIPES_ACTIONS] - 2, 1),
                           .team_sizes = {share(sizes[0] - 2, 2), share(sizes[1] - 2, 2)},
                           .lines = share(seen->analysis->line_count, 4 * plumbers),
                           .water = relative_water(seen, seen->total_capacity / (2 * plumbers)),
                           .leaks = share(seen->leaks, 2 * plumbers),
                           .faulty_pumps = share(seen->faulty_pumps, 2 * plumbers)};
}

int ty_pipes_usual_capacity(const ty_level *any_level) {
    const pipes_level *level = pipes_level_of(any_level);
    int total = 0, count = 0;
    for (int i = 0; i < level->element_count; i++) {
        const pipes_element *spring = &level->elements[i];
        for (int port = 0; spring->kind == PIPES_SPRING && port < spring->pipe_count; port++) {
            total += level->pipes[spring->pipes[port]].capacity;
            count++;
        }
    }
    return count > 0 ? (total + count / 2) / count : 1;
}

void ty_pipes_find_features(const ty_level *level, const pipes_state *state,
                            pipes_analysis *analysis, int usual_capacity,
                            pipes_features *features) {
    survey seen = {level, state, analysis, usual_capacity};
    for (int seat = 0; seat < level->seat_count; seat++) {
        seen.steps[seat] = pipes_steps_from(analysis, state, state->players[seat].place);
        seen.waits[seat] = seat - state->seat + (seat < state->seat ? level->seat_count : 0);
    }
    features->line_count = analysis->line_count;
    for (int i = 0; i < analysis->line_count; i++) {
        features->capacities[i] = describe_line(&seen, &analysis->lines[i], &features->lines[i]);
        seen.total_capacity += features->capacities[i];
    }
    const game_features game = describe_game(&seen);
    for (int i = 0; i < analysis->line_count; i++)
        features->lines[i].game = game;
    for (int seat = 0; seat < level->seat_count; seat++) {
        describe_player(&seen, seat, &features->players[seat]);
        features->players[seat].game = game;
    }
}
