#include "games/ctf/bots/routes.h"

/* Enough for every field of a map of up to 32 by 32. */
enum { FIELD_ENTRIES = 2 << 20 };

/* Spreads distances out from the squares in the queue. It runs against the walker's direction, so
 * it may leave the enemy's base but never enter it. */
static void spread(ctf_routes *routes, int team, uint16_t *field, int count) {
    const char *tiles = routes->level->base.map.tiles;
    for (int next = 0; next < count; next++) {
        const int square = routes->queue[next];
        unsigned exits = routes->exits[team][square];
        if (tiles[square] == ctf_base_of(!team))
            exits |= routes->exits[!team][square];
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const int beside = square + routes->offsets[direction];
            if ((exits >> direction & 1) && field[beside] == CTF_NO_ROUTE) {
                field[beside] = (uint16_t)(field[square] + 1);
                routes->queue[count++] = (uint16_t)beside;
            }
        }
    }
}

static void find_exits(ctf_routes *routes, int team) {
    const ctf_level *level = routes->level;
    for (int square = 0; square < routes->area; square++) {
        const ty_point at = ty_grid_point(&level->base.map, square);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            if (ctf_may_enter(level, team, ty_beside(at, direction)))
                routes->exits[team][square] |= (uint8_t)(1U << direction);
    }
}

static void find_way_home(ctf_routes *routes, int team) {
    int count = 0;
    for (int square = 0; square < routes->area; square++) {
        const bool at_home = routes->level->base.map.tiles[square] == ctf_base_of(team);
        routes->home[team][square] = at_home ? 0 : CTF_NO_ROUTE;
        if (at_home)
            routes->queue[count++] = (uint16_t)square;
    }
    spread(routes, team, routes->home[team], count);
}

bool ty_ctf_routes_init(ctf_routes *routes, const ctf_level *level) {
    const int width = level->base.map.width, area = ty_grid_area(&level->base.map);
    const int keys = area * CTF_TEAMS;
    *routes = (ctf_routes){.level = level,
                           .width = width,
                           .area = area,
                           .offsets = {-width, width, -1, 1},
                           .room = ty_min(keys, FIELD_ENTRIES / area)};
    routes->fields = malloc(sizeof(uint16_t) * (size_t)routes->room * (size_t)area);
    routes->slot_of = malloc(sizeof(int16_t) * (size_t)keys);
    routes->key_of = malloc(sizeof(int32_t) * (size_t)routes->room);
    routes->queue = malloc(sizeof(uint16_t) * (size_t)area);
    if (!routes->fields || !routes->slot_of || !routes->key_of || !routes->queue)
        return false;
    memset(routes->slot_of, -1, sizeof(int16_t) * (size_t)keys);
    memset(routes->key_of, -1, sizeof(int32_t) * (size_t)routes->room);

    for (int team = 0; team < CTF_TEAMS; team++) {
        routes->exits[team] = calloc((size_t)area, 1);
        routes->home[team] = malloc(sizeof(uint16_t) * (size_t)area);
        if (!routes->exits[team] || !routes->home[team])
            return false;
        find_exits(routes, team);
        find_way_home(routes, team);
    }
    return true;
}

void ty_ctf_routes_free(ctf_routes *routes) {
    for (int team = 0; team < CTF_TEAMS; team++) {
        free(routes->exits[team]);
        free(routes->home[team]);
    }
    free(routes->fields);
    free(routes->slot_of);
    free(routes->key_of);
    free(routes->queue);
}

const uint16_t *ty_ctf_new_field(ctf_routes *routes, int team, int target) {
    if (routes->hurried && routes->room < routes->area * CTF_TEAMS)
        return NULL;
    const int slot = routes->oldest, key = target * CTF_TEAMS + team;
    routes->oldest = (slot + 1) % routes->room;
    if (routes->key_of[slot] >= 0)
        routes->slot_of[routes->key_of[slot]] = -1;
    routes->key_of[slot] = key;
    routes->slot_of[key] = (int16_t)slot;

    uint16_t *field = routes->fields + slot * routes->area;
    for (int square = 0; square < routes->area; square++)
        field[square] = CTF_NO_ROUTE;
    field[target] = 0;
    routes->queue[0] = (uint16_t)target;
    spread(routes, team, field, 1);
    return field;
}
