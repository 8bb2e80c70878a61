#include "games/botmod/rules.h"

#include "base/bits.h"

void ty_botmod_start(const ty_level *base, ty_state *game) {
    const botmod_level *level = botmod_level_of(base);
    botmod_state *state = (botmod_state *)game;
    state->robot = level->robot;
    state->power = base->options[BOTMOD_POWER];
    state->waiting = (uint32_t)((UINT64_C(1) << level->people_count) - 1);
}

const char *ty_botmod_refusal(const ty_level *base, const ty_state *game, int seat, int slot,
                              ty_move move) {
    (void)seat, (void)slot;
    const botmod_state *state = botmod_state_of(game);
    if (move < 0 || move >= BOTMOD_FIRST_BUILD + BOTMOD_BUILDS)
        return "there is no such move";
    if (move >= BOTMOD_FIRST_BUILD)
        return state->built ? "the robot is already built" : NULL;
    if (!state->built)
        return "build the robot first, as in \"build wheels small\"";
    return ty_grid_holds(&base->map, ty_beside(state->robot, move)) ? NULL : "that is off the grid";
}

int ty_botmod_choices(const ty_level *base, const ty_state *game, int seat, int slot,
                      ty_move *moves) {
    int count = 0;
    if (!botmod_state_of(game)->built) {
        for (int build = 0; build < BOTMOD_BUILDS; build++)
            moves[count++] = BOTMOD_FIRST_BUILD + build;
        return count;
    }
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        if (!ty_botmod_refusal(base, game, seat, slot, move))
            moves[count++] = move;
    return count;
}

static void pick_up(botmod_state *state, uint32_t person, ty_events *events) {
    const bool has_seat = state->passengers < botmod_seats(state->bay);
    if (has_seat) {
        state->waiting &= ~person;
        state->passengers++;
    }
    ty_report(events, (ty_event){has_seat ? BOTMOD_PICKED_UP : BOTMOD_NO_SEAT, .to = state->robot,
                                 .subject = ty_lowest_bit(person)});
}

static void unload(botmod_state *state, ty_events *events) {
    ty_report(events, (ty_event){BOTMOD_UNLOADED, .to = state->robot, .amount = state->passengers});
    state->rescued += state->passengers;
    state->passengers = 0;
}

static void drive(const botmod_level *level, botmod_state *state, int direction,
                  ty_events *events) {
    const ty_point from = state->robot;
    state->robot = ty_beside(from, direction);
    const int square = ty_grid_index(&level->base.map, state->robot);
    const int price = botmod_price(level, state->traction, state->bay, square);
    state->spent += price;
    state->power = ty_max(0, state->power - price);
    ty_report(events, (ty_event){BOTMOD_MOVED, .from = from, .to = state->robot, .amount = price});

    if (state->waiting & level->person[square])
        pick_up(state, level->person[square], events);
    if (state->passengers > 0 && ty_same(state->robot, level->camp))
        unload(state, events);

    /* In this order, running out on the winning move is a win. */
    if (state->rescued == level->people_count) {
        state->base.result = TY_WON;
    } else if (state->power == 0) {
        state->base.result = TY_LOST;
        ty_report(events, (ty_event){BOTMOD_DRAINED, .to = state->robot});
    }
}

void ty_botmod_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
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
