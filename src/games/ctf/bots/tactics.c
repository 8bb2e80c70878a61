/* One tick's order for a player who knows where to go: where to step, and what to shoot. */
#include "games/ctf/bots/bots.h"

/* What a step costs, on a scale that leaves the lowest bits for breaking ties at random. */
enum {
    TIE_BITS = 3,
    STEP_COST = 16,
    CROWD_COST = 24,
    BALKED_COST = 40,
    DANGER_COST = 20,
    MINE_COST = 400
};

/* What a shot is worth. */
enum { WOUND_WORTH = 10, KILL_WORTH = 30, CARRIER_WORTH = 30, WEAKNESS_WORTH = 8 };

enum { SUPPORT_RADIUS = 2, PURSUIT_GAP = 6, MINEFIELD_RADIUS = 1 };
enum { LONGEST_IMAGINED_SHOT = 12 };
enum { IMPATIENCE = 8 }; /* a player who is held up steps aside about one tick in this many */

/* What the team has ordered so far this tick, so that fire is focused and steps don't collide. */
typedef struct ctf_huddle {
    const ctf_outlook *outlook;
    int team;
    int damage[TY_MAX_SEATS];
    ty_point steps[CTF_MAX_TEAM];
    int step_count;
} ctf_huddle;

/* One player's part in it. */
typedef struct fighter {
    int seat;
    const ctf_player *player;
    ctf_goal goal;
    const uint16_t *field; /* for the goal, or NULL */
    int enemy_gap;         /* to the nearest */
} fighter;

static int option(const ctf_huddle *huddle, enum ctf_option which) {
    return huddle->outlook->level->base.options[which];
}

static bool in_range(const ctf_huddle *huddle, ty_point from, ty_point to) {
    const int gap = ty_distance(from, to);
    if (!option(huddle, CTF_WALLS_BLOCK_SHOTS))
        return gap <= option(huddle, CTF_GUN_RANGE);
    /* Tracing a long shot between walls costs too much to do while looking ahead. */
    return !(huddle->outlook->routes->hurried && gap > LONGEST_IMAGINED_SHOT) &&
           ty_ctf_in_range(huddle->outlook->level, from, to);
}

static bool has_mine(const ctf_huddle *huddle, ty_point at) {
    return ty_grid_holds(&huddle->outlook->level->base.map, at) &&
           ctf_contents(huddle->outlook, at).has_mine;
}

static int steps_left(const ctf_huddle *huddle, const fighter *me, ty_point from) {
    return me->field ? me->field[ctf_index(huddle->outlook->routes, from)]
                     : ty_distance(from, me->goal.at);
}

/* Whether a mine lies on every shortest way on from a square. If so, `mine` is one of them. */
static bool mined_ahead(const ctf_huddle *huddle, const fighter *me, ty_point from,
                        ty_point *mine) {
    const ctf_routes *routes = huddle->outlook->routes;
    const int square = ctf_index(routes, from), here = steps_left(huddle, me, from);
    bool found = false;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(from, direction);
        if (!ctf_has_exit(routes, huddle->team, square, direction) ||
            steps_left(huddle, me, next) >= here)
            continue;
        if (!ctf_contents(huddle->outlook, next).has_mine)
            return false;
        *mine = next;
        found = true;
    }
    return found;
}

/* A group's strength in a gunfight grows with both its guns and its lives. */
static int strength_near(const ctf_huddle *huddle, int team, ty_point at, int radius) {
    const ctf_outlook *outlook = huddle->outlook;
    int guns = 0, lives = 0;
    for (int seat = ctf_first_seat(outlook->level, team); seat < ctf_end_seat(outlook->level, team);
         seat++) {
        const ctf_player *player = &outlook->state->players[seat];
        if (player->lives > 0 && ty_distance(player->at, at) <= radius) {
            guns++;
            lives += player->lives;
        }
    }
    return guns * lives;
}

static bool should_avoid_fight(const ctf_huddle *huddle, const fighter *me) {
    const int range = option(huddle, CTF_GUN_RANGE);
    if (me->enemy_gap > range + 2 || me->enemy_gap <= range)
        return false;
    return strength_near(huddle, !huddle->team, me->player->at, range + 2) >
           strength_near(huddle, huddle->team, me->player->at, SUPPORT_RADIUS);
}

static int crowd_cost(const ctf_huddle *huddle, const fighter *me, ty_point to) {
    for (int i = 0; i < huddle->step_count; i++)
        if (ty_same(huddle->steps[i], to))
            return CROWD_COST;
    const int occupant = ctf_occupant(ctf_contents(huddle->outlook, to));
    return occupant == CTF_NOBODY || occupant == me->seat ? 0 : STEP_COST;
}

/* Whether to take any free square: to let a friend home with the flag, or to end a jam. */
static bool should_make_way(const ctf_huddle *huddle, const fighter *me, uint64_t luck) {
    const ctf_routes *routes = huddle->outlook->routes;
    const ctf_flag *prize = &huddle->outlook->state->flags[!huddle->team];
    const ty_point at = me->player->at;
    if (prize->carrier != CTF_NOBODY && ty_distance(prize->at, at) == 1 &&
        ctf_steps_home(routes, huddle->team, at) < ctf_steps_home(routes, huddle->team, prize->at))
        return true;
    return luck % IMPATIENCE == 0 && steps_left(huddle, me, at) > 0;
}

/* The direction to walk in, or CTF_STAY. */
static int choose_step(const ctf_huddle *huddle, const fighter *me, bool bold) {
    const ctf_outlook *outlook = huddle->outlook;
    const ty_point at = me->player->at;
    const int square = ctf_index(outlook->routes, at), range = option(huddle, CTF_GUN_RANGE);
    const bool wary = !bold && should_avoid_fight(huddle, me);
    uint64_t luck = ty_rng_next(outlook->rng);
    const bool makes_way = should_make_way(huddle, me, luck >> (CTF_STAY + 1) * TIE_BITS);
    int best = CTF_STAY, least = INT32_MAX;
    for (int way = 0; way <= CTF_STAY; way++, luck >>= TIE_BITS) {
        if (way != CTF_STAY && !ctf_has_exit(outlook->routes, huddle->team, square, way))
            continue;
        const ty_point to = way == CTF_STAY ? at : ty_beside(at, way);
        int cost = steps_left(huddle, me, to) * STEP_COST + (int)(luck % (1U << TIE_BITS)) +
                   crowd_cost(huddle, me, to);
        ty_point mine;
        if (way != CTF_STAY && ctf_contents(outlook, to).has_mine)
            cost += MINE_COST;
        /* Back off from a mine in the way, to shoot it from outside its blast. */
        if (way == CTF_STAY && range > 1 && cost < least && mined_ahead(huddle, me, at, &mine))
            cost += BALKED_COST;
        if (makes_way && ctf_occupant(ctf_contents(outlook, to)) != CTF_NOBODY)
            cost += BALKED_COST;
        if (wary && strength_near(huddle, !huddle->team, to, range + 1) > 0)
            cost += DANGER_COST;
        if (cost < least) {
            best = way;
            least = cost;
        }
    }
    return best;
}

static int harm_from_shot(ty_point target, bool mined, ty_point victim) {
    const int gap = ty_distance(target, victim);
    if (gap == 0)
        return 1 + (mined ? CTF_BLAST_ON : 0);
    return gap == 1 && mined ? CTF_BLAST_BESIDE : 0;
}

static int harm_worth(const ctf_huddle *huddle, int victim, int harm) {
    const ctf_outlook *outlook = huddle->outlook;
    const int lives = outlook->state->players[victim].lives - huddle->damage[victim];
    if (harm == 0 || lives <= 0)
        return 0;
    int worth = WOUND_WORTH * ty_min(harm, lives);
    worth += harm >= lives ? KILL_WORTH : WEAKNESS_WORTH / lives;
    if (ctf_carries(outlook->level, outlook->state, victim))
        worth += CARRIER_WORTH;
    return ctf_team_of(outlook->level, victim) == huddle->team ? -worth : worth;
}

static int blast_worth(const ctf_huddle *huddle, ty_point mine) {
    int worth = 0;
    for (int seat = 0; seat < huddle->outlook->level->base.seat_count; seat++)
        worth += harm_worth(huddle, seat,
                            harm_from_shot(mine, true, huddle->outlook->state->players[seat].at));
    return worth;
}

/* The square that it hurts the enemy most to shoot: one of them, or a mine beside one. */
static bool find_target(const ctf_huddle *huddle, const fighter *me, ty_point *target) {
    const ctf_level *level = huddle->outlook->level;
    const int reach = option(huddle, CTF_GUN_RANGE) + 1;
    int best = 0;
    for (int seat = ctf_first_seat(level, !huddle->team); seat < ctf_end_seat(level, !huddle->team);
         seat++) {
        const ctf_player *enemy = &huddle->outlook->state->players[seat];
        if (enemy->lives <= 0 || ty_distance(enemy->at, me->player->at) > reach)
            continue;
        for (int way = 0; way <= CTF_STAY; way++) {
            const ty_point at = way == CTF_STAY ? enemy->at : ty_beside(enemy->at, way);
            const bool mined = has_mine(huddle, at);
            if (way != CTF_STAY && !mined)
                continue;
            const int worth = mined ? blast_worth(huddle, at) : harm_worth(huddle, seat, 1);
            if (worth > best && in_range(huddle, me->player->at, at)) {
                best = worth;
                *target = at;
            }
        }
    }
    return best > 0;
}

static bool find_mine_to_clear(const ctf_huddle *huddle, const fighter *me, ty_point next,
                               ty_point *mine) {
    const ty_point at = me->player->at;
    /* A short gun can't clear a mine from a safe distance. */
    if (option(huddle, CTF_GUN_RANGE) < 2)
        return mined_ahead(huddle, me, at, mine) && in_range(huddle, at, *mine);
    return mined_ahead(huddle, me, next, mine) && in_range(huddle, at, *mine) &&
           blast_worth(huddle, *mine) >= 0;
}

static ty_move shoot(ctf_huddle *huddle, ty_point target) {
    const bool mined = has_mine(huddle, target);
    for (int seat = 0; seat < huddle->outlook->level->base.seat_count; seat++)
        huddle->damage[seat] +=
            harm_from_shot(target, mined, huddle->outlook->state->players[seat].at);
    return ctf_shot_at(target);
}

/* Mines go round one's own flag, and behind a carrier who is being chased. */
static bool wants_mine(const ctf_huddle *huddle, const fighter *me, ty_point next) {
    const ctf_flag *own = &huddle->outlook->state->flags[huddle->team];
    if (ty_same(next, me->player->at))
        return false;
    if (ctf_carries(huddle->outlook->level, huddle->outlook->state, me->seat))
        return me->enemy_gap <= PURSUIT_GAP;
    return own->carrier == CTF_NOBODY && ty_distance(own->at, me->player->at) <= MINEFIELD_RADIUS;
}

static ty_move choose_weapon(ctf_huddle *huddle, const fighter *me, ty_point next, bool lays_mine) {
    const bool gun_ready = me->player->gun >= option(huddle, CTF_GUN_CHARGE);
    const bool mine_ready = me->player->mine >= option(huddle, CTF_MINE_CHARGE) &&
                            !ctf_contents(huddle->outlook, me->player->at).has_mine;
    ty_point target = {0};
    if (mine_ready && lays_mine)
        return CTF_LAY_MINE;
    if (gun_ready && me->enemy_gap <= option(huddle, CTF_GUN_RANGE) + 1 &&
        find_target(huddle, me, &target))
        return shoot(huddle, target);
    if (gun_ready && find_mine_to_clear(huddle, me, next, &target))
        return shoot(huddle, target);
    return mine_ready && wants_mine(huddle, me, next) ? CTF_LAY_MINE : CTF_WAIT;
}

static fighter size_up(const ctf_huddle *huddle, int seat, ctf_role role, bool taking_flag) {
    const ctf_outlook *outlook = huddle->outlook;
    fighter me = {seat, &outlook->state->players[seat], .enemy_gap = CTF_NO_ROUTE};
    me.goal = taking_flag ? (ctf_goal){.home = true} : ty_ctf_goal(outlook, seat, role);
    me.field = me.goal.home ? outlook->routes->home[huddle->team]
                            : ctf_field(outlook->routes, huddle->team, me.goal.at);
    const int enemy = ty_ctf_nearest(outlook->level, outlook->state, seat, !huddle->team);
    if (enemy != CTF_NOBODY)
        me.enemy_gap = ty_distance(me.player->at, outlook->state->players[enemy].at);
    return me;
}

static bool may_detour(const ctf_huddle *huddle, const fighter *me, int way) {
    const ctf_routes *routes = huddle->outlook->routes;
    return way == CTF_STAY ||
           ctf_has_exit(routes, huddle->team, ctf_index(routes, me->player->at), way);
}

static ty_action order_for(ctf_huddle *huddle, int seat, ctf_plan plan, int tick) {
    ty_action order = {0};
    order.slots[CTF_FLAG] = ty_ctf_flag_move(huddle->outlook->level, huddle->outlook->state, seat);
    const fighter me = size_up(huddle, seat, plan.role, order.slots[CTF_FLAG] == CTF_TAKE);

    const int way = tick < plan.detour_ticks && may_detour(huddle, &me, plan.detour)
                        ? plan.detour
                        : choose_step(huddle, &me, plan.bold);
    const ty_point next = way == CTF_STAY ? me.player->at : ty_beside(me.player->at, way);
    huddle->steps[huddle->step_count++] = next;
    order.slots[CTF_WALK] = way == CTF_STAY ? CTF_WAIT : CTF_FIRST_WALK + way;

    const ty_move weapon = choose_weapon(huddle, &me, next, plan.lays_mine && tick == 0);
    const bool gun_empty =
        weapon >= CTF_FIRST_SHOT || me.player->gun < option(huddle, CTF_GUN_CHARGE);
    order.slots[CTF_WEAPON] = weapon;
    order.slots[CTF_CHARGE] = gun_empty ? CTF_CHARGE_GUN : CTF_CHARGE_MINE;
    return order;
}

void ty_ctf_orders(const ctf_outlook *outlook, ty_seats seats, const ctf_plan *plans, int tick,
                   ty_action *orders) {
    const ctf_level *level = outlook->level;
    ctf_huddle huddle = {outlook, .team = seats >> level->team_size != 0};
    for (int seat = ctf_first_seat(level, huddle.team); seat < ctf_end_seat(level, huddle.team);
         seat++)
        if (ty_has_seat(seats, seat) && ctf_alive(outlook->state, seat))
            orders[seat] = order_for(&huddle, seat, plans[seat], tick);
}
