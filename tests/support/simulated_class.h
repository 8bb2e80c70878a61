/* A class of known strengths, for measuring how well a budget of games ranks it. The tests and the
 * benchmarks share this. */
#ifndef TESTS_SUPPORT_SIMULATED_CLASS_H
#define TESTS_SUPPORT_SIMULATED_CLASS_H

#include <math.h>
#include <stdlib.h>

#include "course/tournament/pairing.h"
#include "course/tournament/rating.h"
#include "tileyard/random.h"

enum { SIMULATED_BOTS = 200 };

typedef struct simulated_class {
    ty_rng rng;
    double strengths[SIMULATED_BOTS]; /* in Elo */
    double points[SIMULATED_BOTS * SIMULATED_BOTS];
    int met[SIMULATED_BOTS * SIMULATED_BOTS];
    ty_rated_bot bots[SIMULATED_BOTS];
    ty_rating ratings[SIMULATED_BOTS];
} simulated_class;

static inline double simulated_chance(ty_rng *rng) {
    return (ty_rng_below(rng, 1 << 24) + 0.5) / (1 << 24);
}

static inline void simulate_meeting(simulated_class *bots, int a, int b) {
    for (int game = 0; game < 2; game++) {
        const double lead = bots->strengths[a] - bots->strengths[b];
        const bool won = simulated_chance(&bots->rng) < ty_score_of_elo(lead);
        bots->points[won ? a * SIMULATED_BOTS + b : b * SIMULATED_BOTS + a]++;
    }
}

/* Spearman's, between the strengths and the ratings. */
static inline double rank_correlation(const simulated_class *bots) {
    const double n = SIMULATED_BOTS;
    double squares = 0;
    for (int i = 0; i < SIMULATED_BOTS; i++) {
        int apart = 0;
        for (int j = 0; j < SIMULATED_BOTS; j++)
            apart += (bots->strengths[j] > bots->strengths[i]) -
                     (bots->ratings[j].elo > bots->ratings[i].elo);
        squares += apart * apart;
    }
    return 1 - 6 * squares / (n * (n * n - 1));
}

/* The rank correlation after `budget` games, between pairs that are `chosen` as a tournament
 * chooses them, or else drawn at random. Strengths are normal with that deviation. */
static inline double simulate_budget(uint64_t seed, double deviation, int budget, bool chosen) {
    simulated_class *bots = calloc(1, sizeof *bots);
    if (!bots)
        return 0;
    bots->rng = ty_rng_seeded(seed);
    for (int i = 0; i < SIMULATED_BOTS; i++) {
        const double radius = sqrt(-2 * log(simulated_chance(&bots->rng)));
        bots->strengths[i] = deviation * radius * cos(2 * M_PI * simulated_chance(&bots->rng));
    }
    ty_candidates candidates = {SIMULATED_BOTS, bots->bots, bots->met, ty_rng_seeded(~seed)};
    for (int64_t played = 0; played < budget;) {
        const int64_t end =
            chosen ? played + ty_games_between_ratings(SIMULATED_BOTS, played) : budget;
        for (; played < end && played < budget; played += 2) {
            int pair[2] = {(int)(played / 2 % SIMULATED_BOTS)};
            if (chosen)
                ty_choose_pair(&candidates, pair);
            else
                pair[1] =
                    (pair[0] + ty_rng_between(&bots->rng, 1, SIMULATED_BOTS - 1)) % SIMULATED_BOTS;
            simulate_meeting(bots, pair[0], pair[1]);
        }
        ty_rate(SIMULATED_BOTS, bots->points, bots->ratings);
        for (int i = 0; i < SIMULATED_BOTS; i++)
            bots->bots[i].elo = bots->ratings[i].elo;
    }
    const double correlation = rank_correlation(bots);
    free(bots);
    return correlation;
}

#endif
