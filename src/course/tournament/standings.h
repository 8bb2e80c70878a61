/* The standings, worked out afresh from the games in a results file. */
#ifndef TY_COURSE_TOURNAMENT_STANDINGS_H
#define TY_COURSE_TOURNAMENT_STANDINGS_H

#include "course/tournament/bracket.h"
#include "course/tournament/marks.h"
#include "course/tournament/rating.h"
#include "course/tournament/setup.h"

enum { TY_ALIAS_SIZE = 40, TY_ROUND_NAME_SIZE = 64 };

/* How an entrant ended one round of a season. */
typedef struct ty_round_result {
    int64_t bot; /* the version; 0 if it handed in nothing */
    bool rated;  /* else it couldn't play, or the round was never finished */
    bool marked;
    int rank;
    double elo, score, mark;
} ty_round_result;

typedef struct ty_standing {
    int64_t id;
    uint64_t lot; /* settles ties wherever names must not */
    int rank;     /* from 1, shared by equals; 0 for a bot that couldn't play, or a fixed one */
    char identity[TY_SUBMISSION_NAME_SIZE], name[TY_SUBMISSION_NAME_SIZE];
    char site_id[TY_SITE_ID_SIZE];
    char alias[TY_ALIAS_SIZE];
    char shown[TY_SUBMISSION_NAME_SIZE]; /* the alias in anonymous standings, else the name */
    bool fixed, late, is_starter;
    double weight;
    ty_text authors, problem, detail; /* as in ty_submission */
    ty_text newer_problem;            /* as in ty_entrant; `detail` is then about the newer one */
    ty_text flags;                    /* whom it plays like, by real names; else empty */
    int games, wins, draws, losses, faults, forfeits;
    /* A team game is worth 1, a draw half; a solo win is worth the optimum over its cost. */
    double points;
    double score, score_margin; /* the points a game, and half of its 95% interval */
    ty_rating rating;           /* in a solo game, matching the optimum counts as a draw with it */
    ty_mark_estimate mark;      /* if the standings have marks; it rests on `sets` sets of games */
    int sets;
    ty_round_result *history; /* one for each round */
    long long strength;       /* what the table is sorted by */
} ty_standing;

typedef struct ty_tally {
    double points;
    int games;
} ty_tally;

typedef struct ty_round_name {
    char text[TY_ROUND_NAME_SIZE];
} ty_round_name;

typedef struct ty_standings {
    const ty_game *game;
    uint64_t master;
    char conditions[256];
    int64_t games;    /* stored, with the starter's and the final's */
    int64_t unplayed; /* that are known of; marks may call for more */
    bool finished, gauntlet, has_marks, has_budget, anonymous;
    int count, ranked; /* the first `ranked` rows played, best first; the rest are broken */
    ty_standing *rows;
    int level_count;
    int64_t level_ids[TY_MAX_TOURNAMENT_LEVELS];
    char level_names[TY_MAX_TOURNAMENT_LEVELS][TY_NAME_SIZE];
    /* The cross table: a row for each ranked bot, and a column for each of them or, in a solo game,
     * for each level. */
    int columns;
    ty_tally *cells;
    ty_losses starter;
    ty_bracket bracket;
    int round_count, round; /* `round` is the index of the one that the rest is about */
    ty_round_name *rounds;
} ty_standings;

/* NULL with the reason. */
ty_standings *ty_standings_read(ty_database *store, bool anonymous, ty_error *error);
void ty_standings_free(ty_standings *standings);
/* The row of the bot with this id, or -1. */
int ty_standings_find(const ty_standings *standings, int64_t id);

#endif
