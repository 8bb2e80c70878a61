/* Starting and stepping a game. The phases of a tick are in step.h. */
#include "games/ctf/rules.h"

#include "games/ctf/step.h"

void ty_ctf_start(const ty_level *base, ty_state *game) {
    const ctf_level *level = ctf_level_of(base);
    ctf_state *state = (ctf_state *)game;
    memcpy(state->squares, level->squares, (size_t)ty_grid_area(&base->map));
    for (int seat = 0; seat < base->seat_count; seat++)
        spawn(level, state, seat);
    for (int team = 0; team < CTF_TEAMS; team++)
        state->flags[team] = (ctf_flag){level->flags[team], CTF_NOBODY};
}

void ty_ctf_step(const ty_level *base, ty_state *game, const ty_turn *turn, ty_events *events) {
    ctf_step(base, game, turn, events);
}
