/* A room's journal: one JSON object a line. The first has the format and the setup. Each later one
 * has either "members", which outdates the last such line, or the next piece of the "replay". */
#include "net/rooms/room.h"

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
        ty_json_bool(&record, "has_person", member->has_person);
        ty_json_int(&record, "seats", ty_room_seats_of(room, member));
        ty_json_close(&record, '}');
    }
    ty_json_close(&record, ']');
    ty_json_open(&record, "bots", '{');
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_json_string(&record, level->seats[seat].name,
                       ty_strategy_at(level->game, room->seats[seat].strategy)->name);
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
    const ty_rooms_platform *platform = &room->rooms->platform;
    if (edit == TY_JOURNAL_REPLACE || room->journal_retry_ms == TY_NEVER) {
        const ty_span bytes = {text->data, text->length};
        const bool stored =
            !text->failed && platform->journal(platform->context, room->token, edit, bytes);
        room->journal_retry_ms = stored ? TY_NEVER : room->rooms->now_ms + RETRY_MS;
    }
    ty_text_free(text);
}

void ty_journal_rewrite(ty_room *room) {
    ty_text text = {0}, head = ty_message("room");
    ty_json_int(&head, "format", TY_JOURNAL_FORMAT);
    ty_json_int(&head, "match", room->match_number);
    ty_room_write_wins(room, &head);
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
