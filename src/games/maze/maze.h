/* MacGyver's Escape: gather three items in a maze and put the guard to sleep. */
#ifndef TY_GAMES_MAZE_H
#define TY_GAMES_MAZE_H

#include "tileyard/state.h"

enum { MAZE_WALL = '#', MAZE_FLOOR = '.', MAZE_MAX_SIDE = 1024 };
enum { MAZE_NEEDLE, MAZE_TUBE, MAZE_ETHER, MAZE_ITEMS };
enum { MAZE_GUARD_REACH };

/* The map holds only walls and floor. A move is a ty_direction. */
typedef struct maze_level {
    ty_level base;
    ty_point start, guard, exit;
    bool pinned; /* `items` says where they lie */
    ty_point items[MAZE_ITEMS];
    int spot_count; /* else they lie on three of these */
    ty_point *spots;
} maze_level;

typedef struct maze_state {
    ty_state base;
    ty_point player;
    ty_point items[MAZE_ITEMS]; /* where each lies or lay */
    bool held[MAZE_ITEMS];
    bool asleep; /* the guard */
    uint8_t held_count;
    uint8_t held_order[MAZE_ITEMS]; /* the items, as he collected them */
} maze_state;

enum maze_event {
    MAZE_MOVED,     /* from, to */
    MAZE_COLLECTED, /* to; subject: the item; amount: how many he now holds */
    MAZE_SEDATED,   /* from: MacGyver; to: the guard */
    MAZE_CAUGHT,    /* likewise */
    MAZE_ESCAPED    /* to */
};

static inline const maze_level *maze_level_of(const ty_level *level) {
    return (const maze_level *)level;
}

static inline const maze_state *maze_state_of(const ty_state *state) {
    return (const maze_state *)state;
}

/* Whether he would meet the guard on a square. */
static inline bool maze_in_reach(const maze_level *level, ty_point at) {
    return ty_distance(at, level->guard) <= level->base.options[MAZE_GUARD_REACH];
}

extern const ty_game ty_maze_game;
extern const char *const ty_maze_item_names[MAZE_ITEMS + 1];

#endif
