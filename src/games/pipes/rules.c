/* Starting and stepping a game. The actions are in step.h, and the water in water.h. */
#include "games/pipes/rules.h"

#include "games/pipes/step.h"

void ty_pipes_start(const ty_level *base, ty_state *game) {
    const pipes_level *level = pipes_level_of(base);
    pipes_state *state = (pipes_state *)game;
    state->round = 1;
    state->element_count = level->element_count;
    state->pipe_count = level->pipe_count;
    state->element_room = level->element_room;
    memcpy(state->elements, level->elements,
           (size_t)level->element_count * sizeof *level->elements);
    memcpy(pipes_to_change(state), level->pipes, (size_t)level->pipe_count * sizeof *level->pipes);
    for (int seat = 0; seat < base->seat_count; seat++)
        state->players[seat] = (pipes_player){.place = level->starts[seat], .end = PIPES_NONE};
    begin_turn(base, state, 0, NULL);
}

void ty_pipes_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
    pipes_step(base, game, turn, events);
}

void ty_pipes_flow(pipes_state *state, ty_events *events) { flow(state, events); }
