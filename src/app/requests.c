/* The queue of requests to the platform, and the way back for their answers. */
#include "app/shell.h"

/* A request with its own copy of its name and data. */
typedef struct ty_letter {
    struct ty_letter *next;
    ty_request request;
    char bytes[];
} ty_letter;

typedef struct ty_route {
    struct ty_route *next;
    int id;
    ty_request_kind kind;
    ty_listener *listener;
    void *context;
    int tag;
} ty_route;

static bool is_conversation(ty_request_kind kind) {
    return kind == TY_REQUEST_CONNECT || kind == TY_REQUEST_START_BOT;
}

static bool post(ty_mailbox *mailbox, ty_request request) {
    const size_t name_size = request.name ? strlen(request.name) + 1 : 1;
    ty_letter *letter = calloc(1, sizeof *letter + name_size + request.data.length + 1);
    if (!letter)
        return false;
    if (request.name)
        memcpy(letter->bytes, request.name, name_size);
    if (request.data.length)
        memcpy(letter->bytes + name_size, request.data.data, request.data.length);
    letter->request = request;
    letter->request.name = letter->bytes;
    letter->request.data.data = letter->bytes + name_size;
    *(mailbox->last ? &mailbox->last->next : &mailbox->first) = letter;
    mailbox->last = letter;
    return true;
}

static ty_route **find_route(ty_mailbox *mailbox, int id) {
    ty_route **link = &mailbox->routes;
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
static void drop_watch(ty_mailbox *mailbox) {
    ty_route **link = &mailbox->routes;
    while (*link && (*link)->kind != TY_REQUEST_WATCH)
        link = &(*link)->next;
    drop_route(link);
}

void ty_app_tell(ty_app *app, ty_request request) {
    if (request.kind == TY_REQUEST_HANG_UP)
        drop_route(find_route(&app->mailbox, request.id));
    if (request.kind == TY_REQUEST_WATCH)
        drop_watch(&app->mailbox);
    post(&app->mailbox, request);
}

int ty_app_ask(ty_app *app, ty_request request, ty_listener *listener, void *context, int tag) {
    ty_mailbox *mailbox = &app->mailbox;
    ty_route *route = malloc(sizeof *route);
    request.id = mailbox->last_id = mailbox->last_id % INT32_MAX + 1;
    if (!route || !post(mailbox, request)) {
        free(route);
        return 0;
    }
    if (request.kind == TY_REQUEST_WATCH)
        drop_watch(mailbox);
    *route = (ty_route){mailbox->routes, request.id, request.kind, listener, context, tag};
    mailbox->routes = route;
    return request.id;
}

void ty_app_forget(ty_app *app, const void *context) {
    ty_mailbox *mailbox = &app->mailbox;
    for (ty_route **link = &mailbox->routes; *link;) {
        const ty_route *route = *link;
        if (route->context != context) {
            link = &(*link)->next;
            continue;
        }
        if (is_conversation(route->kind))
            post(mailbox, (ty_request){.kind = TY_REQUEST_HANG_UP, .id = route->id});
        if (route->kind == TY_REQUEST_WATCH)
            post(mailbox, (ty_request){.kind = TY_REQUEST_WATCH});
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
    ty_route **link = find_route(&app->mailbox, input->id);
    if (!*link)
        return;
    const ty_route route = **link;
    if (is_last_word(&route, input))
        drop_route(link);
    ty_input whole = *input;
    if (!whole.data.data)
        whole.data = ty_span_of("");
    route.listener(route.context, route.tag, &whole);
    ty_app_redraw(app);
}

bool ty_app_next_request(ty_app *app, ty_request *request) {
    ty_mailbox *mailbox = &app->mailbox;
    free(mailbox->handed_out);
    mailbox->handed_out = mailbox->first;
    if (!mailbox->first)
        return false;
    *request = mailbox->first->request;
    mailbox->first = mailbox->first->next;
    if (!mailbox->first)
        mailbox->last = NULL;
    return true;
}

void ty_mailbox_free(ty_mailbox *mailbox) {
    free(mailbox->handed_out);
    while (mailbox->first) {
        ty_letter *letter = mailbox->first;
        mailbox->first = letter->next;
        free(letter);
    }
    while (mailbox->routes)
        drop_route(&mailbox->routes);
}
