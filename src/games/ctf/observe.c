#include "games/ctf/rules.h"

enum { MOST_LIVES = INT32_MAX / 2 };

static void observe_player(const ctf_level *level, const ctf_state *state, int seat, ty_text *out) {
    const ctf_player *player = &state->players[seat];
    ty_json_open(out, level->base.seats[seat].name, '{');
    ty_json_string(out, "team", level->base.game->teams[ctf_team_of(level, seat)]);
    ty_json_point(out, "spawn", level->spawns[seat]);
    if (ctf_alive(state, seat))
        ty_json_point(out, "at", player->at);
    else
        ty_json_string(out, "at", NULL);
    ty_json_int(out, "lives", player->lives);
    ty_json_int(out, "gun", player->gun);
    ty_json_int(out, "mine", player->mine);
    ty_json_int(out, "respawn_in", player->respawn_in);
    ty_json_close(out, '}');
}

static void observe_things(const ty_grid *map, const ctf_state *state, const char *key,
                           ctf_thing thing, ty_text *out) {
    ty_json_open(out, key, '[');
    for (int i = 0, area = ty_grid_area(map); i < area; i++)
        if (ctf_has_thing(state->squares[i], thing))
            ty_json_point(out, NULL, ty_grid_point(map, i));
    ty_json_close(out, ']');
}

void ty_ctf_observe(const ty_level *base, const ty_state *any_state, ty_text *out) {
    const ctf_state *state = ctf_state_of(any_state);
    ty_json_open(out, "players", '{');
    for (int seat = 0; seat < base->seat_count; seat++)
        observe_player(ctf_level_of(base), state, seat, out);
    ty_json_close(out, '}');
    ty_json_open(out, "flags", '{');
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_flag *flag = &state->flags[team];
        ty_json_open(out, base->game->teams[team], '{');
        ty_json_point(out, "at", flag->at);
        ty_json_string(out, "carrier",
                       flag->carrier == CTF_NOBODY ? NULL : base->seats[flag->carrier].name);
        ty_json_close(out, '}');
    }
    ty_json_close(out, '}');
    observe_things(&base->map, state, "mines", CTF_MINES, out);
    observe_things(&base->map, state, "food", CTF_FOOD, out);
    ty_json_int(out, "food_age", state->food_age);
}

static const ty_json *flag_of(const ty_level *base, const ty_json *observation, int team) {
    return ty_json_get(ty_json_get(observation, "flags"), base->game->teams[team]);
}

bool ty_ctf_level_from_json(ty_level *base, const ty_json *observation) {
    ctf_level *level = (ctf_level *)base;
    const ty_json *players = ty_json_get(observation, "players");
    if (!players || players->count < CTF_TEAMS || players->count > TY_MAX_SEATS ||
        !ty_ctf_lay_out(level, players->count / CTF_TEAMS))
        return false;
    for (int seat = 0; seat < base->seat_count; seat++) {
        const ty_json *spawn = ty_json_get(ty_json_get(players, base->seats[seat].name), "spawn");
        if (!ty_json_to_point(spawn, &level->spawns[seat]) ||
            ty_grid_tile(&base->map, level->spawns[seat]) != ctf_base_of(ctf_team_of(level, seat)))
            return false;
    }
    for (int team = 0; team < CTF_TEAMS; team++)
        if (!ty_json_to_square(ty_json_get(flag_of(base, observation, team), "at"), &base->map,
                               &level->flags[team]))
            return false;
    return true;
}

static bool read_player(const ctf_level *level, ctf_state *state, int seat, const ty_json *seen) {
    const ty_level *base = &level->base;
    int lives = 0, gun = 0, mine = 0, respawn_in = 0;
    if (!ty_json_get_int(seen, "lives", 0, MOST_LIVES, &lives) ||
        !ty_json_get_int(seen, "gun", 0, base->options[CTF_GUN_CHARGE], &gun) ||
        !ty_json_get_int(seen, "mine", 0, base->options[CTF_MINE_CHARGE], &mine) ||
        !ty_json_get_int(seen, "respawn_in", 0, base->options[CTF_RESPAWN], &respawn_in))
        return false;
    ctf_player *player = &state->players[seat];
    *player = (ctf_player){level->spawns[seat], lives, respawn_in, gun, mine};
    if (lives == 0)
        return true;
    if (!ty_json_to_square(ty_json_get(seen, "at"), &base->map, &player->at))
        return false;
    ctf_square *square = &state->squares[ty_grid_index(&base->map, player->at)];
    square->has_player = true;
    square->seat = seat;
    return true;
}

static bool read_flag(const ty_level *base, ctf_flag *flag, const ty_json *seen) {
    const char *carrier = ty_json_get_string(seen, "carrier");
    flag->carrier = carrier ? ty_level_find_seat(base, ty_span_of(carrier)) : CTF_NOBODY;
    return (!carrier || flag->carrier >= 0) &&
           ty_json_to_square(ty_json_get(seen, "at"), &base->map, &flag->at);
}

static bool read_things(const ty_grid *map, ctf_state *state, const ty_json *list,
                        ctf_thing thing) {
    TY_JSON_EACH (item, list) {
        ty_point at;
        if (!ty_json_to_square(item, map, &at))
            return false;
        ctf_add_thing(&state->squares[ty_grid_index(map, at)], thing);
    }
    return true;
}

bool ty_ctf_state_from_json(const ty_level *base, ty_state *any_state, const ty_json *observation) {
    ctf_state *state = (ctf_state *)any_state;
    const ty_json *players = ty_json_get(observation, "players");
    for (int seat = 0; seat < base->seat_count; seat++)
        if (!read_player(ctf_level_of(base), state, seat,
                         ty_json_get(players, base->seats[seat].name)))
            return false;
    for (int team = 0; team < CTF_TEAMS; team++)
        if (!read_flag(base, &state->flags[team], flag_of(base, observation, team)))
            return false;
    int food_age = 0;
    ty_json_get_int(observation, "food_age", 0, base->options[CTF_FOOD_MAX], &food_age);
    state->food_age = food_age;
    return read_things(&base->map, state, ty_json_get(observation, "mines"), CTF_MINES) &&
           read_things(&base->map, state, ty_json_get(observation, "food"), CTF_FOOD);
}
