/* What a batch remembers of its episodes: their turns and their opponents. */
#include "engine/batch_parts.h"

void ty_history_begin(const ty_batch *batch, int index) {
    ty_history *history = &batch->histories[index];
    ty_text_clear(&history->turns);
    if (!batch->opponent_thinks)
        return;
    const ty_env env = ty_env_at(batch, index);
    const ty_level *level = env.tables->level;
    const ty_strategy *strategy = batch->opponents[env.episode->opponent].strategy;
    const uint64_t seed = ty_bot_seed(env.episode->seed, !env.episode->team);
    if (history->bot && history->strategy == strategy && history->level == level &&
        strategy->is_stateless) {
        ty_bot_reseed(history->bot, seed);
        return;
    }
    ty_bot_free(history->bot);
    history->bot = strategy ? ty_bot_new(level, strategy, seed) : NULL;
    history->strategy = strategy;
    history->level = level;
    history->failed = strategy && !history->bot;
}

/* A turn is kept as its count and then that many orders. */
static size_t turn_size(int count) {
    return offsetof(ty_turn, orders) + (size_t)count * sizeof(ty_order);
}

void ty_batch_note(const ty_batch *batch, int index, const ty_turn *turn) {
    const ty_env env = ty_env_at(batch, index);
    const ty_seats acting = ty_acting(env.tables->level, env.state);
    ty_turn kept;
    kept.count = 0;
    for (int i = 0; i < turn->count; i++)
        if (ty_has_seat(acting, turn->orders[i].seat))
            kept.orders[kept.count++] = turn->orders[i];
    ty_text_add_bytes(&batch->histories[index].turns, &kept, turn_size(kept.count));
}

void ty_batch_note_move(const ty_batch *batch, int index, int seat, ty_move move) {
    ty_turn turn;
    ty_turn_of(&turn, seat, move);
    ty_batch_note(batch, index, &turn);
}

bool ty_history_next_turn(const ty_text *turns, size_t *offset, ty_turn *turn) {
    if (*offset >= turns->length || turns->failed)
        return false;
    memcpy(&turn->count, turns->data + *offset, sizeof turn->count);
    memcpy(turn, turns->data + *offset, turn_size(turn->count));
    *offset += turn_size(turn->count);
    return true;
}

static void ask_about(const ty_batch *batch, int index, const ty_state *state, ty_turn *turn) {
    const ty_env env = ty_env_at(batch, index);
    const ty_level *level = env.tables->level;
    const ty_seats seats = ty_acting(level, state) & ty_level_team_seats(level, !env.episode->team);
    ty_bot *bot = batch->histories[index].bot;
    if (seats && bot)
        ty_bot_decide(bot, state, seats, turn);
    /* Without memory for the bot the game must still go on, until the step reports it. */
    for (int seat = 0; !bot && seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            ty_turn_add(turn, seat, ty_idle_action(level, state, seat));
}

void ty_batch_ask(const ty_batch *batch, int index, ty_turn *turn) {
    ask_about(batch, index, ty_env_at(batch, index).state, turn);
}

ty_match *ty_batch_match(const ty_batch *batch, int index, ty_error *error) {
    if (!batch->settings.record) {
        ty_reject(error, 0, "this batch doesn't record its episodes");
        return NULL;
    }
    const ty_env env = ty_env_at(batch, index);
    const ty_level *level = env.tables->level;
    const ty_text *turns = &batch->histories[index].turns;
    ty_match *match = turns->failed ? NULL : ty_match_new(level, env.episode->seed);
    if (!match) {
        ty_out_of_memory(error);
        return NULL;
    }
    const ty_strategy *bot =
        batch->opponent_count ? batch->opponents[env.episode->opponent].strategy : NULL;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const bool is_opponent =
            batch->opponent_count && level->seats[seat].team != env.episode->team;
        ty_match_set_player(match, seat, !is_opponent ? "agent" : bot ? bot->name : "policy");
    }
    ty_turn turn;
    for (size_t offset = 0; ty_history_next_turn(turns, &offset, &turn);)
        if (!ty_match_play(match, &turn, NULL, error)) {
            ty_match_free(match);
            return NULL;
        }
    return match;
}

bool ty_history_remind_opponent(const ty_batch *batch, int index) {
    const ty_env env = ty_env_at(batch, index);
    ty_state *state = ty_state_new(env.tables->level, env.episode->seed);
    ty_turn turn;
    for (size_t offset = 0;
         state && ty_history_next_turn(&batch->histories[index].turns, &offset, &turn);) {
        ty_turn answers = {0};
        ask_about(batch, index, state, &answers);
        ty_step(env.tables->level, state, &turn, NULL);
    }
    const bool ok = state != NULL && !batch->histories[index].failed;
    free(state);
    return ok;
}
