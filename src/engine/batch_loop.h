/* The loop that steps a batch. Each encoder compiles its own copy, with its rules inlined.
 *
 * An encoder defines ENCODER_STYLE, includes this file, defines the functions declared below, and
 * puts TY_BATCH_LOOPS in its table. */
#ifndef TY_ENGINE_BATCH_LOOP_H
#define TY_ENGINE_BATCH_LOOP_H

#include "engine/batch_parts.h"

enum ty_style { TY_SOLO, TY_IN_TURNS, TY_ALL_AT_ONCE };

static const enum ty_style style = ENCODER_STYLE;

/* Builds the memo from the state. */
static inline void remember(const ty_env *env);
/* Writes the masks of an unfinished game. */
static inline void list_legal(const ty_env *env);
/* Whose turn it is, or was when the game ended; 0 unless the game has turns. */
static inline int seat_to_act(const ty_env *env);
/* The move that a legal pick stands for. */
static inline ty_move move_of(const ty_env *env, int seat, int slot, int pick);
/* Plays a legal turn by the game's rules, and keeps the memo up to date. */
static inline void apply(const ty_env *env, const ty_turn *turn);
/* Writes the observations and masks of `count` seats, from `seat` on. */
static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks);

static inline int agent_count(const ty_batch *batch) {
    return style == TY_ALL_AT_ONCE ? batch->layout.agents : 1;
}

/* A simultaneous game's teams are of one size, and the first has the first seats. */
static inline int first_agent(const ty_batch *batch, const ty_env *env) {
    return style == TY_ALL_AT_ONCE ? env->episode->team * batch->layout.agents : seat_to_act(env);
}

static TY_ALWAYS_INLINE void play_move(const ty_batch *batch, int index, const ty_env *env,
                                       ty_move move) {
    const int seat = seat_to_act(env);
    if (TY_RARELY(batch->histories))
        ty_batch_note_move(batch, index, seat, move);
    ty_turn turn;
    turn.count = 1;
    turn.orders[0].seat = seat;
    turn.orders[0].action.slots[0] = move;
    env->state->step++;
    apply(env, &turn);
    if (env->state->result == TY_PLAYING)
        list_legal(env);
}

static inline bool is_opponents_turn(const ty_batch *batch, const ty_env *env) {
    return style == TY_IN_TURNS && batch->settings.opponent && env->state->result == TY_PLAYING &&
           env->tables->level->seats[seat_to_act(env)].team != env->episode->team;
}

__attribute__((flatten, noinline)) static void play_opponents_turns(const ty_batch *batch,
                                                                    int index, const ty_env *env) {
    do {
        ty_move move;
        if (batch->opponent_thinks) {
            ty_turn turn = {0};
            ty_batch_ask(batch, index, &turn);
            move = turn.orders[0].action.slots[0];
        } else {
            uint32_t fraction = (uint32_t)ty_rng_next(&env->episode->rng);
            const int pick = ty_random_pick(env->masks, batch->layout.mask_size, &fraction);
            move = move_of(env, seat_to_act(env), 0, pick);
        }
        play_move(batch, index, env, move);
    } while (is_opponents_turn(batch, env));
}

static TY_ALWAYS_INLINE void play_pick(const ty_batch *batch, int index, const ty_env *env,
                                       int pick) {
    if (!env->masks[pick])
        return;
    play_move(batch, index, env, move_of(env, seat_to_act(env), 0, pick));
    if (is_opponents_turn(batch, env))
        play_opponents_turns(batch, index, env);
}

/* Pick 0 is "wait", so multiplying by the mask turns an illegal pick into it without a branch. */
static inline ty_action action_of(const ty_batch *batch, const ty_env *env, int seat,
                                  const int32_t *picks) {
    const int8_t *mask = env->masks + seat * batch->layout.mask_size;
    ty_action action;
#pragma GCC unroll 4
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++) {
        const int pick = slot < batch->layout.slot_count ? picks[slot] : 0;
        action.slots[slot] = move_of(env, seat, slot, pick * mask[batch->first_picks[slot] + pick]);
    }
    return action;
}

static inline void add_opponents_actions(const ty_batch *batch, int index, const ty_env *env,
                                         ty_action *actions) {
    const int count = batch->layout.agents, first = !env->episode->team * count;
    if (batch->opponent_thinks) {
        ty_turn turn = {0};
        ty_batch_ask(batch, index, &turn);
        memset(actions + first, 0, (size_t)count * sizeof *actions);
        for (int i = 0; i < turn.count; i++)
            actions[turn.orders[i].seat] = turn.orders[i].action;
        return;
    }
    for (int seat = first; seat < first + count; seat++) {
        int32_t picks[TY_MAX_SLOTS] = {0};
        const int8_t *mask = env->masks + seat * batch->layout.mask_size;
        ty_random_picks(batch, mask, &env->episode->rng, picks);
        actions[seat] = action_of(batch, env, seat, picks);
    }
}

/* Makes a turn of the actions, in an order drawn at random as a referee's is. Seats that may not
 * act are in it too, waiting: loops that are always as long are easier on the branch predictor. */
static inline void rank_orders(const ty_env *env, const ty_action *actions, ty_turn *turn) {
    enum { TAKES_PER_FRACTION = 5 };
    const int seat_count = env->tables->level->seat_count;
    int ranking[TY_MAX_SEATS] = {0};
    uint32_t fraction = 0;
    for (int seat = 1, takes_left = 0; seat < seat_count; seat++, takes_left--) {
        if (takes_left == 0) {
            fraction = (uint32_t)ty_rng_next(&env->episode->rng);
            takes_left = TAKES_PER_FRACTION;
        }
        const int other = ty_fraction_take(&fraction, seat + 1);
        ranking[seat] = ranking[other];
        ranking[other] = seat;
    }
    turn->count = seat_count;
    for (int i = 0; i < seat_count; i++)
        turn->orders[i] = (ty_order){ranking[i], actions[ranking[i]]};
}

static inline void play_tick(const ty_batch *batch, int index, const ty_env *env,
                             const int32_t *picks) {
    ty_action actions[TY_MAX_SEATS];
    const int first = first_agent(batch, env);
    for (int agent = 0; agent < batch->layout.agents; agent++)
        actions[first + agent] =
            action_of(batch, env, first + agent, picks + agent * batch->layout.slot_count);
    if (batch->settings.opponent)
        add_opponents_actions(batch, index, env, actions);
    ty_turn turn;
    rank_orders(env, actions, &turn);
    if (TY_RARELY(batch->histories))
        ty_batch_note(batch, index, &turn);
    env->state->step++;
    apply(env, &turn);
    list_legal(env);
}

static TY_ALWAYS_INLINE void show_game(const ty_batch *batch, int index, const ty_env *env,
                                       const ty_buffers *out) {
    const int seat = first_agent(batch, env), count = agent_count(batch);
    const size_t row = (size_t)index * (size_t)count;
    out->seats[index] = (int8_t)seat;
    show(env, seat, count, out->observations + row * (size_t)batch->layout.observation_size,
         out->masks + row * (size_t)batch->layout.mask_size);
}

static TY_ALWAYS_INLINE void step_game(const ty_batch *batch, int index, const ty_env *env,
                                       const int32_t *picks, const ty_buffers *out) {
    const float shaping = batch->settings.shaping;
    float *rewards = out->rewards + (size_t)index * (size_t)batch->layout.rewards;
    if (TY_RARELY(shaping != 0))
        ty_batch_add_progress(batch, index, -shaping, rewards);
    if (style == TY_ALL_AT_ONCE)
        play_tick(batch, index, env,
                  picks + (size_t)index * (size_t)(agent_count(batch) * batch->layout.slot_count));
    else
        play_pick(batch, index, env, picks[index]);
    const int steps = ++env->episode->steps;
    if (TY_RARELY(env->state->result != TY_PLAYING)) {
        ty_batch_finish(batch, index, out);
        return;
    }
    if (TY_RARELY(shaping != 0))
        ty_batch_add_progress(batch, index, shaping, rewards);
    if (TY_RARELY(steps >= env->tables->step_limit))
        out->truncated[index] = env->episode->over = true;
}

static TY_ALWAYS_INLINE void step_run(const ty_batch *restrict batch, ty_range run,
                                      const int32_t *picks, const ty_buffers *out) {
    for (int index = run.first; index < run.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        if (TY_RARELY(env.episode->over))
            ty_batch_begin(batch, index, ty_batch_next_seed(batch, index), TY_ANY_LEVEL);
        else
            step_game(batch, index, &env, picks, out);
    }
}

__attribute__((flatten, noinline)) static void observe_games(const ty_batch *restrict batch,
                                                             ty_range range,
                                                             const ty_buffers *buffers) {
    const ty_buffers out = *buffers;
    for (int index = range.first; index < range.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        show_game(batch, index, &env, &out);
    }
}

/* The rewards and the flags have been cleared. It steps a run of games that fits the nearest cache
 * and then shows them: two short loops let the processor overlap more games than one long one. */
__attribute__((flatten)) static void step_games(const ty_batch *restrict batch, ty_range range,
                                                const int32_t *picks, const ty_buffers *buffers) {
    enum { RUN_BYTES = 8192 };
    const int length = 1 + (int)(RUN_BYTES / batch->stride);
    for (int first = range.first; first < range.end; first += length) {
        const ty_range run = {first, ty_min(first + length, range.end)};
        step_run(batch, run, picks, buffers);
        observe_games(batch, run, buffers);
    }
}

/* Brings the memo and the masks in line with a new state, and lets an opponent who begins play. */
static void settle_game(const ty_batch *batch, int index) {
    const ty_env env = ty_env_at(batch, index);
    remember(&env);
    if (env.state->result == TY_PLAYING)
        list_legal(&env);
    if (is_opponents_turn(batch, &env))
        play_opponents_turns(batch, index, &env);
}

#define TY_BATCH_LOOPS                                                                             \
    .move = move_of, .show = show, .settle = settle_game, .observe = observe_games,                \
    .step = step_games

#endif
