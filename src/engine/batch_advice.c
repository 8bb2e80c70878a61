/* What a built-in bot would do in each game of a batch, as picks. */
#include "engine/batch_parts.h"

enum { TEAMS = 2 };

/* For a strategy that remembers its game: the bots of one game, and their last answer. */
typedef struct followed_game {
    ty_bot *bots[TEAMS];
    uint64_t seed, state_hash;
    int level, step;
} followed_game;

struct ty_batch_adviser {
    const ty_batch *batch;
    const ty_strategy *strategy;
    followed_game *games;
    /* For a strategy that doesn't: a bot for each level. Each range has its own, under the index of
     * its first game, so that threads share none. */
    ty_bot ***bots_by_level;
};

ty_batch_adviser *ty_batch_adviser_new(const ty_batch *batch, const ty_strategy *strategy) {
    const size_t count = (size_t)batch->settings.count;
    ty_batch_adviser *adviser = malloc(sizeof *adviser);
    if (!adviser)
        return NULL;
    *adviser = (ty_batch_adviser){batch, strategy};
    if (strategy->is_stateless)
        adviser->bots_by_level = calloc(count, sizeof(ty_bot **));
    else
        adviser->games = calloc(count, sizeof(followed_game));
    if (adviser->games || adviser->bots_by_level)
        return adviser;
    free(adviser);
    return NULL;
}

static void forget_game(followed_game *game) {
    for (int team = 0; team < TEAMS; team++)
        ty_bot_free(game->bots[team]);
    *game = (followed_game){0};
}

void ty_batch_adviser_free(ty_batch_adviser *adviser) {
    if (!adviser)
        return;
    for (int index = 0; index < adviser->batch->settings.count; index++) {
        if (adviser->games)
            forget_game(&adviser->games[index]);
        ty_bot **bots = adviser->bots_by_level ? adviser->bots_by_level[index] : NULL;
        for (int level = 0; bots && level < adviser->batch->level_count; level++)
            ty_bot_free(bots[level]);
        free(bots);
    }
    free(adviser->games);
    free(adviser->bots_by_level);
    free(adviser);
}

/* Brings the record of a game up to date. False if its bots have been asked about this state. */
static bool follow(followed_game *game, const ty_env *env) {
    const ty_episode *episode = env->episode;
    const uint64_t hash = ty_state_hash(env->tables->level, env->state);
    if (game->seed != episode->seed || game->level != episode->level ||
        game->step > env->state->step)
        forget_game(game);
    const bool is_new = hash != game->state_hash;
    game->seed = episode->seed;
    game->level = episode->level;
    game->step = env->state->step;
    game->state_hash = hash;
    return is_new;
}

/* The seed follows from the episode and the step, not from which games the bot has served. */
static void ask(ty_bot *bot, const ty_env *env, int team, ty_seats seats) {
    ty_bot_reseed(bot, ty_hash(ty_bot_seed(env->episode->seed, team), env->state->step));
    ty_bot_ask(bot, env->state, seats);
    while (!ty_bot_work(bot))
        continue;
}

static bool advise_game(ty_batch_adviser *adviser, int index, ty_bot **bots_by_level,
                        int32_t *picks) {
    const ty_batch *batch = adviser->batch;
    const ty_env env = ty_env_at(batch, index);
    const ty_level *level = env.tables->level;
    const bool is_new = bots_by_level || follow(&adviser->games[index], &env);
    const ty_seats acting = ty_acting(level, env.state);
    const int slots = batch->layout.slot_count;
    const int first_seat = batch->game->simultaneous ? env.episode->team * batch->layout.agents
                                                     : ty_max(ty_first_seat(acting), 0);
    const ty_seats steered = acting & (ty_seat_bit(batch->layout.agents) - 1) << first_seat;
    for (int team = 0; team < TEAMS; team++) {
        const ty_seats seats = steered & ty_level_team_seats(level, team);
        if (!seats)
            continue;
        ty_bot **bot =
            bots_by_level ? &bots_by_level[env.episode->level] : &adviser->games[index].bots[team];
        const bool must_ask = is_new || !*bot;
        if (!*bot && !(*bot = ty_bot_new(level, adviser->strategy, 0)))
            return false;
        if (must_ask)
            ask(*bot, &env, team, seats);
        for (ty_seats left = seats; left; left &= left - 1) {
            const int seat = ty_first_seat(left);
            const ty_action answer = ty_bot_answer(*bot, seat);
            for (int slot = 0; slot < slots; slot++)
                picks[(seat - first_seat) * slots + slot] =
                    ty_pick_for(batch, &env, seat, slot, answer.slots[slot]);
        }
    }
    return true;
}

bool ty_batch_adviser_picks(ty_batch_adviser *adviser, ty_range range, int32_t *picks) {
    const ty_batch *batch = adviser->batch;
    const size_t each = (size_t)batch->layout.agents * (size_t)batch->layout.slot_count;
    ty_bot **bots = NULL;
    if (adviser->bots_by_level && range.first < range.end) {
        ty_bot ***kept = &adviser->bots_by_level[range.first];
        if (!*kept && !(*kept = calloc((size_t)batch->level_count, sizeof(ty_bot *))))
            return false;
        bots = *kept;
    }
    for (int index = range.first; index < range.end; index++) {
        int32_t *own = picks + (size_t)index * each;
        memset(own, 0, each * sizeof *own);
        if (!advise_game(adviser, index, bots, own))
            return false;
    }
    return true;
}
