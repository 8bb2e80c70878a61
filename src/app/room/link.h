/* Web addresses, and the links that lead to a room server and its rooms:
 *
 *     http://HOST:PORT/rooms          make a room
 *     http://HOST:PORT/rooms/TOKEN    enter one
 *     ws://HOST:PORT/socket           where the room protocol is spoken
 *
 * A reverse proxy may put a path in front of each. */
#ifndef TY_APP_ROOM_LINK_H
#define TY_APP_ROOM_LINK_H

#include "app/room/protocol.h"
#include "tileyard/error.h"

typedef struct ty_url {
    bool secure;
    char authority[272]; /* the host and any port, as written */
    char host[256];      /* without an IPv6 address's brackets */
    int port;
    char path[256]; /* without a query, a fragment or a last slash, so possibly empty */
} ty_url;

/* Reads an http, https, ws or wss address; one without a scheme is taken as http. */
bool ty_url_parse(const char *text, ty_url *url, ty_error *error);
bool ty_url_is_loopback(const ty_url *url);

typedef struct ty_room_link {
    ty_url server;            /* its path is the proxy's prefix */
    char room[TY_TOKEN_SIZE]; /* empty if the link names no room */
} ty_room_link;

bool ty_link_parse(const char *text, ty_room_link *link, ty_error *error);
/* Append the link as people share it, and the address of its server's socket. */
void ty_link_write(const ty_room_link *link, ty_text *out);
void ty_link_write_socket(const ty_room_link *link, ty_text *out);

#endif
