/* What the Capture the Flag bots share. The veteran is a quick rule of thumb, in two layers:
 * roles.c says where each player should go, and tactics.c turns that into an order. The master
 * plays the same rules of thumb forward from many different starts, and keeps the best. */
#ifndef TY_GAMES_CTF_BOTS_BOTS_H
#define TY_GAMES_CTF_BOTS_BOTS_H

#include "games/ctf/bots/distances.h"
#include "games/ctf/rules.h"
#include "tileyard/bot.h"

enum { CTF_MAX_FOOD = 6 };
enum { CTF_STAY = TY_DIRECTIONS }; /* a fifth way to walk */

/* Whatever the role, a carrier heads for home. */
typedef enum ctf_role {
    CTF_FREE,   /* whichever of the others suits the moment */
    CTF_RAID,   /* fetch the enemy's flag, or escort its carrier */
    CTF_GUARD,  /* stay by one's own flag, or cut off its carrier */
    CTF_HUNT,   /* close in on the nearest enemy */
    CTF_FORAGE, /* fetch the nearest food */
    CTF_RALLY,  /* join the nearest friend */
    CTF_ROLES
} ctf_role;

/* What one player means to do. */
typedef struct ctf_plan {
    uint8_t role;
    uint8_t detour;       /* a direction to take first, or CTF_STAY */
    uint8_t detour_ticks; /* for this long */
    bool bold;            /* walks into fights that look lost */
    bool lays_mine;       /* at once */
} ctf_plan;

/* A position, with what the bots have worked out about it. */
typedef struct ctf_position {
    const ctf_level *level;
    const ctf_state *state;
    ctf_distances *distances;
    ty_rng *rng;
    int food_count;
    ty_point food[CTF_MAX_FOOD]; /* the food nearest to the players; some may since be eaten */
} ctf_position;

/* Where a player is heading. */
typedef struct ctf_goal {
    ty_point at;
    bool home; /* any square of the base, and not `at` */
} ctf_goal;

static inline int ctf_first_seat(const ctf_level *level, int team) {
    return team * level->team_size;
}

static inline int ctf_end_seat(const ctf_level *level, int team) {
    return (team + 1) * level->team_size;
}

static inline ctf_square ctf_contents(const ctf_position *position, ty_point at) {
    return position->state->squares[ctf_index(position->distances, at)];
}

static inline bool ctf_has_mine(const ctf_position *position, ty_point at) {
    return ty_grid_holds(&position->level->base.map, at) && ctf_contents(position, at).has_mine;
}

/* The gun comes first, also when it is about to be fired. */
static inline ty_move ctf_charge_after(const ctf_level *level, const ctf_player *player,
                                       ty_move weapon) {
    const bool is_gun_empty =
        weapon >= CTF_FIRST_SHOT || player->gun < level->base.options[CTF_GUN_CHARGE];
    return is_gun_empty ? CTF_CHARGE_GUN : CTF_CHARGE_MINE;
}

/* What a bot needs in order to play ahead. */
typedef struct ctf_lookahead {
    ctf_distances distances;
    ctf_level without_food; /* new food is slow to place, and can't be foreseen */
    ctf_state *copy;        /* of the state, to play on */
} ctf_lookahead;

/* Start it as {0}, and free it either way. False if memory ran out. */
bool ty_ctf_lookahead_init(ctf_lookahead *ahead, const ty_level *level);
void ty_ctf_lookahead_free(ctf_lookahead *ahead);

/* Reads a question's position. */
ctf_position ty_ctf_read_position(ctf_distances *distances, const ty_question *question);
/* The nearest living player of a team other than `seat` itself, or CTF_NOBODY. */
int ty_ctf_nearest(const ctf_level *level, const ctf_state *state, int seat, int team);
/* Where a living player in a role should head. */
ctf_goal ty_ctf_goal(const ctf_position *position, int seat, ctf_role role);
/* A plan that an enemy might have. */
ctf_plan ty_ctf_guess_plan(ty_rng *rng);
/* Legal orders for the living among `seats`, all of one team, `tick` ticks into their plans. Plans
 * and orders are indexed by seat. */
void ty_ctf_orders(const ctf_position *position, ty_seats seats, const ctf_plan *plans, int tick,
                   ty_action *orders);
/* How far a team is ahead, in lives and in the race for the flags. */
int ty_ctf_position_worth(const ctf_position *position, int team);

/* The memory of a master who plays this many trials in each round, for benchmarks. */
void *ty_ctf_new_master(const ty_level *level, int round_size);

extern const ty_strategy ty_ctf_master, ty_ctf_champion;

#endif
