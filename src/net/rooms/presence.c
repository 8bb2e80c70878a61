/* Who is in a room, and what follows when they come and go. */
#include "net/rooms/room.h"

/* Long enough to reload a page without losing a turn, or the charge of the room. */
enum { TURN_GRACE_MS = 4000, HOST_GRACE_MS = 15000 };

void ty_room_attach(ty_room *room, ty_member *member, ty_peer *peer) {
    member->peer = peer;
    peer->room = room;
    peer->member = member;
    if (room->present++ == 0) {
        /* After a restart or a network's hiccup, the others are about to come back too. */
        for (int i = 0; i < room->member_count; i++)
            room->members[i]->left_ms = room->rooms->now_ms;
        ty_play_resume(room);
    }
    ty_peer_notify(room->rooms, peer, TY_NEWS_LEVEL | TY_NEWS_STEP);
    ty_room_announce(room, TY_NEWS_ROOM);
}

void ty_room_detach(ty_room *room, ty_peer *peer) {
    peer->member->peer = NULL;
    peer->member->left_ms = room->rooms->now_ms;
    peer->member = NULL;
    peer->room = NULL;
    peer->news = 0;
    room->present--;
    room->active_ms = room->rooms->now_ms;
    ty_room_announce(room, TY_NEWS_ROOM);
    ty_room_review(room);
}

/* Whether a member is here, or left so lately that the room waits; if so, it wakes afterwards. */
static bool is_awaited(ty_room *room, const ty_member *member, int grace_ms) {
    if (member->peer)
        return true;
    if (room->rooms->now_ms >= member->left_ms + grace_ms)
        return false;
    room->wake_ms = ty_earlier(room->wake_ms, member->left_ms + grace_ms);
    return true;
}

/* The oldest member who is here. A bot only counts if no person does. */
static ty_member *choose_host(ty_room *room) {
    ty_member *bot = NULL;
    for (int i = 0; i < room->member_count; i++) {
        ty_member *member = room->members[i];
        if (!is_awaited(room, member, HOST_GRACE_MS))
            continue;
        if (member->has_person)
            return member;
        bot = bot ? bot : member;
    }
    return bot;
}

void ty_room_review(ty_room *room) {
    room->wake_ms = TY_NEVER;
    ty_member *host = choose_host(room);
    ty_seats bot_seats = 0;
    for (int seat = 0; seat < room->setup.level->seat_count; seat++) {
        const ty_member *member = room->seats[seat].member;
        if (!member || !is_awaited(room, member, room->tick_ms ? 0 : TURN_GRACE_MS))
            bot_seats |= ty_seat_bit(seat);
    }
    if (host != room->host || bot_seats != room->bot_seats)
        ty_room_announce(room, TY_NEWS_ROOM);
    room->host = host;
    room->bot_seats = bot_seats;
    ty_play_ask_bots(room);
    room->wake_ms = ty_earlier(room->wake_ms, ty_play_due_ms(room));
}

void ty_rooms_dismiss(ty_rooms *rooms, ty_peer *peer, const char *code, const char *reason) {
    if (peer->dismissed)
        return;
    if (peer->room)
        ty_room_detach(peer->room, peer);
    peer->dismissed = true;
    ty_peer_refuse(rooms, peer, code, reason, true);
}
