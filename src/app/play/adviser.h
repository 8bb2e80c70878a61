/* Advice for the people playing: a solver's in the solo games, and `master`'s elsewhere.
 * It is all worked out in slices. */
#ifndef TY_APP_PLAY_ADVISER_H
#define TY_APP_PLAY_ADVISER_H

#include "tileyard/bot.h"
#include "tileyard/solve.h"

/* Destroys a search by the level's solver, if there is one, and leaves NULL. */
void ty_search_drop(const ty_level *level, void **search);

/* Start it as {.level = ...}. */
typedef struct ty_adviser {
    const ty_level *level;
    bool done;          /* with the current position */
    ty_outlook outlook; /* once done; TY_UNSURE without a solver */
    ty_turn advice;     /* once done; empty if there is none */
    int slices;         /* spent on the current position */

    void *search; /* a finished one stays for as long as the player keeps to its plan */
    int followed; /* moves of that plan */
    ty_bot *bots[2];
    ty_bot *thinking;
    ty_seats asked;
} ty_adviser;

/* The position has changed: by `turn`, or with NULL in some other way. */
void ty_adviser_move_on(ty_adviser *adviser, const ty_turn *turn);
/* One slice on the position, for those of `people` who may act. True once it is done. */
bool ty_adviser_work(ty_adviser *adviser, const ty_state *state, ty_seats people);
void ty_adviser_free(ty_adviser *adviser);

/* The least that a level can cost from its start. Start it as {0}. */
typedef struct ty_par {
    bool done, known, proven;
    int cost;
    void *search;
} ty_par;

/* One slice. True once it is done. */
bool ty_par_work(ty_par *par, const ty_level *level, uint64_t seed);
void ty_par_free(ty_par *par, const ty_level *level);
/* Whether the seed changes how a level starts, and so its par. */
bool ty_start_varies(const ty_level *level);
/* From 1 for any win, to 3 for one that costs no more than par. */
int ty_stars_for(int spent, int par);

#endif
