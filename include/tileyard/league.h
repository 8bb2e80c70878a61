/* Many games between a learner and a league of opponents, for training a policy (policy.h).
 *
 * Unlike a batch, a league shows features, so its levels may differ in their teams and options.
 * The learner plays one team of each game, drawn for each episode. Its arrays have a *row* for each
 * seat of that team in a simultaneous game, and else one for whichever of its seats is to act. */
#ifndef TILEYARD_LEAGUE_H
#define TILEYARD_LEAGUE_H

#include "tileyard/policy.h"

typedef struct ty_league_settings {
    int games;
    int step_limit; /* of the learner's steps in an episode; 0 for the referee's */
    uint64_t seed;
} ty_league_settings;

/* The caller's arrays, each with an entry for every row. */
typedef struct ty_league_rows {
    int8_t *features; /* the game's `count` of them */
    bool *masks;      /* which picks are legal */
    float *rewards;   /* the change in the team's progress */
    bool *ended;      /* an episode ended, and the features are the next one's */
    int8_t *outcomes; /* of that episode: 1 for a win, -1 for a loss, else 0 */
} ty_league_rows;

typedef struct ty_league ty_league;

/* Game i starts on level i, counting round. Every so many episodes it moves to another with as
 * many seats. The levels must outlive the league. NULL, with the reason, if it can't be made. */
ty_league *ty_league_new(const ty_level *const *levels, int level_count,
                         ty_league_settings settings, ty_error *error);
void ty_league_free(ty_league *league);
/* A game's rows end where the next one's begin, so the one past the last gives their number. */
int ty_league_first_row(const ty_league *league, int game);

/* Seats another opponent in a game at once. The strategy must last until it is replaced in turn.
 * The first is `random`. Here and below, false means that memory ran out, and the league can then
 * only be freed. */
bool ty_league_set_opponent(ty_league *league, int game, const ty_strategy *opponent);
/* Starts a new episode in every game, and writes the features and masks. With `once`, a game that
 * ends stays ended: later steps write only its `ended` and its outcome again. */
bool ty_league_start(ty_league *league, bool once, const ty_league_rows *rows);
/* Plays on until it is the learner's turn again. For each row, `picks` has a number for each slot
 * that has picks. An illegal one stands for the slot's first legal pick. */
bool ty_league_step(ty_league *league, const int64_t *picks, const ty_league_rows *rows);

#endif
