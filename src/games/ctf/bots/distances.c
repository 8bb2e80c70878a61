#include "games/ctf/bots/distances.h"

#include "base/flood.h"

/* Enough for every field of a map of up to 32 by 32. */
enum { FIELD_ENTRIES = 2 << 20 };

/* Fills a field from the squares in the queue. The flood runs against the walker's direction, so
 * from a target inside the enemy's base it has to cross that base. */
static void fill_field(ctf_distances *distances, int team, int starts, uint16_t *field) {
    const ty_grid *map = &distances->level->base.map;
    const bool in_enemy_base = starts > 0 && map->tiles[distances->queue[0]] == ctf_base_of(!team);
    const char open[] = {CTF_GROUND, ctf_base_of(team), in_enemy_base ? ctf_base_of(!team) : '\0',
                         '\0'};
    ty_grid_flood_from_all(map, open, starts, distances->steps, distances->queue);
    for (int square = 0; square < distances->area; square++)
        field[square] = (uint16_t)ty_min(distances->steps[square], CTF_NO_ROUTE);
}

static void find_exits(ctf_distances *distances, int team) {
    const ctf_level *level = distances->level;
    for (int square = 0; square < distances->area; square++) {
        const ty_point at = ty_grid_point(&level->base.map, square);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            distances->exits[team][square][direction] =
                ctf_may_enter(level, team, ty_beside(at, direction));
    }
}

static void find_way_home(ctf_distances *distances, int team) {
    int count = 0;
    for (int square = 0; square < distances->area; square++)
        if (distances->level->base.map.tiles[square] == ctf_base_of(team))
            distances->queue[count++] = square;
    fill_field(distances, team, count, distances->home[team]);
}

bool ty_ctf_distances_init(ctf_distances *distances, const ctf_level *level) {
    const int width = level->base.map.width, area = ty_grid_area(&level->base.map);
    const int keys = area * CTF_TEAMS;
    *distances = (ctf_distances){.level = level,
                                 .width = width,
                                 .area = area,
                                 .offsets = {-width, width, -1, 1},
                                 .room = ty_min(keys, FIELD_ENTRIES / area)};
    distances->fields = malloc(sizeof(uint16_t) * (size_t)distances->room * (size_t)area);
    distances->slot_of = malloc(sizeof(int16_t) * (size_t)keys);
    distances->key_of = malloc(sizeof(int32_t) * (size_t)distances->room);
    distances->steps = malloc(sizeof(int32_t) * (size_t)area);
    distances->queue = malloc(sizeof(int32_t) * (size_t)area);
    if (!distances->fields || !distances->slot_of || !distances->key_of || !distances->steps ||
        !distances->queue)
        return false;
    memset(distances->slot_of, -1, sizeof(int16_t) * (size_t)keys);
    memset(distances->key_of, -1, sizeof(int32_t) * (size_t)distances->room);

    for (int team = 0; team < CTF_TEAMS; team++) {
        distances->exits[team] = calloc((size_t)area, sizeof *distances->exits[team]);
        distances->home[team] = malloc(sizeof(uint16_t) * (size_t)area);
        if (!distances->exits[team] || !distances->home[team])
            return false;
        find_exits(distances, team);
        find_way_home(distances, team);
    }
    return true;
}

void ty_ctf_distances_free(ctf_distances *distances) {
    for (int team = 0; team < CTF_TEAMS; team++) {
        free(distances->exits[team]);
        free(distances->home[team]);
    }
    free(distances->fields);
    free(distances->slot_of);
    free(distances->key_of);
    free(distances->steps);
    free(distances->queue);
}

void ty_ctf_destroy_distances(void *memory) {
    ty_ctf_distances_free(memory);
    free(memory);
}

void *ty_ctf_create_distances(const ty_level *level) {
    ctf_distances *distances = malloc(sizeof *distances);
    if (distances && !ty_ctf_distances_init(distances, ctf_level_of(level))) {
        ty_ctf_destroy_distances(distances);
        return NULL;
    }
    return distances;
}

const uint16_t *ty_ctf_new_field(ctf_distances *distances, int team, int target) {
    if (distances->looking_ahead && distances->room < distances->area * CTF_TEAMS)
        return NULL;
    const int slot = distances->oldest, key = target * CTF_TEAMS + team;
    distances->oldest = (slot + 1) % distances->room;
    if (distances->key_of[slot] >= 0)
        distances->slot_of[distances->key_of[slot]] = -1;
    distances->key_of[slot] = key;
    distances->slot_of[key] = (int16_t)slot;

    uint16_t *field = distances->fields + slot * distances->area;
    distances->queue[0] = target;
    fill_field(distances, team, 1, field);
    return field;
}
