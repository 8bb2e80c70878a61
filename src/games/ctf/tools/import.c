/* The course's digit matrix, which holds only the map. Spawns and flags that nobody gives are put
 * alike for both teams: on each base, and a little way out from it. */
#include "tileyard/import.h"
#include "base/flood.h"
#include "games/ctf/ctf.h"

enum { USUAL_TEAM = 3, FLAG_DISTANCE = 2 };
enum { MEANS_BASE = 1, MEANS_SPAWN = 4, MEANS_FLAG = 6 }; /* red's; blue's follows each */

static const ty_meaning meanings[] = {{"ground", "0 . floor empty", CTF_GROUND, .colour = 0xCFD8C0},
                                      {"red_base", "1 r red", CTF_RED_BASE, .colour = 0xE9A39B},
                                      {"blue_base", "2 b blue", CTF_BLUE_BASE, .colour = 0x9BBDE9},
                                      {"wall", "3 #", CTF_WALL, .colour = 0x4C525C},
                                      {"red_spawn", NULL, 0, "red_spawns", true, 0xC0392B},
                                      {"blue_spawn", NULL, 0, "blue_spawns", true, 0x2D6FC4},
                                      {"red_flag", NULL, 0, "red_flag", true, 0x8E1F14},
                                      {"blue_flag", NULL, 0, "blue_flag", true, 0x173F7A},
                                      {"mine", NULL, 0, "mines", true, 0x26282C},
                                      {"food", NULL, 0, "food", true, 0x2F8F4E},
                                      {0}};

typedef struct field {
    ty_table *table;
    const ty_grid *map;
    int32_t *from_base[CTF_TEAMS]; /* steps from each team's base, as that team walks */
    bool flip_x, flip_y;           /* the mirroring that turns red's half into blue's */
} field;

/* Blue takes the squares in mirrored order, so that it settles ties as red does. */
static ty_point nth_square(const field *ground, int team, int n) {
    const ty_grid *map = ground->map;
    const ty_point at = ty_grid_point(map, n);
    return ty_at(team == CTF_BLUE && ground->flip_x ? map->width - 1 - at.x : at.x,
                 team == CTF_BLUE && ground->flip_y ? map->height - 1 - at.y : at.y);
}

static bool is_symmetric(field *ground, bool flip_x, bool flip_y) {
    ground->flip_x = flip_x;
    ground->flip_y = flip_y;
    for (int n = 0; n < ty_grid_area(ground->map); n++) {
        const char tile = ground->map->tiles[n];
        const char twin = tile == CTF_RED_BASE    ? CTF_BLUE_BASE
                          : tile == CTF_BLUE_BASE ? CTF_RED_BASE
                                                  : tile;
        if (ty_grid_tile(ground->map, nth_square(ground, CTF_BLUE, n)) != twin)
            return false;
    }
    return true;
}

/* Returns the size of the base. */
static int measure_from_base(field *ground, int team, int32_t *queue) {
    static const char open[] = {CTF_GROUND, 0};
    int size = 0;
    for (int square = 0; square < ty_grid_area(ground->map); square++)
        if (ground->map->tiles[square] == ctf_base_of(team))
            queue[size++] = square;
    ty_grid_flood_from_all(ground->map, open, size, ground->from_base[team], queue);
    return size;
}

static int count_squares(const ty_sheet *sheet, const char *key, ty_point *last) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    ty_span rest = ty_span_of(entry ? entry->value : "");
    int count = 0;
    while (ty_span_point(&rest, last))
        count++;
    return count;
}

static bool add_spawns(const field *ground, int team, int count) {
    for (int n = 0; n < ty_grid_area(ground->map); n++) {
        const ty_point at = nth_square(ground, team, n);
        if (ty_grid_tile(ground->map, at) == ctf_base_of(team) && count-- > 0 &&
            !ty_table_put(ground->table, MEANS_SPAWN + team, at))
            return false;
    }
    return true;
}

/* A little way out from its own base, on the side of the enemy, who must be able to get there. */
static bool add_flag(const field *ground, int team) {
    ty_table *table = ground->table;
    ty_point best = {0}, taken = {-1, -1};
    int64_t best_cost = INT64_MAX;
    count_squares(&table->sheet, ty_ctf_flag_keys[!team], &taken);
    for (int n = 0; n < ty_grid_area(ground->map); n++) {
        const ty_point at = nth_square(ground, team, n);
        const int square = ty_grid_index(ground->map, at);
        const int32_t own = ground->from_base[team][square],
                      enemy = ground->from_base[!team][square];
        const int64_t misfit = enemy > own ? abs(own - FLAG_DISTANCE) : own + FLAG_DISTANCE;
        const int64_t cost = misfit * TY_UNREACHED + enemy;
        if (ground->map->tiles[square] == CTF_GROUND && enemy != TY_UNREACHED &&
            !ty_same(at, taken) && cost < best_cost) {
            best_cost = cost;
            best = at;
        }
    }
    if (best_cost == INT64_MAX)
        return ty_reject(table->error, table->row_lines[0],
                         "there is no ground for the %s flag that the other team can reach",
                         table->game->teams[team]);
    return ty_table_put(table, MEANS_FLAG + team, best);
}

static bool place_spawns_and_flags(field *ground, int32_t *queue) {
    ty_table *table = ground->table;
    int team_size = USUAL_TEAM, given_size = 0;
    for (int team = 0; team < CTF_TEAMS; team++) {
        team_size = ty_min(team_size, measure_from_base(ground, team, queue));
        if (team_size == 0)
            return ty_reject(table->error, table->row_lines[0],
                             "the grid has no %s base; 0 is ground, 1 the red base, 2 the blue "
                             "base and 3 a wall",
                             table->game->teams[team]);
        given_size = ty_max(given_size,
                            count_squares(&table->sheet, ty_ctf_spawn_keys[team], &(ty_point){0}));
    }
    if (!is_symmetric(ground, true, true) && !is_symmetric(ground, false, true) &&
        !is_symmetric(ground, true, false))
        ground->flip_y = true;
    for (int meaning = MEANS_SPAWN; meaning < MEANS_FLAG + CTF_TEAMS; meaning++) {
        const char *key = meanings[meaning].key;
        if (ty_sheet_find(&table->sheet, key))
            continue;
        if (meaning >= MEANS_FLAG
                ? !add_flag(ground, meaning - MEANS_FLAG)
                : !add_spawns(ground, meaning - MEANS_SPAWN, given_size ? given_size : team_size))
            return false;
        ty_note(table->notes, "assumed --set '%s=%s'", key,
                ty_sheet_find(&table->sheet, key)->value);
    }
    return true;
}

static bool read_table(ty_table *table) {
    const size_t area = (size_t)ty_grid_area(&table->sheet.map);
    int32_t *room = calloc((CTF_TEAMS + 1) * area, sizeof *room);
    if (!room)
        return ty_out_of_memory(table->error);
    field ground = {table, &table->sheet.map, {room, room + area}};
    const bool ok =
        ty_table_paint(table) && place_spawns_and_flags(&ground, room + CTF_TEAMS * area);
    free(room);
    return ok;
}

/* A maze in digits marks single squares, while the two bases are areas of about one size. */
static bool looks_right(const int *squares, int blanks) {
    const int red = squares[MEANS_BASE + CTF_RED], blue = squares[MEANS_BASE + CTF_BLUE];
    (void)blanks;
    return red > 0 && ty_max(red, blue) <= 3 * ty_min(red, blue);
}

const ty_importer ty_ctf_importer = {meanings, .looks_right = looks_right, read_table};
