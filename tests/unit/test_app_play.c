/* Playing at one screen: keys, clocks, advice, campaigns and outside bots. */
#include <stdio.h>

#include "app/app_state.h"
#include "app/screens/play/session.h"
#include "support/fake_platform.h"
#include "support/testing.h"
#include "tileyard/registry.h"

/* Six steps right win it. */
#define CORRIDOR_KEYS "game: maze\nname: Corridor\nitems: 2,1 3,1 4,1\nmap:\n"
#define CORRIDOR CORRIDOR_KEYS "#########\n#S.....GE\n#.#######\n#########\n"
#define WINNING_KEYS ">>>>>>>"
#define YARD                                                                                       \
    "game: ctf\nname: Yard\nfood_min: 0\nfood_max: 0\nred_spawns: 0,1\nblue_spawns: 8,1\n"         \
    "red_flag: 2,0\nblue_flag: 6,0\nmap:\nr.......b\nr.......b\nr.......b\n"
#define ERRAND                                                                                     \
    "game: botmod\nname: Errand\npower: 5\nrobot: 0,0\nbase: 3,0\npeople: 1,0\nmap:\nGGGG\nRRRR\n"

static const char *line_of(const ty_fake *fake, int step) {
    static char line[TY_NAME_SIZE];
    ty_turn turn;
    ty_text text = {0};
    ty_match_turn(ty_fake_session(fake)->match, step - 1, &turn);
    ty_turn_format(ty_fake_session(fake)->level, &turn, &text);
    snprintf(line, sizeof line, "%s", ty_text_string(&text));
    ty_text_free(&text);
    return line;
}

WINDOW_TEST(keys_that_come_faster_than_frames_all_count) {
    ty_fake_play(fake, "maze", CORRIDOR);
    assert_true(fake->square);
    for (const char *key = WINNING_KEYS; *key; key++)
        ty_app_input(fake->app, &(ty_input){TY_INPUT_KEY_DOWN, TY_KEY_RIGHT}, fake->now_ms);
    ty_fake_wait_for(fake, "result");
    assert_string_equal(fake->title, "You won! - MacGyver's Escape - Tileyard");
    ty_fake_expect(fake, "3 of 3 stars");
    ty_fake_click(fake, "Menu");
    assert_false(fake->square);
}

WINDOW_TEST(a_held_key_repeats_until_it_is_let_go) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, TY_KEY_RIGHT});
    ty_fake_wait(fake, 150);
    assert_int_equal(ty_fake_step(fake), 1);
    ty_fake_wait(fake, 200);
    assert_int_equal(ty_fake_step(fake), 3);
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_UP, TY_KEY_RIGHT});
    ty_fake_wait(fake, 1000);
    assert_int_equal(ty_fake_step(fake), 3);
}

WINDOW_TEST(a_refused_move_says_why_and_costs_nothing) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, "^");
    assert_int_equal(ty_fake_step(fake), 0);
    assert_non_null(strstr(
        ty_scene_string(fake->scene, ty_region_with(fake->scene, TY_APP_IDS)->label), "wall"));
    ty_fake_keys(fake, ">");
    assert_null(ty_region_with(fake->scene, TY_APP_IDS));
}

WINDOW_TEST(undo_redo_and_restart_move_through_the_game) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>>uu");
    assert_int_equal(ty_fake_step(fake), 1);
    ty_fake_keys(fake, "yr");
    assert_int_equal(ty_fake_step(fake), 0);
    ty_fake_keys(fake, "yyyy");
    assert_int_equal(ty_fake_step(fake), 3);
    ty_fake_expect(fake, "Nothing to redo");
}

WINDOW_TEST(stars_measure_each_win_against_the_optimum) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, "v^" WINNING_KEYS);
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "That took 9 moves; the best possible is 7.");
    ty_fake_expect(fake, "1 of 3 stars");
    ty_fake_keys(fake, "uuuuuuuuu" WINNING_KEYS);
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "3 of 3 stars");
    assert_int_equal(ty_stars_for(50, 40), 2);
    assert_int_equal(ty_stars_for(51, 40), 1);
}

WINDOW_TEST(a_hint_and_show_me_work_from_any_position) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, "vh");
    ty_fake_expect(fake, "Hint: up");
    ty_fake_keys(fake, "g");
    ty_fake_wait_for(fake, "result");
    assert_int_equal(ty_fake_step(fake), 9);
    ty_fake_expect(fake, "a win earns one star");
}

WINDOW_TEST(a_game_that_cannot_be_won_warns_until_it_is_undone) {
    ty_fake_play(fake, "botmod", ERRAND);
    ty_fake_wait(fake, 500);
    assert_null(ty_fake_find(fake, "no longer"));
    ty_fake_keys(fake, "v");
    ty_fake_wait(fake, 5000);
    ty_fake_expect(fake, "can no longer be won");
    ty_fake_keys(fake, "uu");
    ty_fake_wait(fake, 5000);
    assert_null(ty_fake_find(fake, "no longer"));
    assert_int_equal(ty_fake_step(fake), 1); /* the build stays made */
}

WINDOW_TEST(the_workshop_keeps_the_build_and_a_win_moves_up_a_level) {
    ty_fake_play(fake, "botmod", NULL);
    ty_fake_expect(fake, "Level 1 of");
    ty_fake_click(fake, "Modify the robot");
    ty_fake_click(fake, "Large");
    ty_fake_click(fake, "Done");
    ty_fake_play(fake, "botmod", NULL);
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_string_equal(line_of(fake, 1), "build wheels large");
    ty_fake_keys(fake, "g");
    ty_fake_wait_for(fake, "result");
    assert_string_equal(ty_fake_focused(fake), "Next level");
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_string_equal(ty_fake_screen(fake), "start menu");
    ty_fake_expect(fake, "Level 2 of");
    ty_fake_click(fake, "Levels");
    ty_fake_click(fake, "3. ");
    ty_fake_expect(fake, "Win level 2 first");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    ty_fake_click(fake, "Exit");
    assert_int_equal(fake->requests[TY_REQUEST_QUIT], 1);
}

WINDOW_TEST(a_loss_returns_to_the_start_menu_at_the_same_level) {
    ty_fake_play(fake, "botmod", NULL);
    ty_fake_key(fake, TY_KEY_ENTER);
    while (!ty_fake_session(fake)->finished)
        ty_fake_keys(fake, "v^");
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "You lost");
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_expect(fake, "Level 1 of");
}

WINDOW_TEST(two_people_share_the_keyboard_and_rank_by_arrival) {
    fake->config.players[0] = fake->config.players[1] = "human";
    ty_fake_play(fake, "ctf", YARD);
    ty_fake_keys(fake, "a>");
    ty_fake_wait(fake, 300);
    assert_string_equal(line_of(fake, 1), "blue1 left; charge gun | red1 right; charge gun");
    ty_app_settings(fake->app)->assist = false;
    ty_fake_keys(fake, "^s");
    ty_fake_wait(fake, 240);
    assert_string_equal(line_of(fake, 2), "red1 up | blue1 down");
}

WINDOW_TEST(the_clock_waits_for_nobody_but_stops_for_a_pause) {
    ty_fake_play(fake, "ctf", NULL);
    ty_fake_wait(fake, 2100 + 10 * 300 + 10);
    assert_int_equal(ty_fake_step(fake), 10);
    ty_fake_keys(fake, "p");
    ty_fake_wait(fake, 5000);
    ty_fake_keys(fake, "p");
    assert_int_equal(ty_fake_step(fake), 10);
    ty_fake_wait(fake, 300);
    assert_int_equal(ty_fake_step(fake), 11);
}

TEST(a_small_terminal_keeps_the_board_and_the_keys_names_whole) {
    ty_fake *fake = ty_fake_new(80, 24);
    fake->config.players[0] = fake->config.players[3] = "human";
    ty_fake_play(fake, "ctf", NULL);
    ty_text screen = {0};
    ty_cells_write(fake->scene, &screen);
    const char *countdown = strstr(screen.data, "Get ready: 3");
    assert_true(countdown && countdown < strchr(screen.data, '\n'));
    assert_non_null(strstr(screen.data, "[L] Charge the gun"));
    assert_non_null(strstr(screen.data, "[F] Charge the gun"));
    ty_text_free(&screen);
    ty_fake_free(fake);
}

WINDOW_TEST(a_held_key_runs_every_tick_and_stops_with_its_release) {
    fake->config.players[0] = fake->config.players[1] = "human";
    ty_fake_play(fake, "ctf", YARD);
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, TY_KEY_RIGHT});
    ty_fake_wait(fake, 3 * 300 + 200);
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_UP, TY_KEY_RIGHT});
    ty_fake_wait(fake, 300);
    for (int step = 1; step <= 4; step++)
        assert_int_equal(strstr(line_of(fake, step), "right") != NULL, step <= 3);
}

WINDOW_TEST(people_and_bots_take_turns_and_undo_passes_over_the_bots) {
    ty_fake_play(fake, "pipes", NULL);
    ty_fake_keys(fake, "h");
    ty_fake_expect(fake, "Hint: ");
    ty_fake_click(fake, "End the turn");
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_expect(fake, "Not your turn");
    ty_fake_wait(fake, 10000);
    const int step = ty_fake_step(fake);
    assert_true(step >= ty_fake_session(fake)->level->seat_count);
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_int_equal(ty_fake_step(fake), step + 1);
    ty_fake_keys(fake, "uu");
    ty_fake_wait(fake, 2000);
    assert_int_equal(ty_fake_step(fake), 0);
    ty_fake_keys(fake, "y");
    assert_int_equal(ty_fake_step(fake), step);
}

WINDOW_TEST(the_bots_play_again_after_the_end_is_undone) {
    ty_text level = {0};
    ty_level *brief = ty_shipped_load(ty_find_game("pipes", NULL), NULL,
                                      (const char *const[]){"rounds=1", NULL}, NULL);
    ty_level_write(brief, false, &level);
    ty_fake_play(fake, "pipes", level.data);
    for (int i = 0; i < 2; i++) {
        ty_fake_click(fake, "End the turn");
        ty_fake_wait_for(fake, "result");
        ty_fake_keys(fake, "u");
        assert_int_equal(ty_fake_step(fake), 0);
    }
    ty_level_free(brief);
    ty_text_free(&level);
}

WINDOW_TEST(a_tutorial_moves_on_as_each_lesson_is_done) {
    ty_fake_start(fake);
    ty_fake_click(fake, "MacGyver");
    ty_fake_click(fake, "Tutorial");
    ty_fake_expect(fake, "Walk with Up, Down, Left and Right");
    ty_fake_keys(fake, ">>>");
    ty_fake_expect(fake, "2/");
    ty_fake_keys(fake, ">>");
    for (int levels = 0; levels < 2; levels++) {
        ty_fake_wait(fake, 20000);
        ty_fake_keys(fake, "g");
    }
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "Tutorial complete");
    assert_null(ty_fake_read(fake, "data:saves"));
    ty_fake_click(fake, "Menu");
    ty_fake_expect(fake, "Tutorial, done");
}

WINDOW_TEST(an_endless_run_goes_on_to_a_new_level) {
    ty_fake_start(fake);
    for (int i = 0; i < 2; i++) {
        ty_fake_click(fake, ty_game_at(i)->title);
        ty_fake_click(fake, "Endless");
        if (ty_view_of(ty_game_at(i))->workshop)
            ty_fake_click(fake, "Play");
        const uint64_t seed = ty_fake_session(fake)->plan.seed;
        ty_fake_keys(fake, "g");
        ty_fake_wait_for(fake, "result");
        ty_fake_click(fake, "Next round");
        ty_fake_expect(fake, "Endless, round 2");
        if (ty_view_of(ty_game_at(i))->workshop)
            ty_fake_click(fake, "Play");
        assert_true(ty_fake_session(fake)->plan.seed != seed);
        ty_fake_start(fake);
    }
}

WINDOW_TEST(a_challenge_code_gives_a_friend_the_same_game) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Capture");
    ty_fake_click(fake, "Set up");
    ty_fake_keys(fake, "<");
    ty_fake_focus(fake, "Lives");
    ty_fake_keys(fake, "7");
    ty_fake_click(fake, "Start");
    const uint64_t hash =
        ty_state_hash(ty_fake_session(fake)->level, ty_match_state(ty_fake_session(fake)->match));
    ty_fake_key(fake, TY_KEY_ESCAPE);
    ty_fake_click(fake, "Challenge");
    assert_in_range(strlen(fake->clipboard), 10, 24);
    for (char *letter = fake->clipboard; *letter; letter++)
        *letter = (char)(*letter == '0' ? 'o' : *letter >= 'A' ? *letter - 'A' + 'a' : *letter);
    fake->config.entropy++;
    ty_fake_start(fake);
    ty_fake_click(fake, "Challenge");
    ty_fake_type(fake, fake->clipboard);
    ty_fake_keys(fake, "zz\r");
    ty_fake_expect(fake, "slip");
    ty_fake_keys(fake, "\b\b\r");
    assert_int_equal(ty_level_option(ty_fake_session(fake)->level, "lives", 0), 7);
    assert_true(hash == ty_state_hash(ty_fake_session(fake)->level,
                                      ty_match_state(ty_fake_session(fake)->match)));
}

WINDOW_TEST(every_shipped_level_has_a_code_of_its_own) {
    static ty_plan plan, read;
    ty_shipped_level shipped;
    for (int i = 0; ty_game_at(i); i++) {
        for (int j = -1; j < 0 || ty_shipped_at(ty_game_at(i), j, &shipped); j++) {
            char code[TY_CODE_SIZE];
            plan = (ty_plan){ty_game_at(i), .seed = UINT64_MAX - (uint64_t)j, .difficulty = j < 0};
            snprintf(plan.level_name, sizeof plan.level_name, "%s", j < 0 ? "" : shipped.name);
            assert_true(ty_challenge_write(&plan, NULL, code));
            assert_true(ty_challenge_read(code, &read, NULL));
            assert_ptr_equal(read.game, plan.game);
            assert_string_equal(read.level_name, plan.level_name);
            assert_true(read.seed == plan.seed);
        }
    }
}

WINDOW_TEST(a_changed_file_reloads_and_a_broken_one_is_reported) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">");
    ty_fake_write(fake, "file:test.level", "; only a comment\n" CORRIDOR);
    ty_fake_write(fake, "file:test.level", CORRIDOR_KEYS "#S.?");
    ty_fake_expect(fake, "test.level:5");
    assert_int_equal(ty_fake_step(fake), 1);
    ty_fake_write(fake, "file:test.level", CORRIDOR_KEYS "##########\n#S......GE\n##########\n");
    assert_int_equal(ty_fake_session(fake)->level->map.width, 10);
    assert_int_equal(ty_fake_step(fake), 0);
}

WINDOW_TEST(a_foreign_grid_reloads_with_its_legend) {
    fake->config.legend = "wall=.,floor=#,start=7,guard=8";
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_write(fake, "file:test.level", "...........\n.7#######8.\n...........\n");
    assert_int_equal(ty_fake_session(fake)->level->map.width, 11);
    ty_fake_keys(fake, ">");
    assert_int_equal(ty_fake_step(fake), 1);
}

WINDOW_TEST(a_tap_is_one_step_however_long_it_takes_to_save) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_app_input(fake->app, &(ty_input){TY_INPUT_KEY_DOWN, TY_KEY_RIGHT}, fake->now_ms);
    fake->now_ms += 1000;
    ty_app_advance(fake->app, fake->now_ms);
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_UP, TY_KEY_RIGHT});
    assert_int_equal(ty_fake_step(fake), 1);
}

WINDOW_TEST(a_dropped_file_opens_or_says_what_is_wrong) {
    ty_fake_start(fake);
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = "file:/a/b.level",
                                   .data = ty_span_of("game: maze\nspeed: 3\n")});
    ty_fake_expect(fake, "b.level:2");
    ty_fake_input(
        fake, (ty_input){TY_INPUT_OPEN, .name = "file:/a/b.level", .data = ty_span_of(CORRIDOR)});
    assert_string_equal(ty_fake_session(fake)->level->name, "Corridor");
    assert_string_equal(fake->watched, "file:/a/b.level");
}

WINDOW_TEST(a_users_level_replaces_a_shipped_one_or_joins_the_list) {
    ty_fake_write(fake, "data:levels/maze/cellar.level", CORRIDOR);
    ty_fake_write(fake, "data:levels/errand.level", ERRAND);
    ty_fake_start(fake);
    ty_fake_click(fake, "MacGyver");
    ty_fake_click(fake, "Levels");
    assert_null(ty_fake_find(fake, "Errand"));
    ty_fake_click(fake, "1. Corridor (yours)");
    assert_int_equal(ty_fake_session(fake)->level->map.width, 9);
    ty_fake_start(fake);
    ty_fake_click(fake, "BotMod");
    ty_fake_click(fake, "Levels");
    ty_fake_click(fake, "Errand");
    ty_fake_click(fake, "Play");
    assert_string_equal(fake->watched, "data:levels/errand.level");
}

static void say(ty_fake *fake, ty_input_kind kind, const char *line) {
    ty_fake_input(fake, (ty_input){kind, .id = fake->bot_id, .data = ty_span_of(line)});
}

WINDOW_TEST(an_outside_bot_plays_and_its_notes_reach_the_viewer) {
    fake->config.players[0] = "bots/mine.py";
    ty_fake_play(fake, "maze", CORRIDOR);
    assert_non_null(strstr(fake->sent.data, "\"type\":\"start\""));
    say(fake, TY_INPUT_ANSWER, "{\"type\":\"ready\"}");
    say(fake, TY_INPUT_MESSAGE, "{\"step\":0,\"actions\":{\"player\":\"up\"}}");
    ty_fake_expect(fake, "wall");
    for (int step = 0; step < (int)strlen(WINNING_KEYS); step++) {
        char line[TY_NAME_SIZE];
        snprintf(line, sizeof line,
                 "{\"step\":%d,\"actions\":{\"player\":\"right\"},\"note\":\"plan "
                 "%d\",\"marks\":[{\"at\":[8,1]}]}",
                 step, step);
        say(fake, TY_INPUT_MESSAGE, line);
        ty_fake_wait(fake, 200);
    }
    assert_non_null(strstr(fake->sent.data, "\"type\":\"end\""));
    assert_int_equal(fake->bot_id, 0);
    ty_fake_wait_for(fake, "result");
    ty_fake_click(fake, "Watch replay");
    ty_fake_keys(fake, ">>><");
    ty_fake_expect(fake, "Player: plan 2");
    ty_fake_expect(fake, "Step 2 of 7");
}

WINDOW_TEST(an_outside_bot_that_crashes_or_stays_silent_forfeits) {
    fake->config.players[1] = "mine.py";
    ty_fake_play(fake, "ctf", YARD);
    say(fake, TY_INPUT_ANSWER, "{\"type\":\"ready\"}");
    say(fake, TY_INPUT_ENDED, "line 1\nNameError");
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "You won!");
    ty_fake_expect(fake, "mine.py stopped: line 1 NameError");
    fake->config.players[0] = "mine.py";
    ty_fake_play(fake, "maze", CORRIDOR);
    say(fake, TY_INPUT_ANSWER, "{\"type\":\"ready\"}");
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "no answer in time");
}

WINDOW_TEST(the_viewer_plays_scrubs_and_jumps_to_events) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, "v^" WINNING_KEYS);
    ty_fake_start(fake);
    ty_fake_click(fake, "Replays");
    ty_fake_click(fake, "1. MacGyver's Escape: Corridor, won");
    ty_fake_wait(fake, 5000);
    ty_fake_expect(fake, "Step 9 of 9");
    ty_fake_key(fake, TY_KEY_HOME);
    ty_fake_key(fake, TY_KEY_PAGE_DOWN);
    ty_fake_expect(fake, "Step 3 of 9"); /* the first item */
    ty_fake_click(fake, "Step 3");
    ty_fake_expect(fake, "Step 9 of 9");
    ty_fake_click(fake, "Save a copy");
    assert_int_equal(fake->requests[TY_REQUEST_DOWNLOAD], 1);
}

WINDOW_TEST(a_live_game_never_crosses_a_slow_bots_what_if_with_the_next_step) {
    fake->config.players[0] = "mine.py";
    ty_fake_play(fake, "ctf", NULL);
    say(fake, TY_INPUT_MESSAGE, "{\"type\":\"ready\"}");
    while (!strstr(ty_text_string(&fake->sent), "\"step\":0"))
        ty_fake_wait(fake, 50);
    ty_fake_wait(fake, 900);
    assert_non_null(strstr(fake->sent.data, "\"step\":0"));
    say(fake, TY_INPUT_MESSAGE, "{\"type\":\"what-if\",\"lines\":[\"wait\"]}");
    assert_non_null(
        strstr(fake->sent.data, "\"would\",\"error\":null,\"game\":\"ctf\",\"step\":1,"));
    say(fake, TY_INPUT_MESSAGE, "{\"step\":0,\"actions\":{}}");
    ty_fake_wait(fake, 1);
    assert_non_null(strstr(fake->sent.data, "\"type\":\"step\""));
    assert_null(strstr(fake->sent.data, "\"step\":0"));
}
