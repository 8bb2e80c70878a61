#include "app/room/state.h"

#include "tileyard/registry.h"

static void drop_level(ty_mirror *mirror) {
    ty_level_free(mirror->level);
    free(mirror->state);
    free(mirror->before);
    mirror->level = NULL;
    mirror->state = mirror->before = NULL;
    mirror->has_step = mirror->follows = false;
    mirror->phase = TY_ROOM_LOBBY;
}

void ty_mirror_free(ty_mirror *mirror) { drop_level(mirror); }

static void forget_orders(ty_mirror *mirror) {
    memset(mirror->pending, 0, sizeof mirror->pending);
    mirror->sent = mirror->confirmed = 0;
}

void ty_mirror_reconnect(ty_mirror *mirror, bool same_place) {
    forget_orders(mirror);
    if (same_place)
        return;
    mirror->setup_hash = 0;
    mirror->has_room = mirror->has_step = false;
}

static uint64_t hash_of(const ty_json *message) {
    return ty_hash_bytes(0, message->source.data, message->source.length);
}

bool ty_mirror_knows_setup(const ty_mirror *mirror, const ty_json *message) {
    return mirror->level && mirror->setup_hash == hash_of(message);
}

static int read_int(const ty_json *object, const char *key) {
    int value;
    return ty_json_get_int(object, key, 0, INT32_MAX, &value) ? value : 0;
}

/* Whatever the server sends ends up on a screen, so it is cleaned here too. */
static void read_words(const ty_json *object, const char *key, char *out, size_t size) {
    const char *given = ty_json_get_string(object, key);
    ty_text clean = {0};
    ty_text_add_printable(&clean, given ? given : "");
    ty_span_copy(ty_span_of(ty_text_string(&clean)), out, size);
    ty_text_free(&clean);
}

bool ty_mirror_setup(ty_mirror *mirror, const ty_json *message) {
    const char *name = ty_json_get_string(message, "game");
    const char *text = ty_json_get_string(message, "level_text");
    const ty_game *game = name ? ty_find_game(name, NULL) : NULL;
    drop_level(mirror);
    forget_orders(mirror);
    mirror->setup_hash = hash_of(message);
    mirror->turn_seconds = read_int(message, "turn_seconds");
    mirror->bot_pause_ms = read_int(message, "bot_pause_ms");
    ty_error error;
    if (game && text && ty_rooms_can_host(game))
        mirror->level = ty_level_parse(game, text, strlen(text), NULL, &error);
    mirror->state = mirror->level ? ty_state_new(mirror->level, 0) : NULL;
    mirror->before = mirror->level ? ty_state_new(mirror->level, 0) : NULL;
    if (!mirror->state || !mirror->before)
        drop_level(mirror);
    mirror->has_room = mirror->has_room && mirror->level;
    return mirror->level != NULL;
}

static void read_people(ty_mirror *mirror, const ty_json *message) {
    mirror->member_count = 0;
    TY_JSON_EACH (item, ty_json_get(message, "members")) {
        if (mirror->member_count == TY_MAX_MEMBERS)
            break;
        ty_mirror_member *member = &mirror->members[mirror->member_count++];
        member->id = read_int(item, "id");
        member->here = ty_json_is_true(item, "here");
        member->is_bot = ty_json_is_true(item, "is_bot");
        read_words(item, "name", member->name, sizeof member->name);
    }
    for (int index = 0; index < mirror->level->seat_count; index++) {
        const ty_json *item =
            ty_json_get(ty_json_get(message, "seats"), mirror->level->seats[index].name);
        ty_mirror_seat *seat = &mirror->seats[index];
        seat->member = read_int(item, "member");
        read_words(item, "bot", seat->bot, sizeof seat->bot);
    }
}

bool ty_mirror_room(ty_mirror *mirror, const ty_json *message) {
    const char *name = ty_json_get_string(message, "phase");
    const int phase = name ? ty_span_find(ty_span_of(name), ty_room_phase_names) : -1;
    if (!mirror->level || phase < 0)
        return false;
    const int match = read_int(message, "match");
    if (mirror->has_step && (match != mirror->match || phase == TY_ROOM_LOBBY)) {
        mirror->has_step = mirror->follows = false;
        ty_state_start(mirror->level, mirror->state, 0);
        forget_orders(mirror);
    }
    mirror->has_room = true;
    mirror->phase = (ty_room_phase)phase;
    mirror->match = match;
    mirror->host = read_int(message, "host");
    const char *result = ty_json_get_string(message, "result");
    mirror->result = ty_result_find(mirror->level->game, ty_span_of(result ? result : ""));
    read_words(message, "verdict", mirror->verdict, sizeof mirror->verdict);
    read_people(mirror, message);
    return true;
}

bool ty_mirror_step(ty_mirror *mirror, const ty_json *message, double now_ms) {
    if (!mirror->has_room || read_int(message, "match") != mirror->match)
        return false;
    ty_state *next = mirror->before;
    ty_error error;
    if (!ty_state_recall(mirror->level, next, ty_json_get(message, "observation"), 0, &error)) {
        ty_state_copy(mirror->level, next, mirror->state);
        mirror->follows = false;
        return false;
    }
    mirror->before = mirror->state;
    mirror->state = next;
    mirror->follows = mirror->has_step && next->step - 1 == mirror->before->step;
    mirror->has_step = true;
    ty_events_read(mirror->level, next, mirror->follows ? ty_json_get(message, "events") : NULL,
                   &mirror->events);
    mirror->clock_ms =
        ty_json_get(message, "clock_ms") ? now_ms + read_int(message, "clock_ms") : 0;

    /* An ack may overtake the step that it belongs to. */
    if (mirror->orders_step != next->step)
        forget_orders(mirror);
    mirror->orders_step = next->step;
    return true;
}

bool ty_mirror_ack(ty_mirror *mirror, const ty_json *message) {
    if (!mirror->level)
        return false;
    if (mirror->orders_step != read_int(message, "step"))
        forget_orders(mirror);
    mirror->orders_step = read_int(message, "step");
    TY_JSON_EACH (order, ty_json_get(message, "actions")) {
        const int seat =
            order->key ? ty_level_find_seat(mirror->level, ty_span_of(order->key)) : -1;
        ty_action action;
        ty_error error;
        if (seat < 0 || !order->text ||
            !ty_action_parse(mirror->level, ty_span_of(order->text), &action, &error))
            return false;
        mirror->pending[seat] = action;
        mirror->sent |= ty_seat_bit(seat);
        mirror->confirmed |= ty_seat_bit(seat);
    }
    return true;
}

const ty_mirror_member *ty_mirror_find(const ty_mirror *mirror, int id) {
    for (int i = 0; id != 0 && i < mirror->member_count; i++)
        if (mirror->members[i].id == id)
            return &mirror->members[i];
    return NULL;
}

ty_seats ty_mirror_seats_of(const ty_mirror *mirror, int member) {
    ty_seats seats = 0;
    for (int seat = 0; mirror->has_room && seat < mirror->level->seat_count; seat++)
        if (mirror->seats[seat].member == member)
            seats |= ty_seat_bit(seat);
    return seats;
}

ty_seats ty_mirror_to_act(const ty_mirror *mirror) {
    if (!mirror->has_step || mirror->phase != TY_ROOM_PLAYING)
        return 0;
    const ty_seats done = mirror->level->game->simultaneous ? 0 : mirror->sent;
    return ty_acting(mirror->level, mirror->state) & ty_mirror_seats_of(mirror, mirror->you) &
           ~done;
}

int ty_mirror_fairest_seat(const ty_mirror *mirror) {
    const ty_seats empty = ty_mirror_seats_of(mirror, 0);
    int taken[2] = {0, 0};
    for (int seat = 0; seat < mirror->level->seat_count; seat++)
        taken[mirror->level->seats[seat].team] += !ty_has_seat(empty, seat);
    const ty_seats fair = empty & ty_level_team_seats(mirror->level, taken[1] < taken[0]);
    return ty_first_seat(fair ? fair : empty);
}

void ty_mirror_write_result(const ty_mirror *mirror, ty_text *out) {
    if (mirror->result >= TY_FIRST_TEAM_WON)
        ty_text_printf(out, "A win for %s", ty_result_name(mirror->level->game, mirror->result));
    else
        ty_text_add(out, "A draw");
    ty_text_printf(out, "%s%s.", mirror->verdict[0] ? ": " : "", mirror->verdict);
}
