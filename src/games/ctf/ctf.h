/* Capture the Flag: two teams, all at once, with guns, mines and food. */
#ifndef TY_GAMES_CTF_H
#define TY_GAMES_CTF_H

#include "tileyard/state.h"

enum { CTF_MAX_SIDE = 128, CTF_MAX_TEAM = 8, CTF_NOBODY = -1 };
enum { CTF_RED, CTF_BLUE, CTF_TEAMS };
enum { CTF_GROUND = '.', CTF_WALL = '#', CTF_RED_BASE = 'r', CTF_BLUE_BASE = 'b' };
enum { CTF_SHOT_DAMAGE = 1, CTF_BLAST_ON = 2, CTF_BLAST_BESIDE = 1 }; /* in lives */

enum ctf_option {
    CTF_LIVES,
    CTF_GUN_CHARGE,
    CTF_MINE_CHARGE,
    CTF_GUN_RANGE,
    CTF_RESPAWN,
    CTF_FOOD_MIN,
    CTF_FOOD_MAX,
    CTF_MAX_TICKS,
    CTF_TICK_MS,
    CTF_CHAIN_MINES,
    CTF_WALLS_BLOCK_SHOTS
};

/* The slots, and the moves of each. */
enum ctf_slot { CTF_WEAPON, CTF_FLAG, CTF_WALK, CTF_CHARGE, CTF_SLOTS };
enum { CTF_WAIT };
enum { CTF_LAY_MINE = 1, CTF_FIRST_SHOT };
enum { CTF_TAKE = 1, CTF_DROP };
enum { CTF_FIRST_WALK = 1 }; /* plus a ty_direction */
enum { CTF_CHARGE_GUN = 1, CTF_CHARGE_MINE };

/* A slot's moves run from 0 to just below this. */
static inline int ctf_move_count(int slot) {
    static const int counts[CTF_SLOTS] = {CTF_FIRST_SHOT + CTF_MAX_SIDE * CTF_MAX_SIDE,
                                          CTF_DROP + 1, CTF_FIRST_WALK + TY_DIRECTIONS,
                                          CTF_CHARGE_MINE + 1};
    return counts[slot];
}

static inline ty_move ctf_shot_at(ty_point at) {
    return CTF_FIRST_SHOT + at.y * CTF_MAX_SIDE + at.x;
}

static inline ty_point ctf_shot_target(ty_move shot) {
    return ty_at((shot - CTF_FIRST_SHOT) % CTF_MAX_SIDE, (shot - CTF_FIRST_SHOT) / CTF_MAX_SIDE);
}

/* What lies or stands on a square. The widths keep it to one byte, so states are quick to copy. */
typedef struct ctf_square {
    bool has_mine : 1;
    bool has_food : 1;
    bool has_player : 1;
    uint8_t seat : 5; /* that player's, or else 0 */
} ctf_square;

/* Red has the first `team_size` seats. */
typedef struct ctf_level {
    ty_level base;
    int team_size;
    ty_point spawns[TY_MAX_SEATS];
    ty_point flags[CTF_TEAMS];
    ctf_square *squares; /* the mines and food at the start */
} ctf_level;

typedef struct ctf_player {
    ty_point at;   /* while dead: where they died */
    int32_t lives; /* 0 while dead */
    int32_t respawn_in;
    int16_t gun, mine; /* charges */
} ctf_player;

typedef struct ctf_flag {
    ty_point at;
    int32_t carrier; /* a seat, or CTF_NOBODY */
} ctf_flag;

typedef struct ctf_state {
    ty_state base;
    ctf_player players[TY_MAX_SEATS];
    ctf_flag flags[CTF_TEAMS]; /* by the team that owns it */
    int32_t food_age;          /* ticks since food was last due */
    ctf_square squares[];      /* row after row */
} ctf_state;

/* `seat` is who did or suffered it, and `to` where. */
enum ctf_event {
    CTF_SHOT, /* from, to */
    CTF_MINE_LAID,
    CTF_BLAST, /* no seat */
    CTF_HURT,  /* amount: lives lost */
    CTF_DIED,
    CTF_FLAG_TAKEN, /* subject: the flag's team, here and in the next two */
    CTF_FLAG_DROPPED,
    CTF_CAPTURED,
    CTF_MOVED,   /* from, to */
    CTF_BLOCKED, /* from, to: someone was in the way */
    CTF_ATE,
    CTF_RESPAWNED,
    CTF_FOOD_GREW /* no seat */
};

static inline const ctf_level *ctf_level_of(const ty_level *level) {
    return (const ctf_level *)level;
}

static inline const ctf_state *ctf_state_of(const ty_state *state) {
    return (const ctf_state *)state;
}

static inline int ctf_team_of(const ctf_level *level, int seat) { return seat >= level->team_size; }
static inline int ctf_enemy_of(const ctf_level *level, int seat) {
    return !ctf_team_of(level, seat);
}
static inline char ctf_base_of(int team) { return team == CTF_RED ? CTF_RED_BASE : CTF_BLUE_BASE; }
static inline bool ctf_alive(const ctf_state *state, int seat) {
    return state->players[seat].lives > 0;
}

static inline bool ctf_is_empty(ctf_square square) {
    return !square.has_mine && !square.has_food && !square.has_player;
}

/* The seat on a square, or CTF_NOBODY. */
static inline int ctf_occupant(ctf_square square) {
    return square.has_player ? square.seat : CTF_NOBODY;
}

/* Whether a square holds something that a seat may shoot: a mine, or another player. */
static inline bool ctf_is_target(ctf_square square, int shooter) {
    return square.has_mine || (square.has_player && square.seat != shooter);
}

static inline bool ctf_carries(const ctf_level *level, const ctf_state *state, int seat) {
    return state->flags[ctf_enemy_of(level, seat)].carrier == seat;
}

/* Parts of the rules that the bots and the screen ask about as well. */

/* Why a team may not walk onto a square, or NULL if it may. */
const char *ty_ctf_refuse_square(const ctf_level *level, int team, ty_point to);
/* Whether a shot could get from one square to another, by `gun_range` and `walls_block_shots`. */
bool ty_ctf_in_range(const ctf_level *level, ty_point from, ty_point to);
/* For each square of the rectangle between two corners on the map, sets `clear[y][x]` to whether a
 * path without walls leads there from `from`, as short as the Manhattan distance. */
void ty_ctf_trace_paths(const ty_grid *map, ty_point from, ty_point to,
                        bool clear[CTF_MAX_SIDE][CTF_MAX_SIDE]);
/* The flag slot's obvious move: take the enemy's flag, drop it at home, or else wait. */
ty_move ty_ctf_flag_move(const ctf_level *level, const ctf_state *state, int seat);

static inline bool ctf_may_enter(const ctf_level *level, int team, ty_point at) {
    return ty_ctf_refuse_square(level, team, at) == NULL;
}

extern const ty_game ty_ctf_game;
/* Keys of a level file, by team. */
extern const char *const ty_ctf_spawn_keys[CTF_TEAMS];
extern const char *const ty_ctf_flag_keys[CTF_TEAMS];

#endif
