/* Connections, limits and the passing of time. */
#include "net/hub/inside.h"

/* A room that people have left open, but in which nothing happens, lasts this much longer. */
enum { SWEEP_MS = 1000, OCCUPIED_IDLE_FACTOR = 8 };

const ty_hub_limits ty_usual_limits = {.rooms = 256,
                                       .rooms_per_address = 100,
                                       .connections = 2048,
                                       .connections_per_address = 200,
                                       .idle_seconds = 30 * 60};

ty_hub *ty_hub_new(const ty_hub_host *host, const ty_hub_limits *limits, double now_ms) {
    ty_hub *hub = calloc(1, sizeof *hub);
    if (!hub)
        return NULL;
    hub->host = *host;
    hub->limits = *limits;
    hub->now_ms = now_ms;
    hub->sweep_ms = now_ms + SWEEP_MS;
    return hub;
}

void ty_hub_free(ty_hub *hub) {
    if (!hub)
        return;
    while (hub->rooms)
        ty_room_free(hub->rooms);
    for (ty_peer *peer = hub->peers, *next; peer; peer = next) {
        next = peer->next;
        ty_text_free(&peer->replies);
        free(peer);
    }
    free(hub);
}

void ty_hub_make_token(ty_hub *hub, char token[TY_TOKEN_SIZE]) {
    static const char alphabet[] = TY_TOKEN_ALPHABET;
    for (int i = 0; i < TY_TOKEN_LENGTH; i++)
        token[i] = alphabet[hub->host.random(hub->host.context) % (sizeof alphabet - 1)];
    token[TY_TOKEN_LENGTH] = '\0';
}

ty_room *ty_hub_find_room(const ty_hub *hub, const char *token) {
    for (ty_room *room = hub->rooms; room; room = room->next)
        if (ty_tokens_match(room->token, token))
            return room;
    return NULL;
}

static void close_room(ty_hub *hub, ty_room *room) {
    for (int i = 0; i < room->member_count; i++)
        if (room->members[i]->peer)
            ty_hub_dismiss(hub, room->members[i]->peer, "expired",
                           "the room was closed because nothing happened in it for a long time");
    hub->host.journal(hub->host.context, room->token, TY_JOURNAL_REMOVE, ty_span_of(""));
    ty_room_free(room);
}

/* Keeps the rooms of an address, or with NULL all rooms, below a limit. */
static bool make_space(ty_hub *hub, const char *address, int limit) {
    int count = 0;
    ty_room *abandoned = NULL;
    for (ty_room *room = hub->rooms; room; room = room->next) {
        if (address && strcmp(room->address, address) != 0)
            continue;
        count++;
        if (room->member_count == 0 && (!abandoned || room->active_ms < abandoned->active_ms))
            abandoned = room;
    }
    if (count == limit && abandoned) {
        close_room(hub, abandoned);
        count--;
    }
    return count < limit;
}

bool ty_hub_make_space(ty_hub *hub, const char *address, ty_error *error) {
    if (!make_space(hub, address, hub->limits.rooms_per_address))
        return ty_reject(error, 0, "your address already has %d rooms, the most allowed",
                         hub->limits.rooms_per_address);
    if (!make_space(hub, NULL, hub->limits.rooms))
        return ty_reject(error, 0, "the server already has %d rooms, the most allowed",
                         hub->limits.rooms);
    return true;
}

static void check_connection_limits(ty_hub *hub, ty_peer *peer) {
    int all = 0, alike = 0;
    for (const ty_peer *other = hub->peers; other; other = other->next) {
        all += !other->dismissed;
        alike += !other->dismissed && strcmp(other->address, peer->address) == 0;
    }
    if (all > hub->limits.connections)
        ty_hub_dismiss(hub, peer, "busy", "the server has as many connections as it allows");
    else if (alike > hub->limits.connections_per_address)
        ty_hub_dismiss(hub, peer, "busy", "your address has as many connections as are allowed");
}

ty_peer *ty_hub_connect(ty_hub *hub, void *socket, const char *address, double now_ms) {
    hub->now_ms = now_ms;
    ty_peer *peer = malloc(sizeof *peer);
    if (!peer)
        return NULL;
    *peer = (ty_peer){.next = hub->peers,
                      .socket = socket,
                      .connected_ms = now_ms,
                      .allowance = TY_MESSAGE_BURST,
                      .allowance_ms = now_ms};
    ty_span_copy(ty_span_of(address), peer->address, sizeof peer->address);
    if (hub->peers)
        hub->peers->previous = peer;
    hub->peers = peer;
    check_connection_limits(hub, peer);
    return peer;
}

void ty_hub_receive(ty_hub *hub, ty_peer *peer, ty_span message, double now_ms) {
    hub->now_ms = now_ms;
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
        ty_hub_dismiss(hub, peer, "too_fast", "too many messages in too short a time");
    else
        ty_request_handle(hub, peer, message);
}

void ty_hub_dismiss(ty_hub *hub, ty_peer *peer, const char *code, const char *reason) {
    if (peer->dismissed)
        return;
    if (peer->room)
        ty_room_detach(peer->room, peer);
    peer->dismissed = true;
    ty_peer_refuse(hub, peer, code, reason, true);
}

void ty_hub_disconnect(ty_hub *hub, ty_peer *peer, double now_ms) {
    hub->now_ms = now_ms;
    if (peer->room)
        ty_room_detach(peer->room, peer);
    *(peer->previous ? &peer->previous->next : &hub->peers) = peer->next;
    if (peer->next)
        peer->next->previous = peer->previous;
    ty_text_free(&peer->replies);
    free(peer);
}

bool ty_peer_is_dismissed(const ty_peer *peer) { return peer->dismissed; }

static void sweep(ty_hub *hub) {
    hub->sweep_ms = hub->now_ms + SWEEP_MS;
    for (ty_peer *peer = hub->peers; peer; peer = peer->next)
        if (!peer->room && hub->now_ms - peer->connected_ms >= TY_GREETING_MS)
            ty_hub_dismiss(hub, peer, "silent", "no room was created or joined in time");

    for (ty_room *room = hub->rooms, *next; room; room = next) {
        next = room->next;
        const double idle_seconds = (hub->now_ms - room->active_ms) / 1000;
        if (idle_seconds / (room->present ? OCCUPIED_IDLE_FACTOR : 1) >= hub->limits.idle_seconds)
            close_room(hub, room);
        else if (hub->now_ms >= room->journal_retry_ms)
            ty_journal_rewrite(room);
    }
}

void ty_hub_advance(ty_hub *hub, double now_ms) {
    hub->now_ms = now_ms;
    if (now_ms >= hub->sweep_ms)
        sweep(hub);

    bool stepped = false;
    ty_room *thinker = NULL;
    for (ty_room *room = hub->rooms; room; room = room->next) {
        if (now_ms >= room->wake_ms) {
            if (now_ms >= ty_play_due_ms(room)) {
                ty_play_step(room);
                stepped = true;
            }
            ty_room_review(room);
        }
        if (room->thinking && (!thinker || room->thought_at < thinker->thought_at))
            thinker = room;
    }
    /* A step's news goes out before any bot thinks, but not twice running, or the bots of a very
     * busy server would never get to think. */
    hub->thought_put_off = stepped && !hub->thought_put_off;
    if (thinker && !hub->thought_put_off) {
        thinker->thought_at = ++hub->slices;
        ty_play_think(thinker);
        ty_room_review(thinker);
    }
}

double ty_hub_wake_time(const ty_hub *hub) {
    double wake_ms = hub->sweep_ms;
    for (const ty_room *room = hub->rooms; room; room = room->next)
        wake_ms = ty_earlier(wake_ms, room->thinking ? hub->now_ms : room->wake_ms);
    return wake_ms;
}

ty_hub_census ty_hub_count(const ty_hub *hub) {
    ty_hub_census census = {0};
    for (const ty_room *room = hub->rooms; room; room = room->next) {
        census.rooms++;
        census.games += ty_room_phase_of(room) == TY_ROOM_PLAYING;
    }
    for (const ty_peer *peer = hub->peers; peer; peer = peer->next)
        census.connections++;
    return census;
}
