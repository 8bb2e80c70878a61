/* Why the seat in turn may not make a move. It is a header so that the batch's loop can inline it.
 */
#ifndef TY_GAMES_PIPES_LEGAL_H
#define TY_GAMES_PIPES_LEGAL_H

#include "base/bits.h"
#include "games/pipes/rules.h"

/* The acting seat and where it stands: one of `element` and `pipe` is NULL. */
typedef struct stance {
    const int *options;
    const pipes_level *level;
    const pipes_state *state;
    const pipes_player *player;
    const pipes_element *element;
    const pipes_pipe *pipe;
    bool is_plumber;
    bool knows_looped;
    uint64_t looped; /* see find_looped */
} stance;

static inline stance stance_of(const ty_level *base, const ty_state *game) {
    const pipes_state *state = pipes_state_of(game);
    const pipes_player *player = &state->players[state->seat];
    const bool on_pipe = pipes_is_pipe(player->place);
    return (stance){base->options,
                    pipes_level_of(base),
                    state,
                    player,
                    on_pipe ? NULL : &state->elements[player->place],
                    on_pipe ? &pipes_in(state)[pipes_pipe_at(player->place)] : NULL,
                    base->seats[state->seat].team == PIPES_PLUMBERS};
}

/* The pipe with that index if it is attached where the seat stands, else NULL. */
static inline const pipes_pipe *attached_here(const stance *s, int index) {
    if (!s->element || index >= s->state->pipe_count)
        return NULL;
    const pipes_pipe *pipe = &pipes_in(s->state)[index];
    const int here = s->player->place;
    const int ends_here = (pipe->ends[0] == here) + (pipe->ends[1] == here);
    return ends_here ? pipe : NULL;
}

static inline const char *refuse_move(const stance *s, int place) {
    if (s->player->stuck)
        return "stuck in glue";
    if (s->pipe)
        return !pipes_is_pipe(place) && pipes_joins(s->pipe, place)
                   ? NULL
                   : "that is not at an end of this pipe";
    const pipes_pipe *pipe = pipes_is_pipe(place) ? attached_here(s, pipes_pipe_at(place)) : NULL;
    if (!pipe)
        return "that is not a pipe attached here";
    if (pipe->walker != PIPES_NONE)
        return "someone stands on that pipe";
    if (s->player->end == pipes_pipe_at(place))
        return "one can't walk on the pipe in one's hand";
    return s->state->must_leave == pipes_pipe_at(place) ? "no camping: the turn began on that pipe"
                                                        : NULL;
}

static inline const char *refuse_direct(const stance *s, int in, int out) {
    if (!s->element || s->element->kind != PIPES_PUMP)
        return "stand on a pump to direct it";
    if (!attached_here(s, in) || !attached_here(s, out))
        return "both pipes must be attached to this pump";
    return in == out ? "the input and the output must differ" : NULL;
}

static inline const char *refuse_puncture(const stance *s) {
    if (s->is_plumber && !s->options[PIPES_EXTENDED])
        return "only saboteurs puncture";
    if (!s->pipe)
        return "stand on a pipe to puncture it";
    if (s->pipe->leaking)
        return "this pipe already leaks";
    return s->pipe->patched ? "the fresh patch still holds" : NULL;
}

static inline const char *refuse_coat(const stance *s, int verb) {
    if (!s->options[PIPES_EXTENDED])
        return "that needs the extended rules";
    if (verb == PIPES_GREASE && s->is_plumber)
        return "only saboteurs have grease";
    if (!s->pipe)
        return "stand on a pipe to coat it";
    return s->pipe->greased || s->pipe->glued ? "this pipe is already coated" : NULL;
}

/* Under the extended rules a pipe's last end may come off too, and the whole pipe is carried. */
static inline const char *refuse_last_detach(const stance *s, const pipes_pipe *pipe) {
    if (!s->options[PIPES_EXTENDED])
        return "that pipe's other end is free";
    if (pipe->holder != PIPES_NONE && pipe->holder != s->state->seat)
        return "someone holds its other end";
    return pipe->walker == PIPES_NONE ? NULL : "someone stands on that pipe";
}

/* The elements that have another route to the one underfoot, besides any one of its pipes. Sets of
 * elements have a bit for each. */
static inline uint64_t find_looped(const stance *s) {
    const pipes_pipe *pipes = pipes_in(s->state);
    uint64_t neighbours[PIPES_MAX_ELEMENTS];
    memset(neighbours, 0, s->state->element_room * sizeof *neighbours);
    for (int i = 0; i < s->state->pipe_count; i++) {
        const uint64_t joins = !pipes_has_free_end(&pipes[i]);
        const uint64_t a = pipes[i].ends[0] & -joins, b = pipes[i].ends[1] & -joins;
        neighbours[a] |= joins << b;
        neighbours[b] |= joins << a;
    }
    const int here = s->player->place;
    uint64_t looped = 0, seen = 0;
    for (int port = 0; port < s->element->pipe_count; port++) {
        const int end = pipes_other_end(&pipes[s->element->pipes[port]], here);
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

/* One search answers for every pipe here, and is made only if one is asked about. */
static inline bool has_other_route(stance *s, const pipes_pipe *pipe) {
    if (!s->knows_looped)
        s->looped = find_looped(s);
    s->knows_looped = true;
    return (s->looped >> pipes_other_end(pipe, s->player->place)) & 1;
}

static inline const char *refuse_detach(stance *s, int index) {
    const pipes_pipe *pipe = attached_here(s, index);
    if (s->player->end != PIPES_NONE && s->player->end != index)
        return "there is already a pipe end in hand";
    if (!pipe)
        return "that is not a pipe attached here";
    if (pipes_has_free_end(pipe))
        return refuse_last_detach(s, pipe);
    if (!s->options[PIPES_KEEP_CONNECTED])
        return NULL;
    return has_other_route(s, pipe) ? NULL : "that would cut the network in two";
}

static inline const char *refuse_grab(const stance *s, int index) {
    const pipes_pipe *pipe = attached_here(s, index);
    if (s->player->end != PIPES_NONE)
        return "there is already a pipe end in hand";
    if (!pipe)
        return "that is not a pipe attached here";
    if (!pipes_has_free_end(pipe))
        return "that pipe has no loose end";
    return pipe->holder == PIPES_NONE ? NULL : "someone holds that end";
}

static inline const char *refuse_attach(const stance *s) {
    if (s->player->end == PIPES_NONE)
        return "there is no pipe end in hand";
    if (!s->element)
        return "stand on a spring, pump or cistern to attach it";
    if (attached_here(s, s->player->end))
        return "its other end is attached here";
    return s->element->pipe_count < s->element->ports ? NULL : "there is no free port here";
}

static inline const char *refuse_drop(const stance *s) {
    if (s->player->end == PIPES_NONE)
        return "there is no pipe end in hand";
    const pipes_pipe *held = &pipes_in(s->state)[s->player->end];
    return pipes_is_carried_whole(held) ? "attach one end of this pipe first" : NULL;
}

static inline const char *refuse_take(const stance *s) {
    if (s->player->pump)
        return "there is already a pump in hand";
    return s->element && s->element->stocked ? NULL : "there is no pump in stock here";
}

static inline const char *refuse_insert(const stance *s) {
    if (!s->player->pump)
        return "there is no pump in hand";
    if (!s->pipe || pipes_has_free_end(s->pipe))
        return "stand on a pipe with both ends attached";
    if (s->player->stuck)
        return "stuck in glue";
    const bool has_room = s->state->element_count < s->level->element_room &&
                          s->state->pipe_count < s->level->pipe_room;
    return has_room ? NULL : "the network is at its size limit";
}

static inline const char *refuse_plumbing(stance *s, int verb, int operand) {
    if (!s->is_plumber)
        return "only plumbers can do that";
    switch (verb) {
    case PIPES_REPAIR:
        return (s->pipe ? s->pipe->leaking : s->element->broken) ? NULL
                                                                 : "nothing here needs repair";
    case PIPES_DETACH:
        return refuse_detach(s, operand);
    case PIPES_GRAB:
        return refuse_grab(s, operand);
    case PIPES_ATTACH:
        return refuse_attach(s);
    case PIPES_DROP:
        return refuse_drop(s);
    case PIPES_TAKE:
        return refuse_take(s);
    default:
        return refuse_insert(s);
    }
}

static inline const char *refuse_verb(stance *s, int verb, int first, int second) {
    const bool camping = s->pipe && s->state->must_leave == pipes_pipe_at(s->player->place);
    const bool leaves = verb == PIPES_MOVE || verb == PIPES_INSERT;
    if (camping && !leaves && (verb == PIPES_END || s->state->actions_left == 1))
        return "no camping: leave this pipe before the turn ends";
    switch (verb) {
    case PIPES_END:
        return NULL;
    case PIPES_MOVE:
        return refuse_move(s, first);
    case PIPES_DIRECT:
        return refuse_direct(s, first, second);
    case PIPES_PUNCTURE:
        return refuse_puncture(s);
    case PIPES_GREASE:
    case PIPES_GLUE:
        return refuse_coat(s, verb);
    default:
        return refuse_plumbing(s, verb, first);
    }
}

static inline const char *refuse(stance *s, ty_move move) {
    return refuse_verb(s, pipes_verb_of(move), pipes_first_of(move), pipes_second_of(move));
}

#endif
