/* Picks the best of some noisy candidates on a fixed budget, by successive halving: all of them
 * run the same trials, the worse half drops out, and the rest share the next heat's trials. The
 * caller plays each trial, so it can stop between any two. */
#ifndef TY_ENGINE_RACE_H
#define TY_ENGINE_RACE_H

#include <stdbool.h>
#include <stdint.h>

enum { TY_MAX_ENTRANTS = 96 };

typedef struct ty_entrant {
    int number;
    int64_t total;
} ty_entrant;

typedef struct ty_race {
    ty_entrant entrants[TY_MAX_ENTRANTS];
    int running;     /* how many are still in */
    int heat_size;   /* trials in a heat, over all its entrants */
    int first_trial; /* of this heat */
    int played;      /* in this heat */
} ty_race;

/* Enters candidates 0 to count - 1, at most TY_MAX_ENTRANTS. Each gets at least one trial a heat.
 */
void ty_race_start(ty_race *race, int count, int heat_size);
static inline bool ty_race_over(const ty_race *race) { return race->running <= 1; }

/* Who runs next, and in which trial. Give everyone the same luck in trials of the same number. */
int ty_race_entrant(const ty_race *race);
int ty_race_trial(const ty_race *race);
/* The score of that run; higher is better. */
void ty_race_record(ty_race *race, int64_t score);

/* Once the race is over. Of equals, the lower number wins. */
static inline int ty_race_winner(const ty_race *race) { return race->entrants[0].number; }

#endif
