/* The course's digit matrix, which holds only the map. Spawns and flags that nobody gives are put
 * alike for both teams: on each base, and a little way out from it. */
#include "tileyard/import.h"
#include "base/flood.h"
#include "games/ctf/ctf.h"

enum { USUAL_TEAM = 3, FLAG_DISTANCE = 2, MEANS_RED_BASE = 1, MEANS_BLUE_BASE = 2 };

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
    const ty_grid *map;
    int32_t *from_base[CTF_TEAMS]; /* steps from each team's base, as that team walks */
    int32_t *queue;
    bool flip_x, flip_y; /* the mirroring that turns red's half into blue's, if there is one */
} field;

static int opposite(const field *ground, int square) {
    const ty_grid *map = ground->map;
    const ty_point at = ty_grid_point(map, square);
    return ty_grid_index(map, ty_at(ground->flip_x ? map->width - 1 - at.x : at.x,
                                    ground->flip_y ? map->height - 1 - at.y : at.y));
}

static bool is_symmetric(const field *ground) {
    for (int square = 0; square < ty_grid_area(ground->map); square++) {
        const char tile = ground->map->tiles[square];
        const char twin = tile == CTF_RED_BASE    ? CTF_BLUE_BASE
                          : tile == CTF_BLUE_BASE ? CTF_RED_BASE
                                                  : tile;
        if (ground->map->tiles[opposite(ground, square)] != twin)
            return false;
    }
    return true;
}

static void find_symmetry(field *ground) {
    for (int way = 3; way >= 0; way--) {
        ground->flip_x = way & 1;
        ground->flip_y = way & 2;
        if (is_symmetric(ground))
            return;
    }
    ground->flip_x = ground->flip_y = true;
}

/* Blue takes the squares in mirrored order, so that it settles ties as red does. */
static int nth_square(const field *ground, int team, int n) {
    return team == CTF_RED ? n : opposite(ground, n);
}

/* Returns the size of the base. */
static int measure_from_base(field *ground, int team) {
    static const char open[] = {CTF_GROUND, 0};
    const ty_grid *map = ground->map;
    int size = 0;
    for (int square = 0; square < ty_grid_area(map); square++)
        if (map->tiles[square] == ctf_base_of(team))
            ground->queue[size++] = square;
    ty_grid_flood_from_all(map, open, size, ground->from_base[team], ground->queue);
    return size;
}

/* A little way out from its own base, on the side of the enemy, who must be able to get there. */
static int choose_flag(const field *ground, int team, int taken) {
    int best = -1;
    int64_t best_cost = INT64_MAX;
    for (int n = 0; n < ty_grid_area(ground->map); n++) {
        const int square = nth_square(ground, team, n);
        const int32_t own = ground->from_base[team][square],
                      enemy = ground->from_base[!team][square];
        if (ground->map->tiles[square] != CTF_GROUND || enemy == TY_UNREACHED || square == taken)
            continue;
        const int64_t misfit = enemy > own ? abs(own - FLAG_DISTANCE) : own + FLAG_DISTANCE;
        const int64_t cost = misfit * TY_UNREACHED + enemy;
        if (cost < best_cost) {
            best_cost = cost;
            best = square;
        }
    }
    return best;
}

static int count_squares(const ty_sheet *sheet, const char *key, ty_point *last) {
    const ty_entry *entry = ty_sheet_find(sheet, key);
    ty_span rest = ty_span_of(entry ? entry->value : "");
    int count = 0;
    while (ty_span_point(&rest, last))
        count++;
    return count;
}

static bool add_spawns(ty_reading *reading, const field *ground, int team, int count,
                       ty_error *error) {
    for (int n = 0; count > 0 && n < ty_grid_area(ground->map); n++) {
        const int square = nth_square(ground, team, n);
        if (ground->map->tiles[square] == ctf_base_of(team) && count-- > 0 &&
            !ty_sheet_add_square(reading->sheet, ty_ctf_spawn_keys[team],
                                 ty_grid_point(ground->map, square)))
            return ty_out_of_memory(error);
    }
    return true;
}

static bool add_flag(ty_reading *reading, const field *ground, int team, ty_error *error) {
    ty_point other;
    const bool has_other = count_squares(reading->sheet, ty_ctf_flag_keys[!team], &other) > 0;
    const int square =
        choose_flag(ground, team, has_other ? ty_grid_index(ground->map, other) : -1);
    if (square < 0)
        return ty_reject(error, reading->table->row_lines[0],
                         "there is no ground for the %s flag that the other team can reach",
                         reading->game->teams[team]);
    return ty_sheet_add_square(reading->sheet, ty_ctf_flag_keys[team],
                               ty_grid_point(ground->map, square)) ||
           ty_out_of_memory(error);
}

static bool place_spawns_and_flags(ty_reading *reading, field *ground, ty_error *error) {
    int team_size = USUAL_TEAM, given_size = 0;
    for (int team = 0; team < CTF_TEAMS; team++) {
        const int base_size = measure_from_base(ground, team);
        if (base_size == 0)
            return ty_reject(error, reading->table->row_lines[0],
                             "the grid has no %s base; 0 is ground, 1 the red base, 2 the blue "
                             "base and 3 a wall",
                             reading->game->teams[team]);
        team_size = ty_min(team_size, base_size);
        given_size = ty_max(given_size,
                            count_squares(reading->sheet, ty_ctf_spawn_keys[team], &(ty_point){0}));
    }
    find_symmetry(ground);
    for (int i = 0; i < 2 * CTF_TEAMS; i++) {
        const int team = i % CTF_TEAMS;
        const bool is_flag = i >= CTF_TEAMS;
        const char *key = (is_flag ? ty_ctf_flag_keys : ty_ctf_spawn_keys)[team];
        if (ty_sheet_find(reading->sheet, key))
            continue;
        if (is_flag
                ? !add_flag(reading, ground, team, error)
                : !add_spawns(reading, ground, team, given_size ? given_size : team_size, error))
            return false;
        ty_note(reading->table->notes, "assumed --set '%s=%s'", key,
                ty_sheet_find(reading->sheet, key)->value);
    }
    return true;
}

static bool read_table(ty_reading *reading, ty_error *error) {
    if (!ty_reading_paint(reading, error))
        return false;
    const size_t area = (size_t)ty_grid_area(&reading->sheet->map);
    int32_t *room = calloc((CTF_TEAMS + 1) * area, sizeof *room);
    if (!room)
        return ty_out_of_memory(error);
    field ground = {&reading->sheet->map, {room, room + area}, room + CTF_TEAMS * area};
    const bool ok = place_spawns_and_flags(reading, &ground, error);
    free(room);
    return ok;
}

/* A maze in digits marks single squares, while the two bases are areas of about one size. */
static bool looks_right(const int *squares, int blanks) {
    const int red = squares[MEANS_RED_BASE], blue = squares[MEANS_BLUE_BASE];
    (void)blanks;
    return red > 0 && ty_max(red, blue) <= 3 * ty_min(red, blue);
}

const ty_importer ty_ctf_importer = {meanings, .looks_right = looks_right, read_table};
