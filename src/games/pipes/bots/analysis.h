/* The bots' picture of a network: how far apart its places are, and how the water ought to run. */
#ifndef TY_GAMES_PIPES_BOTS_ANALYSIS_H
#define TY_GAMES_PIPES_BOTS_ANALYSIS_H

#include "games/pipes/pipes.h"

/* A spring's pipe and the way on from it: pipe, pump, pipe and so on, as places. A pump has one
 * input and one output, so lines never share anything. One that can't reach a cistern is just its
 * first pipe. */
typedef struct pipes_line {
    uint8_t first, length; /* in the analysis's `stops` */
    bool complete;
    int16_t rate; /* units a turn through its narrowest part */
} pipes_line;

/* What a new pipe could do at an element: one from a source to a sink makes a new line. */
typedef enum pipes_use { PIPES_NO_USE, PIPES_SOURCE, PIPES_SINK } pipes_use;

/* It holds until a pipe is made, cut, attached or detached. */
typedef struct pipes_analysis {
    int line_count, stop_count;
    pipes_line lines[PIPES_MAX_PIPES];
    uint8_t stops[PIPES_PLACES];
    bool in_line[PIPES_PLACES];
    uint8_t uses[PIPES_MAX_ELEMENTS];
    bool measured[PIPES_PLACES]; /* which rows of `steps` have been worked out */
    uint8_t steps[PIPES_PLACES][PIPES_PLACES];
} pipes_analysis;

void ty_pipes_analyse(pipes_analysis *analysis, const pipes_state *state);
/* The same, but it keeps the distances. They hold for as long as every pipe has the same ends. */
void ty_pipes_plan_lines(pipes_analysis *analysis, const pipes_state *state);

/* The moves from a place to each of the others, or PIPES_NO_ROUTE, with nobody in the way. */
static inline const uint8_t *pipes_steps_from(pipes_analysis *analysis, const pipes_state *state,
                                              int from) {
    if (!analysis->measured[from])
        ty_pipes_flood(state->elements, pipes_in(state), from, PIPES_NONE, analysis->steps[from]);
    analysis->measured[from] = true;
    return analysis->steps[from];
}

/* `stop` points at a pump in a line, between its pipes. */
static inline bool pipes_is_misdirected(const pipes_state *state, const uint8_t *stop) {
    const pipes_element *pump = &state->elements[*stop];
    return pump->in != pipes_pipe_at(stop[-1]) || pump->out != pipes_pipe_at(stop[1]);
}

/* What becomes of the water that a spring sends into one of its pipes, as things stand. */
typedef struct pipes_stream {
    int net_rate;  /* units a turn: above 0 if they are delivered, and below if they spill */
    int last_pipe; /* that they reach */
} pipes_stream;

pipes_stream ty_pipes_follow_water(const pipes_state *state, int spring, int pipe);

/* Units delivered less units spilled in each turn, once the flow has settled as things stand. */
int ty_pipes_net_rate(const pipes_state *state);

#endif
