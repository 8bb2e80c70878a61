/* Capture the Flag for learning agents: masks, picks and progress. */
#define ENCODER_STYLE TY_ALL_AT_ONCE
#define ENCODER_SLOTS CTF_SLOTS
#define ENCODER_USUAL_SEATS (CTF_TEAMS * CTF_USUAL_TEAM)

#include "games/ctf/training/encode.h"

#include "engine/batch_loop.h"
#include "games/ctf/training/quick_rules.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

static inline void remember(const ty_env *env) { (void)env; }

static inline int seat_to_act(const ty_env *env) {
    (void)env;
    return 0;
}

static inline ty_move move_of(const ty_env *env, int seat, int slot, int pick) {
    const ctf_side *side = &ctf_tables_of(env)->sides[2 * seat >= env->seat_count];
    if (slot == CTF_WALK)
        return side->walks[pick];
    if (slot != CTF_WEAPON)
        return pick;
    const ty_move from = ctf_shot_at(ctf_state_of(env->state)->players[seat].at) - CTF_FIRST_SHOT;
    return side->shots[pick] + (pick >= CTF_FIRST_SHOT) * from;
}

/* The pick for a move that the rules list. A row of targets starts after the square of its number,
 * or as far before the last. */
static int pick_of(const ty_env *env, int seat, int slot, ty_move move) {
    const ctf_level *level = ctf_level_of(env->tables->level);
    const ctf_side *side = &ctf_tables_of(env)->sides[ctf_team_of(level, seat)];
    if (slot == CTF_WALK)
        return side->walks[move];
    if (slot != CTF_WEAPON || move < CTF_FIRST_SHOT)
        return move;
    const ty_point from = ctf_state_of(env->state)->players[seat].at, to = ctf_shot_target(move);
    const int x = (to.x - from.x) * side->sign.x, y = (to.y - from.y) * side->sign.y;
    const int half_row = level->base.options[CTF_GUN_RANGE] - abs(y);
    const int middle = half_row * half_row + half_row;
    return x + (y <= 0 ? CTF_FIRST_SHOT + middle : ctf_tables_of(env)->weapon_picks - 1 - middle);
}

/* For long guns and wide maps: asks the rules. */
__attribute__((noinline)) static void list_legal_slowly(const ty_env *env) {
    const ty_level *level = env->tables->level;
    const int sizes[CTF_SLOTS] = {ctf_tables_of(env)->weapon_picks, CTF_FLAG_PICKS, CTF_WALK_PICKS,
                                  CTF_CHARGE_PICKS};
    ty_move moves[TY_MAX_CHOICES];
    int8_t *mask = env->masks;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const bool alive = ctf_alive(ctf_state_of(env->state), seat);
        for (int slot = 0; slot < CTF_SLOTS; mask += sizes[slot++]) {
            memset(mask, 0, (size_t)sizes[slot]);
            mask[CTF_WAIT] = 1;
            const int count = alive ? ty_ctf_choices(level, env->state, seat, slot, moves) : 0;
            for (int i = 0; i < count; i++)
                mask[pick_of(env, seat, slot, moves[i])] = 1;
        }
    }
}

/* The picks that follow the weapon's, a bit each. */
enum {
    FLAG_BITS = 0,
    WALK_BITS = FLAG_BITS + CTF_FLAG_PICKS,
    CHARGE_BITS = WALK_BITS + CTF_WALK_PICKS,
    WAITS = 1 << FLAG_BITS | 1 << WALK_BITS | 1 << CHARGE_BITS,
    WALKS_AND_CHARGES = (1 << CTF_OTHER_PICKS) - (1 << WALK_BITS)
};

/* A seat's legal picks, a bit each: what the state allows, less what the map rules out. `targets`
 * are the shots whose squares hold something to shoot. */
static TY_ALWAYS_INLINE uint64_t legal_picks(const ty_env *env, int team, int seat, int index,
                                             uint64_t targets, int weapon_picks) {
    const int *options = env->tables->level->options;
    const ctf_state *state = ctf_state_of(env->state);
    const ctf_player *player = &state->players[seat];
    const ctf_flag *flag = &state->flags[!team];
    const bool may_shoot = player->gun >= options[CTF_GUN_CHARGE];
    const bool may_mine =
        (player->mine >= options[CTF_MINE_CHARGE]) & !state->squares[index].has_mine;
    const bool may_take = (flag->carrier == CTF_NOBODY) & ty_same(flag->at, player->at);
    const uint64_t others = WALKS_AND_CHARGES | may_take << (FLAG_BITS + CTF_TAKE) |
                            (flag->carrier == seat) << (FLAG_BITS + CTF_DROP);
    const uint64_t picks = may_mine << CTF_LAY_MINE | may_shoot * targets | others << weapon_picks;
    const uint64_t waits = 1 << CTF_WAIT | (uint64_t)WAITS << weapon_picks;
    return ctf_alive(state, seat) * (picks & ctf_tables_of(env)->sides[team].possible[index]) |
           waits;
}

static inline void list_legal_portably(const ty_env *env) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ctf_state *state = ctf_state_of(env->state);
    const int weapon_picks = tables->weapon_picks, size = weapon_picks + CTF_OTHER_PICKS;
    for (int seat = 0; seat < level->base.seat_count; seat++) {
        const int team = ctf_team_of(level, seat);
        const int index = ty_grid_index(&level->base.map, state->players[seat].at);
        const uint8_t *square = ctf_square_bytes(env->state) + index;
        const ctf_side *side = &tables->sides[team];
        uint64_t targets = 0;
        for (int pick = weapon_picks - 1; pick >= CTF_FIRST_SHOT; pick--)
            targets = 2 * targets + ((square[side->aims[pick]] & tables->wanted[pick]) != 0);
        const uint64_t picks =
            legal_picks(env, team, seat, index, targets << CTF_FIRST_SHOT, weapon_picks);
        for (int first = 0; first < size; first += TY_WORD)
            ty_put_word(env->masks + seat * size + first, ty_spread_bits(picks >> first));
    }
}

#if defined(__x86_64__)
/* The squares within two steps, in the lanes that `ctf_lane_of` gives. */
__attribute__((target("avx2"))) static inline __m128i gather_range(const uint8_t *square,
                                                                   ptrdiff_t width) {
    int32_t above, below;
    memcpy(&above, square - width - 1, sizeof above);
    memcpy(&below, square + width - 1, sizeof below);
    __m128i lanes = _mm_loadl_epi64((const __m128i *)(square - 2));
    lanes = _mm_insert_epi8(lanes, square[-2 * width], CTF_TOP_LANE);
    lanes = _mm_insert_epi8(lanes, square[2 * width], CTF_BOTTOM_LANE);
    lanes = _mm_insert_epi32(lanes, above, CTF_ABOVE_LANES / sizeof above);
    return _mm_insert_epi32(lanes, below, CTF_BELOW_LANES / sizeof below);
}

enum { USUAL_MASK = CTF_USUAL_WEAPON_PICKS + CTF_OTHER_PICKS };

/* All bits of a pick's byte, if the player is as that pick needs: charged, or just alive. */
__attribute__((target("avx2"))) static inline __m256i able_picks(const ctf_player *player,
                                                                 __m256i full) {
    enum {
        ALIVE = offsetof(ctf_player, respawn_in),
        GUN = offsetof(ctf_player, gun),
        MINE = offsetof(ctf_player, mine),
        NO = INT8_MIN,
        RESPAWN_PAIRS = 0x44
    };
    const __m256i needs = _mm256_setr_epi8(NO, MINE, GUN, GUN, GUN, GUN, GUN, GUN, GUN, GUN, GUN,
                                           GUN, GUN, GUN, GUN, NO, NO, NO, NO, ALIVE, ALIVE, ALIVE,
                                           ALIVE, NO, ALIVE, ALIVE, NO, NO, NO, NO, NO, NO);
    const __m256i fields = _mm256_broadcastsi128_si256((__m128i)ty_lanes_at(player));
    const __m256i is_charged = _mm256_cmpeq_epi16(_mm256_min_epi16(fields, full), full);
    return _mm256_shuffle_epi8(
        _mm256_blend_epi32(is_charged, _mm256_cmpeq_epi32(fields, full), RESPAWN_PAIRS), needs);
}

/* A bit for each of 32 picks, as a byte that is zero or not. */
__attribute__((target("avx2"))) static inline __m256i spread_picks(uint32_t picks) {
    const __m256i byte_of_bit =
        _mm256_setr_epi64x(0, TY_EACH_BYTE, 2 * TY_EACH_BYTE, 3 * TY_EACH_BYTE);
    return _mm256_shuffle_epi8(_mm256_set1_epi32((int)picks), byte_of_bit) &
           _mm256_set1_epi64x((long long)UINT64_C(0x8040201008040201));
}

/* Only whoever holds a flag, or stands on it, has a pick in that slot. */
static inline void allow_flag_picks(const ty_env *env) {
    const ctf_level *level = ctf_level_of(env->tables->level);
    const ctf_state *state = ctf_state_of(env->state);
    for (int owner = 0; owner < CTF_TEAMS; owner++) {
        const ctf_flag *flag = &state->flags[owner];
        const int seat = ctf_occupant(state->squares[ty_grid_index(&level->base.map, flag->at)]);
        if (TY_RARELY(seat != CTF_NOBODY) && ctf_team_of(level, seat) != owner)
            env->masks[seat * USUAL_MASK + CTF_USUAL_WEAPON_PICKS +
                       (flag->carrier == seat ? CTF_DROP : CTF_TAKE)] = 1;
    }
}

/* The same bytes for the usual range. It spoils a few after the last mask. */
__attribute__((target("avx2"))) static TY_ALWAYS_INLINE void list_legal_in_vectors(ty_env env,
                                                                                   int team_size) {
    enum { SHOTS = (1 << CTF_USUAL_WEAPON_PICKS) - (1 << CTF_FIRST_SHOT) };
    const ctf_tables *tables = ctf_tables_of(&env);
    const ty_grid map = tables->base.level->map;
    const __m256i zero = _mm256_setzero_si256(), one = _mm256_set1_epi8(1);
    const __m256i full = _mm256_broadcastsi128_si256((__m128i)ty_lanes_at(&tables->fully_charged));
    const __m256i is_shot = ~_mm256_cmpeq_epi8(spread_picks(SHOTS), zero);
    const __m256i waits = spread_picks(1 << CTF_WAIT | WAITS << CTF_USUAL_WEAPON_PICKS);
    const __m128i wanted = (__m128i)ty_lanes_at(tables->wanted);
    const ctf_player *player = ctf_state_of(env.state)->players;
    int8_t *mask = env.masks;
#pragma GCC unroll 2
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_side *side = &tables->sides[team];
        const __m128i order = (__m128i)ty_lanes_at(side->lanes);
        const uint64_t *possible = side->possible;
#pragma GCC unroll 3
        for (int number = 0; number < team_size; number++, player++, mask += USUAL_MASK) {
            const int index = ty_grid_index(&map, player->at);
            const __m128i range = gather_range(ctf_square_bytes(env.state) + index, map.width);
            const __m256i found = _mm256_zextsi128_si256(_mm_shuffle_epi8(range, order) & wanted);
            /* A shot wants something on its square, and a mine wants none underfoot. */
            const __m256i suits = _mm256_cmpeq_epi8(found, zero) ^ is_shot;
            const __m256i legal =
                suits & able_picks(player, full) & spread_picks((uint32_t)possible[index]);
            _mm256_storeu_si256((__m256i *)mask, _mm256_min_epu8(legal | waits, one));
        }
    }
    allow_flag_picks(&env);
}

__attribute__((target("avx2"), flatten, noinline)) static void list_legal_avx2(const ty_env *env) {
    if (env->seat_count == ENCODER_USUAL_SEATS)
        list_legal_in_vectors(*env, CTF_USUAL_TEAM);
    else
        list_legal_in_vectors(*env, env->seat_count / CTF_TEAMS);
}
#endif

static inline void list_legal(const ty_env *env) {
    const ctf_tables *tables = ctf_tables_of(env);
    if (!tables->is_compact)
        list_legal_slowly(env);
#if defined(__x86_64__)
    else if (tables->base.has_avx2 && tables->weapon_picks == CTF_USUAL_WEAPON_PICKS)
        list_legal_avx2(env);
#endif
    else
        list_legal_portably(env);
}

static inline void apply(const ty_env *env, const ty_turn *turn) { step_quickly(env, turn); }

static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks) {
    const size_t mask_size = (size_t)ctf_tables_of(env)->weapon_picks + CTF_OTHER_PICKS;
#if defined(__x86_64__)
    (env->tables->has_avx2 ? ty_ctf_show_avx2 : ty_ctf_show)(env, seat, count, observations);
#else
    ty_ctf_show(env, seat, count, observations);
#endif
    memcpy(masks, env->masks + (size_t)seat * mask_size, (size_t)count * mask_size);
}

/* The first half is getting to the flag, and the second carrying it home. */
static float progress(const ty_env *env, int seat) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ctf_state *state = ctf_state_of(env->state);
    const int team = ctf_team_of(level, seat);
    const ty_point at = ctf_shown_at(level, state, seat);
    const ty_grid *map = &level->base.map;
    const bool carries = ctf_carries(level, state, seat);
    const int steps = carries ? tables->sides[team].steps_home[ty_grid_index(map, at)]
                              : ty_distance(at, state->flags[!team].at);
    const float way_left = steps < TY_UNREACHED ? (float)steps / tables->typical_steps : 1;
    return ((float)(1 + carries) - way_left) / 2;
}

const ty_encoder ty_ctf_encoder = {.min_view = TY_SMALLEST_VIEW,
                                   .max_view = TY_LARGEST_VIEW,
                                   .usual_view = CTF_USUAL_VIEW,
                                   .describe = ty_ctf_describe,
                                   .prepare = ty_ctf_prepare,
                                   .progress = progress,
                                   .describe_overview = ty_ctf_describe_overview,
                                   .show_overview = ty_ctf_show_overview,
                                   TY_BATCH_LOOPS};
