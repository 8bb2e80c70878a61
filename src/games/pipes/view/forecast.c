/* Looking ahead on a copy of the state, for previews. Water involves no chance, so nothing here
 * gives away the future. */
#include "games/pipes/view/view.h"

typedef union largest_state {
    pipes_state state;
    char bytes[sizeof(pipes_state) + PIPES_MAX_ELEMENTS * sizeof(pipes_element) +
               PIPES_MAX_PIPES * sizeof(pipes_pipe)];
} largest_state;

pipes_flow ty_pipes_next_flow(const ty_frame *frame) {
    const pipes_state *now = pipes_state_of(frame->state);
    largest_state copy;
    ty_events events;
    events.count = 0;
    memcpy(&copy, now, frame->level->state_size);
    ty_pipes_flow(&copy.state, &events);
    pipes_flow flow = {copy.state.delivered - now->delivered, copy.state.spilled - now->spilled};
    for (int i = 0; i < events.count; i++) {
        const ty_event *event = &events.items[i];
        if (event->kind == PIPES_SPILLED || event->kind == PIPES_DELIVERED)
            flow.runs[pipes_pipe_at(event->subject)] = true;
        else if (event->kind == PIPES_DRAWN)
            flow.runs[now->elements[event->subject].in] = true;
    }
    return flow;
}

pipes_flow ty_pipes_forecast(const ty_frame *frame, ty_move move) {
    if (pipes_verb_of(move) == PIPES_END || pipes_verb_of(move) == PIPES_MOVE)
        return (pipes_flow){0};
    largest_state with, without;
    memcpy(&with, frame->state, frame->level->state_size);
    memcpy(&without, frame->state, frame->level->state_size);
    ty_turn turn;
    ty_turn_of(&turn, with.state.seat, move);
    with.state.actions_left = 2; /* so that the step doesn't end the turn */
    ty_step(frame->level, &with.state.base, &turn, NULL);
    for (int i = 0; i < PIPES_FORECAST_TURNS; i++) {
        ty_pipes_flow(&with.state, NULL);
        ty_pipes_flow(&without.state, NULL);
    }
    return (pipes_flow){with.state.delivered - without.state.delivered,
                        with.state.spilled - without.state.spilled};
}
