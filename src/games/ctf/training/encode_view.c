/* A seat's observation: its view of the map, and then words of facts. */
#include "engine/batch_lanes.h"
#include "games/ctf/training/encode.h"

enum { OWN_WORDS = 2 }; /* the seat itself, and the landmarks */

void ty_ctf_describe(const ty_level *level, ty_layout *layout) {
    layout->picks[CTF_WEAPON] = ctf_weapon_picks(level);
    layout->picks[CTF_FLAG] = CTF_FLAG_PICKS;
    layout->picks[CTF_WALK] = CTF_WALK_PICKS;
    layout->picks[CTF_CHARGE] = CTF_CHARGE_PICKS;
    ty_layout_add(layout, "view", layout->view, layout->view, 0, INT8_MAX);
    ty_layout_add(layout, "self", 1, TY_WORD, 0, INT8_MAX);
    ty_layout_add(layout, "enemy_flag", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "own_flag", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "home", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "time", 1, 2, 0, INT8_MAX);
    ty_layout_add(layout, "players", level->seat_count, TY_WORD, INT8_MIN, INT8_MAX);
}

static inline size_t observation_size(const ty_env *env) {
    const ty_tables *tables = env->tables;
    return (size_t)tables->view * (size_t)tables->view +
           (size_t)(OWN_WORDS + tables->level->seat_count) * TY_WORD;
}

static int8_t player_cell(int viewer, int team) {
    return viewer == team ? CTF_CELL_FRIEND : CTF_CELL_ENEMY;
}

/* The terrain, with what stands on the part of each row that is on the map. */
static void draw_view(const ty_env *env, int team, ty_point at, int8_t *restrict out) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_side *side = &tables->sides[team];
    const ty_grid *map = &tables->base.level->map;
    const int view = tables->base.view, radius = view / 2;
    const int left = ty_max(-radius, -at.x), right = ty_min(radius, map->width - 1 - at.x);
    const int team_size = ctf_level_of(tables->base.level)->team_size;
    const int8_t red = player_cell(team, CTF_RED), blue = player_cell(team, CTF_BLUE);
    memset(out, CTF_CELL_WALL, (size_t)view * (size_t)view);
    for (int y = ty_max(0, at.y - radius); y <= ty_min(map->height - 1, at.y + radius); y++) {
        const ty_point middle = ty_at(at.x, y);
        const int8_t *terrain = side->terrain + ty_padded_index(tables->padding, middle);
        const ctf_square *squares = ctf_state_of(env->state)->squares + ty_grid_index(map, middle);
        int8_t *cells = out + (radius + (y - at.y) * side->sign.y) * view + radius;
        for (int x = left; x <= right; x++) {
            const int things =
                squares[x].has_mine * CTF_CELL_MINE | squares[x].has_food * CTF_CELL_FOOD;
            const int player = squares[x].has_player * (squares[x].seat < team_size ? red : blue);
            cells[x * side->sign.x] = (int8_t)(terrain[x] | things | player);
        }
    }
}

/* Every seat, as red sees it. */
typedef struct player_rows {
    ty_point places[TY_MAX_SEATS];
    int8_t rows[TY_MAX_SEATS][TY_WORD];
    ty_point time;
} player_rows;

static inline void fill_player_rows(const ctf_tables *tables, const ctf_state *state,
                                    player_rows *everyone) {
    const ctf_level *level = ctf_level_of(tables->base.level);
    for (int seat = 0; seat < level->base.seat_count; seat++) {
        ctf_write_player(level, state, seat, everyone->rows[seat]);
        everyone->places[seat] = ctf_shown_at(level, state, seat);
    }
    everyone->time = ctf_time_left(tables, state);
}

static TY_ALWAYS_INLINE void write_facts(const ty_env *env, const player_rows *everyone, int team,
                                         ty_range seats, int size, int8_t *restrict out) {
    const ctf_level *level = ctf_level_of(env->tables->level);
    const ctf_flag *flags = ctf_state_of(env->state)->flags;
    const ctf_side *side = &ctf_tables_of(env)->sides[team];
    const ty_point one = {1, 1}, zero = {0, 0};
    const ty_lanes signs = ty_lanes_of(side->sign, side->sign, side->sign, one);
    /* Negating is flipping the bits and adding one. */
    const ty_bytes flips = ty_saturate_lanes(ty_lanes_of(side->sign, one, one, one) < 0);
    const ty_bytes corner = ty_saturate_lanes(ty_lanes_of(side->corner, zero, zero, zero));
    ty_bytes rows[TY_MAX_SEATS]; /* teammates first */
    for (int number = 0; number < size; number++) {
        rows[number] = (ty_bytes_at(everyone->rows[team * size + number]) ^ flips) - flips + corner;
        rows[size + number] =
            (ty_bytes_at(everyone->rows[!team * size + number]) ^ flips) - flips + corner;
    }
    const size_t step = observation_size(env);
    for (int seat = seats.first; seat < seats.end; seat++, out += step) {
        const ty_point at = everyone->places[seat];
        const ty_lanes landmarks =
            ty_lanes_of(flags[!team].at, flags[team].at, level->spawns[seat], everyone->time);
        const ty_bytes self = rows[seat - team * size], here = self & (ty_bytes){-1, -1};
        ty_put_bytes(out, self);
        ty_put_bytes(out + TY_WORD,
                     ty_saturate_lanes((landmarks - ty_lanes_of(at, at, at, zero)) * signs));
#pragma GCC unroll 6
        for (int row = 0; row < 2 * size; row++)
            ty_put_bytes(out + (OWN_WORDS + row) * TY_WORD, rows[row] - here);
    }
}

void ty_ctf_show(const ty_env *env, int seat, int count, int8_t *observations) {
    const ctf_level *level = ctf_level_of(env->tables->level);
    const int size = level->team_size, each = ty_min(count, size), view = env->tables->view;
    player_rows everyone;
    fill_player_rows(ctf_tables_of(env), ctf_state_of(env->state), &everyone);
    for (ty_range seats = {seat, seat + each}; seats.end <= seat + count;
         seats = (ty_range){seats.end, seats.end + each}) {
        const int team = ctf_team_of(level, seats.first);
        for (int i = 0; i < each; i++)
            draw_view(env, team, everyone.places[seats.first + i],
                      observations + (size_t)i * observation_size(env));
        if (size == CTF_USUAL_TEAM)
            write_facts(env, &everyone, team, seats, CTF_USUAL_TEAM, observations + view * view);
        else
            write_facts(env, &everyone, team, seats, size, observations + view * view);
        observations += (size_t)each * observation_size(env);
    }
}
