/* The cheapest rescue with one build, by the real rules: A* from one pick-up or unloading to the
 * next. The bound is nearly always exact, so it seldom has to look aside. */
#ifndef TY_GAMES_BOTMOD_TOOLS_ROUTE_H
#define TY_GAMES_BOTMOD_TOOLS_ROUTE_H

#include "games/botmod/tools/bound.h"

typedef struct botmod_node {
    botmod_position position;
    int32_t cost, parent;
} botmod_node;

typedef struct botmod_route {
    const botmod_bound *bound;
    botmod_node *nodes;
    int node_count, node_room;
    int32_t *slots; /* a hash table of the best node for each position, plus one */
    int slot_count;
    ty_heap frontier;
    /* To cap time and memory, only so many positions of each kind are followed up. */
    int followed[BOTMOD_MAX_PEOPLE + 1][BOTMOD_BAYS + 1];
    int least_dropped; /* the lowest estimate among the others, or TY_UNREACHED */
    int goal;          /* the last node of the route, or -1 until it is found */
} botmod_route;

/* These return false if memory ran out. `begin` takes a zeroed or used route. */
bool ty_botmod_route_begin(botmod_route *route, const botmod_bound *bound, botmod_position start);
bool ty_botmod_route_work(botmod_route *route);
/* Appends the moves that lead to a node. */
bool ty_botmod_route_plan(const botmod_route *route, int node, botmod_plan *plan);
void ty_botmod_route_free(botmod_route *route);

#endif
