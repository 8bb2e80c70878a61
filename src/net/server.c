#include "net/server.h"

#include <math.h>
#include <signal.h>

#include "net/http.h"
#include "net/listener.h"
#include "net/origin.h"
#include "system/clock.h"
#include "system/files.h"
#include "system/sockets.h"

/* Sockets beyond the limits on WebSockets: for pages on their way, and for saying "busy". */
enum { SPARE_SOCKETS = 128, OTHER_DESCRIPTORS = 64 };
enum { FAREWELL_SECONDS = 5 };
enum { RANDOM_POOL = 32, BIGGEST_KEPT_BUFFER = 4096, WARNING_INTERVAL_MS = 60000 };

typedef struct connection {
    struct connection *next, *previous;
    struct lws *socket;
    char address[TY_ADDRESS_SIZE];
    ty_peer *peer; /* NULL until it is a WebSocket, and after our Close frame */
    bool wants_to_write;
    ty_text incoming;
    ty_http_reply reply;
} connection;

struct ty_server {
    ty_server_config config;
    char machine[UV_MAXHOSTNAMESIZE];
    ty_text address;
    ty_journals store;
    ty_rooms *rooms;
    connection *connections;
    ty_text message, scratch;
    uint64_t random[RANDOM_POOL];
    int random_left;
    double journal_warning_ms, origin_warning_ms; /* when each may next be given */

    ty_listener listener;
    uv_prepare_t before_waiting;
    uv_timer_t alarm;
    uv_signal_t interrupt, terminate;
};

static void warn_now_and_then(const ty_server *server, double *next_ms, const ty_error *warning) {
    if (ty_now_ms() < *next_ms)
        return;
    *next_ms = ty_now_ms() + WARNING_INTERVAL_MS;
    server->config.warn(warning);
}

static bool refill_random(ty_server *server) {
    server->random_left = RANDOM_POOL;
    return uv_random(NULL, NULL, server->random, sizeof server->random, 0, NULL) == 0;
}

static uint64_t take_random(void *context) {
    ty_server *server = context;
    /* The source worked at the start, and a token must never come from anything weaker. */
    while (server->random_left == 0)
        if (!refill_random(server))
            server->random_left = 0;
    return server->random[--server->random_left];
}

static bool edit_journal(void *context, const char *room, ty_journal_edit edit, ty_span bytes) {
    ty_server *server = context;
    ty_error error;
    if (ty_journals_edit(&server->store, room, edit, bytes, &error))
        return true;
    warn_now_and_then(server, &server->journal_warning_ms, &error);
    return false;
}

static void wake_connection(void *context, void *socket) {
    (void)context;
    connection *link = socket;
    /* One that doesn't even read why it was dismissed must not keep its place. */
    if (link->peer && ty_peer_is_dismissed(link->peer))
        lws_set_timeout(link->socket, PENDING_TIMEOUT_USER_OK, FAREWELL_SECONDS);
    if (!link->wants_to_write)
        lws_callback_on_writable(link->socket);
    link->wants_to_write = true;
}

static void drop_peer(ty_server *server, connection *link) {
    if (link->peer)
        ty_rooms_disconnect(server->rooms, link->peer, ty_now_ms());
    link->peer = NULL;
}

static void forget(ty_server *server, connection *link) {
    drop_peer(server, link);
    *(link->previous ? &link->previous->next : &server->connections) = link->next;
    if (link->next)
        link->next->previous = link->previous;
    ty_text_free(&link->incoming);
    free(link);
}

static int confirm_upgrade(ty_server *server, struct lws *socket, const char *protocol) {
    char buffers[3][TY_HEADER_SIZE];
    const char *path = ty_request_header(socket, WSI_TOKEN_GET_URI, buffers[0]);
    const char *origin = ty_request_header(socket, WSI_TOKEN_ORIGIN, buffers[1]);
    const char *host = ty_request_header(socket, WSI_TOKEN_HOST, buffers[2]);
    if (!ty_span_is(ty_span_of(protocol), "websocket") || !path ||
        strcmp(path, TY_SOCKET_PATH) != 0) {
        ty_http_forbid(socket, "The only upgrade is to a WebSocket at " TY_SOCKET_PATH "\n",
                       &server->scratch);
        return -1;
    }
    if (ty_origin_allowed(&(ty_origin_rules){server->machine, server->config.origins}, origin,
                          host))
        return 0;
    ty_error warning;
    ty_fail(&warning, "refused a page from %s; if that is this server, allow it with --origin",
            origin);
    warn_now_and_then(server, &server->origin_warning_ms, &warning);
    ty_http_forbid(socket, "Pages from that origin may not connect.\n", &server->scratch);
    return -1;
}

static void receive(ty_server *server, connection *link, ty_span piece) {
    if (ty_peer_is_dismissed(link->peer))
        return;
    ty_text *message = &link->incoming;
    const ty_gathered progress =
        ty_websocket_gather(link->socket, message, piece, TY_MAX_CLIENT_MESSAGE);
    if (progress == TY_GATHERING)
        return;
    if (progress == TY_TOO_LONG)
        ty_rooms_dismiss(server->rooms, link->peer, "too_long",
                         "a message may have 65536 bytes at most");
    else if (lws_frame_is_binary(link->socket))
        ty_rooms_dismiss(server->rooms, link->peer, "malformed", "messages must be text");
    else
        ty_rooms_receive(server->rooms, link->peer,
                         (ty_span){ty_text_string(message), message->length}, ty_now_ms());
    ty_text_clear(message);
    if (message->capacity > BIGGEST_KEPT_BUFFER)
        ty_text_free(message);
}

/* The library allows one write each time that the socket has room. */
static int transmit(ty_server *server, connection *link) {
    ty_text *message = &server->message;
    link->wants_to_write = false;
    const bool dismissed = ty_peer_is_dismissed(link->peer);
    if (ty_peer_output(link->peer, message, ty_now_ms())) {
        if (!ty_websocket_write(link->socket, &server->scratch,
                                (ty_span){message->data, message->length}))
            return -1;
    } else if (dismissed) {
        ty_websocket_write_close(link->socket, &server->scratch,
                                 ty_peer_has_left(link->peer) ? LWS_CLOSE_STATUS_NORMAL
                                                              : LWS_CLOSE_STATUS_POLICY_VIOLATION);
        /* Hanging up now could reset the connection before the client has read the reason. So
         * wait for its own Close frame, or for the end of FAREWELL_SECONDS. */
        drop_peer(server, link);
        return 0;
    }
    if (dismissed || ty_peer_has_output(link->peer))
        wake_connection(server, link);
    return 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    (void)user;
    const bool is_ours = reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_WRITEABLE ||
                         reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE ||
                         reason == LWS_CALLBACK_ESTABLISHED || reason == LWS_CALLBACK_RECEIVE ||
                         reason == LWS_CALLBACK_SERVER_WRITEABLE || reason == LWS_CALLBACK_CLOSED ||
                         reason == LWS_CALLBACK_WS_PEER_INITIATED_CLOSE ||
                         reason == LWS_CALLBACK_WSI_DESTROY;
    connection *link = is_ours ? lws_get_opaque_user_data(socket) : NULL;
    if (!link)
        return 0;
    ty_server *server = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return ty_http_begin(socket, in, server->config.page, server->rooms, &link->reply);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return ty_http_continue(socket, &link->reply, &server->scratch);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(server, socket, in ? in : "");
    case LWS_CALLBACK_ESTABLISHED:
        link->peer = ty_rooms_connect(server->rooms, link, link->address, ty_now_ms());
        return link->peer ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        if (link->peer)
            receive(server, link, (ty_span){in, length});
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return link->peer ? transmit(server, link) : 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return link->peer ? 0 : -1; /* the reply to our own Close frame needs no answer */
    case LWS_CALLBACK_CLOSED:
        drop_peer(server, link);
        return 0;
    default:
        lws_set_opaque_user_data(socket, NULL);
        forget(server, link);
        return 0;
    }
}

static bool has_space_for(const ty_server *server, const char *address) {
    int all = 0, alike = 0;
    for (const connection *link = server->connections; link; link = link->next) {
        all++;
        alike += strcmp(link->address, address) == 0;
    }
    return all < server->config.limits.connections + SPARE_SOCKETS &&
           alike < server->config.limits.connections_per_address + SPARE_SOCKETS;
}

static void adopt(void *owner, int descriptor, const char *address) {
    ty_server *server = owner;
    connection *link = has_space_for(server, address) ? calloc(1, sizeof *link) : NULL;
    if (!link) {
        ty_socket_close(descriptor);
        return;
    }
    link->socket = lws_adopt_socket_vhost(server->listener.vhost, descriptor);
    if (!link->socket) { /* the library has closed it */
        free(link);
        return;
    }
    memcpy(link->address, address, sizeof link->address);
    link->next = server->connections;
    if (link->next)
        link->next->previous = link;
    server->connections = link;
    lws_set_opaque_user_data(link->socket, link);
}

/* Its only job is to end the loop's wait. */
static void on_alarm(uv_timer_t *handle) { (void)handle; }

static void before_waiting(uv_prepare_t *handle) {
    ty_server *server = handle->loop->data;
    ty_rooms_advance(server->rooms, ty_now_ms());
    const double wait_ms = ty_rooms_wake_time(server->rooms) - ty_now_ms();
    uv_update_time(handle->loop);
    uv_timer_start(&server->alarm, on_alarm, wait_ms > 0 ? (uint64_t)ceil(wait_ms) : 0, 0);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    uv_stop(handle->loop);
}

static void start_handles(ty_server *server) {
    uv_loop_t *loop = &server->listener.loop;
    uv_prepare_init(loop, &server->before_waiting);
    uv_timer_init(loop, &server->alarm);
    uv_signal_init(loop, &server->interrupt);
    uv_signal_init(loop, &server->terminate);
    uv_prepare_start(&server->before_waiting, before_waiting);
    uv_signal_start(&server->interrupt, on_signal, SIGINT);
    uv_signal_start(&server->terminate, on_signal, SIGTERM);
}

static void fit_limits_to_descriptors(ty_server *server) {
    ty_rooms_limits *limits = &server->config.limits;
    const int overhead = SPARE_SOCKETS + OTHER_DESCRIPTORS;
    const int allowed = ty_allow_open_files(limits->connections + overhead) - overhead;
    if (allowed >= limits->connections)
        return;
    limits->connections = ty_max(1, allowed);
    ty_error warning;
    ty_fail(&warning, "the limit on open files (ulimit -n) leaves room for only %d connections",
            limits->connections);
    server->config.warn(&warning);
}

static bool open_rooms(ty_server *server, ty_error *error) {
    const ty_server_config *config = &server->config;
    char number[TY_ADDRESS_SIZE];
    if (config->origins && config->origins[0])
        ty_text_add(&server->address, config->origins[0]);
    else if (config->lan && ty_lan_address(number))
        ty_text_printf(&server->address, "http://%s:%d", number, config->port);

    ty_text folder = {0};
    if (config->journals) {
        ty_text_add(&folder, config->journals);
    } else {
        ty_user_path(TY_STATE_HOME, &folder);
        ty_text_printf(&folder, "/journals/%d", config->port);
    }
    const bool opened = ty_journals_open(&server->store, ty_text_string(&folder), error);
    ty_text_free(&folder);
    if (!opened)
        return false;
    if (!refill_random(server))
        return ty_fail(error, "the system has no source of random numbers");

    const ty_rooms_platform host = {server, take_random, edit_journal, wake_connection,
                                    ty_server_address(server)};
    server->rooms = ty_rooms_new(&host, &config->limits, ty_now_ms());
    if (!server->rooms)
        return ty_out_of_memory(error);
    return ty_journals_load(&server->store, server->rooms, config->warn, error);
}

ty_server *ty_server_open(const ty_server_config *config, ty_error *error) {
    ty_server *server = calloc(1, sizeof *server);
    if (!server) {
        ty_out_of_memory(error);
        return NULL;
    }
    server->config = *config;
    server->listener = (ty_listener){.owner = server, .on_event = on_event, .adopt = adopt};
    uv_os_gethostname(server->machine, &(size_t){sizeof server->machine});
    fit_limits_to_descriptors(server);
    if (ty_listener_open(&server->listener, config->lan, &server->config.port, error) &&
        open_rooms(server, error)) {
        start_handles(server);
        return server;
    }
    ty_server_close(server);
    return NULL;
}

void ty_server_run(ty_server *server) { uv_run(&server->listener.loop, UV_RUN_DEFAULT); }

static void close_handles(ty_server *server) {
    for (const connection *link = server->connections; link; link = link->next)
        if (link->peer)
            ty_websocket_write_close(link->socket, &server->scratch, LWS_CLOSE_STATUS_GOINGAWAY);
    uv_close((uv_handle_t *)&server->before_waiting, NULL);
    uv_close((uv_handle_t *)&server->alarm, NULL);
    uv_close((uv_handle_t *)&server->interrupt, NULL);
    uv_close((uv_handle_t *)&server->terminate, NULL);
}

void ty_server_close(ty_server *server) {
    if (server->alarm.loop)
        close_handles(server);
    ty_listener_close(&server->listener);
    ty_rooms_free(server->rooms);
    ty_journals_close(&server->store);
    ty_text_free(&server->address);
    ty_text_free(&server->message);
    ty_text_free(&server->scratch);
    free(server);
}

int ty_server_port(const ty_server *server) { return server->config.port; }

const char *ty_server_address(const ty_server *server) { return server->address.data; }

ty_rooms_counts ty_server_count(const ty_server *server) { return ty_rooms_count(server->rooms); }
