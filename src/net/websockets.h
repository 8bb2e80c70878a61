/* What the server and the client share in their use of libwebsockets. */
#ifndef TY_NET_WEBSOCKETS_H
#define TY_NET_WEBSOCKETS_H

#include <libwebsockets.h>

#include "tileyard/text.h"

/* Pings a quiet peer, and hangs up on one that stays silent. */
extern const lws_retry_bo_t ty_websocket_keepalive;

typedef enum ty_gathered { TY_GATHERING, TY_GATHERED, TY_TOO_LONG } ty_gathered;

/* Adds a received piece to `message`, because the library doesn't join fragments. */
ty_gathered ty_websocket_gather(struct lws *socket, ty_text *message, ty_span piece, size_t limit);

/* Copies `bytes` into `scratch`, behind the room that the library needs for its own header.
 * Returns where they now start, or NULL if memory ran out. */
unsigned char *ty_websocket_buffer(ty_text *scratch, ty_span bytes);
/* Sends one text message. False if the connection is broken. */
bool ty_websocket_write(struct lws *socket, ty_text *scratch, ty_span message);
/* Sends the Close frame; close the connection next. */
void ty_websocket_write_close(struct lws *socket, ty_text *scratch, enum lws_close_status status);

enum { TY_HEADER_SIZE = 320 };

/* NULL if the request has no such header. One that is too long reads as empty. */
const char *ty_request_header(struct lws *socket, enum lws_token_indexes name,
                              char out[TY_HEADER_SIZE]);

#endif
