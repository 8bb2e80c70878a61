#include "games/ctf/rules.h"

const char *const ty_ctf_spawn_keys[CTF_TEAMS] = {"red_spawns", "blue_spawns"};
const char *const ty_ctf_flag_keys[CTF_TEAMS] = {"red_flag", "blue_flag"};

bool ty_ctf_lay_out(ctf_level *level, int team_size) {
    ty_level *base = &level->base;
    const size_t area = (size_t)ty_grid_area(&base->map);
    level->team_size = team_size;
    for (int seat = 0; seat < CTF_TEAMS * team_size; seat++)
        ty_level_add_seat(base, base->game->teams[seat / team_size], seat % team_size + 1,
                          seat / team_size);
    /* Rounded up, so that states can lie side by side in an array. */
    base->state_size = sizeof(ctf_state) + (area * sizeof(ctf_square) + 7) / 8 * 8;
    level->squares = calloc(area, sizeof(ctf_square));
    return level->squares != NULL;
}

static bool read_spawns(ctf_level *level, const ty_sheet *sheet, ty_error *error) {
    int sizes[CTF_TEAMS] = {0, 0};
    for (int team = 0; team < CTF_TEAMS; team++) {
        ty_point *spawns = level->spawns + sizes[CTF_RED];
        sizes[team] =
            ty_sheet_squares(sheet, ty_ctf_spawn_keys[team], 1, CTF_MAX_TEAM, spawns, error);
        if (sizes[team] < 0)
            return false;
        for (int i = 0; i < sizes[team]; i++)
            if (ty_grid_tile(&level->base.map, spawns[i]) != ctf_base_of(team))
                return ty_reject_at(
                    error, ty_sheet_key_line(sheet, ty_ctf_spawn_keys[team]), spawns[i],
                    "the spawn at %d,%d is not on its own base; move it onto the %s base",
                    spawns[i].x, spawns[i].y, level->base.game->teams[team]);
    }
    if (sizes[CTF_RED] != sizes[CTF_BLUE])
        return ty_reject(error, ty_sheet_key_line(sheet, ty_ctf_spawn_keys[CTF_BLUE]),
                         "red has %d spawns and blue has %d; the teams must be of one size",
                         sizes[CTF_RED], sizes[CTF_BLUE]);
    return ty_ctf_lay_out(level, sizes[CTF_RED]) || ty_out_of_memory(error);
}

/* Every way can be walked back, so whoever reaches the flag can also bring it home. */
static bool enemy_reaches_flag(const ctf_level *level, int team, int32_t *scratch) {
    const ty_grid *map = &level->base.map;
    const char open[] = {CTF_GROUND, ctf_base_of(!team), '\0'};
    ty_grid_flood(map, open, level->flags[team], scratch, scratch + ty_grid_area(map));
    for (int i = 0; i < level->team_size; i++)
        if (scratch[ty_grid_index(map, level->spawns[!team * level->team_size + i])] !=
            TY_UNREACHED)
            return true;
    return false;
}

static bool read_flag(ctf_level *level, const ty_sheet *sheet, int team, ty_error *error) {
    if (ty_sheet_squares(sheet, ty_ctf_flag_keys[team], 1, 1, &level->flags[team], error) < 0)
        return false;
    const ty_point at = level->flags[team];
    const char *const *teams = level->base.game->teams;
    const int line = ty_sheet_key_line(sheet, ty_ctf_flag_keys[team]);
    if (ty_grid_tile(&level->base.map, at) != CTF_GROUND)
        return ty_reject_at(
            error, line, at,
            "the %s flag at %d,%d is not on ground; move it off the walls and bases", teams[team],
            at.x, at.y);
    int32_t *scratch = malloc(2 * (size_t)ty_grid_area(&level->base.map) * sizeof *scratch);
    if (!scratch)
        return ty_out_of_memory(error);
    const bool reached = enemy_reaches_flag(level, team, scratch);
    free(scratch);
    return reached ||
           ty_reject_at(error, line, at,
                        "%s can't reach the %s flag at %d,%d; open a way to it from their spawns",
                        teams[!team], teams[team], at.x, at.y);
}

static bool read_things(ctf_level *level, const ty_sheet *sheet, const char *key, ctf_thing thing,
                        ty_error *error) {
    const ty_grid *map = &level->base.map;
    ty_point squares[CTF_MAX_SIDE * CTF_MAX_SIDE];
    const int count = ty_sheet_squares(sheet, key, 0, TY_COUNT(squares), squares, error);
    for (int i = 0; i < count; i++) {
        if (ty_grid_tile(map, squares[i]) == CTF_WALL)
            return ty_reject_at(error, ty_sheet_key_line(sheet, key), squares[i],
                                "%s: %d,%d is in a wall; use an open square", key, squares[i].x,
                                squares[i].y);
        ctf_add_thing(&level->squares[ty_grid_index(map, squares[i])], thing);
    }
    return count >= 0;
}

bool ty_ctf_read(ty_level *base, const ty_sheet *sheet, ty_error *error) {
    ctf_level *level = (ctf_level *)base;
    const int soonest = base->options[CTF_FOOD_MIN], latest = base->options[CTF_FOOD_MAX];
    if (soonest > latest && latest > 0)
        return ty_reject(
            error,
            ty_max(ty_sheet_key_line(sheet, "food_min"), ty_sheet_key_line(sheet, "food_max")),
            "food_min is %d and food_max is %d; food_max must be at least food_min, or 0 for no "
            "new food",
            soonest, latest);
    return read_spawns(level, sheet, error) && read_flag(level, sheet, CTF_RED, error) &&
           read_flag(level, sheet, CTF_BLUE, error) &&
           read_things(level, sheet, "mines", CTF_MINES, error) &&
           read_things(level, sheet, "food", CTF_FOOD, error);
}

static void write_things(const ctf_level *level, const char *key, ctf_thing thing, ty_text *out) {
    ty_point squares[CTF_MAX_SIDE * CTF_MAX_SIDE];
    int count = 0;
    for (int i = 0; i < ty_grid_area(&level->base.map); i++)
        if (ctf_has_thing(level->squares[i], thing))
            squares[count++] = ty_grid_point(&level->base.map, i);
    if (count > 0)
        ty_write_squares(out, key, squares, count);
}

void ty_ctf_write(const ty_level *base, ty_text *out) {
    const ctf_level *level = ctf_level_of(base);
    for (int team = 0; team < CTF_TEAMS; team++)
        ty_write_squares(out, ty_ctf_spawn_keys[team], level->spawns + team * level->team_size,
                         level->team_size);
    for (int team = 0; team < CTF_TEAMS; team++)
        ty_write_squares(out, ty_ctf_flag_keys[team], &level->flags[team], 1);
    write_things(level, "mines", CTF_MINES, out);
    write_things(level, "food", CTF_FOOD, out);
    ty_write_map(out, &base->map);
}

void ty_ctf_release(ty_level *base) { free(((ctf_level *)base)->squares); }
