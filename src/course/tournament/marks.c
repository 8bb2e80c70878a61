#include "course/tournament/marks.h"

#include <math.h>

#include "base/array.h"
#include "course/tournament/rating.h"

enum { FIRST_SEEDS = 10, FEWEST_SETS = 4 };
/* Below this share of lost points, a mark would need tens of thousands of games. */
static const double least_starter_loss = 0.15;

bool ty_losses_read(ty_database *store, int64_t bot, int levels, ty_losses *losses) {
    const int64_t games_a_set =
        (int64_t)2 * levels *
        ty_sql(store, "SELECT count(*) FROM bots WHERE entered AND fixed", "");
    sqlite3_stmt *query = ty_query(
        store,
        "SELECT number, count(*), round(sum(weight * (1 - outcome / 2.0)) / sum(weight), 9)"
        " FROM sides CROSS JOIN games ON games.id = game CROSS JOIN boards ON boards.id = board"
        " CROSS JOIN bots AS rival ON rival.id = first + second - bot"
        " WHERE bot = ? AND active AND entered AND fixed GROUP BY number ORDER BY number",
        "l", bot);
    bool ok = true;
    losses->count = 0;
    while (ty_next_row(store, query)) {
        if (sqlite3_column_int(query, 0) != losses->count ||
            sqlite3_column_int(query, 1) != games_a_set)
            continue;
        ok = ok &&
             TY_APPEND(losses->sets, losses->count, losses->room, sqlite3_column_double(query, 2));
    }
    return ok;
}

typedef struct average {
    double mean, variance; /* the variance is the mean's own */
} average;

/* A run of equal sets doesn't prove that the next will be equal too, so the spread starts as though
 * one pair of games had gone another way. */
static average average_of(const double *sets, int count, int levels) {
    double sum = 0, spread = 0.5 / levels / levels;
    for (int i = 0; i < count; i++)
        sum += sets[i];
    for (int i = 0; i < count; i++)
        spread += pow(sets[i] - sum / count, 2);
    return (average){sum / count, spread / (count - 1) / count};
}

double ty_mean_loss(const ty_losses *losses) {
    return losses->count > 1 ? average_of(losses->sets, losses->count, 1).mean : 0;
}

int ty_first_sets(int levels) {
    const int sets = (FIRST_SEEDS + levels - 1) / levels;
    return sets < FEWEST_SETS ? FEWEST_SETS : sets;
}

bool ty_starter_is_too_strong(const ty_losses *starter, int levels) {
    if (starter->count < FEWEST_SETS)
        return false;
    const average lost = average_of(starter->sets, starter->count, levels);
    return lost.mean + TY_INTERVAL_DEVIATIONS * sqrt(lost.variance) < least_starter_loss;
}

static double within_scale(double mark) { return fmin(100, fmax(0, mark)); }

ty_mark_estimate ty_estimate_mark(const ty_losses *own, const ty_losses *starter, int levels) {
    const int sets = own->count, first = ty_first_sets(levels);
    ty_mark_estimate estimate = {.high = 100, .sets_wanted = sets < first ? first : sets};
    if (sets < first || starter->count < TY_STARTER_SETS_EACH * sets)
        return estimate;
    const average lost = average_of(own->sets, sets, levels);
    const average zero = average_of(starter->sets, TY_STARTER_SETS_EACH * sets, levels);
    estimate.sets_wanted = 2 * sets;
    if (zero.mean < TY_INTERVAL_DEVIATIONS * sqrt(zero.variance))
        return estimate; /* the starter may lose nothing, for all we know */
    /* The error of a ratio, to first order. */
    const double ratio = lost.mean / zero.mean, mark = 100 * (1 - ratio);
    const double margin = 100 * TY_INTERVAL_DEVIATIONS *
                          sqrt(lost.variance + ratio * ratio * zero.variance) / zero.mean;
    estimate.mark = within_scale(mark);
    estimate.low = within_scale(mark - margin);
    estimate.high = within_scale(mark + margin);
    const double allowed = TY_MARK_MARGIN + fmax(0, -mark); /* below 0, only the top end matters */
    estimate.known = margin <= allowed;
    /* A margin shrinks at best in step with the games, so this never overshoots by much. Each step
     * adds a tenth at least, and at most doubles them. */
    const double growth = fmin(2, fmax(1.1, margin / allowed));
    estimate.sets_wanted = estimate.known ? sets : (int)ceil(sets * growth);
    return estimate;
}
