/* What holds in every state. */
#include "games/pipes/rules.h"

static const char *audit_element(const pipes_state *state, int index) {
    const pipes_element *element = &state->elements[index];
    const pipes_pipe *pipes = pipes_in(state);
    int attached = 0;
    for (int pipe = 0; pipe < state->pipe_count; pipe++)
        if (pipes_joins(&pipes[pipe], index) &&
            (attached == element->pipe_count || element->pipes[attached++] != pipe))
            return "an element doesn't list one of its pipes";
    if (attached != element->pipe_count || attached > element->ports)
        return "an element has too many pipes";
    if ((element->in != PIPES_NONE &&
         (element->in == element->out || !pipes_joins(&pipes[element->in], index))) ||
        (element->out != PIPES_NONE && !pipes_joins(&pipes[element->out], index)))
        return "a pump is directed to a pipe that it doesn't have";
    return element->water >= 0 && element->water <= element->tank ? NULL : "a tank overflows";
}

static const char *audit_pipe(const pipes_state *state, int index) {
    const pipes_pipe *pipe = &pipes_in(state)[index];
    if (pipes_is_carried_whole(pipe) && (pipe->holder == PIPES_NONE || pipe->walker != PIPES_NONE))
        return "a pipe is lost in the desert";
    if (pipe->holder != PIPES_NONE &&
        (!pipes_has_free_end(pipe) || state->players[pipe->holder].end != index))
        return "a pipe's end is in the wrong hand";
    if (pipe->walker != PIPES_NONE && state->players[pipe->walker].place != pipes_place_of(index))
        return "a pipe is taken by someone who is elsewhere";
    return pipe->water >= 0 && pipe->water <= pipe->capacity ? NULL : "a pipe overflows";
}

static const char *audit_player(const pipes_state *state, int seat) {
    const pipes_player *player = &state->players[seat];
    if (pipes_is_pipe(player->place) &&
        pipes_in(state)[pipes_pipe_at(player->place)].walker != seat)
        return "two players share a pipe";
    if (player->end != PIPES_NONE && pipes_in(state)[player->end].holder != seat)
        return "two players hold one end";
    if (player->stuck && seat == state->seat && pipes_place_of(state->must_leave) == player->place)
        return "a stuck player is made to leave";
    return NULL;
}

const char *ty_pipes_audit(const ty_level *base, const ty_state *any_state,
                           const ty_state *before) {
    const pipes_state *state = pipes_state_of(any_state);
    const char *fault = NULL;
    int64_t water = state->delivered + state->spilled;
    for (int i = 0; i < state->element_count && !fault; i++) {
        fault = audit_element(state, i);
        water += state->elements[i].water;
    }
    for (int i = 0; i < state->pipe_count && !fault; i++) {
        fault = audit_pipe(state, i);
        water += pipes_in(state)[i].water;
    }
    for (int seat = 0; seat < base->seat_count && !fault; seat++)
        fault = audit_player(state, seat);
    if (!fault && water != state->produced)
        fault = "water is not conserved";
    if (!fault && before &&
        (state->delivered < pipes_state_of(before)->delivered ||
         state->spilled < pipes_state_of(before)->spilled))
        fault = "a score fell";
    return fault;
}
