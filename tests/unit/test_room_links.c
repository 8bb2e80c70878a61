/* Room links, the Origin check, and the tokens that a computer keeps. */
#include <stdio.h>

#include "app/room/tokens.h"
#include "net/origin.h"
#include "support/testing.h"

#define ROOM "0123456789abcdefghjk"
#define TOKEN "zzzzzzzzzzyyyyyyyyyy"

TEST(a_link_leads_to_its_socket_however_it_was_typed) {
    static const char *const cases[][3] = {
        {"http://10.0.0.5:8642/rooms/" ROOM, "ws://10.0.0.5:8642/socket", ROOM},
        {" HTTPS://games.test/play/rooms/" ROOM "/?x=1#y\n", "wss://games.test/play/socket", ROOM},
        {"localhost:8642", "ws://localhost:8642/socket", ""},
        {"http://[::1]:80/rooms/", "ws://[::1]:80/socket", ""},
        {"https://games.test/play/", "wss://games.test/play/socket", ""},
        {"ws://host/socket", "ws://host/socket", ""}};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        ty_room_link link;
        ty_text socket = {0};
        assert_true(ty_link_parse(cases[i][0], &link, NULL));
        ty_link_write_socket(&link, &socket);
        assert_string_equal(socket.data, cases[i][1]);
        assert_string_equal(link.room, cases[i][2]);
        ty_text_free(&socket);
    }
}

TEST(what_is_not_a_link_is_refused) {
    static const char *const cases[] = {"",
                                        "  ",
                                        "http://",
                                        "nonsense",
                                        "ftp://host",
                                        "http://host:0",
                                        "http://host:99999",
                                        "http://a b",
                                        "http://host/\r\nX: y",
                                        "http://me@host",
                                        "http://[::1",
                                        "http://host/rooms/short"};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        ty_room_link link;
        ty_error error;
        if (ty_link_parse(cases[i], &link, &error))
            fail_msg("took \"%s\"", cases[i]);
        assert_int_equal(error.kind, TY_BAD_INPUT);
    }
}

TEST(only_the_servers_own_pages_and_programs_may_connect) {
    const ty_origin_rules rules = {"desk", (const char *const[]){"https://games.test/play", NULL}};
    static const struct {
        const char *origin, *host;
        bool allowed;
    } cases[] = {{NULL, "anything", true},
                 {"http://127.0.0.1:8642", "127.0.0.1:8642", true},
                 {"http://localhost:8642", "localhost:8642", true},
                 {"http://DESK.local:8642", "desk.local:8642", true},
                 {"https://games.test", "127.0.0.1:8642", true},
                 {"http://games.test", "127.0.0.1:8642", false},
                 {"https://games.test.other.test", "127.0.0.1:8642", false},
                 {"http://127.0.0.1:9000", "127.0.0.1:8642", false},
                 {"http://other.test:8642", "other.test:8642", false},
                 {"http://127.0.0.1:8642", NULL, false},
                 {"null", "null", false},
                 {"file://", "127.0.0.1:8642", false},
                 {"", "127.0.0.1:8642", false}};
    for (int i = 0; i < TY_COUNT(cases); i++)
        if (ty_origin_allowed(&rules, cases[i].origin, cases[i].host) != cases[i].allowed)
            fail_msg("case %d", i);
}

TEST(tokens_keep_the_latest_rooms_that_were_not_left) {
    static ty_room_tokens tokens, again;
    ty_room_link link;
    ty_text file = {0}, compact = {0};
    assert_true(ty_link_parse("http://host/rooms/" ROOM, &link, NULL));
    for (int i = 0; i < 2 * TY_MAX_TOKENS; i++) {
        char token[TY_TOKEN_SIZE];
        snprintf(token, sizeof token, "%020d", i);
        ty_room_tokens_note_entry(&link, token, &file);
    }
    ty_room_tokens_note_entry(&link, TOKEN, &file);
    ty_room_tokens_note_exit(TOKEN, &file);
    ty_text_add(&file, "nonsense\r\nentered: torn");
    ty_room_tokens_read(&tokens, ty_span_of(file.data));
    ty_room_tokens_write(&tokens, &compact);
    ty_room_tokens_read(&again, ty_span_of(compact.data));
    assert_int_equal(again.count, TY_MAX_TOKENS - 1);
    assert_string_equal(again.items[again.count - 1].token, "00000000000000000063");
    assert_string_equal(again.items[0].link.room, ROOM);
    ty_text_free(&file);
    ty_text_free(&compact);
}

TEST(tokens_of_a_newer_format_are_left_alone) {
    static ty_room_tokens tokens;
    ty_room_tokens_read(&tokens,
                        ty_span_of("format: 2\nentered: " TOKEN " http://host/rooms/" ROOM));
    assert_true(tokens.newer);
    assert_int_equal(tokens.count, 0);
}
