/* A lower bound on what a rescue still costs: what it would cost if the robot could drive past
 * people without picking them up. Then the order of its trips no longer matters, and all that is
 * left is to share the people out among them. */
#ifndef TY_GAMES_BOTMOD_TOOLS_BOUND_H
#define TY_GAMES_BOTMOD_TOOLS_BOUND_H

#include "games/botmod/tools/paths.h"

/* Up to this many people, a table has the best sharing of every set. It takes 4 bytes a set. */
enum { BOTMOD_TABLED_PEOPLE = 22 };

typedef struct botmod_bound {
    const botmod_paths *paths;
    int seats;
    /* The cheapest round trip for people a <= b <= c; a smaller party repeats its last one. */
    int32_t trips[BOTMOD_MAX_PEOPLE][BOTMOD_MAX_PEOPLE][BOTMOD_MAX_PEOPLE];
    int32_t *table;
    int done, needed; /* sets in the table, or else rounds of relaxation */
    /* Without a table: shares that no party's trip is cheaper than, in fractions of a unit. */
    int64_t shares[BOTMOD_MAX_PEOPLE], multipliers[BOTMOD_MAX_PEOPLE];
} botmod_bound;

/* Starts, or starts again, on a zeroed or used bound. False if memory ran out. */
bool ty_botmod_bound_begin(botmod_bound *bound, const botmod_paths *paths);
/* A slice of preparation. The bound can be used once `done` equals `needed`. */
void ty_botmod_bound_work(botmod_bound *bound);
int ty_botmod_bound_at(const botmod_bound *bound, botmod_position position);
void ty_botmod_bound_free(botmod_bound *bound);

#endif
