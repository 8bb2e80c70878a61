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
__attribute__((noinline)) static void blast(tick *t, ty_point first) {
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

static inline void lay_mine(tick *t, int seat) {
    ctf_player *player = &t->state->players[seat];
    player->mine = 0;
    *square_at(t, player->at) |= CTF_HAS_MINE;
    report(t, CTF_MINE_LAID, seat, player->at);
}

/* `shots` and `mines` have a bit for each order, by rank. */
static inline void use_weapons(tick *t, unsigned shots, unsigned mines) {
    for (; shots; shots &= shots - 1) {
        const ty_order *order = &t->turn->orders[ty_lowest_bit(shots)];
        shoot(t, order->seat, ctf_shot_target(order->action.slots[CTF_WEAPON]));
    }
    for (; mines; mines &= mines - 1)
        lay_mine(t, t->turn->orders[ty_lowest_bit(mines)].seat);
    remove_the_dead(t);
}

/* An order's move in one slot; those who have just died wait. */
static inline ty_move move_at(const tick *t, int rank, int slot) {
    const ty_order *order = &t->turn->orders[rank];
    return order->action.slots[slot] * !ty_has_seat(t->died, order->seat);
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

/* Returns the seats that stepped onto a mine. To wait is to go nowhere, which saves a branch. */
static inline ty_seats walk(tick *t) {
    static const ty_point ways[] = {{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    enum { THINGS = CTF_HAS_MINE | CTF_HAS_FOOD };
    ty_seats on_mines = 0;
    for (int rank = 0; rank < t->turn->count; rank++) {
        const ty_move move = move_at(t, rank, CTF_WALK);
        const int seat = t->turn->orders[rank].seat;
        const ty_point from = t->state->players[seat].at, way = ways[move];
        const ty_point to = ty_at(from.x + way.x, from.y + way.y);
        uint8_t *here = square_at(t, from), *there = square_at(t, to);
        const int left = *here, found = *there;
        const bool moves = (move != CTF_WAIT) & (found <= THINGS);
        const int walker = moves * (left & ~THINGS);
        *here = (uint8_t)(left - walker);
        *there = (uint8_t)(found + walker);
        const ty_point made = ways[moves * move];
        t->state->players[seat].at = ty_at(from.x + made.x, from.y + made.y);
        on_mines |= (ty_seats)(moves & found & CTF_HAS_MINE) << seat;
        if (move != CTF_WAIT)
            ty_report(t->events, (ty_event){moves ? CTF_MOVED : CTF_BLOCKED, seat, from, to});
    }
    for (ctf_flag *flag = t->state->flags; flag < t->state->flags + CTF_TEAMS; flag++)
        if (flag->carrier != CTF_NOBODY)
            flag->at = t->state->players[flag->carrier].at;
    return on_mines;
}

static inline void tread_on_mines(tick *t, ty_seats seats) {
    for (; seats; seats &= seats - 1) {
        const ty_point at = t->state->players[ty_lowest_bit(seats)].at;
        if (lift_mine(t, at))
            blast(t, at);
    }
    remove_the_dead(t);
}

static inline void eat(tick *t) {
    for (int seat = 0; seat < t->level->base.seat_count; seat++) {
        ctf_player *player = &t->state->players[seat];
        if ((*square_at(t, player->at) & CTF_HAS_FOOD) && player->lives > 0) {
            *square_at(t, player->at) &= ~CTF_HAS_FOOD;
            player->lives++;
            report(t, CTF_ATE, seat, player->at);
        }
    }
}

static inline void charge(tick *t) {
    const int full_gun = t->options[CTF_GUN_CHARGE], full_mine = t->options[CTF_MINE_CHARGE];
    for (int rank = 0; rank < t->turn->count; rank++) {
        const ty_move move = move_at(t, rank, CTF_CHARGE);
        ctf_player *player = &t->state->players[t->turn->orders[rank].seat];
        player->gun += (move == CTF_CHARGE_GUN) & (player->gun < full_gun);
        player->mine += (move == CTF_CHARGE_MINE) & (player->mine < full_mine);
    }
}

static inline void spawn(const ctf_level *level, ctf_state *state, int seat) {
    state->players[seat] =
        (ctf_player){.at = level->spawns[seat], .lives = level->base.options[CTF_LIVES]};
    ctf_set_occupant(&state->squares[ty_grid_index(&level->base.map, level->spawns[seat])], seat);
}

/* Only the dead have a `respawn_in`, and it starts to fall in the tick after their death. */
static inline void respawn(tick *t) {
    for (int seat = 0; seat < t->level->base.seat_count; seat++) {
        ctf_player *player = &t->state->players[seat];
        const int wait = player->respawn_in * !ty_has_seat(t->died, seat);
        player->respawn_in -= wait > 1;
        if (wait == 1 && ctf_occupant(*square_at(t, t->level->spawns[seat])) == CTF_NOBODY) {
            spawn(t->level, t->state, seat);
            report(t, CTF_RESPAWNED, seat, player->at);
        }
    }
}

/* Counts the empty ground among squares. Compilers make vector code of a whole stretch.
 * The count must be an int: gcc 12 at -O3 gets the sum wrong in a byte. */
static inline int count_empty(const char *tiles, const uint8_t *squares, int length) {
    int count = 0;
    for (int i = 0; i < length; i++)
        count += (tiles[i] == CTF_GROUND) & (squares[i] == 0);
    return count;
}

/* Counts the squares where food may grow, up to the one numbered `wanted`, whose index it gives. */
static inline int count_bare_ground(const tick *t, int wanted, int *index) {
    enum { STRETCH = 16 };
    const char *tiles = t->map->tiles;
    uint8_t *squares = t->state->squares;
    /* A flag is in the way as a mine would be, so put one there for the count. */
    uint8_t *under_red = square_at(t, t->state->flags[CTF_RED].at);
    uint8_t *under_blue = square_at(t, t->state->flags[CTF_BLUE].at);
    const uint8_t red_was = *under_red, blue_was = *under_blue;
    *under_red = *under_blue = CTF_HAS_MINE;
    const int area = ty_grid_area(t->map);
    int count = 0, i = 0;
    for (; i + STRETCH <= area; i += STRETCH) {
        const int more = count_empty(tiles + i, squares + i, STRETCH);
        if (count + more > wanted)
            break;
        count += more;
    }
    for (; i < area && count <= wanted; i++)
        count += count_empty(tiles + i, squares + i, 1);
    *under_red = red_was;
    *under_blue = blue_was;
    *index = i - 1;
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
    /* Few orders use a weapon or a flag, and finding them first needs no branch for the rest. */
    unsigned shots = 0, mines = 0, flags = 0;
    for (int rank = turn->count - 1; rank >= 0; rank--) {
        const ty_move *slots = turn->orders[rank].action.slots;
        shots = 2 * shots + (slots[CTF_WEAPON] >= CTF_FIRST_SHOT);
        mines = 2 * mines + (slots[CTF_WEAPON] == CTF_LAY_MINE);
        flags |= (unsigned)slots[CTF_FLAG];
    }
    use_weapons(&t, shots, mines);
    if (flags)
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
