/* Capture the Flag maps: half is drawn, and the other half is the same turned through 180 degrees,
 * so that neither team has the better side. */
#include "tileyard/generate.h"
#include "games/ctf/ctf.h"

enum { TEAM_SIZE = 3, BASE_DEPTH = 2, SMALLEST_SIDE = 8, LONGEST_WALL = 5, MOST_ITEMS = 8 };
enum { BASE_WALL_PERCENT = 4, WALL_PERCENT_A_GRADE = 4, SQUARES_A_FOOD = 150 };
enum { USUAL_TICKS = 600, TICKS_A_STEP = 20, PLACING_TRIES = 200 };
enum { RESERVED = '*' }; /* ground that nothing else may be put on */

typedef struct map_draft {
    ty_grid map;
    ty_rng *rng;
    int difficulty;
    ty_point spawns[TEAM_SIZE], flag; /* red's */
    int32_t *steps, *queue;
} map_draft;

static ty_point opposite(const ty_grid *map, ty_point at) {
    return ty_at(map->width - 1 - at.x, map->height - 1 - at.y);
}

static void put_pair(map_draft *draft, ty_point at, char tile, char opposite_tile) {
    ty_grid *map = &draft->map;
    map->tiles[ty_grid_index(map, at)] = tile;
    map->tiles[ty_grid_index(map, opposite(map, at))] = opposite_tile;
}

/* A square counted along the map's longer side, which the teams face each other across. */
static ty_point lengthwise(const ty_grid *map, int along, int across) {
    return map->width >= map->height ? ty_at(along, across) : ty_at(across, along);
}

static void reserve_round(map_draft *draft, ty_point at) {
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        if (ty_grid_tile(&draft->map, ty_beside(at, direction)) == CTF_GROUND)
            put_pair(draft, ty_beside(at, direction), RESERVED, RESERVED);
}

static void place_bases(map_draft *draft) {
    const ty_grid *map = &draft->map;
    const int length = ty_max(map->width, map->height), breadth = ty_min(map->width, map->height);
    const int edge = ty_rng_between(draft->rng, 0, breadth - TEAM_SIZE);
    for (int i = 0; i < TEAM_SIZE; i++) {
        for (int depth = 0; depth < BASE_DEPTH; depth++)
            put_pair(draft, lengthwise(map, depth, edge + i), CTF_RED_BASE, CTF_BLUE_BASE);
        draft->spawns[i] = lengthwise(map, 0, edge + i);
    }
    for (int i = 0; i < TEAM_SIZE; i++)
        reserve_round(draft, lengthwise(map, BASE_DEPTH - 1, edge + i));

    const int along = ty_rng_between(draft->rng, BASE_DEPTH, ty_max(BASE_DEPTH, length / 4));
    const int across = ty_rng_between(draft->rng, 1, breadth - 2);
    draft->flag = lengthwise(map, along, across);
    put_pair(draft, draft->flag, RESERVED, RESERVED);
    reserve_round(draft, draft->flag);
}

static ty_point any_square(map_draft *draft) {
    return ty_grid_point(&draft->map, ty_rng_below(draft->rng, ty_grid_area(&draft->map)));
}

static bool touches_wall(const ty_grid *map, ty_point at) {
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            if (ty_grid_tile(map, ty_at(x, y)) == CTF_WALL)
                return true;
    return false;
}

/* A bar or an L that keeps clear of the other walls, so that there is always a way between them.
 * Returns the number of squares that it and its twin cover. */
static int add_wall(map_draft *draft) {
    ty_point squares[LONGEST_WALL];
    ty_point at = any_square(draft);
    int direction = ty_rng_below(draft->rng, TY_DIRECTIONS);
    const int length = ty_rng_between(draft->rng, 2, LONGEST_WALL);
    const int bend = ty_rng_between(draft->rng, 1, LONGEST_WALL);
    for (int i = 0; i < length; i++) {
        if (ty_grid_tile(&draft->map, at) != CTF_GROUND || touches_wall(&draft->map, at))
            return 0;
        squares[i] = at;
        if (i == bend)
            direction = (direction < TY_LEFT ? TY_LEFT : TY_UP) + ty_rng_below(draft->rng, 2);
        at = ty_beside(at, direction);
    }
    for (int i = 0; i < length; i++)
        put_pair(draft, squares[i], CTF_WALL, CTF_WALL);
    return 2 * length;
}

static void add_walls(map_draft *draft) {
    const int area = ty_grid_area(&draft->map);
    int wanted = area * (BASE_WALL_PERCENT + WALL_PERCENT_A_GRADE * draft->difficulty) / 100;
    for (int tries = 0; wanted > 0 && tries < 2 * area; tries++)
        wanted -= add_wall(draft);
}

/* Picks pairs of opposite squares of plain ground, and returns how many squares that made. */
static int scatter(map_draft *draft, int pairs, ty_point *squares) {
    int count = 0;
    for (int tries = 0; count < 2 * pairs && tries < PLACING_TRIES; tries++) {
        const ty_point at = any_square(draft), twin = opposite(&draft->map, at);
        if (ty_grid_tile(&draft->map, at) != CTF_GROUND || ty_same(at, twin))
            continue;
        put_pair(draft, at, RESERVED, RESERVED);
        squares[count++] = at;
        squares[count++] = twin;
    }
    return count;
}

/* Lifts the reservations, and checks that all the ground hangs together without the bases. */
static bool finish_ground(map_draft *draft) {
    int ground = 0;
    for (int i = 0; i < ty_grid_area(&draft->map); i++) {
        if (draft->map.tiles[i] == RESERVED)
            draft->map.tiles[i] = CTF_GROUND;
        ground += draft->map.tiles[i] == CTF_GROUND;
    }
    const char open[] = {CTF_GROUND, '\0'};
    return ty_grid_flood(&draft->map, open, draft->flag, draft->steps, draft->queue) == ground;
}

static void write_teams(const map_draft *draft, ty_text *out) {
    const ty_point blue_flag = opposite(&draft->map, draft->flag);
    ty_point blue_spawns[TEAM_SIZE];
    for (int i = 0; i < TEAM_SIZE; i++)
        blue_spawns[i] = opposite(&draft->map, draft->spawns[i]);
    /* A large map needs time for several raids. */
    const int ticks = TICKS_A_STEP * draft->steps[ty_grid_index(&draft->map, blue_flag)];
    if (ticks > USUAL_TICKS)
        ty_text_printf(out, "max_ticks: %d\n", ticks);
    ty_write_squares(out, "red_spawns", draft->spawns, TEAM_SIZE);
    ty_write_squares(out, "blue_spawns", blue_spawns, TEAM_SIZE);
    ty_write_squares(out, "red_flag", &draft->flag, 1);
    ty_write_squares(out, "blue_flag", &blue_flag, 1);
}

static bool draw(map_draft *draft, ty_text *out) {
    place_bases(draft);
    add_walls(draft);
    ty_point food[2 * MOST_ITEMS], mines[2 * MOST_ITEMS];
    const int food_pairs = ty_clamp(ty_grid_area(&draft->map) / SQUARES_A_FOOD, 1, MOST_ITEMS);
    const int food_count = scatter(draft, food_pairs, food);
    const int hazards = ty_max(0, draft->difficulty - TY_USUAL_DIFFICULTY) * food_pairs;
    const int mine_count = scatter(draft, ty_min(hazards, MOST_ITEMS), mines);
    if (!finish_ground(draft))
        return false;
    write_teams(draft, out);
    ty_write_squares(out, "mines", mines, mine_count);
    ty_write_squares(out, "food", food, food_count);
    ty_write_map(out, &draft->map);
    return true;
}

static bool attempt(const ty_recipe *recipe, ty_rng *rng, ty_text *out) {
    map_draft draft = {.rng = rng, .difficulty = recipe->difficulty};
    const size_t area = (size_t)recipe->width * (size_t)recipe->height;
    draft.steps = malloc(area * sizeof *draft.steps);
    draft.queue = malloc(area * sizeof *draft.queue);
    bool done = true;
    if (draft.steps && draft.queue &&
        ty_grid_init(&draft.map, recipe->width, recipe->height, CTF_GROUND))
        done = draw(&draft, out);
    else
        out->failed = true;
    ty_grid_free(&draft.map);
    free(draft.steps);
    free(draft.queue);
    return done;
}

const ty_generator ty_ctf_generator = {.width = 19,
                                       .height = 13,
                                       .min_side = SMALLEST_SIDE,
                                       .max_side = CTF_MAX_SIDE,
                                       .attempt = attempt};
