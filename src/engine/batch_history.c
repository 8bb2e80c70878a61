/* What a batch remembers of its episodes: their turns, their opponents, and snapshots. */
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

/* A snapshot is this, the games, and then each one's turns behind their length. */
typedef struct snapshot_header {
    uint64_t format;
    uint64_t fingerprint; /* of the levels, the settings and the way that games lie in memory */
    uint64_t checksum;    /* of what follows */
} snapshot_header;

static uint64_t fingerprint_of(const ty_batch *batch) {
    const ty_batch_settings *settings = &batch->settings;
    const int64_t facts[] = {settings->count,
                             settings->team,
                             settings->record,
                             batch->opponent_count,
                             batch->has_policies,
                             batch->opponent_thinks,
                             batch->layout.view,
                             batch->game->rules_version,
                             (int64_t)batch->stride,
                             (int64_t)batch->masks_offset,
                             (int64_t)batch->memo_offset};
    uint64_t hash = ty_hash_bytes(0, facts, sizeof facts);
    ty_text text = {0};
    ty_text_add(&text, TY_VERSION);
    for (int i = 0; i < batch->level_count; i++) {
        ty_level_write(batch->tables[i]->level, true, &text);
        hash = ty_hash_bytes(hash, text.data, text.length);
        ty_text_clear(&text);
    }
    ty_text_free(&text);
    return hash;
}

static size_t games_size(const ty_batch *batch) {
    return (size_t)batch->settings.count * batch->stride;
}

void ty_batch_save(const ty_batch *batch, ty_text *out) {
    snapshot_header header = {TY_SNAPSHOT_FORMAT, fingerprint_of(batch), 0};
    const size_t start = out->length, body = start + sizeof header;
    ty_text_add_bytes(out, &header, sizeof header);
    ty_text_add_bytes(out, batch->games, games_size(batch));
    for (int index = 0; batch->histories && index < batch->settings.count; index++) {
        const ty_text *turns = &batch->histories[index].turns;
        ty_text_add_bytes(out, &turns->length, sizeof turns->length);
        ty_text_add_bytes(out, ty_text_string(turns), turns->length);
        out->failed |= turns->failed;
    }
    if (out->failed)
        return;
    header.checksum = ty_hash_bytes(0, out->data + body, out->length - body);
    memcpy(out->data + start, &header, sizeof header);
}

/* A bot's memory is its own, so it is rebuilt by asking a new one the same questions. */
static bool remind_opponent(const ty_batch *batch, int index) {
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

bool ty_batch_load(ty_batch *batch, const void *bytes, size_t length, ty_error *error) {
    snapshot_header header;
    if (length < sizeof header)
        return ty_reject(error, 0, "this is no snapshot of a batch");
    memcpy(&header, bytes, sizeof header);
    const char *body = (const char *)bytes + sizeof header;
    if (header.format > TY_SNAPSHOT_FORMAT)
        return ty_reject(error, 0, "the snapshot is from a newer Tileyard");
    if (header.format < TY_SNAPSHOT_FORMAT)
        return ty_reject(
            error, 0, "the snapshot is from an older Tileyard; replays last, but snapshots don't");
    if (header.checksum != ty_hash_bytes(0, body, length - sizeof header))
        return ty_reject(error, 0, "the snapshot is damaged");
    if (header.fingerprint != fingerprint_of(batch) || length - sizeof header < games_size(batch))
        return ty_reject(error, 0,
                         "the snapshot is of other levels or settings, or from another version "
                         "of Tileyard");
    memcpy(batch->games, body, games_size(batch));
    body += games_size(batch);
    bool ok = true;
    for (int index = 0; batch->histories && index < batch->settings.count; index++) {
        size_t size;
        memcpy(&size, body, sizeof size);
        ty_history_begin(batch, index);
        ty_text_add_bytes(&batch->histories[index].turns, body + sizeof size, size);
        body += sizeof size + size;
        ok &= !batch->histories[index].turns.failed &&
              (!batch->opponent_thinks || ty_env_at(batch, index).episode->faces_policy ||
               remind_opponent(batch, index));
    }
    return ok || ty_out_of_memory(error);
}
