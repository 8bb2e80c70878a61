/* The water's two phases. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_PIPES_WATER_H
#define TY_GAMES_PIPES_WATER_H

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

static inline void drain(pipes_state *state, ty_events *events) {
    pipes_pipe *pipes = pipes_to_change(state);
    for (int i = 0; i < state->pipe_count; i++) {
        pipes_pipe *pipe = &pipes[i];
        if (pipe->leaking || pipes_has_free_end(pipe)) {
            state->spilled += pipe->water;
            report(events, PIPES_SPILLED, pipes_place_of(i), pipe->water);
            pipe->water = 0;
        } else if (state->elements[pipe->ends[0]].kind == PIPES_CISTERN ||
                   state->elements[pipe->ends[1]].kind == PIPES_CISTERN) {
            state->delivered += pipe->water;
            report(events, PIPES_DELIVERED, pipes_place_of(i), pipe->water);
            pipe->water = 0;
        }
    }
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *pump = &state->elements[i];
        if (pump->in != PIPES_NONE && !pump->broken)
            report(events, PIPES_DRAWN, i, pour(&pipes[pump->in].water, &pump->water, pump->tank));
    }
}

static inline void fill(pipes_state *state, ty_events *events) {
    pipes_pipe *pipes = pipes_to_change(state);
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *pump = &state->elements[i];
        if (pump->out != PIPES_NONE && !pump->broken)
            report(events, PIPES_PUMPED, i,
                   pour(&pump->water, &pipes[pump->out].water, pipes[pump->out].capacity));
    }
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *spring = &state->elements[i];
        for (int port = 0; spring->kind == PIPES_SPRING && port < spring->pipe_count; port++) {
            pipes_pipe *pipe = &pipes[spring->pipes[port]];
            state->produced += pipe->capacity - pipe->water;
            report(events, PIPES_SPRUNG, pipes_place_of(spring->pipes[port]),
                   pipe->capacity - pipe->water);
            pipe->water = pipe->capacity;
        }
    }
}

static inline void flow(pipes_state *state, ty_events *events) {
    drain(state, events);
    fill(state, events);
}

#endif
