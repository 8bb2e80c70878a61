/* Actions, turns and rounds. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_PIPES_STEP_H
#define TY_GAMES_PIPES_STEP_H

#include "games/pipes/rules.h"
#include "games/pipes/water.h"

static inline void unplug(pipes_element *element, int pipe) {
    int kept = 0;
    for (int i = 0; i < element->pipe_count; i++)
        if (element->pipes[i] != pipe)
            element->pipes[kept++] = element->pipes[i];
    element->pipe_count = kept;
    if (element->in == pipe)
        element->in = PIPES_NONE;
    if (element->out == pipe)
        element->out = PIPES_NONE;
}

static inline void join(pipes_state *state, int pipe, int end, int element) {
    pipes_to_change(state)[pipe].ends[end] = element;
    pipes_plug(&state->elements[element], pipe);
}

static inline int add_pipe(pipes_state *state, int capacity) {
    pipes_to_change(state)[state->pipe_count] = pipes_new_pipe(capacity);
    return state->pipe_count++;
}

static inline void stand(pipes_state *state, int place) {
    pipes_player *player = &state->players[state->seat];
    if (pipes_is_pipe(player->place))
        pipes_to_change(state)[pipes_pipe_at(player->place)].walker = PIPES_NONE;
    if (pipes_is_pipe(place))
        pipes_to_change(state)[pipes_pipe_at(place)].walker = state->seat;
    player->place = place;
}

static inline void walk(const ty_level *level, pipes_state *state, int place, ty_events *events) {
    stand(state, place);
    if (!pipes_is_pipe(place))
        return;
    pipes_pipe *pipe = &pipes_to_change(state)[pipes_pipe_at(place)];
    if (pipe->greased) {
        const int end = pipes_has_free_end(pipe) ? pipe->ends[0] == PIPES_NONE
                                                 : ty_rng_below(&state->base.rng, 2);
        stand(state, pipe->ends[end]);
        ty_report(events,
                  (ty_event){PIPES_SLID, state->seat, .subject = place, .amount = pipe->ends[end]});
    } else if (pipe->glued) {
        pipe->glued = 0;
        state->players[state->seat].stuck = 1 + level->options[PIPES_STUCK_TURNS];
        ty_report(events, (ty_event){PIPES_GOT_STUCK, state->seat, .subject = place});
    }
}

static inline void hold(pipes_state *state, int pipe) {
    state->players[state->seat].end = pipe;
    pipes_to_change(state)[pipe].holder = state->seat;
}

static inline void let_go(pipes_state *state) {
    pipes_player *player = &state->players[state->seat];
    pipes_to_change(state)[player->end].holder = PIPES_NONE;
    player->end = PIPES_NONE;
}

static inline void detach(pipes_state *state, int index) {
    const int here = state->players[state->seat].place;
    pipes_pipe *pipe = &pipes_to_change(state)[index];
    pipe->ends[pipe->ends[1] == here] = PIPES_NONE;
    unplug(&state->elements[here], index);
    hold(state, index);
}

static inline void attach(pipes_state *state) {
    const pipes_player *player = &state->players[state->seat];
    const pipes_pipe *pipe = &pipes_in(state)[player->end];
    join(state, player->end, pipe->ends[0] != PIPES_NONE, player->place);
    /* Whoever carried a whole pipe still has its other end. */
    if (!pipes_has_free_end(pipe))
        let_go(state);
}

static inline int midpoint(int a, int b) { return (a + b - ((a + b) & 1)) / 2; }

static inline void insert(const ty_level *level, pipes_state *state) {
    pipes_player *player = &state->players[state->seat];
    const int old_half = pipes_pipe_at(player->place);
    const pipes_pipe cut = pipes_in(state)[old_half];
    const pipes_element *first = &state->elements[cut.ends[0]];
    pipes_element *second = &state->elements[cut.ends[1]];
    const bool backwards = pipes_feeds(second, old_half) && !pipes_feeds(first, old_half);

    const int new_half = add_pipe(state, cut.capacity);
    if (second->in == old_half)
        second->in = new_half;
    if (second->out == old_half)
        second->out = new_half;
    unplug(second, old_half);

    const int index = state->element_count++;
    pipes_element *pump = &state->elements[index];
    *pump = pipes_new_element(
        level, PIPES_PUMP,
        ty_at(midpoint(first->at.x, second->at.x), midpoint(first->at.y, second->at.y)));
    pump->in = backwards ? new_half : old_half;
    pump->out = backwards ? old_half : new_half;
    join(state, old_half, 1, index);
    join(state, new_half, 0, index);
    join(state, new_half, 1, cut.ends[1]);
    player->pump = false;
    stand(state, index);
}

static inline void work_on_pipe(const ty_level *level, pipes_state *state, pipes_pipe *pipe,
                                int verb) {
    const int turns_a_round = level->seat_count;
    if (verb == PIPES_PUNCTURE)
        pipe->leaking = true;
    else if (verb == PIPES_GREASE)
        pipe->greased = level->options[PIPES_COAT_ROUNDS] * turns_a_round;
    else if (verb == PIPES_GLUE)
        pipe->glued = level->options[PIPES_COAT_ROUNDS] * turns_a_round;
    else
        pipe->leaking = false;
    if (verb == PIPES_REPAIR && level->options[PIPES_EXTENDED])
        pipe->patched =
            ty_rng_between(&state->base.rng, 1, level->options[PIPES_PATCH_ROUNDS]) * turns_a_round;
}

static inline void work_on_element(pipes_player *player, pipes_element *element, ty_move move) {
    if (pipes_verb_of(move) == PIPES_DIRECT) {
        element->in = pipes_first_of(move);
        element->out = pipes_second_of(move);
    } else if (pipes_verb_of(move) == PIPES_TAKE) {
        element->stocked = false;
        player->pump = true;
    } else {
        element->broken = false;
    }
}

static inline void act(const ty_level *level, pipes_state *state, ty_move move, ty_events *events) {
    pipes_player *player = &state->players[state->seat];
    ty_report(events,
              (ty_event){PIPES_ACTED, state->seat, .subject = player->place, .amount = move});
    state->actions_left--;
    switch (pipes_verb_of(move)) {
    case PIPES_END:
        state->actions_left = 0;
        break;
    case PIPES_MOVE:
        walk(level, state, pipes_first_of(move), events);
        break;
    case PIPES_DETACH:
        detach(state, pipes_first_of(move));
        break;
    case PIPES_GRAB:
        hold(state, pipes_first_of(move));
        break;
    case PIPES_ATTACH:
        attach(state);
        break;
    case PIPES_DROP:
        let_go(state);
        break;
    case PIPES_INSERT:
        insert(level, state);
        break;
    default:
        if (pipes_is_pipe(player->place))
            work_on_pipe(level, state, &pipes_to_change(state)[pipes_pipe_at(player->place)],
                         pipes_verb_of(move));
        else
            work_on_element(player, &state->elements[player->place], move);
    }
}

static inline bool is_due(int round, int every) { return every > 0 && round % every == 0; }

static inline bool can_make_pipe(const ty_level *level, const pipes_state *state,
                                 const pipes_element *cistern) {
    for (int i = 0; i < cistern->pipe_count; i++)
        if (pipes_has_free_end(&pipes_in(state)[cistern->pipes[i]]))
            return false;
    return cistern->pipe_count < cistern->ports &&
           state->pipe_count < pipes_level_of(level)->pipe_room;
}

static inline void manufacture(const ty_level *level, pipes_state *state, int index,
                               ty_events *events) {
    pipes_element *cistern = &state->elements[index];
    if (is_due(state->round, level->options[PIPES_PIPE_EVERY]) &&
        can_make_pipe(level, state, cistern)) {
        const int pipe = add_pipe(state, level->options[PIPES_CAPACITY]);
        join(state, pipe, 0, index);
        ty_report(events, (ty_event){PIPES_PIPE_MADE, -1, .subject = pipes_place_of(pipe)});
    }
    if (is_due(state->round, level->options[PIPES_PUMP_EVERY]) && !cistern->stocked) {
        cistern->stocked = true;
        ty_report(events, (ty_event){PIPES_PUMP_MADE, -1, .subject = index});
    }
}

static inline void end_round(const ty_level *level, pipes_state *state, ty_events *events) {
    for (int i = 0; i < state->element_count; i++) {
        pipes_element *element = &state->elements[i];
        if (element->kind == PIPES_CISTERN) {
            manufacture(level, state, i, events);
        } else if (element->kind == PIPES_PUMP && !element->broken &&
                   ty_rng_percent(&state->base.rng, level->options[PIPES_BREAK_PERCENT])) {
            element->broken = true;
            ty_report(events, (ty_event){PIPES_BROKE, -1, .subject = i});
        }
    }
    state->round++;
}

static inline void run_timers(pipes_state *state) {
    pipes_player *player = &state->players[state->seat];
    player->stuck -= player->stuck > 0;
    for (int i = 0; i < state->pipe_count; i++) {
        pipes_pipe *pipe = &pipes_to_change(state)[i];
        pipe->patched -= pipe->patched > 0;
        pipe->greased -= pipe->greased > 0;
        pipe->glued -= pipe->glued > 0;
    }
}

static inline void begin_turn(const ty_level *level, pipes_state *state, int seat,
                              ty_events *events) {
    const pipes_player *player = &state->players[seat];
    const bool must_leave =
        level->options[PIPES_NO_CAMPING] && pipes_is_pipe(player->place) && !player->stuck;
    state->seat = seat;
    state->actions_left = level->options[PIPES_ACTIONS];
    state->must_leave = must_leave ? pipes_pipe_at(player->place) : PIPES_NONE;
    ty_report(events,
              (ty_event){PIPES_TURN_BEGAN, seat, .subject = player->place, .amount = state->round});
}

static inline void end_turn(const ty_level *level, pipes_state *state, ty_events *events) {
    flow(state, events);
    if (level->options[PIPES_EXTENDED])
        run_timers(state);
    if (state->seat + 1 < level->seat_count) {
        begin_turn(level, state, state->seat + 1, events);
    } else if (state->round < level->options[PIPES_ROUNDS]) {
        end_round(level, state, events);
        begin_turn(level, state, 0, events);
    } else if (state->delivered == state->spilled) {
        state->base.result = TY_DRAW;
    } else {
        state->base.result =
            ty_win_for(state->delivered > state->spilled ? PIPES_PLUMBERS : PIPES_SABOTEURS);
    }
}

static inline void pipes_step(const ty_level *base, ty_state *game, const ty_turn *turn,
                              ty_events *events) {
    pipes_state *state = (pipes_state *)game;
    act(base, state, turn->orders[0].action.slots[0], events);
    if (state->actions_left == 0)
        end_turn(base, state, events);
}

#endif
