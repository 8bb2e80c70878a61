/* Making a room, changing its level, and closing it. */
#include "net/rooms/room.h"

/* The one below `master`: a fair opponent, and quick enough for a server with many rooms. */
static int usual_strategy(const ty_game *game) {
    const int master = ty_strategy_index(game, ty_strategy_master(game)->name);
    return master > 1 ? master - 1 : ty_max(master, 0);
}

ty_room *ty_room_new(ty_rooms *rooms, const char *token, ty_room_setup setup) {
    ty_room *room = calloc(1, sizeof *room);
    if (!room) {
        ty_level_free(setup.level);
        return NULL;
    }
    room->rooms = rooms;
    room->next = rooms->first;
    rooms->first = room;
    memcpy(room->token, token, TY_TOKEN_SIZE);
    room->active_ms = rooms->now_ms;
    room->journal_retry_ms = TY_NEVER;
    ty_room_set_up(room, setup);
    return room;
}

void ty_room_free(ty_rooms *rooms, ty_room *room) {
    ty_room **link = &rooms->first;
    while (*link != room)
        link = &(*link)->next;
    *link = room->next;
    ty_play_stop(room);
    for (int i = 0; i < room->member_count; i++)
        free(room->members[i]);
    ty_text_free(&room->last_replay);
    ty_level_free(room->setup.level);
    free(room);
}

static int free_seat_among(const ty_room *room, ty_seats seats) {
    return ty_first_seat(seats & ty_room_seats_of(room, NULL));
}

/* Those whose seat the new level lacks get another: on their own side if one is free there. */
static void seat_the_displaced(ty_room *room, const ty_level *before, const ty_room_seat *old_seats,
                               bool other_side) {
    for (int old = 0; old < before->seat_count; old++) {
        ty_member *member = old_seats[old].member;
        const int team = before->seats[old].team;
        const int seat = free_seat_among(
            room, ty_level_team_seats(room->setup.level, other_side ? 1 - team : team));
        if (member && !ty_room_seats_of(room, member) && seat >= 0)
            room->seats[seat].member = member;
    }
}

void ty_room_set_up(ty_room *room, ty_room_setup setup) {
    ty_play_stop(room);
    ty_level *before = room->setup.level;
    const ty_level *level = setup.level;
    const bool same_game = before && before->game == level->game;
    ty_room_seat old_seats[TY_MAX_SEATS];
    memcpy(old_seats, room->seats, sizeof old_seats);
    memset(room->seats, 0, sizeof room->seats);
    for (int seat = 0; seat < level->seat_count; seat++) {
        const int old =
            same_game ? ty_level_find_seat(before, ty_span_of(level->seats[seat].name)) : -1;
        room->seats[seat] =
            old >= 0 ? old_seats[old] : (ty_room_seat){NULL, usual_strategy(level->game)};
    }
    if (!same_game)
        room->wins[0] = room->wins[1] = 0;
    room->setup = setup;
    if (before) {
        seat_the_displaced(room, before, old_seats, false);
        seat_the_displaced(room, before, old_seats, true);
    }
    ty_level_free(before);
    room->tick_ms = ty_room_tick_ms(level);
    ty_room_announce(room, TY_NEWS_LEVEL | TY_NEWS_ROOM);
}

void ty_room_close(ty_rooms *rooms, ty_room *room) {
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->peer)
            ty_rooms_dismiss(rooms, room->members[i]->peer, "expired",
                             "the room was closed because nothing happened in it for a long time");
    rooms->platform.journal(rooms->platform.context, room->token, TY_JOURNAL_REMOVE,
                            ty_span_of(""));
    ty_room_free(rooms, room);
}

/* Keeps the rooms of an address, or with NULL all rooms, below a limit. */
static bool make_space(ty_rooms *rooms, const char *address, int limit) {
    int count = 0;
    ty_room *abandoned = NULL;
    for (ty_room *room = rooms->first; room; room = room->next) {
        if (address && strcmp(room->address, address) != 0)
            continue;
        count++;
        if (room->member_count == 0 && (!abandoned || room->active_ms < abandoned->active_ms))
            abandoned = room;
    }
    if (count == limit && abandoned) {
        ty_room_close(rooms, abandoned);
        count--;
    }
    return count < limit;
}

bool ty_rooms_make_space(ty_rooms *rooms, const char *address, ty_error *error) {
    if (!make_space(rooms, address, rooms->limits.rooms_per_address))
        return ty_reject(error, 0, "your address already has %d rooms, the most allowed",
                         rooms->limits.rooms_per_address);
    if (!make_space(rooms, NULL, rooms->limits.rooms))
        return ty_reject(error, 0, "the server already has %d rooms, the most allowed",
                         rooms->limits.rooms);
    return true;
}
