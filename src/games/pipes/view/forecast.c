/* Looking ahead on a copy of the state, for previews. Water involves no chance, so nothing here
 * gives away the future. */
#include "games/pipes/rules.h"
#include "games/pipes/view/view.h"

void ty_pipes_copy_state(const ty_frame *frame, pipes_any_state *copy) {
    memcpy(copy, frame->state, frame->level->state_size);
    ty_state_redact(&copy->state.base, 0);
}

static void add_flow(const pipes_state *state, const ty_events *events, pipes_flow *flow) {
    memset(flow->runs, 0, sizeof flow->runs);
    for (int i = 0; i < events->count; i++) {
        const ty_event *event = &events->items[i];
        const int pipe = pipes_pipe_at(event->subject);
        if (event->kind == PIPES_SPILLED) {
            flow->spilled += event->amount;
            flow->gains[event->subject] += event->amount;
            flow->runs[pipe] = true;
        } else if (event->kind == PIPES_DELIVERED) {
            const uint8_t *ends = pipes_in(state)[pipe].ends;
            flow->delivered += event->amount;
            flow->gains[ends[state->elements[ends[0]].kind != PIPES_CISTERN]] += event->amount;
            flow->runs[pipe] = true;
        } else if (event->kind == PIPES_DRAWN) {
            flow->runs[state->elements[event->subject].in] = true;
        }
    }
}

static pipes_flow flow_after(const ty_frame *frame, const ty_move *moves, int count, int turns) {
    pipes_any_state copy;
    pipes_flow flow = {0};
    ty_pipes_copy_state(frame, &copy);
    for (int i = 0; i < count; i++)
        ty_pipes_act(frame->level, &copy.state, moves[i], NULL);
    for (int turn = 0; turn < turns; turn++) {
        ty_events events;
        events.count = 0;
        ty_pipes_flow(&copy.state, &events);
        add_flow(&copy.state, &events, &flow);
    }
    return flow;
}

pipes_flow ty_pipes_next_flow(const ty_frame *frame) { return flow_after(frame, NULL, 0, 1); }

pipes_forecast ty_pipes_forecast(const ty_frame *frame, const ty_move *moves, int count) {
    return (pipes_forecast){flow_after(frame, moves, count, PIPES_FORECAST_TURNS),
                            flow_after(frame, NULL, 0, PIPES_FORECAST_TURNS)};
}
