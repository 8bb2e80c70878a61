/* The inside of a batch, for the engine's batch files and the games' encoders. */
#ifndef TY_ENGINE_BATCH_PARTS_H
#define TY_ENGINE_BATCH_PARTS_H

#include "tileyard/batch.h"

#define TY_ALWAYS_INLINE inline __attribute__((always_inline))
#define TY_RARELY(condition) __builtin_expect(!!(condition), 0)

/* Runs a statement in which `name` is the view's side, as a constant if it is a usual one. */
#define TY_VIEW_CASE(side, name, statement)                                                        \
    case side: {                                                                                   \
        const int(name) = side;                                                                    \
        statement;                                                                                 \
    } break
#define TY_WITH_CONSTANT_VIEW(side, name, statement)                                               \
    switch (side) {                                                                                \
        TY_VIEW_CASE(5, name, statement);                                                          \
        TY_VIEW_CASE(7, name, statement);                                                          \
        TY_VIEW_CASE(9, name, statement);                                                          \
        TY_VIEW_CASE(11, name, statement);                                                         \
        TY_VIEW_CASE(15, name, statement);                                                         \
    default: {                                                                                     \
        const int(name) = side;                                                                    \
        statement;                                                                                 \
    }                                                                                              \
    }

/* Masks and maps are handled a word at a time, so each has this much to spare at its end. */
enum { TY_WORD = 8 };
enum { TY_CACHE_LINE = 64 };
enum { TY_SMALLEST_VIEW = 3, TY_LARGEST_VIEW = 63 };

/* The first member of an encoder's tables for one level. */
typedef struct ty_tables {
    size_t memo_size; /* the encoder sets this */
    int step_limit;   /* and may give a default for this; the batch sets the rest */
    int view;
    const ty_level *level;
    bool has_avx2;
} ty_tables;

typedef struct ty_episode {
    uint64_t seed;
    ty_rng rng; /* for ranking orders and for a random opponent */
    int32_t level;
    int32_t steps; /* the caller's, illegal ones included */
    uint8_t team;
    bool over;
    bool faces_policy;
    uint16_t opponent; /* its number in the pool */
} ty_episode;

/* Where the parts of one game are. They lie side by side, and hold no pointers. */
typedef struct ty_env {
    const ty_tables *tables;
    ty_episode *episode;
    ty_state *state;
    int8_t *masks; /* every seat's in a simultaneous game, else the acting seat's */
    void *memo;    /* what the encoder keeps up to date, rather than work out at every step */
    /* The loops put constants in these two for the usual sizes, which makes the code quicker. */
    int view, seat_count; /* as in the batch */
} ty_env;

/* What a game needs only if the batch records or its opponent thinks. */
typedef struct ty_history {
    ty_text turns;
    ty_bot *bot;
    const ty_strategy *strategy; /* the bot's, as is the level */
    const ty_level *level;
    bool failed; /* memory ran out */
} ty_history;

/* What a batch needs only if it has policies. A range of games uses its own part of each array. */
typedef struct ty_policy_buffers {
    int *games; /* those that one policy is asked about, with a row in the next three for each */
    int8_t *observations, *masks;
    int32_t *answers;
    int32_t *picks; /* by game: the answer, made legal */
    bool *has_stepped;
} ty_policy_buffers;

struct ty_batch {
    char *games;
    size_t stride, masks_offset, memo_offset, shaped_offset;
    ty_tables **tables; /* by level */
    const ty_tables *first_tables;
    ty_history *histories; /* or NULL */
    ty_opponent *opponents;
    int opponent_count;   /* 0 if the caller plays both teams */
    bool opponent_thinks; /* there is more to them than `random`, which the loop plays itself */
    bool has_policies;
    int first_picks[TY_MAX_SLOTS]; /* where each slot starts in a mask */
    int level_count;
    int seat_count;       /* in a simultaneous game, whose levels all have as many; else 0 */
    int least_step_limit; /* of the levels', to spare most steps a look at their tables */
    const ty_game *game;
    ty_batch_settings settings;
    ty_layout layout, overview;
    ty_policy_buffers policy_buffers;
};

static inline char *ty_game_bytes(const ty_batch *batch, int index) {
    return batch->games + (size_t)index * batch->stride;
}

static inline ty_env ty_env_in(const ty_batch *batch, char *game) {
    ty_episode *episode = (ty_episode *)game;
    /* With one level, the processor need not wait for the episode to learn which. */
    const ty_tables *tables =
        batch->level_count > 1 ? batch->tables[episode->level] : batch->first_tables;
    return (ty_env){tables,
                    episode,
                    (ty_state *)(episode + 1),
                    (int8_t *)game + batch->masks_offset,
                    game + batch->memo_offset,
                    batch->layout.view,
                    batch->seat_count};
}

static inline ty_env ty_env_at(const ty_batch *batch, int index) {
    return ty_env_in(batch, ty_game_bytes(batch, index));
}

/* How many masks a game keeps. */
static inline int ty_mask_count(const ty_batch *batch) {
    return batch->game->simultaneous ? batch->seat_count : 1;
}

/* The mask of a seat that may act. */
static inline const int8_t *ty_mask_of(const ty_batch *batch, const ty_env *env, int seat) {
    return env->masks + batch->game->simultaneous * seat * batch->layout.mask_size;
}

static inline bool ty_is_legal_pick(const ty_batch *batch, const ty_env *env, int seat, int slot,
                                    int pick) {
    return pick >= 0 && pick < batch->layout.picks[slot] &&
           ty_mask_of(batch, env, seat)[batch->first_picks[slot] + pick];
}

/* The legal pick that stands for a move, or else the first legal one. */
int ty_pick_for(const ty_batch *batch, const ty_env *env, int seat, int slot, ty_move move);

/* For an encoder's `describe`. */
void ty_layout_add(ty_layout *layout, const char *name, int rows, int columns, int low, int high);

/* The rare work that the loops hand back. */
void ty_batch_begin(const ty_batch *batch, int index, uint64_t seed, int level);
void ty_batch_begin_next(const ty_batch *batch, int index);
/* Records a turn that is about to be played, less the orders of seats that may not act. */
void ty_batch_note(const ty_batch *batch, int index, const ty_turn *turn);
void ty_batch_note_move(const ty_batch *batch, int index, int seat, ty_move move);
/* Adds the thinking opponent's orders to `turn`, for those of its seats that may act. */
void ty_batch_ask(const ty_batch *batch, int index, ty_turn *turn);
/* Shaping, which takes the progress before a step from the rewards and adds that after it. */
void ty_batch_subtract_progress(const ty_batch *batch, int index, const ty_buffers *buffers);
void ty_batch_add_progress(const ty_batch *batch, int index, const ty_buffers *buffers);
/* Writes the outcome, and the rewards for it. */
void ty_batch_finish(const ty_batch *batch, int index, const ty_buffers *buffers);
bool ty_batch_had_memory(const ty_batch *batch, ty_range range);
/* Forgets the turns, and gets a new opponent for the episode. */
void ty_history_begin(const ty_batch *batch, int index);
/* Reads the recorded turn at `offset`, and moves that on. False past the last. */
bool ty_history_next_turn(const ty_text *turns, size_t *offset, ty_turn *turn);
/* A bot's memory is its own, so it is rebuilt by asking a new one the same questions. */
bool ty_history_remind_opponent(const ty_batch *batch, int index);

/* Free them even if it answers false, for want of memory. */
bool ty_policy_buffers_init(ty_policy_buffers *buffers, const ty_batch *batch);
void ty_policy_buffers_free(ty_policy_buffers *buffers);
/* The encoder's `step`, for a batch that has policies. False if one failed. */
bool ty_batch_step_with_policies(ty_batch *batch, ty_range range, const int32_t *picks,
                                 const ty_buffers *buffers);

/* What comes before and after the moves of a step. A plain batch is known to have no shaping. */
static TY_ALWAYS_INLINE void ty_before_step(const ty_batch *batch, int index, const ty_buffers *out,
                                            bool is_plain) {
    if (!is_plain && batch->settings.shaping != 0)
        ty_batch_subtract_progress(batch, index, out);
}

static TY_ALWAYS_INLINE void ty_after_step(const ty_batch *batch, int index, const ty_env *env,
                                           const ty_buffers *out, bool is_plain) {
    const int steps = ++env->episode->steps;
    if (TY_RARELY(env->state->result != TY_PLAYING)) {
        ty_batch_finish(batch, index, out);
        return;
    }
    if (!is_plain && batch->settings.shaping != 0)
        ty_batch_add_progress(batch, index, out);
    if (TY_RARELY(steps >= batch->least_step_limit) && steps >= env->tables->step_limit)
        out->truncated[index] = env->episode->over = true;
}

/* Eight bytes, the first one lowest. */
static inline uint64_t ty_word_at(const void *place) {
    uint64_t word;
    memcpy(&word, place, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline void ty_put_word(void *place, uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(place, &word, sizeof word);
}

#define TY_EACH_BYTE UINT64_C(0x0101010101010101)

/* The lowest eight bits, as a byte each. */
extern const uint64_t ty_spread_table[UINT8_MAX + 1];
static inline uint64_t ty_spread_bits(uint64_t bits) { return ty_spread_table[bits & UINT8_MAX]; }

/* Takes a number below `count` out of a random 32-bit fraction, and leaves the rest of it for the
 * next. The bias is the product of the counts, over 2^32. */
static inline int ty_fraction_take(uint32_t *fraction, int count) {
    const uint64_t product = (uint64_t)*fraction * (uint32_t)count;
    *fraction = (uint32_t)product;
    return (int)(product >> 32);
}

/* The running totals of one to eight bytes of a mask: multiplying by 1, 1, 1... adds them up. */
static inline uint64_t ty_running_totals(const int8_t *mask, int count) {
    return (ty_word_at(mask) & (UINT64_MAX >> 8 * (TY_WORD - count))) * TY_EACH_BYTE;
}

static inline int ty_grand_total(uint64_t totals) { return (int)(totals >> 8 * (TY_WORD - 1)); }

/* The position of a word's legal pick number `rank`, which comes after every byte whose running
 * total is within the rank. Subtracting from 128 plus the rank leaves those bytes' top bits set. */
static inline int ty_pick_ranked(uint64_t totals, int rank) {
    const uint64_t passed = ((uint64_t)(rank + INT8_MAX + 1) * TY_EACH_BYTE - totals) >> 7;
    return ty_grand_total((passed & TY_EACH_BYTE) * TY_EACH_BYTE);
}

/* One of the `count` picks that the mask allows, with no branch that depends on the mask. */
static TY_ALWAYS_INLINE int ty_random_pick(const int8_t *mask, int count, uint32_t *fraction) {
    const int last = (count - 1) & -TY_WORD; /* where the last word starts */
    const uint64_t last_totals = ty_running_totals(mask + last, count - last);
    int legal = ty_grand_total(last_totals);
    if (last == 0)
        return ty_pick_ranked(last_totals, ty_fraction_take(fraction, legal));
    for (int start = 0; start < last; start += TY_WORD)
        legal += ty_grand_total(ty_word_at(mask + start) * TY_EACH_BYTE);
    const int rank = ty_fraction_take(fraction, legal);
    int left = rank, word = 0, rank_in_word = rank;
    for (int start = 0; start < last; start += TY_WORD) {
        left -= ty_grand_total(ty_word_at(mask + start) * TY_EACH_BYTE);
        const int passed = -(left >= 0); /* every bit, or none */
        word += TY_WORD & passed;
        rank_in_word ^= (rank_in_word ^ left) & passed;
    }
    return word + ty_pick_ranked(ty_word_at(mask + word) * TY_EACH_BYTE, rank_in_word);
}

/* A legal pick in every slot. */
static inline void ty_random_picks(const ty_batch *batch, const int8_t *mask, ty_rng *rng,
                                   int32_t *picks) {
    uint32_t fraction = (uint32_t)ty_rng_next(rng);
#pragma GCC unroll 4
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++)
        if (slot < batch->layout.slot_count)
            picks[slot] = ty_random_pick(mask + batch->first_picks[slot], batch->layout.picks[slot],
                                         &fraction);
}

#endif
