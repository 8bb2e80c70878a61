#include "games/botmod/botmod.h"
#include "support/scripted_game.h"

#include <stdio.h>

static const char line_of_four[] = "base: 5,0\npeople: 1,0 2,0 3,0 4,0\nmap:\nGGGGGG\n";

GAME_TEST(the_first_step_is_a_free_build_and_only_the_first) {
    start_game("botmod", "classic", "");
    assert_seen("traction", "null");
    assert_seen("bay", "null");
    assert_seen("people", "[[2,0],[7,2],[4,6],[9,6]]");
    assert_refused("right", "build the robot first");
    assert_refused("build wheels", "needs a traction and a bay");
    assert_refused("build wings small", "unknown traction");
    assert_refused("build skis huge", "unknown bay");
    assert_refused("up up", "unknown action");
    play("build skis medium");
    assert_seen("traction", "'skis'");
    assert_seen("bay", "'medium'");
    assert_seen("power", "150");
    assert_refused("build wheels small", "already built");
}

GAME_TEST(a_move_off_the_grid_is_illegal) {
    start_game("botmod", "classic", "");
    play("build wheels small");
    assert_seen("legal", "{'player':[['down','right']]}");
    assert_refused("up", "off the grid");
}

GAME_TEST(a_move_costs_the_terrain_entered_plus_the_bay) {
    static const int prices[3][3] = {{1, 2, 3}, {3, 3, 3}, {3, 3, 1}};
    for (int traction = 0; traction < 3; traction++) {
        for (int bay = 0; bay < 3; bay++) {
            char build[64];
            start_game("botmod", "base: 5,0\npeople: 4,0\nmap:\nIGRIGG\n", "");
            snprintf(build, sizeof build, "build %s %s", ty_botmod_traction_names[traction],
                     ty_botmod_bay_names[bay]);
            play(build);
            for (int terrain = 0; terrain < 3; terrain++) {
                const int before = botmod_state_of(game_state())->power;
                play("right");
                assert_int_equal(before - botmod_state_of(game_state())->power,
                                 prices[traction][terrain] + bay);
            }
        }
    }
}

GAME_TEST(the_known_values_on_the_classic_level) {
    start_game("botmod", "classic", "");
    play("build wheels large\nright");
    assert_seen("power", "147");
    play("right");
    assert_seen("power", "142");
    assert_seen("passengers", "1");
    play("down");
    assert_seen("power", "138");
    play("right");
    assert_seen("power", "133");
}

GAME_TEST(people_are_picked_up_while_seats_are_free_and_the_rest_stay) {
    static const char *const builds[] = {"build wheels small", "build wheels medium",
                                         "build wheels large"};
    static const char *const left[] = {"[[2,0],[3,0],[4,0]]", "[[3,0],[4,0]]", "[[4,0]]"};
    static const char *const counts[] = {"1", "2", "3"};
    for (int bay = 0; bay < 3; bay++) {
        start_game("botmod", line_of_four, "");
        play(builds[bay]);
        play_times(4, "right");
        assert_int_equal(events_of(BOTMOD_NO_SEAT), 1);
        assert_seen("people", left[bay]);
        assert_seen("passengers", counts[bay]);
        play("right");
        assert_seen("passengers", "0");
        assert_seen("rescued", counts[bay]);
    }
}

GAME_TEST(it_is_won_when_the_last_person_is_unloaded) {
    start_game("botmod", line_of_four, "");
    play("build wheels large");
    play_times(5, "right");
    play("left");
    assert_seen("result", "null");
    play("right");
    assert_seen("result", "'won'");
}

GAME_TEST(running_out_on_the_winning_move_is_a_win) {
    static const char pair[] = "base: 2,0\npeople: 1,0\nmap:\nGGI\n";
    start_game("botmod", pair, "power=2");
    play("build wheels small\nright\nright");
    assert_seen("power", "0");
    assert_seen("result", "'won'");
    start_game("botmod", pair, "power=1");
    play("build wheels small\nright");
    assert_seen("passengers", "1");
    assert_seen("result", "'lost'");
    assert_int_equal(events_of(BOTMOD_DRAINED), 1);
}

GAME_TEST(a_level_may_set_its_own_prices) {
    start_game("botmod", "classic", "tracks_grass=1 large_bay=0");
    play("build tracks large\nright");
    assert_seen("power", "149");
}

GAME_TEST(people_need_squares_of_their_own) {
    assert_bad_level("botmod", line_of_four, "people=5,0", 0, "on the base");
    assert_bad_level("botmod", line_of_four, "people=0,0", 0, "on the robot");
    assert_bad_level("botmod", line_of_four, "people=1,0+1,0", 0, "listed twice");
    assert_bad_level("botmod", line_of_four, "robot=6,0", 0, "off the map");
    assert_bad_level("botmod", "people: 1,0\nmap:\nGG\n", "", 2, "\"base\" is missing");
    assert_bad_level("botmod", "base: 1,0\nmap:\nGG\n", "", 2, "\"people\" is missing");
}

GAME_TEST(thirty_two_people_fit_and_thirty_three_do_not) {
    ty_text text = {0};
    ty_text_add(&text, "base: 0,0\nmap:\nGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGGG\npeople:");
    for (int x = 1; x <= 32; x++)
        ty_text_printf(&text, " %d,0", x);
    start_game("botmod", text.data, "");
    for (int person = 0; person < 32; person++)
        assert_true(botmod_state_of(game_state())->waiting[person]);
    ty_text_add(&text, " 33,0");
    assert_bad_level("botmod", text.data, "", 4, "the limit is 32");
    ty_text_free(&text);
}

GAME_TEST(an_unknown_action_gets_advice) {
    start_game("botmod", "classic", "");
    assert_refused("biuld wheels small", "did you mean \"build\"");
}
