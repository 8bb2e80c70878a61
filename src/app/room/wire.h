/* What both ends of the room protocol agree on. docs/room-protocol.md describes the messages. */
#ifndef TY_APP_ROOM_WIRE_H
#define TY_APP_ROOM_WIRE_H

#include <stdbool.h>
#include <string.h>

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

static inline bool ty_is_token(const char *text) {
    return text && strlen(text) == TY_TOKEN_LENGTH &&
           strspn(text, TY_TOKEN_ALPHABET) == TY_TOKEN_LENGTH;
}

#endif
