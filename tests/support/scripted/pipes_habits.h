/* Habits in Pipes. Each walks to the nearest place where it has something to do. */
#ifndef TESTS_SUPPORT_SCRIPTED_PIPES_HABITS_H
#define TESTS_SUPPORT_SCRIPTED_PIPES_HABITS_H

#include "games/pipes/bots/bots.h"
#include "support/scripted/habits.h"

enum {
    REPAIR,
    REPAIR_AT_SPRINGS,
    DETACH_AT_SPRINGS,
    DETACH_LEAKS,
    LAY_PIPES,
    SKIP_PUMPS,
    RESTORE_PUMPS,
    SHUT_PUMPS,
    BLOCK_WHOLE_PIPES
};
enum {
    PUNCTURE,
    PUNCTURE_AT_SPRINGS,
    PUNCTURE_AT_CISTERNS,
    PUNCTURE_WIDEST,
    REVERSE_PUMPS,
    FEED_LEAKS,
    BLOCK_LEAKS,
    GREASE_LEAKS
};
enum { NOTHING_TO_DO = -1 };

static const char *const plumbers_habits[] = {
    "repair",     "repair-at-springs", "detach-at-springs", "detach-leaks",      "lay-pipes",
    "skip-pumps", "restore-pumps",     "shut-pumps",        "block-whole-pipes", NULL};
static const char *const saboteurs_habits[] = {
    "puncture",        "puncture-at-springs", "puncture-at-cisterns",
    "puncture-widest", "reverse-pumps",       "feed-leaks",
    "block-leaks",     "grease-leaks",        NULL};

static inline bool ends_on(const pipes_state *state, const pipes_pipe *pipe, int kind) {
    for (int end = 0; end < 2; end++)
        if (pipe->ends[end] != PIPES_NONE && state->elements[pipe->ends[end]].kind == kind)
            return true;
    return false;
}

static inline bool is_widest_at_a_spring(const pipes_state *state, const pipes_pipe *pipe) {
    for (const pipes_pipe *other = pipes_in(state); other < pipes_in(state) + state->pipe_count;
         other++)
        if (other->capacity > pipe->capacity && ends_on(state, other, PIPES_SPRING))
            return false;
    return ends_on(state, pipe, PIPES_SPRING);
}

static inline bool is_fed(const pipes_state *state, int pipe, int element) {
    const int source = pipes_other_end(&pipes_in(state)[pipe], element);
    return source != PIPES_NONE && pipes_feeds(&state->elements[source], pipe);
}

static inline bool plumber_wants(const pipes_state *state, int habit, int place, ty_move move) {
    const pipes_pipe *pipes = pipes_in(state);
    const int verb = pipes_verb_of(move), first = pipes_first_of(move),
              second = pipes_second_of(move);
    if (pipes_is_pipe(place)) {
        const pipes_pipe *pipe = &pipes[pipes_pipe_at(place)];
        if (habit == BLOCK_WHOLE_PIPES)
            return verb == PIPES_END && !pipe->leaking && is_widest_at_a_spring(state, pipe);
        return verb == PIPES_REPAIR && (habit == REPAIR || (habit == REPAIR_AT_SPRINGS &&
                                                            ends_on(state, pipe, PIPES_SPRING)));
    }
    const pipes_element *here = &state->elements[place];
    const int held = state->players[state->seat].end;
    switch (verb) {
    case PIPES_REPAIR:
        return habit == REPAIR || habit == RESTORE_PUMPS;
    case PIPES_DETACH:
        if (habit == SKIP_PUMPS)
            return here->kind == PIPES_PUMP && ends_on(state, &pipes[first], PIPES_SPRING);
        return here->kind == PIPES_SPRING &&
               (habit == DETACH_AT_SPRINGS || (habit == DETACH_LEAKS && pipes[first].leaking));
    case PIPES_DROP:
        return habit == DETACH_AT_SPRINGS || habit == DETACH_LEAKS;
    case PIPES_GRAB:
        return habit == LAY_PIPES && here->kind == PIPES_CISTERN && !pipes[first].leaking;
    case PIPES_ATTACH:
        return (habit == LAY_PIPES || habit == SKIP_PUMPS) &&
               here->kind ==
                   (ends_on(state, &pipes[held], PIPES_SPRING) ? PIPES_CISTERN : PIPES_SPRING);
    case PIPES_DIRECT:
        if (habit == SHUT_PUMPS)
            return first == here->out && second == here->in && is_fed(state, second, place) &&
                   pipes_spills(&pipes[first]);
        return habit == RESTORE_PUMPS && is_fed(state, first, place) &&
               !pipes_spills(&pipes[second]) && ends_on(state, &pipes[second], PIPES_CISTERN) &&
               (here->in == PIPES_NONE || here->out == PIPES_NONE ||
                !is_fed(state, here->in, place) || pipes_spills(&pipes[here->out]));
    default:
        return false;
    }
}

static inline bool saboteur_wants(const pipes_state *state, int habit, int place, ty_move move) {
    const pipes_pipe *pipes = pipes_in(state);
    const int verb = pipes_verb_of(move), in = pipes_first_of(move), out = pipes_second_of(move);
    if (!pipes_is_pipe(place)) {
        const pipes_element *pump = &state->elements[place];
        if (verb != PIPES_DIRECT || (pump->out != PIPES_NONE && pipes_spills(&pipes[pump->out])))
            return false;
        if (habit == REVERSE_PUMPS)
            return in == pump->out && out == pump->in && is_fed(state, out, place);
        return habit == FEED_LEAKS && is_fed(state, in, place) && pipes_spills(&pipes[out]);
    }
    const pipes_pipe *pipe = &pipes[pipes_pipe_at(place)];
    if (verb == PIPES_PUNCTURE)
        return habit == PUNCTURE ||
               (habit == PUNCTURE_AT_SPRINGS && ends_on(state, pipe, PIPES_SPRING)) ||
               (habit == PUNCTURE_AT_CISTERNS && ends_on(state, pipe, PIPES_CISTERN)) ||
               ((habit == PUNCTURE_WIDEST || habit == BLOCK_LEAKS) &&
                is_widest_at_a_spring(state, pipe));
    return pipe->leaking &&
           ((habit == GREASE_LEAKS && verb == PIPES_GREASE) ||
            (habit == BLOCK_LEAKS && verb == PIPES_END && is_widest_at_a_spring(state, pipe)));
}

/* What the seat in turn would do on a place. It is put there in `copy`, to ask the rules. */
static inline ty_move work_at(const ty_level *level, pipes_state *copy, int habit, int place) {
    const bool is_plumber = level->seats[copy->seat].team == PIPES_PLUMBERS;
    ty_move moves[PIPES_MAX_CHOICES];
    copy->players[copy->seat].place = place;
    const int count = level->game->choices(level, &copy->base, copy->seat, 0, moves);
    for (int i = 0; i < count; i++)
        if ((is_plumber ? plumber_wants : saboteur_wants)(copy, habit, place, moves[i]))
            return moves[i];
    return NOTHING_TO_DO;
}

static inline bool is_taken_by_friend(const ty_level *level, const pipes_state *state, int place) {
    const int walker = pipes_in(state)[pipes_pipe_at(place)].walker;
    return walker != PIPES_NONE && level->seats[walker].team == level->seats[state->seat].team;
}

/* With nothing to do, a player waits at the nearest spring. */
static inline int nearest_spring(const pipes_state *state, const uint8_t *steps) {
    int nearest = PIPES_NONE;
    for (int i = 0; i < state->element_count; i++)
        if (state->elements[i].kind == PIPES_SPRING &&
            (nearest == PIPES_NONE || steps[i] < steps[nearest]))
            nearest = i;
    return nearest;
}

static inline bool act_in_pipes(const ty_level *level, const ty_state *game, int seat, int habit,
                                ty_rng *rng, ty_action *action) {
    static pipes_analysis analysis;
    static _Alignas(pipes_state) char bytes[sizeof(pipes_state) + sizeof(pipes_level)];
    const pipes_state *state = pipes_state_of(game);
    pipes_state *copy = (pipes_state *)bytes;
    const pipes_position position = {level, state, &analysis, rng};
    const int here = state->players[seat].place, places = pipes_place_of(state->pipe_count);
    ty_pipes_analyse(&analysis, state);
    ty_state_copy(level, &copy->base, game);
    copy->must_leave = PIPES_NONE;
    const uint8_t *steps = pipes_steps_from(&analysis, state, here);
    int goal = nearest_spring(state, steps), least = PIPES_NO_ROUTE;
    ty_move work = NOTHING_TO_DO;
    for (int i = 0, first = ty_rng_below(rng, places); i < places; i++) {
        const int place = (first + i) % places;
        if (!pipes_exists(state, place) || steps[place] >= least ||
            (pipes_is_pipe(place) && place != here && is_taken_by_friend(level, state, place)))
            continue;
        const ty_move move = work_at(level, copy, habit, place);
        if (move != NOTHING_TO_DO) {
            goal = place;
            least = steps[place];
            work = move;
        }
    }
    const bool works_now = goal == here && work != NOTHING_TO_DO && pipes_may(&position, work);
    action->slots[0] = works_now ? work : ty_pipes_walk_to(&position, goal);
    return work != NOTHING_TO_DO;
}

static inline int lead_in_pipes(const ty_level *level, const ty_state *state) {
    (void)level;
    return (int)(pipes_state_of(state)->delivered - pipes_state_of(state)->spilled);
}

static const game_habits pipes_habits = {
    {plumbers_habits, saboteurs_habits}, act_in_pipes, lead_in_pipes};

#endif
