/* A room's game: its clocks, its orders, its bots, and its journal. */
#include <inttypes.h>
#include <stdio.h>

#include "support/test_server.h"
#include "support/testing.h"
#include "tileyard/match.h"
#include "tileyard/registry.h"

typedef struct duel {
    ty_caller *red, *blue;
} duel;

static int step_seen(ty_test_server *test, const ty_caller *caller) {
    return ty_last_number(test, caller, "step", "observation.step");
}

static int column_of(ty_test_server *test, const ty_caller *caller, const char *seat) {
    char path[TY_NAME_SIZE];
    snprintf(path, sizeof path, "observation.players.%s.at.0", seat);
    return ty_last_number(test, caller, "step", path);
}

static void order(ty_test_server *test, ty_caller *caller, const char *seat, const char *action) {
    ty_say(test, caller, "{'type':'order','actions':{'%s':'%s'}}", seat, action);
}

/* A live game, one tick before its first step. */
static duel start_duel(ty_test_server *test) {
    ty_caller *red = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *blue = ty_join_room(test, red, "blue1");
    ty_say(test, red, "{'type':'sit','seats':['red1']}");
    ty_say(test, red, "{'type':'start'}");
    ty_pass(test, TEST_COUNTDOWN_MS - TEST_TICK_MS);
    return (duel){red, blue};
}

static ty_match *fetch_replay(ty_test_server *test, ty_caller *caller) {
    ty_say(test, caller, "{'type':'replay'}");
    const char *text = ty_last_text(test, caller, "replay", "text");
    ty_error error;
    ty_match *match = ty_replay_read(ty_find_game, text, strlen(text), NULL, &error);
    if (!match)
        fail_msg("%s", error.message);
    return match;
}

SERVER_TEST(a_live_game_ticks_on_the_clock_and_waits_for_nobody) {
    const duel game = start_duel(test);
    for (int step = 0; step < 5; step++) {
        ty_pass(test, TEST_TICK_MS - 1);
        assert_int_equal(step_seen(test, game.red), step);
        ty_pass(test, 1);
        assert_int_equal(step_seen(test, game.blue), step + 1);
        assert_int_equal(ty_last_number(test, game.blue, "step", "clock_ms"), TEST_TICK_MS);
    }
    assert_int_equal(column_of(test, game.red, "red1"), 0);
}

SERVER_TEST(after_a_stall_the_missed_ticks_are_not_rushed) {
    const duel game = start_duel(test);
    test->now_ms += 10 * TEST_TICK_MS;
    ty_pass(test, TEST_TICK_MS - 1);
    assert_int_equal(step_seen(test, game.red), 1);
}

SERVER_TEST(games_that_start_together_tick_apart) {
    ty_caller *hosts[8];
    for (int i = 0; i < TY_COUNT(hosts); i++) {
        hosts[i] = ty_make_room(test, TEST_LIVE_ROOM);
        ty_say(test, hosts[i], "{'type':'start'}");
        for (int other = 0; other < i; other++)
            assert_in_range(abs(ty_last_number(test, hosts[i], "step", "clock_ms") -
                                ty_last_number(test, hosts[other], "step", "clock_ms")),
                            5, TEST_TICK_MS - 5);
    }
}

SERVER_TEST(a_contested_square_goes_to_the_order_that_arrived_first) {
    for (int blue_first = 0; blue_first < 2; blue_first++) {
        const duel game = start_duel(test);
        if (blue_first)
            order(test, game.blue, "blue1", "left");
        order(test, game.red, "red1", "right");
        order(test, game.blue, "blue1", "left");
        ty_pass(test, TEST_TICK_MS);
        assert_int_equal(column_of(test, game.red, "red1"), blue_first ? 0 : 1);
        assert_int_equal(column_of(test, game.red, "blue1"), blue_first ? 1 : 2);
    }
}

SERVER_TEST(an_early_dummy_order_holds_no_place) {
    const duel game = start_duel(test);
    order(test, game.red, "red1", "charge gun");
    order(test, game.blue, "blue1", "left");
    order(test, game.red, "red1", "right");
    ty_pass(test, TEST_TICK_MS);
    assert_int_equal(column_of(test, game.red, "blue1"), 1);
}

SERVER_TEST(orders_are_acknowledged_at_once_and_only_to_their_sender) {
    const duel game = start_duel(test);
    order(test, game.red, "red1", "down");
    assert_string_equal(ty_last_text(test, game.red, "ack", "actions.red1"), "down");
    order(test, game.red, "red1", "charge mine");
    assert_string_equal(ty_last_text(test, game.red, "ack", "actions.red1"), "down; charge mine");
    ty_say(test, game.red, "{'type':'order','step':0,'actions':{'red1':'wait'}}");
    assert_string_equal(ty_last_text(test, game.red, "ack", "actions.red1"), "wait");
    assert_int_equal(ty_count_heard(game.blue, "ack"), 0);
}

SERVER_TEST(foreign_illegal_and_late_orders_are_refused) {
    const duel game = start_duel(test);
    ty_caller *watcher = ty_join_room(test, game.red, NULL);
    ty_pass(test, TEST_TICK_MS);
    order(test, game.blue, "red1", "right");
    order(test, watcher, "red1", "right");
    assert_string_equal(ty_last_text(test, game.blue, "error", "code"), "not_yours");
    assert_string_equal(ty_last_text(test, watcher, "error", "code"), "not_yours");
    order(test, game.red, "red1", "left");
    assert_string_equal(ty_last_text(test, game.red, "error", "code"), "illegal");
    ty_say(test, game.red, "{'type':'order','step':0,'actions':{'red1':'right'}}");
    assert_string_equal(ty_last_text(test, game.red, "error", "code"), "late");
    ty_pass(test, TEST_TICK_MS);
    assert_int_equal(column_of(test, game.red, "red1"), 0);
}

SERVER_TEST(assistance_fills_the_orders_of_those_who_ask_for_it) {
    const duel game = start_duel(test);
    ty_say(test, game.red, "{'type':'profile','assist':true}");
    ty_pass(test, TEST_TICK_MS);
    assert_int_equal(ty_last_number(test, game.red, "step", "observation.players.red1.gun"), 1);
    assert_int_equal(ty_last_number(test, game.red, "step", "observation.players.blue1.gun"), 0);
}

SERVER_TEST(no_seed_or_hash_is_sent_before_the_game_is_over) {
    const duel game = start_duel(test);
    ty_say(test, game.blue, "{'type':'replay'}");
    assert_string_equal(ty_last_text(test, game.blue, "error", "code"), "not_allowed");
    ty_pass(test, TEST_TICKS * TEST_TICK_MS);
    ty_match *match = fetch_replay(test, game.red);
    assert_int_equal(ty_match_length(match), TEST_TICKS);
    assert_string_equal(ty_match_player(match, 0), "Host");
    for (int step = 0; step <= TEST_TICKS; step++) {
        ty_match_seek(match, step, NULL);
        const uint64_t secrets[] = {ty_match_seed(match), ty_match_state(match)->rng.counter,
                                    ty_state_hash(ty_match_level(match), ty_match_state(match))};
        for (int i = 0; i < TY_COUNT(secrets); i++) {
            char decimal[TY_NAME_SIZE], hexadecimal[TY_NAME_SIZE];
            snprintf(decimal, sizeof decimal, "%" PRIu64, secrets[i]);
            snprintf(hexadecimal, sizeof hexadecimal, "%" PRIx64, secrets[i]);
            assert_null(strstr(game.blue->heard.data, decimal));
            assert_null(strstr(game.blue->heard.data, hexadecimal));
        }
    }
    ty_match_free(match);
}

SERVER_TEST(a_replay_asked_for_before_a_rematch_does_not_give_the_new_seed_away) {
    const duel game = start_duel(test);
    ty_pass(test, TEST_TICKS * TEST_TICK_MS);
    ty_match *first = fetch_replay(test, game.red);
    game.blue->deaf = true;
    ty_say(test, game.blue, "{'type':'replay'}");
    ty_say(test, game.red, "{'type':'start'}");
    game.blue->deaf = false;
    ty_pass(test, TEST_COUNTDOWN_MS);
    assert_int_equal(ty_count_heard(game.blue, "replay"), 0);
    assert_int_equal(ty_last_number(test, game.blue, "step", "match"), 2);
    ty_pass(test, TEST_TICKS * TEST_TICK_MS);
    ty_match *second = fetch_replay(test, game.red);
    assert_true(ty_match_seed(first) != ty_match_seed(second));
    ty_match_free(first);
    ty_match_free(second);
}

SERVER_TEST(the_last_replay_outlasts_a_rematch) {
    const duel game = start_duel(test);
    ty_say(test, game.blue, "{'type':'last_replay'}");
    assert_int_equal(ty_count_heard(game.blue, "replay"), 0);
    ty_pass(test, TEST_TICKS * TEST_TICK_MS);
    ty_say(test, game.red, "{'type':'start'}");
    assert_int_equal(ty_last_number(test, game.blue, "room", "last_finished"), 1);
    ty_say(test, game.blue, "{'type':'last_replay'}");
    const char *text = ty_last_text(test, game.blue, "replay", "text");
    ty_match *match = ty_replay_read(ty_find_game, text, strlen(text), NULL, NULL);
    assert_int_equal(ty_match_length(match), TEST_TICKS);
    ty_match_free(match);
}

SERVER_TEST(the_score_runs_through_a_series_and_a_restart) {
    ty_caller *host = ty_make_room(
        test,
        "'game':'ctf','first_to':2,'level_text':'game: ctf\\nred_spawns: 0,0\\n"
        "blue_spawns: 8,0\\nred_flag: 4,1\\nblue_flag: 2,0\\nmap:\\nr.......b\\nr.......b\\n'");
    ty_say(test, host, "{'type':'sit','seats':['blue1']}");
    static const int scores[] = {1, 2, 1};
    for (int i = 0; i < TY_COUNT(scores); i++) {
        ty_say(test, host, "{'type':'start'}");
        ty_pass(test, 20000);
        ty_test_server_restart(test);
        host = ty_come_back(test, host);
        assert_int_equal(ty_last_number(test, host, "room", "wins.red"), scores[i]);
        assert_int_equal(ty_last_number(test, host, "room", "wins.blue"), 0);
    }
}

SERVER_TEST(people_keep_a_seat_on_their_side_when_the_game_changes) {
    const duel game = start_duel(test);
    ty_say(test, game.red, "{'type':'stop'}");
    ty_say(test, game.red, "{'type':'setup','game':'pipes'}");
    assert_int_equal(ty_last_number(test, game.red, "room", "seats.plumber1.member"), game.red->id);
    assert_int_equal(ty_last_number(test, game.red, "room", "seats.saboteur1.member"),
                     game.blue->id);
}

static bool acted_between(const ty_match *match, int seat, int from, int to) {
    for (int step = from; step < to; step++) {
        ty_turn turn;
        ty_match_turn(match, step, &turn);
        for (int i = 0; i < turn.count; i++)
            if (turn.orders[i].seat == seat &&
                memcmp(&turn.orders[i].action, &(ty_action){0}, sizeof(ty_action)) != 0)
                return true;
    }
    return false;
}

SERVER_TEST(a_bot_covers_a_seat_until_its_member_is_back) {
    const duel game = start_duel(test);
    ty_pass(test, 2 * TEST_TICK_MS);
    ty_hang_up(test, game.blue);
    assert_int_equal(ty_last_number(test, game.red, "room", "seats.blue1.covered"), 1);
    ty_pass(test, 3 * TEST_TICK_MS);
    const ty_caller *back = ty_come_back(test, game.blue);
    assert_int_equal(ty_last_number(test, back, "room", "seats.blue1.member"), back->id);
    assert_int_equal(ty_last_number(test, back, "room", "seats.blue1.covered"), 0);
    assert_int_equal(step_seen(test, back), 5);
    ty_pass(test, TEST_TICKS * TEST_TICK_MS);
    ty_match *match = fetch_replay(test, game.red);
    assert_false(acted_between(match, 1, 0, 2));
    assert_true(acted_between(match, 1, 2, 5));
    assert_false(acted_between(match, 1, 5, TEST_TICKS));
    ty_match_free(match);
}

SERVER_TEST(a_game_that_nobody_sees_waits) {
    const duel game = start_duel(test);
    ty_pass(test, 3 * TEST_TICK_MS);
    ty_hang_up(test, game.red);
    ty_hang_up(test, game.blue);
    ty_pass(test, 60000);
    const ty_caller *back = ty_come_back(test, game.red);
    assert_int_equal(step_seen(test, back), 3);
    ty_pass(test, TEST_COUNTDOWN_MS);
    assert_int_equal(step_seen(test, back), 4);
}

SERVER_TEST(a_slow_client_skips_ahead_and_holds_up_nobody) {
    const duel game = start_duel(test);
    game.blue->deaf = true;
    ty_pass(test, 20 * TEST_TICK_MS);
    game.blue->deaf = false;
    ty_pass(test, 0);
    assert_int_equal(ty_count_heard(game.red, "step"), 21);
    assert_int_equal(ty_count_heard(game.blue, "step"), 2);
    assert_int_equal(step_seen(test, game.blue), 20);
}

SERVER_TEST(a_paced_client_is_never_more_than_a_window_behind) {
    const duel game = start_duel(test);
    ty_caller *paced = ty_call_from(test, "home");
    ty_say(test, paced, "{'type':'join','protocol':1,'paced':true,'room':'%s'}", game.red->room);
    ty_pass(test, 30 * TEST_TICK_MS);
    assert_int_equal(ty_count_heard(paced, "step"), TY_STEP_WINDOW);
    ty_say(test, paced, "{'type':'seen','steps':4}");
    assert_int_equal(step_seen(test, paced), 30);
}

static ty_caller *start_turns(ty_test_server *test, const char *setup) {
    ty_caller *host = ty_make_room(test, setup);
    ty_say(test, host, "{'type':'sit','seats':['plumber1']}");
    ty_say(test, host, "{'type':'start'}");
    return host;
}

SERVER_TEST(a_turn_game_waits_for_its_player_and_paces_its_bots) {
    ty_caller *host = start_turns(test, TEST_TURN_ROOM ",'bot_pause_ms':400");
    ty_pass(test, 600000);
    assert_int_equal(step_seen(test, host), 0);
    assert_null(ty_last(test, host, "step", "clock_ms"));
    order(test, host, "plumber1", "end");
    order(test, host, "plumber1", "end");
    assert_int_equal(ty_count_heard(host, "error"), 1);
    ty_pass(test, 399);
    assert_int_equal(step_seen(test, host), 1);
    ty_pass(test, 1);
    assert_int_equal(step_seen(test, host), 2);
}

SERVER_TEST(the_turn_clock_covers_a_whole_turn_and_then_ends_it) {
    ty_caller *host = start_turns(test, TEST_TURN_ROOM ",'turn_seconds':10");
    ty_pass(test, 6000);
    const char *move = ty_last_text(test, host, "step", "observation.legal.plumber1.0.0");
    order(test, host, "plumber1",
          strcmp(move, "end") ? move
                              : ty_last_text(test, host, "step", "observation.legal.plumber1.0.1"));
    ty_pass(test, 3999);
    assert_int_equal(ty_last_number(test, host, "step", "clock_ms"), 4000);
    assert_non_null(ty_last(test, host, "step", "observation.legal.plumber1"));
    ty_pass(test, 1);
    assert_non_null(ty_last(test, host, "step", "observation.legal.saboteur1"));
    ty_pass(test, 60000);
    assert_string_equal(ty_last_text(test, host, "room", "phase"), "over");
}

SERVER_TEST(a_reload_does_not_cost_a_turn) {
    ty_caller *host = start_turns(test, TEST_TURN_ROOM);
    const ty_caller *watcher = ty_join_room(test, host, NULL);
    ty_hang_up(test, host);
    ty_pass(test, 3000);
    assert_int_equal(step_seen(test, watcher), 0);
    ty_pass(test, 1000);
    assert_int_equal(step_seen(test, watcher), 1);
}

SERVER_TEST(a_restart_goes_on_from_the_last_step_that_anyone_saw) {
    const duel game = start_duel(test);
    ty_say(test, game.red, "{'type':'bot','seat':'red1','bot':'random'}");
    order(test, game.red, "red1", "right");
    ty_pass(test, 7 * TEST_TICK_MS);
    ty_text before = {0}, after = {0};
    ty_json_copy(&before, NULL, ty_last(test, game.blue, "step", "observation"));

    ty_text_add(ty_test_journal(test, game.red->room), "{\"type\":\"replay\",\"text\":\"red1 do");
    ty_test_server_restart(test);
    ty_test_server_restart(test);
    ty_caller *blue = ty_come_back(test, game.blue), *red = ty_come_back(test, game.red);
    ty_json_copy(&after, NULL, ty_last(test, blue, "step", "observation"));
    assert_string_equal(after.data, before.data);
    assert_int_equal(ty_last_number(test, blue, "room", "seats.blue1.member"), game.blue->id);
    assert_string_equal(ty_last_text(test, blue, "room", "seats.red1.bot"), "random");
    assert_int_equal(ty_last_number(test, blue, "room", "host"), red->id);

    ty_pass(test, TEST_COUNTDOWN_MS + TEST_TICKS * TEST_TICK_MS);
    ty_test_server_restart(test);
    ty_match *match = fetch_replay(test, ty_come_back(test, game.blue));
    assert_int_equal(ty_match_length(match), TEST_TICKS);
    ty_match_free(match);
    ty_text_free(&before);
    ty_text_free(&after);
}

SERVER_TEST(a_full_disk_stops_no_game_and_the_journal_catches_up) {
    ty_caller *host = start_turns(test, TEST_TURN_ROOM ",'bot_pause_ms':0");
    test->disk_full = true;
    order(test, host, "plumber1", "end");
    ty_pass(test, 100);
    const int step = step_seen(test, host);
    assert_true(step > 1);
    test->disk_full = false;
    ty_pass(test, 7000);
    ty_test_server_restart(test);
    assert_int_equal(step_seen(test, ty_come_back(test, host)), step);
}

SERVER_TEST(a_journal_stays_small_however_often_people_move) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    for (int i = 0; i < 1000; i++) {
        ty_say(test, host, "{'type':'sit','seats':['%s']}", i % 2 ? "red1" : "blue1");
        ty_pass(test, 100);
    }
    assert_false(ty_peer_is_dismissed(host->peer));
    assert_true(ty_test_journal(test, host->room)->length < 50000);
}

SERVER_TEST(a_newer_or_damaged_journal_is_refused_with_its_line) {
    static const struct {
        const char *journal, *reason;
        int line;
    } cases[] = {
        {"{\"format\":2}\n", "newer", 1},
        {"{}\n", "not a room", 1},
        {"", "empty", 0},
        {"{\"format\":1,\"match\":0,\"game\":\"ctf\"}\n{\"members\":[{}]}\n", "damaged", 2},
        {"{\"format\":1,\"match\":0,\"game\":\"ctf\"}\n{\"text\":\"x\\n\"}\n", "damaged", 0}};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        ty_error error;
        assert_false(ty_rooms_restore(test->rooms, "00000000000000000000",
                                      ty_span_of(cases[i].journal), &error));
        assert_non_null(strstr(error.message, cases[i].reason));
        assert_int_equal(error.line, cases[i].line);
    }
    assert_int_equal(ty_rooms_count(test->rooms).rooms, 0);
}
