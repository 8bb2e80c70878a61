#include "tileyard/solve.h"

#include "tileyard/bot.h"

static bool copy_solution(ty_solution *copy, const ty_solution *solution) {
    const size_t bytes = (size_t)solution->length * sizeof *solution->moves;
    *copy = *solution;
    copy->moves = malloc(bytes + sizeof *copy->moves);
    if (copy->moves && bytes > 0)
        memcpy(copy->moves, solution->moves, bytes);
    return copy->moves != NULL;
}

bool ty_solve(const ty_level *level, const ty_state *state, ty_solution *solution,
              ty_error *error) {
    const ty_solver *solver = level->game->solver;
    *solution = (ty_solution){0};
    if (!solver)
        return ty_reject(error, 0, "%s has no solver", level->game->name);
    if (state->result != TY_PLAYING)
        return ty_reject(error, 0, "the game is over, so there is nothing to solve");
    void *search = solver->create(level, state);
    if (!search)
        return ty_out_of_memory(error);
    int progress = 0;
    while (progress >= 0 && progress < TY_SOLVED)
        progress = solver->work(search);
    const bool ok = progress == TY_SOLVED && copy_solution(solution, solver->solution(search));
    solver->destroy(search);
    return ok || ty_out_of_memory(error);
}

/* The master keeps its plan for as long as the game goes as the plan expects. */
typedef struct planner {
    const ty_solver *solver;
    void *search;
    bool solved;
    int next_move;
    ty_state *expected;
} planner;

static void *create_planner(const ty_level *level) {
    planner *self = calloc(1, sizeof *self);
    ty_state *expected = calloc(1, level->state_size);
    if (!self || !expected) {
        free(self);
        free(expected);
        return NULL;
    }
    *self = (planner){.solver = level->game->solver, .expected = expected};
    return self;
}

static void forget_plan(planner *self) {
    if (self->search)
        self->solver->destroy(self->search);
    *self = (planner){.solver = self->solver, .expected = self->expected};
}

static void destroy_planner(void *memory) {
    planner *self = memory;
    forget_plan(self);
    free(self->expected);
    free(self);
}

static bool follow_plan(void *memory, const ty_question *question, ty_action *answers) {
    planner *self = memory;
    const ty_level *level = question->level;
    self->expected->rng = question->state->rng;
    if (!self->search ||
        ty_state_hash(level, self->expected) != ty_state_hash(level, question->state)) {
        forget_plan(self);
        ty_state_copy(level, self->expected, question->state);
        self->search = self->solver->create(level, question->state);
    }
    if (self->search && !self->solved) {
        const int progress = self->solver->work(self->search);
        if (progress >= 0 && progress < TY_SOLVED)
            return false;
        self->solved = true;
    }
    const ty_solution *plan = self->search ? self->solver->solution(self->search) : NULL;
    if (plan && self->next_move < plan->length)
        answers[0].slots[0] = plan->moves[self->next_move++];
    else
        answers[0] = ty_random_action(level, question->state, 0, question->rng);
    ty_turn turn;
    ty_turn_of(&turn, 0, answers[0].slots[0]);
    ty_step(level, self->expected, &turn, NULL);
    return true;
}

const ty_strategy ty_solver_strategy = {
    .name = "master",
    .summary = "plays the solver's plan",
    .create = create_planner,
    .destroy = destroy_planner,
    .think = follow_plan,
};
