/* A step of the robot. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_BOTMOD_STEP_H
#define TY_GAMES_BOTMOD_STEP_H

#include "base/bits.h"
#include "engine/packed.h"
#include "games/botmod/botmod.h"

static inline void pick_up(botmod_state *state, uint32_t person, ty_events *events) {
    const bool has_seat = state->passengers < botmod_seats(state->bay);
    if (has_seat) {
        state->waiting &= ~person;
        state->passengers++;
    }
    ty_report(events, (ty_event){has_seat ? BOTMOD_PICKED_UP : BOTMOD_NO_SEAT, .to = state->robot,
                                 .subject = ty_lowest_bit(person)});
}

static inline void unload(botmod_state *state, ty_events *events) {
    ty_report(events, (ty_event){BOTMOD_UNLOADED, .to = state->robot, .amount = state->passengers});
    state->rescued += state->passengers;
    state->passengers = 0;
}

static inline void drive(const botmod_level *level, botmod_state *state, int direction,
                         ty_events *events) {
    const ty_point from = state->robot, to = ty_beside(from, direction);
    state->robot = to;
    const int square = ty_grid_index(&level->base.map, to);
    const int price = botmod_price(level, state->traction, state->bay, square);
    state->spent += price;
    state->power = ty_max(0, state->power - price);
    ty_report(events, (ty_event){BOTMOD_MOVED, .from = from, .to = to, .amount = price});

    if (state->waiting & level->person[square])
        pick_up(state, level->person[square], events);
    if (ty_packed(to) == ty_packed(level->camp) && state->passengers > 0)
        unload(state, events);

    /* In this order, running out on the winning move is a win. */
    if (state->rescued == level->people_count) {
        state->base.result = TY_WON;
    } else if (state->power == 0) {
        state->base.result = TY_LOST;
        ty_report(events, (ty_event){BOTMOD_DRAINED, .to = state->robot});
    }
}

static inline void botmod_step(const ty_level *base, ty_state *game, const ty_turn *turn,
                               ty_events *events) {
    botmod_state *state = (botmod_state *)game;
    const ty_move move = turn->orders[0].action.slots[0];
    if (state->built) {
        drive(botmod_level_of(base), state, move, events);
        return;
    }
    state->built = true;
    state->traction = botmod_traction_of(move);
    state->bay = botmod_bay_of(move);
    ty_report(events, (ty_event){BOTMOD_BUILT, .to = state->robot, .subject = move});
}

#endif
