/* Connections, limits and the passing of time. */
#include "net/rooms/room.h"

/* A room that people have left open, but in which nothing happens, lasts this much longer. */
enum { SWEEP_MS = 1000, OCCUPIED_IDLE_FACTOR = 8 };

const ty_rooms_limits ty_usual_limits = {.rooms = 256,
                                         .rooms_per_address = 100,
                                         .connections = 2048,
                                         .connections_per_address = 200,
                                         .idle_seconds = 30 * 60};

ty_rooms *ty_rooms_new(const ty_rooms_platform *platform, const ty_rooms_limits *limits,
                       double now_ms) {
    ty_rooms *rooms = calloc(1, sizeof *rooms);
    if (!rooms)
        return NULL;
    rooms->platform = *platform;
    rooms->limits = *limits;
    rooms->now_ms = now_ms;
    rooms->sweep_ms = now_ms + SWEEP_MS;
    return rooms;
}

void ty_rooms_free(ty_rooms *rooms) {
    if (!rooms)
        return;
    while (rooms->first)
        ty_room_free(rooms, rooms->first);
    for (ty_peer *peer = rooms->peers, *next; peer; peer = next) {
        next = peer->next;
        ty_text_free(&peer->replies);
        free(peer);
    }
    free(rooms);
}

static void check_connection_limits(ty_rooms *rooms, ty_peer *peer) {
    int all = 0, alike = 0;
    for (const ty_peer *other = rooms->peers; other; other = other->next) {
        all += !other->dismissed;
        alike += !other->dismissed && strcmp(other->address, peer->address) == 0;
    }
    if (all > rooms->limits.connections)
        ty_rooms_dismiss(rooms, peer, "busy", "the server has as many connections as it allows");
    else if (alike > rooms->limits.connections_per_address)
        ty_rooms_dismiss(rooms, peer, "busy",
                         "your address has as many connections as are allowed");
}

ty_peer *ty_rooms_connect(ty_rooms *rooms, void *socket, const char *address, double now_ms) {
    rooms->now_ms = now_ms;
    ty_peer *peer = malloc(sizeof *peer);
    if (!peer)
        return NULL;
    *peer = (ty_peer){.next = rooms->peers,
                      .socket = socket,
                      .connected_ms = now_ms,
                      .allowance = TY_MESSAGE_BURST,
                      .allowance_ms = now_ms};
    ty_span_copy(ty_span_of(address), peer->address, sizeof peer->address);
    if (rooms->peers)
        rooms->peers->previous = peer;
    rooms->peers = peer;
    check_connection_limits(rooms, peer);
    return peer;
}

void ty_rooms_receive(ty_rooms *rooms, ty_peer *peer, ty_span message, double now_ms) {
    rooms->now_ms = now_ms;
    if (peer->dismissed)
        return;
    peer->allowance += (now_ms - peer->allowance_ms) / 1000 * TY_MESSAGES_A_SECOND;
    peer->allowance_ms = now_ms;
    if (peer->allowance > TY_MESSAGE_BURST)
        peer->allowance = TY_MESSAGE_BURST;

    /* Long messages take longer to read, so they count as several. */
    enum { BYTES_A_MESSAGE = 2048 };
    peer->allowance -= 1 + (double)message.length / BYTES_A_MESSAGE;
    if (peer->allowance < 0)
        ty_rooms_dismiss(rooms, peer, "too_fast", "too many messages in too short a time");
    else
        ty_request_handle(rooms, peer, message);
}

void ty_rooms_disconnect(ty_rooms *rooms, ty_peer *peer, double now_ms) {
    rooms->now_ms = now_ms;
    if (peer->room)
        ty_room_detach(peer->room, peer);
    *(peer->previous ? &peer->previous->next : &rooms->peers) = peer->next;
    if (peer->next)
        peer->next->previous = peer->previous;
    ty_text_free(&peer->replies);
    free(peer);
}

bool ty_peer_is_dismissed(const ty_peer *peer) { return peer->dismissed; }
bool ty_peer_has_left(const ty_peer *peer) { return peer->left; }

static void sweep(ty_rooms *rooms) {
    rooms->sweep_ms = rooms->now_ms + SWEEP_MS;
    for (ty_peer *peer = rooms->peers; peer; peer = peer->next)
        if (!peer->room && rooms->now_ms - peer->connected_ms >= TY_GREETING_MS)
            ty_rooms_dismiss(rooms, peer, "silent", "no room was created or joined in time");

    for (ty_room *room = rooms->first, *next; room; room = next) {
        next = room->next;
        const double idle_seconds = (rooms->now_ms - room->active_ms) / 1000;
        if (idle_seconds / (room->present ? OCCUPIED_IDLE_FACTOR : 1) >= rooms->limits.idle_seconds)
            ty_room_close(rooms, room);
        else if (rooms->now_ms >= room->journal_retry_ms)
            ty_journal_rewrite(room);
    }
}

void ty_rooms_advance(ty_rooms *rooms, double now_ms) {
    rooms->now_ms = now_ms;
    if (now_ms >= rooms->sweep_ms)
        sweep(rooms);

    bool stepped = false;
    ty_room *to_think = NULL;
    for (ty_room *room = rooms->first; room; room = room->next) {
        if (now_ms >= room->wake_ms) {
            if (now_ms >= ty_play_due_ms(room)) {
                ty_play_step(room);
                stepped = true;
            }
            ty_room_review(room);
        }
        if (room->thinking && (!to_think || room->thought_at < to_think->thought_at))
            to_think = room;
    }
    /* A step's news goes out before any bot thinks, but not twice running, or the bots of a very
     * busy server would never get to think. */
    rooms->thought_put_off = stepped && !rooms->thought_put_off;
    if (to_think && !rooms->thought_put_off) {
        to_think->thought_at = ++rooms->slices;
        ty_play_think(to_think);
        ty_room_review(to_think);
    }
}

double ty_rooms_wake_time(const ty_rooms *rooms) {
    double wake_ms = rooms->sweep_ms;
    for (const ty_room *room = rooms->first; room; room = room->next)
        wake_ms = ty_earlier(wake_ms, room->thinking ? rooms->now_ms : room->wake_ms);
    return wake_ms;
}

ty_rooms_counts ty_rooms_count(const ty_rooms *rooms) {
    ty_rooms_counts counts = {0};
    for (const ty_room *room = rooms->first; room; room = room->next) {
        counts.rooms++;
        counts.games += ty_room_phase_of(room) == TY_ROOM_PLAYING;
    }
    for (const ty_peer *peer = rooms->peers; peer; peer = peer->next)
        counts.connections++;
    return counts;
}
