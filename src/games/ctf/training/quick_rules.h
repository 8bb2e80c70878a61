/* A quicker tick for batches. Moves, charges, the respawn countdown and the place of new food are
 * copies of rules.c's without branches, which random play makes hard to predict. The rest is
 * rules.c's own, skipped when it has nothing to do. tests/unit/test_batch.c holds the two ticks
 * equal. */
#ifndef TY_GAMES_CTF_TRAINING_QUICK_RULES_H
#define TY_GAMES_CTF_TRAINING_QUICK_RULES_H

#include "games/ctf/rules.h"
#include "games/ctf/training/encode.h"

/* The functions here take the number of seats, so that a constant one unrolls their loops. Every
 * seat has an order. */

/* An order's move in one slot; those who have just died wait. */
static inline ty_move move_at(const ctf_tick *tick, const ty_order *order, int slot) {
    return order->action.slots[slot] & (tick->died[order->seat] - 1);
}

/* The weapons' phase doesn't depend on the ranks of those who wait, so it gets only the others. */
static TY_ALWAYS_INLINE void use_weapons_quickly(ctf_tick *tick, int seats) {
    const ty_turn *whole = tick->turn;
    unsigned ranks = 0;
#pragma GCC unroll 6
    for (int rank = seats - 1; rank >= 0; rank--)
        ranks = 2 * ranks + (whole->orders[rank].action.slots[CTF_WEAPON] != CTF_WAIT);
    if (!ranks)
        return;
    ty_turn armed;
    for (armed.count = 0; ranks; ranks &= ranks - 1)
        armed.orders[armed.count++] = whole->orders[__builtin_ctz(ranks)];
    tick->turn = &armed;
    ty_ctf_use_weapons(tick);
    tick->turn = whole;
}

/* To wait is to go nowhere. Returns the mine's bit if one was entered, and the food's if someone
 * may be standing on some. */
static TY_ALWAYS_INLINE int move_quickly(ctf_tick *tick, const ty_turn *turn, const ctf_walk *walks,
                                         int seats) {
    const ty_grid map = tick->level->base.map;
    ctf_state *state = tick->state;
    uint8_t *squares = (uint8_t *)state->squares;
    int entered = 0, seen = 0;
#pragma GCC unroll 6
    for (int rank = 0; rank < seats; rank++) {
        const int seat = turn->orders[rank].seat;
        const ctf_walk *walk = &walks[move_at(tick, &turn->orders[rank], CTF_WALK)];
        ty_point *at = &state->players[seat].at;
        uint8_t *here = &squares[ty_grid_index(&map, *at)], *there = here + walk->index;
        const int left = *here, found = *there;
        const int moves =
            ((found | walk->waits) & CTF_PLAYER_BIT) / CTF_PLAYER_BIT - 1; /* every bit, or none */
        const int player = moves & left & ~(CTF_MINE_BIT | CTF_FOOD_BIT);
        const uint32_t point = ty_point_bits(*at) + (walk->point & (uint32_t)moves);
        *here = (uint8_t)(left - player);
        *there = (uint8_t)(found + player);
        memcpy(at, &point, sizeof point);
        tick->moved[seat] = moves & 1;
        entered |= moves & found;
        seen |= left;
    }
    for (ctf_flag *flag = state->flags; flag < state->flags + CTF_TEAMS; flag++)
        if (flag->carrier != CTF_NOBODY)
            flag->at = state->players[flag->carrier].at;
    return entered | (seen & CTF_FOOD_BIT);
}

/* A player is one vector here. A comparison gives -1 where it holds. */
static TY_ALWAYS_INLINE void charge_quickly(const ctf_tick *tick, const ty_turn *turn,
                                            const ctf_player *fully_charged, int seats) {
    static const ctf_player gains[] = {
        [CTF_CHARGE_GUN] = {.gun = 1}, [CTF_CHARGE_MINE] = {.mine = 1}};
    const ty_lanes full = ty_lanes_at(fully_charged);
    ctf_player *players = tick->state->players;
#pragma GCC unroll 6
    for (int rank = 0; rank < seats; rank++) {
        ctf_player *player = &players[turn->orders[rank].seat];
        ty_lanes fields = ty_lanes_at(player);
        fields +=
            ty_lanes_at(&gains[move_at(tick, &turn->orders[rank], CTF_CHARGE)]) & (fields < full);
        memcpy(player, &fields, sizeof fields);
    }
}

/* Only the dead have a `respawn_in`. Most ticks do no more than count it down. */
static TY_ALWAYS_INLINE void respawn_quickly(ctf_tick *tick, int seats) {
    ctf_player *players = tick->state->players;
    bool anyone_due = false;
#pragma GCC unroll 6
    for (int seat = 0; seat < seats; seat++)
        anyone_due |= players[seat].respawn_in == 1;
    if (anyone_due) {
        ty_ctf_respawn(tick);
        return;
    }
#pragma GCC unroll 6
    for (int seat = 0; seat < seats; seat++)
        players[seat].respawn_in -= (players[seat].respawn_in != 0) - tick->died[seat];
}

static inline bool is_bare(const ty_grid *map, const uint8_t *squares, int index) {
    return (map->tiles[index] == CTF_GROUND) & (squares[index] == 0);
}

/* Counts the empty ground up to the square numbered `wanted`, whose index it gives. */
static inline int find_bare(const ty_grid *map, const uint8_t *squares, int wanted, int *index) {
    const int area = ty_grid_area(map);
    int count = 0, i = 0;
    for (; i + TY_WORD <= area; i += TY_WORD) {
        const ty_bytes bare = (ty_bytes_at(map->tiles + i) == (int8_t)CTF_GROUND) &
                              (ty_bytes_at(squares + i) == 0) & 1;
        const int more = ty_grand_total(ty_word_at(&bare) * TY_EACH_BYTE);
        if (count + more > wanted)
            break;
        count += more;
    }
    for (; i < area && count <= wanted; i++)
        count += is_bare(map, squares, i);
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

static TY_ALWAYS_INLINE void step_quickly(const ty_env *env, const ty_turn *turn) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ty_level *level = tables->base.level;
    const int seats = env->seat_count;
    ty_state *state = env->state;
    ctf_tick tick = {ctf_level_of(level), (ctf_state *)state, turn};
    use_weapons_quickly(&tick, seats);
    ty_move flags = 0;
#pragma GCC unroll 6
    for (int rank = 0; rank < seats; rank++)
        flags |= turn->orders[rank].action.slots[CTF_FLAG];
    if (flags)
        ty_ctf_take_and_drop_flags(&tick);
    if (state->result != TY_PLAYING)
        return;
    const int underfoot = move_quickly(&tick, turn, tables->walks, seats);
    if (underfoot & CTF_MINE_BIT)
        ty_ctf_set_off_entered_mines(&tick);
    if (underfoot & CTF_FOOD_BIT)
        ty_ctf_eat_food(&tick);
    charge_quickly(&tick, turn, &tables->fully_charged, seats);
    respawn_quickly(&tick, seats);
    if (ty_ctf_is_food_due(&tick))
        grow_food_quickly(&level->map, tick.state);
    if (state->step >= level->options[CTF_MAX_TICKS])
        state->result = TY_DRAW;
}

#endif
