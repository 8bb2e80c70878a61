/* What the files of Capture the Flag's encoder share. docs/trainers/observations.md lists what the
 * numbers mean.
 *
 * Each team sees the map, and gives its picks, turned so that its own side is red's. */
#ifndef TY_GAMES_CTF_TRAINING_ENCODE_H
#define TY_GAMES_CTF_TRAINING_ENCODE_H

#include "engine/batch_lanes.h"
#include "engine/batch_view.h"
#include "games/ctf/ctf.h"

enum {
    CTF_USUAL_TEAM = 3,
    CTF_USUAL_VIEW = 11,
    CTF_USUAL_WEAPON_PICKS = CTF_FIRST_SHOT + 13,
    CTF_MASK_BITS = 64
};

/* Where a vector holds the squares within two steps: the shooter's row of five comes first. */
enum {
    CTF_TOP_LANE = 5,
    CTF_BOTTOM_LANE,
    CTF_ABOVE_LANES = 8,
    CTF_BELOW_LANES = 12,
    CTF_LANES = 16
};

static inline int ctf_lane_of(ty_point offset) {
    static const int middles[] = {CTF_TOP_LANE, CTF_ABOVE_LANES + 1, 2, CTF_BELOW_LANES + 1,
                                  CTF_BOTTOM_LANE};
    return middles[2 + offset.y] + offset.x;
}

/* The tuned code reads a square as its byte. Compilers fill that from the end that comes first. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
enum { CTF_MINE_BIT = 128, CTF_FOOD_BIT = 64, CTF_PLAYER_BIT = 32, CTF_SEAT_UNIT = 1 };
#else
enum { CTF_MINE_BIT = 1, CTF_FOOD_BIT = 2, CTF_PLAYER_BIT = 4, CTF_SEAT_UNIT = 8 };
#endif
_Static_assert(sizeof(ctf_square) == 1, "a square is one byte");

static inline const uint8_t *ctf_square_bytes(const ty_state *state) {
    return (const uint8_t *)ctf_state_of(state)->squares;
}

/* The bits of a cell in a view. The last three never change. */
enum {
    CTF_CELL_MINE = 1,
    CTF_CELL_FOOD = 2,
    CTF_CELL_FRIEND = 4,
    CTF_CELL_ENEMY = 8,
    CTF_CELL_WALL = 16,
    CTF_CELL_HOME = 32,
    CTF_CELL_ENEMY_BASE = 64
};

/* The picks of the slots that follow the weapon's. */
enum {
    CTF_FLAG_PICKS = CTF_DROP + 1,
    CTF_WALK_PICKS = CTF_FIRST_WALK + TY_DIRECTIONS,
    CTF_CHARGE_PICKS = CTF_CHARGE_MINE + 1,
    CTF_OTHER_PICKS = CTF_FLAG_PICKS + CTF_WALK_PICKS + CTF_CHARGE_PICKS
};

/* The level as one team sees it. */
typedef struct ctf_side {
    ty_point sign;   /* -1 along an axis that is mirrored, else 1 */
    ty_point corner; /* the square that it sees as 0,0 */
    ty_move walks[CTF_WALK_PICKS];
    int8_t lanes[CTF_LANES]; /* by weapon pick, at the usual range */
    /* For encode_view_avx2.c. By number in the team: the spawn and the number, placed as in a row,
     * and the spawn as the side sees it, placed as in the first 16 bytes of facts. */
    int8_t start_rows[CTF_MAX_TEAM][TY_WORD], homes[CTF_MAX_TEAM][2 * TY_WORD];
    int8_t row_signs[TY_WORD], row_corner[TY_WORD]; /* `sign` and `corner`, for a row */
    int8_t *flipped_terrain; /* not padded, and with the wall's bit flipped */
    int8_t *terrain;         /* padded, and not mirrored */
    int32_t *aims;           /* by weapon pick: how far its target's index is from the shooter's */
    ty_move *shots;          /* by weapon pick: the move, if the shooter stood on 0,0 */
    uint64_t *possible;      /* by square: the picks that the map allows, a bit each */
    int32_t *steps_home;     /* by square */
} ctf_side;

/* What a move adds to a square's index, and to the 32 bits of its point. */
typedef struct ctf_walk {
    int32_t index;
    uint32_t point;
    int32_t waits; /* for waiting, the player's bit, as if someone were in the way */
} ctf_walk;

typedef struct ctf_tables {
    ty_tables base;
    ty_padding padding;
    int weapon_picks;
    /* A mask fits a word, and all that a player can shoot lies within the game's own bytes,
     * even where it is off the map. Then a mask needs no check of the bounds. */
    bool is_compact;
    uint8_t wanted[CTF_MASK_BITS];  /* by weapon pick: the bits that make its square a target */
    ctf_player fully_charged;       /* with nothing else set */
    ctf_walk walks[CTF_WALK_PICKS]; /* by move */
    uint64_t clock_scale;
    float typical_steps; /* a typical way to the flag, in steps */
    ctf_side sides[CTF_TEAMS];
    uint64_t memory[];
} ctf_tables;

static inline const ctf_tables *ctf_tables_of(const ty_env *env) {
    return (const ctf_tables *)env->tables;
}

/* The dead are shown where they will come back. */
static inline ty_point ctf_shown_at(const ctf_level *level, const ctf_state *state, int seat) {
    const ty_point *places[] = {&level->spawns[seat], &state->players[seat].at};
    return *places[ctf_alive(state, seat)];
}

/* A square of the map, as a team sees it. */
static inline int8_t ctf_cell_at(const ty_env *env, int team, ty_point at) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ctf_square square =
        ctf_state_of(env->state)->squares[ty_grid_index(&level->base.map, at)];
    const int player = ctf_team_of(level, square.seat) == team ? CTF_CELL_FRIEND : CTF_CELL_ENEMY;
    return (int8_t)(tables->sides[team].terrain[ty_padded_index(tables->padding, at)] |
                    square.has_mine * CTF_CELL_MINE | square.has_food * CTF_CELL_FOOD |
                    square.has_player * player);
}

/* A player's row has x, y, lives, the charges that the gun and the mine lack, respawn_in, whether
 * they carry the flag, and their number within the team. */
static inline void ctf_write_player(const ctf_level *level, const ctf_state *state, int seat,
                                    int8_t *row) {
    const ctf_player *player = &state->players[seat];
    const ty_point at = ctf_shown_at(level, state, seat);
    *row++ = (int8_t)at.x;
    *row++ = (int8_t)at.y;
    *row++ = ty_saturate(player->lives);
    *row++ = ty_saturate(level->base.options[CTF_GUN_CHARGE] - player->gun);
    *row++ = ty_saturate(level->base.options[CTF_MINE_CHARGE] - player->mine);
    *row++ = ty_saturate(player->respawn_in);
    *row++ = (int8_t)ctf_carries(level, state, seat);
    *row = (int8_t)(seat - ctf_team_of(level, seat) * level->team_size);
}

/* The ticks that are left: in 127ths of the game, and as they are. */
static inline ty_point ctf_time_left(const ctf_tables *tables, const ctf_state *state) {
    const int ticks = tables->base.level->options[CTF_MAX_TICKS] - state->base.step;
    return ty_at(ty_share(ticks, tables->clock_scale), ty_clamp(ticks, 0, INT8_MAX));
}

static inline int ctf_weapon_picks(const ty_level *level) {
    const int range = level->options[CTF_GUN_RANGE];
    return CTF_FIRST_SHOT + 2 * range * (range + 1) + 1;
}

ty_tables *ty_ctf_prepare(const ty_level *base, const ty_layout *layout);
/* Writes the observations of `count` seats: some of one team, or all. */
void ty_ctf_show(const ty_env *env, int seat, int count, int8_t *observations);
void ty_ctf_show_avx2(const ty_env *env, int seat, int count, int8_t *observations);
void ty_ctf_describe(const ty_level *level, ty_layout *layout);
void ty_ctf_describe_overview(const ty_level *const *levels, int count, ty_layout *layout);
void ty_ctf_show_overview(const ty_env *env, const ty_layout *layout, int8_t *out);

#endif
