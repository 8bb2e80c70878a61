/* The server's few web addresses. */
#ifndef TY_NET_HTTP_H
#define TY_NET_HTTP_H

#include "net/rooms.h"
#include "net/websockets.h"

/* An answer on its way out. Start it as {0}. */
typedef struct ty_http_reply {
    ty_span rest; /* of the body */
    char small_body[160];
} ty_http_reply;

/* These return what the library's callback should. `page` is empty in a build without it. */
int ty_http_begin(struct lws *socket, const char *path, ty_span page, const ty_rooms *rooms,
                  ty_http_reply *reply);
/* Answers with the page, whatever was asked. */
int ty_http_begin_page(struct lws *socket, ty_span page, ty_http_reply *reply);
int ty_http_continue(struct lws *socket, ty_http_reply *reply, ty_text *scratch);
/* Answers a request for a WebSocket with 403 and the reason. */
void ty_http_forbid(struct lws *socket, const char *reason, ty_text *scratch);

#endif
