/* What clients may ask for, and who may ask. */
#include "net/rooms/room.h"

typedef struct request {
    ty_rooms *rooms;
    ty_peer *peer;
    ty_room *room;     /* NULL before a greeting */
    ty_member *member; /* likewise */
    const ty_json *body;
    ty_error error;
    const char *code; /* of the error, for programs */
    bool fatal;
} request;

static bool refuse_for_good(request *asked, const char *code, const char *reason) {
    asked->code = code;
    asked->fatal = true;
    return ty_reject(&asked->error, 0, "%s", reason);
}

static bool check_protocol(request *asked) {
    int version;
    if (ty_json_get_int(asked->body, "protocol", 1, TY_ROOM_PROTOCOL, &version))
        return true;
    return refuse_for_good(
        asked, "protocol",
        "this server speaks room protocol 1; use the page that it serves, or the "
        "same version of Tileyard");
}

static void seats_changed(ty_room *room) {
    ty_play_name_players(room);
    ty_journal_members(room);
    ty_room_announce(room, TY_NEWS_ROOM);
}

/* `elsewhere` is an offered token that another connection is using, or NULL. */
static void welcome(request *asked, ty_room *room, ty_member *member, const char *elsewhere) {
    member->is_bot = ty_json_is_true(asked->body, "is_bot");
    member->has_person |= !member->is_bot;
    member->assisted = ty_json_is_true(asked->body, "assist");
    asked->peer->paced = ty_json_is_true(asked->body, "paced");
    ty_text message = ty_message("welcome");
    ty_json_int(&message, "protocol", TY_ROOM_PROTOCOL);
    ty_json_string(&message, "room", room->token);
    ty_json_int(&message, "you", member->id);
    ty_json_string(&message, "token", member->token);
    ty_json_string(&message, "elsewhere", elsewhere);
    ty_json_string(&message, "address", asked->rooms->platform.public_address);
    ty_peer_reply(asked->rooms, asked->peer, &message);
    ty_room_attach(room, member, asked->peer);
}

static bool create_room(request *asked) {
    ty_room_setup setup;
    if (!check_protocol(asked))
        return false;
    if (!ty_rooms_make_space(asked->rooms, asked->peer->address, &asked->error)) {
        asked->code = "full";
        return false;
    }
    if (!ty_setup_read(asked->body, &setup, &asked->error))
        return false;

    char token[TY_TOKEN_SIZE];
    ty_rooms_make_token(asked->rooms, token);
    ty_room *room = ty_room_new(asked->rooms, token, setup);
    ty_member *member =
        room ? ty_room_add_member(room, ty_json_get_string(asked->body, "name")) : NULL;
    if (!member)
        return ty_out_of_memory(&asked->error);
    memcpy(room->address, asked->peer->address, sizeof room->address);
    welcome(asked, room, member, NULL);
    ty_journal_rewrite(room);
    return true;
}

static ty_member *member_with(const ty_room *room, const char *token) {
    for (int i = 0; i < room->member_count; i++)
        if (ty_tokens_match(room->members[i]->token, token))
            return room->members[i];
    return NULL;
}

/* A tab that was opened only to look, and closed again, must not cost a reloaded one its seat. */
static bool is_likelier_back(const ty_room *room, const ty_member *member, const ty_member *other) {
    const bool is_seated = ty_room_seats_of(room, member) != 0;
    if (is_seated != (ty_room_seats_of(room, other) != 0))
        return is_seated;
    return member->left_ms > other->left_ms;
}

/* Two windows on one computer share their stored tokens, so these never push anyone out. */
static ty_member *absent_member(const ty_room *room, const ty_json *tokens,
                                const char **elsewhere) {
    ty_member *absent = NULL;
    const char *in_use = NULL;
    int count = 0;
    TY_JSON_EACH (token, tokens) {
        ty_member *member = count++ < TY_MAX_OLD_TOKENS ? member_with(room, token->text) : NULL;
        if (member && member->peer && !in_use)
            in_use = member->token;
        else if (member && !member->peer && (!absent || is_likelier_back(room, member, absent)))
            absent = member;
    }
    *elsewhere = absent ? NULL : in_use;
    return absent;
}

static bool join_room(request *asked) {
    if (!check_protocol(asked))
        return false;
    ty_room *room = ty_rooms_find(asked->rooms, ty_json_get_string(asked->body, "room"));
    if (!room)
        return refuse_for_good(asked, "no_room",
                               "there is no such room: it has expired, or the link is wrong");

    const char *elsewhere = NULL;
    ty_member *member = member_with(room, ty_json_get_string(asked->body, "token"));
    if (!member)
        member = absent_member(room, ty_json_get(asked->body, "old_tokens"), &elsewhere);
    if (!member)
        member = ty_room_add_member(room, ty_json_get_string(asked->body, "name"));
    if (!member)
        return refuse_for_good(asked, "full", "the room is full");
    if (member->peer)
        ty_rooms_dismiss(asked->rooms, member->peer, "replaced",
                         "you have joined from somewhere else");
    welcome(asked, room, member, elsewhere);
    ty_journal_members(room);
    return true;
}

static bool leave_room(request *asked) {
    asked->peer->left = true;
    ty_rooms_dismiss(asked->rooms, asked->peer, "left", "you have left the room");
    ty_room_remove_member(asked->room, asked->member);
    seats_changed(asked->room);
    return true;
}

static bool change_profile(request *asked) {
    if (ty_json_get(asked->body, "name"))
        ty_member_rename(asked->member, ty_json_get_string(asked->body, "name"));
    if (ty_json_get(asked->body, "assist"))
        asked->member->assisted = ty_json_is_true(asked->body, "assist");
    if (ty_json_get(asked->body, "is_bot"))
        asked->member->is_bot = ty_json_is_true(asked->body, "is_bot");
    asked->member->has_person |= !asked->member->is_bot;
    seats_changed(asked->room);
    return true;
}

/* The seat's index, or -1. */
static int find_seat(request *asked, const char *name) {
    const ty_span span = ty_span_of(name ? name : "");
    const int seat = ty_level_find_seat(asked->room->setup.level, span);
    if (seat < 0)
        ty_reject_seat(asked->room->setup.level, span, &asked->error);
    return seat;
}

static bool take_seats(request *asked) {
    ty_room *room = asked->room;
    const ty_level *level = room->setup.level;
    const ty_json *names = ty_json_get(asked->body, "seats");
    if (!names || names->type != TY_JSON_ARRAY)
        return ty_reject(&asked->error, 0, "\"seats\" must be a list of seats, empty to watch");

    ty_seats wanted = 0;
    TY_JSON_EACH (name, names) {
        const int seat = find_seat(asked, name->text);
        if (seat < 0)
            return false;
        const ty_member *sitting = room->seats[seat].member;
        if (sitting && sitting != asked->member) {
            asked->code = "taken";
            return ty_reject(&asked->error, 0, "%s has %s", sitting->name, level->seats[seat].name);
        }
        wanted |= ty_seat_bit(seat);
    }
    if ((wanted & ty_level_team_seats(level, 0)) && (wanted & ty_level_team_seats(level, 1)))
        return ty_reject(&asked->error, 0, "your seats must all be on one team");

    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(wanted, seat) || room->seats[seat].member == asked->member)
            room->seats[seat].member = ty_has_seat(wanted, seat) ? asked->member : NULL;
    seats_changed(room);
    return true;
}

static bool free_seat(request *asked) {
    const int seat = find_seat(asked, ty_json_get_string(asked->body, "seat"));
    if (seat < 0)
        return false;
    asked->room->seats[seat].member = NULL;
    seats_changed(asked->room);
    return true;
}

static bool choose_bot(request *asked) {
    const ty_game *game = asked->room->setup.level->game;
    const int seat = find_seat(asked, ty_json_get_string(asked->body, "seat"));
    const int strategy = ty_strategy_index(game, ty_json_get_string(asked->body, "bot"));
    if (seat < 0)
        return false;
    if (strategy < 0)
        return ty_reject(&asked->error, 0, "\"bot\" must name a built-in bot, such as \"%s\"",
                         ty_strategy_strongest(game)->name);
    asked->room->seats[seat].strategy = strategy;
    seats_changed(asked->room);
    return true;
}

static bool change_setup(request *asked) {
    ty_room_setup setup;
    if (!ty_setup_read(asked->body, &setup, &asked->error))
        return false;
    ty_room_set_up(asked->room, setup);
    ty_journal_rewrite(asked->room);
    return true;
}

static bool start_game(request *asked) { return ty_play_start(asked->room, &asked->error); }

static bool stop_game(request *asked) {
    ty_play_stop(asked->room);
    ty_journal_rewrite(asked->room);
    ty_room_announce(asked->room, TY_NEWS_ROOM);
    return true;
}

static bool give_order(request *asked, const ty_json *order, ty_text *accepted) {
    const ty_level *level = asked->room->setup.level;
    const int seat = find_seat(asked, order->key);
    if (seat < 0)
        return false;
    if (asked->room->seats[seat].member != asked->member) {
        asked->code = "not_yours";
        return ty_reject(&asked->error, 0, "%s is not your seat", level->seats[seat].name);
    }

    asked->code = "illegal";
    ty_action action;
    if (!order->text)
        return ty_reject(&asked->error, 0, "an action must be a string");
    if (!ty_action_parse(level, ty_span_of(order->text), &action, &asked->error))
        return false;
    const char *refusal =
        ty_play_order(asked->room, seat, !ty_json_get(asked->body, "step"), &action);
    if (refusal)
        return ty_reject(&asked->error, 0, "%s", refusal);

    ty_text text = {0};
    ty_action_format(level, action, &text);
    ty_json_string(accepted, level->seats[seat].name, ty_text_string(&text));
    ty_text_free(&text);
    return true;
}

/* One seat's mistake doesn't cost its team-mates their orders. */
static bool give_orders(request *asked) {
    const int step = ty_match_state(asked->room->match)->step;
    const ty_json *actions = ty_json_get(asked->body, "actions");
    int meant_for;
    if (!actions || actions->type != TY_JSON_OBJECT || actions->count > TY_MAX_SEATS)
        return ty_reject(&asked->error, 0, "\"actions\" must be an object with an action a seat");
    if (ty_json_get(asked->body, "step") &&
        !ty_json_get_int(asked->body, "step", step, step, &meant_for)) {
        asked->code = "late";
        return ty_reject(&asked->error, 0, "too late: the game is at step %d", step);
    }

    ty_text message = ty_message("ack");
    ty_json_int(&message, "step", step);
    ty_json_open(&message, "actions", '{');
    int accepted = 0;
    TY_JSON_EACH (order, actions) {
        accepted += give_order(asked, order, &message);
    }
    ty_json_close(&message, '}');
    if (accepted > 0)
        ty_peer_reply(asked->rooms, asked->peer, &message);
    ty_text_free(&message);
    return accepted == actions->count;
}

static bool note_seen(request *asked) {
    int count;
    if (!ty_json_get_int(asked->body, "steps", 1, TY_STEP_WINDOW, &count))
        return ty_reject(&asked->error, 0, "\"steps\" must be from 1 to %d", TY_STEP_WINDOW);
    asked->peer->unseen_steps = ty_max(0, asked->peer->unseen_steps - count);
    ty_peer_notify(asked->rooms, asked->peer, 0);
    return true;
}

static bool send_last_replay(request *asked) {
    if (!asked->room->last_finished)
        return ty_reject(&asked->error, 0, "no game has been finished in this room");
    ty_peer_notify(asked->rooms, asked->peer, TY_NEWS_LAST_REPLAY);
    return true;
}

static bool send_replay(request *asked) {
    ty_peer_notify(asked->rooms, asked->peer, TY_NEWS_REPLAY);
    return true;
}

typedef enum who { NEWCOMER, MEMBER, HOST } who;
typedef enum when { ANY_TIME, DURING_A_GAME, BETWEEN_GAMES, AFTER_A_GAME } when;

/* `cost` counts against the rate limit, for requests that make work for the server or for others.
 */
static const struct handler {
    const char *type;
    who who;
    when when;
    int cost;
    bool (*run)(request *asked);
} handlers[] = {{"order", MEMBER, DURING_A_GAME, 0, give_orders},
                {"seen", MEMBER, ANY_TIME, 0, note_seen},
                {"create", NEWCOMER, ANY_TIME, 10, create_room},
                {"join", NEWCOMER, ANY_TIME, 0, join_room},
                {"leave", MEMBER, ANY_TIME, 0, leave_room},
                {"profile", MEMBER, ANY_TIME, 1, change_profile},
                {"sit", MEMBER, ANY_TIME, 1, take_seats},
                {"replay", MEMBER, AFTER_A_GAME, 30, send_replay},
                {"last_replay", MEMBER, ANY_TIME, 10, send_last_replay},
                {"free", HOST, ANY_TIME, 0, free_seat},
                {"bot", HOST, ANY_TIME, 0, choose_bot},
                {"setup", HOST, BETWEEN_GAMES, 10, change_setup},
                {"start", HOST, BETWEEN_GAMES, 5, start_game},
                {"stop", HOST, ANY_TIME, 5, stop_game}};

/* NULL if the request may go ahead, else why not. */
static const char *objection(const request *asked, const struct handler *handler) {
    if (!asked->room)
        return handler->who == NEWCOMER ? NULL : "create or join a room first";
    const ty_room_phase phase = ty_room_phase_of(asked->room);
    if (handler->who == NEWCOMER)
        return "this connection is already in a room";
    if (handler->who == HOST && asked->member != asked->room->host)
        return "only the room's host can do that";
    if (handler->when == DURING_A_GAME && phase != TY_ROOM_PLAYING)
        return "no game is being played";
    if (handler->when == BETWEEN_GAMES && phase == TY_ROOM_PLAYING)
        return "a game is being played";
    if (handler->when == AFTER_A_GAME && phase != TY_ROOM_OVER)
        return "that must wait until a game is over";
    return NULL;
}

static bool dispatch(request *asked) {
    const char *type = ty_json_get_string(asked->body, "type");
    if (!type)
        return ty_reject(&asked->error, 0, "a message must be a JSON object with a \"type\"");
    for (const struct handler *handler = handlers; handler < handlers + TY_COUNT(handlers);
         handler++) {
        if (strcmp(handler->type, type) != 0)
            continue;
        const char *reason = objection(asked, handler);
        asked->peer->allowance -= handler->cost;
        asked->code = reason ? "not_allowed" : "invalid";
        return reason ? ty_reject(&asked->error, 0, "%s", reason) : handler->run(asked);
    }
    asked->code = "unknown";
    return ty_reject(&asked->error, 0, "there is no message of type \"%.*s\"",
                     TY_SPAN(ty_span_of(type)));
}

static void report(const request *asked) {
    ty_text reason = {0};
    if (asked->error.line > 0 && asked->body)
        ty_text_printf(&reason, "line %d: ", asked->error.line);
    ty_text_add(&reason, asked->error.message);
    if (asked->fatal)
        ty_rooms_dismiss(asked->rooms, asked->peer, asked->code, ty_text_string(&reason));
    else
        ty_peer_refuse(asked->rooms, asked->peer, asked->code, ty_text_string(&reason), false);
    ty_text_free(&reason);
}

void ty_request_handle(ty_rooms *rooms, ty_peer *peer, ty_span message) {
    request asked = {.rooms = rooms,
                     .peer = peer,
                     .room = peer->room,
                     .member = peer->member,
                     .code = "malformed"};
    ty_json *body = ty_json_parse(message.data, message.length, &asked.error);
    asked.body = body;
    if (!body || !dispatch(&asked))
        report(&asked);
    ty_json_free(body);

    ty_room *room = asked.room ? asked.room : peer->room;
    if (room) {
        room->active_ms = rooms->now_ms;
        ty_room_review(room);
    }
}
