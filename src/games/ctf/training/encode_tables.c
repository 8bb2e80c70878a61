/* The tables that the encoder works out once for each level. */
#include "engine/batch_lanes.h"
#include "games/ctf/training/encode.h"

/* Bytes that a vector read may reach past the square that it is about. */
enum { OVERREAD = 32 };

static ty_point mirrored(const ctf_side *side, ty_point at) {
    return ty_at(side->corner.x + side->sign.x * at.x, side->corner.y + side->sign.y * at.y);
}

static ctf_side side_facing(const ty_grid *map, bool mirror_x, bool mirror_y) {
    return (ctf_side){.sign = ty_at(mirror_x ? -1 : 1, mirror_y ? -1 : 1),
                      .corner = ty_at(mirror_x * (map->width - 1), mirror_y * (map->height - 1))};
}

static int8_t terrain_at(const ty_grid *map, int team, ty_point at) {
    const char tile = ty_grid_tile(map, at);
    if (tile == CTF_GROUND)
        return 0;
    return tile == ctf_base_of(team) ? CTF_CELL_HOME
           : tile == CTF_WALL        ? CTF_CELL_WALL
                                     : CTF_CELL_ENEMY_BASE;
}

/* How unlike red's map and spawns blue's would look from a side. */
static int unlikeness(const ctf_level *level, const ctf_side *side) {
    const ty_grid *map = &level->base.map;
    int total = 0;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point at = ty_grid_point(map, square);
        total += terrain_at(map, CTF_RED, at) != terrain_at(map, CTF_BLUE, mirrored(side, at));
    }
    for (int seat = 0; seat < level->team_size; seat++)
        total += ty_distance(level->spawns[seat],
                             mirrored(side, level->spawns[level->team_size + seat]));
    return total;
}

/* It doesn't go by the flags, since a bot's observation doesn't say where they started. */
static ctf_side blue_side(const ctf_level *level) {
    const ty_grid *map = &level->base.map;
    const ctf_side sides[] = {side_facing(map, true, true), side_facing(map, true, false),
                              side_facing(map, false, true)};
    int best = 0;
    for (int i = 1; i < TY_COUNT(sides); i++)
        if (unlikeness(level, &sides[i]) < unlikeness(level, &sides[best]))
            best = i;
    return sides[best];
}

/* The targets are the squares in range, in the team's reading order. */
static void list_moves(const ty_level *base, ctf_side *side) {
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const bool is_mirrored = (direction >= TY_LEFT ? side->sign.x : side->sign.y) < 0;
        side->walks[CTF_FIRST_WALK + direction] = CTF_FIRST_WALK + (direction ^ is_mirrored);
    }
    const int range = base->options[CTF_GUN_RANGE];
    side->shots[CTF_LAY_MINE] = CTF_LAY_MINE;
    side->lanes[CTF_LAY_MINE] = (int8_t)ctf_lane_of(ty_at(0, 0));
    int pick = CTF_FIRST_SHOT;
    for (int y = -range; y <= range; y++) {
        for (int x = abs(y) - range; x <= range - abs(y); x++, pick++) {
            const ty_point offset = ty_at(x * side->sign.x, y * side->sign.y);
            side->aims[pick] = ty_grid_index(&base->map, offset);
            side->shots[pick] = ctf_shot_at(offset);
            if (ctf_weapon_picks(base) == CTF_USUAL_WEAPON_PICKS)
                side->lanes[pick] = (int8_t)ctf_lane_of(offset);
        }
    }
}

static void list_walks(const ty_grid *map, ctf_walk *walks) {
    const ty_point from = {1, 1};
    walks[CTF_WAIT].waits = CTF_PLAYER_BIT;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point to = ty_beside(from, direction);
        walks[CTF_FIRST_WALK + direction] =
            (ctf_walk){ty_grid_index(map, to) - ty_grid_index(map, from),
                       ty_point_bits(to) - ty_point_bits(from)};
    }
}

static void put_point(int8_t *bytes, ty_point at) {
    bytes[0] = (int8_t)at.x;
    bytes[1] = (int8_t)at.y;
}

static void list_starts(const ctf_level *level, int team, ctf_side *side) {
    enum { HOME = TY_WORD + 4 }; /* after the seat's own row and two flags */
    memset(side->row_signs, 1, sizeof side->row_signs);
    put_point(side->row_signs, side->sign);
    put_point(side->row_corner, side->corner);
    for (int number = 0; number < level->team_size; number++) {
        const ty_point spawn = level->spawns[team * level->team_size + number];
        put_point(side->start_rows[number], spawn);
        side->start_rows[number][TY_WORD - 1] = (int8_t)number;
        put_point(side->homes[number] + HOME, mirrored(side, spawn));
    }
}

static uint64_t possible_picks(const ctf_tables *tables, const ctf_level *level, int team,
                               ty_point at) {
    const ctf_side *side = &tables->sides[team];
    const int range = level->base.options[CTF_GUN_RANGE];
    uint64_t picks = UINT64_MAX;
    int pick = CTF_FIRST_SHOT;
    for (int y = -range; y <= range; y++) {
        for (int x = abs(y) - range; x <= range - abs(y); x++, pick++) {
            const ty_point target = ty_at(at.x + x * side->sign.x, at.y + y * side->sign.y);
            picks ^= (uint64_t)!ty_ctf_in_range(level, at, target) << pick;
        }
    }
    for (int walk = CTF_FIRST_WALK; walk < CTF_WALK_PICKS; walk++) {
        const ty_point to = ty_beside(at, side->walks[walk] - CTF_FIRST_WALK);
        picks ^= (uint64_t)!ctf_may_enter(level, team, to) << (pick + CTF_FLAG_PICKS + walk);
    }
    return picks;
}

static void fill_side(ctf_tables *tables, const ctf_level *level, int team, int32_t *queue) {
    const ty_grid *map = &level->base.map;
    ctf_side *side = &tables->sides[team];
    list_moves(&level->base, side);
    list_starts(level, team, side);
    memset(side->terrain, CTF_CELL_WALL, tables->padding.size);
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point at = ty_grid_point(map, square);
        side->terrain[ty_padded_index(tables->padding, at)] = terrain_at(map, team, at);
        side->flipped_terrain[square] = (int8_t)(terrain_at(map, team, at) ^ CTF_CELL_WALL);
        if (tables->is_compact)
            side->possible[square] = possible_picks(tables, level, team, at);
    }
    const char open[] = {CTF_GROUND, ctf_base_of(team), '\0'};
    ty_grid_flood(map, open, level->spawns[team * level->team_size], side->steps_home, queue);
}

/* Hands out the tables' memory in whole words. With no memory yet, it only adds up the size. */
static void *take_memory(uint64_t *memory, size_t *words, size_t size) {
    void *part = memory ? memory + *words : NULL;
    *words += (size + TY_WORD - 1) / TY_WORD;
    return part;
}

static size_t place_tables(ctf_tables *tables, const ty_grid *map, uint64_t *memory) {
    const size_t area = (size_t)ty_grid_area(map), picks = (size_t)tables->weapon_picks;
    size_t words = 0;
    for (int team = 0; team < CTF_TEAMS; team++) {
        ctf_side *side = &tables->sides[team];
        side->terrain = take_memory(memory, &words, tables->padding.size);
        side->flipped_terrain = take_memory(memory, &words, area + OVERREAD);
        side->aims = take_memory(memory, &words, picks * sizeof *side->aims);
        side->shots = take_memory(memory, &words, picks * sizeof *side->shots);
        side->possible = take_memory(memory, &words, area * sizeof *side->possible);
        side->steps_home = take_memory(memory, &words, area * sizeof *side->steps_home);
    }
    return words * TY_WORD;
}

ty_tables *ty_ctf_prepare(const ty_level *base, const ty_layout *layout) {
    const ctf_level *level = ctf_level_of(base);
    const ty_grid *map = &base->map;
    const size_t reach = (size_t)base->options[CTF_GUN_RANGE] * (size_t)(map->width + 1);
    ctf_tables plan = {.padding = ty_padding_for(map, layout->view),
                       .weapon_picks = ctf_weapon_picks(base),
                       .is_compact = layout->mask_size <= CTF_MASK_BITS &&
                                     reach <= offsetof(ctf_state, squares),
                       .fully_charged = {.gun = (int16_t)base->options[CTF_GUN_CHARGE],
                                         .mine = (int16_t)base->options[CTF_MINE_CHARGE]},
                       .clock_scale = ty_share_scale(base->options[CTF_MAX_TICKS]),
                       .typical_steps = (float)(map->width + map->height),
                       .sides = {side_facing(map, false, false), blue_side(level)}};
    plan.base.memo_size = OVERREAD + (plan.is_compact ? reach : 0);
    list_walks(map, plan.walks);
    const int underfoot = (CTF_FIRST_SHOT + plan.weapon_picks) / 2;
    for (int pick = CTF_FIRST_SHOT; plan.is_compact && pick < plan.weapon_picks; pick++)
        plan.wanted[pick] = pick == underfoot ? CTF_MINE_BIT : UINT8_MAX - CTF_FOOD_BIT;
    plan.wanted[CTF_LAY_MINE] = CTF_MINE_BIT;
    ctf_tables *tables = calloc(1, sizeof plan + place_tables(&plan, map, NULL));
    int32_t *queue = calloc((size_t)ty_grid_area(map), sizeof *queue);
    if (tables && queue) {
        memcpy(tables, &plan, sizeof plan);
        place_tables(tables, map, tables->memory);
        for (int team = 0; team < CTF_TEAMS; team++)
            fill_side(tables, level, team, queue);
    } else {
        free(tables);
        tables = NULL;
    }
    free(queue);
    return (ty_tables *)tables;
}
