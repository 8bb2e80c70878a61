/* Who may enter a room, sit where, and ask for what; and the server's limits. */

#include "support/test_server.h"
#include "support/testing.h"

static const char *last_code(ty_test_server *test, const ty_caller *caller) {
    return ty_last_text(test, caller, "error", "code");
}

SERVER_TEST(a_new_room_has_its_maker_as_host_and_bots_in_every_seat) {
    ty_caller *host = ty_make_room(
        test, "'game':'ctf','level':'classic','options':{'lives':5,'chain_mines':true}");
    assert_true(ty_is_token(host->room) && ty_is_token(host->token));
    assert_int_equal(ty_last_number(test, host, "room", "host"), host->id);
    assert_string_equal(ty_last_text(test, host, "room", "phase"), "lobby");
    assert_int_equal(ty_last(test, host, "room", "seats")->count, 6);
    assert_int_equal(ty_last_number(test, host, "room", "seats.blue3.member"), 0);
    assert_non_null(strstr(ty_last_text(test, host, "setup", "level_text"), "lives: 5\n"));
    assert_non_null(strstr(ty_last_text(test, host, "setup", "level_text"), "chain_mines: on\n"));
}

SERVER_TEST(a_bad_setup_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"'game':'chess'", "chess"},
        {"'game':'maze'", "team game"},
        {"'game':'ctf','level':'../../levels/ctf/classic.level'", "classic"},
        {"'game':'ctf','options':{'name':1}", "no option"},
        {"'game':'ctf','options':{'lives':'2\\nname: x'}", "whole number"},
        {"'game':'ctf','options':{'lives':-1}", "lives"},
        {"'game':'pipes','turn_seconds':601", "turn_seconds"},
        {"'game':'ctf','level_text':'game: ctf\\nlifes: 3\\n'", "line 2"}};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        const char *reason =
            ty_last_text(test, ty_make_room(test, cases[i][0]), "error", "message");
        if (!strstr(reason, cases[i][1]))
            fail_msg("%s gave \"%s\"", cases[i][0], reason);
    }
    assert_int_equal(ty_rooms_count(test->rooms).rooms, 0);
}

SERVER_TEST(a_wrong_link_or_a_newer_protocol_is_turned_away) {
    const ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *lost = ty_call_from(test, "home"), *newer = ty_call_from(test, "home");
    ty_say(test, lost, "{'type':'join','protocol':1,'room':'%s'}", host->token);
    ty_say(test, newer, "{'type':'join','protocol':2,'room':'%s'}", host->room);
    assert_string_equal(last_code(test, lost), "no_room");
    assert_string_equal(last_code(test, newer), "protocol");
    assert_true(ty_peer_is_dismissed(lost->peer) && ty_peer_is_dismissed(newer->peer));
}

SERVER_TEST(malformed_messages_are_answered_and_change_nothing) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    static const char *const messages[] = {"",
                                           "{",
                                           "[]",
                                           "7",
                                           "{'type':7}",
                                           "{'type':'dance'}",
                                           "{'type':'sit'}",
                                           "{'type':'sit','seats':[1]}",
                                           "{'type':'sit','seats':['red9']}",
                                           "{'type':'order'}",
                                           "{'type':'bot','seat':'red1','bot':'/bin/sh'}",
                                           "{'type':'free'}",
                                           "{'type':'seen','steps':-1}",
                                           "{'type':'create','protocol':1,'game':'ctf'}"};
    for (int i = 0; i < TY_COUNT(messages); i++) {
        ty_say(test, host, "%s", messages[i]);
        assert_int_equal(ty_count_heard(host, "error"), i + 1);
    }
    assert_int_equal(ty_count_heard(host, "room"), 1);
    assert_false(ty_peer_is_dismissed(host->peer));
}

SERVER_TEST(a_seat_has_one_member_and_a_member_one_team) {
    ty_caller *host = ty_make_room(test, "'game':'ctf'");
    ty_caller *guest = ty_join_room(test, host, "red1");
    ty_say(test, host, "{'type':'sit','seats':['red1']}");
    assert_string_equal(last_code(test, host), "taken");
    ty_say(test, guest, "{'type':'sit','seats':['red1','blue1']}");
    assert_string_equal(last_code(test, guest), "invalid");
    ty_say(test, guest, "{'type':'sit','seats':['blue1','blue2']}");
    assert_int_equal(ty_last_number(test, host, "room", "seats.red1.member"), 0);
    assert_int_equal(ty_last_number(test, host, "room", "seats.blue2.member"), guest->id);
    ty_say(test, host, "{'type':'free','seat':'blue2'}");
    assert_int_equal(ty_last_number(test, guest, "room", "seats.blue2.member"), 0);
}

SERVER_TEST(only_the_host_runs_the_room) {
    const ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *guest = ty_join_room(test, host, NULL);
    static const char *const types[] = {"start", "stop", "setup", "free", "bot"};
    for (int i = 0; i < TY_COUNT(types); i++) {
        ty_say(test, guest, "{'type':'%s','game':'pipes','seat':'red1','bot':'random'}", types[i]);
        assert_int_equal(ty_count_heard(guest, "error"), i + 1);
        assert_string_equal(last_code(test, guest), "not_allowed");
    }
}

SERVER_TEST(the_room_passes_to_another_while_its_host_is_away) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_say(test, ty_call_from(test, "home"),
           "{'type':'join','protocol':1,'room':'%s','is_bot':true}", host->room);
    const ty_caller *guest = ty_join_room(test, host, NULL);
    ty_say(test, host, "{'type':'profile','is_bot':true}"); /* the host seats their own bot */
    ty_hang_up(test, host);
    ty_pass(test, 5000);
    assert_int_equal(ty_last_number(test, guest, "room", "host"), host->id);
    ty_pass(test, 11000);
    assert_int_equal(ty_last_number(test, guest, "room", "host"), guest->id);
    ty_come_back(test, host);
    assert_int_equal(ty_last_number(test, guest, "room", "host"), host->id);
}

SERVER_TEST(people_keep_their_seats_when_the_level_changes) {
    ty_caller *host = ty_make_room(test, "'game':'ctf'");
    const ty_caller *first = ty_join_room(test, host, "blue1");
    const ty_caller *second = ty_join_room(test, host, "red2");
    ty_say(test, host, "{'type':'setup'," TEST_LIVE_ROOM "}");
    assert_int_equal(ty_last(test, first, "room", "seats")->count, 2);
    assert_int_equal(ty_last_number(test, first, "room", "seats.blue1.member"), first->id);
    assert_int_equal(ty_last_number(test, first, "room", "seats.red1.member"), second->id);
}

SERVER_TEST(a_token_takes_over_but_a_stored_one_never_pushes_anyone_out) {
    const ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *second = ty_call_from(test, "home"), *reloaded = ty_call_from(test, "home");
    ty_say(test, second, "{'type':'join','protocol':1,'room':'%s','old_tokens':['%s']}", host->room,
           host->token);
    assert_int_not_equal(second->id, host->id);
    assert_string_equal(ty_last_text(test, second, "welcome", "elsewhere"), host->token);

    ty_hang_up(test, second);
    ty_say(test, reloaded, "{'type':'join','protocol':1,'room':'%s','old_tokens':['%s','%s']}",
           host->room, host->token, second->token);
    assert_int_equal(reloaded->id, second->id);

    assert_int_equal(ty_come_back(test, host)->id, host->id);
    assert_string_equal(last_code(test, host), "replaced");
}

SERVER_TEST(of_several_stored_tokens_the_one_with_a_seat_comes_back) {
    const ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *seated = ty_join_room(test, host, "blue1"), *look = ty_join_room(test, host, NULL);
    ty_caller *reloaded = ty_call_from(test, "home");
    ty_hang_up(test, seated);
    ty_pass(test, 1000);
    ty_hang_up(test, look);
    ty_say(test, reloaded, "{'type':'join','protocol':1,'room':'%s','old_tokens':['%s','%s']}",
           host->room, look->token, seated->token);
    assert_int_equal(reloaded->id, seated->id);
}

SERVER_TEST(nobody_is_told_the_token_of_another) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *guest = ty_join_room(test, host, "blue1");
    ty_say(test, host, "{'type':'start'}");
    ty_pass(test, 10000);
    ty_say(test, guest, "{'type':'replay'}");
    assert_int_equal(ty_count_heard(guest, "replay"), 1);
    assert_null(strstr(guest->heard.data, host->token));
    assert_null(strstr(host->heard.data, guest->token));
}

SERVER_TEST(names_are_short_visible_text) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    static const char *const cases[][2] = {
        {"<b>Zo\\u00eb</b> %s", "<b>Zo\xc3\xab</b> %s"},
        {" a\\nb\\u001b[2J\\u009b\\u202ec ", "ab[2Jc"},
        {"\\u200b ", "Guest 1"},
        {"abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrstuvwx"}};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        ty_say(test, host, "{'type':'profile','name':'%s'}", cases[i][0]);
        assert_string_equal(ty_last_text(test, host, "room", "members.0.name"), cases[i][1]);
    }
}

SERVER_TEST(a_full_room_makes_space_by_forgetting_absent_watchers) {
    const ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    ty_hang_up(test, ty_join_room(test, host, "red1"));
    ty_caller *last = NULL;
    for (int i = 2; i < TY_MAX_MEMBERS; i++)
        last = ty_join_room(test, host, NULL);
    assert_string_equal(last_code(test, ty_join_room(test, host, NULL)), "full");
    ty_hang_up(test, last);
    assert_int_not_equal(ty_join_room(test, host, NULL)->id, 0);
    assert_int_equal(ty_last_number(test, host, "room", "seats.red1.member"), 2);
}

SERVER_TEST(rooms_and_connections_are_capped_in_all_and_by_address) {
    test->limits = (ty_rooms_limits){.rooms = 3,
                                     .rooms_per_address = 2,
                                     .connections = 6,
                                     .connections_per_address = 4,
                                     .idle_seconds = 60};
    ty_test_server_restart(test);
    ty_caller *first = ty_make_room(test, TEST_LIVE_ROOM);
    ty_make_room(test, TEST_LIVE_ROOM);
    assert_string_equal(last_code(test, ty_make_room(test, TEST_LIVE_ROOM)), "full");
    for (int i = 0; i < 2; i++) {
        ty_caller *stranger = ty_call_from(test, "away");
        ty_say(test, stranger, "{'type':'create','protocol':1,'game':'ctf'}");
        assert_string_equal(last_code(test, stranger), i == 0 ? "" : "full");
    }
    assert_string_equal(last_code(test, ty_call_from(test, "home")), "");
    assert_string_equal(last_code(test, ty_call_from(test, "elsewhere")), "busy");

    ty_say(test, first, "{'type':'leave'}");
    assert_int_not_equal(ty_make_room(test, TEST_LIVE_ROOM)->id, 0);
    assert_null(ty_test_journal(test, first->room));
}

SERVER_TEST(a_flood_is_cut_off_but_a_steady_stream_is_not) {
    ty_caller *host = ty_make_room(test, TEST_LIVE_ROOM);
    for (int i = 0; i < 3 * TY_MESSAGE_BURST; i++) {
        ty_say(test, host, "{'type':'seen','steps':1}");
        ty_pass(test, 1100.0 / TY_MESSAGES_A_SECOND);
    }
    assert_false(ty_peer_is_dismissed(host->peer));
    for (int i = 0; i <= TY_MESSAGE_BURST; i++)
        ty_say(test, host, "{'type':'seen','steps':1}");
    assert_string_equal(last_code(test, host), "too_fast");
}

SERVER_TEST(idle_rooms_and_silent_callers_expire) {
    const double idle_ms = 1000.0 * test->limits.idle_seconds;
    const ty_caller *silent = ty_call_from(test, "home"),
                    *waiting = ty_make_room(test, TEST_LIVE_ROOM);
    ty_caller *gone = ty_make_room(test, TEST_LIVE_ROOM);
    ty_hang_up(test, gone);
    ty_pass(test, idle_ms - 2000);
    assert_string_equal(last_code(test, silent), "silent");
    assert_int_equal(ty_rooms_count(test->rooms).rooms, 2);
    ty_pass(test, 4000);
    assert_int_equal(ty_rooms_count(test->rooms).rooms, 1);
    assert_null(ty_test_journal(test, gone->room));
    ty_pass(test, 7 * idle_ms);
    assert_string_equal(last_code(test, waiting), "expired");
    assert_int_equal(ty_rooms_count(test->rooms).rooms, 0);
}
