#include "app/room/state.h"

#include "tileyard/registry.h"

void ty_room_state_free(ty_room_state *state) {
    ty_level_free(state->level);
    free(state->current);
    free(state->before);
    state->level = NULL;
    state->current = state->before = NULL;
    state->has_step = state->follows = false;
    state->phase = TY_ROOM_LOBBY;
}

static void forget_orders(ty_room_state *state) {
    memset(state->pending, 0, sizeof state->pending);
    state->sent = state->confirmed = 0;
}

void ty_room_state_reconnect(ty_room_state *state, bool same_place) {
    forget_orders(state);
    if (same_place)
        return;
    state->setup_hash = 0;
    state->has_room = state->has_step = false;
}

static uint64_t hash_of(const ty_json *message) {
    return ty_hash_bytes(0, message->source.data, message->source.length);
}

bool ty_room_state_knows_setup(const ty_room_state *state, const ty_json *message) {
    return state->level && state->setup_hash == hash_of(message);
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

bool ty_room_state_setup(ty_room_state *state, const ty_json *message) {
    const char *name = ty_json_get_string(message, "game");
    const char *text = ty_json_get_string(message, "level_text");
    const ty_game *game = name ? ty_find_game(name, NULL) : NULL;
    ty_room_state_free(state);
    forget_orders(state);
    state->setup_hash = hash_of(message);
    state->turn_seconds = read_int(message, "turn_seconds");
    state->series.first_to = ty_min(read_int(message, "first_to"), TY_LONGEST_SERIES);
    state->bot_pause_ms = read_int(message, "bot_pause_ms");
    ty_error error;
    if (game && text && ty_rooms_can_host(game))
        state->level = ty_level_parse(game, text, strlen(text), NULL, &error);
    state->current = state->level ? ty_state_new(state->level, 0) : NULL;
    state->before = state->level ? ty_state_new(state->level, 0) : NULL;
    if (!state->current || !state->before)
        ty_room_state_free(state);
    state->has_room = state->has_room && state->level;
    return state->level != NULL;
}

static void read_people(ty_room_state *state, const ty_json *message) {
    state->member_count = 0;
    TY_JSON_EACH (item, ty_json_get(message, "members")) {
        if (state->member_count == TY_MAX_MEMBERS)
            break;
        ty_room_state_member *member = &state->members[state->member_count++];
        member->id = read_int(item, "id");
        member->here = ty_json_is_true(item, "here");
        member->is_bot = ty_json_is_true(item, "is_bot");
        read_words(item, "name", member->name, sizeof member->name);
    }
    for (int index = 0; index < state->level->seat_count; index++) {
        const ty_json *item =
            ty_json_get(ty_json_get(message, "seats"), state->level->seats[index].name);
        ty_room_state_seat *seat = &state->seats[index];
        seat->member = read_int(item, "member");
        read_words(item, "bot", seat->bot, sizeof seat->bot);
    }
}

bool ty_room_state_room(ty_room_state *state, const ty_json *message) {
    const char *name = ty_json_get_string(message, "phase");
    const int phase = name ? ty_span_find(ty_span_of(name), ty_room_phase_names) : -1;
    if (!state->level || phase < 0)
        return false;
    const int match = read_int(message, "match");
    if (state->has_step && (match != state->match || phase == TY_ROOM_LOBBY)) {
        state->has_step = state->follows = false;
        ty_state_start(state->level, state->current, 0);
        forget_orders(state);
    }
    state->has_room = true;
    state->phase = (ty_room_phase)phase;
    state->match = match;
    state->last_finished = read_int(message, "last_finished");
    for (int team = 0; team < 2; team++)
        state->series.wins[team] =
            read_int(ty_json_get(message, "wins"), state->level->game->teams[team]);
    state->host = read_int(message, "host");
    const char *result = ty_json_get_string(message, "result");
    state->result = ty_result_find(state->level->game, ty_span_of(result ? result : ""));
    read_words(message, "verdict", state->verdict, sizeof state->verdict);
    read_people(state, message);
    return true;
}

bool ty_room_state_step(ty_room_state *state, const ty_json *message, double now_ms) {
    if (!state->has_room || read_int(message, "match") != state->match)
        return false;
    ty_state *next = state->before;
    ty_error error;
    if (!ty_state_recall(state->level, next, ty_json_get(message, "observation"), 0, &error)) {
        ty_state_copy(state->level, next, state->current);
        state->follows = false;
        return false;
    }
    state->before = state->current;
    state->current = next;
    state->follows = state->has_step && next->step - 1 == state->before->step;
    state->has_step = true;
    ty_events_read(state->level, next, state->follows ? ty_json_get(message, "events") : NULL,
                   &state->events);
    state->clock_ms = ty_json_get(message, "clock_ms") ? now_ms + read_int(message, "clock_ms") : 0;

    /* An ack may overtake the step that it belongs to. */
    if (state->orders_step != next->step)
        forget_orders(state);
    state->orders_step = next->step;
    return true;
}

bool ty_room_state_ack(ty_room_state *state, const ty_json *message) {
    if (!state->level)
        return false;
    if (state->orders_step != read_int(message, "step"))
        forget_orders(state);
    state->orders_step = read_int(message, "step");
    TY_JSON_EACH (order, ty_json_get(message, "actions")) {
        const int seat = order->key ? ty_level_find_seat(state->level, ty_span_of(order->key)) : -1;
        ty_action action;
        ty_error error;
        if (seat < 0 || !order->text ||
            !ty_action_parse(state->level, ty_span_of(order->text), &action, &error))
            return false;
        state->pending[seat] = action;
        state->sent |= ty_seat_bit(seat);
        state->confirmed |= ty_seat_bit(seat);
    }
    return true;
}

const ty_room_state_member *ty_room_state_find(const ty_room_state *state, int id) {
    for (int i = 0; id != 0 && i < state->member_count; i++)
        if (state->members[i].id == id)
            return &state->members[i];
    return NULL;
}

ty_seats ty_room_state_seats_of(const ty_room_state *state, int member) {
    ty_seats seats = 0;
    for (int seat = 0; state->has_room && seat < state->level->seat_count; seat++)
        if (state->seats[seat].member == member)
            seats |= ty_seat_bit(seat);
    return seats;
}

int ty_room_state_side(const ty_room_state *state) {
    const int seat = ty_first_seat(ty_room_state_seats_of(state, state->you));
    return seat < 0 ? -1 : state->level->seats[seat].team;
}

ty_seats ty_room_state_to_act(const ty_room_state *state) {
    if (!state->has_step || state->phase != TY_ROOM_PLAYING)
        return 0;
    const ty_seats done = state->level->game->simultaneous ? 0 : state->sent;
    return ty_acting(state->level, state->current) & ty_room_state_seats_of(state, state->you) &
           ~done;
}

int ty_room_state_fairest_seat(const ty_room_state *state) {
    const ty_seats empty = ty_room_state_seats_of(state, 0);
    int taken[2] = {0, 0};
    for (int seat = 0; seat < state->level->seat_count; seat++)
        taken[state->level->seats[seat].team] += !ty_has_seat(empty, seat);
    const ty_seats fair = empty & ty_level_team_seats(state->level, taken[1] < taken[0]);
    return ty_first_seat(fair ? fair : empty);
}

void ty_room_state_write_result(const ty_room_state *state, ty_text *out) {
    if (state->result >= TY_FIRST_TEAM_WON)
        ty_text_printf(out, "A win for %s", ty_result_name(state->level->game, state->result));
    else
        ty_text_add(out, "A draw");
    ty_text_printf(out, "%s%s.", state->verdict[0] ? ": " : "", state->verdict);
}
