/* The client of a room, without a screen: it connects, proves who you are, comes back after a lost
 * connection, and keeps a copy of its state. Like the app, it only makes requests and takes inputs.
 */
#ifndef TY_APP_ROOM_CLIENT_H
#define TY_APP_ROOM_CLIENT_H

#include "app/app.h"
#include "app/room/state.h"
#include "app/room/tokens.h"

/* Where requests go. Their answers must come later, and not from within these calls. */
typedef struct ty_requester {
    void *context;
    int (*ask)(void *context, ty_request request); /* under a new id, which it returns */
    void (*tell)(void *context, ty_request request);
} ty_requester;

typedef enum ty_room_client_status {
    TY_CLIENT_STARTING, /* reading the tokens */
    TY_CLIENT_OUTSIDE,  /* `notice` says why, if joining failed or the stay ended */
    TY_CLIENT_ENTERING,
    TY_CLIENT_INSIDE,
    TY_CLIENT_RETURNING /* the connection was lost */
} ty_room_client_status;

/* What an input changed. */
typedef enum ty_room_client_news {
    TY_CLIENT_STATUS = 1 << 0,
    TY_CLIENT_LEVEL = 1 << 1, /* the state's old level and states are gone */
    TY_CLIENT_ROOM = 1 << 2,
    TY_CLIENT_STEP = 1 << 3,
    TY_CLIENT_ORDERS = 1 << 4,
    TY_CLIENT_NOTICE = 1 << 5,
    TY_CLIENT_REPLAY = 1 << 6
} ty_room_client_news;

typedef struct ty_room_client {
    ty_requester requester;
    ty_room_client_status status;
    ty_room_link link;
    ty_room_tokens tokens;
    ty_room_state state;
    char name[TY_MEMBER_NAME_SIZE];
    bool is_bot, assisted;

    char token[TY_TOKEN_SIZE];
    char elsewhere[TY_TOKEN_SIZE]; /* a token of yours that another window is using, or empty */
    ty_url public_address;         /* with an empty host if the server named none */
    char code[32];                 /* of the last error */
    ty_text notice;                /* its words, or why the stay ended */
    ty_text replay;

    ty_text setup;           /* for the room to be made, until there is one */
    int reading, connection; /* request ids, or 0 */
    const char *tokens_file;
    int unseen_steps, wait_ms;
    double retry_ms, lost_ms;
} ty_room_client;

/* Starts by reading the tokens, from a file whose name must outlive it. */
void ty_room_client_init(ty_room_client *client, ty_requester requester, const char *tokens_file);
/* Hangs up, which keeps your seat for later. */
void ty_room_client_free(ty_room_client *client);

/* From outside: enters the link's room, or makes one. `setup` is the members of a JSON object, as
 * the protocol's `setup` message has them. */
void ty_room_client_join(ty_room_client *client, const ty_room_link *link);
void ty_room_client_create(ty_room_client *client, const ty_room_link *link, const char *setup);
/* Takes your place over from the other window. */
void ty_room_client_take_over(ty_room_client *client);
/* Gives up your place. */
void ty_room_client_leave(ty_room_client *client);

/* Returns the ty_room_client_news, or 0 if the input was not for it. */
unsigned ty_room_client_input(ty_room_client *client, const ty_input *input, double now_ms);
void ty_room_client_advance(ty_room_client *client, double now_ms);
/* Negative for never. */
double ty_room_client_wake_time(const ty_room_client *client);

/* Closes, sends and frees what ty_message opened. Nothing is sent unless you are inside. */
void ty_room_client_send(ty_room_client *client, ty_text *message);
/* A message that has only its type. */
void ty_room_client_say(ty_room_client *client, const char *type);
void ty_room_client_sit(ty_room_client *client, ty_seats seats);
/* Tells the server `name`, `is_bot` and `assisted`. */
void ty_room_client_send_profile(ty_room_client *client);
/* Sends orders, which the state shows at once. With `this_step_only` each is the seat's whole
 * order. Without, it adds to the seat's order, and if it just misses a tick, counts for the next.
 */
void ty_room_client_order(ty_room_client *client, const ty_turn *orders, bool this_step_only);
/* Appends the room's link, in the form that works on other computers. */
void ty_room_client_write_link(const ty_room_client *client, ty_text *out);

#endif
