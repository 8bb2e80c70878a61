/* One tick's order for a player who knows where to go: where to step, and what to shoot. */
#include "games/ctf/bots/bots.h"

/* What a step costs, on a scale that leaves the lowest bits for breaking ties at random. */
enum {
    TIE_BITS = 3,
    STEP_COST = 16,
    CROWD_COST = 24,
    BLOCKED_COST = 40,
    DANGER_COST = 20,
    MINE_COST = 400
};

/* What a shot is worth. */
enum { WOUND_WORTH = 10, KILL_WORTH = 30, CARRIER_WORTH = 30, WEAKNESS_WORTH = 8 };

enum { SUPPORT_RADIUS = 2, PURSUIT_GAP = 6, MINEFIELD_RADIUS = 1 };
enum { LONGEST_IMAGINED_SHOT = 12 };
enum { IMPATIENCE = 8 }; /* a player who is held up steps aside about one tick in this many */

/* What the team has ordered so far this tick, so that fire is focused and steps don't collide. */
typedef struct team_orders {
    const ctf_position *position;
    int team;
    int damage[TY_MAX_SEATS];
    ty_point steps[CTF_MAX_TEAM];
    int step_count;
} team_orders;

/* One player's part in it. */
typedef struct player_view {
    int seat;
    const ctf_player *player;
    ctf_goal goal;
    const uint16_t *field; /* for the goal, or NULL */
    int enemy_gap;         /* to the nearest */
} player_view;

static int option(const team_orders *so_far, enum ctf_option which) {
    return so_far->position->level->base.options[which];
}

static bool in_range(const team_orders *so_far, ty_point from, ty_point to) {
    const int gap = ty_distance(from, to);
    if (!option(so_far, CTF_WALLS_BLOCK_SHOTS))
        return gap <= option(so_far, CTF_GUN_RANGE);
    /* Tracing a long shot between walls costs too much to do while looking ahead. */
    return !(so_far->position->distances->looking_ahead && gap > LONGEST_IMAGINED_SHOT) &&
           ty_ctf_in_range(so_far->position->level, from, to);
}

static int steps_left(const team_orders *so_far, const player_view *me, ty_point from) {
    return me->field ? me->field[ctf_index(so_far->position->distances, from)]
                     : ty_distance(from, me->goal.at);
}

/* Whether a mine lies on every shortest way on from a square. If so, `mine` is one of them. */
static bool mined_ahead(const team_orders *so_far, const player_view *me, ty_point from,
                        ty_point *mine) {
    const ctf_distances *distances = so_far->position->distances;
    const int square = ctf_index(distances, from), here = steps_left(so_far, me, from);
    bool found = false;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(from, direction);
        if (!ctf_has_exit(distances, so_far->team, square, direction) ||
            steps_left(so_far, me, next) >= here)
            continue;
        if (!ctf_contents(so_far->position, next).has_mine)
            return false;
        *mine = next;
        found = true;
    }
    return found;
}

/* A group's strength in a gunfight grows with both its guns and its lives. */
static int strength_near(const team_orders *so_far, int team, ty_point at, int radius) {
    const ctf_position *position = so_far->position;
    int guns = 0, lives = 0;
    for (int seat = ctf_first_seat(position->level, team);
         seat < ctf_end_seat(position->level, team); seat++) {
        const ctf_player *player = &position->state->players[seat];
        if (player->lives > 0 && ty_distance(player->at, at) <= radius) {
            guns++;
            lives += player->lives;
        }
    }
    return guns * lives;
}

static bool should_avoid_fight(const team_orders *so_far, const player_view *me) {
    const int range = option(so_far, CTF_GUN_RANGE);
    if (me->enemy_gap > range + 2 || me->enemy_gap <= range)
        return false;
    return strength_near(so_far, !so_far->team, me->player->at, range + 2) >
           strength_near(so_far, so_far->team, me->player->at, SUPPORT_RADIUS);
}

static int crowd_cost(const team_orders *so_far, const player_view *me, ty_point to) {
    for (int i = 0; i < so_far->step_count; i++)
        if (ty_same(so_far->steps[i], to))
            return CROWD_COST;
    const int occupant = ctf_occupant(ctf_contents(so_far->position, to));
    return occupant == CTF_NOBODY || occupant == me->seat ? 0 : STEP_COST;
}

/* Whether to take any free square: to let a friend home with the flag, or to end a jam. */
static bool should_make_way(const team_orders *so_far, const player_view *me,
                            uint64_t random_bits) {
    const ctf_distances *distances = so_far->position->distances;
    const ctf_flag *enemy_flag = &so_far->position->state->flags[!so_far->team];
    const ty_point at = me->player->at;
    if (enemy_flag->carrier != CTF_NOBODY && ty_distance(enemy_flag->at, at) == 1 &&
        ctf_steps_home(distances, so_far->team, at) <
            ctf_steps_home(distances, so_far->team, enemy_flag->at))
        return true;
    return random_bits % IMPATIENCE == 0 && steps_left(so_far, me, at) > 0;
}

/* The direction to walk in, or CTF_STAY. */
static int choose_step(const team_orders *so_far, const player_view *me, bool bold) {
    const ctf_position *position = so_far->position;
    const ty_point at = me->player->at;
    const int square = ctf_index(position->distances, at), range = option(so_far, CTF_GUN_RANGE);
    const bool wary = !bold && should_avoid_fight(so_far, me);
    uint64_t random_bits = ty_rng_next(position->rng);
    const bool makes_way = should_make_way(so_far, me, random_bits >> (CTF_STAY + 1) * TIE_BITS);
    int best = CTF_STAY, least = INT32_MAX;
    for (int way = 0; way <= CTF_STAY; way++, random_bits >>= TIE_BITS) {
        if (way != CTF_STAY && !ctf_has_exit(position->distances, so_far->team, square, way))
            continue;
        const ty_point to = way == CTF_STAY ? at : ty_beside(at, way);
        int cost = steps_left(so_far, me, to) * STEP_COST + (int)(random_bits % (1U << TIE_BITS)) +
                   crowd_cost(so_far, me, to);
        ty_point mine;
        if (way != CTF_STAY && ctf_contents(position, to).has_mine)
            cost += MINE_COST;
        /* Back off from a mine in the way, to shoot it from outside its blast. */
        if (way == CTF_STAY && range > 1 && cost < least && mined_ahead(so_far, me, at, &mine))
            cost += BLOCKED_COST;
        if (makes_way && ctf_occupant(ctf_contents(position, to)) != CTF_NOBODY)
            cost += BLOCKED_COST;
        if (wary && strength_near(so_far, !so_far->team, to, range + 1) > 0)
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

static int harm_worth(const team_orders *so_far, int victim, int harm) {
    const ctf_position *position = so_far->position;
    const int lives = position->state->players[victim].lives - so_far->damage[victim];
    if (harm == 0 || lives <= 0)
        return 0;
    int worth = WOUND_WORTH * ty_min(harm, lives);
    worth += harm >= lives ? KILL_WORTH : WEAKNESS_WORTH / lives;
    if (ctf_carries(position->level, position->state, victim))
        worth += CARRIER_WORTH;
    return ctf_team_of(position->level, victim) == so_far->team ? -worth : worth;
}

static int blast_worth(const team_orders *so_far, ty_point mine) {
    int worth = 0;
    for (int seat = 0; seat < so_far->position->level->base.seat_count; seat++)
        worth += harm_worth(so_far, seat,
                            harm_from_shot(mine, true, so_far->position->state->players[seat].at));
    return worth;
}

/* The square that it hurts the enemy most to shoot: one of them, or a mine beside one. */
static bool find_target(const team_orders *so_far, const player_view *me, ty_point *target) {
    const ctf_level *level = so_far->position->level;
    const int reach = option(so_far, CTF_GUN_RANGE) + 1;
    int best = 0;
    for (int seat = ctf_first_seat(level, !so_far->team); seat < ctf_end_seat(level, !so_far->team);
         seat++) {
        const ctf_player *enemy = &so_far->position->state->players[seat];
        if (enemy->lives <= 0 || ty_distance(enemy->at, me->player->at) > reach)
            continue;
        for (int way = 0; way <= CTF_STAY; way++) {
            const ty_point at = way == CTF_STAY ? enemy->at : ty_beside(enemy->at, way);
            const bool mined = ctf_has_mine(so_far->position, at);
            if (way != CTF_STAY && !mined)
                continue;
            const int worth = mined ? blast_worth(so_far, at) : harm_worth(so_far, seat, 1);
            if (worth > best && in_range(so_far, me->player->at, at)) {
                best = worth;
                *target = at;
            }
        }
    }
    return best > 0;
}

static bool find_mine_to_clear(const team_orders *so_far, const player_view *me, ty_point next,
                               ty_point *mine) {
    const ty_point at = me->player->at;
    /* A short gun can't clear a mine from a safe distance. */
    if (option(so_far, CTF_GUN_RANGE) < 2)
        return mined_ahead(so_far, me, at, mine) && in_range(so_far, at, *mine);
    return mined_ahead(so_far, me, next, mine) && in_range(so_far, at, *mine) &&
           blast_worth(so_far, *mine) >= 0;
}

static ty_move shoot(team_orders *so_far, ty_point target) {
    const bool mined = ctf_has_mine(so_far->position, target);
    for (int seat = 0; seat < so_far->position->level->base.seat_count; seat++)
        so_far->damage[seat] +=
            harm_from_shot(target, mined, so_far->position->state->players[seat].at);
    return ctf_shot_at(target);
}

/* Mines go round one's own flag, and behind a carrier who is being chased. */
static bool wants_mine(const team_orders *so_far, const player_view *me, ty_point next) {
    const ctf_flag *own = &so_far->position->state->flags[so_far->team];
    if (ty_same(next, me->player->at))
        return false;
    if (ctf_carries(so_far->position->level, so_far->position->state, me->seat))
        return me->enemy_gap <= PURSUIT_GAP;
    return own->carrier == CTF_NOBODY && ty_distance(own->at, me->player->at) <= MINEFIELD_RADIUS;
}

static ty_move choose_weapon(team_orders *so_far, const player_view *me, ty_point next,
                             bool lays_mine) {
    const bool gun_ready = me->player->gun >= option(so_far, CTF_GUN_CHARGE);
    const bool mine_ready =
        !ty_ctf_refusal(&so_far->position->level->base, &so_far->position->state->base, me->seat,
                        CTF_WEAPON, CTF_LAY_MINE);
    ty_point target = {0};
    if (mine_ready && lays_mine)
        return CTF_LAY_MINE;
    if (gun_ready && me->enemy_gap <= option(so_far, CTF_GUN_RANGE) + 1 &&
        find_target(so_far, me, &target))
        return shoot(so_far, target);
    if (gun_ready && find_mine_to_clear(so_far, me, next, &target))
        return shoot(so_far, target);
    return mine_ready && wants_mine(so_far, me, next) ? CTF_LAY_MINE : CTF_WAIT;
}

static player_view view_of(const team_orders *so_far, int seat, ctf_role role, bool taking_flag) {
    const ctf_position *position = so_far->position;
    player_view me = {seat, &position->state->players[seat], .enemy_gap = CTF_NO_ROUTE};
    me.goal = taking_flag ? (ctf_goal){.home = true} : ty_ctf_goal(position, seat, role);
    me.field = me.goal.home ? position->distances->home[so_far->team]
                            : ctf_field(position->distances, so_far->team, me.goal.at);
    const int enemy = ty_ctf_nearest(position->level, position->state, seat, !so_far->team);
    if (enemy != CTF_NOBODY)
        me.enemy_gap = ty_distance(me.player->at, position->state->players[enemy].at);
    return me;
}

static bool may_detour(const team_orders *so_far, const player_view *me, int way) {
    const ctf_distances *distances = so_far->position->distances;
    return way == CTF_STAY ||
           ctf_has_exit(distances, so_far->team, ctf_index(distances, me->player->at), way);
}

static ty_action order_for(team_orders *so_far, int seat, ctf_plan plan, int tick) {
    ty_action order = {0};
    order.slots[CTF_FLAG] =
        ty_ctf_flag_move(so_far->position->level, so_far->position->state, seat);
    const player_view me = view_of(so_far, seat, plan.role, order.slots[CTF_FLAG] == CTF_TAKE);

    const int way = tick < plan.detour_ticks && may_detour(so_far, &me, plan.detour)
                        ? plan.detour
                        : choose_step(so_far, &me, plan.bold);
    const ty_point next = way == CTF_STAY ? me.player->at : ty_beside(me.player->at, way);
    so_far->steps[so_far->step_count++] = next;
    order.slots[CTF_WALK] = way == CTF_STAY ? CTF_WAIT : CTF_FIRST_WALK + way;

    const ty_move weapon = choose_weapon(so_far, &me, next, plan.lays_mine && tick == 0);
    order.slots[CTF_WEAPON] = weapon;
    order.slots[CTF_CHARGE] = ctf_charge_after(so_far->position->level, me.player, weapon);
    return order;
}

void ty_ctf_orders(const ctf_position *position, ty_seats seats, const ctf_plan *plans, int tick,
                   ty_action *orders) {
    const ctf_level *level = position->level;
    team_orders so_far = {position, .team = seats >> level->team_size != 0};
    for (int seat = ctf_first_seat(level, so_far.team); seat < ctf_end_seat(level, so_far.team);
         seat++)
        if (ty_has_seat(seats, seat) && ctf_alive(position->state, seat))
            orders[seat] = order_for(&so_far, seat, plans[seat], tick);
}
