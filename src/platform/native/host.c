#include "platform/native/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/load.h"
#include "platform/native/links.h"
#include "platform/native/storage.h"
#include "system/clock.h"
#include "system/encoding.h"
#include "tileyard/network.h"

enum {
    FRAME_MS = 16,
    LINK_POLL_MS = 5,
    LONGEST_WAIT_MS = 250 /* between looks at a watched file, and for a signal */
};

struct ty_host {
    ty_app *app;
    ty_performer *perform;
    void *context;
    ty_links links;
    ty_watch watch;
    /* --encoding is about the file on the command line, until the app saves that as UTF-8. */
    const char *encoded_name, *encoding, *watched_encoding;
    ty_request held; /* the first that came before the app was allowed to do more than read */
    bool holding, started, quit;
    float width, height;
    bool unpainted; /* the app's latest scene has not reached the screen */
    double next_frame_ms, next_watch_ms;
};

static void tell_app(void *context, const ty_input *input) {
    ty_app_input(((ty_host *)context)->app, input, ty_now_ms());
}

static void answer(ty_host *host, int id, ty_answer_status status, const char *data,
                   size_t length) {
    if (id != 0)
        tell_app(host,
                 &(ty_input){
                     .kind = TY_INPUT_ANSWER, .id = id, .status = status, .data = {data, length}});
}

static const char *encoding_of(const ty_host *host, const char *name) {
    return name && host->encoded_name && strcmp(name, host->encoded_name) == 0 ? host->encoding
                                                                               : NULL;
}

/* Like ty_storage_perform, but the app gets any text that it reads as UTF-8. */
static ty_answer_status use_storage(ty_host *host, const ty_request *request, ty_text *reply) {
    const char *encoding = encoding_of(host, request->name);
    if (request->kind == TY_REQUEST_WRITE && encoding)
        host->encoding = host->watched_encoding = NULL;
    const ty_answer_status status = ty_storage_perform(request, reply);
    ty_error error;
    if (request->kind != TY_REQUEST_READ || status != TY_ANSWER_OK ||
        ty_is_weights_file(reply->data, reply->length) ||
        ty_text_convert_declared(reply, encoding, &error))
        return status;
    ty_text_clear(reply);
    ty_error_write(&error, reply);
    return TY_ANSWER_FAILED;
}

static void store(ty_host *host, const ty_request *request) {
    ty_text reply = {0};
    const ty_answer_status status = use_storage(host, request, &reply);
    answer(host, request->id, status, ty_text_string(&reply), reply.length);
    ty_text_free(&reply);
}

static void carry_out(ty_host *host, const ty_request *request) {
    switch (request->kind) {
    case TY_REQUEST_WATCH:
        ty_watch_start(&host->watch, request->name, request->id);
        host->watched_encoding = encoding_of(host, request->name);
        break;
    case TY_REQUEST_COPY:
    case TY_REQUEST_SOUND:
    case TY_REQUEST_FULLSCREEN:
    case TY_REQUEST_SQUARE:
    case TY_REQUEST_TITLE:
        host->perform(host->context, request);
        answer(host, request->id, TY_ANSWER_OK, "", 0);
        break;
    case TY_REQUEST_CONNECT:
    case TY_REQUEST_START_BOT:
    case TY_REQUEST_SEND:
    case TY_REQUEST_HANG_UP:
        ty_links_perform(&host->links, request);
        break;
    case TY_REQUEST_QUIT:
        host->quit = true;
        break;
    default:
        store(host, request);
    }
}

static bool leaves_no_trace(ty_request_kind kind) {
    return kind == TY_REQUEST_READ || kind == TY_REQUEST_LIST || kind == TY_REQUEST_WATCH ||
           kind == TY_REQUEST_SOUND || kind == TY_REQUEST_FULLSCREEN || kind == TY_REQUEST_SQUARE ||
           kind == TY_REQUEST_TITLE;
}

static void carry_out_all(ty_host *host) {
    ty_lock merging = {0};
    while (host->holding || ty_app_next_request(host->app, &host->held)) {
        host->holding = !host->started && !leaves_no_trace(host->held.kind);
        if (host->holding)
            break;
        if (host->started && host->held.kind == TY_REQUEST_READ && host->held.value)
            ty_storage_lock(&merging);
        carry_out(host, &host->held);
    }
    ty_lock_release(&merging);
}

static ty_level *read_level(const ty_import *import, const char *name, ty_span bytes,
                            ty_error *error) {
    ty_text path = {0};
    const bool has_path = name && ty_storage_path(name, &path, NULL);
    ty_level *level = ty_read_any_level(import, has_path ? path.data : NULL, bytes, error);
    ty_text_free(&path);
    return level;
}

ty_host *ty_host_new(const ty_app_config *config, ty_performer *perform, void *context,
                     ty_error *error) {
    ty_app_config native = *config;
    native.can_connect = ty_links_can(TY_REQUEST_CONNECT);
    native.can_run_bots = ty_links_can(TY_REQUEST_START_BOT);
    native.date_ms = ty_date_ms;
    native.describe_date = ty_describe_date;
    native.read_level = read_level;
    ty_app *app = ty_app_new(&native, error);
    ty_host *host = app ? malloc(sizeof *host) : NULL;
    if (!host) {
        if (app) {
            ty_app_free(app);
            ty_out_of_memory(error);
        }
        return NULL;
    }
    *host = (ty_host){.app = app,
                      .perform = perform,
                      .context = context,
                      .encoded_name = config->path,
                      .encoding = config->encoding,
                      .links = {.listener = tell_app, .context = host},
                      .unpainted = true};
    carry_out_all(host);
    ty_app_advance(app, ty_now_ms());
    carry_out_all(host);
    return host;
}

void ty_host_free(ty_host *host) {
    if (!host)
        return;
    if (host->started && !host->quit)
        ty_host_input(host, (ty_input){.kind = TY_INPUT_CLOSE});
    ty_links_close(&host->links);
    ty_watch_stop(&host->watch);
    ty_app_free(host->app);
    free(host);
}

void ty_host_input(ty_host *host, ty_input input) {
    host->unpainted |= input.kind == TY_INPUT_REDRAW;
    tell_app(host, &input);
    carry_out_all(host);
}

void ty_host_open(ty_host *host, const char *path) {
    ty_text name = {0}, bytes = {0};
    ty_text_printf(&name, "file:%s", path);
    ty_input input = {.kind = TY_INPUT_OPEN, .name = ty_text_string(&name)};
    input.status = use_storage(host, &(ty_request){TY_REQUEST_READ, .name = input.name}, &bytes);
    input.data = (ty_span){ty_text_string(&bytes), bytes.length};
    ty_host_input(host, input);
    ty_text_free(&name);
    ty_text_free(&bytes);
}

static void look_at_watched_file(ty_host *host) {
    if (ty_now_ms() < host->next_watch_ms)
        return;
    host->next_watch_ms = ty_now_ms() + LONGEST_WAIT_MS / 2.0;
    ty_text bytes = {0};
    if (ty_watch_changed(&host->watch, &bytes) &&
        ty_text_convert_declared(&bytes, host->watched_encoding, NULL))
        tell_app(host, &(ty_input){.kind = TY_INPUT_CHANGED,
                                   .id = host->watch.id,
                                   .data = {ty_text_string(&bytes), bytes.length}});
    ty_text_free(&bytes);
}

void ty_host_advance(ty_host *host) {
    host->started = true;
    carry_out_all(host);
    ty_links_poll(&host->links);
    look_at_watched_file(host);
    ty_app_advance(host->app, ty_now_ms());
    carry_out_all(host);
}

bool ty_host_is_done(const ty_host *host) { return host->quit || ty_interrupted(); }

static bool wants_painting(const ty_host *host) {
    return host->unpainted || ty_app_needs_drawing(host->app);
}

const ty_scene *ty_host_draw(ty_host *host, float width, float height) {
    const double now_ms = ty_now_ms();
    host->unpainted |= width != host->width || height != host->height;
    host->width = width;
    host->height = height;
    if (!wants_painting(host) || now_ms < host->next_frame_ms)
        return NULL;
    if (host->started) {
        host->unpainted = false;
        host->next_frame_ms = now_ms + FRAME_MS;
    }
    return ty_app_draw(host->app, width, height, now_ms);
}

int ty_host_focus(const ty_host *host) { return ty_app_focus(host->app); }

int ty_host_patience_ms(const ty_host *host) {
    const double now_ms = ty_now_ms(), wake_ms = ty_app_wake_time(host->app);
    double until_ms = now_ms + (host->links.bot_spoke ? 0
                                : host->links.first   ? LINK_POLL_MS
                                                      : LONGEST_WAIT_MS);
    if (wake_ms >= 0)
        until_ms = fmin(until_ms, wake_ms);
    if (wants_painting(host))
        until_ms = fmin(until_ms, host->next_frame_ms);
    return (int)ceil(fmax(until_ms - now_ms, 0));
}
