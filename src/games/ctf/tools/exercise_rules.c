/* Capture the Flag's rules as a student reads them, and which of them a tick needs. */
#include "games/ctf/tools/exercise.h"

#include "games/ctf/ctf.h"

enum rule {
    WAITS,
    WALKS,
    OBSTACLE,
    ENEMY_BASE,
    BLOCKED,
    RANKS,
    CHARGES,
    FULL,
    HITS,
    NEEDS_CHARGE,
    NEEDS_TARGET,
    OVER_WALLS,
    RECHARGES,
    AT_ONCE,
    DIES,
    STAYS_DEAD,
    RETURNS,
    SPAWN_TAKEN,
    LAYS,
    CANT_LAY,
    STAYS_SAFE,
    TREADS,
    SHOOTS_MINE,
    BLAST,
    SHOT_AND_BLAST,
    UNDERFOOT,
    LAYS_LAST,
    NO_CHAIN,
    EATS,
    FOOD_COMES,
    TAKES,
    CARRIES,
    DROPS,
    DROPS_DEAD,
    NO_WIN_YET,
    WINS,
    DRAW,
    CHAIN,
    WALLS_BLOCK
};

const ty_exercise_rule ty_ctf_exercise_rules[] = {
    [WAITS] = {WALK_STAGE, "at",
               "Players start on their spawns. A player with no order, or with the order `wait`, "
               "stands still. A line of just `wait` is a tick with no orders."},
    [WALKS] = {WALK_STAGE, "at",
               "`up` takes 1 from a player's y, `down` adds 1 to it, `left` takes 1 from x, and "
               "`right` adds 1 to it. Ground and the team's own base can be entered."},
    [OBSTACLE] = {WALK_STAGE, "at", "A move off the map or into a wall is illegal."},
    [ENEMY_BASE] = {WALK_STAGE, "at", "A move onto the other team's base is illegal."},
    [BLOCKED] = {RANK_STAGE, "at",
                 "A move onto a square that a living player holds at that moment fails, and the "
                 "mover stays."},
    [RANKS] = {RANK_STAGE, "at",
               "Moves are made one by one, in the sequence of the orders on the line. So the "
               "first to ask for a square gets it, and one can follow only a player who has "
               "already moved."},
    [CHARGES] = {CHARGE_STAGE, "gun mine",
                 "Both weapons start with a charge of 0. `charge gun` adds 1 to the gun's, and "
                 "`charge mine` adds 1 to the mine's, whatever became of the order's other picks."},
    [FULL] = {CHARGE_STAGE, "gun mine",
              "The gun is full at `gun_charge` and the mine at `mine_charge`. Charging a full "
              "weapon does nothing."},
    [HITS] = {SHOOT_STAGE, "lives gun",
              "Players start with `lives` lives. `shoot X,Y` sets the gun's charge to 0, and takes "
              "1 life from the player on that square, friend or foe."},
    [NEEDS_CHARGE] = {SHOOT_STAGE, "lives gun",
                      "A shot is illegal unless the gun was full before the tick."},
    [NEEDS_TARGET] = {SHOOT_STAGE, "lives gun",
                      "A shot is illegal, and keeps its charge, unless before the tick its square "
                      "held another living player or a mine, at a distance of `gun_range` or less. "
                      "The distance is the difference in x plus the difference in y."},
    [OVER_WALLS] = {SHOOT_STAGE, "lives gun",
                    "Players in between never stop a shot, and nor do walls while "
                    "`walls_block_shots` is `off`."},
    [RECHARGES] = {SHOOT_STAGE, "gun mine",
                   "Charging comes after the weapons, so an order that uses a weapon and charges "
                   "it leaves it at 1."},
    [AT_ONCE] = {SHOOT_STAGE, "lives",
                 "All shots are fired at once, before anyone moves. So nobody dodges, damage adds "
                 "up, and a player who is shot dead still fires."},
    [DIES] = {SHOOT_STAGE, "at lives gun mine",
              "A player with 0 lives or fewer at the end of a phase is dead. They leave the map, "
              "their lives and both charges show 0, and the rest of their order doesn't happen."},
    [STAYS_DEAD] = {SHOOT_STAGE, "at gun mine", "The order of a dead player is skipped."},
    [RETURNS] = {RESPAWN_STAGE, "at lives gun mine",
                 "A player who died in tick T returns in phase 7 of tick T + `respawn`, on their "
                 "own spawn, with `lives` lives and empty weapons."},
    [SPAWN_TAKEN] = {RESPAWN_STAGE, "at lives",
                     "If someone then stands on the spawn, they return in phase 7 of the first "
                     "tick in which it is free."},
    [LAYS] = {MINES_STAGE, "mines mine",
              "`mine` sets the mine's charge to 0, and lays a mine on the square where the player "
              "stands before moving."},
    [CANT_LAY] = {MINES_STAGE, "mines mine",
                  "`mine` is illegal unless, before the tick, the mine was full and the player's "
                  "square had no mine."},
    [STAYS_SAFE] = {MINES_STAGE, "mines lives",
                    "Only entering a mine's square sets it off. Staying on it is safe, also after "
                    "a move that failed, and so is returning from the dead onto it."},
    [TREADS] = {MINES_STAGE, "mines",
                "After all the moves, every mine whose square was entered in this tick goes off. "
                "They go off all at once, whoever laid them and however lately."},
    [SHOOTS_MINE] = {MINES_STAGE, "mines gun",
                     "A shot sets off the mine on its square, in phase 1. A mine that several "
                     "players shoot goes off once."},
    [BLAST] = {MINES_STAGE, "lives",
               "A mine that goes off is removed. Its blast takes 2 lives from a player on its "
               "square, and 1 from each player on the four squares beside it, of either team. "
               "Damage adds up."},
    [SHOT_AND_BLAST] = {MINES_STAGE, "lives",
                        "A player who is shot on a mine takes both the shot and the blast."},
    [UNDERFOOT] =
        {MINES_STAGE, "lives gun",
         "A player may shoot the mine that they stand on, and then takes only the blast."},
    [LAYS_LAST] = {MINES_STAGE, "mines",
                   "New mines are laid after all of the tick's shots, which can't set them off. "
                   "A player who is shot dead still lays theirs."},
    [NO_CHAIN] = {MINES_STAGE, "mines",
                  "While `chain_mines` is `off`, a blast leaves other mines alone."},
    [EATS] = {FOOD_STAGE, "food lives",
              "In phase 5, each living player who stands on food eats it, whether or not they "
              "moved. It is gone, and they gain 1 life, with no upper limit. Nothing else removes "
              "food."},
    [FOOD_COMES] = {FOOD_STAGE, "food at lives",
                    "The line `food X,Y` puts food on that square. It is not a tick: no time "
                    "passes, and no phase is played. Food never appears in any other way."},
    [TAKES] = {FLAGS_STAGE, "flag carrier",
               "`take` picks up the other team's flag. It is illegal unless that flag lay on the "
               "player's square before the tick. Nobody ever takes or moves their own flag."},
    [CARRIES] = {FLAGS_STAGE, "flag", "A flag that is carried is always on its carrier's square."},
    [DROPS] = {FLAGS_STAGE, "flag carrier",
               "`drop` is legal only for the flag's carrier. It leaves the flag lying where they "
               "stand before moving."},
    [DROPS_DEAD] = {FLAGS_STAGE, "flag carrier",
                    "A carrier who dies leaves the flag lying where they died."},
    [NO_WIN_YET] = {RESULT_STAGE, "result",
                    "Standing on one's base with the flag doesn't win, and nor does dying there "
                    "with it."},
    [WINS] = {RESULT_STAGE, "result at lives gun mine flag carrier mines food",
              "A `drop` on any square of the carrier's own base wins the game for their team. "
              "Takes and drops happen in the sequence of the orders, and after the winning one "
              "nothing more of the tick happens."},
    [DRAW] = {RESULT_STAGE, "result",
              "The first tick is number 1. If nobody has won by the end of tick `max_ticks`, the "
              "game is a draw."},
    [CHAIN] = {VARIANTS_STAGE, "mines lives",
               "With `chain_mines: on`, a blast also sets off the mines on the four squares beside "
               "it, in the same phase, and so on from those. Each goes off once. A new mine is "
               "safe from the chains of phase 1, but not from those of phase 4."},
    [WALLS_BLOCK] = {VARIANTS_STAGE, "lives gun mines",
                     "With `walls_block_shots: on`, a shot is illegal unless some path from the "
                     "shooter to the target has no wall on it, and is as short as their distance. "
                     "Each step of it goes one square up, down, left or right, and it may turn "
                     "any number of times."},
    {0},
};

static ctf_square square_of(const ty_exercise_step *step, const ty_state *state, ty_point at) {
    const ty_grid *map = &step->level->map;
    return ty_grid_holds(map, at) ? ctf_state_of(state)->squares[ty_grid_index(map, at)]
                                  : (ctf_square){0};
}

static const ctf_player *player_before(const ty_exercise_step *step, int seat) {
    return &ctf_state_of(step->before)->players[seat];
}

static bool is_legal(const ty_exercise_step *step, const ty_order *order, int slot) {
    return !step->level->game->refusal(step->level, step->before, order->seat, slot,
                                       order->action.slots[slot]);
}

static bool befell(const ty_exercise_step *step, int kind, int seat) {
    for (int i = 0; i < step->events->count; i++)
        if (step->events->items[i].kind == kind && step->events->items[i].seat == seat)
            return true;
    return false;
}

static bool has_wall_between(const ty_grid *map, ty_point a, ty_point b) {
    for (int y = ty_min(a.y, b.y); y <= ty_max(a.y, b.y); y++)
        for (int x = ty_min(a.x, b.x); x <= ty_max(a.x, b.x); x++)
            if (ty_grid_tile(map, ty_at(x, y)) == CTF_WALL)
                return true;
    return false;
}

static ty_rule_set shot_rules(const ty_exercise_step *step, const ty_order *order) {
    const int *options = step->level->options;
    const ctf_player *player = player_before(step, order->seat);
    const ty_point at = ctf_shot_target(order->action.slots[CTF_WEAPON]);
    const ctf_square target = square_of(step, step->before, at);
    if (player->gun < options[CTF_GUN_CHARGE])
        return ty_rule_if(true, NEEDS_CHARGE);
    if (ty_distance(player->at, at) > options[CTF_GUN_RANGE] || !ctf_is_target(target, order->seat))
        return ty_rule_if(true, NEEDS_TARGET);
    const bool has_wall = has_wall_between(&step->level->map, player->at, at);
    /* A course may block shots in every case, and the early stages must still have their shots. */
    const ty_rule_set walls =
        options[CTF_WALLS_BLOCK_SHOTS]
            ? ty_rule_if(has_wall || step->stage >= VARIANTS_STAGE, WALLS_BLOCK)
            : ty_rule_if(has_wall, OVER_WALLS);
    if (!is_legal(step, order, CTF_WEAPON))
        return walls;
    return walls | ty_rule_if(true, HITS) | ty_rule_if(target.has_mine, SHOOTS_MINE) |
           ty_rule_if(target.has_mine && target.has_player,
                      ty_same(at, player->at) ? UNDERFOOT : SHOT_AND_BLAST) |
           ty_rule_if(order->action.slots[CTF_CHARGE] == CTF_CHARGE_GUN, RECHARGES);
}

static ty_rule_set weapon_rules(const ty_exercise_step *step, const ty_order *order) {
    const ty_move move = order->action.slots[CTF_WEAPON];
    if (move != CTF_LAY_MINE)
        return move == CTF_WAIT ? 0 : shot_rules(step, order);
    if (!is_legal(step, order, CTF_WEAPON))
        return ty_rule_if(true, CANT_LAY);
    return ty_rule_if(true, LAYS) | ty_rule_if(befell(step, CTF_HURT, order->seat), LAYS_LAST) |
           ty_rule_if(order->action.slots[CTF_CHARGE] == CTF_CHARGE_MINE, RECHARGES);
}

static ty_rule_set walk_rules(const ty_exercise_step *step, const ty_order *order) {
    const ty_move move = order->action.slots[CTF_WALK];
    if (move == CTF_WAIT)
        return 0;
    const ty_point to = ty_beside(player_before(step, order->seat)->at, move - CTF_FIRST_WALK);
    const char tile = ty_grid_tile(&step->level->map, to);
    if (!is_legal(step, order, CTF_WALK))
        return ty_rule_if(true, tile && tile != CTF_WALL ? ENEMY_BASE : OBSTACLE);
    const int was_there = ctf_occupant(square_of(step, step->before, to));
    const bool is_blocked = befell(step, CTF_BLOCKED, order->seat);
    const bool is_contested = is_blocked || was_there != CTF_NOBODY;
    return ty_rule_if(true, WALKS) | ty_rule_if(is_blocked, BLOCKED) |
           ty_rule_if(is_contested && was_there != ctf_occupant(square_of(step, step->after, to)),
                      RANKS);
}

static ty_rule_set order_rules(const ty_exercise_step *step, const ty_order *order) {
    const ty_move *slots = order->action.slots;
    const ctf_player *player = player_before(step, order->seat);
    if (player->lives <= 0)
        return ty_rule_if(true, STAYS_DEAD);
    const int *options = step->level->options;
    const bool is_full = slots[CTF_CHARGE] == CTF_CHARGE_GUN
                             ? player->gun == options[CTF_GUN_CHARGE]
                             : player->mine == options[CTF_MINE_CHARGE];
    const bool is_hit = ty_step_reported(step, CTF_SHOT) && befell(step, CTF_HURT, order->seat);
    return weapon_rules(step, order) | walk_rules(step, order) |
           ty_rule_if(slots[CTF_CHARGE] != CTF_WAIT, is_full ? FULL : CHARGES) |
           ty_rule_if(slots[CTF_FLAG] != CTF_WAIT, slots[CTF_FLAG] == CTF_TAKE ? TAKES : DROPS) |
           ty_rule_if(is_hit && (slots[CTF_WEAPON] || slots[CTF_WALK]), AT_ONCE);
}

static ty_rule_set blast_rules(const ty_exercise_step *step, ty_point at) {
    bool has_neighbour = false;
    for (int i = 0; i < step->events->count; i++)
        has_neighbour |= step->events->items[i].kind == CTF_MINE_LAID &&
                         ty_distance(step->events->items[i].to, at) == 1;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        has_neighbour |= square_of(step, step->before, ty_beside(at, direction)).has_mine;
    bool was_entered = false;
    for (int i = 0; i < step->events->count; i++)
        was_entered |=
            step->events->items[i].kind == CTF_MOVED && ty_same(step->events->items[i].to, at);
    return ty_rule_if(true, BLAST) | ty_rule_if(was_entered, TREADS) |
           ty_rule_if(has_neighbour, step->level->options[CTF_CHAIN_MINES] ? CHAIN : NO_CHAIN);
}

static ty_rule_set player_rules(const ty_exercise_step *step, int seat) {
    const ctf_level *level = ctf_level_of(step->level);
    const ctf_state *before = ctf_state_of(step->before), *after = ctf_state_of(step->after);
    const ty_point at = after->players[seat].at;
    const ctf_square here = square_of(step, step->after, at);
    const bool died = befell(step, CTF_DIED, seat), lives = ctf_alive(after, seat);
    const bool is_due = before->players[seat].respawn_in == 1;
    const bool had_flag = ctf_carries(level, before, seat) || befell(step, CTF_FLAG_TAKEN, seat);
    const bool is_home =
        ty_grid_tile(&level->base.map, at) == ctf_base_of(ctf_team_of(level, seat));
    return ty_rule_if(died, DIES) |
           ty_rule_if(!ctf_alive(before, seat) && (is_due || step->stage >= RESPAWN_STAGE),
                      RETURNS) |
           ty_rule_if(is_due && !lives, SPAWN_TAKEN) |
           ty_rule_if(lives && here.has_mine, STAYS_SAFE) |
           ty_rule_if(befell(step, CTF_ATE, seat) || (here.has_food && (lives || died)), EATS) |
           ty_rule_if(ctf_carries(level, after, seat), CARRIES) |
           ty_rule_if(had_flag && died, DROPS_DEAD) | ty_rule_if(had_flag && is_home, NO_WIN_YET);
}

ty_rule_set ty_ctf_rules_used(const ty_exercise_step *step) {
    if (!step->asked)
        return ty_rule_if(true, FOOD_COMES);
    const int ticks_left = step->level->options[CTF_MAX_TICKS] - step->after->step;
    ty_rule_set used = ty_rule_if(true, WAITS) | ty_rule_if(ticks_left <= 1, DRAW) |
                       ty_rule_if(ty_step_reported(step, CTF_CAPTURED), WINS);
    for (int i = 0; i < step->asked->count; i++)
        used |= order_rules(step, &step->asked->orders[i]);
    for (int seat = 0; seat < step->level->seat_count; seat++)
        used |= player_rules(step, seat);
    for (int i = 0; i < step->events->count; i++)
        if (step->events->items[i].kind == CTF_BLAST)
            used |= blast_rules(step, step->events->items[i].to);
    return used;
}
