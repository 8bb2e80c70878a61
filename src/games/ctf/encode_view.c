/* A seat's observation: its view of the map, and then words of facts. */
#include "engine/batch_lanes.h"
#include "games/ctf/encode.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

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

size_t ty_ctf_observation_size(const ty_env *env) {
    const ty_tables *tables = env->tables;
    return (size_t)tables->view * (size_t)tables->view +
           (size_t)(OWN_WORDS + tables->level->seat_count) * TY_WORD;
}

/* The largest square of the state that holds one of red's players. */
static int last_red_square(const ctf_level *level) {
    return level->team_size << CTF_SEAT_SHIFT | CTF_HAS_MINE | CTF_HAS_FOOD;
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
    const uint8_t last_red = (uint8_t)last_red_square(ctf_level_of(tables->base.level));
    const int8_t red = player_cell(team, CTF_RED), blue = player_cell(team, CTF_BLUE);
    memset(out, CTF_CELL_WALL, (size_t)view * (size_t)view);
    for (int y = ty_max(0, at.y - radius); y <= ty_min(map->height - 1, at.y + radius); y++) {
        const ty_point middle = ty_at(at.x, y);
        const int8_t *terrain = side->terrain + ty_padded_index(tables->padding, middle);
        const uint8_t *squares = ctf_state_of(env->state)->squares + ty_grid_index(map, middle);
        int8_t *cells = out + (radius + (y - at.y) * side->sign.y) * view + radius;
        for (int x = left; x <= right; x++) {
            const int things = squares[x] & (CTF_HAS_MINE | CTF_HAS_FOOD);
            const int player = (squares[x] != things) * (squares[x] > last_red ? blue : red);
            cells[x * side->sign.x] = (int8_t)(terrain[x] | things | player);
        }
    }
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static inline __m256i two_rows(const void *first, ptrdiff_t gap) {
    return _mm256_loadu2_m128i((const __m128i *)((const char *)first + gap), first);
}

/* The same bytes for the usual view, two rows at a time. What it reads off the map is thrown away,
 * because the terrain there is wall. It spoils a few bytes after each view. */
__attribute__((target("avx2"))) static void
draw_views_avx2(const ty_env *env, int team, const ty_point *places, int count, int8_t *out) {
    enum { VIEW = CTF_USUAL_VIEW, RADIUS = VIEW / 2 };
    static const int8_t columns[2][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
                                          {10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}};
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_side *side = &tables->sides[team];
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ptrdiff_t down = side->sign.y * level->base.map.width;
    const ptrdiff_t terrain_down = side->sign.y * tables->padding.stride;
    const size_t size = ty_ctf_observation_size(env);
    const __m256i order = two_rows(columns[side->sign.x < 0], 0);
    const __m256i things = _mm256_set1_epi8(CTF_HAS_MINE | CTF_HAS_FOOD);
    const __m256i last_red = _mm256_set1_epi8((char)last_red_square(level));
    const __m256i red = _mm256_set1_epi8(player_cell(team, CTF_RED));
    const __m256i change_team = _mm256_set1_epi8(CTF_CELL_FRIEND ^ CTF_CELL_ENEMY);
    const __m256i wall = _mm256_set1_epi8(CTF_CELL_WALL);
    for (int i = 0; i < count; i++, out += size) {
        const uint8_t *squares = ctf_state_of(env->state)->squares +
                                 (ty_grid_index(&level->base.map, places[i]) - RADIUS * (down + 1));
        const int8_t *terrain = side->terrain + (ty_padded_index(tables->padding, places[i]) -
                                                 RADIUS * (terrain_down + 1));
#pragma GCC unroll 6
        for (int row = 0; row < VIEW; row += 2) {
            const bool is_pair = row + 1 < VIEW;
            const __m256i square = two_rows(squares + row * down, is_pair * down);
            const __m256i ground = two_rows(terrain + row * terrain_down, is_pair * terrain_down);
            const __m256i player = (_mm256_cmpgt_epi8(square, things) & red) ^
                                   (_mm256_cmpgt_epi8(square, last_red) & change_team);
            const __m256i on_top = ((square & things) | player) & ~_mm256_cmpeq_epi8(ground, wall);
            const __m256i cells = _mm256_shuffle_epi8(ground | on_top, order);
            _mm_storeu_si128((__m128i *)(out + row * VIEW), _mm256_castsi256_si128(cells));
            if (is_pair)
                _mm_storeu_si128((__m128i *)(out + (row + 1) * VIEW),
                                 _mm256_extracti128_si256(cells, 1));
        }
    }
}
#endif

static void draw_views(const ty_env *env, int team, const ty_point *places, int count,
                       int8_t *out) {
#if defined(__x86_64__)
    const ctf_tables *tables = ctf_tables_of(env);
    if (tables->base.has_avx2 && tables->is_compact && tables->base.view == CTF_USUAL_VIEW) {
        draw_views_avx2(env, team, places, count, out);
        return;
    }
#endif
    for (int i = 0; i < count; i++)
        draw_view(env, team, places[i], out + (size_t)i * ty_ctf_observation_size(env));
}

/* x, y, lives, the charges that the gun and the mine lack, respawn_in, carrying, and `number`. */
static ty_lanes player_lanes(const ctf_level *level, const ctf_state *state, int seat, ty_point at,
                             int number) {
    const ctf_player *player = &state->players[seat];
    const int *options = level->base.options;
    const ty_point lives_and_gun =
        ty_at(ty_min(player->lives, INT8_MAX), options[CTF_GUN_CHARGE] - player->gun);
    const ty_point mine_and_wait =
        ty_at(options[CTF_MINE_CHARGE] - player->mine, ty_min(player->respawn_in, INT8_MAX));
    return ty_lanes_of(at, lives_and_gun, mine_and_wait,
                       ty_at(ctf_carries(level, state, seat), number));
}

void ty_ctf_show(const ty_env *env, int seat, int count, int8_t *observations) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ctf_state *state = ctf_state_of(env->state);
    const int team = ctf_team_of(level, seat), size = level->team_size, first = team * size;
    const ctf_side *side = &tables->sides[team];
    const ty_point one = {1, 1}, zero = {0, 0};

    /* Teammates first, then enemies. */
    ty_point places[TY_MAX_SEATS];
    ty_bytes players[TY_MAX_SEATS];
    for (int row = 0; row < 2 * size; row++) {
        const int number = row < size ? row : row - size;
        const int other = number + (row < size ? first : size - first);
        places[row] = ctf_shown_at(level, state, other);
        players[row] = ty_saturate_lanes(player_lanes(level, state, other, places[row], number) *
                                             ty_lanes_of(side->sign, one, one, one) +
                                         ty_lanes_of(side->corner, zero, zero, zero));
    }
    draw_views(env, team, places + (seat - first), count, observations);

    const int ticks_left = level->base.options[CTF_MAX_TICKS] - state->base.step;
    const ty_point time =
        ty_at(ty_share(ticks_left, tables->clock_scale), ty_clamp(ticks_left, 0, INT8_MAX));
    const ty_lanes signs = ty_lanes_of(side->sign, side->sign, side->sign, one);
    int8_t *out = observations + tables->base.view * tables->base.view;
    const size_t step = ty_ctf_observation_size(env);
    for (int row = seat - first; row < seat - first + count; row++, out += step) {
        const ty_point at = places[row];
        const ty_lanes landmarks = ty_lanes_of(state->flags[!team].at, state->flags[team].at,
                                               level->spawns[first + row], time);
        const ty_bytes here = players[row] & (ty_bytes){-1, -1};
        ty_put_bytes(out, players[row]);
        ty_put_bytes(out + TY_WORD,
                     ty_saturate_lanes((landmarks - ty_lanes_of(at, at, at, zero)) * signs));
        for (int other = 0; other < 2 * size; other++)
            ty_put_bytes(out + (OWN_WORDS + other) * TY_WORD, players[other] - here);
    }
}
