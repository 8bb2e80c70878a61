/* Bots that exist only to show what the champions' learning is worth. */
#ifndef BENCH_DUEL_BOTS_H
#define BENCH_DUEL_BOTS_H

#include "games/ctf/bots/bots.h"
#include "games/pipes/bots/bots.h"
#include "games/pipes/bots/tree.h"

static void *create_patient_ctf_master(const ty_level *level) {
    enum { ROUND_SIZE = 24 }; /* it then takes about as long as the champion */
    return ty_ctf_new_master(level, ROUND_SIZE);
}

static void *create_patient_pipes_master(const ty_level *level) {
    enum { ROUND_SIZE = 48 }; /* it then takes about as long as the champion */
    return ty_pipes_new_master(level, PIPES_BUILD, ROUND_SIZE);
}

/* Pipes' champion's search, with the master's forecast in the place of the networks. That is
 * quicker, so it judges many more positions in the same time. */
enum { UNLEARNED_POSITIONS = 8500, UNLEARNED_CURIOSITY = 400 };

typedef struct unlearned {
    pipes_position position;
    pipes_analysis analysis;
    pipes_tree *tree;
    pipes_state *copy;
    pipes_follow_up follow_up;
} unlearned;

static int64_t forecast(void *memory, const pipes_state *state) {
    unlearned *self = memory;
    ty_pipes_plan_lines(&self->analysis, state);
    self->position.state = state;
    return ty_pipes_guess_lead(&self->position);
}

static void destroy_unlearned(void *memory) {
    unlearned *self = memory;
    ty_pipes_tree_free(self->tree);
    free(self->copy);
    free(self);
}

static void *create_unlearned(const ty_level *level) {
    unlearned *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->position = (pipes_position){level, .analysis = &self->analysis};
    self->tree =
        ty_pipes_tree_new(level, forecast, self, UNLEARNED_CURIOSITY, 2 * UNLEARNED_POSITIONS);
    self->copy = malloc(level->state_size);
    self->follow_up.move = NO_MOVE;
    if (self->tree && self->copy)
        return self;
    destroy_unlearned(self);
    return NULL;
}

static bool think_unlearned(void *memory, const ty_question *question, ty_action *answers) {
    unlearned *self = memory;
    if (ty_pipes_follow_up(&self->follow_up, question, answers))
        return true;
    const uint64_t seed = ty_rng_next(question->rng);
    ty_pipes_tree_plant(self->tree, pipes_state_of(question->state), seed);
    for (int judged = 0; judged < UNLEARNED_POSITIONS;)
        judged += ty_pipes_tree_grow(self->tree);
    ty_state_copy(question->level, &self->copy->base, question->state);
    ty_state_redact(&self->copy->base, seed);
    self->follow_up =
        ty_pipes_commit(question, ty_pipes_tree_best(self->tree)->moves, self->copy, answers);
    return true;
}

/* One without a `think` if there is none of that name. */
static ty_strategy comparison_bot(const ty_game *game, const char *name) {
    if (game == &ty_ctf_game && strcmp(name, "patient-master") == 0)
        return (ty_strategy){name, "", create_patient_ctf_master, ty_ctf_master.destroy,
                             ty_ctf_master.think};
    if (game == &ty_pipes_game && strcmp(name, "patient-master") == 0)
        return (ty_strategy){name, "", create_patient_pipes_master, ty_pipes_master.destroy,
                             ty_pipes_master.think};
    if (game == &ty_pipes_game && strcmp(name, "unlearned") == 0)
        return (ty_strategy){name, "", create_unlearned, destroy_unlearned, think_unlearned};
    return (ty_strategy){0};
}

#endif
