#include "platform/browser/browser.h"

#include <stdio.h>

#include "net/http.h"
#include "net/listener.h"
#include "platform/browser/messages.h"
#include "platform/native/host.h"
#include "platform/page.h"
#include "platform/page_words.h"
#include "system/clock.h"
#include "system/desktop.h"
#include "system/files.h"

#define PAGE_PATH "/program"

enum { KEY_BYTES = 16, KEY_SIZE = 2 * KEY_BYTES + 1, LARGEST_SIDE = 1 << 14 };
enum { MOST_MESSAGE_BYTES = 64 << 20, MOST_WAITING_BYTES = 8 << 20 };
/* How long a closed tab has to come back, as it does when it is reloaded. */
enum { RETURN_MS = 10000 };

typedef struct browser {
    ty_listener listener;
    uv_timer_t alarm;
    char authority[sizeof "127.0.0.1:65535"], key[KEY_SIZE];
    ty_host *host;
    ty_letter_widths letters;

    struct lws *page;  /* NULL while there is none */
    double left_at_ms; /* when the last one closed; 0 before that */
    bool has_begun, wants_frame;
    ty_box whole;
    ty_text waiting, title; /* messages to send, as an unfinished array; the latest title's */
    ty_text incoming, scratch;
} browser;

static bool make_key(browser *self) {
    uint8_t bytes[KEY_BYTES];
    if (uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL) != 0)
        return false;
    for (size_t i = 0; i < KEY_BYTES; i++)
        snprintf(self->key + 2 * i, sizeof "ff", "%02x", bytes[i]);
    return true;
}

/* It takes as long whatever the guess. */
static bool is_key(const browser *self, const char *guess) {
    if (strlen(guess) != strlen(self->key))
        return false;
    int difference = 0;
    for (int i = 0; self->key[i]; i++)
        difference |= self->key[i] ^ guess[i];
    return difference == 0;
}

static bool header_is(struct lws *socket, enum lws_token_indexes name, const char *prefix,
                      const char *rest) {
    char buffer[TY_HEADER_SIZE];
    const char *value = ty_request_header(socket, name, buffer);
    return value && strncmp(value, prefix, strlen(prefix)) == 0 &&
           strcmp(value + strlen(prefix), rest) == 0;
}

static bool may_connect(const browser *self, struct lws *socket) {
    char buffer[TY_HEADER_SIZE];
    const char *path = ty_request_header(socket, WSI_TOKEN_GET_URI, buffer);
    return header_is(socket, WSI_TOKEN_HOST, "", self->authority) &&
           header_is(socket, WSI_TOKEN_ORIGIN, "http://", self->authority) && path &&
           strncmp(path, PAGE_PATH "/", sizeof PAGE_PATH) == 0 &&
           is_key(self, path + sizeof PAGE_PATH);
}

static void queue(browser *self, const char *message) {
    if (!self->page || !message[0] || self->waiting.length > MOST_WAITING_BYTES)
        return;
    ty_text_printf(&self->waiting, "%c%s", self->waiting.length ? ',' : '[', message);
    lws_callback_on_writable(self->page);
}

static void perform(void *context, const ty_request *request) {
    browser *self = context;
    ty_text *message = request->kind == TY_REQUEST_TITLE ? &self->title : &self->scratch;
    ty_text_clear(message);
    ty_write_page_request(request, message);
    queue(self, ty_text_string(message));
}

/* The newest tab has the app. */
static bool welcome(browser *self, struct lws *socket) {
    if (!make_key(self))
        return false;
    if (self->page)
        lws_callback_on_writable(self->page); /* which closes it */
    self->page = socket;
    self->wants_frame = false;
    ty_text_clear(&self->incoming);
    ty_text_clear(&self->waiting);
    char message[sizeof "{\"kind\":\"key\",\"data\":\"\"}" + KEY_SIZE];
    snprintf(message, sizeof message, "{\"kind\":\"key\",\"data\":\"%s\"}", self->key);
    queue(self, message);
    queue(self, ty_text_string(&self->title));
    return true;
}

static void take_message(browser *self, const ty_json *json) {
    const char *kind = ty_json_get_string(json, "kind"), *data = ty_json_get_string(json, "data");
    ty_input input;
    int width, height;
    if (kind && strcmp(kind, "hello") == 0) {
        ty_letter_widths_read(&self->letters, ty_json_get(json, "widths"));
        self->has_begun = true;
        ty_host_input(self->host, (ty_input){.kind = TY_INPUT_REDRAW});
    } else if (ty_json_get_int(json, "width", 1, LARGEST_SIDE, &width) &&
               ty_json_get_int(json, "height", 1, LARGEST_SIDE, &height)) {
        self->whole = (ty_box){0, 0, (float)width, (float)height};
        self->wants_frame = true;
    } else if (ty_page_input(json, ty_span_of(data ? data : ""), &input)) {
        ty_host_input(self->host, input);
    }
}

static bool receive(browser *self, ty_span piece) {
    const ty_gathered progress =
        ty_websocket_gather(self->page, &self->incoming, piece, MOST_MESSAGE_BYTES);
    if (progress == TY_GATHERED) {
        ty_json *json = ty_json_parse(ty_text_string(&self->incoming), self->incoming.length, NULL);
        take_message(self, json);
        ty_json_free(json);
        ty_text_clear(&self->incoming);
    }
    return progress != TY_TOO_LONG;
}

static bool transmit(browser *self) {
    if (self->waiting.length == 0)
        return true;
    ty_text_add_char(&self->waiting, ']');
    const bool ok = ty_websocket_write(self->page, &self->scratch,
                                       (ty_span){self->waiting.data, self->waiting.length});
    ty_text_clear(&self->waiting);
    return ok;
}

/* The page has nothing secret in it. */
static int begin_page(browser *self, struct lws *socket, const char *path) {
    ty_http_reply *reply = calloc(1, sizeof *reply);
    if (!reply || lws_get_opaque_user_data(socket) || strcmp(path, PAGE_PATH) != 0 ||
        !header_is(socket, WSI_TOKEN_HOST, "", self->authority)) {
        free(reply);
        ty_http_forbid(socket, "Open the link that tileyard printed.\n", &self->scratch);
        return -1;
    }
    lws_set_opaque_user_data(socket, reply);
    return ty_http_begin_page(socket, ty_web_page(), reply);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    (void)user;
    browser *self =
        socket && lws_get_context(socket) ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!self)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return begin_page(self, socket, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return lws_get_opaque_user_data(socket)
                   ? ty_http_continue(socket, lws_get_opaque_user_data(socket), &self->scratch)
                   : 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        if (may_connect(self, socket))
            return 0;
        ty_http_forbid(socket, "That page or key may not connect.\n", &self->scratch);
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
        return welcome(self, socket) ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        return socket == self->page && receive(self, (ty_span){in, length}) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return socket == self->page && transmit(self) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
        if (socket == self->page) {
            self->page = NULL;
            self->left_at_ms = ty_now_ms();
            ty_host_input(self->host, (ty_input){.kind = TY_INPUT_BLUR});
        }
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        free(lws_get_opaque_user_data(socket));
        lws_set_opaque_user_data(socket, NULL);
        return 0;
    default:
        return 0;
    }
}

/* The page asks for each frame once it has painted the last, so a hidden tab costs nothing. */
static void draw(browser *self) {
    const ty_scene *scene = self->page && self->wants_frame
                                ? ty_host_draw(self->host, self->whole.width, self->whole.height)
                                : NULL;
    if (!scene)
        return;
    self->wants_frame = false;
    ty_text_clear(&self->scratch);
    ty_write_frame(scene, self->whole, ty_host_focus(self->host), &self->scratch);
    queue(self, ty_text_string(&self->scratch));
}

static void on_alarm(uv_timer_t *alarm) { uv_stop(alarm->loop); }

static bool is_over(const browser *self) {
    return ty_host_is_done(self->host) ||
           (!self->page && self->left_at_ms > 0 && ty_now_ms() - self->left_at_ms > RETURN_MS);
}

static void serve(browser *self) {
    enum { WAITING_FOR_PAGE_MS = 100, WAITING_FOR_PAINT_MS = 4 };
    uv_loop_t *loop = &self->listener.loop;
    uv_timer_init(loop, &self->alarm);
    while (!is_over(self)) {
        /* The host has no patience while a frame is due, which a hidden tab never asks for. */
        const int patience_ms = !self->has_begun ? WAITING_FOR_PAGE_MS
                                : self->page && self->wants_frame
                                    ? ty_host_patience_ms(self->host)
                                    : ty_max(WAITING_FOR_PAINT_MS, ty_host_patience_ms(self->host));
        uv_update_time(loop);
        uv_timer_start(&self->alarm, on_alarm, (uint64_t)patience_ms, 0);
        uv_run(loop, UV_RUN_ONCE);
        if (self->has_begun && !ty_host_is_done(self->host)) {
            ty_host_advance(self->host);
            draw(self);
        }
    }
    self->page = NULL;
    uv_close((uv_handle_t *)&self->alarm, NULL);
}

static void announce(browser *self, int port) {
    char link[sizeof "http://" PAGE_PATH "#" + sizeof self->authority + KEY_SIZE];
    snprintf(self->authority, sizeof self->authority, "127.0.0.1:%d", port);
    snprintf(link, sizeof link, "http://%s" PAGE_PATH "#%s", self->authority, self->key);
    fprintf(stderr, "%s\n  %s\nTo stop, close its tab or press Ctrl-C.\n",
            ty_has_desktop() ? "Tileyard is opening in your browser. If it doesn't, go to"
                             : "Open Tileyard in a browser on this computer:",
            link);
    fflush(stderr);
    if (ty_has_desktop())
        ty_open_link(link);
}

ty_ending ty_browser_run(const ty_app_config *config, bool insists, ty_error *error) {
    if (ty_web_page().length == 0 || !(insists || ty_has_desktop() || ty_output_is_terminal())) {
        ty_fail(error, ty_web_page().length ? "there is no display for a browser"
                                            : "this build has no page for a browser");
        return TY_ENDING_UNAVAILABLE;
    }
    browser *self = calloc(1, sizeof *self);
    if (!self) {
        ty_out_of_memory(error);
        return TY_ENDING_ERROR;
    }
    ty_app_config shown = *config;
    shown.reports_key_up = true;
    shown.measure = ty_letter_widths_measure;
    shown.measure_context = &self->letters;
    self->listener = (ty_listener){.owner = self, .on_event = on_event};
    self->host = ty_host_new(&shown, perform, self, error);
    int port = 0;
    const bool ok =
        self->host &&
        (make_key(self) || ty_fail(error, "the system has no source of random numbers")) &&
        ty_listener_open(&self->listener, false, &port, error);
    if (ok) {
        announce(self, port);
        serve(self);
    }
    ty_listener_close(&self->listener);
    ty_host_free(self->host);
    ty_text *const texts[] = {&self->waiting, &self->title, &self->incoming, &self->scratch};
    for (int i = 0; i < TY_COUNT(texts); i++)
        ty_text_free(texts[i]);
    free(self);
    return !ok ? TY_ENDING_ERROR : ty_interrupted() ? TY_ENDING_INTERRUPTED : TY_ENDING_QUIT;
}
