/* What a policy sees of the maze: the squares close by, the way that things lie, and how often it
 * has been on each square beside it. Nothing here finds a path for it. */
#include "games/maze/maze.h"
#include "tileyard/policy.h"

enum { RADIUS = 2, SIDE = 2 * RADIUS + 1, FAR = 8, STEP_FEATURES = 10, MOST_REPEATS = 8 };

typedef struct visit_counts {
    int last_step;
    int repeats; /* each step adds the earlier visits to its square, up to MOST_REPEATS */
    uint8_t by_square[];
} visit_counts;

static void *create(const ty_level *level) {
    return calloc(1, sizeof(visit_counts) + (size_t)ty_grid_area(&level->map));
}

static void count_visit(visit_counts *visits, const ty_grid *map, const maze_state *state) {
    if (state->base.step == 0) {
        memset(visits->by_square, 0, (size_t)ty_grid_area(map));
        visits->repeats = 0;
    } else if (state->base.step == visits->last_step) {
        return;
    }
    uint8_t *count = &visits->by_square[ty_grid_index(map, state->player)];
    visits->repeats += ty_min(*count, MOST_REPEATS);
    visits->last_step = state->base.step;
    *count = (uint8_t)ty_min(*count + 1, UINT8_MAX);
}

/* The nearest missing item as the crow flies, and after those the guard and then the exit. */
static ty_point goal_of(const maze_level *level, const maze_state *state, ty_point from) {
    ty_point goal = state->asleep ? level->exit : level->guard;
    int least = INT32_MAX;
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (!state->held[item] && ty_distance(from, state->items[item]) < least) {
            goal = state->items[item];
            least = ty_distance(from, goal);
        }
    }
    return goal;
}

static bool is_floor(const maze_level *level, ty_point at) {
    return ty_grid_tile(&level->base.map, at) == MAZE_FLOOR;
}

static void add_step(const visit_counts *visits, const maze_level *level, const maze_state *state,
                     ty_point to, int least_visits, ty_situation *out) {
    const int count = visits->by_square[ty_grid_index(&level->base.map, to)];
    const ty_point goal = goal_of(level, state, state->player);
    int ways_on = 0, new_ways_on = 0;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(to, direction);
        if (is_floor(level, next)) {
            ways_on++;
            new_ways_on += visits->by_square[ty_grid_index(&level->base.map, next)] == 0;
        }
    }
    ty_add_fact(out, state->held_count < MAZE_ITEMS && maze_in_reach(level, to));
    ty_add_fact(out, ty_same(to, goal));
    ty_add_fact(out, ty_distance(to, goal) < ty_distance(state->player, goal));
    ty_add_ratio(out, ty_min(ty_distance(to, goal_of(level, state, to)), FAR), FAR);
    ty_add_fact(out, count == 0);
    ty_add_fact(out, count == 1);
    ty_add_fact(out, count == least_visits);
    ty_add_ratio(out, count - least_visits, 2);
    ty_add_fact(out, ways_on == 1);
    ty_add_fact(out, new_ways_on > 0);
}

static void describe(void *memory, const ty_level *any_level, const ty_state *any_state, int seat,
                     ty_situation *out) {
    (void)seat;
    const maze_level *level = maze_level_of(any_level);
    const maze_state *state = maze_state_of(any_state);
    const ty_point at = state->player, goal = goal_of(level, state, at);
    visit_counts *visits = memory;
    count_visit(visits, &any_level->map, state);

    for (int y = -RADIUS; y <= RADIUS; y++)
        for (int x = -RADIUS; x <= RADIUS; x++)
            ty_add_fact(out, is_floor(level, ty_at(at.x + x, at.y + y)));
    ty_add_ratio(out, goal.x - at.x, FAR);
    ty_add_ratio(out, goal.y - at.y, FAR);
    ty_add_ratio(out, state->held_count, MAZE_ITEMS);
    ty_add_fact(out, state->held_count == MAZE_ITEMS);

    int least_visits = UINT8_MAX;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point to = ty_beside(at, direction);
        if (!is_floor(level, to))
            continue;
        out->moves[direction] = direction;
        if (state->held_count == MAZE_ITEMS || !maze_in_reach(level, to))
            least_visits =
                ty_min(least_visits, visits->by_square[ty_grid_index(&any_level->map, to)]);
    }
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        if (out->moves[direction] == TY_NO_MOVE)
            ty_add_blanks(out, STEP_FEATURES);
        else
            add_step(visits, level, state, ty_beside(at, direction), least_visits, out);
    }
}

/* Each item is a quarter of the way, and getting out is the last. Going round in circles costs a
 * little, or nothing would stop it while the next item is far off. */
static int progress(void *memory, const ty_level *level, const ty_state *state, int team) {
    (void)team;
    visit_counts *visits = memory;
    count_visit(visits, &level->map, maze_state_of(state));
    const int parts = state->result == TY_LOST
                          ? -(MAZE_ITEMS + 1)
                          : maze_state_of(state)->held_count + (state->result == TY_WON);
    return TY_PROGRESS_ONE * parts / (MAZE_ITEMS + 1) - 3 * visits->repeats;
}

const ty_features ty_maze_features = {.name = "policy-1",
                                      .count = SIDE * SIDE + 4 + TY_DIRECTIONS * STEP_FEATURES,
                                      .picks = {TY_DIRECTIONS},
                                      .create = create,
                                      .destroy = free,
                                      .has_history = true,
                                      .describe = describe,
                                      .progress = progress};
