#include "games/pipes/bots/analysis.h"

/* Pumps from a spring's pipe to a cistern, each with the pipe that leaves it. */
typedef struct pump_route {
    int length;
    uint8_t pumps[PIPES_MAX_ELEMENTS], outs[PIPES_MAX_ELEMENTS];
} pump_route;

/* Lines that already run are kept. The rest first try not to take a pump that another spring's
 * pipe may need. */
enum planning_pass { AS_DIRECTED, SPARING_OTHERS, ANYHOW, GIVING_UP, PASSES };

static int far_end(const pipes_state *state, int pipe, int element) {
    return pipes_other_end(&pipes_in(state)[pipe], element);
}

static bool is_kind(const pipes_state *state, int element, enum pipes_kind kind) {
    return element != PIPES_NONE && state->elements[element].kind == kind;
}

static bool is_next_to(const pipes_state *state, int element, enum pipes_kind kind) {
    for (int i = 0; i < state->elements[element].pipe_count; i++)
        if (is_kind(state, far_end(state, state->elements[element].pipes[i], element), kind))
            return true;
    return false;
}

static bool follow_directions(const pipes_analysis *analysis, const pipes_state *state, int pipe,
                              int at, pump_route *route) {
    /* A pump has one input, so this can't come back to a pump that it has passed. */
    while (is_kind(state, at, PIPES_PUMP)) {
        const pipes_element *pump = &state->elements[at];
        if (analysis->in_line[at] || pump->in != pipe || pump->out == PIPES_NONE)
            return false;
        pipe = pump->out;
        route->pumps[route->length] = (uint8_t)at;
        route->outs[route->length++] = (uint8_t)pipe;
        at = far_end(state, pipe, at);
    }
    return is_kind(state, at, PIPES_CISTERN);
}

/* Writes out the route that ends by leaving `last` through `out`. */
static void trace_back(const pipes_state *state, const uint8_t *came_by, int first, int last,
                       int out, pump_route *route) {
    route->length = 1;
    for (int at = last; at != first; at = far_end(state, came_by[at], at))
        route->length++;
    for (int i = route->length - 1, at = last; i >= 0; i--) {
        route->pumps[i] = (uint8_t)at;
        route->outs[i] = (uint8_t)out;
        out = came_by[at];
        at = far_end(state, out, at);
    }
}

/* The way through the fewest unused pumps. */
static bool find_route(const pipes_analysis *analysis, const pipes_state *state, int pipe,
                       int first, bool sparing, pump_route *route) {
    if (!is_kind(state, first, PIPES_PUMP) || analysis->in_line[first])
        return false;
    uint8_t came_by[PIPES_MAX_ELEMENTS], queue[PIPES_MAX_ELEMENTS] = {(uint8_t)first};
    memset(came_by, PIPES_NONE, sizeof came_by);
    came_by[first] = (uint8_t)pipe;
    for (int next = 0, count = 1; next < count; next++) {
        const int at = queue[next];
        for (int i = 0; i < state->elements[at].pipe_count; i++) {
            const int out = state->elements[at].pipes[i], to = far_end(state, out, at);
            if (is_kind(state, to, PIPES_CISTERN)) {
                trace_back(state, came_by, first, at, out, route);
                return true;
            }
            if (is_kind(state, to, PIPES_PUMP) && came_by[to] == PIPES_NONE &&
                !analysis->in_line[to] && !(sparing && is_next_to(state, to, PIPES_SPRING))) {
                came_by[to] = (uint8_t)out;
                queue[count++] = (uint8_t)to;
            }
        }
    }
    return false;
}

/* If the last pump has several pipes to cisterns, goes round a leak, or else takes the widest. */
static void choose_outlet(const pipes_state *state, pump_route *route) {
    const int last = route->pumps[route->length - 1];
    uint8_t *outlet = &route->outs[route->length - 1];
    for (int i = 0; i < state->elements[last].pipe_count; i++) {
        const int pipe = state->elements[last].pipes[i];
        const pipes_pipe *other = &pipes_in(state)[pipe], *chosen = &pipes_in(state)[*outlet];
        if (is_kind(state, far_end(state, pipe, last), PIPES_CISTERN) && !other->leaking &&
            (chosen->leaking || other->capacity > chosen->capacity))
            *outlet = (uint8_t)pipe;
    }
}

static void add_stop(pipes_analysis *analysis, pipes_line *line, int place, int room) {
    analysis->stops[analysis->stop_count++] = (uint8_t)place;
    analysis->in_line[place] = true;
    line->length++;
    line->rate = (int16_t)ty_min(line->rate, room);
}

static void plan_line(pipes_analysis *analysis, const pipes_state *state, int spring, int pipe,
                      enum planning_pass pass) {
    const int first = far_end(state, pipe, spring);
    pump_route route;
    route.length = 0;
    if (pass == AS_DIRECTED && !follow_directions(analysis, state, pipe, first, &route))
        return;
    if ((pass == SPARING_OTHERS || pass == ANYHOW) &&
        !find_route(analysis, state, pipe, first, pass == SPARING_OTHERS, &route))
        return;
    if (route.length > 0)
        choose_outlet(state, &route);

    pipes_line *line = &analysis->lines[analysis->line_count++];
    *line = (pipes_line){(uint8_t)analysis->stop_count, 0, pass != GIVING_UP, PIPES_MAX_VOLUME};
    add_stop(analysis, line, pipes_place_of(pipe), pipes_in(state)[pipe].capacity);
    for (int i = 0; i < route.length; i++) {
        add_stop(analysis, line, route.pumps[i], state->elements[route.pumps[i]].tank);
        add_stop(analysis, line, pipes_place_of(route.outs[i]),
                 pipes_in(state)[route.outs[i]].capacity);
    }
}

static pipes_use use_of(const pipes_analysis *analysis, const pipes_state *state, int element) {
    if (!is_kind(state, element, PIPES_PUMP))
        return is_kind(state, element, PIPES_SPRING) ? PIPES_SOURCE : PIPES_SINK;
    if (analysis->in_line[element])
        return PIPES_NO_USE;
    if (is_next_to(state, element, PIPES_SPRING))
        return PIPES_SOURCE;
    return is_next_to(state, element, PIPES_CISTERN) ? PIPES_SINK : PIPES_NO_USE;
}

void ty_pipes_plan_lines(pipes_analysis *analysis, const pipes_state *state) {
    analysis->line_count = analysis->stop_count = 0;
    memset(analysis->in_line, 0, sizeof analysis->in_line);
    for (int pass = 0; pass < PASSES; pass++)
        for (int spring = 0; spring < state->element_count; spring++) {
            const pipes_element *element = &state->elements[spring];
            for (int i = 0; element->kind == PIPES_SPRING && i < element->pipe_count; i++)
                if (!analysis->in_line[pipes_place_of(element->pipes[i])])
                    plan_line(analysis, state, spring, element->pipes[i], pass);
        }
    for (int element = 0; element < state->element_count; element++)
        analysis->uses[element] = (uint8_t)use_of(analysis, state, element);
}

void ty_pipes_analyse(pipes_analysis *analysis, const pipes_state *state) {
    memset(analysis->measured, 0, sizeof analysis->measured);
    ty_pipes_plan_lines(analysis, state);
}

pipes_stream ty_pipes_follow_water(const pipes_state *state, int spring, int pipe) {
    for (int at = spring, rate = PIPES_MAX_VOLUME;;) {
        const pipes_pipe *through = &pipes_in(state)[pipe];
        rate = ty_min(rate, through->capacity);
        if (pipes_spills(through))
            return (pipes_stream){-rate, pipe};
        at = pipes_other_end(through, at);
        const pipes_element *next = &state->elements[at];
        if (next->kind == PIPES_CISTERN)
            return (pipes_stream){rate, pipe};
        if (next->kind != PIPES_PUMP || next->broken || next->in != pipe || next->out == PIPES_NONE)
            return (pipes_stream){0, pipe};
        rate = ty_min(rate, next->tank);
        pipe = next->out;
    }
}

int ty_pipes_net_rate(const pipes_state *state) {
    int net = 0;
    for (int spring = 0; spring < state->element_count; spring++) {
        const pipes_element *element = &state->elements[spring];
        for (int i = 0; element->kind == PIPES_SPRING && i < element->pipe_count; i++)
            net += ty_pipes_follow_water(state, spring, element->pipes[i]).net_rate;
    }
    return net;
}
