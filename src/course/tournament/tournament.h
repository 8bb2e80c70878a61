/* A tournament: who has entered, which games they must play, and playing those not yet stored. */
#ifndef TY_COURSE_TOURNAMENT_TOURNAMENT_H
#define TY_COURSE_TOURNAMENT_TOURNAMENT_H

#include "course/intake/class.h"
#include "course/tournament/record.h"

enum {
    TY_MAX_FIXED_BOTS = 32,
    TY_MAX_ENTRANTS = TY_MAX_SUBMISSIONS + TY_MAX_FIXED_BOTS,
    TY_MAX_TOURNAMENT_LEVELS = 256,
    TY_ENTRANT_NAME_SIZE = TY_SUBMISSION_NAME_SIZE
};

typedef struct ty_tournament_setup {
    const char *submissions; /* a folder, or a zip of one */
    const ty_level *const *levels;
    int level_count;
    int seeds;                /* for each level; in a team game each is played from both sides */
    const uint64_t *master;   /* NULL for the one in the results file, or else a fresh one */
    const char *const *fixed; /* NULL-ended: a gauntlet's opponents; none for a round robin */
    ty_limits limits;
    const ty_sandbox *sandbox;
    int jobs;
    /* Optional. It is called from any thread, but only from one at a time. */
    void (*progress)(void *context, const char *task, double done, double total);
    void *context;
} ty_tournament_setup;

typedef struct ty_entrant {
    int64_t id;
    uint64_t lot; /* its place in the order of play */
    char name[TY_ENTRANT_NAME_SIZE];
    char hash[TY_DIGEST_SIZE];
    const ty_submission *submission; /* NULL for a fixed bot */
    ty_text path;
    bool fixed;
    ty_contender contender;
    ty_text problem, detail; /* why it can't play, in a line and in full; empty if it can */
} ty_entrant;

typedef struct ty_level_and_seed {
    int64_t id;
    const ty_level *level;
    uint64_t seed;
} ty_level_and_seed;

typedef struct ty_tournament {
    ty_tournament_setup setup;
    ty_database *store;
    const ty_game *game;
    uint64_t master, alias_key;
    char identity[TY_IDENTITY_SIZE];
    ty_class students;
    ty_entrant *entrants;
    int entrant_count;
    ty_level_and_seed *boards;
    int board_count;
    int64_t cached, played; /* of this tournament's games */
} ty_tournament;

/* Builds and tries out the submissions, and makes them and the boards the ones that count in the
 * results file. A broken submission is no error. Close it either way. */
bool ty_tournament_open(ty_tournament *tournament, const ty_tournament_setup *setup,
                        ty_database *store, ty_error *error);
/* Plays the games that aren't stored, committing each one. */
bool ty_tournament_play(ty_tournament *tournament, ty_error *error);
void ty_tournament_close(ty_tournament *tournament);

/* The games that are still to play. Start it as {0}. */
typedef struct ty_pairing {
    int64_t position;
    const ty_level_and_seed *board;
    const ty_entrant *entrants[2]; /* a solo game has no second */
    ty_ticket ticket;
} ty_pairing;

bool ty_next_pairing(const ty_tournament *tournament, ty_pairing *pairing);

/* The steps of ty_tournament_open. The first finds and builds the entrants; the second plays each
 * one's trial games, which show whether it starts and whom it plays like. */
bool ty_entrants_enter(ty_tournament *tournament, ty_error *error);
bool ty_entrants_try(ty_tournament *tournament, ty_error *error);
void ty_tournament_progress(const ty_tournament *tournament, const char *task, double done,
                            double total);

#endif
