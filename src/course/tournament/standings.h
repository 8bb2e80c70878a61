/* The standings, always worked out afresh from the games in a results file. */
#ifndef TY_COURSE_TOURNAMENT_STANDINGS_H
#define TY_COURSE_TOURNAMENT_STANDINGS_H

#include "course/tournament/rating.h"
#include "course/tournament/tournament.h"

enum { TY_ALIAS_SIZE = 40 };

typedef struct ty_standing {
    int64_t id;
    int rank; /* from 1, shared by equals; 0 for a bot that couldn't play, or a fixed one */
    char name[TY_ENTRANT_NAME_SIZE];
    char alias[TY_ALIAS_SIZE];
    char shown[TY_ENTRANT_NAME_SIZE]; /* the alias in anonymous standings, else the name */
    bool fixed;
    ty_text problem, detail; /* as in ty_entrant */
    ty_text flags;           /* whom it plays like, by real names; else empty */
    int games, wins, draws, losses, faults, forfeits;
    /* A team game is worth 1, a draw half; a solo win is worth the optimum over its cost. */
    double points;
    double score, score_margin; /* the points a game, and half of its 95% interval */
    ty_rating rating;           /* in a solo game, matching the optimum counts as a draw with it */
} ty_standing;

typedef struct ty_tally {
    double points;
    int games;
} ty_tally;

typedef struct ty_standings {
    const ty_game *game;
    char seed[TY_IDENTITY_SIZE];
    char conditions[256];
    int64_t games, planned;
    bool gauntlet, anonymous;
    int count, ranked; /* the first `ranked` rows played, best first; the rest are broken */
    ty_standing *rows;
    int level_count;
    int64_t level_ids[TY_MAX_TOURNAMENT_LEVELS];
    char level_names[TY_MAX_TOURNAMENT_LEVELS][TY_NAME_SIZE];
    /* The cross table: a row for each ranked bot, and a column for each of them or, in a solo game,
     * for each level. */
    int columns;
    ty_tally *cells;
} ty_standings;

/* NULL with the reason. */
ty_standings *ty_standings_read(ty_database *store, bool anonymous, ty_error *error);
void ty_standings_free(ty_standings *standings);
/* The row of the bot with this id, or -1. */
int ty_standings_find(const ty_standings *standings, int64_t id);

/* Appends why a bot could not play, in one line and without its log. */
void ty_standing_reason(const ty_standing *row, ty_text *out);
/* Each appends: a table for a terminal, the members of an open JSON object, and a gradebook. */
void ty_standings_write_table(const ty_standings *standings, ty_text *out);
void ty_standings_write_json(const ty_standings *standings, ty_text *out);
void ty_standings_write_csv(const ty_standings *standings, ty_text *out);

#endif
