/* The veteran: it prices each task by the water that it would win in a turn, and divides by the
 * moves needed. */
#include "games/pipes/bots/bots.h"

/* Worths are in twelfths of a line's rate. Turning a spill into a delivery counts twice. */
enum { FULL_RATE = 12, MINOR_GAIN = 9, REVERSAL = 9 };
enum { NEW_LINE = 12, URGENT_NEW_LINE = 192, CARRIED_LINE = 18 };
enum { TASK_OVERHEAD = 1, BLOCKED_DELAY = 2, GLUE_DELAY = 3, SHARED_TASK_DIVISOR = 4 };
enum { STEADY_PART = 96, NOISE_RANGE = 32 }; /* scores vary by a quarter, so that play does too */
enum { PAYBACK_TURNS = 8, TAPPING_MOVES = 6, PUMP_DRAWBACK = 3 };
enum { PUMP_REPAIR_PERCENT = 40, SABOTEUR_REACH = 2 };

typedef struct task_search {
    const pipes_position *position;
    const pipes_state *state;
    const pipes_player *me;
    int team;
    const uint8_t *steps; /* from where the player stands */
    uint64_t noise_seed;
    int best_score, best_place;
    ty_move best_move;
} task_search;

/* What stops a line. */
typedef struct line_faults {
    int count;
    int first, last_leak; /* indices of stops: the line's length and -1 if there is none */
} line_faults;

static const pipes_pipe *pipe_on(const pipes_state *state, int place) {
    return &pipes_in(state)[pipes_pipe_at(place)];
}

static bool friend_is_nearer(const task_search *search, int place) {
    const ty_level *level = search->position->level;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const pipes_player *other = &search->state->players[seat];
        if (level->seats[seat].team == search->team && other != search->me &&
            other->end == PIPES_NONE &&
            pipes_steps_from(search->position->analysis, search->state, other->place)[place] <
                search->steps[place])
            return true;
    }
    return false;
}

/* Moves lost to whatever keeps the player off a pipe for now. */
static int delay_at(const task_search *search, int place) {
    if (!pipes_is_pipe(place) || place == search->me->place)
        return 0;
    const pipes_pipe *pipe = pipe_on(search->state, place);
    if (pipe->greased > search->steps[place] || pipes_pipe_at(place) == search->me->end)
        return PIPES_NO_ROUTE;
    const bool barred =
        pipe->walker != PIPES_NONE || pipes_pipe_at(place) == search->state->must_leave;
    return (barred ? BLOCKED_DELAY : 0) + (pipe->glued > 0 ? GLUE_DELAY : 0);
}

/* `further` counts the moves that the task takes after this one. */
static void offer(task_search *search, int place, ty_move move, int worth, int further) {
    const int moves = search->steps[place] + delay_at(search, place) + further;
    if (worth <= 0 || moves >= PIPES_NO_ROUTE)
        return;
    const int noise = (int)(ty_hash(search->noise_seed, place) % NOISE_RANGE);
    int score = worth * (STEADY_PART + noise) / (moves + TASK_OVERHEAD);
    if (score <= search->best_score)
        return;
    if (move != pipes_move(PIPES_ATTACH, 0, 0) && move != pipes_move(PIPES_INSERT, 0, 0) &&
        friend_is_nearer(search, place))
        score /= SHARED_TASK_DIVISOR;
    if (score <= search->best_score ||
        (place == search->me->place && !pipes_may(search->position, move)))
        return;
    search->best_score = score;
    search->best_place = place;
    search->best_move = move;
}

static ty_move direct(int in_place, int out_place) {
    return pipes_move(PIPES_DIRECT, pipes_pipe_at(in_place), pipes_pipe_at(out_place));
}

static line_faults find_faults(const pipes_state *state, const uint8_t *stops, int length) {
    line_faults faults = {.first = length, .last_leak = -1};
    for (int i = length - 1; i >= 0; i--) {
        const bool is_pipe = pipes_is_pipe(stops[i]);
        const int here =
            is_pipe ? pipe_on(state, stops[i])->leaking
                    : state->elements[stops[i]].broken + pipes_is_misdirected(state, &stops[i]);
        if (here == 0)
            continue;
        faults.count += here;
        faults.first = i;
        if (is_pipe && faults.last_leak < 0)
            faults.last_leak = i;
    }
    return faults;
}

static bool saboteur_is_near(const task_search *search, int place) {
    const ty_level *level = search->position->level;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (level->seats[seat].team == PIPES_SABOTEURS &&
            pipes_steps_from(search->position->analysis, search->state,
                             search->state->players[seat].place)[place] <= SABOTEUR_REACH)
            return true;
    return false;
}

/* Leaks come before pumps, whose lines at least spill nothing. A leak near a saboteur counts
 * double, since going there also keeps the plumber near the next one. */
static void offer_repairs(task_search *search, const pipes_line *line) {
    const uint8_t *stops = &search->position->analysis->stops[line->first];
    const line_faults faults = find_faults(search->state, stops, line->length);
    if (faults.count == 0)
        return;
    const bool spilling = pipes_is_pipe(stops[faults.first]);
    const int worth =
        FULL_RATE * line->rate * (line->complete + 2 * spilling) * 2 / (faults.count + 1);
    const int pump_worth = worth * PUMP_REPAIR_PERCENT / 100;
    for (int i = faults.first; i < line->length; i++) {
        if (pipes_is_pipe(stops[i])) {
            if (pipe_on(search->state, stops[i])->leaking)
                offer(search, stops[i], pipes_move(PIPES_REPAIR, 0, 0),
                      saboteur_is_near(search, stops[i]) ? 2 * worth : worth, 0);
        } else if (i > faults.last_leak) { /* or it would only feed the leak */
            if (search->state->elements[stops[i]].broken)
                offer(search, stops[i], pipes_move(PIPES_REPAIR, 0, 0), pump_worth, 0);
            else if (pipes_is_misdirected(search->state, &stops[i]))
                offer(search, stops[i], direct(stops[i - 1], stops[i + 1]), pump_worth, 0);
        }
    }
}

/* Turns a pump that has water into any pipe that spills, or failing that, backwards. */
static void offer_diversion(task_search *search, const uint8_t *stop, int rate, bool delivering) {
    const pipes_element *pump = &search->state->elements[*stop];
    const pipes_pipe *pipes = pipes_in(search->state);
    const int in = pipes_pipe_at(stop[-1]);
    if (pump->broken ||
        (pump->in == in && pump->out != PIPES_NONE && pipes_spills(&pipes[pump->out])))
        return;
    for (int i = 0; i < pump->pipe_count; i++)
        if (pump->pipes[i] != in && pipes_spills(&pipes[pump->pipes[i]])) {
            offer(search, *stop, pipes_move(PIPES_DIRECT, in, pump->pipes[i]),
                  FULL_RATE * rate * (1 + delivering), 0);
            return;
        }
    if (delivering)
        offer(search, *stop, direct(stop[1], stop[-1]), rate * REVERSAL, 0);
}

static void offer_sabotage(task_search *search, const pipes_line *line) {
    const uint8_t *stops = &search->position->analysis->stops[line->first];
    const line_faults faults = find_faults(search->state, stops, line->length);
    const bool delivering = line->complete && faults.count == 0;
    const bool spilling = faults.count > 0 && pipes_is_pipe(stops[faults.first]);
    for (int i = 0; i < line->length; i++) {
        const bool gains = i <= faults.first && !spilling;
        if (!pipes_is_pipe(stops[i])) {
            if (gains)
                offer_diversion(search, &stops[i], line->rate, delivering);
            continue;
        }
        const pipes_pipe *pipe = pipe_on(search->state, stops[i]);
        /* A second hole spills no more, but it takes the plumbers longer. */
        if (!pipes_spills(pipe) && pipe->patched <= search->steps[stops[i]])
            offer(search, stops[i], pipes_move(PIPES_PUNCTURE, 0, 0),
                  line->rate * (gains ? FULL_RATE * (1 + delivering) : MINOR_GAIN), 0);
    }
}

/* Grease on a leak keeps the plumbers from standing there to mend it. */
static void offer_grease(task_search *search) {
    const int place = search->me->place;
    if (!pipes_is_pipe(place) || !search->position->analysis->in_line[place])
        return;
    const pipes_pipe *pipe = pipe_on(search->state, place);
    if (pipe->leaking && pipe->greased == 0)
        offer(search, place, pipes_move(PIPES_GREASE, 0, 0), FULL_RATE * pipe->capacity, 0);
}

/* Glue on a whole pipe holds the next saboteur for longer than it takes to spread. */
static void offer_glue(task_search *search) {
    const int place = search->me->place;
    if (!pipes_is_pipe(place) || !search->position->analysis->in_line[place])
        return;
    const pipes_pipe *pipe = pipe_on(search->state, place);
    if (!pipe->leaking && pipe->glued == 0)
        offer(search, place, pipes_move(PIPES_GLUE, 0, 0), pipe->capacity, 0);
}

static int attached_end(const pipes_pipe *pipe) { return pipes_other_end(pipe, PIPES_NONE); }

/* The nearest source or sink with a free port, or PIPES_NONE. A pump can break, so it counts as
 * farther than it is. */
static int find_free_port(const task_search *search, pipes_use wanted, const uint8_t *steps) {
    const uint8_t *uses = search->position->analysis->uses;
    int target = PIPES_NONE, least = PIPES_NO_ROUTE;
    for (int i = 0; i < search->state->element_count; i++) {
        const pipes_element *element = &search->state->elements[i];
        const int cost = steps[i] + (element->kind == PIPES_PUMP ? PUMP_DRAWBACK : 0);
        if (uses[i] == wanted && element->pipe_count < element->ports && cost < least) {
            target = i;
            least = cost;
        }
    }
    return target;
}

/* The nearest element where a pipe's free end would complete a line, or PIPES_NONE. */
static int find_element_to_join(const task_search *search, const pipes_pipe *pipe,
                                const uint8_t *steps) {
    const int fixed_end = attached_end(pipe);
    const pipes_use use =
        fixed_end == PIPES_NONE ? PIPES_SOURCE : search->position->analysis->uses[fixed_end];
    if (use == PIPES_NO_USE)
        return PIPES_NONE;
    return find_free_port(search, use == PIPES_SINK ? PIPES_SOURCE : PIPES_SINK, steps);
}

/* A spring's pipe that leads nowhere, and that no idle pump could put to work. */
static bool is_worth_tapping(const task_search *search, const pipes_line *line) {
    const pipes_analysis *analysis = search->position->analysis;
    const pipes_pipe *pipe = pipe_on(search->state, analysis->stops[line->first]);
    if (line->complete || pipes_has_free_end(pipe))
        return false;
    for (int end = 0; end < 2; end++)
        if (search->state->elements[pipe->ends[end]].kind == PIPES_PUMP &&
            !analysis->in_line[pipe->ends[end]])
            return false;
    return true;
}

/* With every spring's ports taken, a pump cut into an idle pipe is a new source for the free end
 * of the pipe `spare`. The plumber fetches the pump, then the end, and carries both there. False
 * if there is no pipe to tap or no pump to be had. */
static bool offer_to_tap(task_search *search, int spare, int worth) {
    pipes_analysis *analysis = search->position->analysis;
    const pipes_state *state = search->state;
    const int fixed_end = attached_end(&pipes_in(state)[spare]);
    bool possible = false;
    for (int i = 0; i < analysis->line_count; i++) {
        if (!is_worth_tapping(search, &analysis->lines[i]))
            continue;
        const int place = analysis->stops[analysis->lines[i].first];
        const int gain = worth * ty_min(analysis->lines[i].rate, pipes_in(state)[spare].capacity);
        const uint8_t *onward = pipes_steps_from(analysis, state, place);
        possible |= search->me->pump;
        if (search->me->pump && search->me->end == spare)
            offer(search, place, pipes_move(PIPES_INSERT, 0, 0), gain, 1);
        else if (search->me->pump)
            offer(search, fixed_end, pipes_move(PIPES_GRAB, spare, 0), gain, onward[fixed_end] + 2);
        for (int store = 0; !search->me->pump && store < state->element_count; store++) {
            possible |= state->elements[store].stocked;
            if (state->elements[store].stocked)
                offer(search, store, pipes_move(PIPES_TAKE, 0, 0), gain, onward[store] + 2);
        }
    }
    return possible;
}

static bool leads_to_sink(const task_search *search, const pipes_pipe *pipe) {
    return attached_end(pipe) != PIPES_NONE &&
           search->position->analysis->uses[attached_end(pipe)] == PIPES_SINK;
}

static int worth_of_building(const task_search *search, int usual) {
    return search->position->building == PIPES_BUILD_FIRST ? URGENT_NEW_LINE : usual;
}

static void offer_to_attach(task_search *search) {
    const pipes_pipe *pipe = &pipes_in(search->state)[search->me->end];
    const int target = find_element_to_join(search, pipe, search->steps);
    if (target != PIPES_NONE)
        offer(search, target, pipes_move(PIPES_ATTACH, 0, 0), CARRIED_LINE * pipe->capacity, 0);
    else if (!leads_to_sink(search, pipe) ||
             !offer_to_tap(search, search->me->end, worth_of_building(search, CARRIED_LINE)))
        offer(search, search->me->place, pipes_move(PIPES_DROP, 0, 0), MINOR_GAIN, 0);
}

static void offer_new_lines(task_search *search) {
    const pipes_position *position = search->position;
    const int worth = worth_of_building(search, NEW_LINE);
    const int moves_left = (pipes_turns_left(position->level, search->state) - PAYBACK_TURNS) *
                           position->level->options[PIPES_ACTIONS] / position->level->seat_count;
    for (int i = 0; i < search->state->pipe_count; i++) {
        const pipes_pipe *pipe = &pipes_in(search->state)[i];
        const int fixed_end = attached_end(pipe);
        if (!pipes_has_free_end(pipe) || pipe->holder != PIPES_NONE || fixed_end == PIPES_NONE)
            continue;
        const uint8_t *onward = pipes_steps_from(position->analysis, search->state, fixed_end);
        const int target = find_element_to_join(search, pipe, onward);
        if (target == PIPES_NONE && leads_to_sink(search, pipe) && moves_left > TAPPING_MOVES)
            offer_to_tap(search, i, worth);
        else if (target != PIPES_NONE && search->steps[fixed_end] + onward[target] < moves_left)
            offer(search, fixed_end, pipes_move(PIPES_GRAB, i, 0),
                  worth * pipe->capacity *
                      (position->analysis->uses[fixed_end] == PIPES_SOURCE ? 2 : 1),
                  onward[target] + 1);
    }
}

ty_move ty_pipes_walk_to(const pipes_position *position, int place) {
    const pipes_state *state = position->state;
    const int here = state->players[state->seat].place;
    const uint8_t *steps = pipes_steps_from(position->analysis, state, place);
    ty_move best = pipes_move(PIPES_END, 0, 0);
    /* A step sideways is a way round someone; a step back is no better than waiting. */
    int least = pipes_may(position, best) ? 2 * steps[here] + (place != here) : INT32_MAX;
    uint8_t beside[PIPES_MAX_PORTS];
    for (int i = pipes_neighbours(state->elements, pipes_in(state), here, beside) - 1; i >= 0;
         i--) {
        const bool coated = pipes_is_pipe(beside[i]) && (pipe_on(state, beside[i])->greased > 0 ||
                                                         pipe_on(state, beside[i])->glued > 0);
        const int cost = 2 * steps[beside[i]] + coated;
        if (cost < least && pipes_may(position, pipes_move(PIPES_MOVE, beside[i], 0))) {
            best = pipes_move(PIPES_MOVE, beside[i], 0);
            least = cost;
        }
    }
    return least < INT32_MAX ? best : position->level->game->idle(position->level, &state->base);
}

/* With nothing to do, a plumber shadows the nearest saboteur, and a saboteur the nearest plumber.
 */
static int nearest_opponent(const task_search *search) {
    const ty_level *level = search->position->level;
    int nearest = search->me->place, least = PIPES_NO_ROUTE;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const int place = search->state->players[seat].place;
        if (level->seats[seat].team != search->team && search->steps[place] < least) {
            nearest = place;
            least = search->steps[place];
        }
    }
    return nearest;
}

ty_move ty_pipes_veteran_move(const pipes_position *position) {
    const pipes_state *state = position->state;
    task_search search = {position, state, &state->players[state->seat],
                          position->level->seats[state->seat].team};
    search.steps = pipes_steps_from(position->analysis, state, search.me->place);
    search.noise_seed = ty_rng_next(position->rng);
    const bool plumber = search.team == PIPES_PLUMBERS;
    for (int i = 0; i < position->analysis->line_count; i++)
        (plumber ? offer_repairs : offer_sabotage)(&search, &position->analysis->lines[i]);
    if (position->level->options[PIPES_EXTENDED])
        (plumber ? offer_glue : offer_grease)(&search);
    if (search.me->end != PIPES_NONE)
        offer_to_attach(&search);
    else if (plumber && position->building != PIPES_NEVER_BUILD)
        offer_new_lines(&search);

    if (search.best_score == 0)
        return ty_pipes_walk_to(position, nearest_opponent(&search));
    return search.best_place == search.me->place ? search.best_move
                                                 : ty_pipes_walk_to(position, search.best_place);
}
