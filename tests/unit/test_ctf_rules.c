#include "games/ctf/ctf.h"
#include "support/scripted_game.h"

/* Everyone is two or three steps from everyone else. */
static const char yard[] =
    "red_spawns: 0,0 0,1\nblue_spawns: 4,0 4,1\nred_flag: 1,2\nblue_flag: 3,2\n"
    "food_min: 0\nmap:\nr...b\nr...b\nr...b\n";

/* red1 at 1,0 and blue1 at 3,0, with both guns charged. */
static void face_off(const char *settings) {
    start_game("ctf", yard, settings);
    play("red1 right; charge gun | blue1 left; charge gun");
}

/* red2 stands on the blue flag at 1,1, next to its base. */
static void reach_flag(const char *settings) {
    ty_text text = {0};
    ty_text_printf(&text, "blue_flag=1,1 %s", settings);
    start_game("ctf", yard, text.data);
    ty_text_free(&text);
    play("red2 right | red1 charge gun");
}

GAME_TEST(the_classic_level_and_the_default_options) {
    start_game("ctf", "classic", "");
    assert_seen(
        "players.red1",
        "{'team':'red','spawn':[0,0],'at':[0,0],'lives':2,'gun':0,'mine':0,'respawn_in':0}");
    assert_seen("flags", "{'red':{'at':[3,2],'carrier':null},'blue':{'at':[8,9],'carrier':null}}");
    assert_seen("legal.red1",
                "[['wait'],['wait'],['wait','down','right'],['wait','charge gun','charge mine']]");
    ty_level *usual = ty_shipped_load(&ty_ctf_game, NULL, NULL, NULL);
    assert_memory_equal(usual->options, ((int[]){2, 1, 5, 2, 20, 20, 30, 600, 300, 0, 0}),
                        11 * sizeof(int));
    assert_int_equal(usual->seat_count, 6);
    ty_level_free(usual);
}

GAME_TEST(an_order_takes_each_slot_once_in_any_order) {
    face_off("");
    assert_refused("red1 up; down", "same slot");
    assert_refused("red1 down | red1 charge gun", "twice");
    assert_refused("red9 down", "unknown seat");
    assert_refused("down", "needs its seat");
    assert_refused("red1 shoot", "needs one square");
    assert_refused("red1 shoot 500,1", "off the map");
    assert_refused("red1 charge", "unknown action");
    play("red1 charge gun; wait; down; shoot 3,0 | blue2 wait");
    assert_seen("players.red1.at", "[1,1]");
    assert_seen("players.red1.gun", "1");
    play("wait");
    assert_seen("step", "3");
}

GAME_TEST(walls_edges_and_the_enemy_base_cannot_be_entered) {
    start_game("ctf",
               "red_spawns: 0,0\nblue_spawns: 1,0\nred_flag: 1,1\nblue_flag: 0,1\nmap:\nrb#\n...\n",
               "");
    assert_refused("red1 right", "enemy's base");
    assert_refused("blue1 right", "wall");
    assert_refused("red1 up", "off the map");
}

GAME_TEST(a_shot_needs_a_charge_a_target_and_the_range) {
    face_off("");
    assert_refused("red2 shoot 1,0", "isn't charged");
    assert_refused("red1 shoot 2,0", "no other player or mine");
    assert_refused("red1 shoot 1,0", "no other player or mine");
    assert_refused("red1 shoot 4,1", "out of range");
    assert_refused("red1 shoot 1,9", "off the map");
    assert_seen(
        "legal.red1",
        "[['wait','shoot 3,0','shoot 0,1'],['wait'],['wait','down','left','right'],['wait','charge "
        "gun','charge mine']]");
}

GAME_TEST(a_shot_takes_one_life_from_friend_or_foe_and_empties_the_gun) {
    face_off("");
    play("red1 shoot 0,1 | blue1 shoot 1,0");
    assert_seen("players.red2.lives", "1");
    assert_seen("players.red1.lives", "1");
    assert_seen("players.red1.gun", "0");
}

GAME_TEST(the_first_square_of_the_map_can_be_shot) {
    start_game("ctf", yard, "");
    play("red2 charge gun\nred2 shoot 0,0");
    assert_seen("players.red1.lives", "1");
}

GAME_TEST(shots_are_simultaneous_and_come_before_moves) {
    face_off("lives=1");
    play("red1 shoot 3,0; down; charge gun | blue1 shoot 1,0; down");
    assert_seen(
        "players.red1",
        "{'team':'red','spawn':[0,0],'at':null,'lives':0,'gun':0,'mine':0,'respawn_in':20}");
    assert_seen("players.blue1.at", "null");
    assert_seen("legal.red1", "missing");
    assert_refused("red1 wait", "dead");
}

GAME_TEST(charging_stops_when_full_and_a_mine_needs_it) {
    start_game("ctf", yard, "mine_charge=2 gun_charge=3");
    play("red1 charge mine | red2 charge gun");
    assert_seen("players.red1.mine", "1");
    assert_seen("players.red2.gun", "1");
    assert_refused("red1 mine", "isn't charged");
    play_times(4, "red1 charge mine | red2 charge gun");
    assert_seen("players.red1.mine", "2");
    assert_seen("players.red1.gun", "0");
    assert_seen("players.red2.gun", "3");
    play("red1 mine; charge mine");
    assert_seen("players.red1.mine", "1");
    play("red1 charge mine");
    assert_refused("red1 mine", "already a mine");
}

GAME_TEST(staying_on_a_mine_is_safe_but_coming_back_is_not) {
    start_game("ctf", yard, "mine_charge=1 lives=5");
    play("red1 charge mine\nred1 mine\nwait\nred1 right");
    assert_seen("mines", "[[0,0]]");
    assert_seen("players.red1.lives", "5");
    play("red1 left");
    assert_seen("mines", "[]");
    assert_seen("players.red1.lives", "3");
    assert_seen("players.red2.lives", "4");
}

GAME_TEST(a_blast_spares_the_diagonals_and_a_mine_shot_twice_goes_off_once) {
    face_off("mines=2,0+1,1 lives=5");
    play("red1 shoot 2,0 | blue1 shoot 2,0");
    assert_int_equal(events_of(CTF_BLAST), 1);
    assert_seen("players.red1.lives", "4");
    assert_seen("players.blue1.lives", "4");
    assert_seen("players.red2.lives", "5");
    assert_seen("mines", "[[1,1]]");
}

GAME_TEST(shooting_a_mine_underfoot_costs_only_the_blast_and_damage_adds_up) {
    face_off("mine_charge=1 lives=5");
    play("red1 charge mine\nred1 mine\nred1 shoot 1,0; charge mine");
    assert_seen("players.red1.lives", "3");
    play("red1 mine\nblue1 shoot 1,0");
    assert_seen("players.red1.at", "null");
}

GAME_TEST(a_new_mine_is_safe_from_shots_and_chains_and_is_laid_by_the_dying) {
    face_off("mine_charge=1 lives=1 chain_mines=on mines=2,0");
    play("red1 charge mine\nred1 mine | blue1 shoot 2,0");
    assert_seen("players.red1.at", "null");
    assert_seen("mines", "[[1,0]]");
    face_off("mine_charge=1");
    play("red1 charge mine\nred1 mine | blue1 shoot 1,0");
    assert_seen("players.red1.lives", "1");
    assert_seen("mines", "[[1,0]]");
}

GAME_TEST(mines_chain_only_with_the_option) {
    start_game("ctf", yard, "mines=1,0+2,0+3,0+2,2 lives=9");
    play("red1 right");
    assert_seen("mines", "[[2,0],[3,0],[2,2]]");
    start_game("ctf", yard, "mines=1,0+2,0+3,0+2,2 lives=9 chain_mines=on");
    play("red1 right");
    assert_seen("mines", "[[2,2]]");
    assert_seen("players.red1.lives", "6");
    assert_seen("players.blue1.lives", "8");
}

GAME_TEST(entered_mines_go_off_together_after_all_moves) {
    start_game("ctf", yard, "mines=1,0+1,1 lives=4");
    play("red1 right | red2 right");
    assert_seen("players.red1.lives", "1");
    assert_seen("players.red2.lives", "1");
}

GAME_TEST(walls_block_shots_only_with_the_option_and_only_without_a_direct_path) {
    static const char walled[] = "red_spawns: 0,0 0,1\nblue_spawns: 2,0 2,1\nred_flag: "
                                 "1,2\nblue_flag: 0,2\ngun_range: 3\nmap:\nr#b\nr.b\n...\n";
    start_game("ctf", walled, "");
    play("red1 charge gun\nred1 shoot 2,0");
    start_game("ctf", walled, "walls_block_shots=on");
    play("red1 charge gun | blue2 charge gun");
    assert_refused("red1 shoot 2,0", "wall blocks");
    play("red1 shoot 2,1 | blue2 shoot 0,0");
}

GAME_TEST(the_first_to_ask_gets_a_square) {
    face_off("");
    play("blue1 left | red1 right");
    assert_seen("players.blue1.at", "[2,0]");
    assert_seen("players.red1.at", "[1,0]");
    assert_int_equal(events_of(CTF_BLOCKED), 1);
    play("red1 right | blue1 left");
    assert_int_equal(events_of(CTF_BLOCKED), 2);
    play("red1 right | blue1 down");
    assert_seen("players.red1.at", "[1,0]");
    play("red1 down\nblue1 down | red1 right");
    assert_seen("players.red1.at", "[2,1]");
}

GAME_TEST(the_square_of_someone_just_shot_is_free) {
    face_off("lives=1");
    play("blue1 left\nred1 shoot 2,0; right");
    assert_seen("players.red1.at", "[2,0]");
}

GAME_TEST(only_the_enemy_flag_can_be_taken_and_it_follows_its_carrier) {
    reach_flag("red_flag=1,0");
    assert_refused("red2 drop", "no flag in hand");
    play("red1 right");
    assert_refused("red1 take", "doesn't lie here");
    play("red2 take; right");
    assert_int_equal(events_of(CTF_FLAG_TAKEN), 1);
    assert_seen("flags.blue", "{'at':[2,1],'carrier':'red2'}");
    assert_refused("red2 take", "doesn't lie here");
    play("red2 drop; down");
    assert_int_equal(events_of(CTF_FLAG_DROPPED), 1);
    assert_seen("flags.blue", "{'at':[2,1],'carrier':null}");
    assert_seen("result", "null");
}

GAME_TEST(dropping_the_flag_at_home_wins_at_once) {
    reach_flag("max_ticks=3");
    play("red2 take; left");
    assert_seen("result", "null");
    play("blue1 left; charge gun | red2 drop; down");
    assert_seen("result", "'red'");
    assert_seen("players.blue1.at", "[4,0]");
    assert_seen("players.blue1.gun", "0");
    assert_seen("legal", "{}");
}

GAME_TEST(of_two_captures_in_one_tick_the_first_asked_wins) {
    start_game("ctf", yard, "blue_flag=1,0 red_flag=3,0");
    play("red1 right | blue1 left\nred1 take; left | blue1 take; right\nblue1 drop | red1 drop");
    assert_seen("result", "'blue'");
    assert_seen("flags.blue.carrier", "'red1'");
}

GAME_TEST(a_flag_dropped_by_dying_never_wins) {
    reach_flag("lives=1");
    play("red2 take; left\nred2 drop | red1 shoot 0,1");
    assert_seen("result", "null");
    assert_seen("flags.blue", "{'at':[0,1],'carrier':null}");
    play("red1 down\nred1 take\nred1 drop");
    assert_seen("result", "'red'");
}

GAME_TEST(food_adds_a_life_without_a_cap_but_not_to_the_dead) {
    start_game("ctf", yard, "food=1,0+2,0+1,1 mines=1,1");
    play("red1 right\nred1 right\nred2 right");
    assert_seen("players.red1.lives", "4");
    assert_seen("players.red2.lives", "0");
    assert_seen("food", "[[1,1]]");
}

GAME_TEST(the_dead_return_after_exactly_the_respawn_time) {
    start_game("ctf", yard, "mines=1,0 respawn=3");
    play("red1 charge gun\nred1 right");
    assert_seen("players.red1.respawn_in", "3");
    play("wait\nwait");
    assert_seen("players.red1.respawn_in", "1");
    play("wait");
    assert_seen(
        "players.red1",
        "{'team':'red','spawn':[0,0],'at':[0,0],'lives':2,'gun':0,'mine':0,'respawn_in':0}");
}

GAME_TEST(a_taken_spawn_delays_the_return_and_a_mine_there_stays_quiet) {
    start_game("ctf", yard, "mines=1,0 respawn=1 mine_charge=1");
    play("red1 right | red2 charge mine\nred2 up\nred2 mine");
    assert_seen("players.red1.respawn_in", "1");
    play("red2 down");
    assert_seen("players.red1.lives", "2");
    play("wait");
    assert_seen("mines", "[[0,0]]");
}

GAME_TEST(food_comes_after_every_wait_in_the_range_equally_often) {
    enum { SEEDS = 900 };
    int waits[8] = {0};
    start_game("ctf", yard, "food_min=3 food_max=5");
    for (int seed = 0; seed < SEEDS; seed++) {
        restart_with_seed((uint64_t)seed);
        for (int round = 0; round < 2; round++) {
            int wait = 0;
            do
                play("wait");
            while (++wait < 7 && events_of(CTF_FOOD_GREW) == 0);
            waits[wait]++;
        }
    }
    assert_int_equal(waits[3] + waits[4] + waits[5], 2 * SEEDS);
    for (int wait = 3; wait <= 5; wait++)
        assert_in_range(waits[wait], 520, 680);
}

GAME_TEST(food_grows_only_on_bare_ground) {
    start_game("ctf", yard, "food_min=1 food_max=1 mines=2,1");
    play("red1 right");
    play_times(12, "wait");
    assert_seen("food", "[[2,0],[3,0],[1,1],[3,1],[2,2]]");
    start_game("ctf", yard, "food_min=1 food_max=0");
    play_times(5, "wait");
    assert_seen("food", "[]");
}

GAME_TEST(food_is_equally_likely_on_every_bare_square_of_a_larger_map) {
    enum { AREA = 36, BARE = 32, EACH = 200 };
    int hits[AREA] = {0};
    start_game("ctf",
               "red_spawns: 4,2\nblue_spawns: 5,2\nred_flag: 0,1\nblue_flag: 1,1\n"
               "map:\n............\n............\n....rb......\n",
               "food_min=1 food_max=1");
    for (int seed = 0; seed < BARE * EACH; seed++) {
        restart_with_seed((uint64_t)seed);
        play("wait");
        for (int i = 0; i < AREA; i++)
            hits[i] += ctf_state_of(game_state())->squares[i].has_food;
    }
    for (int i = 0; i < AREA; i++) {
        const int expected = i == 12 || i == 13 || i == 28 || i == 29 ? 0 : EACH;
        assert_in_range(hits[i], expected * 3 / 4, expected * 5 / 4);
    }
}

GAME_TEST(the_game_is_drawn_after_the_last_tick) {
    start_game("ctf", yard, "max_ticks=2");
    play("wait");
    assert_seen("result", "null");
    play("red1 right");
    assert_seen("result", "'draw'");
    assert_seen("players.red1.at", "[1,0]");
}

GAME_TEST(a_level_needs_equal_teams_at_home_and_flags_in_reach) {
    assert_bad_level("ctf", yard, "red_spawns=0,0", 2, "one size");
    assert_bad_level("ctf", yard, "red_spawns=0,0+1,0", 0, "not on its own base");
    assert_bad_level("ctf", yard, "red_spawns=0,0+0,0", 0, "listed twice");
    assert_bad_level("ctf", yard, "red_flag=0,2", 0, "not on ground");
    assert_bad_level("ctf", yard, "food_min=9 food_max=3", 0, "at least food_min");
    assert_bad_level("ctf", yard, "respawn=0", 0, "from 1 to");
    static const char pocket[] =
        "red_spawns: 1,0\nblue_spawns: 3,0\nred_flag: 0,0\nblue_flag: 2,0\nmap:\n.r.b#\n";
    assert_bad_level("ctf", pocket, "", 3, "blue can't reach the red flag");
    assert_bad_level("ctf", pocket, "red_flag=2,0 mines=4,0", 0, "in a wall");
}

GAME_TEST(a_shot_names_exactly_one_square_that_could_be_on_a_map) {
    face_off("");
    assert_refused("red1 shoot 3,0 now", "needs one square");
    assert_refused("red1 shoot -1,0", "off the map");
    assert_refused("red1 shoot 0,-1", "off the map");
    assert_refused("red1 shoot 0,128", "off the map");
}

GAME_TEST(squares_off_the_map_are_refused_under_every_key) {
    assert_bad_level("ctf", yard, "blue_flag=9,9", 0, "off the map");
    assert_bad_level("ctf", yard, "food=9,9", 0, "off the map");
}
