/* The rookie counts squares; the veteran counts power, but only one stop ahead. */
#include "games/botmod/tools/paths.h"
#include "tileyard/bot.h"
#include "tileyard/solve.h"

static ty_point nearest_person(const botmod_level *level, const botmod_state *state) {
    ty_point goal = level->camp;
    int best = INT32_MAX;
    for (int i = 0; i < level->people_count; i++) {
        if (state->waiting[i] && ty_distance(state->robot, level->people[i]) < best) {
            goal = level->people[i];
            best = ty_distance(state->robot, goal);
        }
    }
    return goal;
}

static bool think_as_rookie(void *memory, const ty_question *question, ty_action *answers) {
    (void)memory;
    const botmod_level *level = botmod_level_of(question->level);
    const botmod_state *state = botmod_state_of(question->state);
    if (!state->built) {
        answers->slots[0] = botmod_build(BOTMOD_WHEELS, BOTMOD_SMALL);
        return true;
    }
    const ty_point goal =
        state->passengers < botmod_seats(state->bay) ? nearest_person(level, state) : level->camp;
    *answers = ty_idle_action(question->level, question->state, 0);
    int best = INT32_MAX;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(state->robot, direction);
        if (ty_distance(next, goal) > ty_distance(state->robot, goal))
            continue;
        const int price = ty_botmod_price(level, state->traction, state->bay, next);
        if (price < best) {
            best = price;
            answers->slots[0] = direction;
        }
    }
    return true;
}

typedef struct veteran_memory {
    botmod_paths paths;
    ty_move build, best_build;
    int best_cost;
    botmod_plan plan;
    int next_move;
    botmod_state expected; /* while the game is here, the plan holds */
} veteran_memory;

static void *create(const ty_level *level) {
    (void)level;
    return calloc(1, sizeof(veteran_memory));
}

static void destroy(void *memory) {
    veteran_memory *self = memory;
    ty_botmod_paths_free(&self->paths);
    free(self->plan.moves);
    free(self);
}

/* Always drives to the cheapest stop where something happens. Returns the total price. */
static int plan_greedily(veteran_memory *self, const botmod_state *state) {
    const botmod_paths *paths = &self->paths;
    int total = 0;
    self->plan.length = self->next_move = 0;
    for (botmod_position at = botmod_first_position(paths, state); at.waiting || at.passengers;) {
        botmod_drives drives;
        ty_botmod_drives_from(paths, at, &drives);
        int best = -1;
        for (int stop = 0; stop < paths->origin; stop++)
            if (botmod_halts_at(paths, at, stop) &&
                (best < 0 || drives.cost[stop] < drives.cost[best]))
                best = stop;
        if (best < 0 || !ty_botmod_plan_drive(&self->plan, paths, at, best))
            break;
        total += drives.cost[best];
        at = botmod_after_halt(paths, at, best);
    }
    return total;
}

/* Finds the paths from one stop a slice, and before the build tries each build. False while there
 * is more to do.
 */
static bool prepare(veteran_memory *self, const botmod_level *level, const botmod_state *state,
                    bool fresh) {
    if (fresh) {
        self->build = self->best_build =
            state->built ? botmod_build(state->traction, state->bay) : BOTMOD_FIRST_BUILD;
        self->best_cost = INT32_MAX;
        self->plan.length = 0;
    }
    if ((fresh || botmod_paths_done(&self->paths)) &&
        !ty_botmod_paths_begin(&self->paths, level, state, self->build))
        return true;
    if (!ty_botmod_paths_extend(&self->paths))
        return true;
    if (!botmod_paths_done(&self->paths))
        return false;
    const int cost = plan_greedily(self, state);
    if (cost < self->best_cost) {
        self->best_cost = cost;
        self->best_build = self->build;
    }
    return state->built || ++self->build == BOTMOD_MOVES;
}

static bool think_as_veteran(void *memory, const ty_question *question, ty_action *answers) {
    veteran_memory *self = memory;
    const ty_level *level = question->level;
    const botmod_state *state = botmod_state_of(question->state);
    self->expected.base.rng = state->base.rng;
    const bool on_plan =
        state->built && self->next_move < self->plan.length &&
        ty_state_hash(level, &self->expected.base) == ty_state_hash(level, &state->base);
    if (!on_plan && !prepare(self, botmod_level_of(level), state, question->slice == 0))
        return false;
    if (!state->built) {
        answers->slots[0] = self->best_build;
    } else if (self->next_move < self->plan.length) {
        ty_turn turn;
        answers->slots[0] = self->plan.moves[self->next_move++];
        ty_turn_of(&turn, 0, answers->slots[0]);
        self->expected = *state;
        ty_step(level, &self->expected.base, &turn, NULL);
    } else {
        return think_as_rookie(NULL, question, answers);
    }
    return true;
}

static const ty_strategy rookie = {"rookie", "heads straight for the nearest person, on wheels",
                                   .think = think_as_rookie};
static const ty_strategy veteran = {
    "veteran", "takes the cheapest path to the next stop, with the build that suits that", create,
    destroy, think_as_veteran};

const ty_strategy *const ty_botmod_bots[] = {&rookie, &veteran, &ty_solver_strategy, NULL};
