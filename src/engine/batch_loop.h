/* The loop that steps a batch. Each encoder compiles its own copy, with its rules inlined.
 *
 * An encoder defines ENCODER_STYLE and ENCODER_SLOTS, includes this file, defines the functions
 * declared below, and puts TY_BATCH_LOOPS in its table. */
#ifndef TY_ENGINE_BATCH_LOOP_H
#define TY_ENGINE_BATCH_LOOP_H

#include "engine/batch_parts.h"

/* A simultaneous game may name a number of seats, for which it gets a quicker copy of the tick. */
#ifndef ENCODER_USUAL_SEATS
#define ENCODER_USUAL_SEATS 2
#endif

enum ty_turn_taking { TY_SOLO, TY_IN_TURNS, TY_ALL_AT_ONCE };

static const enum ty_turn_taking style = ENCODER_STYLE;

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

/* Optional, with ENCODER_PREFETCHES: asks the processor to fetch what a step reads of the tables.
 */
static inline void prefetch(const ty_env *env);
#ifndef ENCODER_PREFETCHES
static inline void prefetch(const ty_env *env) { (void)env; }
#endif

static inline int agent_count(const ty_batch *batch) {
    return style == TY_ALL_AT_ONCE ? batch->layout.agents : 1;
}

/* A simultaneous game's teams are of one size, and the first has the first seats. */
static inline int first_agent(const ty_batch *batch, const ty_env *env) {
    return style == TY_ALL_AT_ONCE ? env->episode->team * batch->layout.agents : seat_to_act(env);
}

static TY_ALWAYS_INLINE void play_move(const ty_batch *batch, int index, const ty_env *env,
                                       ty_move move, bool is_plain) {
    const int seat = seat_to_act(env);
    if (!is_plain && batch->histories)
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

/* A policy's turns are not the loop's to play; see batch_policies.c. */
static inline bool is_opponents_turn(const ty_batch *batch, const ty_env *env) {
    return style == TY_IN_TURNS && batch->opponent_count && env->state->result == TY_PLAYING &&
           env->tables->level->seats[seat_to_act(env)].team != env->episode->team &&
           !env->episode->faces_policy;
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
        play_move(batch, index, env, move, false);
    } while (is_opponents_turn(batch, env));
}

static TY_ALWAYS_INLINE void play_pick(const ty_batch *batch, int index, const ty_env *env,
                                       int pick, bool is_plain) {
    if (!env->masks[pick])
        return;
    play_move(batch, index, env, move_of(env, seat_to_act(env), 0, pick), is_plain);
    if (is_opponents_turn(batch, env))
        play_opponents_turns(batch, index, env);
}

/* Pick 0 is "wait", so multiplying by the mask turns an illegal pick into it without a branch. */
static inline void give_order(const ty_batch *batch, const ty_env *env, int seat,
                              const int32_t *picks, ty_order *order) {
    const int8_t *mask = env->masks + seat * batch->layout.mask_size;
    order->seat = seat;
#pragma GCC unroll 4
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++) {
        const int pick = slot < ENCODER_SLOTS ? picks[slot] : 0;
        order->action.slots[slot] =
            move_of(env, seat, slot, pick * mask[batch->first_picks[slot] + pick]);
    }
}

static inline void give_opponents_orders(const ty_batch *batch, int index, const ty_env *env,
                                         const int *ranks, ty_turn *turn) {
    const int count = batch->layout.agents, first = !env->episode->team * count;
    for (int seat = first; seat < first + count; seat++) {
        int32_t picks[TY_MAX_SLOTS] = {0};
        if (!batch->opponent_thinks)
            ty_random_picks(batch, env->masks + seat * batch->layout.mask_size, &env->episode->rng,
                            picks);
        else if (env->episode->faces_policy)
            memcpy(picks,
                   batch->policy_buffers.picks + (index * count + seat - first) * ENCODER_SLOTS,
                   ENCODER_SLOTS * sizeof *picks);
        give_order(batch, env, seat, picks, &turn->orders[ranks[seat]]);
    }
    if (batch->opponent_thinks && !env->episode->faces_policy) {
        ty_turn answers = {0};
        ty_batch_ask(batch, index, &answers);
        for (int i = 0; i < answers.count; i++)
            turn->orders[ranks[answers.orders[i].seat]] = answers.orders[i];
    }
}

/* Gives each seat a rank at random, as a referee does. */
static TY_ALWAYS_INLINE void draw_ranks(ty_rng *rng, int seat_count, int *ranks) {
    enum { TAKES_PER_FRACTION = 5 };
    uint32_t fraction = 0;
    ranks[0] = 0;
#pragma GCC unroll 5
    for (int seat = 1; seat < seat_count; seat++) {
        if (seat % TAKES_PER_FRACTION == 1)
            fraction = (uint32_t)ty_rng_next(rng);
        const int other = ty_fraction_take(&fraction, seat + 1);
        ranks[seat] = seat; /* in case it draws itself */
        ranks[seat] = ranks[other];
        ranks[other] = seat;
    }
}

/* Seats that may not act are in the turn too, waiting: loops that are always as long are easier on
 * the branch predictor. */
static TY_ALWAYS_INLINE void play_tick_of(const ty_batch *batch, int index, ty_env env, int seats,
                                          const int32_t *picks) {
    ty_turn turn;
    int ranks[TY_MAX_SEATS];
    turn.count = env.seat_count = seats;
    draw_ranks(&env.episode->rng, seats, ranks);
    if (batch->opponent_count) {
        const int first = first_agent(batch, &env);
        for (int seat = first; seat < first + seats / 2; seat++, picks += ENCODER_SLOTS)
            give_order(batch, &env, seat, picks, &turn.orders[ranks[seat]]);
        give_opponents_orders(batch, index, &env, ranks, &turn);
    } else {
#pragma GCC unroll 6
        for (int seat = 0; seat < seats; seat++)
            give_order(batch, &env, seat, picks + seat * ENCODER_SLOTS, &turn.orders[ranks[seat]]);
    }
    if (TY_RARELY(batch->histories))
        ty_batch_note(batch, index, &turn);
    env.state->step++;
    apply(&env, &turn);
}

static inline void play_tick(const ty_batch *batch, int index, const ty_env *env,
                             const int32_t *picks) {
    if (env->seat_count == ENCODER_USUAL_SEATS)
        play_tick_of(batch, index, *env, ENCODER_USUAL_SEATS, picks);
    else
        play_tick_of(batch, index, *env, env->seat_count, picks);
    list_legal(env);
}

/* A solo game's step is so short that it has a plain copy, with no shaping or history to test for.
 */
static TY_ALWAYS_INLINE void step_game(const ty_batch *batch, int index, const ty_env *env,
                                       const int32_t *picks, const ty_buffers *out, bool is_plain) {
    ty_before_step(batch, index, out, is_plain);
    if (style == TY_ALL_AT_ONCE)
        play_tick(batch, index, env,
                  picks + (size_t)index * (size_t)(agent_count(batch) * ENCODER_SLOTS));
    else
        play_pick(batch, index, env, picks[index], is_plain);
    ty_after_step(batch, index, env, out, is_plain);
}

/* In a pool, it prefetches for later games, up to `end`. Those beyond may be another thread's. */
static TY_ALWAYS_INLINE void step_run(const ty_batch *restrict batch, ty_range run, int end,
                                      const int32_t *picks, const ty_buffers *out, bool is_plain) {
    enum { AHEAD = 8 };
    const int prefetch_end = batch->level_count > 1 ? end - AHEAD : 0;
    char *game = ty_game_bytes(batch, run.first);
    for (int index = run.first; index < run.end; index++, game += batch->stride) {
        if (index < prefetch_end) {
            const ty_env later = ty_env_in(batch, game + AHEAD * batch->stride);
            prefetch(&later);
        }
        const ty_env env = ty_env_in(batch, game);
        if (TY_RARELY(env.episode->over))
            ty_batch_begin_next(batch, index);
        else
            step_game(batch, index, &env, picks, out, is_plain);
    }
}

static TY_ALWAYS_INLINE void observe_run(const ty_batch *restrict batch, ty_range range, int view,
                                         const ty_buffers *out) {
    const int count = agent_count(batch);
    const size_t observations_size = (size_t)count * (size_t)batch->layout.observation_size;
    const size_t masks_size = (size_t)count * (size_t)batch->layout.mask_size;
    int8_t *observations = out->observations + (size_t)range.first * observations_size;
    int8_t *masks = out->masks + (size_t)range.first * masks_size;
    int8_t *seat = out->seats + range.first, *const end = out->seats + range.end;
    for (char *game = ty_game_bytes(batch, range.first); seat < end; game += batch->stride) {
        ty_env env = ty_env_in(batch, game);
        env.view = view;
        const int first = first_agent(batch, &env);
        *seat++ = (int8_t)first;
        show(&env, first, count, observations, masks);
        observations += observations_size;
        masks += masks_size;
    }
}

/* In a solo game, copying the view is most of the work. */
__attribute__((flatten, noinline)) static void
observe_games(const ty_batch *restrict batch, ty_range range, const ty_buffers *out) {
    if (style == TY_SOLO) {
        TY_WITH_CONSTANT_VIEW(batch->layout.view, view, observe_run(batch, range, view, out));
    } else {
        observe_run(batch, range, batch->layout.view, out);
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
        if (style == TY_SOLO && !batch->histories && batch->settings.shaping == 0)
            step_run(batch, run, range.end, picks, buffers, true);
        else
            step_run(batch, run, range.end, picks, buffers, false);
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

static void play_in_turn(const ty_batch *batch, int index, int pick) {
    const ty_env env = ty_env_at(batch, index);
    if (style == TY_IN_TURNS)
        play_pick(batch, index, &env, pick, false);
}

#define TY_BATCH_LOOPS                                                                             \
    .move = move_of, .show = show, .settle = settle_game, .play = play_in_turn,                    \
    .observe = observe_games, .step = step_games

#endif
