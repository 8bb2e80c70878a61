/* The map reduced, for one build, to its stops and the cheapest paths between them. */
#ifndef TY_GAMES_BOTMOD_TOOLS_PATHS_H
#define TY_GAMES_BOTMOD_TOOLS_PATHS_H

#include "base/heap.h"
#include "games/botmod/botmod.h"

/* The stops are the waiting people, numbered from 0, and then the base and the robot's square. */
enum { BOTMOD_MAX_STOPS = BOTMOD_MAX_PEOPLE + 2 };

typedef struct botmod_paths {
    const botmod_level *level;
    int traction, bay;
    int people, camp, origin; /* how many people, and the other two stops */
    ty_point stops[BOTMOD_MAX_STOPS];
    int known;                                        /* the stops whose paths are known */
    int direct[BOTMOD_MAX_STOPS][BOTMOD_MAX_STOPS];   /* over no other stop, or TY_UNREACHED */
    int cheapest[BOTMOD_MAX_STOPS][BOTMOD_MAX_STOPS]; /* by any way */
    uint8_t *arrivals; /* by stop and square: the last direction on the path there */
    uint8_t prices[BOTMOD_MAX_SIDE * BOTMOD_MAX_SIDE]; /* of entering each square */
    int32_t *costs;
    ty_heap frontier;
} botmod_paths;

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

/* Starts, or starts again with another build, on zeroed or used paths. False if memory ran out. */
bool ty_botmod_paths_begin(botmod_paths *paths, const botmod_level *level,
                           const botmod_state *state, ty_move build);
/* Finds the paths from one more stop. False if memory ran out. */
bool ty_botmod_paths_extend(botmod_paths *paths);
void ty_botmod_paths_free(botmod_paths *paths);

static inline bool botmod_paths_done(const botmod_paths *paths) {
    return paths->known > paths->origin;
}

static inline botmod_position botmod_first_position(const botmod_paths *paths,
                                                    const botmod_state *state) {
    return (botmod_position){(uint32_t)((UINT64_C(1) << paths->people) - 1), paths->origin,
                             state->passengers};
}

/* Whether getting to a stop would pick someone up or unload. */
static inline bool botmod_halts_at(const botmod_paths *paths, botmod_position from, int stop) {
    if (stop == paths->camp)
        return from.passengers > 0;
    return stop < paths->people && ((from.waiting >> stop) & 1) &&
           from.passengers < botmod_seats(paths->bay);
}

static inline botmod_position botmod_after_halt(const botmod_paths *paths, botmod_position from,
                                                int stop) {
    if (stop == paths->camp)
        return (botmod_position){from.waiting, stop, 0};
    return (botmod_position){from.waiting & ~(1U << stop), stop, from.passengers + 1};
}

void ty_botmod_drives_from(const botmod_paths *paths, botmod_position from, botmod_drives *drives);

/* A growing list of moves; start it as {0}. */
typedef struct botmod_plan {
    ty_move *moves;
    int length, room;
} botmod_plan;

/* These append one move, and the moves of the drive to a stop. False if memory ran out. */
bool ty_botmod_plan_add(botmod_plan *plan, ty_move move);
bool ty_botmod_plan_drive(botmod_plan *plan, const botmod_paths *paths, botmod_position from,
                          int stop);

#endif
