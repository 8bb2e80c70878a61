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

unsigned char *ty_websocket_stage(ty_text *scratch, ty_span bytes) {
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
    unsigned char *bytes = ty_websocket_stage(scratch, message);
    return bytes && lws_write(socket, bytes, message.length, LWS_WRITE_TEXT) >= 0;
}
