#include "games/maze/maze.h"
#include "support/scripted_game.h"

static const char cellar[] =
    "items: 1,2 3,1 2,3\nmap:\n#######\n#S#...#\n#.#.#.#\n#...#GE\n#######\n";
static const char hall[] = "items: 1,0 2,0 3,0\nmap:\nS.....G.E\n.........\n";

GAME_TEST(the_default_level_is_fifteen_by_fifteen) {
    ty_level *level = ty_shipped_load(&ty_maze_game, NULL, NULL, NULL);
    assert_int_equal(level->map.width, 15);
    assert_int_equal(level->map.height, 15);
    assert_false(maze_level_of(level)->pinned);
    ty_level_free(level);
}

GAME_TEST(the_observation_has_a_bare_map_and_everything_on_it) {
    start_game("maze", cellar, "");
    assert_seen("map", "['#######','#.#...#','#.#.#.#','#...#..','#######']");
    assert_seen("player", "[1,1]");
    assert_seen("guard", "[5,3]");
    assert_seen("exit", "[6,3]");
    assert_seen("items", "{'needle':[1,2],'tube':[3,1],'ether':[2,3]}");
    assert_seen("legal", "{'player':[['down']]}");
    assert_seen("result", "null");
}

GAME_TEST(walls_and_edges_stop_him_and_nothing_wraps) {
    start_game("maze", cellar, "");
    assert_refused("right", "wall");
    assert_refused("wait", "unknown action");
    start_game("maze", hall, "");
    assert_refused("left", "off the board");
    assert_refused("up", "off the board");
    play("down");
    assert_refused("down", "off the board");
}

GAME_TEST(walking_onto_an_item_collects_it_once) {
    start_game("maze", cellar, "");
    play("down\ndown\nright");
    assert_int_equal(events_of(MAZE_COLLECTED), 1);
    assert_seen("holding", "['needle','ether']");
    assert_seen("items", "{'tube':[3,1]}");
    play("left\nright");
    assert_seen("holding", "['needle','ether']");
}

GAME_TEST(with_all_three_the_guard_sleeps_and_his_square_is_floor) {
    start_game("maze", cellar, "");
    play("down\ndown\nright\nright\nup\nup\nright\nright");
    assert_seen("asleep", "false");
    play("down");
    assert_seen("asleep", "true");
    assert_int_equal(events_of(MAZE_SEDATED), 1);
    play("down");
    assert_int_equal(events_of(MAZE_SEDATED), 0);
    assert_seen("result", "null");
    play("right");
    assert_seen("result", "'won'");
    assert_seen("legal", "{}");
    assert_refused("left", "over");
}

GAME_TEST(meeting_the_guard_with_two_items_is_death) {
    start_game("maze", hall, "items=1,0+2,0+0,1");
    play_times(4, "right");
    assert_seen("result", "null");
    play("right");
    assert_seen("result", "'lost'");
    assert_seen("player", "[5,0]");
    assert_int_equal(events_of(MAZE_CAUGHT), 1);
}

GAME_TEST(the_reach_is_a_manhattan_distance_and_zero_is_his_own_square) {
    start_game("maze", hall, "guard_reach=0");
    play_times(5, "right");
    assert_seen("asleep", "false");
    play("right");
    assert_seen("asleep", "true");
    start_game("maze", hall, "guard_reach=2");
    play("down\nright\nright\nright\nright");
    assert_seen("result", "null");
    play("right");
    assert_seen("result", "'lost'");
}

GAME_TEST(an_item_is_collected_before_the_guard_looks) {
    start_game("maze", hall, "items=1,0+2,0+5,0");
    play_times(5, "right");
    assert_seen("asleep", "true");
}

GAME_TEST(the_exit_does_nothing_until_the_guard_sleeps) {
    start_game("maze", "items: 1,0 2,0 3,0\nmap:\nS...E..G\n", "");
    play_times(4, "right");
    assert_seen("result", "null");
    play("right\nright\nleft\nleft");
    assert_seen("result", "'won'");
}

GAME_TEST(without_an_exit_it_is_under_the_guard) {
    start_game("maze", "map:\nS...G\n", "guard_reach=0");
    assert_seen("exit", "[4,0]");
    play_times(4, "right");
    assert_seen("result", "'won'");
}

GAME_TEST(items_fall_evenly_on_the_safe_floor_and_never_together) {
    enum { SEEDS = 5000, SAFE = 5 };
    start_game("maze", "map:\n.S.E....G..\n", "");
    int hits[MAZE_ITEMS][11] = {{0}};
    for (int seed = 0; seed < SEEDS; seed++) {
        restart_with_seed((uint64_t)seed);
        const ty_point *items = maze_state_of(game_state())->items;
        assert_true(items[0].x != items[1].x && items[1].x != items[2].x &&
                    items[0].x != items[2].x);
        for (int item = 0; item < MAZE_ITEMS; item++)
            hits[item][items[item].x]++;
    }
    for (int item = 0; item < MAZE_ITEMS; item++) {
        for (int x = 0; x < 11; x++) {
            const int expected = x == 1 || x == 3 || x > 6 ? 0 : SEEDS / SAFE;
            assert_in_range(hits[item][x], expected * 9 / 10, expected * 11 / 10);
        }
    }
}

GAME_TEST(a_level_that_cannot_be_won_is_refused_with_the_square) {
    assert_bad_level("maze", "map:\n....SG\n", "", 2, "within the guard's reach at 4,0");
    assert_bad_level("maze", "map:\nS....#G\n", "", 2, "nothing can reach the guard at 6,0");
    assert_bad_level("maze", "map:\nS.....#G\n", "guard_reach=2", 2, "nothing can reach the guard");
    assert_bad_level("maze", "map:\nS....G#E\n", "", 2, "nothing can reach the exit at 7,0");
    assert_bad_level("maze", "map:\nS...G\n", "", 2, "no room for the three items");
    assert_bad_level("maze", "items: 1,0 2,0 7,0\nmap:\nS....G..\n", "", 1,
                     "ether at 7,0 can't be reached");
    assert_bad_level("maze", hall, "items=1,0+5,0+6,1", 0, "can't be reached");
    assert_bad_level("maze", cellar, "items=0,0+3,1+2,3", 0, "needle at 0,0 is in a wall");
    assert_bad_level("maze", cellar, "items=1,1+3,1+2,3", 0, "on the start");
    assert_bad_level("maze", cellar, "items=1,2+6,3+2,3", 0, "on the exit");
    assert_bad_level("maze", cellar, "items=1,2+1,2+2,3", 0, "listed twice");
    assert_bad_level("maze", cellar, "items=1,2+3,1", 0, "list 3");
}

GAME_TEST(a_walled_in_guard_can_be_met_through_the_wall) {
    start_game("maze", "items: 2,0 3,0 4,0\nmap:\nES....#G\n", "guard_reach=2");
    play_times(4, "right");
    play_times(5, "left");
    assert_seen("result", "'won'");
}

GAME_TEST(a_map_needs_one_start_and_one_guard) {
    assert_bad_level("maze", "map:\n.....G\n", "", 1, "no start");
    assert_bad_level("maze", "map:\nS.....\n", "", 1, "no guard");
    assert_bad_level("maze", "map:\nS....G\nS.....\n", "", 3, "second start at 0,1");
    assert_bad_level("maze", "map:\nS....G\nE....E\n", "", 3, "second exit");
}
