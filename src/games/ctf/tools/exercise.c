/* The exercise of writing Capture the Flag: its stages, its fields, and its random cases. */
#include "games/ctf/tools/exercise.h"

#include "games/ctf/ctf.h"

static const ty_exercise_stage stages[] = {
    [WALK_STAGE] = {"walk", "Read the level and the orders, and move the players.",
                    ty_ctf_walk_cases},
    [RANK_STAGE] = {"rank", "Let players get in each other's way.", ty_ctf_rank_cases},
    [CHARGE_STAGE] = {"charge", "Charge the weapons.", ty_ctf_charge_cases},
    [SHOOT_STAGE] = {"shoot", "Shoot, lose lives, and die.", ty_ctf_shoot_cases},
    [RESPAWN_STAGE] = {"respawn", "Bring the dead back.", ty_ctf_respawn_cases},
    [MINES_STAGE] = {"mines", "Lay mines, and set them off.", ty_ctf_mines_cases},
    [FOOD_STAGE] = {"food", "Let food appear, and eat it.", ty_ctf_food_cases},
    [FLAGS_STAGE] = {"flags", "Take, carry and drop the flags.", ty_ctf_flags_cases},
    [RESULT_STAGE] = {"result", "End the game.", ty_ctf_result_cases},
    [VARIANTS_STAGE] = {"variants", "Add the two rules that a level can switch on.",
                        ty_ctf_variants_cases},
    {0},
};

static const ty_exercise_field fields[] = {
    {WALK_STAGE, "SEAT.at", "each player's square, as in `red1.at=0,0`; `-` while dead"},
    {SHOOT_STAGE, "SEAT.lives", "each player's lives"},
    {CHARGE_STAGE, "SEAT.gun", "the charge of each player's gun"},
    {CHARGE_STAGE, "SEAT.mine", "the charge of each player's mine"},
    {FLAGS_STAGE, "TEAM.flag", "the square of that team's own flag, as in `red.flag=3,2`"},
    {FLAGS_STAGE, "TEAM.carrier", "the seat that carries that flag, or `-`"},
    {MINES_STAGE, "mines", "the list of squares with a mine"},
    {FOOD_STAGE, "food", "the list of squares with food"},
    {RESULT_STAGE, "result", "`playing`, `red`, `blue` or `draw`"},
    {0},
};

static void describe_squares(const ty_grid *map, const ctf_state *state, bool mines, ty_text *out) {
    int count = 0;
    ty_text_add(out, mines ? " mines=" : " food=");
    for (int i = 0; i < ty_grid_area(map); i++)
        if (mines ? state->squares[i].has_mine : state->squares[i].has_food)
            ty_text_printf(out, "%s%d,%d", count++ ? ";" : "", i % map->width, i / map->width);
    ty_text_add(out, count ? "" : "-");
}

static void describe(const ty_level *level, const ty_state *any_state, ty_text *out) {
    const ctf_state *state = ctf_state_of(any_state);
    for (int seat = 0; seat < level->seat_count; seat++) {
        const ctf_player *player = &state->players[seat];
        const char *name = level->seats[seat].name;
        if (ctf_alive(state, seat))
            ty_text_printf(out, " %s.at=%d,%d", name, player->at.x, player->at.y);
        else
            ty_text_printf(out, " %s.at=-", name);
        ty_text_printf(out, " %s.lives=%d %s.gun=%d %s.mine=%d", name, player->lives, name,
                       player->gun, name, player->mine);
    }
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_flag *flag = &state->flags[team];
        const char *name = level->game->teams[team];
        ty_text_printf(out, " %s.flag=%d,%d %s.carrier=%s", name, flag->at.x, flag->at.y, name,
                       flag->carrier == CTF_NOBODY ? "-" : level->seats[flag->carrier].name);
    }
    describe_squares(&level->map, state, true, out);
    describe_squares(&level->map, state, false, out);
}

static bool play_chance(const ty_level *level, ty_state *any_state, ty_span line) {
    ctf_state *state = (ctf_state *)any_state;
    ty_point at;
    if (!ty_span_equals(ty_span_word(&line), "food") || !ty_span_point(&line, &at) ||
        ty_grid_tile(&level->map, at) != CTF_GROUND)
        return false;
    ctf_square *square = &state->squares[ty_grid_index(&level->map, at)];
    if (!ctf_is_empty(*square) || ty_same(state->flags[CTF_RED].at, at) ||
        ty_same(state->flags[CTF_BLUE].at, at))
        return false;
    square->has_food = true;
    return true;
}

static void invent_options(int stage, ty_rng *rng, ty_text *out) {
    enum { NEVER = 1000 };
    const bool is_armed = stage >= SHOOT_STAGE;
    ty_text_printf(out, "lives: %d\n", ty_rng_between(rng, 1, stage == SHOOT_STAGE ? 9 : 4));
    ty_text_printf(out, "gun_charge: %d\n", ty_rng_between(rng, 1, is_armed ? 2 : 6));
    ty_text_printf(out, "mine_charge: %d\n", ty_rng_between(rng, 1, is_armed ? 2 : 6));
    ty_text_printf(out, "gun_range: %d\n", ty_rng_between(rng, 1, 4));
    ty_text_printf(out, "respawn: %d\n",
                   stage >= RESPAWN_STAGE ? ty_rng_between(rng, 1, 4) : NEVER);
    if (stage == RESULT_STAGE)
        ty_text_printf(out, "max_ticks: %d\n", ty_rng_between(rng, 20, 70));
    if (stage == VARIANTS_STAGE) {
        const int which = ty_rng_below(rng, 4);
        ty_text_printf(out, "chain_mines: %d\nwalls_block_shots: %d\n", which != 0, which != 1);
    }
}

static void invent_level(int stage, ty_rng *rng, ty_text *out) {
    enum { MOST_A_SIDE = 4, THINGS = 4, MARKS = CTF_TEAMS * (MOST_A_SIDE + 1) + 2 * THINGS };
    const int size = ty_rng_between(rng, 2, MOST_A_SIDE);
    const int marks = CTF_TEAMS * (size + 1) + 2 * THINGS;
    ty_grid map;
    ty_point squares[MARKS];
    const int least_area = marks + ty_rng_between(rng, 2, 6);
    if (!ty_invent_map(&map, least_area, stage == VARIANTS_STAGE ? "#" : "..##rb", rng))
        return;
    ty_invent_squares(&map, marks, squares, rng);
    for (int i = 0; i < marks; i++)
        map.tiles[ty_grid_index(&map, squares[i])] =
            i < CTF_TEAMS * size ? ctf_base_of(i / size) : CTF_GROUND;
    invent_options(stage, rng, out);
    const ty_point *flags = squares + CTF_TEAMS * size, *things = flags + CTF_TEAMS;
    for (int team = 0; team < CTF_TEAMS; team++) {
        ty_write_squares(out, ty_ctf_spawn_keys[team], squares + team * size, size);
        ty_write_squares(out, ty_ctf_flag_keys[team], flags + team, 1);
    }
    ty_write_squares(out, "mines", things, stage >= MINES_STAGE ? THINGS : 0);
    ty_write_squares(out, "food", things + THINGS - 1, stage >= FOOD_STAGE ? THINGS : 0);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

static ty_point any_square(const ty_level *level, ty_rng *rng) {
    return ty_grid_point(&level->map, ty_rng_below(rng, ty_grid_area(&level->map)));
}

/* Half of the picks are legal, and the others are whatever comes. */
static ty_move invent_pick(const ty_level *level, const ty_state *state, int seat, int slot,
                           ty_rng *rng) {
    static const int usual_percent[CTF_SLOTS] = {25, 15, 60, 60};
    ty_move moves[TY_MAX_CHOICES];
    const int count = ty_choices(level, state, seat, slot, moves);
    if (count > 1 && ty_rng_percent(rng, 50))
        return moves[ty_rng_between(rng, 1, count - 1)];
    if (!ty_rng_percent(rng, usual_percent[slot]))
        return CTF_WAIT;
    if (slot != CTF_WEAPON)
        return ty_rng_between(rng, 1, ctf_move_count(slot) - 1);
    if (ty_rng_percent(rng, 25))
        return CTF_LAY_MINE;
    if (ty_rng_percent(rng, 30))
        return ctf_shot_at(any_square(level, rng));
    return ctf_shot_at(ctf_state_of(state)->players[ty_rng_below(rng, level->seat_count)].at);
}

static void invent_order(int stage, const ty_level *level, const ty_state *state, int seat,
                         ty_rng *rng, ty_text *out) {
    static const int first_stage[CTF_SLOTS] = {SHOOT_STAGE, FLAGS_STAGE, WALK_STAGE, CHARGE_STAGE};
    const int first = ty_rng_below(rng, CTF_SLOTS), stride = ty_rng_percent(rng, 50) ? 1 : 3;
    const char *before = " ";
    ty_text_add(out, level->seats[seat].name);
    for (int i = 0; i < CTF_SLOTS; i++) {
        const int slot = (first + i * stride) % CTF_SLOTS;
        ty_move move = stage >= first_stage[slot] ? invent_pick(level, state, seat, slot, rng) : 0;
        if (slot == CTF_WEAPON && move == CTF_LAY_MINE && stage < MINES_STAGE)
            move = CTF_WAIT;
        const bool is_last_chance = i == CTF_SLOTS - 1 && before[0] == ' ';
        if (move == CTF_WAIT && !is_last_chance)
            continue;
        ty_text_add(out, before);
        ty_move_format(level, slot, move, out);
        before = "; ";
    }
}

static void invent_line(int stage, const ty_level *level, const ty_state *state, ty_rng *rng,
                        ty_text *out) {
    if (stage >= FOOD_STAGE && ty_rng_percent(rng, 15)) {
        const ty_point at = any_square(level, rng);
        ty_text_printf(out, "food %d,%d", at.x, at.y);
        return;
    }
    ty_turn turn = {0};
    const int percent = ty_rng_between(rng, 30, 100);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_rng_percent(rng, percent))
            ty_turn_add(&turn, seat, (ty_action){{0}});
    ty_turn_shuffle(&turn, rng);
    ty_text_add(out, turn.count == 0 ? "wait" : "");
    for (int i = 0; i < turn.count; i++) {
        ty_text_add(out, i > 0 ? " | " : "");
        invent_order(stage, level, state, turn.orders[i].seat, rng, out);
    }
}

const ty_exercise ty_ctf_exercise = {
    .input =
        "Two teams, `red` and `blue`, each try to bring the other's flag home. Everyone plays at "
        "once, in ticks.\n\n"
        "In the map, `.` is ground, `#` is a wall, `r` is the red base and `b` is the blue base. "
        "The line `red_spawns:` has a square for each red player, from 1 to 8 of them. The first "
        "is where the player `red1` starts, the second is for `red2`, and so on; such a name is "
        "called a seat. `blue_spawns:` is the same for `blue1` and the others. `red_flag:` and "
        "`blue_flag:` say where each team's own flag starts. If the lines `mines:` and `food:` "
        "are there, they list the squares that start with one.\n\n"
        "Each line after `play` is one tick. It has orders split by `|`, and each order is a seat "
        "followed by its picks, split by `;`:\n\n"
        "    red1 shoot 3,4; up; charge gun | blue2 take; left\n\n"
        "An order has at most one pick from each of four groups, called slots, written in any "
        "sequence:\n\n"
        "| slot | picks |\n|---|---|\n| weapon | `shoot X,Y`, `mine` |\n| flag | `take`, `drop` |\n"
        "| move | `up`, `down`, `left`, `right` |\n| charge | `charge gun`, `charge mine` |\n\n"
        "First judge every pick on the line against the state from before the tick, and forget "
        "the illegal ones. The order's other picks still count, and the tick passes even if "
        "nothing was legal. Then play these phases, each for all players before the next begins. "
        "The stages add them one by one.\n\n"
        "1. Weapons: all shots, then all new mines, and then the dead are removed.\n"
        "2. Flags: takes and drops.\n"
        "3. Moves.\n"
        "4. Mines that were stepped on go off, and then the dead are removed.\n"
        "5. Food is eaten.\n"
        "6. Weapons are charged.\n"
        "7. The dead whose time has come return.\n"
        "8. The game is a draw if this was the last tick.",
    .stages = stages,
    .fields = fields,
    .rules = ty_ctf_exercise_rules,
    .fixed = (const char *const[]){"food_min=0", "food_max=0", "tick_ms=300", NULL},
    .plain_tile = CTF_GROUND,
    .describe = describe,
    .rules_used = ty_ctf_rules_used,
    .invent_level = invent_level,
    .invent_line = invent_line,
    .play_chance = play_chance,
};
