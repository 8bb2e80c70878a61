/* BotMod: fit out a robot and rescue everyone before its power runs out. */
#ifndef TY_GAMES_BOTMOD_H
#define TY_GAMES_BOTMOD_H

#include "tileyard/state.h"

enum { BOTMOD_MAX_SIDE = 128, BOTMOD_MAX_PEOPLE = 32 };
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
enum { BOTMOD_FIRST_BUILD = TY_DIRECTIONS };

/* The map holds G, R and I. */
typedef struct botmod_level {
    ty_level base;
    ty_point robot, camp;
    int people_count;
    ty_point people[BOTMOD_MAX_PEOPLE];
    uint8_t *terrain; /* by square */
    uint32_t *person; /* by square: the bit of whoever starts there, or 0 */
} botmod_level;

typedef struct botmod_state {
    ty_state base;
    ty_point robot;
    int32_t power;
    int32_t spent;    /* the total price so far, even past the power */
    uint32_t waiting; /* a bit for each person */
    bool built;
    uint8_t traction, bay;
    uint8_t passengers, rescued;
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

/* The price of entering the square with that index. */
static inline int botmod_price(const botmod_level *level, int traction, int bay, int square) {
    return botmod_traction_price(level, traction, level->terrain[square]) +
           botmod_bay_price(level, bay);
}

extern const ty_game ty_botmod_game;
extern const char *const ty_botmod_terrain_names[BOTMOD_TERRAINS + 1];
extern const char *const ty_botmod_traction_names[BOTMOD_TRACTIONS + 1];
extern const char *const ty_botmod_bay_names[BOTMOD_BAYS + 1];

#endif
