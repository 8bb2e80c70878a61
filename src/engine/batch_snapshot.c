/* Saving a batch as bytes, and loading it again. */
#include "engine/batch_parts.h"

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
               ty_history_remind_opponent(batch, index));
    }
    return ok || ty_out_of_memory(error);
}
