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

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    const pipes_position position = survey(memory, question);
    answers[position.state->seat].slots[0] = ty_pipes_nearest_work(&position, GUESSWORK);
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

const ty_strategy *const ty_pipes_bots[] = {&rookie, &veteran, &ty_pipes_master, &ty_pipes_champion,
                                            NULL};
