/* The queue of requests to the platform, and the way back for their answers. */
#include "app/app_state.h"

/* A request with its own copy of its name and data. */
typedef struct ty_queued_request {
    struct ty_queued_request *next;
    ty_request request;
    char bytes[];
} ty_queued_request;

typedef struct ty_route {
    struct ty_route *next;
    int id;
    ty_request_kind kind;
    ty_answer_handler *handler;
    void *context;
    int tag;
} ty_route;

static bool is_conversation(ty_request_kind kind) {
    return kind == TY_REQUEST_CONNECT || kind == TY_REQUEST_START_BOT;
}

static bool enqueue(ty_request_queue *requests, ty_request request) {
    const size_t name_size = request.name ? strlen(request.name) + 1 : 1;
    ty_queued_request *queued = calloc(1, sizeof *queued + name_size + request.data.length + 1);
    if (!queued)
        return false;
    if (request.name)
        memcpy(queued->bytes, request.name, name_size);
    if (request.data.length)
        memcpy(queued->bytes + name_size, request.data.data, request.data.length);
    queued->request = request;
    queued->request.name = queued->bytes;
    queued->request.data.data = queued->bytes + name_size;
    *(requests->last ? &requests->last->next : &requests->first) = queued;
    requests->last = queued;
    return true;
}

static ty_route **find_route(ty_request_queue *requests, int id) {
    ty_route **link = &requests->routes;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    return link;
}

static void drop_route(ty_route **link) {
    ty_route *route = *link;
    if (route) {
        *link = route->next;
        free(route);
    }
}

/* The platform watches one file at a time. */
static void drop_watch(ty_request_queue *requests) {
    ty_route **link = &requests->routes;
    while (*link && (*link)->kind != TY_REQUEST_WATCH)
        link = &(*link)->next;
    drop_route(link);
}

void ty_app_tell(ty_app *app, ty_request request) {
    if (request.kind == TY_REQUEST_HANG_UP)
        drop_route(find_route(&app->requests, request.id));
    if (request.kind == TY_REQUEST_WATCH)
        drop_watch(&app->requests);
    enqueue(&app->requests, request);
}

int ty_app_ask(ty_app *app, ty_request request, ty_answer_handler *handler, void *context,
               int tag) {
    ty_request_queue *requests = &app->requests;
    ty_route *route = malloc(sizeof *route);
    request.id = requests->last_id = requests->last_id % INT32_MAX + 1;
    if (!route || !enqueue(requests, request)) {
        free(route);
        return 0;
    }
    if (request.kind == TY_REQUEST_WATCH)
        drop_watch(requests);
    *route = (ty_route){requests->routes, request.id, request.kind, handler, context, tag};
    requests->routes = route;
    return request.id;
}

void ty_app_forget(ty_app *app, const void *context) {
    ty_request_queue *requests = &app->requests;
    for (ty_route **link = &requests->routes; *link;) {
        const ty_route *route = *link;
        if (route->context != context) {
            link = &(*link)->next;
            continue;
        }
        if (is_conversation(route->kind))
            enqueue(requests, (ty_request){.kind = TY_REQUEST_HANG_UP, .id = route->id});
        if (route->kind == TY_REQUEST_WATCH)
            enqueue(requests, (ty_request){.kind = TY_REQUEST_WATCH});
        drop_route(link);
    }
}

static bool is_last_word(const ty_route *route, const ty_input *input) {
    if (route->kind == TY_REQUEST_WATCH)
        return false;
    if (!is_conversation(route->kind))
        return true;
    return input->kind == TY_INPUT_ENDED ||
           (input->kind == TY_INPUT_ANSWER && input->status != TY_ANSWER_OK);
}

void ty_app_deliver(ty_app *app, const ty_input *input) {
    ty_route **link = find_route(&app->requests, input->id);
    if (!*link)
        return;
    const ty_route route = **link;
    if (is_last_word(&route, input))
        drop_route(link);
    ty_input whole = *input;
    if (!whole.data.data)
        whole.data = ty_span_of("");
    route.handler(route.context, route.tag, &whole);
    ty_app_redraw(app);
}

bool ty_app_next_request(ty_app *app, ty_request *request) {
    ty_request_queue *requests = &app->requests;
    free(requests->handed_out);
    requests->handed_out = requests->first;
    if (!requests->first)
        return false;
    *request = requests->first->request;
    requests->first = requests->first->next;
    if (!requests->first)
        requests->last = NULL;
    return true;
}

void ty_request_queue_free(ty_request_queue *requests) {
    free(requests->handed_out);
    while (requests->first) {
        ty_queued_request *queued = requests->first;
        requests->first = queued->next;
        free(queued);
    }
    while (requests->routes)
        drop_route(&requests->routes);
}

void ty_app_sound(ty_app *app, ty_sound sound) {
    const ty_settings *settings = &app->settings;
    if (sound != TY_SOUND_NONE && !settings->muted && settings->volume > 0)
        ty_app_tell(app, (ty_request){
                             .kind = TY_REQUEST_SOUND, .value = sound, .amount = settings->volume});
}
