/* What a seat may order. */
#include "games/ctf/rules.h"

/* Whether walls leave a path that only ever steps towards the target. Row by row, `open[i]` says
 * whether such a path gets to column i. */
static bool has_clear_path(const ty_grid *map, ty_point from, ty_point to) {
    const int across = abs(to.x - from.x), down = abs(to.y - from.y);
    const int step_x = to.x < from.x ? -1 : 1, step_y = to.y < from.y ? -1 : 1;
    bool open[CTF_MAX_SIDE] = {true};
    for (int j = 0; j <= down; j++) {
        for (int i = 0; i <= across; i++) {
            const char tile = ty_grid_tile(map, ty_at(from.x + i * step_x, from.y + j * step_y));
            open[i] = tile != CTF_WALL && (open[i] || (i > 0 && open[i - 1]));
        }
    }
    return open[across];
}

bool ty_ctf_in_range(const ctf_level *level, ty_point from, ty_point to) {
    const ty_level *base = &level->base;
    return ty_distance(from, to) <= base->options[CTF_GUN_RANGE] && ty_grid_holds(&base->map, to) &&
           (!base->options[CTF_WALLS_BLOCK_SHOTS] || has_clear_path(&base->map, from, to));
}

static const char *refuse_shot(const ctf_level *level, const ctf_state *state, int seat,
                               ty_point target) {
    const ty_level *base = &level->base;
    const ctf_player *player = &state->players[seat];
    if (player->gun < base->options[CTF_GUN_CHARGE])
        return "the gun isn't charged";
    if (!ty_grid_holds(&base->map, target))
        return "that is off the map";
    if (ty_distance(player->at, target) > base->options[CTF_GUN_RANGE])
        return "that is out of range";
    if (!ctf_is_target(state->squares[ty_grid_index(&base->map, target)], seat))
        return "there is no other player or mine there";
    return ty_ctf_in_range(level, player->at, target) ? NULL : "a wall blocks the shot";
}

static const char *refuse_mine(const ty_level *base, const ctf_state *state, int seat) {
    const ctf_player *player = &state->players[seat];
    if (player->mine < base->options[CTF_MINE_CHARGE])
        return "the mine isn't charged";
    return state->squares[ty_grid_index(&base->map, player->at)] & CTF_HAS_MINE
               ? "there is already a mine here"
               : NULL;
}

static const char *refuse_flag(const ctf_level *level, const ctf_state *state, int seat,
                               ty_move move) {
    const ctf_flag *flag = &state->flags[!ctf_team_of(level, seat)];
    if (move == CTF_DROP)
        return flag->carrier == seat ? NULL : "there is no flag in hand to drop";
    const bool lies_here =
        flag->carrier == CTF_NOBODY && ty_same(flag->at, state->players[seat].at);
    return lies_here ? NULL : "the enemy flag doesn't lie here";
}

static const char *refuse_walk(const ctf_level *level, const ctf_state *state, int seat,
                               int direction) {
    const ty_point to = ty_beside(state->players[seat].at, direction);
    if (ctf_may_enter(level, ctf_team_of(level, seat), to))
        return NULL;
    if (!ty_grid_holds(&level->base.map, to))
        return "that is off the map";
    return ty_grid_tile(&level->base.map, to) == CTF_WALL ? "a wall is in the way"
                                                          : "that is the enemy's base";
}

const char *ty_ctf_refusal(const ty_level *base, const ty_state *game, int seat, int slot,
                           ty_move move) {
    const ctf_level *level = ctf_level_of(base);
    const ctf_state *state = ctf_state_of(game);
    if (move < 0 || move >= ctf_move_count(slot))
        return "there is no such move";
    if (move == CTF_WAIT || slot == CTF_CHARGE)
        return NULL;
    if (slot == CTF_WALK)
        return refuse_walk(level, state, seat, move - CTF_FIRST_WALK);
    if (slot == CTF_FLAG)
        return refuse_flag(level, state, seat, move);
    return move == CTF_LAY_MINE ? refuse_mine(base, state, seat)
                                : refuse_shot(level, state, seat, ctf_shot_target(move));
}

static int list_shots(const ctf_level *level, const ctf_state *state, int seat, ty_move *moves) {
    const ty_grid *map = &level->base.map;
    const int range = level->base.options[CTF_GUN_RANGE];
    const ty_point from = state->players[seat].at;
    int count = 0;
    for (int y = ty_max(0, from.y - range); y <= ty_min(map->height - 1, from.y + range); y++) {
        const int reach = range - abs(y - from.y);
        for (int x = ty_max(0, from.x - reach); x <= ty_min(map->width - 1, from.x + reach); x++)
            if (ctf_is_target(state->squares[y * map->width + x], seat) &&
                ty_ctf_in_range(level, from, ty_at(x, y)))
                moves[count++] = ctf_shot_at(ty_at(x, y));
    }
    return count;
}

int ty_ctf_choices(const ty_level *base, const ty_state *game, int seat, int slot, ty_move *moves) {
    const ctf_state *state = ctf_state_of(game);
    const int plain_moves = slot == CTF_WEAPON ? CTF_FIRST_SHOT : ctf_move_count(slot);
    int count = 0;
    for (ty_move move = 0; move < plain_moves; move++)
        if (!ty_ctf_refusal(base, game, seat, slot, move))
            moves[count++] = move;
    if (slot == CTF_WEAPON && state->players[seat].gun >= base->options[CTF_GUN_CHARGE])
        count += list_shots(ctf_level_of(base), state, seat, moves + count);
    return count;
}

ty_seats ty_ctf_acting(const ty_level *base, const ty_state *game) {
    ty_seats living = 0;
    for (int seat = 0; seat < base->seat_count; seat++)
        if (ctf_alive(ctf_state_of(game), seat))
            living |= ty_seat_bit(seat);
    return living;
}
