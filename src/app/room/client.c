#include "app/room/client.h"

enum { FIRST_RETRY_MS = 250, SLOWEST_RETRY_MS = 3000, PATIENCE_MS = 30 * 60 * 1000 };
enum { MOST_TOKEN_LINES = 4 * TY_MAX_TOKENS, STEPS_A_RECEIPT = TY_STEP_WINDOW / 2 };

static void tell(const ty_room_client *client, ty_request_kind kind, int id, const char *name,
                 const ty_text *data) {
    const ty_span bytes = data ? (ty_span){ty_text_string(data), data->length} : ty_span_of("");
    client->requester.tell(client->requester.context,
                           (ty_request){.kind = kind, .id = id, .name = name, .data = bytes});
}

/* Adds lines to the tokens and their file, and frees them. Other windows add to that file too. */
static void remember(ty_room_client *client, ty_text *lines) {
    ty_room_tokens *tokens = &client->tokens;
    ty_text all = {0};
    if (tokens->lines == 0)
        ty_room_tokens_write(tokens, &all);
    ty_text_add(&all, ty_text_string(lines));
    if (!tokens->newer) {
        ty_room_tokens_read(tokens, ty_span_of(ty_text_string(&all)));
        tell(client, TY_REQUEST_APPEND, 0, client->tokens_file, &all);
    }
    ty_text_free(&all);
    ty_text_free(lines);
}

/* The file is only ever written whole just after it has been read. */
static void take_tokens(ty_room_client *client, ty_span file) {
    ty_room_tokens *tokens = &client->tokens;
    ty_room_tokens_read(tokens, file);
    if (tokens->newer || tokens->lines <= MOST_TOKEN_LINES)
        return;
    ty_text current = {0};
    ty_room_tokens_write(tokens, &current);
    tell(client, TY_REQUEST_WRITE, 0, client->tokens_file, &current);
    ty_text_free(&current);
}

static void forget_room(ty_room_client *client, bool every_token) {
    ty_text lines = {0};
    for (int i = 0; i < client->tokens.count; i++) {
        const ty_room_token *token = &client->tokens.items[i];
        if (every_token ? strcmp(token->link.room, client->link.room) == 0
                        : strcmp(token->token, client->token) == 0)
            ty_room_tokens_note_exit(token->token, &lines);
    }
    if (lines.length > 0)
        remember(client, &lines);
    client->token[0] = '\0';
}

void ty_room_client_init(ty_room_client *client, ty_requester requester, const char *tokens_file) {
    memset(client, 0, sizeof *client);
    client->requester = requester;
    client->tokens_file = tokens_file;
    client->reading =
        requester.ask(requester.context, (ty_request){TY_REQUEST_READ, .name = tokens_file});
}

static void hang_up(ty_room_client *client) {
    if (client->connection)
        tell(client, TY_REQUEST_HANG_UP, client->connection, "", NULL);
    client->connection = 0;
}

void ty_room_client_free(ty_room_client *client) {
    hang_up(client);
    ty_room_state_free(&client->state);
    ty_text_free(&client->notice);
    ty_text_free(&client->replay);
    ty_text_free(&client->setup);
}

static void connect_to_server(ty_room_client *client) {
    ty_text url = {0};
    hang_up(client);
    ty_link_write_socket(&client->link, &url);
    client->connection = client->requester.ask(
        client->requester.context, (ty_request){TY_REQUEST_CONNECT, .name = ty_text_string(&url)});
    ty_text_free(&url);
}

void ty_room_client_join(ty_room_client *client, const ty_room_link *link) {
    if (strcmp(link->room, client->link.room) != 0)
        client->token[0] = '\0';
    client->link = *link;
    client->status = TY_CLIENT_ENTERING;
    ty_text_clear(&client->setup);
    ty_text_clear(&client->notice);
    connect_to_server(client);
}

void ty_room_client_create(ty_room_client *client, const ty_room_link *link, const char *setup) {
    ty_room_client_join(client, &(ty_room_link){.server = link->server});
    ty_text_add(&client->setup, setup);
}

static void transmit(const ty_room_client *client, ty_text *message) {
    ty_json_close(message, '}');
    if (client->connection && !message->failed)
        tell(client, TY_REQUEST_SEND, client->connection, "", message);
    ty_text_free(message);
}

void ty_room_client_send(ty_room_client *client, ty_text *message) {
    if (client->status == TY_CLIENT_INSIDE)
        transmit(client, message);
    ty_text_free(message);
}

void ty_room_client_say(ty_room_client *client, const char *type) {
    ty_text message = ty_message(type);
    ty_room_client_send(client, &message);
}

void ty_room_client_take_over(ty_room_client *client) {
    ty_room_client_leave(client);
    memcpy(client->token, client->elsewhere, sizeof client->token);
    client->status = TY_CLIENT_ENTERING;
    connect_to_server(client);
}

void ty_room_client_leave(ty_room_client *client) {
    ty_room_client_say(client, "leave");
    hang_up(client);
    forget_room(client, false);
    ty_text_clear(&client->notice);
    client->status = TY_CLIENT_OUTSIDE;
}

static void write_profile(const ty_room_client *client, ty_text *message) {
    ty_json_string(message, "name", client->name);
    ty_json_bool(message, "is_bot", client->is_bot);
    ty_json_bool(message, "assist", client->assisted && !client->is_bot);
}

static void write_tokens(const ty_room_client *client, ty_text *message) {
    ty_json_string(message, "room", client->link.room);
    if (client->token[0])
        ty_json_string(message, "token", client->token);
    ty_json_open(message, "old_tokens", '[');
    for (int i = client->tokens.count - 1, offered = 0; i >= 0 && offered < TY_MAX_OLD_TOKENS;
         i--) {
        if (strcmp(client->tokens.items[i].link.room, client->link.room) == 0) {
            ty_json_string(message, NULL, client->tokens.items[i].token);
            offered++;
        }
    }
    ty_json_close(message, ']');
}

static void greet(ty_room_client *client) {
    ty_text message = ty_message(client->link.room[0] ? "join" : "create");
    ty_json_int(&message, "protocol", TY_ROOM_PROTOCOL);
    ty_json_bool(&message, "paced", true);
    write_profile(client, &message);
    if (client->link.room[0])
        write_tokens(client, &message);
    else
        ty_text_printf(&message, ",%s", ty_text_string(&client->setup));
    transmit(client, &message);
}

static void set_notice(ty_room_client *client, ty_span words) {
    char line[sizeof((ty_error){0}).message];
    ty_span_copy(words, line, sizeof line);
    ty_text_clear(&client->notice);
    ty_text_add_printable(&client->notice, line);
}

static unsigned go_outside(ty_room_client *client, ty_span why) {
    hang_up(client);
    set_notice(client, why);
    client->status = TY_CLIENT_OUTSIDE;
    return TY_CLIENT_STATUS;
}

static unsigned lose_connection(ty_room_client *client, ty_span why, double now_ms) {
    if (client->status == TY_CLIENT_INSIDE) {
        client->lost_ms = now_ms;
        client->wait_ms = FIRST_RETRY_MS;
        client->status = TY_CLIENT_RETURNING;
    }
    if (client->status != TY_CLIENT_RETURNING || now_ms - client->lost_ms > PATIENCE_MS)
        return go_outside(client, why.length > 0 ? why : ty_span_of("can't reach the server"));
    hang_up(client);
    client->retry_ms = now_ms + client->wait_ms;
    client->wait_ms = ty_min(2 * client->wait_ms, SLOWEST_RETRY_MS);
    return TY_CLIENT_STATUS;
}

static unsigned take_welcome(ty_room_client *client, const ty_json *message) {
    const char *room = ty_json_get_string(message, "room"),
               *token = ty_json_get_string(message, "token");
    const char *elsewhere = ty_json_get_string(message, "elsewhere");
    const char *address = ty_json_get_string(message, "address");
    if (!ty_is_token(room) || !ty_is_token(token) ||
        !ty_json_get_int(message, "you", 1, INT32_MAX, &client->state.you))
        return 0;
    ty_span_copy(ty_span_of(ty_is_token(elsewhere) ? elsewhere : ""), client->elsewhere,
                 TY_TOKEN_SIZE);
    if (!address || !ty_url_parse(address, &client->public_address, NULL))
        client->public_address.host[0] = '\0';
    memcpy(client->link.room, room, TY_TOKEN_SIZE);
    if (strcmp(client->token, token) != 0) {
        ty_text lines = {0};
        ty_room_tokens_note_entry(&client->link, token, &lines);
        remember(client, &lines);
    }
    ty_room_state_reconnect(&client->state, client->status == TY_CLIENT_RETURNING);
    memcpy(client->token, token, TY_TOKEN_SIZE);
    client->unseen_steps = 0;
    client->status = TY_CLIENT_INSIDE;
    return TY_CLIENT_STATUS;
}

static unsigned take_error(ty_room_client *client, const ty_json *message, double now_ms) {
    const char *code = ty_json_get_string(message, "code"),
               *words = ty_json_get_string(message, "message");
    const ty_span why = ty_span_of(words ? words : "the server refused");
    ty_span_copy(ty_span_of(code ? code : ""), client->code, sizeof client->code);
    const bool passing = strcmp(client->code, "busy") == 0 || strcmp(client->code, "too_fast") == 0;
    if (strcmp(client->code, "no_room") == 0 || strcmp(client->code, "expired") == 0)
        forget_room(client, true);
    if (passing)
        return lose_connection(client, why, now_ms);
    if (ty_json_is_true(message, "fatal") || client->status != TY_CLIENT_INSIDE)
        return go_outside(client, why);

    ty_room_state *state = &client->state;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (!ty_has_seat(state->confirmed, seat))
            state->pending[seat] = (ty_action){0};
    state->sent = state->confirmed;
    set_notice(client, why);
    return TY_CLIENT_NOTICE;
}

static unsigned take_step(ty_room_client *client, const ty_json *message, double now_ms) {
    if (++client->unseen_steps == STEPS_A_RECEIPT) {
        ty_text receipt = ty_message("seen");
        ty_json_int(&receipt, "steps", client->unseen_steps);
        ty_room_client_send(client, &receipt);
        client->unseen_steps = 0;
    }
    return ty_room_state_step(&client->state, message, now_ms) ? TY_CLIENT_STEP : 0;
}

static unsigned take_replay(ty_room_client *client, const ty_json *message) {
    const char *text = ty_json_get_string(message, "text");
    ty_text_clear(&client->replay);
    ty_text_add(&client->replay, text ? text : "");
    return text ? TY_CLIENT_REPLAY : 0;
}

static unsigned take_message(ty_room_client *client, const ty_json *message, double now_ms) {
    const char *name = ty_json_get_string(message, "type");
    const ty_span type = ty_span_of(name ? name : "");
    ty_room_state *state = &client->state;
    const bool inside = client->status == TY_CLIENT_INSIDE;
    unsigned news = 0, lost_level = 0;
    if (ty_span_equals(type, "error")) {
        news = take_error(client, message, now_ms);
    } else if (ty_span_equals(type, "welcome")) {
        news = take_welcome(client, message);
    } else if (ty_span_equals(type, "setup")) {
        if (ty_room_state_knows_setup(state, message))
            return 0;
        lost_level = TY_CLIENT_LEVEL;
        news = inside && ty_room_state_setup(state, message) ? TY_CLIENT_LEVEL : 0;
    } else if (ty_span_equals(type, "room")) {
        news = inside && ty_room_state_room(state, message) ? TY_CLIENT_ROOM : 0;
    } else if (ty_span_equals(type, "step")) {
        news = inside ? take_step(client, message, now_ms) : 0;
    } else if (ty_span_equals(type, "ack")) {
        news = inside && ty_room_state_ack(state, message) ? TY_CLIENT_ORDERS : 0;
    } else if (ty_span_equals(type, "replay")) {
        news = take_replay(client, message);
    } else if (name) {
        return 0; /* a later version may say more */
    }
    if (news)
        return news;
    return lost_level |
           go_outside(client,
                      ty_span_of("this Tileyard doesn't understand the server; use the page "
                                 "that it serves, or the same version"));
}

unsigned ty_room_client_input(ty_room_client *client, const ty_input *input, double now_ms) {
    const bool is_answer = input->kind == TY_INPUT_ANSWER, is_good = input->status == TY_ANSWER_OK;
    if (is_answer && client->reading && input->id == client->reading) {
        take_tokens(client, is_good ? input->data : ty_span_of(""));
        client->reading = 0;
        client->status = TY_CLIENT_OUTSIDE;
        return TY_CLIENT_STATUS;
    }
    if (!client->connection || input->id != client->connection)
        return 0;
    if (input->kind == TY_INPUT_ENDED || (is_answer && !is_good))
        return lose_connection(client, input->data, now_ms);
    if (is_answer)
        greet(client);
    if (input->kind != TY_INPUT_MESSAGE)
        return 0;
    ty_error error;
    ty_json *message = ty_json_parse(input->data.data, input->data.length, &error);
    const unsigned news = take_message(client, message, now_ms);
    ty_json_free(message);
    return news;
}

double ty_room_client_wake_time(const ty_room_client *client) {
    return client->status == TY_CLIENT_RETURNING && !client->connection ? client->retry_ms : -1;
}

void ty_room_client_advance(ty_room_client *client, double now_ms) {
    if (ty_room_client_wake_time(client) >= 0 && now_ms >= client->retry_ms)
        connect_to_server(client);
}

void ty_room_client_sit(ty_room_client *client, ty_seats seats) {
    const ty_level *level = client->state.level;
    ty_text message = ty_message("sit");
    ty_json_open(&message, "seats", '[');
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            ty_json_string(&message, NULL, level->seats[seat].name);
    ty_json_close(&message, ']');
    ty_room_client_send(client, &message);
}

void ty_room_client_send_profile(ty_room_client *client) {
    ty_text message = ty_message("profile");
    write_profile(client, &message);
    ty_room_client_send(client, &message);
}

void ty_room_client_order(ty_room_client *client, const ty_turn *orders, bool this_step_only) {
    ty_room_state *state = &client->state;
    if (client->status != TY_CLIENT_INSIDE || !state->has_step || orders->count == 0)
        return;
    ty_text message = ty_message("order"), action = {0};
    if (this_step_only)
        ty_json_int(&message, "step", state->current->step);
    ty_json_open(&message, "actions", '{');
    for (const ty_order *order = orders->orders; order < orders->orders + orders->count; order++) {
        ty_text_clear(&action);
        ty_action_format(state->level, order->action, &action);
        ty_json_string(&message, state->level->seats[order->seat].name, ty_text_string(&action));
        state->pending[order->seat] =
            this_step_only ? order->action
                           : ty_order_added(state->pending[order->seat], order->action);
        state->sent |= ty_seat_bit(order->seat);
        state->confirmed &= ~ty_seat_bit(order->seat);
    }
    ty_json_close(&message, '}');
    ty_room_client_send(client, &message);
    ty_text_free(&action);
}

void ty_room_client_write_link(const ty_room_client *client, ty_text *out) {
    ty_room_link link = client->link;
    if (ty_url_is_loopback(&link.server) && client->public_address.host[0])
        link.server = client->public_address;
    ty_link_write(&link, out);
}
