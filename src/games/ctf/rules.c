/* The rules of Capture the Flag, in the order of docs/rules/ctf.md: first which orders are legal,
 * and then the eight phases of a tick. ty_ctf_step, at the end, runs the phases. */
#include "games/ctf/rules.h"

/* An order has four slots. Each refuse_ function says why a move is illegal, or else NULL. */

void ty_ctf_trace_paths(const ty_grid *map, ty_point from, ty_point to,
                        bool clear[CTF_MAX_SIDE][CTF_MAX_SIDE]) {
    const int step_x = to.x < from.x ? -1 : 1;
    const int step_y = to.y < from.y ? -1 : 1;
    for (int y = from.y; y != to.y + step_y; y += step_y) {
        for (int x = from.x; x != to.x + step_x; x += step_x) {
            /* A shortest path starts here, or comes from a neighbour that is nearer the gun. */
            const bool arrives = (x == from.x && y == from.y) ||
                                 (x != from.x && clear[y][x - step_x]) ||
                                 (y != from.y && clear[y - step_y][x]);
            clear[y][x] = arrives && ty_grid_tile(map, ty_at(x, y)) != CTF_WALL;
        }
    }
}

bool ty_ctf_in_range(const ctf_level *level, ty_point from, ty_point to) {
    const ty_grid *map = &level->base.map;
    if (!ty_grid_holds(map, to) || ty_distance(from, to) > level->base.options[CTF_GUN_RANGE])
        return false;
    if (!level->base.options[CTF_WALLS_BLOCK_SHOTS])
        return true;
    bool clear[CTF_MAX_SIDE][CTF_MAX_SIDE];
    ty_ctf_trace_paths(map, from, to, clear);
    return clear[to.y][to.x];
}

static const char *refuse_shot(const ctf_level *level, const ctf_state *state, int seat,
                               ty_point target) {
    const ty_grid *map = &level->base.map;
    const ctf_player *player = &state->players[seat];
    if (player->gun < level->base.options[CTF_GUN_CHARGE])
        return "the gun isn't charged";
    if (!ty_grid_holds(map, target))
        return "that is off the map";
    if (ty_distance(player->at, target) > level->base.options[CTF_GUN_RANGE])
        return "that is out of range";
    if (!ctf_is_target(state->squares[ty_grid_index(map, target)], seat))
        return "there is no other player or mine there";
    if (!ty_ctf_in_range(level, player->at, target))
        return "a wall blocks the shot";
    return NULL;
}

static const char *refuse_mine(const ctf_level *level, const ctf_state *state, int seat) {
    const ctf_player *player = &state->players[seat];
    if (player->mine < level->base.options[CTF_MINE_CHARGE])
        return "the mine isn't charged";
    if (state->squares[ty_grid_index(&level->base.map, player->at)].has_mine)
        return "there is already a mine here";
    return NULL;
}

static const char *refuse_take(const ctf_level *level, const ctf_state *state, int seat) {
    const ctf_flag *flag = &state->flags[ctf_enemy_of(level, seat)];
    if (flag->carrier != CTF_NOBODY || !ty_same(flag->at, state->players[seat].at))
        return "the enemy flag doesn't lie here";
    return NULL;
}

static const char *refuse_drop(const ctf_level *level, const ctf_state *state, int seat) {
    if (!ctf_carries(level, state, seat))
        return "there is no flag in hand to drop";
    return NULL;
}

const char *ty_ctf_refuse_square(const ctf_level *level, int team, ty_point to) {
    const ty_grid *map = &level->base.map;
    if (!ty_grid_holds(map, to))
        return "that is off the map";
    if (ty_grid_tile(map, to) == CTF_WALL)
        return "a wall is in the way";
    if (ty_grid_tile(map, to) == ctf_base_of(!team))
        return "that is the enemy's base";
    return NULL;
}

const char *ty_ctf_refusal(const ty_level *any_level, const ty_state *any_state, int seat, int slot,
                           ty_move move) {
    const ctf_level *level = ctf_level_of(any_level);
    const ctf_state *state = ctf_state_of(any_state);
    if (move < 0 || move >= ctf_move_count(slot))
        return "there is no such move";
    if (slot == CTF_WEAPON && move >= CTF_FIRST_SHOT)
        return refuse_shot(level, state, seat, ctf_shot_target(move));
    if (slot == CTF_WEAPON && move == CTF_LAY_MINE)
        return refuse_mine(level, state, seat);
    if (slot == CTF_FLAG && move == CTF_TAKE)
        return refuse_take(level, state, seat);
    if (slot == CTF_FLAG && move == CTF_DROP)
        return refuse_drop(level, state, seat);
    if (slot == CTF_WALK && move != CTF_WAIT)
        return ty_ctf_refuse_square(level, ctf_team_of(level, seat),
                                    ty_beside(state->players[seat].at, move - CTF_FIRST_WALK));
    return NULL; /* waiting and charging are always legal */
}

/* What the phases of a tick share. */

static ctf_square *square_at(const ctf_tick *tick, ty_point at) {
    return &tick->state->squares[ty_grid_index(&tick->level->base.map, at)];
}

static void put_player(const ctf_tick *tick, int seat, ty_point at) {
    tick->state->players[seat].at = at;
    square_at(tick, at)->has_player = true;
    square_at(tick, at)->seat = seat;
}

static void remove_player(const ctf_tick *tick, int seat) {
    ctf_square *square = square_at(tick, tick->state->players[seat].at);
    square->has_player = false;
    square->seat = 0;
}

/* Events tell the screen what to show. They never change the game. */
static void report(const ctf_tick *tick, enum ctf_event kind, int seat, ty_point at) {
    ty_report(tick->events, (ty_event){kind, seat, .from = at, .to = at});
}

static void report_flag(const ctf_tick *tick, enum ctf_event kind, int seat) {
    const ty_point at = tick->state->players[seat].at;
    const int owner = ctf_enemy_of(tick->level, seat);
    ty_report(tick->events, (ty_event){kind, seat, .from = at, .to = at, .subject = owner});
}

/* Damage, blasts and death. The hurt stay on the map until their phase ends, so shots and blasts
 * one after another come to the same as all at once. */

static void hurt(ctf_tick *tick, ty_point at, int damage) {
    const int seat = ctf_occupant(*square_at(tick, at));
    if (seat == CTF_NOBODY)
        return;
    tick->state->players[seat].lives -= damage;
    if (tick->state->players[seat].lives <= 0)
        tick->dying[seat] = true;
    ty_report(tick->events, (ty_event){CTF_HURT, seat, .from = at, .to = at, .amount = damage});
}

/* A blast removes its mine, and takes 2 lives on its square and 1 on the four beside it. With
 * `chain_mines`, the mines on those four join the queue. */
static void set_off_mine(ctf_tick *tick, ty_point first) {
    const ty_level *level = &tick->level->base;
    ty_point queue[CTF_MAX_SIDE * CTF_MAX_SIDE];
    int count = 0;
    square_at(tick, first)->has_mine = false;
    queue[count++] = first;
    for (int i = 0; i < count; i++) {
        report(tick, CTF_BLAST, CTF_NOBODY, queue[i]);
        hurt(tick, queue[i], CTF_BLAST_ON);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point beside = ty_beside(queue[i], direction);
            if (!ty_grid_holds(&level->map, beside))
                continue;
            hurt(tick, beside, CTF_BLAST_BESIDE);
            if (level->options[CTF_CHAIN_MINES] && square_at(tick, beside)->has_mine) {
                square_at(tick, beside)->has_mine = false;
                queue[count++] = beside;
            }
        }
    }
}

/* A player at 0 lives or fewer leaves the map, and drops a carried flag where they died. */
static void remove_the_dead(ctf_tick *tick) {
    const ctf_level *level = tick->level;
    for (int seat = 0; seat < level->base.seat_count; seat++) {
        if (!tick->dying[seat])
            continue;
        ctf_player *player = &tick->state->players[seat];
        remove_player(tick, seat);
        *player = (ctf_player){.at = player->at, .respawn_in = level->base.options[CTF_RESPAWN]};
        tick->dying[seat] = false;
        tick->died[seat] = true;
        report(tick, CTF_DIED, seat, player->at);
        if (ctf_carries(level, tick->state, seat)) {
            tick->state->flags[ctf_enemy_of(level, seat)].carrier = CTF_NOBODY;
            report_flag(tick, CTF_FLAG_DROPPED, seat);
        }
    }
}

/* Phase 1: weapons, all at once. New mines are laid after the shots, and so are safe from them. */

static void shoot(ctf_tick *tick, int seat, ty_point target) {
    ctf_player *player = &tick->state->players[seat];
    player->gun = 0;
    ty_report(tick->events, (ty_event){CTF_SHOT, seat, .from = player->at, .to = target});
    if (!ty_same(target, player->at)) /* whoever shoots a mine underfoot takes only the blast */
        hurt(tick, target, CTF_SHOT_DAMAGE);
    if (square_at(tick, target)->has_mine)
        set_off_mine(tick, target);
}

static void lay_mine(const ctf_tick *tick, int seat) {
    ctf_player *player = &tick->state->players[seat];
    player->mine = 0;
    square_at(tick, player->at)->has_mine = true;
    report(tick, CTF_MINE_LAID, seat, player->at);
}

void ty_ctf_use_weapons(ctf_tick *tick) {
    for (int rank = 0; rank < tick->turn->count; rank++) {
        const ty_order *order = &tick->turn->orders[rank];
        if (order->action.slots[CTF_WEAPON] >= CTF_FIRST_SHOT)
            shoot(tick, order->seat, ctf_shot_target(order->action.slots[CTF_WEAPON]));
    }
    for (int rank = 0; rank < tick->turn->count; rank++) {
        const ty_order *order = &tick->turn->orders[rank];
        if (order->action.slots[CTF_WEAPON] == CTF_LAY_MINE)
            lay_mine(tick, order->seat);
    }
    remove_the_dead(tick);
}

/* Phase 2: the living take and drop flags, in rank order. Dropping the enemy flag on one's own
 * base wins at once. */

void ty_ctf_take_and_drop_flags(ctf_tick *tick) {
    for (int rank = 0; rank < tick->turn->count; rank++) {
        const int seat = tick->turn->orders[rank].seat;
        const ty_move move = tick->turn->orders[rank].action.slots[CTF_FLAG];
        if (move == CTF_WAIT || !ctf_alive(tick->state, seat))
            continue;
        const int team = ctf_team_of(tick->level, seat);
        ctf_flag *flag = &tick->state->flags[ctf_enemy_of(tick->level, seat)];
        if (move == CTF_TAKE) {
            flag->carrier = seat;
            report_flag(tick, CTF_FLAG_TAKEN, seat);
            continue;
        }
        flag->carrier = CTF_NOBODY;
        if (ty_grid_tile(&tick->level->base.map, flag->at) == ctf_base_of(team)) {
            tick->state->base.result = ty_win_for(team);
            report_flag(tick, CTF_CAPTURED, seat);
            return;
        }
        report_flag(tick, CTF_FLAG_DROPPED, seat);
    }
}

/* Phase 3: moves, one by one in rank order. A move onto a square that a player holds at that
 * moment fails, so of two who want one square, the first to ask gets it. */

static void move_players(ctf_tick *tick) {
    for (int rank = 0; rank < tick->turn->count; rank++) {
        const int seat = tick->turn->orders[rank].seat;
        const ty_move move = tick->turn->orders[rank].action.slots[CTF_WALK];
        if (move == CTF_WAIT || !ctf_alive(tick->state, seat))
            continue;
        const ty_point from = tick->state->players[seat].at;
        const ty_point to = ty_beside(from, move - CTF_FIRST_WALK);
        if (square_at(tick, to)->has_player) {
            ty_report(tick->events, (ty_event){CTF_BLOCKED, seat, .from = from, .to = to});
            continue;
        }
        remove_player(tick, seat);
        put_player(tick, seat, to);
        tick->moved[seat] = true;
        if (ctf_carries(tick->level, tick->state, seat))
            tick->state->flags[ctf_enemy_of(tick->level, seat)].at = to;
        ty_report(tick->events, (ty_event){CTF_MOVED, seat, .from = from, .to = to});
    }
}

/* Phase 4: every mine whose square was just entered goes off. Staying on a mine is safe. */

void ty_ctf_set_off_entered_mines(ctf_tick *tick) {
    for (int seat = 0; seat < tick->level->base.seat_count; seat++) {
        const ty_point at = tick->state->players[seat].at;
        if (square_at(tick, at)->has_mine && tick->moved[seat])
            set_off_mine(tick, at);
    }
    remove_the_dead(tick);
}

/* Phase 5: a living player on food eats it, for one more life. */

void ty_ctf_eat_food(ctf_tick *tick) {
    for (int seat = 0; seat < tick->level->base.seat_count; seat++) {
        ctf_player *player = &tick->state->players[seat];
        ctf_square *square = square_at(tick, player->at);
        if (square->has_food && ctf_alive(tick->state, seat)) {
            square->has_food = false;
            player->lives++;
            report(tick, CTF_ATE, seat, player->at);
        }
    }
}

/* Phase 6: the living charge a weapon by one, until it is full. */

static void charge_weapons(ctf_tick *tick) {
    const int *options = tick->level->base.options;
    for (int rank = 0; rank < tick->turn->count; rank++) {
        const int seat = tick->turn->orders[rank].seat;
        const ty_move move = tick->turn->orders[rank].action.slots[CTF_CHARGE];
        ctf_player *player = &tick->state->players[seat];
        if (!ctf_alive(tick->state, seat))
            continue;
        if (move == CTF_CHARGE_GUN && player->gun < options[CTF_GUN_CHARGE])
            player->gun++;
        if (move == CTF_CHARGE_MINE && player->mine < options[CTF_MINE_CHARGE])
            player->mine++;
    }
}

/* Phase 7: the dead return `respawn` ticks after the tick of their death, or as soon after that
 * as their spawn is free. They have `lives` lives and empty weapons. */

static void spawn(const ctf_tick *tick, int seat) {
    tick->state->players[seat] = (ctf_player){.lives = tick->level->base.options[CTF_LIVES]};
    put_player(tick, seat, tick->level->spawns[seat]);
}

void ty_ctf_respawn(ctf_tick *tick) {
    for (int seat = 0; seat < tick->level->base.seat_count; seat++) {
        ctf_player *player = &tick->state->players[seat];
        if (ctf_alive(tick->state, seat) || tick->died[seat])
            continue;
        if (player->respawn_in > 1) {
            player->respawn_in--;
        } else if (!square_at(tick, tick->level->spawns[seat])->has_player) {
            spawn(tick, seat);
            report(tick, CTF_RESPAWNED, seat, player->at);
        }
    }
}

/* Phase 8: new food appears every `food_min` to `food_max` ticks, on a random ground square that
 * holds no player, mine, flag or food. */

/* From food_min on, each tick has one chance in the ticks that are left. That makes every wait
 * equally likely, with no due date in the state for a bot to read. */
bool ty_ctf_is_food_due(ctf_tick *tick) {
    const int soonest = tick->level->base.options[CTF_FOOD_MIN];
    const int latest = tick->level->base.options[CTF_FOOD_MAX];
    if (soonest == 0 || latest == 0)
        return false;
    tick->state->food_age++;
    if (tick->state->food_age < soonest)
        return false;
    const int ticks_left = ty_max(1, latest - tick->state->food_age + 1);
    if (ty_rng_below(&tick->state->base.rng, ticks_left) > 0)
        return false;
    tick->state->food_age = 0;
    return true;
}

static void grow_food(ctf_tick *tick) {
    const ty_grid *map = &tick->level->base.map;
    ctf_state *state = tick->state;
    const int red_flag = ty_grid_index(map, state->flags[CTF_RED].at);
    const int blue_flag = ty_grid_index(map, state->flags[CTF_BLUE].at);
    int16_t bare[CTF_MAX_SIDE * CTF_MAX_SIDE];
    int count = 0;
    for (int i = 0; i < ty_grid_area(map); i++)
        if (map->tiles[i] == CTF_GROUND && ctf_is_empty(state->squares[i]) && i != red_flag &&
            i != blue_flag)
            bare[count++] = i;
    if (count == 0)
        return;
    const int chosen = bare[ty_rng_below(&state->base.rng, count)];
    state->squares[chosen].has_food = true;
    report(tick, CTF_FOOD_GREW, CTF_NOBODY, ty_grid_point(map, chosen));
}

/* A game, and a tick of it. */

void ty_ctf_start(const ty_level *any_level, ty_state *any_state) {
    const ctf_level *level = ctf_level_of(any_level);
    ctf_state *state = (ctf_state *)any_state;
    const ctf_tick tick = {.level = level, .state = state};
    for (int i = 0; i < ty_grid_area(&any_level->map); i++)
        state->squares[i] = level->squares[i];
    for (int seat = 0; seat < any_level->seat_count; seat++)
        spawn(&tick, seat);
    for (int team = 0; team < CTF_TEAMS; team++)
        state->flags[team] = (ctf_flag){.at = level->flags[team], .carrier = CTF_NOBODY};
}

void ty_ctf_step(const ty_level *any_level, ty_state *any_state, const ty_turn *turn,
                 ty_events *events) {
    ctf_tick tick = {ctf_level_of(any_level), (ctf_state *)any_state, turn, events};
    ty_ctf_use_weapons(&tick);
    ty_ctf_take_and_drop_flags(&tick);
    if (any_state->result != TY_PLAYING)
        return; /* a capture ends the tick */
    move_players(&tick);
    ty_ctf_set_off_entered_mines(&tick);
    ty_ctf_eat_food(&tick);
    charge_weapons(&tick);
    ty_ctf_respawn(&tick);
    if (ty_ctf_is_food_due(&tick))
        grow_food(&tick);
    if (any_state->step >= any_level->options[CTF_MAX_TICKS])
        any_state->result = TY_DRAW;
}
