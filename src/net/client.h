/* A WebSocket client, for ws:// and wss://, that never makes its caller wait: name look-ups,
 * handshakes and pings all happen on a thread of its own. Call these functions from one thread. */
#ifndef TY_NET_CLIENT_H
#define TY_NET_CLIENT_H

#include "tileyard/error.h"

typedef struct ty_client ty_client;

typedef enum ty_client_news_kind {
    TY_CLIENT_OPENED,  /* at most once, before any message */
    TY_CLIENT_MESSAGE, /* data: one whole message */
    TY_CLIENT_ENDED    /* data: why. Always the last; without OPENED, it never connected */
} ty_client_news_kind;

typedef struct ty_client_news {
    ty_client_news_kind kind;
    ty_span data; /* followed by a NUL; it lasts until the next ty_client_next or close */
} ty_client_news;

/* Starts to connect. NULL, with the reason, for a bad URL. */
ty_client *ty_client_open(const char *url, ty_error *error);
/* False if there is no news now. */
bool ty_client_next(ty_client *client, ty_client_news *news);
/* Queues one text message, even before the connection is open. */
void ty_client_send(ty_client *client, ty_span message);
/* Sends what is queued if it can at once, hangs up and frees the client. Accepts NULL. */
void ty_client_close(ty_client *client);

#endif
