/* Built-in bots. They think in slices, so that a screen or a server never waits for one. */
#ifndef TILEYARD_BOT_H
#define TILEYARD_BOT_H

#include "tileyard/match.h"

typedef struct ty_question {
    const ty_level *level;
    const ty_state *state; /* redacted; any position, not only the one after the last answer */
    ty_seats seats;        /* acting seats of one team; the others may belong to anyone */
    ty_rng *rng;           /* the bot's own */
    int slice;             /* 0 on the first call for this question */
    const struct ty_strategy *strategy; /* the one that is asked */
} ty_question;

typedef struct ty_strategy {
    const char *name;
    const char *summary;
    /* Optional: memory for one game; NULL means that memory ran out. */
    void *(*create)(const ty_level *level);
    void (*destroy)(void *memory);
    /* Does a few milliseconds of work, counted in nodes so that it repeats exactly. Returns true
     * once `answers`, indexed by seat and zeroed at first, has a legal action for each seat. */
    bool (*think)(void *memory, const ty_question *question, ty_action *answers);
    /* Its answers depend on the question alone, so that one bot can serve many games of a level. */
    bool is_stateless;
    bool is_trained; /* its play comes from weights, and not from its source code alone */
} ty_strategy;

/* A game's strategies, `random` first; NULL past the last. */
const ty_strategy *ty_strategy_at(const ty_game *game, int index);
const ty_strategy *ty_strategy_find(const ty_game *game, const char *name, ty_error *error);
const ty_strategy *ty_strategy_strongest(const ty_game *game);
/* `master`, or in a game without one, the strongest. Use it wherever a strong bot must also be
 * quick: those above it may think for far longer. */
const ty_strategy *ty_strategy_master(const ty_game *game);

typedef struct ty_bot ty_bot;

/* NULL if memory ran out. The level must outlive the bot. */
ty_bot *ty_bot_new(const ty_level *level, const ty_strategy *strategy, uint64_t seed);
void ty_bot_free(ty_bot *bot);
/* Restarts its random numbers, as if it had been made with this seed. */
void ty_bot_reseed(ty_bot *bot, uint64_t seed);
/* Hands the bot a redacted copy of the state, dropping any earlier question. Of `seats`, all on
 * one team, those that may not act are ignored. */
void ty_bot_ask(ty_bot *bot, const ty_state *state, ty_seats seats);
/* One slice of thought. True once the answers are ready. */
bool ty_bot_work(ty_bot *bot);
ty_action ty_bot_answer(const ty_bot *bot, int seat);
/* Asks, works to the end, and adds the orders to `turn`. */
void ty_bot_decide(ty_bot *bot, const ty_state *state, ty_seats seats, ty_turn *turn);

/* Plays a new match to its result with one strategy a team (a solo game needs only the first).
 * The bots' seeds and the ranking of orders follow from the match's seed. */
bool ty_match_play_out(ty_match *match, const ty_strategy *const strategies[2], ty_error *error);
/* The streams that it uses, for other referees that want the same games. */
uint64_t ty_bot_seed(uint64_t match_seed, int team);
ty_rng ty_ranking_rng(uint64_t match_seed);

#endif
