/* All the rooms of a server, without sockets, files or clocks: messages and the time go in;
 * messages and journal writes come out.
 *
 * Broadcasts are never queued. A peer only remembers what it has yet to be told, and is given the
 * latest of it when its socket has room. So a slow one skips ahead, and costs no memory. */
#ifndef TY_NET_ROOMS_H
#define TY_NET_ROOMS_H

#include "app/room/protocol.h"
#include "tileyard/error.h"

enum { TY_ADDRESS_SIZE = 48, TY_JOURNAL_FORMAT = 1, TY_MAX_ROOM_STEPS = 20000 };
enum { TY_MESSAGES_A_SECOND = 40, TY_MESSAGE_BURST = 200, TY_GREETING_MS = 30000 };

typedef struct ty_rooms_limits {
    int rooms, rooms_per_address;
    int connections, connections_per_address;
    int idle_seconds; /* until a room with nobody in it expires */
} ty_rooms_limits;

extern const ty_rooms_limits ty_usual_limits;

typedef enum ty_journal_edit {
    TY_JOURNAL_APPEND,
    TY_JOURNAL_REPLACE,
    TY_JOURNAL_REMOVE
} ty_journal_edit;

/* What the rooms need from their surroundings. None of these may call back into them. */
typedef struct ty_rooms_platform {
    void *context;
    /* Bits that nobody can predict. */
    uint64_t (*random)(void *context);
    /* A step is journalled before anyone hears of it. After a failure, the server plays on, and
     * replaces the whole journal when it can. */
    bool (*journal)(void *context, const char *room, ty_journal_edit edit, ty_span bytes);
    /* The peer that was connected with `socket` has something to send, or should be closed. */
    void (*wake)(void *context, void *socket);
    /* Optional: the server's address as other computers know it, for links. */
    const char *public_address;
} ty_rooms_platform;

typedef struct ty_rooms ty_rooms;
typedef struct ty_peer ty_peer;

/* NULL if memory ran out. Freeing the rooms frees their peers, and leaves the journals as they are.
 */
ty_rooms *ty_rooms_new(const ty_rooms_platform *platform, const ty_rooms_limits *limits,
                       double now_ms);
void ty_rooms_free(ty_rooms *rooms);
/* Brings a room back from its journal. Its game waits until somebody returns. */
bool ty_rooms_restore(ty_rooms *rooms, const char *room, ty_span journal, ty_error *error);

/* NULL if memory ran out. A peer over a limit is told so, and dismissed. */
ty_peer *ty_rooms_connect(ty_rooms *rooms, void *socket, const char *address, double now_ms);
void ty_rooms_receive(ty_rooms *rooms, ty_peer *peer, ty_span message, double now_ms);
/* Tells the peer why, and listens to it no more. */
void ty_rooms_dismiss(ty_rooms *rooms, ty_peer *peer, const char *code, const char *reason);
/* Frees the peer. */
void ty_rooms_disconnect(ty_rooms *rooms, ty_peer *peer, double now_ms);

bool ty_peer_has_output(const ty_peer *peer);
/* Replaces `message` with the next one for the peer. False if there is none. */
bool ty_peer_output(ty_peer *peer, ty_text *message, double now_ms);
/* Close its socket once it has no output. */
bool ty_peer_is_dismissed(const ty_peer *peer);
/* Whether that was at its own wish. */
bool ty_peer_has_left(const ty_peer *peer);

/* Plays at most one step in each room, and one slice of one bot's thinking. */
void ty_rooms_advance(ty_rooms *rooms, double now_ms);
/* When to call ty_rooms_advance again. */
double ty_rooms_wake_time(const ty_rooms *rooms);

typedef struct ty_rooms_counts {
    int rooms, games, connections;
} ty_rooms_counts;

ty_rooms_counts ty_rooms_count(const ty_rooms *rooms);

#endif
