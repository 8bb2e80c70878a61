#include "app/room/client.h"

enum { FIRST_RETRY_MS = 250, SLOWEST_RETRY_MS = 3000, PATIENCE_MS = 30 * 60 * 1000 };
enum { MOST_TICKET_LINES = 4 * TY_MAX_TICKETS, STEPS_A_RECEIPT = TY_STEP_WINDOW / 2 };

static void tell(const ty_visit *visit, ty_request_kind kind, int id, const char *name,
                 const ty_text *data) {
    const ty_span bytes = data ? (ty_span){ty_text_string(data), data->length} : ty_span_of("");
    visit->outlet.tell(visit->outlet.context,
                       (ty_request){.kind = kind, .id = id, .name = name, .data = bytes});
}

/* Adds lines to the tickets and their file, and frees them. */
static void remember(ty_visit *visit, ty_text *lines) {
    ty_tickets *tickets = &visit->tickets;
    if (!tickets->newer) {
        const bool afresh = tickets->lines == 0 || tickets->lines > MOST_TICKET_LINES;
        ty_tickets_read(tickets, ty_span_of(ty_text_string(lines)));
        if (afresh) {
            ty_text_clear(lines);
            ty_tickets_write(tickets, lines);
            tickets->lines = tickets->count + 1;
        }
        tell(visit, afresh ? TY_REQUEST_WRITE : TY_REQUEST_APPEND, 0, visit->tickets_file, lines);
    }
    ty_text_free(lines);
}

static void forget_room(ty_visit *visit, bool every_token) {
    ty_text lines = {0};
    for (int i = 0; i < visit->tickets.count; i++) {
        const ty_ticket *ticket = &visit->tickets.items[i];
        if (every_token ? strcmp(ticket->link.room, visit->link.room) == 0
                        : strcmp(ticket->token, visit->token) == 0)
            ty_tickets_note_exit(ticket->token, &lines);
    }
    if (lines.length > 0)
        remember(visit, &lines);
    visit->token[0] = '\0';
}

void ty_visit_init(ty_visit *visit, ty_outlet outlet, const char *tickets_file) {
    memset(visit, 0, sizeof *visit);
    visit->outlet = outlet;
    visit->tickets_file = tickets_file;
    visit->reading =
        outlet.ask(outlet.context, (ty_request){TY_REQUEST_READ, .name = tickets_file});
}

static void hang_up(ty_visit *visit) {
    if (visit->connection)
        tell(visit, TY_REQUEST_HANG_UP, visit->connection, "", NULL);
    visit->connection = 0;
}

void ty_visit_free(ty_visit *visit) {
    hang_up(visit);
    ty_mirror_free(&visit->mirror);
    ty_text_free(&visit->notice);
    ty_text_free(&visit->replay);
    ty_text_free(&visit->setup);
}

static void dial(ty_visit *visit) {
    ty_text url = {0};
    hang_up(visit);
    ty_link_write_socket(&visit->link, &url);
    visit->connection = visit->outlet.ask(
        visit->outlet.context, (ty_request){TY_REQUEST_CONNECT, .name = ty_text_string(&url)});
    ty_text_free(&url);
}

void ty_visit_join(ty_visit *visit, const ty_link *link) {
    if (strcmp(link->room, visit->link.room) != 0)
        visit->token[0] = '\0';
    visit->link = *link;
    visit->stage = TY_VISIT_ENTERING;
    ty_text_clear(&visit->setup);
    ty_text_clear(&visit->notice);
    dial(visit);
}

void ty_visit_create(ty_visit *visit, const ty_link *link, const char *setup) {
    ty_visit_join(visit, &(ty_link){.server = link->server});
    ty_text_add(&visit->setup, setup);
}

static void transmit(const ty_visit *visit, ty_text *message) {
    ty_json_close(message, '}');
    if (visit->connection && !message->failed)
        tell(visit, TY_REQUEST_SEND, visit->connection, "", message);
    ty_text_free(message);
}

void ty_visit_send(ty_visit *visit, ty_text *message) {
    if (visit->stage == TY_VISIT_INSIDE)
        transmit(visit, message);
    ty_text_free(message);
}

void ty_visit_say(ty_visit *visit, const char *type) {
    ty_text message = ty_message(type);
    ty_visit_send(visit, &message);
}

void ty_visit_take_over(ty_visit *visit) {
    ty_visit_leave(visit);
    memcpy(visit->token, visit->elsewhere, sizeof visit->token);
    visit->stage = TY_VISIT_ENTERING;
    dial(visit);
}

void ty_visit_leave(ty_visit *visit) {
    ty_visit_say(visit, "leave");
    hang_up(visit);
    forget_room(visit, false);
    ty_text_clear(&visit->notice);
    visit->stage = TY_VISIT_OUTSIDE;
}

static void write_profile(const ty_visit *visit, ty_text *message) {
    ty_json_string(message, "name", visit->name);
    ty_json_bool(message, "is_bot", visit->is_bot);
    ty_json_bool(message, "assist", visit->assisted && !visit->is_bot);
}

static void write_tokens(const ty_visit *visit, ty_text *message) {
    ty_json_string(message, "room", visit->link.room);
    if (visit->token[0])
        ty_json_string(message, "token", visit->token);
    ty_json_open(message, "old_tokens", '[');
    for (int i = visit->tickets.count - 1, offered = 0; i >= 0 && offered < TY_MAX_OLD_TOKENS;
         i--) {
        if (strcmp(visit->tickets.items[i].link.room, visit->link.room) == 0) {
            ty_json_string(message, NULL, visit->tickets.items[i].token);
            offered++;
        }
    }
    ty_json_close(message, ']');
}

static void greet(ty_visit *visit) {
    ty_text message = ty_message(visit->link.room[0] ? "join" : "create");
    ty_json_int(&message, "protocol", TY_ROOM_PROTOCOL);
    ty_json_bool(&message, "paced", true);
    write_profile(visit, &message);
    if (visit->link.room[0])
        write_tokens(visit, &message);
    else
        ty_text_printf(&message, ",%s", ty_text_string(&visit->setup));
    transmit(visit, &message);
}

static void set_notice(ty_visit *visit, ty_span words) {
    char line[sizeof((ty_error){0}).message];
    ty_span_copy(words, line, sizeof line);
    ty_text_clear(&visit->notice);
    ty_text_add_printable(&visit->notice, line);
}

static unsigned go_outside(ty_visit *visit, ty_span why) {
    hang_up(visit);
    set_notice(visit, why);
    visit->stage = TY_VISIT_OUTSIDE;
    return TY_VISIT_STAGE;
}

static unsigned lose_connection(ty_visit *visit, ty_span why, double now_ms) {
    if (visit->stage == TY_VISIT_INSIDE) {
        visit->lost_ms = now_ms;
        visit->wait_ms = FIRST_RETRY_MS;
        visit->stage = TY_VISIT_RETURNING;
    }
    if (visit->stage != TY_VISIT_RETURNING || now_ms - visit->lost_ms > PATIENCE_MS)
        return go_outside(visit, why.length > 0 ? why : ty_span_of("can't reach the server"));
    hang_up(visit);
    visit->retry_ms = now_ms + visit->wait_ms;
    visit->wait_ms = ty_min(2 * visit->wait_ms, SLOWEST_RETRY_MS);
    return TY_VISIT_STAGE;
}

static unsigned take_welcome(ty_visit *visit, const ty_json *message) {
    const char *room = ty_json_get_string(message, "room"),
               *token = ty_json_get_string(message, "token");
    const char *elsewhere = ty_json_get_string(message, "elsewhere");
    const char *address = ty_json_get_string(message, "address");
    if (!ty_is_token(room) || !ty_is_token(token) ||
        !ty_json_get_int(message, "you", 1, INT32_MAX, &visit->mirror.you))
        return 0;
    ty_span_copy(ty_span_of(ty_is_token(elsewhere) ? elsewhere : ""), visit->elsewhere,
                 TY_TOKEN_SIZE);
    if (!address || !ty_url_parse(address, &visit->public_address, NULL))
        visit->public_address.host[0] = '\0';
    memcpy(visit->link.room, room, TY_TOKEN_SIZE);
    if (strcmp(visit->token, token) != 0) {
        ty_text lines = {0};
        ty_tickets_note_entry(&visit->link, token, &lines);
        remember(visit, &lines);
    }
    ty_mirror_reconnect(&visit->mirror, visit->stage == TY_VISIT_RETURNING);
    memcpy(visit->token, token, TY_TOKEN_SIZE);
    visit->unseen_steps = 0;
    visit->stage = TY_VISIT_INSIDE;
    return TY_VISIT_STAGE;
}

static unsigned take_error(ty_visit *visit, const ty_json *message, double now_ms) {
    const char *code = ty_json_get_string(message, "code"),
               *words = ty_json_get_string(message, "message");
    const ty_span why = ty_span_of(words ? words : "the server refused");
    ty_span_copy(ty_span_of(code ? code : ""), visit->code, sizeof visit->code);
    const bool passing = strcmp(visit->code, "busy") == 0 || strcmp(visit->code, "too_fast") == 0;
    if (strcmp(visit->code, "no_room") == 0 || strcmp(visit->code, "expired") == 0)
        forget_room(visit, true);
    if (passing)
        return lose_connection(visit, why, now_ms);
    if (ty_json_is_true(message, "fatal") || visit->stage != TY_VISIT_INSIDE)
        return go_outside(visit, why);

    ty_mirror *mirror = &visit->mirror;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (!ty_has_seat(mirror->confirmed, seat))
            mirror->pending[seat] = (ty_action){0};
    mirror->sent = mirror->confirmed;
    set_notice(visit, why);
    return TY_VISIT_NOTICE;
}

static unsigned take_step(ty_visit *visit, const ty_json *message, double now_ms) {
    if (++visit->unseen_steps == STEPS_A_RECEIPT) {
        ty_text receipt = ty_message("seen");
        ty_json_int(&receipt, "steps", visit->unseen_steps);
        ty_visit_send(visit, &receipt);
        visit->unseen_steps = 0;
    }
    return ty_mirror_step(&visit->mirror, message, now_ms) ? TY_VISIT_STEP : 0;
}

static unsigned take_replay(ty_visit *visit, const ty_json *message) {
    const char *text = ty_json_get_string(message, "text");
    ty_text_clear(&visit->replay);
    ty_text_add(&visit->replay, text ? text : "");
    return text ? TY_VISIT_REPLAY : 0;
}

static unsigned take_message(ty_visit *visit, const ty_json *message, double now_ms) {
    const char *name = ty_json_get_string(message, "type");
    const ty_span type = ty_span_of(name ? name : "");
    ty_mirror *mirror = &visit->mirror;
    const bool inside = visit->stage == TY_VISIT_INSIDE;
    unsigned news = 0, lost_level = 0;
    if (ty_span_equals(type, "error")) {
        news = take_error(visit, message, now_ms);
    } else if (ty_span_equals(type, "welcome")) {
        news = take_welcome(visit, message);
    } else if (ty_span_equals(type, "setup")) {
        if (ty_mirror_knows_setup(mirror, message))
            return 0;
        lost_level = TY_VISIT_LEVEL;
        news = inside && ty_mirror_setup(mirror, message) ? TY_VISIT_LEVEL : 0;
    } else if (ty_span_equals(type, "room")) {
        news = inside && ty_mirror_room(mirror, message) ? TY_VISIT_ROOM : 0;
    } else if (ty_span_equals(type, "step")) {
        news = inside ? take_step(visit, message, now_ms) : 0;
    } else if (ty_span_equals(type, "ack")) {
        news = inside && ty_mirror_ack(mirror, message) ? TY_VISIT_ORDERS : 0;
    } else if (ty_span_equals(type, "replay")) {
        news = take_replay(visit, message);
    } else if (name) {
        return 0; /* a later version may say more */
    }
    if (news)
        return news;
    return lost_level |
           go_outside(visit, ty_span_of("this Tileyard doesn't understand the server; use the page "
                                        "that it serves, or the same version"));
}

unsigned ty_visit_input(ty_visit *visit, const ty_input *input, double now_ms) {
    const bool is_answer = input->kind == TY_INPUT_ANSWER, is_good = input->status == TY_ANSWER_OK;
    if (is_answer && visit->reading && input->id == visit->reading) {
        ty_tickets_read(&visit->tickets, is_good ? input->data : ty_span_of(""));
        visit->reading = 0;
        visit->stage = TY_VISIT_OUTSIDE;
        return TY_VISIT_STAGE;
    }
    if (!visit->connection || input->id != visit->connection)
        return 0;
    if (input->kind == TY_INPUT_ENDED || (is_answer && !is_good))
        return lose_connection(visit, input->data, now_ms);
    if (is_answer)
        greet(visit);
    if (input->kind != TY_INPUT_MESSAGE)
        return 0;
    ty_error error;
    ty_json *message = ty_json_parse(input->data.data, input->data.length, &error);
    const unsigned news = take_message(visit, message, now_ms);
    ty_json_free(message);
    return news;
}

double ty_visit_wake_time(const ty_visit *visit) {
    return visit->stage == TY_VISIT_RETURNING && !visit->connection ? visit->retry_ms : -1;
}

void ty_visit_advance(ty_visit *visit, double now_ms) {
    if (ty_visit_wake_time(visit) >= 0 && now_ms >= visit->retry_ms)
        dial(visit);
}

void ty_visit_sit(ty_visit *visit, ty_seats seats) {
    const ty_level *level = visit->mirror.level;
    ty_text message = ty_message("sit");
    ty_json_open(&message, "seats", '[');
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            ty_json_string(&message, NULL, level->seats[seat].name);
    ty_json_close(&message, ']');
    ty_visit_send(visit, &message);
}

void ty_visit_send_profile(ty_visit *visit) {
    ty_text message = ty_message("profile");
    write_profile(visit, &message);
    ty_visit_send(visit, &message);
}

void ty_visit_order(ty_visit *visit, const ty_turn *orders, bool this_step_only) {
    ty_mirror *mirror = &visit->mirror;
    if (visit->stage != TY_VISIT_INSIDE || !mirror->has_step || orders->count == 0)
        return;
    ty_text message = ty_message("order"), action = {0};
    if (this_step_only)
        ty_json_int(&message, "step", mirror->state->step);
    ty_json_open(&message, "actions", '{');
    for (const ty_order *order = orders->orders; order < orders->orders + orders->count; order++) {
        ty_text_clear(&action);
        ty_action_format(mirror->level, order->action, &action);
        ty_json_string(&message, mirror->level->seats[order->seat].name, ty_text_string(&action));
        mirror->pending[order->seat] =
            this_step_only ? order->action
                           : ty_order_added(mirror->pending[order->seat], order->action);
        mirror->sent |= ty_seat_bit(order->seat);
        mirror->confirmed &= ~ty_seat_bit(order->seat);
    }
    ty_json_close(&message, '}');
    ty_visit_send(visit, &message);
    ty_text_free(&action);
}

void ty_visit_write_link(const ty_visit *visit, ty_text *out) {
    ty_link link = visit->link;
    if (ty_url_is_loopback(&link.server) && visit->public_address.host[0])
        link.server = visit->public_address;
    ty_link_write(&link, out);
}
