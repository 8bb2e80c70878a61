/* The parts of stepping a batch that are the same for every game. */
#include "engine/batch_parts.h"

/* The sums of the episode's rewards from shaping. Only a batch with shaping has room for them. */
static double *shaped_returns(const ty_batch *batch, int index) {
    return (double *)(ty_game_bytes(batch, index) + batch->shaped_offset);
}

void ty_batch_begin(const ty_batch *batch, int index, uint64_t seed, int level) {
    ty_episode *episode = ty_env_at(batch, index).episode;
    episode->seed = seed;
    episode->rng = ty_rng_seeded(~seed);
    episode->steps = 0;
    episode->over = false;
    const int drawn = batch->level_count > 1 ? ty_rng_below(&episode->rng, batch->level_count) : 0;
    episode->level = level == TY_ANY_LEVEL ? drawn : level;
    const int team = batch->settings.team;
    episode->team = (uint8_t)(team == TY_EITHER_TEAM ? ty_rng_below(&episode->rng, 2) : team);
    if (batch->opponent_count > 1)
        episode->opponent = (uint16_t)ty_rng_below(&episode->rng, batch->opponent_count);
    episode->faces_policy = batch->has_policies && batch->opponents[episode->opponent].policy;
    if (batch->settings.shaping != 0)
        memset(shaped_returns(batch, index), 0, (size_t)batch->layout.rewards * sizeof(double));
    const ty_env env = ty_env_at(batch, index);
    ty_state_start(env.tables->level, env.state, seed);
    if (batch->histories)
        ty_history_begin(batch, index);
    batch->game->encoder->settle(batch, index);
}

void ty_batch_begin_next(const ty_batch *batch, int index) {
    ty_batch_begin(batch, index, ty_batch_next_seed(batch, index), TY_ANY_LEVEL);
}

bool ty_batch_had_memory(const ty_batch *batch, ty_range range) {
    for (int index = range.first; batch->histories && index < range.end; index++)
        if (batch->histories[index].failed || batch->histories[index].turns.failed)
            return false;
    return true;
}

bool ty_batch_start(ty_batch *batch, int index, uint64_t seed, int level) {
    ty_batch_begin(batch, index, seed, level);
    return ty_batch_had_memory(batch, (ty_range){index, index + 1});
}

uint64_t ty_batch_next_seed(const ty_batch *batch, int index) {
    return ty_hash(ty_batch_seed(batch, index), 1);
}

void ty_batch_observe(const ty_batch *batch, ty_range range, const ty_buffers *buffers) {
    batch->game->encoder->observe(batch, range, buffers);
}

void ty_batch_overview(const ty_batch *batch, ty_range range, int8_t *overviews) {
    const size_t size = (size_t)batch->overview.observation_size;
    for (int index = range.first; index < range.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        batch->game->encoder->show_overview(&env, &batch->overview,
                                            overviews + (size_t)index * size);
    }
}

/* A mask is never empty, so that a policy can always be asked. */
static void close_mask(const ty_batch *batch, int8_t *mask) {
    memset(mask, 0, (size_t)batch->layout.mask_size);
    for (int slot = 0; slot < batch->layout.slot_count; slot++)
        mask[batch->first_picks[slot]] = 1;
}

static void close_masks(const ty_batch *batch, int index) {
    for (int seat = 0; seat < ty_mask_count(batch); seat++)
        close_mask(batch, ty_env_at(batch, index).masks + seat * batch->layout.mask_size);
}

void ty_batch_observe_seat(const ty_batch *batch, int index, int seat, int8_t *observation,
                           int8_t *mask) {
    const ty_env env = ty_env_at(batch, index);
    batch->game->encoder->show(&env, seat, 1, observation, mask);
    if (!ty_has_seat(ty_acting(env.tables->level, env.state), seat))
        close_mask(batch, mask);
}

/* The seats that share one of a game's rewards. */
static ty_seats seats_rewarded(const ty_batch *batch, const ty_env *env, int reward) {
    if (batch->opponent_count)
        return ty_level_team_seats(env->tables->level, env->episode->team);
    return batch->game->simultaneous ? ty_seat_bit(reward)
                                     : ty_level_team_seats(env->tables->level, reward);
}

static float *rewards_of(const ty_batch *batch, int index, const ty_buffers *buffers) {
    return buffers->rewards + (size_t)index * (size_t)batch->layout.rewards;
}

/* The mean progress of the seats that share a reward, times the shaping. */
static float weighted_progress(const ty_batch *batch, const ty_env *env, int reward) {
    float total = 0;
    int count = 0;
    for (ty_seats seats = seats_rewarded(batch, env, reward); seats; seats &= seats - 1) {
        total += batch->game->encoder->progress(env, __builtin_ctz(seats));
        count++;
    }
    return batch->settings.shaping * total / (float)count;
}

void ty_batch_subtract_progress(const ty_batch *batch, int index, const ty_buffers *buffers) {
    const ty_env env = ty_env_at(batch, index);
    for (int reward = 0; reward < batch->layout.rewards; reward++)
        rewards_of(batch, index, buffers)[reward] -= weighted_progress(batch, &env, reward);
}

void ty_batch_add_progress(const ty_batch *batch, int index, const ty_buffers *buffers) {
    const ty_env env = ty_env_at(batch, index);
    float *rewards = rewards_of(batch, index, buffers);
    for (int reward = 0; reward < batch->layout.rewards; reward++) {
        rewards[reward] += weighted_progress(batch, &env, reward);
        shaped_returns(batch, index)[reward] += rewards[reward];
    }
}

static int reward_for_result(const ty_batch *batch, const ty_env *env, int reward) {
    const ty_result result = env->state->result;
    const int seat = __builtin_ctz(seats_rewarded(batch, env, reward));
    return result == TY_PLAYING
               ? 0
               : ty_result_points(result, env->tables->level->seats[seat].team) - 1;
}

void ty_batch_returns(const ty_batch *batch, int index, double *returns) {
    const ty_env env = ty_env_at(batch, index);
    for (int reward = 0; reward < batch->layout.rewards; reward++) {
        returns[reward] = reward_for_result(batch, &env, reward);
        if (batch->settings.shaping != 0)
            returns[reward] += shaped_returns(batch, index)[reward];
    }
}

void ty_batch_finish(const ty_batch *batch, int index, const ty_buffers *buffers) {
    const ty_env env = ty_env_at(batch, index);
    const ty_result result = env.state->result;
    for (int reward = 0; reward < batch->layout.rewards; reward++)
        rewards_of(batch, index, buffers)[reward] = (float)reward_for_result(batch, &env, reward);
    buffers->outcomes[index] = (int8_t)(ty_result_points(result, env.episode->team) - 1);
    buffers->terminated[index] = env.episode->over = true;
    close_masks(batch, index);
}

void ty_batch_sample(const ty_batch *batch, ty_range range, uint64_t seed, int32_t *picks) {
    const ty_layout *layout = &batch->layout;
    const bool has_every_mask = batch->game->simultaneous;
    const uint64_t series = ty_scramble(seed);
    picks += (size_t)range.first * (size_t)(layout->agents * layout->slot_count);
    for (int index = range.first; index < range.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        ty_rng rng = {series + (uint64_t)index};
        const int first = has_every_mask ? env.episode->team * layout->agents : 0;
        for (int seat = first; seat < first + layout->agents; seat++, picks += layout->slot_count)
            ty_random_picks(batch, env.masks + seat * layout->mask_size, &rng, picks);
    }
}

int ty_batch_level(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).episode->level;
}

uint64_t ty_batch_seed(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).episode->seed;
}

bool ty_batch_is_over(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).episode->over;
}

int ty_batch_next_over(const ty_batch *batch, int index) {
    while (index < batch->settings.count && !((ty_episode *)ty_game_bytes(batch, index))->over)
        index++;
    return index;
}

int ty_batch_opponent(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).episode->opponent;
}

int ty_batch_steps(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).episode->steps;
}

const ty_state *ty_batch_state(const ty_batch *batch, int index) {
    return ty_env_at(batch, index).state;
}

int ty_pick_for(const ty_batch *batch, const ty_env *env, int seat, int slot, ty_move move) {
    const int8_t *mask = ty_mask_of(batch, env, seat) + batch->first_picks[slot];
    int pick = batch->layout.picks[slot], first_legal = 0;
    while (pick-- > 0) {
        if (!mask[pick])
            continue;
        if (batch->game->encoder->move(env, seat, slot, pick) == move)
            return pick;
        first_legal = pick;
    }
    return first_legal;
}

bool ty_batch_action(const ty_batch *batch, int index, int seat, const int32_t *picks,
                     ty_action *action) {
    const ty_env env = ty_env_at(batch, index);
    const ty_level *level = env.tables->level;
    *action = (ty_action){{0}};
    if (seat < 0 || seat >= level->seat_count || !ty_has_seat(ty_acting(level, env.state), seat))
        return false;
    bool legal = true;
    for (int slot = 0; slot < batch->layout.slot_count; slot++) {
        const int pick = picks[slot];
        if (ty_is_legal_pick(batch, &env, seat, slot, pick))
            action->slots[slot] = batch->game->encoder->move(&env, seat, slot, pick);
        else
            legal = false;
    }
    return legal;
}

void ty_batch_put(ty_batch *batch, int index, const ty_state *state) {
    const ty_env env = ty_env_at(batch, index);
    ty_state_copy(env.tables->level, env.state, state);
    env.episode->steps = state->step;
    env.episode->over = state->result != TY_PLAYING;
    batch->game->encoder->settle(batch, index);
    if (env.episode->over)
        close_masks(batch, index);
}
