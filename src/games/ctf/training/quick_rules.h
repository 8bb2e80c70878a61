/* A quicker tick for batches. Moves, charges, the respawn countdown and the place of new food are
 * copies of rules.c's without branches, which random play makes hard to predict. The rest is
 * rules.c's own, skipped when it has nothing to do. tests/unit/test_batch.c holds the two ticks
 * equal. */
#ifndef TY_GAMES_CTF_TRAINING_QUICK_RULES_H
#define TY_GAMES_CTF_TRAINING_QUICK_RULES_H

#include "games/ctf/rules.h"
#include "games/ctf/training/encode.h"

/* An order's move in one slot; those who have just died wait. */
static inline ty_move move_at(const ctf_tick *tick, int rank, int slot) {
    const ty_order *order = &tick->turn->orders[rank];
    return order->action.slots[slot] * !tick->died[order->seat];
}

/* To wait is to go nowhere. Returns the bits of all the squares that were entered. */
static inline int move_quickly(ctf_tick *tick) {
    static const ty_point ways[] = {{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const ty_grid map = tick->level->base.map;
    ctf_state *state = tick->state;
    uint8_t *squares = (uint8_t *)state->squares;
    int entered = 0;
    for (int rank = 0, count = tick->turn->count; rank < count; rank++) {
        const ty_move move = move_at(tick, rank, CTF_WALK);
        const int seat = tick->turn->orders[rank].seat;
        const ty_point from = state->players[seat].at, way = ways[move];
        uint8_t *here = &squares[ty_grid_index(&map, from)];
        uint8_t *there = here + ty_grid_index(&map, way);
        const int left = *here, found = *there;
        const bool moves = (move != CTF_WAIT) & !(found & CTF_PLAYER_BIT);
        const int player = moves * (left & ~(CTF_MINE_BIT | CTF_FOOD_BIT));
        *here = (uint8_t)(left - player);
        *there = (uint8_t)(found + player);
        const ty_point made = ways[moves * move];
        state->players[seat].at = ty_at(from.x + made.x, from.y + made.y);
        tick->moved[seat] = moves;
        entered |= moves * found;
    }
    for (ctf_flag *flag = state->flags; flag < state->flags + CTF_TEAMS; flag++)
        if (flag->carrier != CTF_NOBODY)
            flag->at = state->players[flag->carrier].at;
    return entered;
}

static inline void charge_quickly(const ctf_tick *tick) {
    const int full_gun = tick->level->base.options[CTF_GUN_CHARGE];
    const int full_mine = tick->level->base.options[CTF_MINE_CHARGE];
    for (int rank = 0, count = tick->turn->count; rank < count; rank++) {
        const ty_move move = move_at(tick, rank, CTF_CHARGE);
        ctf_player *player = &tick->state->players[tick->turn->orders[rank].seat];
        player->gun += (move == CTF_CHARGE_GUN) & (player->gun < full_gun);
        player->mine += (move == CTF_CHARGE_MINE) & (player->mine < full_mine);
    }
}

/* Only the dead have a `respawn_in`. Most ticks do no more than count it down. */
static inline void respawn_quickly(ctf_tick *tick) {
    const int seat_count = tick->level->base.seat_count;
    ctf_player *players = tick->state->players;
    bool anyone_due = false;
    for (int seat = 0; seat < seat_count; seat++)
        anyone_due |= players[seat].respawn_in == 1;
    if (anyone_due)
        ty_ctf_respawn(tick);
    else
        for (int seat = 0; seat < seat_count; seat++)
            players[seat].respawn_in -= (players[seat].respawn_in > 1) & !tick->died[seat];
}

/* Compilers make vector code of a whole stretch. The count must be an int: gcc 12 at -O3 gets the
 * sum wrong in a byte. */
static inline int count_bare(const char *tiles, const uint8_t *squares, int length) {
    int count = 0;
    for (int i = 0; i < length; i++)
        count += (tiles[i] == CTF_GROUND) & (squares[i] == 0);
    return count;
}

/* Counts the empty ground up to the square numbered `wanted`, whose index it gives. */
static inline int find_bare(const ty_grid *map, const uint8_t *squares, int wanted, int *index) {
    enum { STRETCH = 16 };
    const int area = ty_grid_area(map);
    int count = 0, i = 0;
    for (; i + STRETCH <= area; i += STRETCH) {
        const int more = count_bare(map->tiles + i, squares + i, STRETCH);
        if (count + more > wanted)
            break;
        count += more;
    }
    for (; i < area && count <= wanted; i++)
        count += count_bare(map->tiles + i, squares + i, 1);
    *index = i - 1;
    return count;
}

/* A flag is in the way as a mine would be, so it puts one there for the count. */
static inline void grow_food_quickly(const ty_grid *map, ctf_state *state) {
    uint8_t *squares = (uint8_t *)state->squares;
    uint8_t *under_red = &squares[ty_grid_index(map, state->flags[CTF_RED].at)];
    uint8_t *under_blue = &squares[ty_grid_index(map, state->flags[CTF_BLUE].at)];
    const uint8_t red_was = *under_red, blue_was = *under_blue;
    *under_red = *under_blue = CTF_MINE_BIT;
    int index = 0;
    const int count = find_bare(map, squares, ty_grid_area(map), &index);
    if (count > 0) {
        find_bare(map, squares, ty_rng_below(&state->base.rng, count), &index);
        squares[index] = CTF_FOOD_BIT;
    }
    *under_red = red_was;
    *under_blue = blue_was;
}

static inline void step_quickly(const ty_level *level, ty_state *state, const ty_turn *turn) {
    ctf_tick tick = {ctf_level_of(level), (ctf_state *)state, turn};
    ty_move weapons = 0, flags = 0;
    for (int rank = 0; rank < turn->count; rank++) {
        weapons |= turn->orders[rank].action.slots[CTF_WEAPON];
        flags |= turn->orders[rank].action.slots[CTF_FLAG];
    }
    if (weapons)
        ty_ctf_use_weapons(&tick);
    if (flags)
        ty_ctf_take_and_drop_flags(&tick);
    if (state->result != TY_PLAYING)
        return;
    if (move_quickly(&tick) & CTF_MINE_BIT)
        ty_ctf_set_off_entered_mines(&tick);
    ty_ctf_eat_food(&tick);
    charge_quickly(&tick);
    respawn_quickly(&tick);
    if (ty_ctf_is_food_due(&tick))
        grow_food_quickly(&level->map, tick.state);
    if (state->step >= level->options[CTF_MAX_TICKS])
        state->result = TY_DRAW;
}

#endif
