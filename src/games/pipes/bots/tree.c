#include "games/pipes/bots/tree.h"

#include "games/pipes/bots/bots.h"

enum { DEEPEST = 32 };

struct pipes_tree {
    /* Pumps never break in the search. To imagine one particular break would be to plan for it. */
    pipes_level level;
    pipes_valuer *value;
    void *judge;
    int64_t curiosity;
    pipes_state *root, *leaf, *after_one, *after_two;
    int room, count;
    pipes_node nodes[];
};

void ty_pipes_tree_free(pipes_tree *tree) {
    if (tree)
        free(tree->root);
    free(tree);
}

pipes_tree *ty_pipes_tree_new(const ty_level *level, pipes_valuer *value, void *judge,
                              int64_t curiosity, int room) {
    pipes_tree *tree = malloc(sizeof *tree + (size_t)room * sizeof(pipes_node));
    char *states = malloc(4 * level->state_size);
    if (!tree || !states) {
        free(tree);
        free(states);
        return NULL;
    }
    *tree = (pipes_tree){*pipes_level_of(level), value, judge, curiosity, .room = room};
    tree->level.base.options[PIPES_BREAK_PERCENT] = 0;
    tree->root = (pipes_state *)states;
    tree->leaf = (pipes_state *)(states + level->state_size);
    tree->after_one = (pipes_state *)(states + 2 * level->state_size);
    tree->after_two = (pipes_state *)(states + 3 * level->state_size);
    return tree;
}

void ty_pipes_tree_plant(pipes_tree *tree, const pipes_state *state, uint64_t seed) {
    ty_state_copy(&tree->level.base, &tree->root->base, &state->base);
    ty_state_redact(&tree->root->base, seed);
    tree->nodes[0] = (pipes_node){.visits = 1};
    tree->count = 1;
}

/* 1 if whoever is to move wants the plumbers to lead, and else -1. */
static int sign_at(const pipes_tree *tree, const pipes_state *state) {
    return tree->level.base.seats[state->seat].team == PIPES_PLUMBERS ? 1 : -1;
}

static int64_t mean_of(const pipes_node *node) { return node->total / node->visits; }

static int square_root(int number) {
    int root = 1;
    while ((root + 1) * (root + 1) <= number)
        root++;
    return root;
}

/* The child with the best mean, after a bonus for those that have had few of the visits. */
static pipes_node *most_promising(pipes_tree *tree, const pipes_node *parent, int sign) {
    const int64_t bonus = tree->curiosity * square_root(parent->visits);
    pipes_node *children = &tree->nodes[parent->first_child], *best = children;
    int64_t highest = INT64_MIN;
    for (pipes_node *child = children; child < children + parent->child_count; child++) {
        const int64_t promise = (sign * child->total + bonus) / child->visits;
        if (promise > highest) {
            best = child;
            highest = promise;
        }
    }
    return best;
}

static void add_child(pipes_tree *tree, pipes_node *parent, ty_move first, ty_move second,
                      const pipes_state *outcome) {
    parent->child_count++;
    tree->nodes[tree->count++] =
        (pipes_node){{first, second}, .visits = 1, .total = tree->value(tree->judge, outcome)};
}

static void play_on_a_copy(const pipes_tree *tree, pipes_state *copy, const pipes_state *state,
                           ty_move move) {
    ty_state_copy(&tree->level.base, &copy->base, &state->base);
    pipes_play(&tree->level.base, copy, move);
}

/* Adds at least one child that begins with this move, and at most `most`. */
static void add_pairs(pipes_tree *tree, pipes_node *parent, ty_move first, int most) {
    const pipes_state *between = tree->after_one;
    play_on_a_copy(tree, tree->after_one, tree->leaf, first);
    ty_move seconds[PIPES_MAX_CHOICES];
    const bool goes_on = between->seat == tree->leaf->seat && between->base.result == TY_PLAYING;
    const int count =
        goes_on ? ty_pipes_sensible_moves(&tree->level.base, between, PIPES_BUILD, seconds) : 0;
    int added = 0;
    for (int i = 0; i < count && added < most; i++) {
        if (ty_pipes_undoes(tree->leaf, first, seconds[i]))
            continue;
        play_on_a_copy(tree, tree->after_two, between, seconds[i]);
        add_child(tree, parent, first, seconds[i], tree->after_two);
        added++;
    }
    if (added == 0)
        add_child(tree, parent, first, NO_MOVE, between);
}

/* Returns the value of the best child, for whoever is to move. */
static int64_t expand(pipes_tree *tree, pipes_node *node) {
    ty_move firsts[PIPES_MAX_CHOICES];
    const int count = ty_min(
        MOST_BRANCHES, ty_pipes_sensible_moves(&tree->level.base, tree->leaf, PIPES_BUILD, firsts));
    node->first_child = tree->count;
    /* At a crowded junction, a place is kept for each of the later first moves. */
    for (int i = 0; i < count; i++)
        add_pairs(tree, node, firsts[i], MOST_BRANCHES - node->child_count - (count - i - 1));
    return most_promising(tree, node, sign_at(tree, tree->leaf))->total;
}

int ty_pipes_tree_grow(pipes_tree *tree) {
    if (tree->count + MOST_BRANCHES > tree->room)
        return 0;
    const ty_level *level = &tree->level.base;
    ty_state_copy(level, &tree->leaf->base, &tree->root->base);
    pipes_node *path[DEEPEST + 1] = {tree->nodes}, *node = tree->nodes;
    int depth = 0;
    while (node->child_count > 0) {
        node = path[++depth] = most_promising(tree, node, sign_at(tree, tree->leaf));
        for (int i = 0; i < 2 && node->moves[i] != NO_MOVE; i++)
            pipes_play(level, tree->leaf, node->moves[i]);
    }
    const bool is_last = depth == DEEPEST || tree->leaf->base.result != TY_PLAYING;
    const int64_t value = is_last ? mean_of(node) : expand(tree, node);
    for (int i = 0; i <= depth; i++) {
        path[i]->visits++;
        path[i]->total += value;
    }
    return ty_max(1, node->child_count);
}

const pipes_node *ty_pipes_tree_choices(const pipes_tree *tree, int *count) {
    *count = tree->nodes[0].child_count;
    return &tree->nodes[tree->nodes[0].first_child];
}

/* The most visited, and of those the one with the best mean. */
const pipes_node *ty_pipes_tree_best(const pipes_tree *tree) {
    const int sign = sign_at(tree, tree->root);
    int count;
    const pipes_node *choices = ty_pipes_tree_choices(tree, &count), *best = choices;
    for (const pipes_node *choice = choices; choice < choices + count; choice++)
        if (choice->visits != best->visits ? choice->visits > best->visits
                                           : sign * choice->total > sign * best->total)
            best = choice;
    return best;
}
