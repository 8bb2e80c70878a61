#include "net/websockets.h"

const lws_retry_bo_t ty_websocket_keepalive = {.secs_since_valid_ping = 10,
                                               .secs_since_valid_hangup = 30};

ty_gathered ty_websocket_gather(struct lws *socket, ty_text *message, ty_span piece, size_t limit) {
    /* The frame's header has announced the rest, so there is no need to wait for it. */
    const size_t announced = lws_remaining_packet_payload(socket);
    if (announced > limit || message->length + piece.length + announced > limit)
        return TY_TOO_LONG;
    if (piece.length > 0)
        ty_text_add_bytes(message, piece.data, piece.length);
    if (message->failed)
        return TY_TOO_LONG;
    return announced == 0 && lws_is_final_fragment(socket) ? TY_GATHERED : TY_GATHERING;
}

unsigned char *ty_websocket_buffer(ty_text *scratch, ty_span bytes) {
    static const char header_room[LWS_PRE];
    ty_text_clear(scratch);
    ty_text_add_bytes(scratch, header_room, sizeof header_room);
    ty_text_add_bytes(scratch, bytes.data, bytes.length);
    if (!scratch->failed)
        return (unsigned char *)scratch->data + LWS_PRE;
    ty_text_free(scratch);
    return NULL;
}

bool ty_websocket_write(struct lws *socket, ty_text *scratch, ty_span message) {
    unsigned char *bytes = ty_websocket_buffer(scratch, message);
    return bytes && lws_write(socket, bytes, message.length, LWS_WRITE_TEXT) >= 0;
}

/* On libuv, libwebsockets 4.1 closes the socket before it has sent the frame that lws_close_reason
 * asks for. So the frame is written as plain bytes (RFC 6455, 5.5.1). */
void ty_websocket_write_close(struct lws *socket, ty_text *scratch, enum lws_close_status status) {
    enum { FINAL_CLOSE_FRAME = 0x88, STATUS_BYTES = 2 };
    const uint8_t frame[] = {FINAL_CLOSE_FRAME, STATUS_BYTES, (uint8_t)(status >> 8),
                             (uint8_t)status};
    unsigned char *bytes =
        ty_websocket_buffer(scratch, (ty_span){(const char *)frame, sizeof frame});
    if (bytes && !lws_partial_buffered(socket))
        lws_write(socket, bytes, sizeof frame, LWS_WRITE_HTTP);
}

const char *ty_request_header(struct lws *socket, enum lws_token_indexes name,
                              char out[TY_HEADER_SIZE]) {
    if (lws_hdr_total_length(socket, name) <= 0)
        return NULL;
    return lws_hdr_copy(socket, out, TY_HEADER_SIZE, name) > 0 ? out : "";
}
