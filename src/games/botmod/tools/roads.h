/* The map boiled down, for one build, to its stops and the cheapest roads between them. */
#ifndef TY_GAMES_BOTMOD_TOOLS_ROADS_H
#define TY_GAMES_BOTMOD_TOOLS_ROADS_H

#include "base/heap.h"
#include "games/botmod/botmod.h"

/* The stops are the waiting people, numbered from 0, and then the base and the robot's square. */
enum { BOTMOD_MAX_STOPS = BOTMOD_MAX_PEOPLE + 2 };

typedef struct botmod_roads {
    const botmod_level *level;
    int traction, bay;
    int people, camp, origin; /* how many people, and the other two stops */
    ty_point stops[BOTMOD_MAX_STOPS];
    int surveyed;                                     /* the stops whose roads are known */
    int direct[BOTMOD_MAX_STOPS][BOTMOD_MAX_STOPS];   /* over no other stop, or TY_UNREACHED */
    int cheapest[BOTMOD_MAX_STOPS][BOTMOD_MAX_STOPS]; /* by any way */
    uint8_t *arrivals; /* by stop and square: the last direction on the road there */
    int32_t *costs;
    ty_heap frontier;
} botmod_roads;

/* Where the robot is in a plan. */
typedef struct botmod_position {
    uint32_t waiting; /* a bit for each stop */
    uint8_t stop, passengers;
} botmod_position;

/* The cheapest drives from a position on which nothing happens before the end. */
typedef struct botmod_drives {
    int cost[BOTMOD_MAX_STOPS];
    uint8_t before[BOTMOD_MAX_STOPS]; /* the stop passed last on the way */
} botmod_drives;

/* Starts, or starts again with another build, on zeroed or used roads. False if memory ran out. */
bool ty_botmod_roads_begin(botmod_roads *roads, const botmod_level *level,
                           const botmod_state *state, ty_move build);
/* Finds the roads from one more stop. False if memory ran out. */
bool ty_botmod_roads_survey(botmod_roads *roads);
void ty_botmod_roads_free(botmod_roads *roads);

static inline bool botmod_roads_done(const botmod_roads *roads) {
    return roads->surveyed > roads->origin;
}

static inline botmod_position botmod_first_position(const botmod_roads *roads,
                                                    const botmod_state *state) {
    return (botmod_position){(uint32_t)((UINT64_C(1) << roads->people) - 1), roads->origin,
                             state->passengers};
}

/* Whether getting to a stop would pick someone up or unload. */
static inline bool botmod_halts_at(const botmod_roads *roads, botmod_position from, int stop) {
    if (stop == roads->camp)
        return from.passengers > 0;
    return stop < roads->people && ((from.waiting >> stop) & 1) &&
           from.passengers < botmod_seats(roads->bay);
}

static inline botmod_position botmod_after_halt(const botmod_roads *roads, botmod_position from,
                                                int stop) {
    if (stop == roads->camp)
        return (botmod_position){from.waiting, stop, 0};
    return (botmod_position){from.waiting & ~(1U << stop), stop, from.passengers + 1};
}

void ty_botmod_drives_from(const botmod_roads *roads, botmod_position from, botmod_drives *drives);

/* A growing list of moves; start it as {0}. */
typedef struct botmod_plan {
    ty_move *moves;
    int length, room;
} botmod_plan;

/* These append one move, and the moves of the drive to a stop. False if memory ran out. */
bool ty_botmod_plan_add(botmod_plan *plan, ty_move move);
bool ty_botmod_plan_drive(botmod_plan *plan, const botmod_roads *roads, botmod_position from,
                          int stop);

#endif
