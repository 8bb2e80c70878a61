/* What both ends of the room protocol agree on. docs/reference/room-protocol.md describes the
 * messages. */
#ifndef TY_APP_ROOM_PROTOCOL_H
#define TY_APP_ROOM_PROTOCOL_H

#include "app/pace.h"
#include "tileyard/state.h"

#define TY_ROOMS_PATH "/rooms"
#define TY_SOCKET_PATH "/socket"

/* Thirty-two characters that are hard to mistake for one another, so five bits each. */
#define TY_TOKEN_ALPHABET "0123456789abcdefghjkmnpqrstvwxyz"

enum {
    TY_ROOM_PROTOCOL = 1,
    TY_DEFAULT_PORT = 8642,
    TY_TOKEN_LENGTH = 20,
    TY_TOKEN_SIZE = TY_TOKEN_LENGTH + 1,
    TY_MAX_CLIENT_MESSAGE = 64 << 10,
    TY_MAX_SERVER_MESSAGE = 32 << 20,
    TY_MAX_MEMBERS = 96,
    TY_MEMBER_NAME_LETTERS = 24,
    TY_MEMBER_NAME_SIZE = 4 * TY_MEMBER_NAME_LETTERS + 1,
    TY_MAX_TURN_SECONDS = 600,
    TY_MAX_OLD_TOKENS = 8, /* that one `join` may offer */
    TY_STEP_WINDOW = 8     /* steps that a paced client is sent before it must say `seen` */
};

typedef enum ty_room_phase { TY_ROOM_LOBBY, TY_ROOM_PLAYING, TY_ROOM_OVER } ty_room_phase;

/* "lobby", "playing", "over", NULL. */
extern const char *const ty_room_phase_names[];

/* Accepts NULL. */
bool ty_is_token(const char *text);
/* Rooms are for team games whose states can be rebuilt from an observation. */
bool ty_rooms_can_host(const ty_game *game);
/* The length of a live game's tick; 0 for a game of turns. */
int ty_room_tick_ms(const ty_level *level);
/* The earlier order, with the slots that the later one fills. */
ty_action ty_order_added(ty_action earlier, ty_action later);
/* Opens a message of that type, in a text for the caller to close and free. */
ty_text ty_message(const char *type);

/* A step's events as an array of arrays, and back. Reading leaves out any that the game's view
 * couldn't show with `state`, which is the one after the step. */
void ty_events_write(const ty_events *events, const char *key, ty_text *out);
void ty_events_read(const ty_level *level, const ty_state *state, const ty_json *array,
                    ty_events *events);

#endif
