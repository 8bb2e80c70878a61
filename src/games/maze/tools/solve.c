/* The fewest moves: a few floods, and then the best of the six orders of the items. */
#include "tileyard/solve.h"
#include "games/maze/rules.h"

/* One flood a slice. */
enum { FLOOD_EXIT = MAZE_ITEMS, FIND_ENDINGS, MAKE_PLAN = FIND_ENDINGS + MAZE_ITEMS, STAGES };

/* The last leg: on to where he meets the guard, and from there to the exit. */
typedef struct ending {
    int moves;
    ty_point meeting;
} ending;

typedef struct route {
    int moves, count;
    int items[MAZE_ITEMS];
    bool fetched[MAZE_ITEMS];
} route;

typedef struct search {
    const maze_level *level;
    maze_state state;
    ty_grid watched;
    int stage;
    int32_t *memory;
    int32_t *to_item[MAZE_ITEMS]; /* keeping out of the guard's reach */
    int32_t *to_exit, *spare, *queue;
    ending endings[MAZE_ITEMS];
    ty_solution solution;
} search;

static void destroy(void *memory) {
    search *s = memory;
    ty_grid_free(&s->watched);
    free(s->solution.moves);
    free(s->memory);
    free(s);
}

static void *create(const ty_level *level, const ty_state *state) {
    search *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    const size_t area = (size_t)ty_grid_area(&level->map);
    *s = (search){maze_level_of(level), *maze_state_of(state), .solution.outlook = TY_UNSURE};
    s->memory = malloc((MAZE_ITEMS + 3) * area * sizeof *s->memory);
    if (!s->memory || !ty_maze_watched_map(s->level, &s->watched)) {
        destroy(s);
        return NULL;
    }
    for (int item = 0; item < MAZE_ITEMS; item++)
        s->to_item[item] = s->memory + item * area;
    s->to_exit = s->memory + MAZE_ITEMS * area;
    s->spare = s->to_exit + area;
    s->queue = s->spare + area;
    return s;
}

static int steps_at(const search *s, const int32_t *steps, ty_point at) {
    return steps[ty_grid_index(&s->watched, at)];
}

static int flood(const search *s, const ty_grid *map, ty_point from, int32_t *steps) {
    return ty_grid_flood(map, MAZE_OPEN, from, steps, s->queue);
}

static ending find_ending(const search *s, ty_point from) {
    if (s->state.asleep)
        return (ending){steps_at(s, s->to_exit, from), from};
    ending best = {TY_UNREACHED, from};
    const int reached = flood(s, &s->level->base.map, from, s->spare);
    for (int i = 0; i < reached; i++) {
        const int square = s->queue[i];
        if (s->watched.tiles[square] == MAZE_WATCHED &&
            s->spare[square] + s->to_exit[square] < best.moves)
            best =
                (ending){s->spare[square] + s->to_exit[square], ty_grid_point(&s->watched, square)};
    }
    return best;
}

static void try_orders(const search *s, route so_far, ty_point at, route *best) {
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (s->state.held[item] || so_far.fetched[item])
            continue;
        route longer = so_far;
        longer.items[longer.count++] = item;
        longer.fetched[item] = true;
        longer.moves += steps_at(s, s->to_item[item], at);
        const bool is_last = longer.count + s->state.held_count == MAZE_ITEMS;
        if (is_last)
            longer.moves += s->endings[item].moves;
        if (longer.moves < best->moves && is_last)
            *best = longer;
        else if (longer.moves < best->moves)
            try_orders(s, longer, s->state.items[item], best);
    }
}

static void walk_down(search *s, const int32_t *steps, ty_point *at) {
    for (int direction; (direction = ty_grid_downhill(&s->watched, steps, *at)) >= 0;) {
        s->solution.moves[s->solution.length++] = direction;
        *at = ty_beside(*at, direction);
    }
}

static bool make_plan(search *s) {
    ty_point at = s->state.player;
    route best = {.moves = TY_UNREACHED};
    try_orders(s, (route){0}, at, &best);
    const ending last_leg =
        best.count > 0 ? s->endings[best.items[best.count - 1]] : find_ending(s, at);
    if (s->state.held_count == MAZE_ITEMS)
        best.moves = last_leg.moves;
    s->solution = (ty_solution){.outlook = TY_HOPELESS, .proven = true};
    if (best.moves >= TY_UNREACHED)
        return true;

    s->solution.moves = malloc(((size_t)best.moves + 1) * sizeof(ty_move));
    if (!s->solution.moves)
        return false;
    for (int i = 0; i < best.count; i++)
        walk_down(s, s->to_item[best.items[i]], &at);
    flood(s, &s->level->base.map, last_leg.meeting, s->spare);
    walk_down(s, s->spare, &at);
    walk_down(s, s->to_exit, &at);
    s->solution.outlook = TY_WINNABLE;
    s->solution.cost = s->solution.bound = best.moves;
    return true;
}

static int work(void *memory) {
    search *s = memory;
    if (s->stage == STAGES)
        return TY_SOLVED;
    const int item = s->stage < FLOOD_EXIT ? s->stage : s->stage - FIND_ENDINGS;
    if (s->stage == FLOOD_EXIT) {
        flood(s, &s->level->base.map, s->level->exit, s->to_exit);
    } else if (s->stage == MAKE_PLAN) {
        if (!make_plan(s))
            return -1;
    } else if (!s->state.held[item]) {
        if (s->stage < FLOOD_EXIT)
            flood(s, &s->watched, s->state.items[item], s->to_item[item]);
        else
            s->endings[item] = find_ending(s, s->state.items[item]);
    }
    return TY_SOLVED * ++s->stage / STAGES;
}

static const ty_solution *solution(void *memory) { return &((search *)memory)->solution; }

static int spent(const ty_level *level, const ty_state *state) {
    (void)level;
    return state->step;
}

const ty_solver ty_maze_solver = {.unit = "moves",
                                  .spent = spent,
                                  .create = create,
                                  .work = work,
                                  .solution = solution,
                                  .destroy = destroy};
