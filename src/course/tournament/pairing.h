/* Choosing who should play whom, when there are too few games for every pair. */
#ifndef TY_COURSE_TOURNAMENT_PAIRING_H
#define TY_COURSE_TOURNAMENT_PAIRING_H

#include "tileyard/random.h"

typedef struct ty_rated_bot {
    double elo;
    int games;
} ty_rated_bot;

typedef struct ty_candidates {
    int count;
    ty_rated_bot *bots; /* ties go to the earlier, so give them in a shuffled order */
    int *met;           /* met[i * count + j] is the games that bots i and j have had together */
    ty_rng rng;
} ty_candidates;

/* Picks the bot with the fewest games and an opponent for it, to play a game from each side, and
 * counts those games as had. */
void ty_choose_pair(ty_candidates *candidates, int pair[2]);
/* How many games to choose before rating the bots again. */
int64_t ty_games_between_ratings(int bots, int64_t games_so_far);

#endif
