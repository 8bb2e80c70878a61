/* A seat's observation: its view of the map, and then words of facts. */
#include "engine/batch_lanes.h"
#include "games/ctf/training/encode.h"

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
    const size_t size = observation_size(env);
    const __m256i order = two_rows(columns[side->sign.x < 0], 0);
    const __m256i things = _mm256_set1_epi8(CTF_MINE_BIT | CTF_FOOD_BIT);
    const __m256i last_red = _mm256_set1_epi8((char)(level->team_size * CTF_SEAT_UNIT - 1));
    const __m256i red = _mm256_set1_epi8(player_cell(team, CTF_RED));
    const __m256i change_team = _mm256_set1_epi8(CTF_CELL_FRIEND ^ CTF_CELL_ENEMY);
    const __m256i wall = _mm256_set1_epi8(CTF_CELL_WALL);
    for (int i = 0; i < count; i++, out += size) {
        const uint8_t *squares = ctf_square_bytes(env->state) +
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
        draw_view(env, team, places[i], out + (size_t)i * observation_size(env));
}

/* Every seat, as red sees it. */
typedef struct player_rows {
    ty_point places[TY_MAX_SEATS];
    int8_t rows[TY_MAX_SEATS][TY_WORD];
    ty_point time;
} player_rows;

/* A row has x, y, lives, the charges that the gun and the mine lack, respawn_in, whether they carry
 * the flag, and their number within the team. */
static inline void fill_player_rows(const ctf_tables *tables, const ctf_state *state,
                                    player_rows *everyone) {
    const ctf_level *level = ctf_level_of(tables->base.level);
    const int *options = level->base.options;
    const int full_gun = options[CTF_GUN_CHARGE], full_mine = options[CTF_MINE_CHARGE];
    const int size = level->team_size;
#pragma GCC unroll 2
    for (int team = 0; team < CTF_TEAMS; team++) {
        for (int number = 0, seat = team * size; number < size; number++, seat++) {
            const ctf_player *player = &state->players[seat];
            const ty_point at = ctf_shown_at(level, state, seat);
            const int row[TY_WORD] = {at.x,
                                      at.y,
                                      ty_min(player->lives, INT8_MAX),
                                      ty_min(full_gun - player->gun, INT8_MAX),
                                      ty_min(full_mine - player->mine, INT8_MAX),
                                      ty_min(player->respawn_in, INT8_MAX),
                                      state->flags[!team].carrier == seat,
                                      number};
#pragma GCC unroll 8
            for (int i = 0; i < TY_WORD; i++)
                everyone->rows[seat][i] = (int8_t)row[i];
            everyone->places[seat] = at;
        }
    }
    const int ticks_left = options[CTF_MAX_TICKS] - state->base.step;
    everyone->time =
        ty_at(ty_share(ticks_left, tables->clock_scale), ty_clamp(ticks_left, 0, INT8_MAX));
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
    enum { USUAL_TEAM = 3 };
    const ctf_level *level = ctf_level_of(env->tables->level);
    const int size = level->team_size, each = ty_min(count, size), view = env->tables->view;
    player_rows everyone;
    fill_player_rows(ctf_tables_of(env), ctf_state_of(env->state), &everyone);
    for (ty_range seats = {seat, seat + each}; seats.end <= seat + count;
         seats = (ty_range){seats.end, seats.end + each}) {
        const int team = ctf_team_of(level, seats.first);
        draw_views(env, team, everyone.places + seats.first, each, observations);
        if (size == USUAL_TEAM)
            write_facts(env, &everyone, team, seats, USUAL_TEAM, observations + view * view);
        else
            write_facts(env, &everyone, team, seats, size, observations + view * view);
        observations += (size_t)each * observation_size(env);
    }
}
