/* The water's two phases. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_PIPES_WATER_H
#define TY_GAMES_PIPES_WATER_H

#include "base/bits.h"
#include "games/pipes/pipes.h"

static inline void report(ty_events *events, int kind, int place, int amount) {
    if (amount > 0)
        ty_report(events, (ty_event){kind, -1, .subject = place, .amount = amount});
}

/* Moves what fits, and returns how much that was. */
static inline int pour(int16_t *from, int16_t *to, int room) {
    const int amount = ty_min(*from, room - *to);
    *from -= amount;
    *to += amount;
    return amount;
}

/* The elements that move water in a turn, a bit each. Sorting them out in one go is quicker than
 * asking each of them in every phase, since the answers are hard to predict. */
typedef struct movers {
    uint64_t springs, cisterns, drawing, pumping;
} movers;

static inline movers find_movers(const pipes_state *state) {
    movers found = {0};
    for (int i = state->element_count - 1; i >= 0; i--) {
        const pipes_element *element = &state->elements[i];
        found.springs = 2 * found.springs + (element->kind == PIPES_SPRING);
        found.cisterns = 2 * found.cisterns + (element->kind == PIPES_CISTERN);
        found.drawing = 2 * found.drawing + ((element->in != PIPES_NONE) & !element->broken);
        found.pumping = 2 * found.pumping + ((element->out != PIPES_NONE) & !element->broken);
    }
    return found;
}

static inline void drain(pipes_state *state, movers left, ty_events *events) {
    pipes_pipe *pipes = pipes_to_change(state);
    int spilled = 0, delivered = 0;
    for (int i = 0, count = state->pipe_count; i < count; i++) {
        const bool has_free_end = pipes_has_free_end(&pipes[i]);
        const int lost = (pipes[i].leaking | has_free_end) * pipes[i].water;
        pipes[i].water -= lost;
        spilled += lost;
        report(events, PIPES_SPILLED, pipes_place_of(i), lost);
    }
    for (; left.cisterns; left.cisterns &= left.cisterns - 1) {
        const pipes_element *cistern = &state->elements[ty_lowest_bit(left.cisterns)];
        for (int port = 0; port < cistern->pipe_count; port++) {
            pipes_pipe *pipe = &pipes[cistern->pipes[port]];
            delivered += pipe->water;
            report(events, PIPES_DELIVERED, pipes_place_of(cistern->pipes[port]), pipe->water);
            pipe->water = 0;
        }
    }
    for (; left.drawing; left.drawing &= left.drawing - 1) {
        const int i = ty_lowest_bit(left.drawing);
        pipes_element *pump = &state->elements[i];
        report(events, PIPES_DRAWN, i, pour(&pipes[pump->in].water, &pump->water, pump->tank));
    }
    state->spilled += spilled;
    state->delivered += delivered;
}

static inline void fill(pipes_state *state, movers left, ty_events *events) {
    pipes_pipe *pipes = pipes_to_change(state);
    for (; left.pumping; left.pumping &= left.pumping - 1) {
        const int i = ty_lowest_bit(left.pumping);
        pipes_element *pump = &state->elements[i];
        report(events, PIPES_PUMPED, i,
               pour(&pump->water, &pipes[pump->out].water, pipes[pump->out].capacity));
    }
    for (; left.springs; left.springs &= left.springs - 1) {
        const pipes_element *spring = &state->elements[ty_lowest_bit(left.springs)];
        for (int port = 0; port < spring->pipe_count; port++) {
            pipes_pipe *pipe = &pipes[spring->pipes[port]];
            state->produced += pipe->capacity - pipe->water;
            report(events, PIPES_SPRUNG, pipes_place_of(spring->pipes[port]),
                   pipe->capacity - pipe->water);
            pipe->water = pipe->capacity;
        }
    }
}

static inline void flow(pipes_state *state, ty_events *events) {
    const movers found = find_movers(state);
    drain(state, found, events);
    fill(state, found, events);
}

#endif
