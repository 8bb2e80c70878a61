/* A search tree over pairs of moves, which for the usual rules are whole turns. It grows one
 * position at a time, so a caller can stop whenever it likes. This is Monte Carlo tree search with
 * a judge of positions in the place of random games. */
#ifndef TY_GAMES_PIPES_BOTS_TREE_H
#define TY_GAMES_PIPES_BOTS_TREE_H

#include "games/pipes/pipes.h"

enum { MOST_BRANCHES = 96 };

typedef struct pipes_node {
    ty_move moves[2]; /* that lead here; the second may be NO_MOVE */
    int first_child, child_count;
    int visits;
    int64_t total; /* of the plumbers' final lead, as judged on each visit */
} pipes_node;

/* The plumbers' expected final lead, in any unit. */
typedef int64_t pipes_valuer(void *judge, const pipes_state *state);

typedef struct pipes_tree pipes_tree;

/* NULL if memory ran out. A move whose value is less than the best by `curiosity` still gets a few
 * visits. `room` is the most nodes, and more than MOST_BRANCHES. */
pipes_tree *ty_pipes_tree_new(const ty_level *level, pipes_valuer *value, void *judge,
                              int64_t curiosity, int room);
void ty_pipes_tree_free(pipes_tree *tree);

/* Starts afresh from a game that is still going on. `seed` decides any imagined chance. */
void ty_pipes_tree_plant(pipes_tree *tree, const pipes_state *state, uint64_t seed);
/* Follows the most promising moves to a new position, and judges each way to go on from it.
 * Returns how many positions that was, or 0 if the tree is full. */
int ty_pipes_tree_grow(pipes_tree *tree);

/* Once it has grown: the ways to play from the start, and the best of them. */
const pipes_node *ty_pipes_tree_choices(const pipes_tree *tree, int *count);
const pipes_node *ty_pipes_tree_best(const pipes_tree *tree);

#endif
