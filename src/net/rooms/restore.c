/* Bringing a room back from the journal that journal.c wrote. */
#include "net/rooms/room.h"

static ty_room *read_head(ty_rooms *rooms, const char *token, const ty_json *head,
                          ty_error *error) {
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
    ty_room *room = ty_room_new(rooms, token, setup);
    if (!room) {
        ty_out_of_memory(error);
        return NULL;
    }
    room->match_number = match_number;
    for (int team = 0; team < 2; team++)
        ty_json_get_int(ty_json_get(head, "wins"), setup.level->game->teams[team], 0, INT32_MAX / 2,
                        &room->wins[team]);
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
    member->has_person = !member->is_bot || ty_json_is_true(record, "has_person");
    for (int seat = 0; seat < room->setup.level->seat_count; seat++)
        if (ty_has_seat((ty_seats)seats, seat))
            room->seats[seat].member = member;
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
            room->seats[seat].strategy = ty_strategy_index(level->game, name);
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

bool ty_rooms_restore(ty_rooms *rooms, const char *token, ty_span journal, ty_error *error) {
    if (!ty_is_token(token) || ty_rooms_find(rooms, token))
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
            good = record && (room = read_head(rooms, token, record, error)) != NULL;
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
        ty_room_free(rooms, room);
    }
    return good;
}
