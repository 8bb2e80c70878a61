/* Habits in Capture the Flag. Each names a square to go to. On the way a player shoots the weakest
 * enemy in range, and takes the flag home if they come upon it. */
#ifndef TESTS_SUPPORT_SCRIPTED_CTF_HABITS_H
#define TESTS_SUPPORT_SCRIPTED_CTF_HABITS_H

#include "games/ctf/ctf.h"
#include "support/scripted/habits.h"

enum {
    RUSH,
    RUSH_LAYING_MINES,
    GUARD_FLAG,
    MINE_FLAG,
    STAY_HOME,
    WAIT_AT_SPAWNS,
    HUNT,
    EAT,
    FOLLOW
};

static const char *const ctf_habit_names[] = {"rush",       "rush-laying-mines",
                                              "guard-flag", "mine-flag",
                                              "stay-home",  "wait-at-spawns",
                                              "hunt",       "eat",
                                              "follow",     NULL};

static inline bool is_goal(const ctf_level *level, const ctf_state *state, int seat, int habit,
                           ty_point at) {
    const int team = ctf_team_of(level, seat);
    const char tile = ty_grid_tile(&level->base.map, at);
    const ctf_square square = state->squares[ty_grid_index(&level->base.map, at)];
    if (ctf_carries(level, state, seat) || habit == STAY_HOME)
        return tile == ctf_base_of(team);
    switch (habit) {
    case GUARD_FLAG:
        return ty_same(at, state->flags[team].at);
    case MINE_FLAG:
        return ty_distance(at, state->flags[team].at) <= 2 && tile == CTF_GROUND &&
               !square.has_mine;
    case WAIT_AT_SPAWNS:
        return ty_distance(at, level->spawns[!team * level->team_size + seat % level->team_size]) <=
                   3 &&
               ctf_may_enter(level, team, at);
    case HUNT:
        return square.has_player && ctf_team_of(level, square.seat) != team;
    case EAT:
        return square.has_food;
    case FOLLOW:
        return square.has_player && square.seat < seat && ctf_team_of(level, square.seat) == team;
    default:
        return ty_same(at, state->flags[!team].at);
    }
}

/* The first step of a shortest way round the mines to the nearest goal. False if there is none. */
static inline bool step_to_goal(const ctf_level *level, const ctf_state *state, int seat, int habit,
                                ty_rng *rng, ty_move *walk) {
    static char tiles[CTF_MAX_SIDE * CTF_MAX_SIDE];
    static int32_t steps[CTF_MAX_SIDE * CTF_MAX_SIDE], queue[CTF_MAX_SIDE * CTF_MAX_SIDE];
    const ty_grid map = {level->base.map.width, level->base.map.height, tiles};
    const ty_point from = state->players[seat].at;
    const char open[] = {CTF_GROUND, ctf_base_of(ctf_team_of(level, seat)), '\0'};
    for (int i = 0; i < ty_grid_area(&map); i++)
        tiles[i] = state->squares[i].has_mine && !state->squares[i].has_player
                       ? CTF_WALL
                       : level->base.map.tiles[i];
    const int reached = ty_grid_flood(&map, open, from, steps, queue);
    for (int i = 0; i < reached; i++) {
        ty_point at = ty_grid_point(&map, queue[i]);
        if (!is_goal(level, state, seat, habit, at))
            continue;
        /* Walk back from the goal, by any of the shortest ways. */
        while (!ty_same(at, from)) {
            const int direction = ty_rng_below(rng, TY_DIRECTIONS);
            const ty_point before = ty_beside(at, direction ^ 1);
            if (ty_grid_holds(&map, before) &&
                steps[ty_grid_index(&map, before)] < steps[ty_grid_index(&map, at)]) {
                at = before;
                *walk = CTF_FIRST_WALK + direction;
            }
        }
        return true;
    }
    return false;
}

/* The weakest enemy; or for a player with no way to go, a mine at a safe distance. */
static inline ty_move choose_shot(const ctf_level *level, const ctf_state *state, int seat,
                                  bool is_stuck) {
    static ty_move moves[TY_MAX_CHOICES];
    const int count = ty_choices(&level->base, &state->base, seat, CTF_WEAPON, moves);
    ty_move best = CTF_WAIT;
    int fewest_lives = INT32_MAX;
    for (int i = 0; i < count; i++) {
        if (moves[i] < CTF_FIRST_SHOT)
            continue;
        const ty_point at = ctf_shot_target(moves[i]);
        const int victim = ctf_occupant(state->squares[ty_grid_index(&level->base.map, at)]);
        if (victim == CTF_NOBODY) {
            if (is_stuck && best == CTF_WAIT && ty_distance(at, state->players[seat].at) > 1)
                best = moves[i];
        } else if (ctf_team_of(level, victim) != ctf_team_of(level, seat) &&
                   state->players[victim].lives < fewest_lives) {
            best = moves[i];
            fewest_lives = state->players[victim].lives;
        }
    }
    return best;
}

static inline bool act_in_ctf(const ty_level *base, const ty_state *game, int seat, int habit,
                              ty_rng *rng, ty_action *action) {
    const ctf_level *level = ctf_level_of(base);
    const ctf_state *state = ctf_state_of(game);
    ty_move *slots = action->slots;
    *action = (ty_action){{CTF_WAIT}};
    const bool has_goal = step_to_goal(level, state, seat, habit, rng, &slots[CTF_WALK]);
    slots[CTF_WEAPON] = choose_shot(level, state, seat, !has_goal && habit <= RUSH_LAYING_MINES);
    if (slots[CTF_WEAPON] == CTF_WAIT && (habit == MINE_FLAG || habit == RUSH_LAYING_MINES) &&
        !base->game->refusal(base, game, seat, CTF_WEAPON, CTF_LAY_MINE))
        slots[CTF_WEAPON] = CTF_LAY_MINE;
    slots[CTF_FLAG] = ty_ctf_flag_move(level, state, seat);
    const bool gun_empty = slots[CTF_WEAPON] >= CTF_FIRST_SHOT ||
                           state->players[seat].gun < base->options[CTF_GUN_CHARGE];
    slots[CTF_CHARGE] = gun_empty ? CTF_CHARGE_GUN : CTF_CHARGE_MINE;
    return has_goal;
}

/* In players who are alive. */
static inline int lead_in_ctf(const ty_level *level, const ty_state *state) {
    int lead = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ctf_alive(ctf_state_of(state), seat))
            lead += level->seats[seat].team == CTF_RED ? 1 : -1;
    return lead;
}

static const game_habits ctf_habits = {{ctf_habit_names, ctf_habit_names}, act_in_ctf, lead_in_ctf};

#endif
