#include "net/listener.h"

#include <errno.h>

#include "system/sockets.h"

enum { ACCEPTS_AT_ONCE = 16, HANDSHAKE_SECONDS = 10 };

static void on_arrival(uv_poll_t *handle, int status, int events) {
    (void)status, (void)events;
    const ty_listener *listener = handle->data;
    char address[TY_ADDRESS_SIZE] = "";
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        const int socket = ty_accept(listener->socket, address, sizeof address);
        if (socket < 0)
            return;
        if (listener->adopt)
            listener->adopt(listener->owner, socket, address);
        else
            lws_adopt_socket_vhost(listener->vhost, socket);
    }
}

static bool start_library(ty_listener *listener, ty_error *error) {
    void *loops[] = {&listener->loop};
    listener->protocols[0] =
        (struct lws_protocols){.name = "tileyard", .callback = listener->on_event};
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = listener->protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = loops,
        .retry_and_idle_policy = &ty_websocket_keepalive,
        .timeout_secs = HANDSHAKE_SECONDS,
        .max_http_header_data = 16 << 10, /* other programs on localhost leave big cookies */
        .user = listener->owner,
        .pcontext = &listener->context,
        .gid = -1,
        .uid = -1};
    lws_set_log_level(0, NULL);
    listener->context = lws_create_context(&settings);
    listener->vhost = listener->context ? lws_create_vhost(listener->context, &settings) : NULL;
    return listener->vhost || ty_fail(error, "libwebsockets can't run on libuv here; install its "
                                             "plug-in (libwebsockets-evlib-uv on Debian)");
}

bool ty_listener_open(ty_listener *listener, bool lan, int *port, ty_error *error) {
    listener->socket = ty_listen(lan, port);
    if (listener->socket < 0)
        return ty_fail(error, "can't listen on port %d: %s; choose another with --port", *port,
                       errno == EADDRINUSE ? "it is in use" : strerror(errno));
    if (uv_loop_init(&listener->loop) != 0) {
        ty_socket_close(listener->socket);
        return ty_fail(error, "can't start the event loop");
    }
    listener->is_open = true;
    listener->loop.data = listener->owner;
    uv_poll_init_socket(&listener->loop, &listener->arrivals, listener->socket);
    listener->arrivals.data = listener;
    uv_poll_start(&listener->arrivals, UV_READABLE, on_arrival);
    return start_library(listener, error);
}

void ty_listener_close(ty_listener *listener) {
    if (!listener->is_open)
        return;
    uv_close((uv_handle_t *)&listener->arrivals, NULL);
    /* On a borrowed loop the library needs two calls: one to close its handles, and, once the loop
     * has dealt with those, one to free the rest. */
    if (listener->context)
        lws_context_destroy(listener->context);
    uv_run(&listener->loop, UV_RUN_DEFAULT);
    if (listener->context)
        lws_context_destroy(listener->context);
    uv_loop_close(&listener->loop);
    ty_socket_close(listener->socket);
    listener->is_open = false;
}

bool ty_lan_address(char address[TY_ADDRESS_SIZE]) {
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return false;
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        const struct sockaddr_in *number = &interfaces[i].address.address4;
        found = !interfaces[i].is_internal && number->sin_family == AF_INET &&
                uv_ip4_name(number, address, TY_ADDRESS_SIZE) == 0;
    }
    uv_free_interface_addresses(interfaces, count);
    return found;
}
