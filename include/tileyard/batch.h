/* Many games stepped at once, with observations as arrays of bytes, for learning agents.
 *
 * An agent acts by *picks*: one small number a slot, which its mask says is legal or not. An
 * illegal pick does nothing. A batch has no threads of its own, but different threads may work on
 * ranges that don't overlap. */
#ifndef TILEYARD_BATCH_H
#define TILEYARD_BATCH_H

#include "tileyard/bot.h"

enum { TY_MAX_FIELDS = 12, TY_MAX_BATCH = 1 << 22, TY_MAX_OPPONENTS = 1 << 12 };
enum { TY_SNAPSHOT_FORMAT = 3 };
enum { TY_EITHER_TEAM = -1, TY_ANY_LEVEL = -1 };

/* A named part of an observation: `rows` by `columns` signed bytes, each from `low` to `high`. */
typedef struct ty_field {
    const char *name;
    int offset, rows, columns, low, high;
} ty_field;

typedef struct ty_layout {
    int view;             /* as in the settings, with the default filled in */
    int agents;           /* the seats that the caller steers at once, in each game */
    int rewards;          /* in each game; see ty_buffers */
    int observation_size; /* for one agent, as is the rest */
    int mask_size;        /* the picks of all slots, one slot after another */
    int slot_count;
    int picks[TY_MAX_SLOTS];
    int field_count;
    ty_field fields[TY_MAX_FIELDS];
} ty_layout;

/* Chooses the other team's picks in `count` games at once, from arrays like the caller's own. An
 * illegal pick is replaced by the nearest thing to waiting. False means that it failed. */
typedef bool ty_batch_policy(void *context, int count, const int8_t *observations,
                             const int8_t *masks, int32_t *picks);

/* Either a bot, or a policy with its context. */
typedef struct ty_opponent {
    const ty_strategy *strategy;
    ty_batch_policy *policy;
    void *context;
} ty_opponent;

/* Zero is the default of everything but `count`. */
typedef struct ty_batch_settings {
    int count;
    int view;       /* the side of the square that an agent sees; without a map, its rows */
    int step_limit; /* an episode is truncated after so many steps of the caller's */
    float shaping;  /* how much progress adds to the reward */
    const ty_strategy *opponent; /* plays the other team; without one the caller plays both */
    int team;                    /* the caller's against an opponent, or TY_EITHER_TEAM */
    bool record;                 /* keep each episode's turns, for ty_batch_match */
    bool portable;               /* use no vector instructions beyond the compiler's own */
    /* In place of `opponent`: a pool, from which each episode draws one. The batch copies it. */
    const ty_opponent *opponents;
    int opponent_count;
} ty_batch_settings;

/* The caller's arrays, each with an entry for every game of the batch. A result is worth 1, 0 or
 * -1. Self-play has a reward for each seat of a simultaneous game, and else for each team. */
typedef struct ty_buffers {
    int8_t *observations; /* agents by observation_size */
    int8_t *masks;        /* agents by mask_size; pick 0 alone for whoever may not act */
    float *rewards;       /* `rewards` of them */
    bool *terminated;     /* the game has a result */
    bool *truncated;      /* it has none, but has reached the step limit */
    int8_t *outcomes;     /* the result for the caller's team; in self-play, for the first */
    int8_t *seats;        /* the seat of the first agent */
} ty_buffers;

typedef struct ty_range {
    int first, end;
} ty_range;

typedef struct ty_batch ty_batch;

/* Each episode draws one of the levels, which must outlive the batch. Game i is started with seed
 * i. NULL, with the reason, if the levels don't share a layout or a setting is out of range. */
ty_batch *ty_batch_new(const ty_level *const *levels, int level_count, ty_batch_settings settings,
                       ty_error *error);
void ty_batch_free(ty_batch *batch);
const ty_layout *ty_batch_layout(const ty_batch *batch);
/* The bytes that each game takes, less any record and any opponent but `random`. */
size_t ty_batch_footprint(const ty_batch *batch);

/* Allocates buffers that fit the batch. Free them even if it answers false, for want of memory. */
bool ty_buffers_init(ty_buffers *buffers, const ty_batch *batch);
void ty_buffers_free(ty_buffers *buffers);

/* Starts an episode on a level of the pool, or on TY_ANY_LEVEL. The seed is the game's own, and
 * decides all later episodes too. Here and below, false means that memory ran out or that a policy
 * failed. */
bool ty_batch_start(ty_batch *batch, int index, uint64_t seed, int level);
/* In a game of turns, plays the turns with which policies begin their games. Call it between making
 * or starting games and observing them. */
bool ty_batch_let_policies_play(ty_batch *batch, ty_range range);
/* The seed that the game's next episode will get. */
uint64_t ty_batch_next_seed(const ty_batch *batch, int index);
/* Writes the observations, masks and seats alone. */
void ty_batch_observe(const ty_batch *batch, ty_range range, const ty_buffers *buffers);
/* The observation and the mask of any one seat, whoever's turn it is. */
void ty_batch_observe_seat(const ty_batch *batch, int index, int seat, int8_t *observation,
                           int8_t *mask);
/* The overview is a team game as a whole, for a central critic. Its size suits every level of the
 * pool. Only the layout's fields and `observation_size` are set; NULL if the game has none. */
const ty_layout *ty_batch_overview_layout(const ty_batch *batch);
/* `overviews` has room for every game of the batch. */
void ty_batch_overview(const ty_batch *batch, ty_range range, int8_t *overviews);
/* One step of each game, with the opponent's answer. `picks` holds agents by slot_count for every
 * game of the batch, each below its slot's number of picks. A game whose episode ended in the last
 * step starts the next one instead. It allocates only to record, or for a thinking opponent. */
bool ty_batch_step(ty_batch *batch, ty_range range, const int32_t *picks,
                   const ty_buffers *buffers);
/* Fills the range's `picks` with legal ones, each equally likely. A game's don't depend on how
 * the batch is split into ranges. */
void ty_batch_sample(const ty_batch *batch, ty_range range, uint64_t seed, int32_t *picks);

/* An adviser says what a built-in bot would do in the caller's place, for imitation. It only reads
 * the batch, which must outlive it, and keeps the bots' memory from call to call. NULL if memory
 * ran out. */
typedef struct ty_batch_adviser ty_batch_adviser;
ty_batch_adviser *ty_batch_adviser_new(const ty_batch *batch, const ty_strategy *strategy);
void ty_batch_adviser_free(ty_batch_adviser *adviser);
/* Fills the range's `picks` with legal ones. They follow from the episode's seed and the positions
 * that it has been asked about, however the batch is split. Asking twice gives the same. */
bool ty_batch_adviser_picks(ty_batch_adviser *adviser, ty_range range, int32_t *picks);

/* A game's present episode. */
int ty_batch_level(const ty_batch *batch, int index);
uint64_t ty_batch_seed(const ty_batch *batch, int index);
int ty_batch_opponent(const ty_batch *batch, int index); /* its number in the pool */
int ty_batch_steps(const ty_batch *batch, int index);
/* The sum so far of each of the game's rewards. */
void ty_batch_returns(const ty_batch *batch, int index, double *returns);
bool ty_batch_is_over(const ty_batch *batch, int index);
/* The first game from `index` on whose episode is over, or else the number of games. */
int ty_batch_next_over(const ty_batch *batch, int index);
const ty_state *ty_batch_state(const ty_batch *batch, int index);
/* What a seat's picks mean now. False if it may not act or a pick is illegal. */
bool ty_batch_action(const ty_batch *batch, int index, int seat, const int32_t *picks,
                     ty_action *action);
/* Replaces a game by a state of its level, to observe or play on from there. Only for a batch that
 * has no opponent and doesn't record. */
void ty_batch_put(ty_batch *batch, int index, const ty_state *state);
/* The episode so far as a new match. NULL, with the reason, unless the batch records. */
ty_match *ty_batch_match(const ty_batch *batch, int index, ty_error *error);

/* A snapshot of every game, and the way back. It suits only a batch with the same levels and
 * settings, from the same version of the library; any other is refused. */
void ty_batch_save(const ty_batch *batch, ty_text *out);
bool ty_batch_load(ty_batch *batch, const void *bytes, size_t length, ty_error *error);

/* A game's part in all this. engine/batch_loop.h writes most of it from a few small functions. */
struct ty_tables;
struct ty_env;

typedef struct ty_encoder {
    int min_view, max_view, usual_view;
    /* In place of `usual_view`, for a game that is seen whole: the least view that holds a level.
     */
    int (*whole_view)(const ty_level *level);
    /* Adds the fields and sets `picks`, in a layout that has only its `view`. */
    void (*describe)(const ty_level *level, ty_layout *layout);
    /* The level's tables, as one block to free(). NULL if memory ran out. */
    struct ty_tables *(*prepare)(const ty_level *level, const ty_layout *layout);
    /* How far a seat has come, on a scale where a whole game is about 1. */
    float (*progress)(const struct ty_env *env, int seat);
    /* Optional, as a pair: the overview's fields for a pool of levels, and its bytes. */
    void (*describe_overview)(const ty_level *const *levels, int count, ty_layout *layout);
    void (*show_overview)(const struct ty_env *env, const ty_layout *layout, int8_t *out);

    /* These come from TY_BATCH_LOOPS. */
    ty_move (*move)(const struct ty_env *env, int seat, int slot, int pick);
    void (*show)(const struct ty_env *env, int seat, int count, int8_t *observations,
                 int8_t *masks);
    void (*settle)(const ty_batch *batch, int index);
    void (*play)(const ty_batch *batch, int index, int pick);
    void (*observe)(const ty_batch *batch, ty_range range, const ty_buffers *buffers);
    void (*step)(const ty_batch *batch, ty_range range, const int32_t *picks,
                 const ty_buffers *buffers);
} ty_encoder;

#endif
