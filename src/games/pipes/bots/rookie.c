/* The rookie: it repairs or punctures whatever is nearest. */
#include "games/pipes/bots/bots.h"

/* Whether a rookie sees work at a place. It doesn't ask if any water runs there. */
static bool needs_work(const pipes_state *state, int team, int place) {
    if (!pipes_is_pipe(place))
        return team == PIPES_PLUMBERS && place < state->element_count &&
               state->elements[place].broken;
    const pipes_pipe *pipe = &pipes_in(state)[pipes_pipe_at(place)];
    if (pipe->greased > 0 || (pipe->walker != PIPES_NONE && pipe->walker != state->seat))
        return false;
    return team == PIPES_PLUMBERS ? pipe->leaking : !pipe->leaking && pipe->patched == 0;
}

ty_move ty_pipes_nearest_work(const pipes_position *position, int guesswork) {
    const pipes_state *state = position->state;
    const int team = position->level->seats[state->seat].team;
    const int here = state->players[state->seat].place;
    const ty_move work = pipes_move(team == PIPES_PLUMBERS ? PIPES_REPAIR : PIPES_PUNCTURE, 0, 0);
    if (needs_work(state, team, here) && pipes_may(position, work))
        return work;

    const uint8_t *steps = pipes_steps_from(position->analysis, state, here);
    int nearest = here, least = PIPES_NO_ROUTE;
    for (int place = 0; place < pipes_place_of(state->pipe_count); place++) {
        if (place == here || !needs_work(state, team, place))
            continue;
        const int guess = steps[place] + ty_rng_below(position->rng, guesswork);
        if (guess < least) {
            nearest = place;
            least = guess;
        }
    }
    return ty_pipes_walk_to(position, nearest);
}
