/* Judging a bot's lines, and the hash behind its seed. */
#include <stdlib.h>

#include "base/sha256.h"
#include "support/testing.h"
#include "tileyard/protocol.h"
#include "tileyard/registry.h"

typedef struct hearing {
    ty_level *level;
    ty_state *state;
    ty_seats seats;
    ty_reply reply;
    ty_text note;
} hearing;

static hearing open_hearing(const char *game, const char *level_name) {
    hearing judge = {.level = ty_shipped_load(ty_find_game(game, NULL), level_name, NULL, NULL)};
    judge.state = ty_state_new(judge.level, 1);
    judge.seats = ty_level_team_seats(judge.level, 0);
    return judge;
}

static ty_reply_kind hear(hearing *judge, const char *line) {
    ty_text_clear(&judge->note);
    ty_protocol_read(judge->level, judge->state, judge->seats, ty_span_of(line), &judge->reply,
                     &judge->note);
    return judge->reply.kind;
}

static void close_hearing(hearing *judge) {
    ty_text_free(&judge->note);
    free(judge->state);
    ty_level_free(judge->level);
}

TEST(each_kind_of_line_is_told_apart) {
    static const struct {
        const char *line;
        ty_reply_kind kind;
    } cases[] = {
        {"", TY_REPLY_LOG},
        {"thinking", TY_REPLY_LOG},
        {"[1,2]", TY_REPLY_LOG},
        {"{\"plan\":1}", TY_REPLY_LOG},
        {"{'step': 5}", TY_REPLY_LOG},
        {"{\"type\":\"step\",\"game\":\"ctf\",\"step\":5}", TY_REPLY_LOG},
        {" {\"type\": \"ready\"}\r", TY_REPLY_READY},
        {"{\"step\":4,\"actions\":7}", TY_REPLY_STALE},
        {"{\"step\":5,\"actions\":{}}", TY_REPLY_ACTIONS},
        {"{\"step\":5,\"actions\":{\"red1\":\"charge gun; down\"},\"extra\":1}", TY_REPLY_ACTIONS},
        {"{\"step\":6,\"actions\":{}}", TY_REPLY_MALFORMED},
        {"{\"step\":\"5\",\"actions\":{}}", TY_REPLY_MALFORMED},
        {"{\"type\":\"move\"}", TY_REPLY_MALFORMED},
        {"{\"step\":5,\"actions\":[]}", TY_REPLY_MALFORMED},
        {"{\"step\":5,\"actions\":{\"red1\":[\"down\"]}}", TY_REPLY_MALFORMED},
        {"{\"step\":5,\"actions\":{\"red1\":\"up\"}}", TY_REPLY_ILLEGAL},
        {"{\"step\":5,\"actions\":{\"red1\":\"down; down\"}}", TY_REPLY_ILLEGAL},
        {"{\"step\":5,\"actions\":{\"blue1\":\"wait\"}}", TY_REPLY_ILLEGAL},
    };
    hearing judge = open_hearing("ctf", "classic");
    judge.state->step = 5;
    for (int i = 0; i < TY_COUNT(cases); i++) {
        if (hear(&judge, cases[i].line) != cases[i].kind)
            fail_msg("%s was taken for kind %d", cases[i].line, judge.reply.kind);
        assert_int_equal(judge.reply.reason[0] != '\0', cases[i].kind >= TY_REPLY_MALFORMED);
    }
    close_hearing(&judge);
}

TEST(a_seat_without_a_legal_answer_waits_but_not_in_a_solo_game) {
    static const char *const games[] = {"ctf", "pipes", "maze"};
    for (int i = 0; i < TY_COUNT(games); i++) {
        hearing judge = open_hearing(games[i], NULL);
        ty_turn turn = {0};
        const bool waits = ty_protocol_orders(judge.level, judge.state, judge.seats, NULL, &turn);
        assert_int_equal(waits, !ty_is_solo(judge.level->game));
        assert_int_equal(ty_turn_check(judge.level, judge.state, &turn, NULL), waits);
        assert_int_equal(hear(&judge, "{\"step\":0,\"actions\":{}}") == TY_REPLY_ACTIONS,
                         judge.level->game->simultaneous);
        close_hearing(&judge);
    }
}

TEST(only_sound_marks_are_kept_and_only_so_many) {
    hearing judge = open_hearing("ctf", NULL);
    hear(&judge, "{\"step\":0,\"actions\":{},\"note\":3,\"marks\":[{\"to\":[1,1]},null,"
                 "{\"at\":\"red1\",\"to\":[2,3],\"text\":\"go\",\"color\":\"#00FF00\",\"x\":1},"
                 "{\"at\":[0,0],\"colour\":\"red\"}]}");
    assert_string_equal(ty_text_string(&judge.note),
                        "{\"marks\":[{\"at\":\"red1\",\"to\":[2,3],\"text\":\"go\","
                        "\"colour\":\"#00FF00\"},{\"at\":[0,0]}]}");
    ty_text line = {0};
    ty_text_add(&line, "{\"step\":0,\"actions\":{},\"note\":\"");
    for (int i = 0; i < 5000; i++)
        ty_text_add(&line, "\\u0001");
    ty_text_add(&line, "\",\"marks\":[");
    for (int i = 0; i < 5000; i++)
        ty_text_add(&line, "{\"at\":[1,1]},");
    ty_text_add(&line, "0]}");
    assert_int_equal(hear(&judge, ty_text_string(&line)), TY_REPLY_ACTIONS);
    assert_in_range(judge.note.length, TY_MAX_NOTE_BYTES / 2, TY_MAX_NOTE_BYTES);
    ty_json *parsed = ty_json_parse(judge.note.data, judge.note.length, NULL);
    assert_non_null(parsed);
    ty_json_free(parsed);
    ty_text_free(&line);
    close_hearing(&judge);
}

TEST(sha256_gives_the_standards_examples) {
    static const char *const examples[][2] = {
        {"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
        {"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
         "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"}};
    for (int i = 0; i < TY_COUNT(examples); i++) {
        ty_sha256 hash = ty_sha256_start();
        char digest[TY_DIGEST_SIZE];
        ty_sha256_add(&hash, examples[i][0], strlen(examples[i][0]));
        ty_sha256_finish(&hash, digest);
        assert_string_equal(digest, examples[i][1]);
    }
}
