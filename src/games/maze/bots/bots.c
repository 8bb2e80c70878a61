/* The rookie fetches the items in the order of the list, and the veteran the nearest first. */
#include "games/maze/rules.h"
#include "tileyard/bot.h"
#include "tileyard/solve.h"

/* One flood serves for the whole way to a goal. */
typedef struct walker {
    const maze_level *level;
    ty_grid watched;
    int32_t *steps, *queue;
    int stage; /* how many items were held, plus one if the guard slept, when the goal was chosen */
} walker;

static void destroy(void *memory) {
    walker *self = memory;
    ty_grid_free(&self->watched);
    free(self->steps);
    free(self);
}

static void *create(const ty_level *level) {
    walker *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const int area = ty_grid_area(&level->map);
    *self = (walker){.level = maze_level_of(level),
                     .steps = malloc(2 * (size_t)area * sizeof(int32_t)),
                     .stage = -1};
    if (!self->steps || !ty_maze_watched_map(self->level, &self->watched)) {
        destroy(self);
        return NULL;
    }
    self->queue = self->steps + area;
    return self;
}

/* An item within the guard's reach counts as out of range, and so comes last. */
static ty_point next_item(walker *self, const maze_state *state, bool nearest) {
    ty_grid_flood(&self->watched, MAZE_OPEN, state->player, self->steps, self->queue);
    ty_point goal = state->player;
    int best = INT32_MAX;
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (state->held[item])
            continue;
        const int steps = self->steps[ty_grid_index(&self->watched, state->items[item])];
        const int rank = nearest || steps == TY_UNREACHED ? steps : item;
        if (rank < best) {
            best = rank;
            goal = state->items[item];
        }
    }
    return goal;
}

static ty_point nearest_watched_square(walker *self, ty_point from) {
    const int reached =
        ty_grid_flood(&self->level->base.map, MAZE_OPEN, from, self->steps, self->queue);
    for (int i = 0; i < reached; i++)
        if (self->watched.tiles[self->queue[i]] == MAZE_WATCHED)
            return ty_grid_point(&self->watched, self->queue[i]);
    return from;
}

static bool walk(walker *self, const ty_question *question, bool nearest, ty_action *answer) {
    const maze_state *state = maze_state_of(question->state);
    const int stage = state->held_count + state->asleep;
    if (stage != self->stage || state->base.step == 0) {
        const bool armed = state->held_count == MAZE_ITEMS;
        const ty_point goal = state->asleep ? self->level->exit
                              : armed       ? nearest_watched_square(self, state->player)
                                            : next_item(self, state, nearest);
        ty_grid_flood(armed ? &self->level->base.map : &self->watched, MAZE_OPEN, goal, self->steps,
                      self->queue);
        self->stage = stage;
    }
    answer->slots[0] = ty_grid_downhill(&self->watched, self->steps, state->player);
    if (ty_refusal(question->level, question->state, 0, *answer)) {
        self->stage = -1;
        *answer = ty_random_action(question->level, question->state, 0, question->rng);
    }
    return true;
}

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    return walk(memory, question, false, answers);
}

static bool think_as_veteran(void *memory, const ty_question *question, ty_action *answers) {
    return walk(memory, question, true, answers);
}

static const ty_strategy rookie = {"rookie", "fetches the items in the order of the list", create,
                                   destroy, think_as_rookie};
static const ty_strategy veteran = {"veteran", "fetches the nearest item first", create, destroy,
                                    think_as_veteran};

const ty_strategy *const ty_maze_bots[] = {&rookie, &veteran, &ty_solver_strategy, NULL};
