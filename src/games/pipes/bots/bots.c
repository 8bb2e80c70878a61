/* The rookie and the veteran. */
#include "games/pipes/bots/bots.h"

enum { GUESSWORK = 3 }; /* by how many moves a rookie misjudges a distance */

static void *create_analysis(const ty_level *level) {
    (void)level;
    return malloc(sizeof(pipes_analysis));
}

static pipes_position survey(pipes_analysis *analysis, const ty_question *question) {
    const pipes_state *state = pipes_state_of(question->state);
    ty_pipes_analyse(analysis, state);
    return (pipes_position){question->level, state, analysis, question->rng, PIPES_BUILD};
}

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

static ty_move rookie_move(const pipes_position *position) {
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
        const int guess = steps[place] + ty_rng_below(position->rng, GUESSWORK);
        if (guess < least) {
            nearest = place;
            least = guess;
        }
    }
    return ty_pipes_walk_to(position, nearest);
}

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    const pipes_position position = survey(memory, question);
    answers[position.state->seat].slots[0] = rookie_move(&position);
    return true;
}

static bool think_as_veteran(void *memory, const ty_question *question, ty_action *answers) {
    const pipes_position position = survey(memory, question);
    answers[position.state->seat].slots[0] = ty_pipes_veteran_move(&position);
    return true;
}

static const ty_strategy rookie = {"rookie", "repairs or punctures whatever is nearest",
                                   create_analysis, free, think_as_rookie};

static const ty_strategy veteran = {
    "veteran", "goes where the most water is at stake, turns pumps and lays new lines",
    create_analysis, free, think_as_veteran};

const ty_strategy *const ty_pipes_bots[] = {&rookie, &veteran, &ty_pipes_master, NULL};
