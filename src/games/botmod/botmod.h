/* BotMod: fit out a robot and rescue everyone before its power runs out. */
#ifndef TY_GAMES_BOTMOD_H
#define TY_GAMES_BOTMOD_H

#include "tileyard/state.h"

enum { BOTMOD_MAX_SIDE = 128, BOTMOD_MAX_PEOPLE = 32, BOTMOD_NOBODY = -1 };
enum { BOTMOD_GRASS, BOTMOD_ROCKS, BOTMOD_ICE, BOTMOD_TERRAINS };
enum { BOTMOD_WHEELS, BOTMOD_TRACKS, BOTMOD_SKIS, BOTMOD_TRACTIONS };
enum { BOTMOD_SMALL, BOTMOD_MEDIUM, BOTMOD_LARGE, BOTMOD_BAYS };
enum { BOTMOD_BUILDS = BOTMOD_TRACTIONS * BOTMOD_BAYS };

/* The options: power, a price for each traction on each terrain, and one for each bay. */
enum {
    BOTMOD_POWER,
    BOTMOD_TRACTION_PRICES,
    BOTMOD_BAY_PRICES = BOTMOD_TRACTION_PRICES + BOTMOD_TRACTIONS * BOTMOD_TERRAINS
};

/* A move is a ty_direction, or one of the builds, which follow. */
enum { BOTMOD_FIRST_BUILD = TY_DIRECTIONS, BOTMOD_MOVES = BOTMOD_FIRST_BUILD + BOTMOD_BUILDS };

/* The map holds G, R and I. */
typedef struct botmod_level {
    ty_level base;
    ty_point robot; /* where it starts */
    ty_point camp;  /* the base camp */
    int people_count;
    ty_point people[BOTMOD_MAX_PEOPLE];
} botmod_level;

typedef struct botmod_state {
    ty_state base;
    ty_point robot;
    int32_t power;
    int32_t spent; /* the total price so far, even past the power */
    bool built;
    uint8_t traction, bay;
    uint8_t passengers, rescued;
    bool waiting[BOTMOD_MAX_PEOPLE]; /* for each of the level's people */
} botmod_state;

enum botmod_event {
    BOTMOD_BUILT,     /* subject: the move */
    BOTMOD_MOVED,     /* from, to; amount: the price */
    BOTMOD_PICKED_UP, /* to; subject: the person */
    BOTMOD_NO_SEAT,   /* likewise, but they stay */
    BOTMOD_UNLOADED,  /* to; amount: how many */
    BOTMOD_DRAINED    /* to: the game is lost */
};

static inline const botmod_level *botmod_level_of(const ty_level *level) {
    return (const botmod_level *)level;
}

static inline const botmod_state *botmod_state_of(const ty_state *state) {
    return (const botmod_state *)state;
}

static inline ty_move botmod_build(int traction, int bay) {
    return BOTMOD_FIRST_BUILD + traction * BOTMOD_BAYS + bay;
}

static inline int botmod_traction_of(ty_move build) {
    return (build - BOTMOD_FIRST_BUILD) / BOTMOD_BAYS;
}

static inline int botmod_bay_of(ty_move build) {
    return (build - BOTMOD_FIRST_BUILD) % BOTMOD_BAYS;
}

static inline int botmod_seats(int bay) { return bay + 1; }

static inline int botmod_traction_price(const botmod_level *level, int traction, int terrain) {
    return level->base.options[BOTMOD_TRACTION_PRICES + traction * BOTMOD_TERRAINS + terrain];
}

static inline int botmod_bay_price(const botmod_level *level, int bay) {
    return level->base.options[BOTMOD_BAY_PRICES + bay];
}

static inline int botmod_terrain_at(const botmod_level *level, ty_point at) {
    static const uint8_t terrains[] = {
        ['G'] = BOTMOD_GRASS, ['R'] = BOTMOD_ROCKS, ['I'] = BOTMOD_ICE};
    return terrains[(int)ty_grid_tile(&level->base.map, at)];
}

/* The person who waits on a square, or BOTMOD_NOBODY. */
static inline int botmod_person_at(const botmod_level *level, const botmod_state *state,
                                   ty_point at) {
    for (int person = 0; person < level->people_count; person++)
        if (state->waiting[person] && ty_same(level->people[person], at))
            return person;
    return BOTMOD_NOBODY;
}

/* The price of a move onto a square. */
int ty_botmod_price(const botmod_level *level, int traction, int bay, ty_point entered);

extern const ty_game ty_botmod_game;
extern const char *const ty_botmod_traction_names[BOTMOD_TRACTIONS + 1];
extern const char *const ty_botmod_bay_names[BOTMOD_BAYS + 1];

#endif
