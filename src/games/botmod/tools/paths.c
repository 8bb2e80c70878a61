#include "games/botmod/tools/paths.h"

#include "base/array.h"
#include "base/bits.h"

bool ty_botmod_paths_begin(botmod_paths *paths, const botmod_level *level,
                           const botmod_state *state, ty_move build) {
    paths->level = level;
    paths->traction = botmod_traction_of(build);
    paths->bay = botmod_bay_of(build);
    paths->known = paths->people = 0;
    for (int person = 0; person < level->people_count; person++)
        if (state->waiting[person])
            paths->stops[paths->people++] = level->people[person];
    paths->camp = paths->people;
    paths->origin = paths->people + 1;
    paths->stops[paths->camp] = level->camp;
    paths->stops[paths->origin] = state->robot;

    for (int square = 0; square < ty_grid_area(&level->base.map); square++)
        paths->prices[square] = ty_botmod_price(level, paths->traction, paths->bay,
                                                ty_grid_point(&level->base.map, square));

    const size_t area = (size_t)ty_grid_area(&level->base.map);
    if (!paths->costs)
        paths->costs = malloc(area * sizeof *paths->costs);
    if (!paths->arrivals)
        paths->arrivals = malloc(area * ((size_t)level->people_count + 2));
    return paths->costs && paths->arrivals;
}

void ty_botmod_paths_free(botmod_paths *paths) {
    free(paths->costs);
    free(paths->arrivals);
    ty_heap_free(&paths->frontier);
}

static uint8_t *arrivals_from(const botmod_paths *paths, int stop) {
    return paths->arrivals + stop * ty_grid_area(&paths->level->base.map);
}

/* Dijkstra's algorithm. A path may end at another stop, but not lead on from it. */
static bool find_paths(botmod_paths *paths, int from) {
    const ty_grid *map = &paths->level->base.map;
    const int start = ty_grid_index(map, paths->stops[from]);
    bool is_stop[BOTMOD_MAX_SIDE * BOTMOD_MAX_SIDE];
    memset(is_stop, 0, (size_t)ty_grid_area(map));
    for (int stop = 0; stop < paths->origin; stop++)
        is_stop[ty_grid_index(map, paths->stops[stop])] = true;
    for (int i = 0; i < ty_grid_area(map); i++)
        paths->costs[i] = i == start ? 0 : TY_UNREACHED;

    bool ok = ty_heap_push(&paths->frontier, (uint64_t)start);
    while (paths->frontier.count > 0) {
        const uint64_t key = ty_heap_pop(&paths->frontier);
        const int square = (int)(key & UINT32_MAX), cost = (int)(key >> 32);
        if (cost > paths->costs[square] || (is_stop[square] && square != start))
            continue;
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point at = ty_beside(ty_grid_point(map, square), direction);
            if (!ty_grid_holds(map, at))
                continue;
            const int next = ty_grid_index(map, at);
            const int total = cost + paths->prices[next];
            if (total < paths->costs[next]) {
                paths->costs[next] = total;
                arrivals_from(paths, from)[next] = direction;
                ok = ok && ty_heap_push(&paths->frontier, (uint64_t)total << 32 | (uint64_t)next);
            }
        }
    }
    return ok;
}

/* Floyd and Warshall's algorithm. */
static void join_paths(botmod_paths *paths) {
    memcpy(paths->cheapest, paths->direct, sizeof paths->cheapest);
    for (int via = 0; via < paths->origin; via++)
        for (int from = 0; from <= paths->origin; from++)
            for (int to = 0; to < paths->origin; to++)
                paths->cheapest[from][to] =
                    ty_min(paths->cheapest[from][to],
                           paths->cheapest[from][via] + paths->cheapest[via][to]);
}

bool ty_botmod_paths_extend(botmod_paths *paths) {
    const int from = paths->known++;
    if (!find_paths(paths, from))
        return false;
    for (int to = 0; to < paths->origin; to++)
        paths->direct[from][to] =
            paths->costs[ty_grid_index(&paths->level->base.map, paths->stops[to])];
    if (botmod_paths_done(paths))
        join_paths(paths);
    return true;
}

/* Dijkstra's algorithm again, now among the stops. */
void ty_botmod_drives_from(const botmod_paths *paths, botmod_position from, botmod_drives *drives) {
    uint64_t passable = 0;
    for (int stop = 0; stop < paths->origin; stop++) {
        drives->cost[stop] = paths->direct[from.stop][stop];
        drives->before[stop] = from.stop;
        if (stop != from.stop && !botmod_halts_at(paths, from, stop))
            passable |= UINT64_C(1) << stop;
    }
    while (passable) {
        int via = ty_lowest_bit(passable);
        for (uint64_t left = passable; left; left &= left - 1)
            if (drives->cost[ty_lowest_bit(left)] < drives->cost[via])
                via = ty_lowest_bit(left);
        passable &= ~(UINT64_C(1) << via);
        for (int stop = 0; stop < paths->origin; stop++) {
            if (drives->cost[via] + paths->direct[via][stop] < drives->cost[stop]) {
                drives->cost[stop] = drives->cost[via] + paths->direct[via][stop];
                drives->before[stop] = via;
            }
        }
    }
}

bool ty_botmod_plan_add(botmod_plan *plan, ty_move move) {
    return TY_APPEND(plan->moves, plan->length, plan->room, move);
}

bool ty_botmod_plan_drive(botmod_plan *plan, const botmod_paths *paths, botmod_position from,
                          int stop) {
    botmod_drives drives;
    ty_botmod_drives_from(paths, from, &drives);
    /* The paths are known backwards, so the moves are gathered that way and then turned round. */
    const int first = plan->length;
    for (; stop != from.stop; stop = drives.before[stop]) {
        const int before = drives.before[stop];
        for (ty_point at = paths->stops[stop]; !ty_same(at, paths->stops[before]);) {
            const int direction =
                arrivals_from(paths, before)[ty_grid_index(&paths->level->base.map, at)];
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
