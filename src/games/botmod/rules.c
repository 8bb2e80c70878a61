#include "games/botmod/rules.h"

#include "games/botmod/step.h"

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

void ty_botmod_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
    botmod_step(base, game, turn, events);
}
