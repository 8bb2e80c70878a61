/* The small batches that the batch's tests play. */
#ifndef TY_TESTS_BATCH_TRIALS_H
#define TY_TESTS_BATCH_TRIALS_H

#include "engine/batch_parts.h"
#include "support/testing.h"
#include "tileyard/tileyard.h"

enum { GAMES = 3, MOST_PICKS = GAMES * TY_MAX_SEATS * TY_MAX_SLOTS };

typedef struct trial {
    const char *game, *level;
    const char *options[6];
    int view, steps;
} trial;

/* Between them they take each encoder's quick paths and its slow ones. */
static const trial trials[] = {
    {"maze", NULL, {NULL}, 0, 900},
    {"maze", NULL, {"guard_reach=0"}, 11, 300},
    {"botmod", NULL, {NULL}, 0, 400},
    {"botmod", NULL, {"power=900"}, 3, 600},
    {"ctf", NULL, {"max_ticks=150"}, 0, 200},
    {"ctf", "classic", {"chain_mines=on", "mine_charge=1", "respawn=2", "max_ticks=90"}, 0, 200},
    {"ctf", "classic", {"gun_range=4", "walls_block_shots=on", "food_min=1"}, 7, 100},
    {"ctf", NULL, {"gun_range=9", "walls_block_shots=on", "respawn=1"}, 0, 60},
    {"ctf", NULL, {"gun_range=0", "mine_charge=1"}, 41, 60},
    {"ctf", "three-bridges", {"lives=200", "respawn=300", "gun_charge=2"}, 15, 60},
    {"ctf", "courtyard", {"mine_charge=200", "lives=1"}, 5, 100},
    {"pipes", NULL, {NULL}, 0, 400},
    {"pipes", NULL, {"extended=on", "actions=5", "pump_every=1", "pipe_every=1"}, 5, 700},
    {"pipes", NULL, {"no_camping=off", "keep_connected=off", "pump_every=1"}, 0, 400},
};

typedef struct fixture {
    ty_level *level;
    ty_batch *batch;
    const ty_layout *layout;
    ty_buffers out;
    int32_t picks[MOST_PICKS];
} fixture;

static const ty_range all = {0, GAMES};

static inline fixture new_fixture(const trial *t, ty_batch_settings settings) {
    ty_error error = {0};
    fixture f = {ty_shipped_load(ty_find_game(t->game, NULL), t->level, t->options, &error)};
    assert_string_equal(error.message, "");
    settings.count = GAMES;
    settings.view = t->view;
    f.batch = ty_batch_new((const ty_level *const *)&f.level, 1, settings, &error);
    assert_string_equal(error.message, "");
    f.layout = ty_batch_layout(f.batch);
    assert_true(ty_buffers_init(&f.out, f.batch));
    ty_batch_observe(f.batch, all, &f.out);
    return f;
}

static inline void free_fixture(fixture *f) {
    ty_buffers_free(&f->out);
    ty_batch_free(f->batch);
    ty_level_free(f->level);
}

static inline void step_at_random(fixture *f, ty_rng *rng) {
    ty_batch_sample(f->batch, all, ty_rng_next(rng), f->picks);
    assert_true(ty_batch_step(f->batch, all, f->picks, &f->out));
}

static inline void assert_same_view(const fixture *a, const fixture *b) {
    const size_t rows = (size_t)GAMES * (size_t)a->layout->agents;
    assert_memory_equal(a->out.observations, b->out.observations,
                        rows * (size_t)a->layout->observation_size);
    assert_memory_equal(a->out.masks, b->out.masks, rows * (size_t)a->layout->mask_size);
    assert_memory_equal(a->out.seats, b->out.seats, GAMES);
}

static inline uint64_t hash_of(const fixture *f, int index) {
    return ty_state_hash(f->level, ty_batch_state(f->batch, index));
}

/* A match checks every turn and plays it through the rules table. */
static inline void assert_match_agrees(const fixture *f, int index) {
    ty_error error = {0};
    ty_match *match = ty_batch_match(f->batch, index, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(ty_state_hash(f->level, ty_match_state(match)), hash_of(f, index));
    ty_match_free(match);
}

#endif
