/* Picks the best of some noisy candidates on a fixed budget, by successive halving: all of them
 * run the same trials, the worse half drops out, and the rest share the next round's trials. The
 * caller plays each trial, so it can stop between any two. */
#ifndef TY_ENGINE_HALVING_H
#define TY_ENGINE_HALVING_H

#include <stdbool.h>
#include <stdint.h>

enum { TY_MAX_CANDIDATES = 96 };

typedef struct ty_candidate {
    int number;
    int64_t total;
} ty_candidate;

typedef struct ty_halving {
    ty_candidate candidates[TY_MAX_CANDIDATES];
    int remaining;   /* how many are still in */
    int round_size;  /* trials in a round, over all its candidates */
    int first_trial; /* of this round */
    int played;      /* in this round */
} ty_halving;

/* Enters candidates 0 to count - 1, at most TY_MAX_CANDIDATES. Each gets at least one trial a
 * round.
 */
void ty_halving_start(ty_halving *halving, int count, int round_size);
static inline bool ty_halving_over(const ty_halving *halving) { return halving->remaining <= 1; }

/* Which candidate is next, and in which trial. Give everyone the same luck in trials of the same
 * number. */
int ty_halving_candidate(const ty_halving *halving);
int ty_halving_trial(const ty_halving *halving);
/* The score of that run; higher is better. */
void ty_halving_record(ty_halving *halving, int64_t score);

/* Once it is over. Of equals, the lower number wins. */
static inline int ty_halving_best(const ty_halving *halving) {
    return halving->candidates[0].number;
}

#endif
