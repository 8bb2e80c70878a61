/* Quicker copies of the two parts of the rules that a batch spends most time in: which picks are
 * legal (legal.c), and the water (rules.c). They avoid branches, which random play makes hard to
 * predict. tests/unit/test_batch.c holds them equal to the plain ones. */
#ifndef TY_GAMES_PIPES_TRAINING_QUICK_RULES_H
#define TY_GAMES_PIPES_TRAINING_QUICK_RULES_H

#include "base/bits.h"
#include "engine/batch_parts.h"
#include "games/pipes/rules.h"

enum { PORTS = PIPES_MAX_PORTS };

/* After `end`, the picks come in groups of eight: a word of the mask each. They name pipes by their
 * port at the element underfoot, so they mean the same on every level. */
enum { END_PICK, FIRST_GROUP };
enum { MOVES, PLAIN_VERBS, DETACHES, GRABS, DIRECTS, GROUPS = DIRECTS + PORTS };
enum { PICKS = FIRST_GROUP + GROUPS * PORTS };
enum { PUNCTURE, REPAIR, ATTACH, DROP, TAKE, INSERT, GREASE, GLUE }; /* the plain verbs */

/* The elements, a bit each, that have a route to `here` besides any one of its pipes. */
static inline uint64_t find_looped(const pipes_state *state, int here) {
    const pipes_pipe *pipes = pipes_in(state);
    const pipes_element *element = &state->elements[here];
    uint64_t neighbours[PIPES_MAX_ELEMENTS];
    memset(neighbours, 0, state->element_room * sizeof *neighbours);
    for (int i = 0; i < state->pipe_count; i++) {
        const uint64_t joins = (pipes[i].ends[0] | pipes[i].ends[1]) != PIPES_NONE;
        const uint64_t a = pipes[i].ends[0] & -joins, b = pipes[i].ends[1] & -joins;
        neighbours[a] |= joins << b;
        neighbours[b] |= joins << a;
    }
    uint64_t looped = 0, seen = 0;
    for (int port = 0; port < element->pipe_count; port++) {
        const int end = pipes_other_end(&pipes[element->pipes[port]], here);
        const uint64_t other = (uint64_t)(end != PIPES_NONE) << end % PIPES_MAX_ELEMENTS;
        looped |= seen & other; /* two pipes side by side */
        seen |= other;
    }
    /* Neighbours that reach each other without coming through here lie on a loop with it. */
    for (uint64_t left = seen; left & (left - 1);) {
        uint64_t waiting = left & -left, reached = waiting | UINT64_C(1) << here;
        while (waiting && (left & ~reached)) {
            const uint64_t found = neighbours[ty_lowest_bit(waiting)] & ~reached;
            waiting = (waiting & (waiting - 1)) | found;
            reached |= found;
        }
        const uint64_t together = left & reached;
        looped |= (together & (together - 1)) ? together : 0;
        left &= ~reached;
    }
    return looped;
}

static inline bool may_drop(const pipes_state *state, const pipes_player *player) {
    return player->end != PIPES_NONE && !pipes_is_carried_whole(&pipes_in(state)[player->end]);
}

static inline void mask_at_element(const ty_level *level, const pipes_state *state, int8_t *mask) {
    const pipes_player *player = &state->players[state->seat];
    const pipes_element *element = &state->elements[player->place];
    const bool plumber = level->seats[state->seat].team == PIPES_PLUMBERS;
    const bool extended = level->options[PIPES_EXTENDED],
               has_hand = plumber & (player->end == PIPES_NONE);
    const uint64_t looped = has_hand && level->options[PIPES_KEEP_CONNECTED]
                                ? find_looped(state, player->place)
                                : UINT64_MAX;
    const unsigned outputs = (element->kind == PIPES_PUMP) * ((1U << element->pipe_count) - 1);
    int8_t *groups = mask + FIRST_GROUP, *verbs = groups + PLAIN_VERBS * PORTS;
    bool holds_one_here = false;
    for (int port = 0; port < element->pipe_count; port++) {
        const int index = element->pipes[port];
        const pipes_pipe *pipe = &pipes_in(state)[index];
        const int far_end = pipes_other_end(pipe, player->place);
        const bool held = index == player->end, vacant = pipe->walker == PIPES_NONE;
        const bool joined = far_end != PIPES_NONE;
        const bool may_grab = has_hand & !joined & (pipe->holder == PIPES_NONE);
        const bool has_route = (looped >> far_end % PIPES_MAX_ELEMENTS) & 1;
        holds_one_here |= held;
        groups[MOVES * PORTS + port] =
            !player->stuck & vacant & !held & (index != state->must_leave);
        groups[DETACHES * PORTS + port] =
            (has_hand & joined & has_route) | (extended & vacant & (may_grab | held));
        groups[GRABS * PORTS + port] = may_grab;
        ty_put_word(groups + (DIRECTS + port) * PORTS, ty_spread_bits(outputs & ~(1U << port)));
    }
    mask[END_PICK] = true;
    verbs[REPAIR] = plumber & element->broken;
    verbs[ATTACH] =
        (player->end != PIPES_NONE) & !holds_one_here & (element->pipe_count < element->ports);
    verbs[DROP] = may_drop(state, player);
    verbs[TAKE] = plumber & !player->pump & element->stocked;
}

static inline void mask_on_pipe(const ty_level *level, const pipes_state *state, int8_t *mask) {
    const pipes_player *player = &state->players[state->seat];
    const pipes_pipe *pipe = &pipes_in(state)[pipes_pipe_at(player->place)];
    const bool plumber = level->seats[state->seat].team == PIPES_PLUMBERS;
    const bool extended = level->options[PIPES_EXTENDED];
    const bool may_stay = state->must_leave != pipes_pipe_at(player->place);
    const bool may_work = may_stay | (state->actions_left > 1);
    const bool has_room = state->element_count < pipes_level_of(level)->element_room &&
                          state->pipe_count < pipes_level_of(level)->pipe_room;
    int8_t *groups = mask + FIRST_GROUP, *verbs = groups + PLAIN_VERBS * PORTS;
    mask[END_PICK] = may_stay;
    for (int end = 0; end < 2; end++)
        groups[MOVES * PORTS + end] = !player->stuck & (pipe->ends[end] != PIPES_NONE);
    verbs[PUNCTURE] = may_work & (!plumber | extended) & !pipe->leaking & !pipe->patched;
    verbs[REPAIR] = may_work & plumber & pipe->leaking;
    verbs[DROP] = may_work & may_drop(state, player);
    verbs[INSERT] = player->pump & !pipes_has_free_end(pipe) & !player->stuck & has_room;
    verbs[GLUE] = may_work & extended & !pipe->greased & !pipe->glued;
    verbs[GREASE] = verbs[GLUE] & !plumber;
}

static inline void pour(int16_t *from, int16_t *to, int room) {
    const int amount = ty_min(*from, room - *to);
    *from -= amount;
    *to += amount;
}

/* It sorts the elements into sets first, a bit each, so that no phase has to ask them again. */
static inline void flow_quickly(pipes_state *state) {
    pipes_pipe *pipes = pipes_to_change(state);
    uint64_t springs = 0, cisterns = 0, drawing = 0, pumping = 0;
    for (int i = state->element_count - 1; i >= 0; i--) {
        const pipes_element *element = &state->elements[i];
        springs = 2 * springs + (element->kind == PIPES_SPRING);
        cisterns = 2 * cisterns + (element->kind == PIPES_CISTERN);
        drawing = 2 * drawing + ((element->in != PIPES_NONE) & !element->broken);
        pumping = 2 * pumping + ((element->out != PIPES_NONE) & !element->broken);
    }
    int spilled = 0, delivered = 0, produced = 0;
    for (int i = 0, count = state->pipe_count; i < count; i++) {
        const bool has_free_end = (pipes[i].ends[0] | pipes[i].ends[1]) == PIPES_NONE;
        const int lost = (pipes[i].leaking | has_free_end) * pipes[i].water;
        pipes[i].water -= lost;
        spilled += lost;
    }
    for (; cisterns; cisterns &= cisterns - 1) {
        const pipes_element *cistern = &state->elements[ty_lowest_bit(cisterns)];
        for (int port = 0; port < cistern->pipe_count; port++) {
            delivered += pipes[cistern->pipes[port]].water;
            pipes[cistern->pipes[port]].water = 0;
        }
    }
    for (; drawing; drawing &= drawing - 1) {
        pipes_element *pump = &state->elements[ty_lowest_bit(drawing)];
        pour(&pipes[pump->in].water, &pump->water, pump->tank);
    }
    for (; pumping; pumping &= pumping - 1) {
        pipes_element *pump = &state->elements[ty_lowest_bit(pumping)];
        pour(&pump->water, &pipes[pump->out].water, pipes[pump->out].capacity);
    }
    for (; springs; springs &= springs - 1) {
        const pipes_element *spring = &state->elements[ty_lowest_bit(springs)];
        for (int port = 0; port < spring->pipe_count; port++) {
            pipes_pipe *pipe = &pipes[spring->pipes[port]];
            produced += pipe->capacity - pipe->water;
            pipe->water = pipe->capacity;
        }
    }
    state->spilled += spilled;
    state->delivered += delivered;
    state->produced += produced;
}

#endif
