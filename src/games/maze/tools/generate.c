/* Mazes: a tree is grown through the rooms at odd squares, and walls are knocked out for loops. */
#include "tileyard/generate.h"
#include "games/maze/rules.h"

enum { SMALLEST_FOR_PATROL = 9 };

typedef struct style {
    int winding; /* the chance of growing from the newest room, which makes long, twisting ways */
    int loops;   /* for every hundred rooms */
    bool patrol; /* the guard stands in the midst of the maze, not at the exit */
    int reach;
} style;

static const style styles[TY_HARDEST + 1] = {
    [1] = {55, 24, false, 1}, [2] = {75, 17, false, 1}, [3] = {90, 12, false, 1},
    [4] = {96, 12, true, 1},  [5] = {100, 12, true, 2},
};

typedef struct builder {
    ty_grid map;
    ty_rng *rng;
    style style;
    int32_t *steps, *queue;
} builder;

static void put(builder *b, ty_point at, char tile) {
    b->map.tiles[ty_grid_index(&b->map, at)] = tile;
}

static bool is_inside(const builder *b, ty_point at) {
    return at.x > 0 && at.y > 0 && at.x < b->map.width - 1 && at.y < b->map.height - 1;
}

static ty_point random_room(builder *b) {
    const int x = 1 + 2 * ty_rng_below(b->rng, b->map.width / 2);
    return ty_at(x, 1 + 2 * ty_rng_below(b->rng, b->map.height / 2));
}

/* A direction with a wall, and behind it a room that is `wanted`; or -1. */
static int pick_wall(builder *b, ty_point room, char wanted) {
    int found[TY_DIRECTIONS], count = 0;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point wall = ty_beside(room, direction);
        if (ty_grid_tile(&b->map, wall) == MAZE_WALL &&
            ty_grid_tile(&b->map, ty_beside(wall, direction)) == wanted)
            found[count++] = direction;
    }
    return count > 0 ? found[ty_rng_below(b->rng, count)] : -1;
}

static void grow_tree(builder *b) {
    int32_t *growing = b->queue;
    int count = 0;
    growing[count++] = ty_grid_index(&b->map, random_room(b));
    b->map.tiles[growing[0]] = MAZE_FLOOR;
    while (count > 0) {
        const int pick =
            ty_rng_percent(b->rng, b->style.winding) ? count - 1 : ty_rng_below(b->rng, count);
        const ty_point room = ty_grid_point(&b->map, growing[pick]);
        const int direction = pick_wall(b, room, MAZE_WALL);
        if (direction < 0) {
            growing[pick] = growing[--count];
            continue;
        }
        const ty_point door = ty_beside(room, direction), next = ty_beside(door, direction);
        put(b, door, MAZE_FLOOR);
        put(b, next, MAZE_FLOOR);
        growing[count++] = ty_grid_index(&b->map, next);
    }
}

/* Whether a door here would leave a lone pillar, and so a loop too short to matter. */
static bool frees_a_pillar(const builder *b, ty_point door) {
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point pillar = ty_beside(door, direction);
        int walls = 0;
        for (int side = 0; side < TY_DIRECTIONS; side++)
            walls += ty_grid_tile(&b->map, ty_beside(pillar, side)) == MAZE_WALL;
        if (ty_grid_tile(&b->map, pillar) == MAZE_WALL && walls == 1)
            return true;
    }
    return false;
}

static bool add_loops(builder *b) {
    const int rooms = (b->map.width / 2) * (b->map.height / 2);
    const int wanted = ty_max(1, rooms * b->style.loops / 100);
    int made = 0;
    for (int tries = 0; made < wanted && tries < 2 * rooms; tries++) {
        const ty_point room = random_room(b);
        const int direction = pick_wall(b, room, MAZE_FLOOR);
        const bool settling = made == 0 && tries >= rooms;
        if (direction >= 0 && (settling || !frees_a_pillar(b, ty_beside(room, direction)))) {
            put(b, ty_beside(room, direction), MAZE_FLOOR);
            made++;
        }
    }
    return made > 0;
}

static int way_out(const builder *b, ty_point at) {
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        if (!is_inside(b, ty_beside(at, direction)))
            return direction;
    return -1;
}

/* Whether he can still get nearly everywhere while the guard is awake. */
static bool leaves_room(builder *b, ty_point start, ty_point guard) {
    maze_level level = {.base.map = b->map, .guard = guard};
    level.base.options[MAZE_GUARD_REACH] = b->style.reach;
    ty_grid watched;
    if (maze_in_reach(&level, start) || !ty_maze_watched_map(&level, &watched))
        return false;
    int safe = 0;
    for (int i = 0; i < ty_grid_area(&watched); i++)
        safe += watched.tiles[i] == MAZE_FLOOR;
    const int reached = ty_grid_flood(&watched, MAZE_OPEN, start, b->steps, b->queue);
    ty_grid_free(&watched);
    return reached * 10 >= safe * 9;
}

/* The exit is in the outer wall, as far from the start as it can be. A patrolling guard stands
 * halfway there, so that the shortest way is closed until he sleeps. */
static bool place_markers(builder *b) {
    ty_point start;
    do
        start = ty_grid_point(&b->map, ty_rng_below(b->rng, ty_grid_area(&b->map)));
    while (ty_grid_tile(&b->map, start) != MAZE_FLOOR);
    int farthest = ty_grid_flood(&b->map, MAZE_OPEN, start, b->steps, b->queue) - 1;
    while (farthest > 0 && way_out(b, ty_grid_point(&b->map, b->queue[farthest])) < 0)
        farthest--;
    const ty_point porch = ty_grid_point(&b->map, b->queue[farthest]);
    ty_point guard = porch;
    for (int left = b->style.patrol ? b->steps[b->queue[farthest]] / 2 : 0; left > 0; left--)
        guard = ty_beside(guard, ty_grid_downhill(&b->map, b->steps, guard));
    if (!leaves_room(b, start, guard))
        return false;
    put(b, start, 'S');
    put(b, guard, 'G');
    put(b, ty_beside(porch, way_out(b, porch)), 'E');
    return true;
}

/* Rooms need an odd side. An even one gets its spare line by doubling a line of walls and doors. */
static bool stretch(builder *b, int width, int height) {
    const int column = width % 2 ? width : 2 * ty_rng_between(b->rng, 1, b->map.width / 2 - 1);
    const int row = height % 2 ? height : 2 * ty_rng_between(b->rng, 1, b->map.height / 2 - 1);
    ty_grid wider;
    if (!ty_grid_init(&wider, width, height, MAZE_WALL))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            wider.tiles[y * width + x] =
                ty_grid_tile(&b->map, ty_at(x - (x > column), y - (y > row)));
    ty_grid_free(&b->map);
    b->map = wider;
    return true;
}

static bool attempt(const ty_recipe *recipe, ty_rng *rng, ty_text *out) {
    const size_t area = (size_t)recipe->width * (size_t)recipe->height;
    builder b = {.rng = rng,
                 .style = styles[recipe->difficulty],
                 .steps = malloc(2 * area * sizeof(int32_t))};
    if (ty_min(recipe->width, recipe->height) < SMALLEST_FOR_PATROL) {
        b.style.patrol = false;
        b.style.reach = 1;
    }
    bool ok = b.steps &&
              ty_grid_init(&b.map, (recipe->width - 1) | 1, (recipe->height - 1) | 1, MAZE_WALL);
    out->failed |= !ok;
    if (ok) {
        b.queue = b.steps + area;
        grow_tree(&b);
        ok = add_loops(&b) && stretch(&b, recipe->width, recipe->height) && place_markers(&b);
    }
    if (ok && b.style.reach != 1)
        ty_text_printf(out, "guard_reach: %d\n", b.style.reach);
    if (ok)
        ty_write_map(out, &b.map);
    ty_grid_free(&b.map);
    free(b.steps);
    return ok;
}

const ty_generator ty_maze_generator = {
    .width = 15, .height = 15, .min_side = 5, .max_side = MAZE_MAX_SIDE, .attempt = attempt};
