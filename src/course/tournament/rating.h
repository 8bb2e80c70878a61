/* Elo ratings from a cross table, and a sequential test of one bot against another. */
#ifndef TY_COURSE_TOURNAMENT_RATING_H
#define TY_COURSE_TOURNAMENT_RATING_H

#include <stdbool.h>

enum {
    TY_AVERAGE_ELO = 1500,
    /* Before any game a rating is taken to be normal with this deviation, which is too wide to
     * matter except that it keeps an unbeaten bot's finite. */
    TY_PRIOR_ELO = 1000
};

/* A 95% interval reaches this many deviations to each side. */
#define TY_INTERVAL_DEVIATIONS 1.959963984540054

typedef struct ty_rating {
    double elo, low, high; /* with a 95% interval */
} ty_rating;

/* The Bradley-Terry fit. `points[i * count + j]` is what bot i took from bot j, a draw being half
 * each. The intervals are of the distance from the average. False if memory ran out. */
bool ty_rate(int count, const double *points, ty_rating *ratings);

/* The difference in Elo at which the stronger side's expected score is `score`, and the reverse. */
double ty_elo_of_score(double score);
double ty_score_of_elo(double elo);

enum { TY_PAIR_OUTCOMES = 5 };

/* A generalised sequential probability ratio test on pairs of games. Counting a side-swapped pair
 * as one result cancels the luck of the seed and the advantage of a side. */
typedef struct ty_sprt {
    double elo0, elo1;           /* the two hypotheses, the lower first */
    double risk;                 /* of each kind of wrong answer, such as 0.05 */
    int pairs[TY_PAIR_OUTCOMES]; /* by the half points that the first bot took in both games */
} ty_sprt;

/* The log of the likelihood ratio. At the bound elo1 is accepted, and at minus the bound elo0. */
double ty_sprt_ratio(const ty_sprt *test);
double ty_sprt_bound(const ty_sprt *test);
/* The first bot's lead. */
ty_rating ty_sprt_lead(const ty_sprt *test);

#endif
