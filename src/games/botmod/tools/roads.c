#include "games/botmod/tools/roads.h"

#include "base/array.h"
#include "base/bits.h"

bool ty_botmod_roads_begin(botmod_roads *roads, const botmod_level *level,
                           const botmod_state *state, ty_move build) {
    roads->level = level;
    roads->traction = botmod_traction_of(build);
    roads->bay = botmod_bay_of(build);
    roads->surveyed = roads->people = 0;
    for (int person = 0; person < level->people_count; person++)
        if (state->waiting[person])
            roads->stops[roads->people++] = level->people[person];
    roads->camp = roads->people;
    roads->origin = roads->people + 1;
    roads->stops[roads->camp] = level->camp;
    roads->stops[roads->origin] = state->robot;

    const size_t area = (size_t)ty_grid_area(&level->base.map);
    if (!roads->costs)
        roads->costs = malloc(area * sizeof *roads->costs);
    if (!roads->arrivals)
        roads->arrivals = malloc(area * ((size_t)level->people_count + 2));
    return roads->costs && roads->arrivals;
}

void ty_botmod_roads_free(botmod_roads *roads) {
    free(roads->costs);
    free(roads->arrivals);
    ty_heap_free(&roads->frontier);
}

static uint8_t *arrivals_from(const botmod_roads *roads, int stop) {
    return roads->arrivals + stop * ty_grid_area(&roads->level->base.map);
}

/* Dijkstra's algorithm. A road may end at another stop, but not lead on from it. */
static bool find_roads(botmod_roads *roads, int from) {
    const ty_grid *map = &roads->level->base.map;
    const int start = ty_grid_index(map, roads->stops[from]);
    bool is_stop[BOTMOD_MAX_SIDE * BOTMOD_MAX_SIDE];
    memset(is_stop, 0, (size_t)ty_grid_area(map));
    for (int stop = 0; stop < roads->origin; stop++)
        is_stop[ty_grid_index(map, roads->stops[stop])] = true;
    for (int i = 0; i < ty_grid_area(map); i++)
        roads->costs[i] = i == start ? 0 : TY_UNREACHED;

    bool ok = ty_heap_push(&roads->frontier, (uint64_t)start);
    while (roads->frontier.count > 0) {
        const uint64_t key = ty_heap_pop(&roads->frontier);
        const int square = (int)(key & UINT32_MAX), cost = (int)(key >> 32);
        if (cost > roads->costs[square] || (is_stop[square] && square != start))
            continue;
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point at = ty_beside(ty_grid_point(map, square), direction);
            if (!ty_grid_holds(map, at))
                continue;
            const int next = ty_grid_index(map, at);
            const int total = cost + ty_botmod_price(roads->level, roads->traction, roads->bay, at);
            if (total < roads->costs[next]) {
                roads->costs[next] = total;
                arrivals_from(roads, from)[next] = direction;
                ok = ok && ty_heap_push(&roads->frontier, (uint64_t)total << 32 | (uint64_t)next);
            }
        }
    }
    return ok;
}

/* Floyd and Warshall's algorithm. */
static void join_roads(botmod_roads *roads) {
    memcpy(roads->cheapest, roads->direct, sizeof roads->cheapest);
    for (int via = 0; via < roads->origin; via++)
        for (int from = 0; from <= roads->origin; from++)
            for (int to = 0; to < roads->origin; to++)
                roads->cheapest[from][to] =
                    ty_min(roads->cheapest[from][to],
                           roads->cheapest[from][via] + roads->cheapest[via][to]);
}

bool ty_botmod_roads_survey(botmod_roads *roads) {
    const int from = roads->surveyed++;
    if (!find_roads(roads, from))
        return false;
    for (int to = 0; to < roads->origin; to++)
        roads->direct[from][to] =
            roads->costs[ty_grid_index(&roads->level->base.map, roads->stops[to])];
    if (botmod_roads_done(roads))
        join_roads(roads);
    return true;
}

/* Dijkstra's algorithm again, now among the stops. */
void ty_botmod_drives_from(const botmod_roads *roads, botmod_position from, botmod_drives *drives) {
    uint64_t passable = 0;
    for (int stop = 0; stop < roads->origin; stop++) {
        drives->cost[stop] = roads->direct[from.stop][stop];
        drives->before[stop] = from.stop;
        if (stop != from.stop && !botmod_halts_at(roads, from, stop))
            passable |= UINT64_C(1) << stop;
    }
    while (passable) {
        int via = ty_lowest_bit(passable);
        for (uint64_t left = passable; left; left &= left - 1)
            if (drives->cost[ty_lowest_bit(left)] < drives->cost[via])
                via = ty_lowest_bit(left);
        passable &= ~(UINT64_C(1) << via);
        for (int stop = 0; stop < roads->origin; stop++) {
            if (drives->cost[via] + roads->direct[via][stop] < drives->cost[stop]) {
                drives->cost[stop] = drives->cost[via] + roads->direct[via][stop];
                drives->before[stop] = via;
            }
        }
    }
}

bool ty_botmod_plan_add(botmod_plan *plan, ty_move move) {
    ty_move *moves = ty_array_grow(plan->moves, &plan->room, plan->length + 1, sizeof *moves);
    if (!moves)
        return false;
    plan->moves = moves;
    moves[plan->length++] = move;
    return true;
}

bool ty_botmod_plan_drive(botmod_plan *plan, const botmod_roads *roads, botmod_position from,
                          int stop) {
    botmod_drives drives;
    ty_botmod_drives_from(roads, from, &drives);
    /* The roads are known backwards, so the moves are gathered that way and then turned round. */
    const int first = plan->length;
    for (; stop != from.stop; stop = drives.before[stop]) {
        const int before = drives.before[stop];
        for (ty_point at = roads->stops[stop]; !ty_same(at, roads->stops[before]);) {
            const int direction =
                arrivals_from(roads, before)[ty_grid_index(&roads->level->base.map, at)];
            if (!ty_botmod_plan_add(plan, direction))
                return false;
            at = ty_beside(at, direction ^ 1);
        }
    }
    for (int low = first, high = plan->length - 1; low < high; low++, high--) {
        const ty_move move = plan->moves[low];
        plan->moves[low] = plan->moves[high];
        plan->moves[high] = move;
    }
    return true;
}
