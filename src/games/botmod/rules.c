/* The rules of BotMod, numbered as in docs/rules/botmod.md. */
#include "games/botmod/rules.h"

/* Rule 1: the first step builds the robot, from a traction and a bay. It is free. */

static const char *refuse_build(const botmod_state *state) {
    if (state->built)
        return "the robot is already built";
    return NULL;
}

static void build(botmod_state *state, ty_move move, ty_events *events) {
    state->built = true;
    state->traction = botmod_traction_of(move);
    state->bay = botmod_bay_of(move);
    ty_report(events, (ty_event){BOTMOD_BUILT, .to = state->robot, .subject = move});
}

/* Rule 2: the robot moves one square, onto any square of the grid. */

static const char *refuse_drive(const botmod_level *level, const botmod_state *state,
                                int direction) {
    if (!state->built)
        return "build the robot first, as in \"build wheels small\"";
    if (!ty_grid_holds(&level->base.map, ty_beside(state->robot, direction)))
        return "that is off the grid";
    return NULL;
}

/* Rule 3: a move costs the traction's price for the terrain entered, plus the bay's price. It
 * happens even if it costs more than is left, and the power then stops at 0. */

int ty_botmod_price(const botmod_level *level, int traction, int bay, ty_point entered) {
    return botmod_traction_price(level, traction, botmod_terrain_at(level, entered)) +
           botmod_bay_price(level, bay);
}

static void drive(const botmod_level *level, botmod_state *state, int direction,
                  ty_events *events) {
    const ty_point from = state->robot;
    const ty_point to = ty_beside(from, direction);
    const int price = ty_botmod_price(level, state->traction, state->bay, to);
    state->robot = to;
    state->spent += price;
    state->power = ty_max(0, state->power - price);
    ty_report(events, (ty_event){BOTMOD_MOVED, .from = from, .to = to, .amount = price});
}

/* Rule 4: entering a person's square picks them up if a seat is free. Entering the base unloads
 * everyone. */

static void pick_up(const botmod_level *level, botmod_state *state, ty_events *events) {
    const int person = botmod_person_at(level, state, state->robot);
    if (person == BOTMOD_NOBODY)
        return;
    if (state->passengers < botmod_seats(state->bay)) {
        state->waiting[person] = false;
        state->passengers++;
        ty_report(events, (ty_event){BOTMOD_PICKED_UP, .to = state->robot, .subject = person});
    } else {
        ty_report(events, (ty_event){BOTMOD_NO_SEAT, .to = state->robot, .subject = person});
    }
}

static void unload(const botmod_level *level, botmod_state *state, ty_events *events) {
    if (!ty_same(state->robot, level->camp) || state->passengers == 0)
        return;
    ty_report(events, (ty_event){BOTMOD_UNLOADED, .to = state->robot, .amount = state->passengers});
    state->rescued += state->passengers;
    state->passengers = 0;
}

/* Rule 5: the game is won when everyone has been unloaded, and lost when the power reaches 0
 * before that. So running out on the winning move is a win. */

static void decide_result(const botmod_level *level, botmod_state *state, ty_events *events) {
    if (state->rescued == level->people_count) {
        state->base.result = TY_WON;
    } else if (state->power == 0) {
        state->base.result = TY_LOST;
        ty_report(events, (ty_event){BOTMOD_DRAINED, .to = state->robot});
    }
}

/* A game, and a step of it. */

void ty_botmod_start(const ty_level *any_level, ty_state *any_state) {
    const botmod_level *level = botmod_level_of(any_level);
    botmod_state *state = (botmod_state *)any_state;
    state->robot = level->robot;
    state->power = any_level->options[BOTMOD_POWER];
    for (int person = 0; person < level->people_count; person++)
        state->waiting[person] = true;
}

const char *ty_botmod_refusal(const ty_level *any_level, const ty_state *any_state, int seat,
                              int slot, ty_move move) {
    (void)seat, (void)slot;
    if (move < 0 || move >= BOTMOD_MOVES)
        return "there is no such move";
    if (move >= BOTMOD_FIRST_BUILD)
        return refuse_build(botmod_state_of(any_state));
    return refuse_drive(botmod_level_of(any_level), botmod_state_of(any_state), move);
}

void ty_botmod_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                    ty_events *events) {
    const botmod_level *level = botmod_level_of(any_level);
    botmod_state *state = (botmod_state *)any_state;
    const ty_move move = turn->orders[0].action.slots[0];
    if (move >= BOTMOD_FIRST_BUILD) {
        build(state, move, events);
        return;
    }
    drive(level, state, move, events);
    pick_up(level, state, events);
    unload(level, state, events);
    decide_result(level, state, events);
}
