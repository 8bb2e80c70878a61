/* Steps every game on the package's threads. scripts/check_races.sh runs it under ThreadSanitizer.
 */
#include <stdio.h>
#include <threads.h>

#include "../native/workers.h"
#include "tileyard/tileyard.h"

enum { GAMES = 7, THREADS = 3, STEPS = 60, DAWDLE_NS = 2000000 };

typedef struct task {
    ty_batch *batch;
    ty_buffers buffers;
    int32_t picks[GAMES * TY_MAX_SEATS * TY_MAX_SLOTS];
    uint64_t seed;
} task;

static bool step_at_random(void *context, ty_range range) {
    task *given = context;
    /* Dawdling keeps the caller from taking over the other threads' shares. */
    if (range.first == 0 && range.end < GAMES && given->seed % 2)
        thrd_sleep(&(struct timespec){.tv_nsec = DAWDLE_NS}, NULL);
    ty_batch_sample(given->batch, range, given->seed, given->picks);
    return ty_batch_step(given->batch, range, given->picks, &given->buffers);
}

/* A hash of every observation, or 0 after a failure. */
static uint64_t play(const ty_level *level, const ty_strategy *opponent, ty_workers *workers) {
    const ty_batch_settings settings = {GAMES, .step_limit = STEPS / 2, .shaping = 1,
                                        .opponent = opponent, .record = true};
    task given = {ty_batch_new(&level, 1, settings, NULL)};
    bool ok = given.batch && ty_buffers_init(&given.buffers, given.batch);
    uint64_t hash = 0;
    for (; ok && given.seed < STEPS; given.seed++) {
        const ty_layout *layout = ty_batch_layout(given.batch);
        ok = ty_workers_run(workers, GAMES, step_at_random, &given);
        hash = ty_hash_bytes(hash, given.buffers.observations,
                             (size_t)GAMES * (size_t)(layout->agents * layout->observation_size));
    }
    ty_buffers_free(&given.buffers);
    ty_batch_free(given.batch);
    return ok ? hash : 0;
}

int main(void) {
    ty_workers *workers = ty_workers_new(THREADS);
    bool ok = workers != NULL;
    for (int i = 0; ok && ty_game_at(i); i++) {
        const ty_game *game = ty_game_at(i);
        ty_level *level = game->encoder ? ty_shipped_load(game, NULL, NULL, NULL) : NULL;
        /* Self-play, then `random`, then a bot that thinks. */
        for (int bot = -1; level && ok && bot < (ty_is_solo(game) ? 0 : 2); bot++) {
            const ty_strategy *opponent = bot < 0 ? NULL : ty_strategy_at(game, bot);
            const uint64_t hash = play(level, opponent, workers);
            ok = hash != 0 && hash == play(level, opponent, NULL);
            printf("%s against %s: %s\n", game->name, opponent ? opponent->name : "nobody",
                   ok ? "the same as on one thread" : "FAILED");
        }
        ty_level_free(level);
    }
    ty_workers_free(workers);
    return !ok;
}
