/* A client's side of a room, against the real server. */

#include "app/room/bot.h"
#include "base/embedded.h"
#include "support/test_server.h"
#include "support/testing.h"

extern const ty_embedded ty_weights_files[];

enum { READING = 1, BOT, FIRST_CONNECTION, MOMENT_MS = 10 };

/* A platform for one client: it stores the tokens, calls the server, and notes what a bot is sent.
 */
typedef struct device {
    ty_test_server *test;
    ty_room_client client;
    ty_room_bot bot;
    ty_caller *caller;
    size_t read; /* how much of what the caller heard has been passed on */
    int connection, calls;
    bool dialling, offline;
    ty_text tokens, to_bot;
    ty_room_bot_news bot_news;
} device;

static int ask(void *context, ty_request request) {
    device *self = context;
    if (request.kind == TY_REQUEST_READ)
        return READING;
    if (request.kind == TY_REQUEST_START_BOT) {
        ty_text_printf(&self->to_bot, "%s\n", request.data.data);
        return BOT;
    }
    self->dialling = true;
    return self->connection = FIRST_CONNECTION + self->calls++;
}

static void tell(void *context, ty_request request) {
    device *self = context;
    const bool connected = self->caller && self->caller->peer;
    if (request.kind == TY_REQUEST_WRITE)
        ty_text_clear(&self->tokens);
    if (request.kind == TY_REQUEST_WRITE || request.kind == TY_REQUEST_APPEND)
        ty_text_add(&self->tokens, request.data.data);
    else if (request.id == BOT && request.kind == TY_REQUEST_SEND)
        ty_text_printf(&self->to_bot, "%s\n", request.data.data);
    else if (request.id != BOT && request.kind == TY_REQUEST_SEND && connected)
        ty_say(self->test, self->caller, "%s", request.data.data);
    else if (request.id != BOT && connected)
        ty_hang_up(self->test, self->caller);
}

static void give(device *self, ty_input_kind kind, int id, ty_answer_status status, ty_span data) {
    const ty_input input = {kind, .id = id, .status = status, .data = data};
    const unsigned news = ty_room_client_input(&self->client, &input, self->test->now_ms);
    self->bot_news = ty_room_bot_input(&self->bot, &input, news, self->test->now_ms);
}

static void exchange(device *self) {
    if (self->dialling) {
        self->dialling = false;
        self->caller = self->offline ? NULL : ty_call_from(self->test, "home");
        self->read = 0;
        give(self, TY_INPUT_ANSWER, self->connection,
             self->offline ? TY_ANSWER_FAILED : TY_ANSWER_OK, ty_span_of("offline"));
    }
    while (self->caller && self->read < self->caller->heard.length) {
        ty_text line = {0};
        const char *start = self->caller->heard.data + self->read;
        ty_text_add_bytes(&line, start, strcspn(start, "\n"));
        self->read += line.length + 1;
        give(self, TY_INPUT_MESSAGE, self->connection, TY_ANSWER_OK, ty_span_of(line.data));
        ty_text_free(&line);
    }
    if (self->caller && !self->caller->peer) {
        self->caller = NULL;
        give(self, TY_INPUT_ENDED, self->connection, TY_ANSWER_OK, ty_span_of("lost"));
    }
}

static void run_for(device *self, int ms) {
    for (int passed = 0; passed < ms; passed += MOMENT_MS) {
        ty_pass(self->test, MOMENT_MS);
        ty_room_client_advance(&self->client, self->test->now_ms);
        exchange(self);
        ty_room_bot_advance(&self->bot, self->test->now_ms);
    }
}

static device *join_room(ty_test_server *test, const ty_caller *host, const char *tokens) {
    device *self = calloc(1, sizeof *self);
    if (!self)
        abort();
    self->test = test;
    ty_text_add(&self->tokens, tokens);
    ty_room_client_init(&self->client, (ty_requester){self, ask, tell}, "state:rooms.txt");
    ty_room_bot_init(&self->bot, &self->client, 1);
    give(self, TY_INPUT_ANSWER, READING, TY_ANSWER_OK, ty_span_of(tokens));
    ty_room_link link;
    assert_true(ty_link_parse("http://127.0.0.1:1", &link, NULL));
    memcpy(link.room, host->room, TY_TOKEN_SIZE);
    ty_room_client_join(&self->client, &link);
    exchange(self);
    return self;
}

static void switch_off(device *self) {
    ty_room_bot_free(&self->bot);
    ty_room_client_free(&self->client);
    ty_text_free(&self->tokens);
    ty_text_free(&self->to_bot);
    free(self);
}

/* In the first seat of a game that has just started. */
static device *start_playing(ty_test_server *test, const char *setup, ty_caller **host) {
    *host = ty_make_room(test, setup);
    device *self = join_room(test, *host, "");
    ty_room_client_sit(&self->client, ty_seat_bit(0));
    ty_say(test, *host, "{'type':'start'}");
    exchange(self);
    return self;
}

static int count_of(const ty_text *text, const char *part) {
    int count = 0;
    for (const char *at = ty_text_string(text); (at = strstr(at, part)); at++)
        count++;
    return count;
}

SERVER_TEST(the_client_shows_every_step_of_every_game_as_the_server_has_it) {
    static const char *const setups[] = {
        "'game':'ctf','options':{'tick_ms':10,'max_ticks':60}",
        "'game':'pipes','bot_pause_ms':10,'options':{'rounds':5,'extended':true}"};
    for (int i = 0; i < TY_COUNT(setups); i++) {
        ty_caller *host;
        device *self = start_playing(test, setups[i], &host);
        const ty_room_state *room = &self->client.state;
        ty_room_bot_choose(&self->bot, "random");
        int events = 0;
        for (int moment = 0; moment < 1000 && room->phase != TY_ROOM_OVER; moment++) {
            run_for(self, MOMENT_MS);
            ty_text seen = {0}, sent = {0};
            ty_observe(room->level, room->current, &seen);
            ty_json *own = ty_json_parse(seen.data, seen.length, NULL);
            TY_JSON_EACH (member, ty_last(test, host, "step", "observation")) {
                ty_text_clear(&sent);
                ty_text_add_bytes(&sent, member->source.data, member->source.length);
                assert_true(ty_span_equals(ty_json_get(own, member->key)->source, sent.data));
            }
            events += room->events.count;
            ty_json_free(own);
            ty_text_free(&seen);
            ty_text_free(&sent);
        }
        assert_int_not_equal(room->result, TY_PLAYING);
        assert_true(events > 0);
        assert_int_equal(ty_count_heard(self->caller, "error"), 0);
        switch_off(self);
    }
}

SERVER_TEST(an_order_shows_at_once_and_is_then_confirmed_or_withdrawn) {
    ty_caller *host;
    device *self = start_playing(test, TEST_LIVE_ROOM, &host);
    const ty_room_state *room = &self->client.state;
    static const char *const actions[] = {"up", "down"}; /* the first leads off the map */
    for (int legal = 0; legal < 2; legal++) {
        ty_turn turn = {.count = 1};
        assert_true(
            ty_action_parse(room->level, ty_span_of(actions[legal]), &turn.orders[0].action, NULL));
        ty_room_client_order(&self->client, &turn, false);
        assert_memory_equal(&room->pending[0], &turn.orders[0].action, sizeof(ty_action));
        assert_int_equal(room->confirmed, 0);
        exchange(self);
        assert_int_equal(room->confirmed, legal);
        assert_int_equal(room->sent, legal);
    }
    run_for(self, TEST_COUNTDOWN_MS);
    assert_int_equal(room->sent, 0);
    switch_off(self);
}

SERVER_TEST(a_lost_connection_is_retried_ever_more_slowly_until_the_seat_is_back) {
    ty_caller *host;
    device *self = start_playing(test, TEST_LIVE_ROOM, &host);
    ty_test_server_restart(test);
    self->offline = true;
    run_for(self, 30000);
    assert_int_equal(self->client.status, TY_CLIENT_RETURNING);
    assert_in_range(self->calls, 10, 16);
    self->offline = false;
    run_for(self, 3000);
    assert_int_equal(self->client.status, TY_CLIENT_INSIDE);
    assert_int_equal(ty_room_state_seats_of(&self->client.state, self->client.state.you),
                     ty_seat_bit(0));
    switch_off(self);
}

SERVER_TEST(a_turn_lost_with_the_connection_can_be_played_again) {
    ty_caller *host;
    device *self = start_playing(test, TEST_TURN_ROOM ",'bot_pause_ms':0", &host);
    const ty_level *level = self->client.state.level;
    ty_room_bot_choose(&self->bot, "random");
    ty_test_server_restart(test);
    ty_room_bot_advance(&self->bot, test->now_ms);
    ty_room_bot_advance(&self->bot, test->now_ms);
    assert_int_equal(self->client.state.sent, ty_seat_bit(0));
    run_for(self, 2000);
    assert_int_equal(self->client.state.phase, TY_ROOM_OVER);
    assert_ptr_equal(self->client.state.level, level);
    switch_off(self);
}

SERVER_TEST(a_reload_gets_the_seat_back_but_leaving_gives_it_up) {
    ty_caller *host;
    device *first = start_playing(test, TEST_LIVE_ROOM, &host);
    ty_hang_up(test, first->caller);
    device *second = join_room(test, host, first->tokens.data);
    assert_int_equal(ty_room_state_to_act(&second->client.state), ty_seat_bit(0));
    ty_room_client_leave(&second->client);
    assert_int_equal(second->client.tokens.count, 0);
    assert_int_equal(ty_last_number(test, host, "room", "seats.red1.member"), 0);
    switch_off(first);
    switch_off(second);
}

SERVER_TEST(a_second_window_watches_until_it_takes_over_and_the_first_then_stays_out) {
    ty_caller *host;
    device *first = start_playing(test, TEST_LIVE_ROOM, &host);
    device *second = join_room(test, host, first->tokens.data);
    assert_int_equal(ty_room_state_to_act(&second->client.state), 0);
    ty_room_client_take_over(&second->client);
    exchange(second);
    run_for(first, 1000);
    assert_int_equal(ty_room_state_to_act(&second->client.state), ty_seat_bit(0));
    assert_int_equal(first->client.status, TY_CLIENT_OUTSIDE);
    assert_int_equal(first->calls, 1);
    switch_off(first);
    switch_off(second);
}

SERVER_TEST(a_slow_bot_gets_one_question_at_a_time_and_then_the_latest) {
    ty_caller *host;
    device *self = start_playing(test, TEST_LIVE_ROOM, &host);
    ty_room_bot_choose(&self->bot, "slow.py");
    run_for(self, MOMENT_MS);
    give(self, TY_INPUT_ANSWER, BOT, TY_ANSWER_OK,
         ty_span_of("{\"type\":\"ready\",\"map\":false}"));
    run_for(self, TEST_COUNTDOWN_MS + 4 * TEST_TICK_MS);
    assert_int_equal(count_of(&self->to_bot, "\"type\":\"step\""), 1);
    give(self, TY_INPUT_MESSAGE, BOT, TY_ANSWER_OK,
         ty_span_of("{\"step\":0,\"actions\":{\"red1\":\"down\"}}"));
    assert_int_equal(self->bot_news, TY_ROOM_BOT_FAULT);
    run_for(self, MOMENT_MS);
    assert_int_equal(ty_count_heard(self->caller, "ack"), 0);
    assert_int_equal(count_of(&self->to_bot, "\"step\":5"), 1);
    assert_int_equal(count_of(&self->to_bot, "\"map\""), 1);
    switch_off(self);
}

SERVER_TEST(a_silent_or_wrong_bot_passes_and_holds_up_no_game_of_turns) {
    ty_caller *host;
    device *self = start_playing(test, TEST_TURN_ROOM ",'bot_pause_ms':0", &host);
    ty_room_bot_choose(&self->bot, "poor.py");
    run_for(self, MOMENT_MS);
    give(self, TY_INPUT_ANSWER, BOT, TY_ANSWER_OK, ty_span_of("{\"type\":\"ready\"}"));
    run_for(self, MOMENT_MS);
    give(self, TY_INPUT_MESSAGE, BOT, TY_ANSWER_OK,
         ty_span_of("{\"step\":0,\"actions\":{\"plumber1\":\"fly\"}}"));
    assert_int_equal(self->bot_news, TY_ROOM_BOT_FAULT);
    run_for(self, 6000);
    assert_string_equal(ty_last_text(test, host, "room", "phase"), "over");
    assert_int_equal(count_of(&self->to_bot, "\"type\":\"end\""), 1);
    switch_off(self);
}

SERVER_TEST(a_trained_agent_plays_its_own_game_and_gives_up_the_seat_in_another) {
    const ty_embedded *file = ty_embedded_find(ty_weights_files, "ctf.weights");
    ty_text weights = {0};
    ty_text_add_bytes(&weights, file->bytes, file->length);
    static const char *const setups[] = {TEST_LIVE_ROOM, TEST_TURN_ROOM};
    for (int is_other = 0; is_other < 2; is_other++) {
        ty_caller *host;
        device *self = start_playing(test, setups[is_other], &host);
        ty_room_bot_choose(&self->bot, "mine");
        self->bot.weights = &weights;
        run_for(self, TEST_COUNTDOWN_MS + 4 * TEST_TICK_MS);
        assert_int_equal(ty_count_heard(self->caller, "ack") > 0, !is_other);
        assert_int_equal(count_of(&self->bot.problem, "these weights are for ctf"), is_other);
        assert_int_equal(self->client.is_bot, !is_other);
        switch_off(self);
    }
    ty_text_free(&weights);
}
