/* A room's members and seats. */
#include <stdio.h>

#include "net/rooms/room.h"

void ty_rooms_make_token(ty_rooms *rooms, char token[TY_TOKEN_SIZE]) {
    static const char alphabet[] = TY_TOKEN_ALPHABET;
    for (int i = 0; i < TY_TOKEN_LENGTH; i++)
        token[i] =
            alphabet[rooms->platform.random(rooms->platform.context) % (sizeof alphabet - 1)];
    token[TY_TOKEN_LENGTH] = '\0';
}

ty_room *ty_rooms_find(const ty_rooms *rooms, const char *token) {
    for (ty_room *room = rooms->first; room; room = room->next)
        if (ty_tokens_match(room->token, token))
            return room;
    return NULL;
}

int ty_strategy_index(const ty_game *game, const char *name) {
    for (int i = 0; name && i < TY_MAX_STRATEGIES && ty_strategy_at(game, i); i++)
        if (strcmp(ty_strategy_at(game, i)->name, name) == 0)
            return i;
    return -1;
}

ty_room_phase ty_room_phase_of(const ty_room *room) {
    if (!room->match)
        return TY_ROOM_LOBBY;
    return ty_match_result(room->match) == TY_PLAYING ? TY_ROOM_PLAYING : TY_ROOM_OVER;
}

/* Control characters, and the marks that hide text or turn it round. */
static bool is_unfit_for_a_name(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x61c || c == 0x200b || c == 0x200e ||
           c == 0x200f || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) ||
           c == 0xfeff;
}

void ty_member_rename(ty_member *member, const char *name) {
    const ty_span given = ty_span_trim(ty_span_of(name ? name : ""));
    const char *cursor = given.data, *end = given.data + given.length;
    ty_text clean = {0};
    for (int letters = 0; cursor < end && letters < TY_MEMBER_NAME_LETTERS;) {
        const uint32_t c = ty_utf8_next(&cursor, end);
        if (!is_unfit_for_a_name(c)) {
            ty_text_add_codepoint(&clean, c);
            letters++;
        }
    }
    ty_span_copy(ty_span_trim(ty_span_of(ty_text_string(&clean))), member->name,
                 sizeof member->name);
    ty_text_free(&clean);
    if (!member->name[0])
        snprintf(member->name, sizeof member->name, "Guest %d", member->id);
}

ty_seats ty_room_seats_of(const ty_room *room, const ty_member *member) {
    ty_seats seats = 0;
    for (int seat = 0; seat < room->setup.level->seat_count; seat++)
        if (room->seats[seat].member == member)
            seats |= ty_seat_bit(seat);
    return seats;
}

void ty_room_remove_member(ty_room *room, ty_member *member) {
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (room->seats[seat].member == member)
            room->seats[seat].member = NULL;
    int kept = 0;
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i] != member)
            room->members[kept++] = room->members[i];
    room->member_count = kept;
    if (room->host == member)
        room->host = NULL;
    free(member);
}

/* The oldest member keeps their place, because the room is theirs. */
static void forget_an_absent_watcher(ty_room *room) {
    for (int i = 1; i < room->member_count; i++) {
        if (!room->members[i]->peer && !ty_room_seats_of(room, room->members[i])) {
            ty_room_remove_member(room, room->members[i]);
            return;
        }
    }
}

ty_member *ty_room_add_member(ty_room *room, const char *name) {
    if (room->member_count == TY_MAX_MEMBERS)
        forget_an_absent_watcher(room);
    const bool has_space = room->member_count < TY_MAX_MEMBERS && room->last_id < INT32_MAX;
    ty_member *member = has_space ? calloc(1, sizeof *member) : NULL;
    if (!member)
        return NULL;
    member->id = ++room->last_id;
    member->left_ms = room->rooms->now_ms;
    ty_rooms_make_token(room->rooms, member->token);
    ty_member_rename(member, name);
    room->members[room->member_count++] = member;
    return member;
}
