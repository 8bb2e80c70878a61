#include "course/tournament/pairing.h"

#include <math.h>

#include "course/tournament/rating.h"

/* What a meeting is worth. A game tells the most when it could go either way. Meeting the same bot
 * again tells less, since one style may simply suit another, and so does a bot that has already had
 * more than its share of the games. */
static double worth(const ty_candidates *candidates, int own, int other) {
    const ty_rated_bot *a = &candidates->bots[own], *b = &candidates->bots[other];
    const double chance = ty_score_of_elo(a->elo - b->elo);
    const int meetings = candidates->met[own * candidates->count + other] / 2;
    const int lead = (b->games - a->games) / 2;
    return own == other ? 0 : pow(chance * (1 - chance), 2) / (1 + meetings) / (1 + lead);
}

/* Each bot's chance is in proportion to its worth. Always taking the best would trust the early
 * ratings too much, and in simulations it ranks a close class worse than random pairs do. */
static int draw_opponent(ty_candidates *candidates, int own) {
    enum { STEPS = 1 << 30 };
    double total = 0;
    for (int i = 0; i < candidates->count; i++)
        total += worth(candidates, own, i);
    double rest = total * ty_rng_below(&candidates->rng, STEPS) / STEPS;
    int other = -1;
    for (int i = 0; i < candidates->count && rest >= 0; i++)
        if (i != own) {
            other = i;
            rest -= worth(candidates, own, i);
        }
    return other;
}

void ty_choose_pair(ty_candidates *candidates, int pair[2]) {
    const int count = candidates->count;
    int own = 0;
    for (int i = 1; i < count; i++)
        if (candidates->bots[i].games < candidates->bots[own].games)
            own = i;
    const int other = draw_opponent(candidates, own);
    candidates->bots[own].games += 2;
    candidates->bots[other].games += 2;
    candidates->met[own * count + other] += 2;
    candidates->met[other * count + own] += 2;
    pair[0] = own;
    pair[1] = other;
}

/* Early games change the ratings the most, so the batches start at one meeting each and grow. */
int64_t ty_games_between_ratings(int bots, int64_t games_so_far) {
    enum { GROWTH = 4 };
    const int64_t games = games_so_far / GROWTH > bots ? games_so_far / GROWTH : bots;
    return games + games % 2;
}
