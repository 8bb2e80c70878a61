/* The bytes of encode_view.c's observations, with AVX2 instructions. The map is drawn once for each
 * team, and the views are cut out of that. tests/unit/test_batch_views.c holds the two files equal.
 */
#include "games/ctf/training/encode.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

_Static_assert((int)CTF_PLAYER_BIT == CTF_CELL_FRIEND, "a square's low bits are a cell's");

enum { VECTOR = sizeof(__m256i), LANE = sizeof(__m128i), ROWS_A_VECTOR = VECTOR / TY_WORD };
enum { WIDEST_MARGIN = TY_LARGEST_VIEW / 2 * CTF_MAX_SIDE + 2 * VECTOR };
enum { NONE = INT8_MIN }; /* makes a shuffle give zero */

AVX2 static inline __m256i load(const void *place) { return _mm256_loadu_si256(place); }
AVX2 static inline void store(void *place, __m256i bytes) { _mm256_storeu_si256(place, bytes); }
AVX2 static inline __m256i each_word(uint64_t word) { return _mm256_set1_epi64x((long long)word); }

/* A shuffle that treats every row of a vector alike. */
#define IN_EACH_ROW(a, b, c, d, e, f, g, h)                                                        \
    _mm256_add_epi8(                                                                               \
        _mm256_broadcastq_epi64(_mm_setr_epi8(a, b, c, d, e, f, g, h, 0, 0, 0, 0, 0, 0, 0, 0)),    \
        _mm256_setr_epi64x(0, TY_WORD *TY_EACH_BYTE, 0, TY_WORD *TY_EACH_BYTE))

/* Each team's map, between margins of rows that are off it. The wall's bit is flipped, so that
 * zero, which a shuffle can put in place of any byte, stands for a wall. */
typedef struct drawn_maps {
    const int8_t *cells[CTF_TEAMS];
    _Alignas(VECTOR) int8_t bytes[CTF_TEAMS * CTF_MAX_SIDE * CTF_MAX_SIDE + 3 * WIDEST_MARGIN];
} drawn_maps;

AVX2 static TY_ALWAYS_INLINE void draw_maps(const ty_env *env, int team_size, drawn_maps *maps) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ty_grid *map = &tables->base.level->map;
    const ptrdiff_t area = ty_grid_area(map), margin = env->view / 2 * map->width;
    const uint8_t *squares = ctf_square_bytes(env->state);
    const int8_t *red_terrain = tables->sides[CTF_RED].flipped_terrain;
    const int8_t *blue_terrain = tables->sides[CTF_BLUE].flipped_terrain;
    int8_t *red = maps->bytes + WIDEST_MARGIN;
    int8_t *blue = red + CTF_MAX_SIDE * CTF_MAX_SIDE + WIDEST_MARGIN;
    const __m256i last_red = _mm256_set1_epi8((char)(team_size * CTF_SEAT_UNIT - 1));
    /* A player's bit is a friend's, and adding it again makes it an enemy's. */
    for (ptrdiff_t i = 0; i < area; i += VECTOR) {
        const __m256i square = load(squares + i);
        const __m256i things = square & _mm256_set1_epi8(CTF_SEAT_UNIT - 1);
        const __m256i players = square & _mm256_set1_epi8(CTF_PLAYER_BIT);
        const __m256i blues = players & _mm256_cmpgt_epi8(square, last_red);
        store(red + i, _mm256_add_epi8(things, blues) | load(red_terrain + i));
        store(blue + i, _mm256_add_epi8(things, players ^ blues) | load(blue_terrain + i));
    }
    __m256i zero = _mm256_setzero_si256();
    __asm__("" : "+x"(zero)); /* or the compiler calls memset for these few bytes */
    for (ptrdiff_t i = 0; i < margin; i += VECTOR) {
        store(red - VECTOR - i, zero);
        store(blue - VECTOR - i, zero);
        store(red + area + i, zero);
        store(blue + area + i, zero);
    }
    maps->cells[CTF_RED] = red;
    maps->cells[CTF_BLUE] = blue;
}

/* Copies strips of 16 columns, two rows at a time. One shuffle both mirrors a row and drops what is
 * off the map. A row spoils the next one's start, so the first strip goes last. */
AVX2 static TY_ALWAYS_INLINE void cut_view(const int8_t *cells, int width, ty_point sign, int x,
                                           int y, int view, int8_t *out) {
    static const int8_t orders[2][LANE] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                           {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}};
    const __m256i order =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)orders[sign.x < 0]));
    const __m256i wall = _mm256_set1_epi8(CTF_CELL_WALL);
    const ptrdiff_t down = sign.y * width;
    for (int column = (view - 1) & -LANE; column >= 0; column -= LANE) {
        const int left = x + sign.x * (column - view / 2) - (sign.x < 0) * (LANE - 1);
        const __m256i xs = _mm256_add_epi8(order, _mm256_set1_epi8((char)left));
        const __m256i outside =
            _mm256_adds_epu8(xs, _mm256_set1_epi8((char)(CTF_MAX_SIDE - width)));
        const __m256i shuffle = order | (outside & _mm256_set1_epi8(NONE));
        const int8_t *from = cells + (y * width + left) - view / 2 * down;
#pragma GCC unroll 8
        for (int row = 0; row < view; row += 2, from += 2 * down) {
            const bool is_pair = row + 1 < view;
            const __m256i rows =
                _mm256_loadu2_m128i((const void *)(from + is_pair * down), (const void *)from);
            const __m256i seen = _mm256_shuffle_epi8(rows, shuffle) ^ wall;
            int8_t *to = out + row * view + column;
            _mm_storeu_si128((void *)to, _mm256_castsi256_si128(seen));
            if (is_pair)
                _mm_storeu_si128((void *)(to + view), _mm256_extracti128_si256(seen, 1));
        }
    }
}

_Static_assert(sizeof(ctf_player) == LANE && offsetof(ctf_player, lives) == 4 &&
                   offsetof(ctf_player, respawn_in) == 8 && offsetof(ctf_player, gun) == 12,
               "a player is x, y, lives, respawn_in, gun and mine, in 16 bytes");

/* Two players as 16-bit numbers: x, y, lives, 0, respawn_in, 0, and the charges that they lack. */
AVX2 static inline __m256i two_players(const ctf_player *players, __m256i full) {
    const __m256i most = _mm256_setr_epi32(INT32_MAX, INT8_MAX, INT8_MAX, INT32_MAX, INT32_MAX,
                                           INT8_MAX, INT8_MAX, INT32_MAX);
    return _mm256_abs_epi16(_mm256_sub_epi16(_mm256_min_epi32(load(players), most), full));
}

/* ctf_write_player's rows for four seats of a team, from its number `first` on. */
AVX2 static TY_ALWAYS_INLINE __m256i four_rows(const ty_env *env, int team, int team_size,
                                               int first) {
    enum { LIVES = 2, CARRYING = 6, NUMBER = 7 };
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_state *state = ctf_state_of(env->state);
    const ctf_player *players = &state->players[team * team_size + first];
    const __m256i full = _mm256_broadcastsi128_si256((__m128i)ty_lanes_at(&tables->fully_charged));
    const __m256i packed =
        _mm256_packs_epi16(two_players(players, full), two_players(players + 2, full));
    const __m256i rows =
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0)),
                            IN_EACH_ROW(0, 1, 2, 6, 7, 4, NONE, NONE));
    const __m256i starts = load(tables->sides[team].start_rows[first]);
    const __m256i is_dead =
        _mm256_shuffle_epi8(_mm256_cmpeq_epi8(rows, _mm256_setzero_si256()),
                            IN_EACH_ROW(LIVES, LIVES, NONE, NONE, NONE, NONE, NONE, CARRYING));
    const int carrier = state->flags[!team].carrier - team * team_size;
    const __m256i carries = _mm256_srli_epi64(
        _mm256_cmpeq_epi8(starts, _mm256_set1_epi8((char)carrier)), 8 * (NUMBER - CARRYING));
    /* `is_dead` also marks the number, which is to come from `starts` for everyone. */
    return _mm256_blendv_epi8(rows, starts, is_dead) |
           (carries & each_word(UINT64_C(1) << 8 * CARRYING));
}

/* Rows as red sees them, turned to a side's view. */
AVX2 static inline __m256i turned(const ctf_side *side, __m256i rows) {
    return _mm256_add_epi8(_mm256_sign_epi8(rows, each_word(ty_word_at(side->row_signs))),
                           each_word(ty_word_at(side->row_corner)));
}

/* What the facts of a team's seats are made from, turned its way. All places fit in seven bits, so
 * taking a seat's own from them gives offsets that need no saturating. */
typedef struct team_facts {
    int8_t rows[TY_MAX_SEATS + ROWS_A_VECTOR][TY_WORD]; /* teammates first */
    __m128i landmarks;                                  /* in the upper half, with no home */
} team_facts;

AVX2 static TY_ALWAYS_INLINE void write_facts(const team_facts *facts, const ctf_side *side,
                                              int team_size, int number, int8_t *out) {
    const __m128i self = _mm_loadl_epi64((const void *)facts->rows[number]);
    const __m128i home = _mm_loadu_si128((const void *)side->homes[number]);
    const __m128i from_landmarks =
        _mm_shuffle_epi8(self, _mm_setr_epi8(NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, 0, 1,
                                             0, 1, 0, 1, NONE, NONE));
    const __m128i from_rows =
        _mm_shuffle_epi8(self, _mm_setr_epi8(0, 1, NONE, NONE, NONE, NONE, NONE, NONE, 0, 1, NONE,
                                             NONE, NONE, NONE, NONE, NONE));
    _mm_storeu_si128((void *)out, _mm_sub_epi8(self | facts->landmarks | home, from_landmarks));
    for (int pair = 0; pair < team_size; pair++) {
        const __m128i rows = _mm_loadu_si128((const void *)facts->rows[2 * pair]);
        _mm_storeu_si128((void *)(out + LANE + pair * LANE), _mm_sub_epi8(rows, from_rows));
    }
}

AVX2 static inline __m128i landmarks_of(const ty_env *env, int team, ty_point time) {
    const ctf_side *side = &ctf_tables_of(env)->sides[team];
    const ctf_flag *flags = ctf_state_of(env->state)->flags;
    const ty_point zero = {0, 0}, one = {1, 1};
    const ty_lanes places = ty_lanes_of(flags[!team].at, flags[team].at, zero, time) *
                                ty_lanes_of(side->sign, side->sign, one, one) +
                            ty_lanes_of(side->corner, side->corner, zero, zero);
    return _mm_packs_epi16(_mm_setzero_si128(), (__m128i)places);
}

/* A vector of rows may run past its team, so later ones are written over that. */
AVX2 static TY_ALWAYS_INLINE void gather_facts(const ty_env *env, int size, team_facts *facts) {
    const ctf_tables *tables = ctf_tables_of(env);
    __m256i rows[CTF_TEAMS][CTF_MAX_TEAM / ROWS_A_VECTOR];
    for (int team = 0; team < CTF_TEAMS; team++) {
        for (int first = 0; first < size; first += ROWS_A_VECTOR) {
            const __m256i four = rows[team][first / ROWS_A_VECTOR] =
                four_rows(env, team, size, first);
            store(facts[CTF_RED].rows[team * size + first], four);
        }
    }
    for (int team = CTF_BLUE; team >= CTF_RED; team--)
        for (int first = 0; first < size; first += ROWS_A_VECTOR)
            store(facts[CTF_BLUE].rows[!team * size + first],
                  turned(&tables->sides[CTF_BLUE], rows[team][first / ROWS_A_VECTOR]));
    const ty_point time = ctf_time_left(tables, ctf_state_of(env->state));
    for (int team = 0; team < CTF_TEAMS; team++)
        facts[team].landmarks = landmarks_of(env, team, time);
}

/* Reading back the maps waits for all earlier writes, so those should find their memory at hand.
 * The address is a number because it may lie past the array, which a pointer may not. */
static TY_ALWAYS_INLINE void prefetch_output(const int8_t *out, int distance, int length) {
    for (int i = 0; i < length; i += TY_CACHE_LINE) {
        const uintptr_t address = (uintptr_t)out + (uintptr_t)(distance + i);
        __builtin_prefetch((const void *)address, true); // NOLINT(performance-no-int-to-ptr)
    }
}

AVX2 static TY_ALWAYS_INLINE void show_seats(ty_env env, int view, int size, ty_range seats,
                                             int8_t *restrict out) {
    const ctf_tables *tables = ctf_tables_of(&env);
    const int width = tables->base.level->map.width, bytes = view * view + LANE + size * LANE;
    drawn_maps maps;
    team_facts facts[CTF_TEAMS];
    env.view = view;
    gather_facts(&env, size, facts);
    draw_maps(&env, size, &maps);
#pragma GCC unroll 2
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_side *side = &tables->sides[team];
        const ty_point sign = team == CTF_RED ? ty_at(1, 1) : side->sign;
        const int end = ty_min(seats.end, (team + 1) * size);
        for (int seat = ty_max(seats.first, team * size); seat < end; seat++) {
            prefetch_output(out, CTF_TEAMS * size * bytes, bytes); /* the next game's */
            const int8_t *place = facts[CTF_RED].rows[seat];
            cut_view(maps.cells[team], width, sign, place[0], place[1], view, out);
            write_facts(&facts[team], side, size, seat - team * size, out + view * view);
            out += bytes;
        }
    }
}

/* With a constant view and size of team, the compiler unrolls the loops. */
AVX2 static TY_ALWAYS_INLINE void show_with_view(const ty_env *env, int view, ty_range seats,
                                                 int8_t *out) {
    const int size = ctf_level_of(env->tables->level)->team_size;
    if (size == CTF_USUAL_TEAM)
        show_seats(*env, view, CTF_USUAL_TEAM, seats, out);
    else
        show_seats(*env, view, size, seats, out);
}

AVX2 void ty_ctf_show_avx2(const ty_env *env, int seat, int count, int8_t *observations) {
    const ty_range seats = {seat, seat + count};
    TY_WITH_CONSTANT_VIEW(env->view, view, show_with_view(env, view, seats, observations));
}
#endif
