#include "net/http.h"

#include <stdio.h>

enum { CHUNK_BYTES = 32 << 10, HEADER_BYTES = 512 };

static const char without_page[] =
    "This Tileyard server hosts rooms, but it was built without the page for browsers.\n\n"
    "To play from a window or a terminal, run: tileyard join THIS-ADDRESS\n\n"
    "To get the page, build it with `make web`, and start the server with\n"
    "--page build/tileyard.html\n";

/* A room's link is its key, so it must not leak through the Referer header. */
static bool write_head(struct lws *socket, const char *status, const char *type, const char *extra,
                       size_t length) {
    unsigned char buffer[LWS_PRE + HEADER_BYTES];
    const int size = snprintf((char *)buffer + LWS_PRE, HEADER_BYTES,
                              "HTTP/1.1 %s\r\nContent-Type: %s; charset=utf-8\r\n"
                              "Content-Length: %zu\r\nCache-Control: no-cache\r\n"
                              "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n"
                              "X-Frame-Options: SAMEORIGIN\r\nConnection: close\r\n%s\r\n",
                              status, type, length, extra);
    return lws_write(socket, buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS) >= 0;
}

static bool leads_to_a_room(const char *path) {
    const size_t stem = strlen(TY_ROOMS_PATH);
    return strncmp(path, TY_ROOMS_PATH, stem) == 0 && (path[stem] == '\0' || path[stem] == '/');
}

int ty_http_begin(struct lws *socket, const char *path, ty_span page, const ty_rooms *rooms,
                  ty_http_reply *reply) {
    const char *status = "200 OK", *type = "text/plain", *extra = "";
    const bool head_only = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    if (!head_only && lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) <= 0) {
        status = "405 Method Not Allowed";
        extra = "Allow: GET, HEAD\r\n";
        reply->rest = ty_span_of("Only GET and HEAD are allowed.\n");
    } else if (strcmp(path, "/") == 0) {
        status = "302 Found";
        extra = "Location: ." TY_ROOMS_PATH "\r\n"; /* relative, to keep a proxy's prefix */
        reply->rest = ty_span_of("The rooms are at " TY_ROOMS_PATH "\n");
    } else if (leads_to_a_room(path)) {
        type = page.length > 0 ? "text/html" : type;
        reply->rest = page.length > 0 ? page : ty_span_of(without_page);
    } else if (strcmp(path, "/status") == 0) {
        const ty_rooms_counts counts = ty_rooms_count(rooms);
        snprintf(reply->small_body, sizeof reply->small_body,
                 "{\"protocol\":%d,\"rooms\":%d,\"games\":%d,\"connections\":%d}\n",
                 TY_ROOM_PROTOCOL, counts.rooms, counts.games, counts.connections);
        type = "application/json";
        reply->rest = ty_span_of(reply->small_body);
    } else {
        status = "404 Not Found";
        reply->rest = ty_span_of("There is nothing here. The rooms are at " TY_ROOMS_PATH "\n");
    }
    if (!write_head(socket, status, type, extra, reply->rest.length) || head_only)
        return -1;
    lws_callback_on_writable(socket);
    return 0;
}

int ty_http_begin_page(struct lws *socket, ty_span page, ty_http_reply *reply) {
    return ty_http_begin(socket, TY_ROOMS_PATH, page, NULL, reply);
}

int ty_http_continue(struct lws *socket, ty_http_reply *reply, ty_text *scratch) {
    enum { STALL_SECONDS = 30 };
    if (reply->rest.length == 0)
        return -1;
    const size_t length = reply->rest.length < CHUNK_BYTES ? reply->rest.length : CHUNK_BYTES;
    unsigned char *bytes = ty_websocket_buffer(scratch, (ty_span){reply->rest.data, length});
    if (!bytes || lws_write(socket, bytes, length, LWS_WRITE_HTTP) < 0)
        return -1;
    reply->rest = (ty_span){reply->rest.data + length, reply->rest.length - length};
    lws_set_timeout(socket, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(socket);
    return 0;
}

void ty_http_forbid(struct lws *socket, const char *reason, ty_text *scratch) {
    unsigned char *bytes = ty_websocket_buffer(scratch, ty_span_of(reason));
    if (bytes && write_head(socket, "403 Forbidden", "text/plain", "", strlen(reason)))
        lws_write(socket, bytes, strlen(reason), LWS_WRITE_HTTP);
}
