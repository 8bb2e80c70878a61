/* Opponents that are policies. A policy is asked about all of its games in one call. */
#include "engine/batch_parts.h"

static size_t picks_a_game(const ty_batch *batch) {
    return (size_t)batch->layout.agents * (size_t)batch->layout.slot_count;
}

bool ty_policy_buffers_init(ty_policy_buffers *buffers, const ty_batch *batch) {
    const ty_layout *layout = &batch->layout;
    const size_t games = (size_t)batch->settings.count, agents = games * (size_t)layout->agents;
    *buffers = (ty_policy_buffers){.games = calloc(games, sizeof(int)),
                                   .observations = calloc(agents, (size_t)layout->observation_size),
                                   .masks = calloc(agents, (size_t)layout->mask_size),
                                   .answers = calloc(games * picks_a_game(batch), sizeof(int32_t)),
                                   .picks = calloc(games * picks_a_game(batch), sizeof(int32_t)),
                                   .has_stepped = calloc(games, sizeof(bool))};
    return buffers->games && buffers->observations && buffers->masks && buffers->answers &&
           buffers->picks && buffers->has_stepped;
}

void ty_policy_buffers_free(ty_policy_buffers *buffers) {
    free(buffers->games);
    free(buffers->observations);
    free(buffers->masks);
    free(buffers->answers);
    free(buffers->picks);
    free(buffers->has_stepped);
}

/* The first of the seats that the game's policy has to choose for now, or -1. */
static int waiting_seat(const ty_batch *batch, const ty_env *env) {
    if (env->episode->over)
        return -1;
    if (batch->game->simultaneous)
        return !env->episode->team * batch->layout.agents;
    const ty_level *level = env->tables->level;
    return ty_first_seat(ty_acting(level, env->state) &
                         ty_level_team_seats(level, !env->episode->team));
}

/* Lists the games that wait for an opponent, with what it sees there. Returns how many. */
static int gather_questions(const ty_batch *batch, ty_range range, int opponent) {
    const ty_policy_buffers *buffers = &batch->policy_buffers;
    const ty_layout *layout = &batch->layout;
    int row = range.first;
    for (int index = range.first; index < range.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        const int seat = env.episode->opponent == opponent ? waiting_seat(batch, &env) : -1;
        if (seat < 0)
            continue;
        const size_t agent = (size_t)row * (size_t)layout->agents;
        batch->game->encoder->show(&env, seat, layout->agents,
                                   buffers->observations + agent * (size_t)layout->observation_size,
                                   buffers->masks + agent * (size_t)layout->mask_size);
        buffers->games[row++] = index;
    }
    return row - range.first;
}

/* Keeps a simultaneous game's answer for its tick, and plays any other at once. As a referee would,
 * it puts the nearest thing to waiting in place of an illegal pick. */
static void take_answer(const ty_batch *batch, int index, const int32_t *answer) {
    const ty_env env = ty_env_at(batch, index);
    const int first = waiting_seat(batch, &env), slots = batch->layout.slot_count;
    int32_t *picks = batch->policy_buffers.picks + (size_t)index * picks_a_game(batch);
    for (int i = 0; i < batch->layout.agents * slots; i++) {
        const int seat = first + i / slots, slot = i % slots;
        if (ty_is_legal_pick(batch, &env, seat, slot, answer[i]))
            picks[i] = answer[i];
        else if (batch->game->simultaneous)
            picks[i] = 0;
        else
            picks[i] = ty_pick_for(batch, &env, seat, slot,
                                   ty_idle_action(env.tables->level, env.state, seat).slots[slot]);
    }
    if (!batch->game->simultaneous)
        batch->game->encoder->play(batch, index, picks[0]);
}

/* Asks each policy once. Returns how many games were waiting. */
static int ask_policies(const ty_batch *batch, ty_range range, bool *failed) {
    const ty_policy_buffers *buffers = &batch->policy_buffers;
    const size_t agent = (size_t)range.first * (size_t)batch->layout.agents;
    int32_t *answers = buffers->answers + (size_t)range.first * picks_a_game(batch);
    int total = 0;
    for (int number = 0; number < batch->opponent_count; number++) {
        const ty_opponent *opponent = &batch->opponents[number];
        const int count = opponent->policy ? gather_questions(batch, range, number) : 0;
        if (count == 0)
            continue;
        *failed =
            *failed || !opponent->policy(
                           opponent->context, count,
                           buffers->observations + agent * (size_t)batch->layout.observation_size,
                           buffers->masks + agent * (size_t)batch->layout.mask_size, answers);
        if (*failed)
            memset(answers, -1, (size_t)count * picks_a_game(batch) * sizeof *answers);
        for (int row = 0; row < count; row++)
            take_answer(batch, buffers->games[range.first + row],
                        answers + (size_t)row * picks_a_game(batch));
        total += count;
    }
    return total;
}

bool ty_batch_let_policies_play(ty_batch *batch, ty_range range) {
    bool failed = false;
    while (batch->has_policies && !batch->game->simultaneous &&
           ask_policies(batch, range, &failed) > 0)
        continue;
    return !failed;
}

/* The loop's step in two halves, with the policies' turns in between. */
static bool step_in_turns(ty_batch *batch, ty_range range, const int32_t *picks,
                          const ty_buffers *buffers) {
    bool *has_stepped = batch->policy_buffers.has_stepped;
    bool ok = ty_batch_let_policies_play(batch, range);
    for (int index = range.first; index < range.end; index++) {
        has_stepped[index] = !ty_env_at(batch, index).episode->over;
        if (has_stepped[index]) {
            ty_before_step(batch, index, buffers, false);
            batch->game->encoder->play(batch, index, picks[index]);
        } else {
            ty_batch_begin_next(batch, index);
        }
    }
    ok &= ty_batch_let_policies_play(batch, range);
    for (int index = range.first; index < range.end; index++) {
        const ty_env env = ty_env_at(batch, index);
        if (has_stepped[index])
            ty_after_step(batch, index, &env, buffers, false);
    }
    batch->game->encoder->observe(batch, range, buffers);
    return ok;
}

bool ty_batch_step_with_policies(ty_batch *batch, ty_range range, const int32_t *picks,
                                 const ty_buffers *buffers) {
    if (!batch->game->simultaneous)
        return step_in_turns(batch, range, picks, buffers);
    bool failed = false;
    ask_policies(batch, range, &failed);
    batch->game->encoder->step(batch, range, picks, buffers);
    return !failed;
}
