#include "platform/native/links.h"

#include <stdlib.h>

#include "system/clock.h"

#ifdef TY_HAVE_RUNNER
#include "runner/bot_process.h"
#endif
#ifdef TY_HAVE_NET
#include "net/client.h"
#endif

enum {
    OPENING_MS = 20000,
    MOST_NEWS_A_POLL = 256 /* so that a flood can't freeze the screen */
};

typedef enum news { QUIET, CHATTER, OPENED, MESSAGE, ENDED } news;

/* What a connection and a bot each do as a link. */
typedef struct link_functions {
    void *(*open)(const ty_request *request, ty_error *error);
    news (*next)(void *end, ty_span *data);
    void (*send)(void *end, ty_span message);
    void (*close)(void *end);
} link_functions;

typedef struct ty_link {
    int id;
    const link_functions *functions;
    void *end;
    bool open;
    double deadline_ms;
    struct ty_link *next;
} ty_link;

#ifdef TY_HAVE_NET
static void *open_connection(const ty_request *request, ty_error *error) {
    return ty_client_open(request->name, error);
}

static news next_from_connection(void *end, ty_span *data) {
    ty_client_news item;
    if (!ty_client_next(end, &item))
        return QUIET;
    *data = item.data;
    if (item.kind == TY_CLIENT_MESSAGE)
        return MESSAGE;
    return item.kind == TY_CLIENT_OPENED ? OPENED : ENDED;
}

static void send_to_connection(void *end, ty_span message) { ty_client_send(end, message); }
static void close_connection(void *end) { ty_client_close(end); }

static const link_functions connection = {open_connection, next_from_connection, send_to_connection,
                                          close_connection};
#else
static const link_functions connection = {0};
#endif

#ifdef TY_HAVE_RUNNER
typedef struct bot_end {
    ty_bot_process *process;
    bool has_opened, was_just_told;
} bot_end;

static void send_to_bot(void *end, ty_span message) {
    bot_end *bot = end;
    ty_bot_process_send(bot->process, message);
    bot->was_just_told = true;
}

static void *open_bot(const ty_request *request, ty_error *error) {
    bot_end *bot = calloc(1, sizeof *bot);
    if (!bot || !(bot->process = ty_bot_process_start(request->name, error))) {
        if (!bot)
            ty_out_of_memory(error);
        free(bot);
        return NULL;
    }
    ty_bot_process_send(bot->process, request->data);
    return bot;
}

static news next_from_bot(void *end, ty_span *data) {
    bot_end *bot = end;
    if (!bot->has_opened) {
        bot->has_opened = true;
        return OPENED;
    }
    /* A bot that looks ahead asks again at once, so it is worth a moment's wait. */
    const ty_bot_process_news item =
        ty_bot_process_poll(bot->process, bot->was_just_told ? 1 : 0, data);
    bot->was_just_told = false;
    if (item != TY_BOT_PROCESS_LINE)
        return item == TY_BOT_PROCESS_ENDED ? ENDED : QUIET;
    return memchr(data->data, '{', data->length) ? MESSAGE : CHATTER;
}

static void close_bot(void *end) {
    ty_bot_process_stop(((bot_end *)end)->process);
    free(end);
}

static const link_functions outside_bot = {open_bot, next_from_bot, send_to_bot, close_bot};
#else
static const link_functions outside_bot = {0};
#endif

static const link_functions *functions_for(ty_request_kind kind) {
    return kind == TY_REQUEST_CONNECT ? &connection : &outside_bot;
}

bool ty_links_can(ty_request_kind kind) { return functions_for(kind)->open != NULL; }

static void tell(ty_links *links, ty_input_kind kind, int id, ty_answer_status status,
                 ty_span data) {
    links->listener(links->context, &(ty_input){.kind = kind,
                                                .id = id,
                                                .status = status,
                                                .data = data.data ? data : ty_span_of("")});
}

static void open_link(ty_links *links, const ty_request *request) {
    const link_functions *functions = functions_for(request->kind);
    ty_error error = {0};
    ty_link *link = malloc(sizeof *link);
    void *end = link && functions->open ? functions->open(request, &error) : NULL;
    if (end) {
        *link =
            (ty_link){request->id, functions, end, false, ty_now_ms() + OPENING_MS, links->first};
        links->first = link;
        return;
    }
    if (!link)
        ty_out_of_memory(&error);
    else if (!functions->open)
        ty_fail(&error, "this build of Tileyard was made without the libraries for that");
    free(link);
    ty_text why = {0};
    ty_error_write(&error, &why);
    tell(links, TY_INPUT_ANSWER, request->id, TY_ANSWER_FAILED, ty_span_of(ty_text_string(&why)));
    ty_text_free(&why);
}

static void remove_link(ty_link **place) {
    ty_link *link = *place;
    *place = link->next;
    link->functions->close(link->end);
    free(link);
}

void ty_links_perform(ty_links *links, const ty_request *request) {
    ty_link **place = &links->first;
    while (*place && (*place)->id != request->id)
        place = &(*place)->next;
    if (*place && request->kind == TY_REQUEST_SEND)
        (*place)->functions->send((*place)->end, request->data);
    else if (*place)
        remove_link(place);
    if (request->kind == TY_REQUEST_CONNECT || request->kind == TY_REQUEST_START_BOT)
        open_link(links, request);
}

/* False once the link has ended. */
static bool poll_link(ty_links *links, ty_link *link) {
    news item = CHATTER;
    for (int i = 0; i < MOST_NEWS_A_POLL && item != QUIET; i++) {
        ty_span data = {0};
        item = link->functions->next(link->end, &data);
        if (item == OPENED && !link->open) {
            link->open = true;
            tell(links, TY_INPUT_ANSWER, link->id, TY_ANSWER_OK, data);
        } else if (item == MESSAGE && link->open) {
            links->bot_spoke |= link->functions == &outside_bot;
            tell(links, TY_INPUT_MESSAGE, link->id, TY_ANSWER_OK, data);
        } else if (item == ENDED) {
            tell(links, link->open ? TY_INPUT_ENDED : TY_INPUT_ANSWER, link->id, TY_ANSWER_FAILED,
                 data);
            return false;
        }
    }
    if (link->open || ty_now_ms() < link->deadline_ms)
        return true;
    tell(links, TY_INPUT_ANSWER, link->id, TY_ANSWER_FAILED, ty_span_of("it never opened"));
    return false;
}

void ty_links_poll(ty_links *links) {
    links->bot_spoke = false;
    for (ty_link **place = &links->first; *place;)
        if (poll_link(links, *place))
            place = &(*place)->next;
        else
            remove_link(place);
}

void ty_links_close(ty_links *links) {
    while (links->first)
        remove_link(&links->first);
}
