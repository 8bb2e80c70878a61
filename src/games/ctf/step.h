/* A tick, phase by phase. It is a header so that the batch's loop can inline it. */
#ifndef TY_GAMES_CTF_STEP_H
#define TY_GAMES_CTF_STEP_H

#include "base/bits.h"
#include "games/ctf/ctf.h"

typedef struct tick {
    const ctf_level *level;
    const ty_grid *map;
    const int *options;
    ctf_state *state;
    const ty_turn *turn;
    ty_events *events;
    ty_seats hurt; /* in this phase; they stay on the map until it ends */
    ty_seats died; /* in this tick */
} tick;

static inline uint8_t *square_at(const tick *t, ty_point at) {
    return &t->state->squares[ty_grid_index(t->map, at)];
}

static inline void report(const tick *t, int kind, int seat, ty_point at) {
    ty_report(t->events, (ty_event){kind, seat, .from = at, .to = at});
}

static inline void report_flag(const tick *t, int kind, int seat) {
    const ty_point at = t->state->players[seat].at;
    ty_report(t->events, (ty_event){kind, seat, at, at, .subject = !ctf_team_of(t->level, seat)});
}

static inline void hurt(tick *t, ty_point at, int damage) {
    const int seat = ctf_occupant(*square_at(t, at));
    if (seat == CTF_NOBODY)
        return;
    t->state->players[seat].lives -= damage;
    t->hurt |= ty_seat_bit(seat);
    ty_report(t->events, (ty_event){CTF_HURT, seat, at, at, .amount = damage});
}

/* Removes the mine on a square, and says whether there was one. */
static inline bool lift_mine(const tick *t, ty_point at) {
    const bool found = *square_at(t, at) & CTF_HAS_MINE;
    *square_at(t, at) &= ~CTF_HAS_MINE;
    return found;
}

/* Sets off a mine that has been lifted. The hurt stay in place until the phase ends, so blasts
 * one after another come to the same as all at once. */
static inline void blast(tick *t, ty_point first) {
    ty_point lit[CTF_MAX_SIDE * CTF_MAX_SIDE];
    int count = 0;
    lit[count++] = first;
    for (int done = 0; done < count; done++) {
        report(t, CTF_BLAST, CTF_NOBODY, lit[done]);
        hurt(t, lit[done], CTF_BLAST_ON);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point beside = ty_beside(lit[done], direction);
            if (!ty_grid_holds(t->map, beside))
                continue;
            hurt(t, beside, CTF_BLAST_BESIDE);
            if (t->options[CTF_CHAIN_MINES] && lift_mine(t, beside))
                lit[count++] = beside;
        }
    }
}

static inline void remove_the_dead(tick *t) {
    for (; t->hurt; t->hurt &= t->hurt - 1) {
        const int seat = ty_lowest_bit(t->hurt);
        ctf_player *player = &t->state->players[seat];
        if (player->lives > 0)
            continue;
        *player = (ctf_player){.at = player->at, .respawn_in = t->options[CTF_RESPAWN]};
        ctf_set_occupant(square_at(t, player->at), CTF_NOBODY);
        t->died |= ty_seat_bit(seat);
        report(t, CTF_DIED, seat, player->at);
        if (ctf_carries(t->level, t->state, seat)) {
            t->state->flags[!ctf_team_of(t->level, seat)].carrier = CTF_NOBODY;
            report_flag(t, CTF_FLAG_DROPPED, seat);
        }
    }
}

static inline void shoot(tick *t, int seat, ty_point target) {
    ctf_player *player = &t->state->players[seat];
    player->gun = 0;
    ty_report(t->events, (ty_event){CTF_SHOT, seat, player->at, target});
    if (!ty_same(target, player->at))
        hurt(t, target, 1);
    if (lift_mine(t, target))
        blast(t, target);
}

static inline void use_weapons(tick *t) {
    const ty_order *orders = t->turn->orders;
    for (int i = 0; i < t->turn->count; i++)
        if (orders[i].action.slots[CTF_WEAPON] >= CTF_FIRST_SHOT)
            shoot(t, orders[i].seat, ctf_shot_target(orders[i].action.slots[CTF_WEAPON]));
    for (int i = 0; i < t->turn->count; i++) {
        if (orders[i].action.slots[CTF_WEAPON] != CTF_LAY_MINE)
            continue;
        ctf_player *player = &t->state->players[orders[i].seat];
        player->mine = 0;
        *square_at(t, player->at) |= CTF_HAS_MINE;
        report(t, CTF_MINE_LAID, orders[i].seat, player->at);
    }
    remove_the_dead(t);
}

/* An order's move in one slot; the dead wait. */
static inline ty_move move_at(const tick *t, int rank, int slot) {
    const ty_order *order = &t->turn->orders[rank];
    return ctf_alive(t->state, order->seat) ? order->action.slots[slot] : CTF_WAIT;
}

static inline void handle_flags(tick *t) {
    for (int rank = 0; rank < t->turn->count; rank++) {
        const ty_move move = move_at(t, rank, CTF_FLAG);
        if (move == CTF_WAIT)
            continue;
        const int seat = t->turn->orders[rank].seat, team = ctf_team_of(t->level, seat);
        ctf_flag *flag = &t->state->flags[!team];
        flag->carrier = move == CTF_TAKE ? seat : CTF_NOBODY;
        if (move == CTF_DROP && ty_grid_tile(t->map, flag->at) == ctf_base_of(team)) {
            t->state->base.result = ty_win_for(team);
            report_flag(t, CTF_CAPTURED, seat);
            return;
        }
        report_flag(t, move == CTF_TAKE ? CTF_FLAG_TAKEN : CTF_FLAG_DROPPED, seat);
    }
}

/* Returns the seats that moved. */
static inline ty_seats walk(tick *t) {
    ty_seats moved = 0;
    for (int rank = 0; rank < t->turn->count; rank++) {
        const ty_move move = move_at(t, rank, CTF_WALK);
        if (move == CTF_WAIT)
            continue;
        const int seat = t->turn->orders[rank].seat;
        const ty_point from = t->state->players[seat].at,
                       to = ty_beside(from, move - CTF_FIRST_WALK);
        const bool taken = ctf_occupant(*square_at(t, to)) != CTF_NOBODY;
        ty_report(t->events, (ty_event){taken ? CTF_BLOCKED : CTF_MOVED, seat, from, to});
        if (taken)
            continue;
        ctf_set_occupant(square_at(t, from), CTF_NOBODY);
        ctf_set_occupant(square_at(t, to), seat);
        t->state->players[seat].at = to;
        if (ctf_carries(t->level, t->state, seat))
            t->state->flags[!ctf_team_of(t->level, seat)].at = to;
        moved |= ty_seat_bit(seat);
    }
    return moved;
}

static inline void tread_on_mines(tick *t, ty_seats moved) {
    for (; moved; moved &= moved - 1) {
        const ty_point at = t->state->players[ty_lowest_bit(moved)].at;
        if (lift_mine(t, at))
            blast(t, at);
    }
    remove_the_dead(t);
}

static inline void eat(tick *t) {
    for (int seat = 0; seat < t->level->base.seat_count; seat++) {
        ctf_player *player = &t->state->players[seat];
        if (player->lives > 0 && (*square_at(t, player->at) & CTF_HAS_FOOD)) {
            *square_at(t, player->at) &= ~CTF_HAS_FOOD;
            player->lives++;
            report(t, CTF_ATE, seat, player->at);
        }
    }
}

static inline void charge(tick *t) {
    for (int rank = 0; rank < t->turn->count; rank++) {
        const ty_move move = move_at(t, rank, CTF_CHARGE);
        ctf_player *player = &t->state->players[t->turn->orders[rank].seat];
        player->gun = ty_min(player->gun + (move == CTF_CHARGE_GUN), t->options[CTF_GUN_CHARGE]);
        player->mine =
            ty_min(player->mine + (move == CTF_CHARGE_MINE), t->options[CTF_MINE_CHARGE]);
    }
}

static inline void spawn(const ctf_level *level, ctf_state *state, int seat) {
    state->players[seat] =
        (ctf_player){.at = level->spawns[seat], .lives = level->base.options[CTF_LIVES]};
    ctf_set_occupant(&state->squares[ty_grid_index(&level->base.map, level->spawns[seat])], seat);
}

static inline void respawn(tick *t) {
    for (int seat = 0; seat < t->level->base.seat_count; seat++) {
        ctf_player *player = &t->state->players[seat];
        if (player->lives > 0 || ty_has_seat(t->died, seat))
            continue;
        if (player->respawn_in > 1) {
            player->respawn_in--;
        } else if (ctf_occupant(*square_at(t, t->level->spawns[seat])) == CTF_NOBODY) {
            spawn(t->level, t->state, seat);
            report(t, CTF_RESPAWNED, seat, player->at);
        }
    }
}

/* Counts the squares where food may grow, up to the one numbered `wanted`, whose index it gives. */
static inline int count_bare_ground(const tick *t, int wanted, int *index) {
    const int red_flag = ty_grid_index(t->map, t->state->flags[CTF_RED].at);
    const int blue_flag = ty_grid_index(t->map, t->state->flags[CTF_BLUE].at);
    int count = 0;
    for (int i = 0; i < ty_grid_area(t->map) && count != wanted + 1; i++) {
        *index = i;
        count += t->map->tiles[i] == CTF_GROUND && !t->state->squares[i] && i != red_flag &&
                 i != blue_flag;
    }
    return count;
}

/* Each tick from food_min on has one chance in the ticks that are left. That makes every wait
 * equally likely, with no due date in the state for a bot to read. */
static inline void grow_food(tick *t) {
    const int soonest = t->options[CTF_FOOD_MIN], latest = t->options[CTF_FOOD_MAX];
    ctf_state *state = t->state;
    if (soonest == 0 || latest == 0 || ++state->food_age < soonest ||
        ty_rng_below(&state->base.rng, ty_max(1, latest - state->food_age + 1)) > 0)
        return;
    state->food_age = 0;
    int index = 0;
    const int count = count_bare_ground(t, ty_grid_area(t->map), &index);
    if (count == 0)
        return;
    count_bare_ground(t, ty_rng_below(&state->base.rng, count), &index);
    state->squares[index] |= CTF_HAS_FOOD;
    report(t, CTF_FOOD_GREW, CTF_NOBODY, ty_grid_point(t->map, index));
}

static inline void ctf_step(const ty_level *base, ty_state *game, const ty_turn *turn,
                            ty_events *events) {
    tick t = {ctf_level_of(base), &base->map, base->options, (ctf_state *)game, turn, events};
    use_weapons(&t);
    handle_flags(&t);
    if (game->result != TY_PLAYING)
        return;
    tread_on_mines(&t, walk(&t));
    eat(&t);
    charge(&t);
    respawn(&t);
    grow_food(&t);
    if (game->step >= base->options[CTF_MAX_TICKS])
        game->result = TY_DRAW;
}

#endif
