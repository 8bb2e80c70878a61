#include "net/client.h"

#include <stdio.h>
#include <uv.h>

#include "app/room/link.h"
#include "net/trust.h"
#include "net/websockets.h"
#include "system/threads.h"

enum { CONNECT_SECONDS = 10, FAREWELL_MICROSECONDS = 1000000, DESCRIPTORS = 8 };

typedef struct queue_item {
    struct queue_item *next;
    ty_client_news_kind kind;
    size_t length;
    char bytes[];
} queue_item;

typedef struct queue {
    queue_item *first, *last;
    size_t bytes;
} queue;

struct ty_client {
    ty_url url;
    ty_thread thread;
    queue_item *lent; /* the caller's latest news */

    uv_mutex_t lock; /* guards this group */
    queue news, outbox;
    struct lws_context *context;
    bool dialling;  /* the thread may be stuck in a name look-up */
    bool closing;   /* the caller is done */
    bool abandoned; /* and didn't wait, so the thread frees the client */

    /* The thread's own. */
    struct lws *socket;
    lws_sorted_usec_list_t farewell;
    bool open, leaving, ended;
    char reason[512];
    ty_text incoming, scratch;
};

static bool push(queue *to, ty_client_news_kind kind, ty_span data) {
    queue_item *item = calloc(1, sizeof *item + data.length + 1);
    if (!item)
        return false;
    item->kind = kind;
    item->length = data.length;
    if (data.length > 0)
        memcpy(item->bytes, data.data, data.length);
    *(to->last ? &to->last->next : &to->first) = item;
    to->last = item;
    to->bytes += sizeof *item + data.length;
    return true;
}

static queue_item *pop(queue *from) {
    queue_item *item = from->first;
    if (!item)
        return NULL;
    from->first = item->next;
    if (!from->first)
        from->last = NULL;
    from->bytes -= sizeof *item + item->length;
    return item;
}

static void destroy(ty_client *client) {
    while (client->news.first)
        free(pop(&client->news));
    while (client->outbox.first)
        free(pop(&client->outbox));
    uv_mutex_destroy(&client->lock);
    ty_text_free(&client->incoming);
    ty_text_free(&client->scratch);
    free(client->lent);
    free(client);
}

/* False if the caller has stopped reading, or memory ran out. */
static bool add_news(ty_client *client, ty_client_news_kind kind, ty_span data) {
    uv_mutex_lock(&client->lock);
    const bool room = kind != TY_CLIENT_MESSAGE || client->news.bytes < TY_MAX_SERVER_MESSAGE;
    const bool told = room && push(&client->news, kind, data);
    uv_mutex_unlock(&client->lock);
    return told;
}

/* Keeps the first reason given. Returns what a callback does to close its connection. */
static int end(ty_client *client, const char *reason) {
    if (!client->ended)
        snprintf(client->reason, sizeof client->reason, "%s", reason);
    client->ended = true;
    if (client->context)
        lws_cancel_service(client->context);
    return -1;
}

/* The library's reasons are written for programmers. */
static void fail_to_connect(ty_client *client, const char *detail) {
    const char *why = "is the server running, and open to other computers?";
    if (strstr(detail, "cert") || strstr(detail, "tls") || strstr(detail, "SSL"))
        why = ty_tls_failure_causes;
    else if (strstr(detail, "HS:"))
        why = "what answers there is not a room server, or it refused the connection";
    else if (strstr(detail, "addr") || strstr(detail, "DNS") || strstr(detail, "ipv6"))
        why = "no computer has that name";
    else if (ty_url_is_loopback(&client->url))
        why = "is the server running?";
    char reason[sizeof client->reason];
    snprintf(reason, sizeof reason, "can't connect to %s: %s", client->url.authority, why);
    end(client, reason);
}

static void give_up_on_farewell(lws_sorted_usec_list_t *timer) {
    end(lws_container_of(timer, ty_client, farewell), "closed");
}

static void heed_caller(ty_client *client) {
    uv_mutex_lock(&client->lock);
    const bool closing = client->closing, has_mail = client->outbox.first != NULL;
    uv_mutex_unlock(&client->lock);
    if (client->ended)
        return;
    if (closing && !client->open) {
        end(client, "closed");
    } else if (closing && !client->leaving) {
        client->leaving = true;
        lws_sul_schedule(client->context, 0, &client->farewell, give_up_on_farewell,
                         FAREWELL_MICROSECONDS);
    }
    if (client->open && (closing || has_mail))
        lws_callback_on_writable(client->socket);
}

static int write_next(ty_client *client) {
    uv_mutex_lock(&client->lock);
    queue_item *item = pop(&client->outbox);
    uv_mutex_unlock(&client->lock);
    if (!item && client->leaving) {
        lws_close_reason(client->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    if (!item)
        return 0;
    const bool sent =
        ty_websocket_write(client->socket, &client->scratch, (ty_span){item->bytes, item->length});
    free(item);
    heed_caller(client);
    return sent ? 0 : end(client, "the connection was lost");
}

static int receive(ty_client *client, ty_span piece) {
    ty_text *message = &client->incoming;
    const ty_gathered progress =
        ty_websocket_gather(client->socket, message, piece, TY_MAX_SERVER_MESSAGE);
    if (progress == TY_TOO_LONG)
        return end(client, "the server sent a message that is too long");
    if (progress == TY_GATHERING)
        return 0;
    const bool told =
        add_news(client, TY_CLIENT_MESSAGE, (ty_span){message->data, message->length});
    ty_text_clear(message);
    return told ? 0 : end(client, "messages came faster than they were read");
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    ty_client *client = user;
    if (!client)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->socket = socket;
        client->open = true;
        add_news(client, TY_CLIENT_OPENED, ty_span_of(""));
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        fail_to_connect(client, in ? in : "");
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(client, (ty_span){in, length});
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next(client);
    case LWS_CALLBACK_CLIENT_CLOSED:
        client->open = false;
        end(client, "the connection was lost");
        return 0;
    default:
        return 0;
    }
}

static void dial(ty_client *client) {
    static const struct lws_protocols protocols[] = {{.name = "tileyard", .callback = on_event},
                                                     {0}};
    const ty_url *url = &client->url;
    ty_text authorities = {0};
    if (url->secure)
        ty_add_trusted_authorities(url, &authorities);
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = url->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .client_ssl_ca_mem = authorities.data,
        .client_ssl_ca_mem_len = (unsigned)authorities.length,
        .fd_limit_per_thread = DESCRIPTORS,
        .timeout_secs = CONNECT_SECONDS,
        .gid = -1,
        .uid = -1};
    struct lws_context *context = lws_create_context(&settings);
    ty_text_free(&authorities);
    uv_mutex_lock(&client->lock);
    client->context = context;
    uv_mutex_unlock(&client->lock);

    const struct lws_client_connect_info call = {.context = context,
                                                 .address = url->host,
                                                 .port = url->port,
                                                 .ssl_connection = url->secure ? LCCSCF_USE_SSL : 0,
                                                 .path = url->path[0] ? url->path : "/",
                                                 .host = url->authority,
                                                 .alpn = "http/1.1",
                                                 .retry_and_idle_policy = &ty_websocket_keepalive,
                                                 .userdata = client};
    if (!context || !lws_client_connect_via_info(&call))
        fail_to_connect(client, "");
}

static void run(void *argument) {
    ty_client *client = argument;
    dial(client);
    uv_mutex_lock(&client->lock);
    client->dialling = false;
    uv_mutex_unlock(&client->lock);

    for (heed_caller(client); !client->ended; heed_caller(client))
        if (lws_service(client->context, 0) < 0)
            end(client, "the connection was lost");

    uv_mutex_lock(&client->lock);
    struct lws_context *context = client->context;
    const bool abandoned = client->abandoned;
    client->context = NULL;
    uv_mutex_unlock(&client->lock);
    if (context) {
        lws_sul_cancel(&client->farewell);
        lws_context_destroy(context);
    }
    if (abandoned)
        destroy(client);
    else
        add_news(client, TY_CLIENT_ENDED, ty_span_of(client->reason));
}

static void silence_library(void) { lws_set_log_level(0, NULL); }

ty_client *ty_client_open(const char *url, ty_error *error) {
    static uv_once_t silenced = UV_ONCE_INIT;
    uv_once(&silenced, silence_library);
    ty_url address;
    if (!ty_url_parse(url, &address, error))
        return NULL;
    ty_client *client = malloc(sizeof *client);
    if (!client) {
        ty_out_of_memory(error);
        return NULL;
    }
    *client = (ty_client){.url = address, .thread = {run, client}, .dialling = true};
    uv_mutex_init(&client->lock);
    if (ty_thread_start(&client->thread))
        return client;
    destroy(client);
    ty_fail(error, "can't connect: this program has too many files or threads open");
    return NULL;
}

bool ty_client_next(ty_client *client, ty_client_news *news) {
    free(client->lent);
    uv_mutex_lock(&client->lock);
    client->lent = pop(&client->news);
    uv_mutex_unlock(&client->lock);
    if (client->lent)
        *news = (ty_client_news){client->lent->kind, {client->lent->bytes, client->lent->length}};
    return client->lent != NULL;
}

void ty_client_send(ty_client *client, ty_span message) {
    uv_mutex_lock(&client->lock);
    if (push(&client->outbox, TY_CLIENT_MESSAGE, message) && client->context)
        lws_cancel_service(client->context);
    uv_mutex_unlock(&client->lock);
}

void ty_client_close(ty_client *client) {
    if (!client)
        return;
    const ty_thread thread = client->thread;
    uv_mutex_lock(&client->lock);
    const bool abandoned = client->dialling;
    client->abandoned = abandoned;
    client->closing = true;
    if (client->context)
        lws_cancel_service(client->context);
    uv_mutex_unlock(&client->lock);
    if (abandoned) {
        ty_thread_detach(thread);
        return;
    }
    ty_thread_join(thread);
    destroy(client);
}
