/* A room's journal: one JSON object a line. The first has the format and the setup. Each later one
 * has either "members", which outdates the last such line, or the next piece of the "replay". */
#include "net/hub/inside.h"

enum { MOST_CLUTTER = 200, RETRY_MS = 5000 };

static void end_record(ty_text *out, ty_text *record) {
    ty_json_close(record, '}');
    ty_text_printf(out, "%s\n", ty_text_string(record));
    out->failed = out->failed || record->failed;
    ty_text_free(record);
}

static void write_members(const ty_room *room, ty_text *out) {
    const ty_level *level = room->setup.level;
    ty_text record = ty_message("members");
    ty_json_open(&record, "members", '[');
    for (int i = 0; i < room->member_count; i++) {
        const ty_member *member = room->members[i];
        ty_json_open(&record, NULL, '{');
        ty_json_int(&record, "id", member->id);
        ty_json_string(&record, "token", member->token);
        ty_json_string(&record, "name", member->name);
        ty_json_bool(&record, "is_bot", member->is_bot);
        ty_json_int(&record, "seats", ty_room_seats_of(room, member));
        ty_json_close(&record, '}');
    }
    ty_json_close(&record, ']');
    ty_json_open(&record, "bots", '{');
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_json_string(&record, level->seats[seat].name,
                       ty_strategy_at(level->game, room->chairs[seat].strategy)->name);
    ty_json_close(&record, '}');
    end_record(out, &record);
}

static void write_replay(const ty_room *room, void (*write)(const ty_match *, ty_text *),
                         ty_text *out) {
    ty_text piece = {0}, record = ty_message("replay");
    write(room->match, &piece);
    ty_json_string(&record, "text", ty_text_string(&piece));
    record.failed = record.failed || piece.failed;
    ty_text_free(&piece);
    end_record(out, &record);
}

/* Once a write has failed, the file has a gap, and only a whole new one will do. */
static void store(ty_room *room, ty_journal_edit edit, ty_text *text) {
    const ty_hub_host *host = &room->hub->host;
    if (edit == TY_JOURNAL_REPLACE || room->journal_retry_ms == TY_NEVER) {
        const ty_span bytes = {text->data, text->length};
        const bool stored = !text->failed && host->journal(host->context, room->token, edit, bytes);
        room->journal_retry_ms = stored ? TY_NEVER : room->hub->now_ms + RETRY_MS;
    }
    ty_text_free(text);
}

void ty_journal_rewrite(ty_room *room) {
    ty_text text = {0}, head = ty_message("room");
    ty_json_int(&head, "format", TY_JOURNAL_FORMAT);
    ty_json_int(&head, "match", room->match_number);
    ty_setup_write(&room->setup, &head);
    end_record(&text, &head);
    write_members(room, &text);
    if (room->match)
        write_replay(room, ty_replay_write, &text);
    room->journal_clutter = 0;
    store(room, TY_JOURNAL_REPLACE, &text);
}

void ty_journal_members(ty_room *room) {
    if (++room->journal_clutter > MOST_CLUTTER) {
        ty_journal_rewrite(room);
        return;
    }
    ty_text text = {0};
    write_members(room, &text);
    store(room, TY_JOURNAL_APPEND, &text);
}

void ty_journal_step(ty_room *room) {
    ty_text text = {0};
    write_replay(room, ty_replay_write_step, &text);
    store(room, TY_JOURNAL_APPEND, &text);
}

static ty_room *read_head(ty_hub *hub, const char *token, const ty_json *head, ty_error *error) {
    int format, match_number;
    ty_room_setup setup;
    const bool has_format = ty_json_get_int(head, "format", 1, INT32_MAX, &format);
    if (has_format && format > TY_JOURNAL_FORMAT) {
        ty_reject(error, 0,
                  "this journal has format %d, from a newer Tileyard; this one reads up to %d",
                  format, TY_JOURNAL_FORMAT);
        return NULL;
    }
    if (!has_format || !ty_json_get_int(head, "match", 0, INT32_MAX, &match_number)) {
        ty_reject(error, 0, "this is not a room's journal");
        return NULL;
    }
    if (!ty_setup_read(head, &setup, error))
        return NULL;
    ty_room *room = ty_room_new(hub, token, setup);
    if (room)
        room->match_number = match_number;
    else
        ty_out_of_memory(error);
    return room;
}

static bool read_member(ty_room *room, const ty_json *record) {
    const char *token = ty_json_get_string(record, "token");
    int id, seats;
    if (!ty_is_token(token) ||
        !ty_json_get_int(record, "id", room->last_id + 1, INT32_MAX - 1, &id) ||
        !ty_json_get_int(record, "seats", 0, INT32_MAX, &seats))
        return false;
    room->last_id = id - 1;
    ty_member *member = ty_room_add_member(room, ty_json_get_string(record, "name"));
    if (!member)
        return false;
    memcpy(member->token, token, TY_TOKEN_SIZE);
    member->is_bot = ty_json_is_true(record, "is_bot");
    for (int seat = 0; seat < room->setup.level->seat_count; seat++)
        if (ty_has_seat((ty_seats)seats, seat))
            room->chairs[seat].member = member;
    return true;
}

static bool read_members(ty_room *room, const ty_json *record) {
    const ty_level *level = room->setup.level;
    while (room->member_count > 0)
        ty_room_remove_member(room, room->members[0]);
    room->last_id = 0;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const char *name = ty_json_get_string(ty_json_get(record, "bots"), level->seats[seat].name);
        if (ty_strategy_index(level->game, name) >= 0)
            room->chairs[seat].strategy = ty_strategy_index(level->game, name);
    }
    TY_JSON_EACH (member, ty_json_get(record, "members")) {
        if (!read_member(room, member))
            return false;
    }
    return true;
}

static bool read_record(ty_room *room, const ty_json *record, ty_text *replay, ty_error *error) {
    const char *piece = ty_json_get_string(record, "text");
    if (piece)
        ty_text_add(replay, piece);
    return piece || (ty_json_get(record, "members") && read_members(room, record)) ||
           ty_reject(error, 0, "this line of the journal is damaged");
}

static bool same_level(const ty_level *first, const ty_level *second) {
    ty_text a = {0}, b = {0};
    ty_level_write(first, true, &a);
    ty_level_write(second, true, &b);
    const bool same = !a.failed && strcmp(ty_text_string(&a), ty_text_string(&b)) == 0;
    ty_text_free(&a);
    ty_text_free(&b);
    return same;
}

static bool read_replay(ty_room *room, const ty_text *replay, ty_error *error) {
    if (replay->failed)
        return ty_out_of_memory(error);
    if (replay->length == 0)
        return true;
    ty_error cause = {0};
    ty_match *match = ty_replay_read(ty_find_game, replay->data, replay->length, NULL, &cause);
    if (!match)
        return ty_reject(error, 0, "the game in this journal is damaged: %s", cause.message);
    if (!same_level(ty_match_level(match), room->setup.level)) {
        ty_match_free(match);
        return ty_reject(error, 0, "the game in this journal is not on the room's level");
    }
    ty_play_adopt(room, match);
    return true;
}

bool ty_hub_restore(ty_hub *hub, const char *token, ty_span journal, ty_error *error) {
    if (!ty_is_token(token) || ty_hub_find_room(hub, token))
        return ty_reject(error, 0, "a journal must be named after a room, and only once");
    ty_room *room = NULL;
    ty_text replay = {0};
    bool good = true;
    /* A line without its end was cut short by a crash, before anyone heard of it. */
    const char *end;
    for (int line = 1;
         good && journal.length > 0 && (end = memchr(journal.data, '\n', journal.length)); line++) {
        const size_t length = (size_t)(end - journal.data);
        ty_json *record = ty_json_parse(journal.data, length, error);
        if (record && room)
            good = read_record(room, record, &replay, error);
        else
            good = record && (room = read_head(hub, token, record, error)) != NULL;
        if (!good && error)
            error->line = line;
        ty_json_free(record);
        journal = (ty_span){end + 1, journal.length - length - 1};
    }
    good = good &&
           (room ? read_replay(room, &replay, error) : ty_reject(error, 0, "the journal is empty"));
    ty_text_free(&replay);
    if (room && good) {
        ty_room_review(room);
        ty_journal_rewrite(room);
    } else if (room) {
        ty_room_free(room);
    }
    return good;
}
