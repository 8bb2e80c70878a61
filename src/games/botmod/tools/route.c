#include "games/botmod/tools/route.h"

#include "base/array.h"
#include "base/bits.h"

enum {
    FIRST_SLOTS = 1 << 10,
    NODES_A_SLICE = 100,
    FOLLOWED_IF_TABLED = 8000,
    FOLLOWED_IF_NOT = 150
};

/* A key ranks by the estimate, then by how much is left to do, and ends with the node. */
enum { NODE_BITS = 26, ESTIMATE_SHIFT = 34 };

static uint64_t position_key(botmod_position at) {
    return (uint64_t)at.waiting << 16 | at.stop << 8 | at.passengers;
}

static int32_t *slot_for(const botmod_route *route, botmod_position at) {
    const uint64_t key = position_key(at), mask = (uint64_t)route->slot_count - 1;
    uint64_t i = ty_scramble(key) & mask;
    while (route->slots[i] && position_key(route->nodes[route->slots[i] - 1].position) != key)
        i = (i + 1) & mask;
    return &route->slots[i];
}

static bool make_room(botmod_route *route) {
    if (!TY_RESERVE(route->nodes, route->node_room, route->node_count + 1))
        return false;
    if (2 * route->node_count < route->slot_count)
        return true;
    free(route->slots);
    route->slot_count = ty_max(FIRST_SLOTS, 2 * route->slot_count);
    route->slots = calloc((size_t)route->slot_count, sizeof *route->slots);
    /* A later node for the same position is always the cheaper one. */
    for (int i = 0; route->slots && i < route->node_count; i++)
        *slot_for(route, route->nodes[i].position) = i + 1;
    return route->slots != NULL;
}

static bool reach(botmod_route *route, botmod_node node) {
    if (!make_room(route))
        return false;
    int32_t *slot = slot_for(route, node.position);
    if (*slot && route->nodes[*slot - 1].cost <= node.cost)
        return true;
    const int index = route->node_count++;
    route->nodes[index] = node;
    *slot = index + 1;
    const uint64_t estimate =
        (uint64_t)node.cost + (uint64_t)ty_botmod_bound_at(route->bound, node.position);
    const uint64_t to_do =
        2U * ty_bit_count(node.position.waiting) + (node.position.passengers > 0);
    return ty_heap_push(&route->frontier,
                        estimate << ESTIMATE_SHIFT | to_do << NODE_BITS | (uint64_t)index);
}

bool ty_botmod_route_begin(botmod_route *route, const botmod_bound *bound, botmod_position start) {
    ty_botmod_route_free(route);
    *route = (botmod_route){.bound = bound, .least_dropped = TY_UNREACHED, .goal = -1};
    return reach(route, (botmod_node){start, 0, -1});
}

static bool follow(botmod_route *route, int index) {
    const botmod_paths *paths = route->bound->paths;
    const botmod_node from = route->nodes[index];
    botmod_drives drives;
    ty_botmod_drives_from(paths, from.position, &drives);
    for (int stop = 0; stop < paths->origin; stop++)
        if (botmod_halts_at(paths, from.position, stop) && drives.cost[stop] < TY_UNREACHED &&
            !reach(route, (botmod_node){botmod_after_halt(paths, from.position, stop),
                                        from.cost + drives.cost[stop], index}))
            return false;
    return true;
}

bool ty_botmod_route_work(botmod_route *route) {
    const int most_followed = route->bound->table ? FOLLOWED_IF_TABLED : FOLLOWED_IF_NOT;
    for (int budget = NODES_A_SLICE; budget > 0 && route->goal < 0;) {
        if (route->frontier.count == 0)
            return false;
        const uint64_t key = ty_heap_pop(&route->frontier);
        const int index = (int)(key & ((1U << NODE_BITS) - 1));
        const botmod_position at = route->nodes[index].position;
        int *followed = &route->followed[ty_bit_count(at.waiting)][at.passengers];
        if (*slot_for(route, at) != index + 1)
            continue;
        if (!at.waiting && !at.passengers) {
            route->goal = index;
        } else if (*followed == most_followed) {
            route->least_dropped = ty_min(route->least_dropped, (int)(key >> ESTIMATE_SHIFT));
        } else {
            ++*followed;
            budget--;
            if (!follow(route, index))
                return false;
        }
    }
    return true;
}

bool ty_botmod_route_plan(const botmod_route *route, int node, botmod_plan *plan) {
    const int parent = route->nodes[node].parent;
    return parent < 0 ||
           (ty_botmod_route_plan(route, parent, plan) &&
            ty_botmod_plan_drive(plan, route->bound->paths, route->nodes[parent].position,
                                 route->nodes[node].position.stop));
}

void ty_botmod_route_free(botmod_route *route) {
    free(route->nodes);
    free(route->slots);
    ty_heap_free(&route->frontier);
}
