/* Level files in general, a match's history, and replays. */
#include "support/scripted_game.h"

static const char strip[] = "base: 3,0\npeople: 1,0\nmap:\nGGGG\nGGGG\n";

GAME_TEST(a_mistake_in_a_level_names_its_line_and_the_remedy) {
    assert_bad_level("botmod", "; x\n\npowr: 3\n", "", 3, "did you mean \"power\"");
    assert_bad_level("botmod", "power: 3\nPower = 4\n", "", 2, "repeated");
    assert_bad_level("botmod", "power: lots\n", "", 1, "whole number from 1");
    assert_bad_level("ctf", "chain_mines: maybe\n", "", 1, "on or off");
    assert_bad_level("botmod", "map:\nGG\nGGG\nGGG\n", "", 2, "too short");
    assert_bad_level("botmod", "map:\nGG\nGX\n", "", 3, "\"X\" at 1,1; use G grass");
    assert_bad_level("botmod", "power: 3\nmpa:\nGG\n", "", 2, "did you mean \"map\"");
    assert_bad_level("botmod", "power: 3\nGG\n", "", 2, "above a map's rows");
    assert_bad_level("botmod", "power: 3\n", "", 1, "map is missing");
    assert_bad_level("botmod", "map:\nGG\nmap:\n", "", 3, "repeated");
    assert_bad_level("botmod", "wings: 2\nformat: 2\n", "", 2, "newer one");
    assert_bad_level("botmod", "game: maze\n", "", 1, "not for botmod");
    assert_bad_level("pipes", "map:\nGG\n", "", 1, "has no map");
    assert_bad_level("botmod", strip, "power", 0, "KEY=VALUE");
}

static void check_size_limit(const char *game, const char *keys, const char *corner, char fill,
                             int side) {
    for (int extra = 0; extra <= 1; extra++) {
        ty_text text = {0};
        ty_grid map;
        assert_true(ty_grid_init(&map, side + extra, side, fill));
        memcpy(map.tiles, corner, strlen(corner));
        ty_write_map(&text, &map);
        ty_text_add(&text, keys);
        if (extra)
            assert_bad_level(game, text.data, "", side == TY_MAX_SIDE ? 2 : 1, "the limit is");
        else
            start_game(game, text.data, "");
        ty_grid_free(&map);
        ty_text_free(&text);
    }
}

GAME_TEST(maps_load_up_to_the_stated_limits_and_no_further) {
    check_size_limit("maze", "", "S....G", '.', 1024);
    check_size_limit("botmod", "base: 1,1\npeople: 127,127\n", "", 'G', 128);
    check_size_limit("ctf",
                     "red_spawns: 0,0\nblue_spawns: 1,0\nred_flag: 5,5\nblue_flag: 127,127\n", "rb",
                     '.', 128);
}

static void play_at_random(ty_match *match, ty_rng *rng, uint64_t *hashes, int until) {
    const ty_level *level = ty_match_level(match);
    const ty_state *state = ty_match_state(match);
    while (state->step < until) {
        ty_turn turn;
        ty_turn_of(&turn, 0, ty_random_action(level, state, 0, rng).slots[0]);
        assert_true(ty_match_play(match, &turn, NULL, NULL));
        hashes[state->step] = ty_state_hash(level, state);
    }
}

GAME_TEST(any_position_can_be_gone_back_to_and_played_on_from) {
    enum { STEPS = 700 };
    start_game(
        "botmod",
        "base: 7,0\npeople: "
        "1,0\nmap:"
        "\nGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGG"
        "GGGGGGGGGGGGGGG\n",
        "power=99999 people=96,0");
    const ty_level *level = game_level();
    ty_match *match = ty_match_new(level, 1);
    ty_rng rng = ty_rng_seeded(1);
    uint64_t hashes[STEPS + 1] = {ty_state_hash(level, ty_match_state(match))};
    static ty_events events;
    for (int round = 0; round < 3; round++) {
        play_at_random(match, &rng, hashes, STEPS);
        for (int i = 0; i < 200; i++) {
            const int position = i < 4 ? 255 + i : ty_rng_below(&rng, STEPS + 1);
            ty_match_seek(match, position, &events);
            assert_int_equal(ty_state_hash(level, ty_match_state(match)), hashes[position]);
            assert_int_equal(events.count > 0, position > 0);
        }
        ty_match_seek(match, 100, NULL);
        assert_int_equal(ty_match_length(match), STEPS);
        play_at_random(match, &rng, hashes, 101);
        assert_int_equal(ty_match_length(match), 101);
    }
    ty_match_free(match);
}

/* Three steps with a note and a tag, appended one by one as a save is. */
static void write_save(ty_text *text, bool with_verdict) {
    static const char *const lines[] = {"build skis large", "right", "down"};
    start_game("botmod", strip, "");
    ty_match *match = ty_match_new(game_level(), 9);
    ty_match_set_player(match, 0, "Zoë\n#1");
    assert_true(ty_match_set_tag(match, "campaign", "3 of 12"));
    ty_replay_write(match, text);
    for (int i = 0; i < TY_COUNT(lines); i++) {
        ty_turn turn;
        assert_true(i != 1 || ty_match_add_note(match, 0, "{\"note\":\"go\"}"));
        assert_true(
            ty_turn_parse(game_level(), ty_match_state(match), ty_span_of(lines[i]), &turn, NULL));
        assert_true(ty_match_play(match, &turn, NULL, NULL));
        ty_replay_write_step(match, text);
    }
    if (with_verdict) {
        ty_match_set_verdict(match, TY_LOST, "too slow");
        ty_text_clear(text);
        ty_replay_write(match, text);
    }
    ty_match_free(match);
}

GAME_TEST(a_replay_keeps_players_notes_tags_and_the_verdict) {
    ty_text text = {0};
    write_save(&text, true);
    assert_true(ty_is_replay(text.data, text.length));
    assert_false(ty_is_replay(strip, strlen(strip)));
    ty_match *match = ty_replay_read(ty_find_game, text.data, text.length, NULL, NULL);
    assert_string_equal(ty_match_player(match, 0), "Zoë?#1");
    assert_string_equal(ty_match_tag(match, "campaign"), "3 of 12");
    assert_string_equal(ty_match_note(match, 1, 0), "{\"note\":\"go\"}");
    assert_null(ty_match_note(match, 2, 0));
    assert_int_equal(ty_match_result(match), TY_LOST);
    assert_string_equal(ty_match_verdict(match), "too slow");
    ty_match_seek(match, 2, NULL);
    assert_int_equal(ty_match_result(match), TY_PLAYING);
    ty_match_free(match);
    ty_text_free(&text);
}

GAME_TEST(a_save_cut_anywhere_loses_at_most_its_last_line) {
    ty_text text = {0};
    write_save(&text, false);
    const size_t heading = (size_t)(strstr(text.data, "step:") - text.data) - 1;
    int whole_steps = 0;
    for (size_t length = 0; length <= text.length; length++) {
        bool torn = false;
        ty_match *match = ty_replay_read(ty_find_game, text.data, length, &torn, NULL);
        assert_int_equal(match != NULL, length >= heading);
        whole_steps +=
            length > heading && text.data[length] == '\n' && text.data[length - 17] == '#';
        if (match) {
            assert_int_equal(ty_match_length(match), whole_steps);
            assert_true(!torn || text.data[length - 1] != '\n');
        }
        ty_match_free(match);
    }
    assert_int_equal(whole_steps, 3);
    ty_text_free(&text);
}

static void assert_spoilt_by(const char *old, const char *replacement, ty_error_kind kind,
                             const char *reason) {
    ty_text text = {0}, changed = {0};
    ty_error error = {0};
    write_save(&text, false);
    const char *at = strstr(text.data, old);
    ty_text_printf(&changed, "%.*s%s%s", (int)(at - text.data), text.data, replacement,
                   at + strlen(old));
    assert_null(ty_replay_read(ty_find_game, changed.data, changed.length, NULL, &error));
    assert_int_equal(error.kind, kind);
    assert_non_null(strstr(error.message, reason));
    assert_true(error.line > 0);
    ty_text_free(&text);
    ty_text_free(&changed);
}

GAME_TEST(a_changed_replay_fails_and_a_malformed_one_is_bad_input) {
    assert_spoilt_by("step: down", "step: left", TY_FAILED, "at step 3");
    assert_spoilt_by("step: down", "step: up", TY_FAILED, "illegal");
    assert_spoilt_by("seed: 9", "seed: 8", TY_FAILED, "at step 0");
    assert_spoilt_by("power: 150", "power: 151", TY_FAILED, "at step 0");
    assert_spoilt_by("format: 1", "format: 2", TY_BAD_INPUT, "newer one");
    assert_spoilt_by("rules: 1", "rules: 2", TY_BAD_INPUT, "newer one");
    assert_spoilt_by("game: botmod", "game: chess", TY_BAD_INPUT, "unknown game");
    assert_spoilt_by("level: GGGG", "level: GGGX", TY_BAD_INPUT, "unknown character");
    assert_spoilt_by("step: down", "stop: down", TY_BAD_INPUT, "did you mean");
    assert_spoilt_by("note: player", "note: nobody", TY_BAD_INPUT, "unknown seat");
}

GAME_TEST(the_referee_ends_a_solo_game_after_fifty_steps_a_square) {
    start_game("botmod", strip, "");
    assert_int_equal(ty_step_limit(game_level()), 400);
}
