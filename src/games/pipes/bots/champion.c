/* The champion: a tree search (tree.h) whose positions are judged by trained networks (judge.h). */
#include "games/pipes/bots/bots.h"
#include "games/pipes/bots/judge.h"
#include "games/pipes/bots/tree.h"

/* Work is counted in the rows that the networks are given, so a large level takes no longer. */
enum { ROWS_A_DECISION = 5000, ROWS_A_SLICE = 2500, FEWEST_ROWS = 2 * PIPES_MIN_TEAM };
enum { CURIOSITY = TY_NETWORK_ONE / 2 }; /* in usual pipefuls */

typedef struct champion {
    ty_network *of_lines, *of_players;
    pipes_judge judge;
    pipes_tree *tree;
    pipes_follow_up follow_up;
    pipes_state *copy;
    uint64_t seed; /* of the chance imagined for this question */
    int rows;      /* judged for this question */
    int costliest; /* the most rows that one growth of the tree has taken */
} champion;

static void destroy(void *memory) {
    champion *self = memory;
    ty_network_free(self->of_lines);
    ty_network_free(self->of_players);
    ty_pipes_tree_free(self->tree);
    free(self->copy);
    free(self);
}

static void *create(const ty_level *level) {
    champion *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    self->of_lines = ty_network_shipped("pipes-lines.weights");
    self->of_players = ty_network_shipped("pipes-players.weights");
    ty_pipes_judge_start(&self->judge, level, self->of_lines, self->of_players);
    self->tree = ty_pipes_tree_new(level, ty_pipes_judge, &self->judge,
                                   (int64_t)CURIOSITY * self->judge.usual_capacity,
                                   ROWS_A_DECISION / FEWEST_ROWS + 2 * MOST_BRANCHES);
    self->follow_up = (pipes_follow_up){NO_MOVE};
    self->copy = malloc(level->state_size);
    if (!self->of_lines || !self->of_players || !self->tree || !self->copy) {
        destroy(self);
        return NULL;
    }
    return self;
}

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    champion *self = memory;
    const pipes_state *state = pipes_state_of(question->state);
    if (question->slice == 0) {
        if (ty_pipes_follow_up(&self->follow_up, question, answers))
            return true;
        self->seed = ty_rng_next(question->rng);
        ty_pipes_tree_plant(self->tree, state, self->seed);
        self->rows = self->costliest = 0;
    }
    const int pause = self->rows + ROWS_A_SLICE;
    while (self->rows + self->costliest < ROWS_A_DECISION) {
        if (self->rows >= pause)
            return false;
        const int judged = ty_pipes_tree_grow(self->tree);
        const int rows_each = self->judge.features.line_count + question->level->seat_count;
        const int cost = judged > 0 ? judged * rows_each : ROWS_A_DECISION;
        self->rows += cost;
        self->costliest = ty_max(self->costliest, cost);
    }
    ty_state_copy(question->level, &self->copy->base, question->state);
    ty_state_redact(&self->copy->base, self->seed);
    self->follow_up =
        ty_pipes_commit(question, ty_pipes_tree_best(self->tree)->moves, self->copy, answers);
    return true;
}

const ty_strategy ty_pipes_champion = {
    "champion", "searches ahead, with a judgement learned from playing itself",
    create,     destroy,
    think,      .is_trained = true};
