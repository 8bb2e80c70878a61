/* Playing with fingers and the mouse, on a phone held either way. */
#include "support/fingers.h"
#include "support/testing.h"
#include "tileyard/easel.h"
#include "tileyard/registry.h"

enum { A_WALK_MS = 2000, TICK_MS = 300, LEFT = 1, RIGHT = 2, MOUSE = 0 };

static const char LOOP[] = "game: maze\nitems: 2,1 7,1 7,3\nmap:\n"
                           "#########\n#S......#\n#.##.##.#\n#...G...#\n####E####\n";
static const char LAKE[] = "game: botmod\npower: 9\nbase: 0,1\npeople: 4,0\nmap:\nGIIIG\nGGGGG\n";
static const char RANGE[] = "game: ctf\nlives: 50\ngun_range: 9\nfood_min: 0\nfood_max: 0\n"
                            "red_spawns: 0,0\nblue_spawns: 7,1\nred_flag: 1,2\nblue_flag: "
                            "1,0\nmap:\nr.......\n.......b\n........\n";
static const char OASIS[] =
    "game: pipes\nbreak_percent: 0\npipe_every: 0\n"
    "spring: S at 0,2\npump: A at 3,0 in sa out ac\npump: B at 3,4 in sb out ab\ncistern: C at "
    "6,2\n"
    "pipe: sa S A\npipe: sb S B\npipe: ab A B\npipe: ac A C\nplumbers: A S\nsaboteurs: S S\n";

static int on_a_phone(void **state, int width, int height) {
    ty_fake *fake = ty_fake_new(width, height);
    fake->config.touch = fake->config.in_browser = true;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        fake->config.players[seat] = "human";
    *state = fake;
    return 0;
}

static int upright(void **state) { return on_a_phone(state, 390, 810); }
static int sideways(void **state) { return on_a_phone(state, 844, 390); }

/* How many of the saved game's steps hold both of these. */
static int steps_with(const ty_fake *fake, const char *one, const char *other) {
    const char *save = ty_fake_read(fake, "data:saves/");
    ty_span rest = ty_span_of(save ? save : ""), line;
    int count = 0;
    while (ty_span_split(&rest, '\n', &line)) {
        char text[256];
        ty_span_copy(line, text, sizeof text);
        count += strncmp(text, "step:", 5) == 0 && strstr(text, one) && strstr(text, other);
    }
    return count;
}

static int steps(const ty_fake *fake) { return steps_with(fake, "", ""); }
static void tap_on(ty_fake *fake, const char *label) {
    ty_finger_tap(fake, ty_fake_middle(fake, label));
}

static void confirm(ty_fake *fake, const char *label) {
    tap_on(fake, label);
    ty_fake_wait(fake, A_WALK_MS);
}

static void double_tap(ty_fake *fake, int finger, ty_spot at) {
    for (int i = 0; i < 2; i++) {
        ty_finger_down(fake, finger, at);
        ty_finger_up(fake, finger, at);
        ty_fake_wait(fake, 150);
    }
    ty_fake_wait(fake, A_WALK_MS);
}

#define PHONE_TEST(name)                                                                           \
    TEST_FUNCTION(name, ty_fake *fake)                                                             \
    ADD_TEST(name##_upright, #name, run_##name, upright, ty_fake_tear_down)                        \
    ADD_TEST(name##_sideways, #name, run_##name, sideways, ty_fake_tear_down)                      \
    TEST_BODY(name, ty_fake *fake)

PHONE_TEST(a_swipe_is_one_step_however_long) {
    ty_fake_play(fake, "maze", LOOP);
    ty_finger_drag(fake, ty_fake_square(fake, 1, 3), ty_fake_square(fake, 8, 2));
    assert_int_equal(steps(fake), 1);
    assert_int_equal(steps_with(fake, "right", ""), 1);
}

PHONE_TEST(a_tap_shows_the_way_round_the_guard_and_a_second_walks_it) {
    ty_fake_play(fake, "maze", LOOP);
    ty_finger_tap(fake, ty_fake_square(fake, 3, 3));
    assert_true(ty_fake_shows(fake, "The guard catches you"));
    ty_finger_tap(fake, ty_fake_square(fake, 6, 3));
    assert_true(ty_fake_shows(fake, "9 moves. You find the needle."));
    assert_int_equal(steps(fake), 0);
    ty_finger_tap(fake, ty_fake_square(fake, 6, 3));
    ty_fake_wait(fake, A_WALK_MS);
    assert_int_equal(steps(fake), 9);
    assert_string_equal(ty_fake_screen(fake), "play");
}

PHONE_TEST(one_undo_takes_back_a_whole_walk_and_one_redo_brings_it_back) {
    ty_fake_play(fake, "maze", LOOP);
    ty_finger_drag(fake, ty_fake_square(fake, 1, 3), ty_fake_square(fake, 8, 3));
    ty_finger_tap(fake, ty_fake_square(fake, 6, 1));
    confirm(fake, "Go");
    ty_finger_tap(fake, ty_fake_square(fake, 7, 3));
    confirm(fake, "Go");
    tap_on(fake, "Undo");
    assert_int_equal(ty_fake_step(fake), 5);
    tap_on(fake, "Undo");
    assert_int_equal(ty_fake_step(fake), 1);
    ty_fake_keys(fake, "y");
    assert_int_equal(ty_fake_step(fake), 5);
    ty_fake_keys(fake, "u>>u"); /* single steps over the same ground */
    assert_int_equal(ty_fake_step(fake), 2);
}

PHONE_TEST(a_tap_stops_a_walk_and_cancel_forgets_one) {
    ty_fake_play(fake, "maze", LOOP);
    ty_finger_tap(fake, ty_fake_square(fake, 6, 3));
    tap_on(fake, "Go");
    ty_finger_tap(fake, ty_fake_square(fake, 1, 3));
    const int walked = steps(fake);
    assert_in_range(walked, 1, 8);
    ty_finger_tap(fake, ty_fake_square(fake, 6, 3));
    confirm(fake, "Cancel");
    assert_int_equal(steps(fake), walked);
    assert_null(ty_fake_find(fake, "Cancel"));
}

PHONE_TEST(the_robot_takes_the_cheapest_way_and_warns_of_running_flat) {
    ty_fake_play(fake, "botmod", LAKE);
    ty_finger_tap(fake, ty_fake_square(fake, 4, 0));
    assert_true(ty_fake_shows(fake, "6 power, which leaves 3. You pick up 1."));
    confirm(fake, "Go");
    ty_finger_tap(fake, ty_fake_square(fake, 0, 1));
    assert_true(ty_fake_shows(fake, "The power runs out"));
}

PHONE_TEST(the_workshop_shows_each_builds_best_route) {
    ty_fake_start(fake);
    ty_fake_drop(fake, "ice.level",
                 "game: botmod\npower: 12\nbase: 0,0\npeople: 4,0\nmap:\nIIIII\n");
    ty_fake_click(fake, "Modify");
    ty_fake_wait(fake, 100);
    ty_fake_expect(fake, "takes 24 power, but you have only 12");
    assert_true(ty_fake_shows(fake, "Flat"));
    ty_fake_click(fake, "Skis");
    ty_fake_wait(fake, 100);
    ty_fake_expect(fake, "takes 8 power, and you have 12");
    assert_false(ty_fake_shows(fake, "Flat"));
}

PHONE_TEST(two_thumbs_run_and_shoot_until_they_lift) {
    ty_fake_play(fake, "ctf", RANGE);
    const ty_spot right = ty_fake_spot(fake, "Stick", 0.9F, 0.5F),
                  down = ty_fake_spot(fake, "Stick", 0.5F, 0.9F);
    const ty_spot trigger = ty_fake_middle(fake, "Shoot");
    ty_finger_down(fake, LEFT, right);
    ty_finger_down(fake, RIGHT, trigger);
    ty_fake_wait(fake, 4.5 * TICK_MS);
    ty_finger_move(fake, LEFT, down);
    ty_fake_wait(fake, TICK_MS);
    ty_finger_up(fake, LEFT, down);
    ty_fake_wait(fake, 2 * TICK_MS);
    ty_finger_up(fake, RIGHT, trigger);
    ty_fake_wait(fake, 20 * TICK_MS);
    assert_int_equal(steps_with(fake, "right", ""), 4);
    assert_int_equal(steps_with(fake, "right", "shoot"), 3); /* the first tick charges the gun */
    assert_int_equal(steps_with(fake, "down", ""), 1);
    assert_int_equal(steps_with(fake, "shoot", ""), 6);
}

/* The first tap comes while the gun is still empty. */
PHONE_TEST(a_quick_tap_on_shoot_fires_once_wherever_the_tick_falls) {
    ty_fake_play(fake, "ctf", RANGE);
    const ty_spot trigger = ty_fake_middle(fake, "Shoot");
    while (ty_fake_step(fake) == 0 && ty_fake_shows(fake, "Get ready"))
        ty_fake_wait(fake, 10);
    ty_fake_wait(fake, 0.8 * TICK_MS);
    for (int taps = 1; taps <= 5; taps++) {
        ty_finger_down(fake, RIGHT, trigger);
        ty_fake_wait(fake, 0.4 * TICK_MS);
        ty_finger_up(fake, RIGHT, trigger);
        ty_fake_wait(fake, 2.8 * TICK_MS);
        assert_int_equal(steps_with(fake, "shoot", ""), taps);
    }
}

PHONE_TEST(a_thumb_that_lifts_under_a_menu_is_not_held_for_ever) {
    ty_fake_play(fake, "ctf", RANGE);
    const ty_spot right = ty_fake_spot(fake, "Stick", 0.9F, 0.5F),
                  menu = ty_fake_middle(fake, "Menu");
    ty_finger_down(fake, LEFT, right);
    ty_fake_wait(fake, 1.5 * TICK_MS);
    ty_finger_down(fake, RIGHT, menu);
    ty_finger_up(fake, RIGHT, menu);
    assert_string_equal(ty_fake_screen(fake), "pause");
    ty_finger_up(fake, LEFT, right);
    ty_fake_click(fake, "Resume");
    ty_fake_wait(fake, 20 * TICK_MS);
    assert_int_equal(steps_with(fake, "right", ""), 1);
}

PHONE_TEST(a_double_tap_spends_no_second_action) {
    ty_fake_play(fake, "pipes", OASIS);
    double_tap(fake, 1, ty_fake_middle(fake, "C"));
    assert_int_equal(steps(fake), 0);
    tap_on(fake, "Cancel");
    tap_on(fake, "End turn");
    double_tap(fake, 1, ty_fake_middle(fake, "Confirm"));
    assert_int_equal(steps(fake), 1);
    tap_on(fake, "All actions");
    double_tap(fake, 1, ty_fake_middle(fake, "Walk to sa (to A)"));
    assert_int_equal(steps(fake), 2);
    double_tap(fake, MOUSE, (ty_spot){1, 1}); /* brings up the list for good */
    double_tap(fake, MOUSE, ty_fake_middle(fake, "Puncture the pipe"));
    assert_int_equal(steps(fake), 3);
}

static void end_turns(ty_fake *fake, int count) {
    for (int i = 0; i < count; i++) {
        tap_on(fake, "End turn");
        confirm(fake, "Confirm");
    }
}

PHONE_TEST(a_dragged_end_is_carried_over_two_turns) {
    ty_fake_play(fake, "pipes", OASIS);
    ty_finger_drag(fake, ty_fake_middle(fake, "End of ab at A"), ty_fake_middle(fake, "C"));
    assert_true(ty_fake_shows(fake, "4 actions, 2 in this turn") &&
                ty_fake_shows(fake, "+8 delivered"));
    assert_int_equal(steps(fake), 0);
    confirm(fake, "Confirm");
    assert_int_equal(steps_with(fake, "detach ab", "") + steps_with(fake, "move ac", ""), 2);
    end_turns(fake, 3);
    confirm(fake, "Confirm");
    assert_int_equal(steps_with(fake, "attach", ""), 1);
    end_turns(fake, 1);
    ty_fake_expect(fake, "End of ab at C");
}

PHONE_TEST(a_pump_turns_by_its_arrows_and_shows_the_water_first) {
    ty_fake_play(fake, "pipes", OASIS);
    tap_on(fake, "A");
    tap_on(fake, "Arrow on ab"); /* B sends water along it, so it becomes the input */
    tap_on(fake, "Arrow on ab");
    assert_true(ty_fake_shows(fake, "-8 delivered") && ty_fake_shows(fake, "stops"));
    assert_int_equal(steps(fake), 0);
    confirm(fake, "Confirm");
    assert_int_equal(steps_with(fake, "direct ac ab", ""), 1);
}

PHONE_TEST(a_carried_pipe_ends_well_short_of_the_place_where_its_carrier_stands) {
    ty_fake_play(fake, "pipes", OASIS);
    const float attached =
        ty_spot_distance(ty_fake_middle(fake, "End of ab at A"), ty_fake_middle(fake, "A"));
    ty_fake_input(fake, (ty_input){TY_INPUT_ACTIVATE, .id = ty_fake_find(fake, "Detach ab")->id});
    assert_true(ty_spot_distance(ty_fake_middle(fake, "End of ab at nothing"),
                                 ty_fake_middle(fake, "A")) > 1.5F * attached);
}

static float size_of_pump_a(const ty_fake *fake) {
    return ty_spot_distance(ty_fake_middle(fake, "End of ab at A"), ty_fake_middle(fake, "A"));
}

PHONE_TEST(a_network_zooms_by_pinching_and_pans_by_dragging) {
    ty_fake_play(fake, "pipes", OASIS);
    const ty_spot pump = ty_fake_middle(fake, "A"), beside = ty_shifted(pump, -30, 0);
    const ty_spot far = ty_shifted(pump, -60, 0);
    const float before = size_of_pump_a(fake);
    ty_finger_down(fake, LEFT, pump);
    ty_finger_down(fake, RIGHT, beside);
    ty_finger_move(fake, RIGHT, far);
    ty_finger_up(fake, RIGHT, far);
    ty_finger_up(fake, LEFT, pump);
    assert_true(size_of_pump_a(fake) > 1.6F * before);
    const ty_box whole = ty_fake_find(fake, "Desert")->whole;
    const ty_spot sand = ty_fake_spot(fake, "Desert", 0.02F, 0.02F);
    ty_finger_drag(fake, sand, ty_shifted(sand, 30, 30));
    const ty_box moved = ty_fake_find(fake, "Desert")->whole;
    assert_true(moved.width == whole.width && moved.x + moved.y > whole.x + whole.y + 20);
    assert_int_equal(steps(fake), 0);
    assert_null(ty_fake_find(fake, "Confirm"));
}

static int count_texts(const ty_fake *fake, const char *text) {
    int count = 0;
    for (const ty_shape *shape = fake->scene->shapes;
         shape < fake->scene->shapes + fake->scene->shape_count; shape++)
        count += shape->kind == TY_SHAPE_TEXT &&
                 strcmp(ty_scene_string(fake->scene, shape->text), text) == 0;
    return count;
}

PHONE_TEST(the_list_of_actions_closes_again_at_no_cost) {
    ty_fake_play(fake, "pipes", OASIS);
    tap_on(fake, "All actions");
    assert_true(ty_fake_shows(fake, "Walk to sa"));
    tap_on(fake, "Back");
    assert_true(ty_fake_shows(fake, "All actions") && !ty_fake_shows(fake, "Walk to sa"));
    assert_int_equal(steps(fake), 0);
}

PHONE_TEST(a_lone_person_is_pointed_out_until_the_game_starts) {
    fake->config.players[1] = "random";
    ty_fake_play(fake, "ctf", RANGE);
    const int labels = count_texts(fake, "You");
    ty_fake_wait(fake, 2 * A_WALK_MS);
    assert_int_equal(labels, 1);
    assert_int_equal(count_texts(fake, "You"), 0);
}

PHONE_TEST(the_way_out_of_a_paused_game_needs_no_scrolling) {
    ty_fake_play(fake, "maze", LOOP);
    tap_on(fake, "Menu");
    assert_true(ty_fake_find(fake, "Menu")->box.height == ty_fake_find(fake, "Resume")->box.height);
    tap_on(fake, "Menu");
    assert_string_equal(ty_fake_screen(fake), "menu");
}

PHONE_TEST(a_screen_reader_still_has_the_list_on_a_phone) {
    ty_fake_play(fake, "pipes", OASIS);
    assert_false(ty_fake_shows(fake, "Walk to ac"));
    ty_fake_input(fake, (ty_input){TY_INPUT_ACTIVATE, .id = ty_fake_find(fake, "Walk to ac")->id});
    assert_int_equal(steps_with(fake, "move ac", ""), 1);
}

static void start_pipes_in_a_room(ty_fake *fake) {
    void *server = NULL;
    assert_int_equal(ty_test_server_start(&server), 0);
    fake->server = server;
    fake->config.in_browser = false;
    fake->config.can_connect = true;
    ty_fake_start(fake);
    ty_fake_click(fake, "Online");
    ty_fake_type(fake, "http://127.0.0.1:8642");
    ty_fake_focus(fake, "Your name");
    ty_fake_type(fake, "Ann");
    ty_fake_click(fake, "Pipes");
    ty_fake_click(fake, "Start");
}

static void pass_in_the_room(ty_fake *fake, double ms) {
    ty_pass(fake->server, ms);
    ty_fake_input(fake, (ty_input){TY_INPUT_REDRAW});
    ty_fake_wait(fake, ms);
}

static void close_the_server(ty_fake *fake) {
    void *server = fake->server;
    fake->server = NULL;
    ty_test_server_end(&server);
}

PHONE_TEST(a_walk_in_a_room_waits_for_the_server_at_each_step) {
    start_pipes_in_a_room(fake);
    tap_on(fake, "P2");
    tap_on(fake, "Confirm");
    for (int moments = 0; moments < 200 && !ty_fake_find(fake, "Round 2 of"); moments++)
        pass_in_the_room(fake, TICK_MS);
    ty_fake_expect(fake, "Plumber 1 is on P2");
    close_the_server(fake);
}

/* The same room plays one round, with bots that don't pause. */
static void start_a_short_game(ty_fake *fake) {
    start_pipes_in_a_room(fake);
    ty_say(fake->server, fake->caller, "{'type':'stop'}");
    ty_say(fake->server, fake->caller,
           "{'type':'setup','game':'pipes','bot_pause_ms':0,'options':{'rounds':1}}");
    ty_say(fake->server, fake->caller, "{'type':'start'}");
    pass_in_the_room(fake, TICK_MS);
    ty_fake_expect(fake, "Round 1 of 1");
}

static int games_begun(const ty_fake *fake) {
    return (int)ty_last_number(fake->server, fake->caller, "room", "match");
}

/* A terminal sends a held key again and again, and never says that it was let go. */
PHONE_TEST(a_held_key_never_starts_a_rematch) {
    fake->config.touch = fake->config.reports_key_up = false;
    start_a_short_game(fake);
    const int games = games_begun(fake);
    for (int repeats = 0; repeats < 100; repeats++) {
        ty_fake_key(fake, TY_KEY_ENTER);
        pass_in_the_room(fake, 30);
    }
    assert_string_equal(ty_fake_focused(fake), "Rematch");
    assert_int_equal(games_begun(fake), games);
    pass_in_the_room(fake, A_WALK_MS);
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_int_equal(games_begun(fake), games + 1);
    close_the_server(fake);
}

PHONE_TEST(a_press_or_a_tap_as_the_game_ends_starts_no_rematch) {
    start_a_short_game(fake);
    const int games = games_begun(fake);
    tap_on(fake, "End turn");
    tap_on(fake, "Confirm");
    for (int moments = 0; moments < 200 && !ty_fake_find(fake, "Rematch"); moments++)
        pass_in_the_room(fake, 10);
    ty_fake_key(fake, TY_KEY_ENTER);
    tap_on(fake, "Rematch");
    assert_int_equal(games_begun(fake), games);
    pass_in_the_room(fake, A_WALK_MS);
    tap_on(fake, "Rematch");
    assert_int_equal(games_begun(fake), games + 1);
    close_the_server(fake);
}

static void assert_nothing_lies_under(const ty_fake *fake, const char *message) {
    ty_fake_expect(fake, message);
    const ty_box toast = ty_fake_find(fake, message)->box;
    for (int i = 0; i < fake->scene->region_count; i++) {
        const ty_region *region = &fake->scene->regions[i];
        const ty_box shared = ty_overlap(toast, region->box);
        if (region->role != TY_ROLE_STATUS && shared.width * shared.height > 0)
            fail_msg("it covers %s", ty_scene_string(fake->scene, region->label));
    }
}

PHONE_TEST(no_message_covers_the_board_or_a_control) {
    ty_fake_play(fake, "ctf", RANGE);
    ty_finger_tap(fake, ty_fake_spot(fake, "Stick", 0.1F, 0.5F));
    assert_nothing_lies_under(fake, "the map");
    fake->disk_full = true;
    ty_fake_play(fake, "maze", LOOP);
    ty_finger_drag(fake, ty_fake_square(fake, 1, 3), ty_fake_square(fake, 8, 3));
    assert_nothing_lies_under(fake, "Can't save");
}

PHONE_TEST(help_names_the_controls_that_the_person_has) {
    ty_fake_play(fake, "maze", LOOP);
    ty_fake_click(fake, "Menu");
    ty_fake_click(fake, "Help");
    ty_fake_expect(fake, "Swipe");
    assert_true(!ty_fake_find(fake, "Walk up") && !ty_fake_find(fake, "Change keys"));
    ty_fake_key(fake, TY_KEY_DOWN);
    ty_fake_expect(fake, "Walk up");
    assert_true(!ty_fake_find(fake, "Swipe") && !ty_fake_find(fake, "(LB)"));
    ty_fake_key(fake, TY_KEY_PAD_DOWN);
    ty_fake_expect(fake, "(LB)");
}

PHONE_TEST(the_mouse_sees_the_way_by_pointing_and_walks_with_one_click) {
    fake->config.touch = false;
    ty_fake_play(fake, "maze", LOOP);
    const ty_spot goal = ty_fake_square(fake, 6, 3);
    ty_finger_move(fake, MOUSE, goal);
    assert_true(ty_fake_shows(fake, "9 moves"));
    double_tap(fake, MOUSE, goal);
    assert_int_equal(steps(fake), 9);
}

PHONE_TEST(a_click_in_a_field_raises_no_keyboard) {
    fake->config.touch = fake->config.in_browser = false;
    fake->config.can_connect = true;
    ty_fake_start(fake);
    ty_fake_click(fake, "Online");
    for (int clicks = 0; clicks < 2; clicks++)
        ty_fake_click(fake, "Your name");
    assert_string_equal(ty_fake_screen(fake), "room");
    ty_fake_key(fake, TY_KEY_PAD_A);
    assert_string_equal(ty_fake_screen(fake), "keyboard");
}

PHONE_TEST(a_held_key_never_dismisses_the_result) {
    fake->config.touch = fake->config.reports_key_up = false;
    ty_fake_play(fake, "pipes",
                 "game: pipes\nrounds: 1\nspring: S at 0,0\ncistern: C at 3,0\n"
                 "pipe: a S C\npipe: b S C\nplumbers: C C\nsaboteurs: S S\n");
    for (int repeats = 0; repeats < 100; repeats++) {
        ty_fake_key(fake, TY_KEY_ENTER);
        ty_fake_wait(fake, 30);
    }
    assert_string_equal(ty_fake_screen(fake), "result");
    ty_fake_wait(fake, A_WALK_MS);
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_string_not_equal(ty_fake_screen(fake), "result");
}

TEST(every_option_has_a_title_of_its_own) {
    for (int i = 0; ty_game_at(i); i++) {
        const ty_game *game = ty_game_at(i);
        const ty_phrase *titles = ty_view_of(game)->option_titles;
        for (int option = 0; titles && option < ty_option_count(game); option++)
            assert_string_equal(titles[option].subject, game->options[option].key);
    }
}
