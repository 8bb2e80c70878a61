#include "course/tournament/rating.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ITERATIONS = 200, MAX_HALVINGS = 30 };
static const double elo_per_log_odds = 400 / M_LN10;
static const double tolerance = 1e-7;

double ty_elo_of_score(double score) { return elo_per_log_odds * log(score / (1 - score)); }

double ty_score_of_elo(double elo) { return 1 / (1 + exp(-elo / elo_per_log_odds)); }

/* Strengths are in log odds. */
typedef struct fit {
    int count;
    const double *points;
    double precision; /* of the prior */
    double *strength, *step, *trial, *matrix;
} fit;

static double log_posterior(const fit *model, const double *strength) {
    double sum = 0;
    for (int i = 0; i < model->count; i++) {
        sum -= model->precision * strength[i] * strength[i] / 2;
        for (int j = 0; j < model->count; j++)
            if (model->points[i * model->count + j] > 0)
                sum -= model->points[i * model->count + j] * log1p(exp(strength[j] - strength[i]));
    }
    return sum;
}

/* Puts the gradient in `step`, and the lower half of minus the Hessian in `matrix`. */
static void differentiate(fit *model) {
    const int n = model->count;
    for (int i = 0; i < n; i++) {
        model->step[i] = -model->precision * model->strength[i];
        model->matrix[i * n + i] = model->precision;
        for (int j = 0; j < i; j++) {
            const double won = model->points[i * n + j], games = won + model->points[j * n + i];
            const double expected = 1 / (1 + exp(model->strength[j] - model->strength[i]));
            const double weight = games * expected * (1 - expected);
            model->step[i] += won - games * expected;
            model->step[j] -= won - games * expected;
            model->matrix[i * n + i] += weight;
            model->matrix[j * n + j] += weight;
            model->matrix[i * n + j] = -weight;
        }
    }
}

static double dot(const double *a, const double *b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Cholesky: replaces the matrix with L, where L times its transpose is the matrix. */
static void factor(double *matrix, int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            const double rest = matrix[i * n + j] - dot(matrix + i * n, matrix + j * n, j);
            matrix[i * n + j] = i == j ? sqrt(rest) : rest / matrix[j * n + j];
        }
}

static void divide_by_factor(const double *lower, int n, double *vector) {
    for (int i = 0; i < n; i++)
        vector[i] = (vector[i] - dot(lower + i * n, vector, i)) / lower[i * n + i];
}

static void divide_by_transpose(const double *lower, int n, double *vector) {
    for (int i = n - 1; i >= 0; i--) {
        vector[i] /= lower[i * n + i];
        for (int j = 0; j < i; j++)
            vector[j] -= lower[i * n + j] * vector[i];
    }
}

/* One step of Newton's method, halved until it goes uphill. False at the top. */
static bool improve(fit *model) {
    const int n = model->count;
    differentiate(model);
    factor(model->matrix, n);
    divide_by_factor(model->matrix, n, model->step);
    divide_by_transpose(model->matrix, n, model->step);
    if (sqrt(dot(model->step, model->step, n)) < tolerance)
        return false;
    const double before = log_posterior(model, model->strength);
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        for (int i = 0; i < n; i++)
            model->trial[i] = model->strength[i] + ldexp(model->step[i], -halvings);
        if (log_posterior(model, model->trial) > before) {
            memcpy(model->strength, model->trial, n * sizeof *model->trial);
            return true;
        }
    }
    return false;
}

/* The variance of one strength less the average of all, by the curvature at the top. */
static double variance_of(fit *model, int bot) {
    const int n = model->count;
    for (int i = 0; i < n; i++)
        model->trial[i] = (i == bot) - 1.0 / n;
    divide_by_factor(model->matrix, n, model->trial);
    return dot(model->trial, model->trial, n);
}

bool ty_rate(int count, const double *points, ty_rating *ratings) {
    const size_t n = (size_t)count;
    double *memory = calloc(n * n + 3 * n + 1, sizeof *memory);
    if (!memory)
        return false;
    fit model = {.count = count,
                 .points = points,
                 .precision = pow(elo_per_log_odds / TY_PRIOR_ELO, 2),
                 .strength = memory,
                 .step = memory + n,
                 .trial = memory + 2 * n,
                 .matrix = memory + 3 * n};
    for (int i = 0; i < MAX_ITERATIONS && improve(&model); i++)
        ;
    for (int i = 0; i < count; i++) {
        const double elo = TY_AVERAGE_ELO + elo_per_log_odds * model.strength[i];
        const double margin =
            TY_INTERVAL_DEVIATIONS * elo_per_log_odds * sqrt(variance_of(&model, i));
        ratings[i] = (ty_rating){elo, elo - margin, elo + margin};
    }
    free(memory);
    return true;
}

typedef struct moments {
    double count, mean, variance;
} moments;

/* Each outcome starts with half a pair. Otherwise the first few pairs, if alike, would show no
 * variance and settle the test at once. */
static moments measure(const ty_sprt *test) {
    double count = 0, sum = 0, squares = 0;
    for (int outcome = 0; outcome < TY_PAIR_OUTCOMES; outcome++) {
        const double weight = test->pairs[outcome] + 0.5;
        const double score = (double)outcome / (TY_PAIR_OUTCOMES - 1);
        count += weight;
        sum += weight * score;
        squares += weight * score * score;
    }
    return (moments){count, sum / count, squares / count - pow(sum / count, 2)};
}

double ty_sprt_ratio(const ty_sprt *test) {
    const moments seen = measure(test);
    const double low = ty_score_of_elo(test->elo0), high = ty_score_of_elo(test->elo1);
    return seen.count * (high - low) * (2 * seen.mean - low - high) / (2 * seen.variance);
}

double ty_sprt_bound(const ty_sprt *test) { return log((1 - test->risk) / test->risk); }

/* A test stops when chance has carried it furthest, so an interval of the usual 1.96 deviations
 * would miss the truth one time in ten. */
ty_rating ty_sprt_lead(const ty_sprt *test) {
    const double deviations = 2.6, least_score = 0.001;
    const moments seen = measure(test);
    const double margin = deviations * sqrt(seen.variance / seen.count);
    const double lowest = fmin(least_score, seen.mean), highest = fmax(1 - least_score, seen.mean);
    return (ty_rating){ty_elo_of_score(seen.mean),
                       ty_elo_of_score(fmax(lowest, seen.mean - margin)),
                       ty_elo_of_score(fmin(highest, seen.mean + margin))};
}
