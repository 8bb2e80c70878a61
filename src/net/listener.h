/* A listening socket whose connections libwebsockets serves, on a libuv loop of its own. */
#ifndef TY_NET_LISTENER_H
#define TY_NET_LISTENER_H

#include <uv.h>

#include "net/rooms.h"
#include "net/websockets.h"

/* Start it as {0}, but for the first three. It must stay where it is. */
typedef struct ty_listener {
    void *owner; /* for lws_context_user, and the loop's `data` */
    lws_callback_function *on_event;
    /* Gives a new connection to lws_adopt_socket_vhost, or closes it. NULL takes them all. */
    void (*adopt)(void *owner, int socket, const char *address);

    bool is_open;
    int socket;
    uv_loop_t loop;
    uv_poll_t arrivals;
    struct lws_protocols protocols[2];
    struct lws_context *context;
    struct lws_vhost *vhost;
} ty_listener;

/* See ty_listen. Close it either way, after any handles of your own on its loop. */
bool ty_listener_open(ty_listener *listener, bool lan, int *port, ty_error *error);
void ty_listener_close(ty_listener *listener);

/* This computer's address on its network. False if it has none. */
bool ty_lan_address(char address[TY_ADDRESS_SIZE]);

#endif
