/* Solvers for the solo games. They work in slices, from any position. */
#ifndef TILEYARD_SOLVE_H
#define TILEYARD_SOLVE_H

#include "tileyard/state.h"

enum { TY_MAX_OPENINGS = 16, TY_SOLVED = 100 };

typedef enum ty_outlook { TY_WINNABLE, TY_HOPELESS, TY_UNSURE } ty_outlook;

/* The best that can be done after one choice of first move, such as a robot's build. */
typedef struct ty_opening {
    ty_move move;
    char name[32];
    int cost; /* whatever the level's budget */
    bool proven;
    ty_outlook outlook;
} ty_opening;

typedef struct ty_solution {
    ty_outlook outlook;
    bool proven; /* no plan is cheaper than `cost` */
    int cost;    /* of the plan, from the position asked about */
    int bound;   /* no plan is cheaper than this */
    int length;  /* the plan wins if the outlook is TY_WINNABLE; else it may be empty */
    ty_move *moves;
    int opening_count;
    ty_opening openings[TY_MAX_OPENINGS];
} ty_solution;

typedef struct ty_solver {
    const char *unit;         /* what a cost counts: "moves", "power" */
    const char *openings_key; /* their name in JSON, or NULL if the game has none */
    /* What the steps so far have cost, in the same unit. */
    int (*spent)(const ty_level *level, const ty_state *state);
    /* Starts a search from a copy of an unfinished state. NULL if memory ran out. */
    void *(*create)(const ty_level *level, const ty_state *state);
    /* A few milliseconds of work. Returns how far along it is, TY_SOLVED when done, or -1 if memory
     * ran out. */
    int (*work)(void *search);
    /* The best found so far, owned by the search. */
    const ty_solution *(*solution)(void *search);
    void (*destroy)(void *search);
} ty_solver;

/* Solves in one go; release `solution->moves` with free(). */
bool ty_solve(const ty_level *level, const ty_state *state, ty_solution *solution, ty_error *error);

/* The `master` of any game with a solver: it plays the solver's plan. */
extern const struct ty_strategy ty_solver_strategy;

#endif
