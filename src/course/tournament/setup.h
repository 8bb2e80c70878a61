/* A tournament's settings, and what it holds while it is open. */
#ifndef TY_COURSE_TOURNAMENT_SETUP_H
#define TY_COURSE_TOURNAMENT_SETUP_H

#include "course/intake/class.h"
#include "course/store/database.h"
#include "runner/referee.h"

enum { TY_MAX_FIXED_BOTS = 32, TY_MAX_TOURNAMENT_LEVELS = 256 };

/* One of a gauntlet's opponents. */
typedef struct ty_fixed_bot {
    const char *bot; /* a built-in bot's name, or a path */
    double weight;   /* in the marks; 0 in a plain gauntlet */
} ty_fixed_bot;

typedef struct ty_tournament_setup {
    ty_intake intake; /* the class; its sandbox, jobs and progress serve the games as well */
    const ty_level *const *levels;
    int level_count;
    int seeds;              /* for each level; in a team game each is played from both sides */
    const uint64_t *master; /* NULL for the one in the results file, or else a fresh one */
    ty_fixed_bot fixed[TY_MAX_FIXED_BOTS]; /* none for a round robin */
    int fixed_count;
    bool marks;        /* play on until every mark is known; `seeds` is then the least to play */
    int budget;        /* if not 0, play this many chosen games in place of every pair */
    const char *round; /* of a season, or NULL */
    bool final;        /* end with a knockout of the best eight */
    ty_limits limits;
} ty_tournament_setup;

typedef struct ty_entrant {
    ty_submission *submission; /* a fixed bot has one too, for its name and its files */
    ty_contender contender;    /* its program is the submission's */
    int64_t id, arrival;       /* from its row in `bots` */
    uint64_t lot;              /* its place in the order of play */
    bool fixed;                /* it is the organiser's, and no student's */
    double weight;
    bool is_starter;       /* a student handed in the starter untouched */
    ty_text newer_problem; /* if not empty, this version stands in for one with that problem */
} ty_entrant;

typedef struct ty_tournament {
    ty_tournament_setup setup;
    ty_database *store;
    const ty_game *game;
    uint64_t master;
    int64_t round; /* its row in `rounds`; 0 outside a season */
    ty_class students;
    ty_class fixed_bots;
    ty_entrant *entrants;
    int entrant_count;
    const ty_entrant *starter; /* the entrant that marks are measured against, or NULL */
    ty_text conditions;        /* all but the level, the seed and the bots that a result rests on */
    int64_t level_ids[TY_MAX_TOURNAMENT_LEVELS];
    bool planned_every_pair;
    int64_t played; /* in this run */
} ty_tournament;

static inline bool ty_can_play(const ty_entrant *entrant) {
    return entrant->submission->problem.length == 0;
}

static inline void ty_tournament_progress(const ty_tournament *tournament, const char *task,
                                          double done, double total) {
    const ty_intake *intake = &tournament->setup.intake;
    if (intake->progress)
        intake->progress(intake->context, task, done, total);
}

#endif
