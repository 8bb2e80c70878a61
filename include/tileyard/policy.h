/* A policy is a network that plays a game. It sees *features*: a few numbers about one seat, which
 * mean the same on every level. It answers with a score for each *pick*, and then with a value,
 * which is how much more progress it expects its team to make. */
#ifndef TILEYARD_POLICY_H
#define TILEYARD_POLICY_H

#include "tileyard/bot.h"
#include "tileyard/network.h"

enum { TY_MAX_PICKS = 128, TY_NO_MOVE = -1 };
enum { TY_FEATURE_ONE = 32, TY_PROGRESS_ONE = 1000 };

/* What a seat sees, and what it can do. */
typedef struct ty_situation {
    int8_t features[TY_MAX_WIDTH];
    int feature_count;
    ty_move moves[TY_MAX_PICKS]; /* by pick, slot after slot; TY_NO_MOVE if it isn't legal now */
} ty_situation;

/* A game's part in this. Weights files rely on every number, so a change needs a new name. */
typedef struct ty_features {
    const char *name;
    int count;
    int picks[TY_MAX_SLOTS]; /* 0 for a slot that is left to `complete` */
    /* Optional: memory for one team on one level; NULL means that memory ran out. */
    void *(*create)(const ty_level *level);
    void (*destroy)(void *memory);
    bool has_history; /* the memory keeps what happened in the game, and not only the level */
    /* For an unfinished game. It gets no features and no moves, and allows at least one pick a
     * slot, even if the seat may not act. */
    void (*describe)(void *memory, const ty_level *level, const ty_state *state, int seat,
                     ty_situation *situation);
    /* Optional: fills the slots that need no thought. */
    void (*complete)(const ty_level *level, const ty_state *state, int seat, ty_action *action);
    /* How well a team stands, where a win is about TY_PROGRESS_ONE. Its changes are the reward. */
    int (*progress)(void *memory, const ty_level *level, const ty_state *state, int team);
} ty_features;

static inline int ty_pick_count(const ty_features *features) {
    int count = 0;
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++)
        count += features->picks[slot];
    return count;
}

static inline int ty_picked_slot_count(const ty_features *features) {
    int count = 0;
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++)
        count += features->picks[slot] > 0;
    return count;
}

/* For `describe`: each adds one feature. A ratio stops just short of 4 either way. */
static inline void ty_add_ratio(ty_situation *situation, int value, int unit) {
    situation->features[situation->feature_count++] =
        (int8_t)(ty_clamp(value, -4 * unit, 4 * unit) * INT8_MAX / (4 * unit));
}

static inline void ty_add_fact(ty_situation *situation, bool is_true) {
    situation->features[situation->feature_count++] = (int8_t)(is_true * TY_FEATURE_ONE);
}

/* Adds zeros in place of something that isn't there. */
static inline void ty_add_blanks(ty_situation *situation, int count) {
    memset(situation->features + situation->feature_count, 0, (size_t)count);
    situation->feature_count += count;
}

/* Takes away all features and moves, ready for `describe`. */
void ty_situation_clear(ty_situation *situation, const ty_features *features);

/* Draws a move for each slot that has picks, given a network's outputs. The chances are the softmax
 * of the legal picks' scores times `sharpness`, which is 1 for the policy as it was trained. */
ty_action ty_draw_action(const ty_features *features, const ty_move *moves, const int32_t *scores,
                         int sharpness, ty_rng *rng);

/* A policy as a bot. */
typedef struct ty_policy {
    ty_strategy strategy;
    ty_network *network;
    int sharpness;
} ty_policy;

/* Training leaves some chance in a policy so that it explores. It plays better with less. */
enum { TY_MATCH_SHARPNESS = 3 };

/* Reads a weights file's bytes. NULL, with the reason, unless they are a policy for the game. */
ty_policy *ty_policy_read(const ty_game *game, const void *bytes, size_t length, ty_error *error);
void ty_policy_free(ty_policy *policy);

#endif
