/* The inside of a batch, for the engine's batch files and the games' encoders. */
#ifndef TY_ENGINE_BATCH_PARTS_H
#define TY_ENGINE_BATCH_PARTS_H

#include "tileyard/batch.h"

#define TY_ALWAYS_INLINE inline __attribute__((always_inline))
#define TY_RARELY(condition) __builtin_expect(!!(condition), 0)

/* Masks and maps are handled a word at a time, so each has this much to spare at its end. */
enum { TY_WORD = 8 };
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
} ty_episode;

/* Where the parts of one game are. They lie side by side, and hold no pointers. */
typedef struct ty_env {
    const ty_tables *tables;
    ty_episode *episode;
    ty_state *state;
    int8_t *masks; /* every seat's in a simultaneous game, else the acting seat's */
    void *memo;    /* what the encoder keeps up to date, rather than work out at every step */
} ty_env;

/* What a game needs only if the batch records or its opponent thinks. */
typedef struct ty_history {
    ty_text turns;
    ty_bot *bot;
    bool failed; /* memory ran out */
} ty_history;

struct ty_batch {
    char *games;
    size_t stride, masks_offset, memo_offset;
    ty_tables **tables;
    ty_history *histories; /* or NULL */
    bool opponent_thinks;
    int first_picks[TY_MAX_SLOTS]; /* where each slot starts in a mask */
    int level_count;
    const ty_game *game;
    ty_batch_settings settings;
    ty_layout layout;
};

static inline ty_env ty_env_at(const ty_batch *batch, int index) {
    char *game = batch->games + (size_t)index * batch->stride;
    ty_episode *episode = (ty_episode *)game;
    return (ty_env){batch->tables[episode->level], episode, (ty_state *)(episode + 1),
                    (int8_t *)game + batch->masks_offset, game + batch->memo_offset};
}

/* For an encoder's `describe`. */
void ty_layout_add(ty_layout *layout, const char *name, int rows, int columns, int low, int high);

/* The rare work that the loops hand back. */
void ty_batch_begin(const ty_batch *batch, int index, uint64_t seed, int level);
/* Records a turn that is about to be played, less the orders of seats that may not act. */
void ty_batch_note(const ty_batch *batch, int index, const ty_turn *turn);
void ty_batch_note_move(const ty_batch *batch, int index, int seat, ty_move move);
/* Adds the thinking opponent's orders to `turn`, for those of its seats that may act. */
void ty_batch_ask(const ty_batch *batch, int index, ty_turn *turn);
/* Adds `weight` times the progress to each of the game's rewards. */
void ty_batch_add_progress(const ty_batch *batch, int index, float weight, float *rewards);
/* Writes the outcome, and the rewards for it. */
void ty_batch_finish(const ty_batch *batch, int index, const ty_buffers *buffers);
/* Forgets the turns, and gets a new opponent for the episode. */
void ty_history_begin(const ty_batch *batch, int index);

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

/* The lowest eight bits, as a byte each: copy them to every byte, keep a different one in each,
 * and let it carry into the byte's top bit. */
static inline uint64_t ty_spread_bits(uint64_t bits) {
    const uint64_t kept = ((bits & UINT8_MAX) * TY_EACH_BYTE) & UINT64_C(0x8040201008040201);
    return ((kept + INT8_MAX * TY_EACH_BYTE) >> 7) & TY_EACH_BYTE;
}

/* Takes a number below `count` out of a random 32-bit fraction, and leaves the rest of it for the
 * next. The bias is the product of the counts, over 2^32. */
static inline int ty_fraction_take(uint32_t *fraction, int count) {
    const uint64_t product = (uint64_t)*fraction * (uint32_t)count;
    *fraction = (uint32_t)product;
    return (int)(product >> 32);
}

/* The running totals of up to eight bytes of a mask: multiplying by 1, 1, 1... adds them up. */
static inline uint64_t ty_running_totals(const int8_t *mask, int count) {
    const uint64_t wanted = count >= TY_WORD ? UINT64_MAX : (UINT64_C(1) << 8 * count) - 1;
    return (ty_word_at(mask) & wanted) * TY_EACH_BYTE;
}

/* One of the `count` picks that the mask allows, with no branch that depends on the mask. */
static inline int ty_random_pick(const int8_t *mask, int count, uint32_t *fraction) {
    enum { TOP_BYTE = 56, SIGN_BIT = 7 };
    int legal = 0;
    for (int start = 0; start < count; start += TY_WORD)
        legal += (int)(ty_running_totals(mask + start, count - start) >> TOP_BYTE);
    const int rank = ty_fraction_take(fraction, legal);
    int before = 0, word = 0, skipped = 0;
    for (int start = 0; start + TY_WORD < count; start += TY_WORD) {
        const int in_word = (int)(ty_running_totals(mask + start, TY_WORD) >> TOP_BYTE);
        before += in_word;
        word += (before <= rank) * TY_WORD;
        skipped += (before <= rank) * in_word;
    }
    /* The pick comes after every byte whose running total is within the rank. */
    const uint64_t ranks = (uint64_t)(rank - skipped + (1 << SIGN_BIT)) * TY_EACH_BYTE;
    const uint64_t passed = (ranks - ty_running_totals(mask + word, count - word)) >> SIGN_BIT;
    return word + (int)((passed & TY_EACH_BYTE) * TY_EACH_BYTE >> TOP_BYTE);
}

/* A legal pick in every slot. */
static inline void ty_random_picks(const ty_batch *batch, const int8_t *mask, ty_rng *rng,
                                   int32_t *picks) {
    uint32_t fraction = (uint32_t)ty_rng_next(rng);
    for (int slot = 0; slot < batch->layout.slot_count; slot++)
        picks[slot] =
            ty_random_pick(mask + batch->first_picks[slot], batch->layout.picks[slot], &fraction);
}

#endif
