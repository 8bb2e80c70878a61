/* The master and the champion plan two moves at a time: which pairs are worth a look, and playing
 * the chosen one. */
#include "games/pipes/bots/bots.h"

static bool is_building(ty_move move) {
    const int verb = pipes_verb_of(move);
    return verb >= PIPES_DETACH && verb <= PIPES_INSERT;
}

/* Of a pump's many settings, those that matter take in water, or else reverse the present one. */
static bool is_useful_direction(const pipes_state *state, ty_move move) {
    const int here = state->players[state->seat].place;
    const pipes_element *pump = &state->elements[here];
    const int in = pipes_first_of(move), out = pipes_second_of(move);
    if (in == pump->in && out == pump->out)
        return false;
    const int source = pipes_other_end(&pipes_in(state)[in], here);
    return (source != PIPES_NONE && pipes_feeds(&state->elements[source], in)) ||
           (in == pump->out && out == pump->in);
}

int ty_pipes_sensible_moves(const ty_level *level, const pipes_state *state,
                            pipes_building building, ty_move *moves) {
    const int count = level->game->choices(level, &state->base, state->seat, 0, moves);
    const bool plumber = level->seats[state->seat].team == PIPES_PLUMBERS;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const int verb = pipes_verb_of(moves[i]);
        if ((verb == PIPES_DIRECT && !is_useful_direction(state, moves[i])) ||
            (verb == PIPES_PUNCTURE && plumber) ||
            (is_building(moves[i]) && building == PIPES_NEVER_BUILD))
            continue;
        moves[kept++] = moves[i];
    }
    return kept;
}

bool ty_pipes_undoes(const pipes_state *before, ty_move first, ty_move second) {
    const int first_verb = pipes_verb_of(first), second_verb = pipes_verb_of(second);
    return second == pipes_move(PIPES_MOVE, before->players[before->seat].place, 0) ||
           (first_verb == PIPES_DIRECT && second_verb == PIPES_DIRECT) ||
           ((first_verb == PIPES_GRAB || first_verb == PIPES_DETACH) &&
            (second_verb == PIPES_DROP || second_verb == PIPES_ATTACH)) ||
           (first_verb == PIPES_DROP && second_verb == PIPES_GRAB);
}

/* The game's own hash leaves out the generator. */
static uint64_t fingerprint(const ty_level *level, const ty_state *state) {
    return level->game->hash(level, state, 0);
}

pipes_follow_up ty_pipes_commit(const ty_question *question, const ty_move moves[2],
                                pipes_state *copy, ty_action *answers) {
    answers[copy->seat].slots[0] = moves[0];
    pipes_play(question->level, copy, moves[0]);
    return (pipes_follow_up){moves[1], fingerprint(question->level, &copy->base)};
}

bool ty_pipes_follow_up(const pipes_follow_up *follow_up, const ty_question *question,
                        ty_action *answers) {
    if (follow_up->move == NO_MOVE ||
        follow_up->position != fingerprint(question->level, question->state))
        return false;
    answers[pipes_state_of(question->state)->seat].slots[0] = follow_up->move;
    return true;
}
