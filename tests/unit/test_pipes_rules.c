#include "games/pipes/pipes.h"
#include "support/scripted_game.h"

#define NETWORK                                                                                    \
    "spring: S at 0,1\npump: A at 3,0 ports 3 tank 6 in sa out ac\npump: B at 3,2 in sb out bc\n"  \
    "cistern: C at 6,1\npipe: sa S A capacity 3\npipe: sb S B\npipe: ac A C\npipe: bc B C\n"       \
    "plumbers: C C\nsaboteurs: S S\nbreak_percent: 0\n"

static const char oasis[] = NETWORK;

static void end_turns(int turns) { play_times(turns, "end"); }

/* plumber1 has a pump and a long turn, in round 2. */
static void fetch_pump(const char *level, const char *settings) {
    ty_text text = {0};
    ty_text_printf(&text, "pump_every=1 actions=20 %s", settings);
    start_game("pipes", level, text.data);
    ty_text_free(&text);
    end_turns(4);
    play("take");
}

GAME_TEST(the_observation_starts_empty_and_whole) {
    start_game("pipes", oasis, "");
    assert_seen("elements.A", "{'kind':'pump','at':[3,0],'ports':3,'tank':6,'water':0,'in':'sa','"
                              "out':'ac','broken':false}");
    assert_seen("elements.S", "{'kind':'spring','at':[0,1],'ports':4}");
    assert_seen("elements.C", "{'kind':'cistern','at':[6,1],'ports':4,'pumps':0}");
    assert_seen("pipes.sa", "{'ends':['S','A'],'capacity':3,'water':0,'leaking':false}");
    assert_seen("players.plumber1", "{'team':'plumbers','on':'C','end':null,'pump':false}");
    assert_seen("legal", "{'plumber1':[['move ac','move bc','detach ac','detach bc','end']]}");
}

GAME_TEST(teams_alternate_and_missing_seats_are_skipped) {
    static const char *const order[] = {"'plumber1'",  "'saboteur1'", "'plumber2'",
                                        "'saboteur2'", "'saboteur3'", "'saboteur4'"};
    start_game("pipes", oasis, "saboteurs=S+S+A+B");
    for (int i = 0; i < TY_COUNT(order); i++) {
        assert_seen("turn", order[i]);
        assert_seen("round", "1");
        play("end");
    }
    assert_seen("round", "2");
    assert_refused("saboteur1 end", "someone else's turn");
}

GAME_TEST(a_turn_is_so_many_steps_and_water_moves_only_after_it) {
    start_game("pipes", oasis, "actions=3");
    play("move ac\nmove A");
    assert_seen("actions_left", "1");
    assert_seen("produced", "0");
    play("move sa");
    assert_seen("turn", "'saboteur1'");
    assert_seen("produced", "5");
}

GAME_TEST(people_walk_on_the_network_one_to_a_pipe) {
    start_game("pipes", oasis, "plumbers=S+C");
    assert_refused("move A", "not a pipe attached here");
    assert_refused("move ac", "not a pipe attached here");
    assert_refused("move pipe1", "not a pipe attached here");
    assert_refused("move nowhere", "unknown place");
    assert_refused("move", "too few");
    assert_refused("end now", "too many");
    play("move sa");
    assert_refused("move C", "not at an end");
    assert_refused("move sb", "not at an end");
    play("end");
    assert_refused("move sa", "someone stands");
}

GAME_TEST(water_drains_and_then_fills) {
    start_game("pipes", oasis, "");
    end_turns(1);
    assert_int_equal(events_of(PIPES_SPRUNG), 2);
    assert_int_equal(events_of(PIPES_DRAWN) + events_of(PIPES_DELIVERED), 0);
    end_turns(1);
    assert_seen("elements.A.water", "1");
    assert_seen("pipes.ac.water", "2");
    assert_seen("delivered", "0");
    end_turns(1);
    assert_seen("delivered", "4");
    assert_seen("produced", "15");
    end_turns(6);
    assert_seen("elements.A.water", "4");
    assert_seen("spilled", "0");
}

GAME_TEST(anyone_directs_a_pump_between_two_of_its_pipes) {
    start_game("pipes", oasis, "saboteurs=A+S");
    assert_refused("direct ac bc", "stand on a pump");
    play("end");
    assert_refused("direct sa sa", "must differ");
    assert_refused("direct sa bc", "attached to this pump");
    assert_refused("direct sb ac", "attached to this pump");
    assert_refused("direct sa A", "unknown pipe");
    play("direct ac sa");
    assert_seen("elements.A.in", "'ac'");
    assert_seen("elements.A.out", "'sa'");
}

GAME_TEST(a_punctured_pipe_spills_until_a_plumber_repairs_it) {
    start_game("pipes", oasis, "plumbers=C+S actions=3");
    play("move ac");
    assert_refused("puncture", "only saboteurs");
    assert_refused("repair", "nothing here");
    play("end");
    assert_refused("puncture", "stand on a pipe");
    play("move sa\npuncture");
    assert_refused("puncture", "already leaks");
    assert_refused("repair", "only plumbers");
    play("move S");
    assert_seen("spilled", "3");
    assert_seen("elements.A.water", "0");
    play("move sa\nrepair\nend");
    assert_seen("spilled", "3");
    assert_seen("pipes.sa.leaking", "false");
}

GAME_TEST(a_leaking_pipe_delivers_nothing_to_its_cistern) {
    start_game("pipes", oasis, "saboteurs=C+C");
    play("end\nmove ac\npuncture\nend");
    assert_seen("spilled", "2");
    assert_seen("delivered", "2");
}

GAME_TEST(a_broken_pump_keeps_its_water_and_can_be_directed_and_repaired) {
    start_game("pipes", oasis, "break_percent=100 plumbers=A+C rounds=2");
    end_turns(3);
    assert_seen("elements.A.broken", "false");
    end_turns(1);
    assert_seen("elements.B.broken", "true");
    play("direct sa ac\nend");
    assert_seen("elements.A.water", "3");
    assert_seen("pipes.ac.water", "0");
    start_game("pipes", oasis, "break_percent=100 plumbers=A+C rounds=2");
    end_turns(4);
    play("repair\nend");
    end_turns(3);
    assert_seen("elements.A.broken", "false");
}

GAME_TEST(pumps_break_with_the_stated_chance) {
    int broken = 0;
    start_game("pipes", oasis, "break_percent=25");
    for (int seed = 0; seed < 1000; seed++) {
        restart_with_seed((uint64_t)seed);
        end_turns(4);
        broken += events_of(PIPES_BROKE);
    }
    assert_in_range(broken, 440, 560);
}

GAME_TEST(a_pump_draws_even_without_an_output_and_the_first_listed_goes_first) {
    start_game(
        "pipes",
        "spring: S at 0,0\npump: F at 1,0 in s out m\npump: Q at 2,0 in q\npump: P at 3,0 in "
        "q\ncistern: C at 4,0\n"
        "pipe: s S F\npipe: m F Q\npipe: q Q P\npipe: c P C\nplumbers: Q Q\nsaboteurs: S S\n",
        "break_percent=0");
    play("direct m q\nend");
    end_turns(3);
    assert_seen("elements.P.water", "2");
    play("direct q m\nend");
    assert_seen("elements.P.water", "2");
    assert_seen("elements.Q.water", "2");
}

GAME_TEST(detaching_frees_this_end_and_attaching_fills_the_free_one) {
    start_game("pipes", oasis, "plumbers=A+C actions=9");
    assert_refused("attach", "no pipe end");
    assert_refused("drop", "no pipe end");
    assert_refused("detach bc", "not a pipe attached here");
    play("detach ac");
    assert_seen("pipes.ac.ends", "[null,'C']");
    assert_seen("elements.A.out", "null");
    assert_seen("players.plumber1.end", "'ac'");
    assert_refused("detach sa", "already a pipe end");
    assert_refused("grab sa", "already a pipe end");
    play("move sa");
    assert_refused("attach", "stand on a spring");
    play("move A\nattach");
    assert_seen("pipes.ac.ends", "['A','C']");
    assert_seen("elements.A.out", "null");
    play("detach sa");
    assert_seen("elements.A.in", "null");
    assert_seen("pipes.sa.ends", "['S',null]");
}

GAME_TEST(a_held_pipe_is_closed_to_its_holder_but_not_to_others) {
    start_game("pipes", oasis, "actions=9");
    play("detach ac\nmove bc\nmove B\nmove sb\nmove S\nmove sa\nmove A");
    assert_refused("move ac", "in one's hand");
    assert_refused("attach", "other end is attached here");
    start_game("pipes", oasis, "plumbers=C+A");
    play("detach ac\nend\nend");
    assert_refused("grab ac", "someone holds");
    assert_refused("detach ac", "other end is free");
    play("move ac");
    assert_refused("move C", "not at an end");
}

GAME_TEST(a_pipe_can_be_detached_under_someone) {
    start_game("pipes", oasis, "");
    play("move ac\nend\nend\ndetach ac");
    assert_seen("players.plumber1.on", "'ac'");
}

GAME_TEST(a_loose_end_spills_and_can_be_grabbed_where_the_pipe_is_attached) {
    start_game("pipes", NETWORK "pipe: x S -\npipe: y A -\n", "plumbers=S+S actions=9");
    assert_refused("grab sa", "no loose end");
    assert_refused("grab y", "not a pipe attached here");
    play("grab x\nmove sa\nmove A");
    assert_refused("attach", "no free port");
    play("drop\nend\nend");
    assert_seen("spilled", "2");
    play("grab x");
}

GAME_TEST(keep_connected_forbids_cutting_the_only_route) {
    start_game("pipes", oasis, "actions=9");
    play("detach ac\ndrop");
    assert_refused("detach bc", "cut the network");
    start_game("pipes", oasis, "actions=9 keep_connected=off");
    play("detach ac\ndrop\ndetach bc");
}

GAME_TEST(no_camping_makes_a_player_leave_the_pipe_that_the_turn_began_on) {
    start_game("pipes", oasis, "");
    play("end\nmove sa\nend");
    end_turns(3);
    assert_seen("must_leave", "'sa'");
    assert_refused("end", "no camping");
    assert_int_equal(pipes_verb_of(ty_idle_action(game_level(), game_state(), 1).slots[0]),
                     PIPES_MOVE);
    play("puncture");
    assert_seen("legal", "{'saboteur1':[['move S','move A']]}");
    play("move S");
    start_game("pipes", oasis, "");
    play("move ac\nend\nend\nend\nend\nmove A");
    assert_refused("move ac", "no camping");
    play("move sa");
    start_game("pipes", oasis, "no_camping=off");
    play("move ac");
    end_turns(6);
    assert_seen("players.plumber1.on", "'ac'");
}

GAME_TEST(the_last_step_on_the_starting_pipe_must_leave_it_and_insert_does) {
    start_game("pipes", oasis, "pump_every=1 plumbers=C+C saboteurs=C+C");
    play("end\nmove ac\npuncture\nend\nend\ntake\nmove bc\nmove A\nend\nend\nend");
    play("insert");
    assert_refused("move bc", "no camping");
    play("move pipe1");
    start_game("pipes", oasis, "extended=on");
    play("move ac\nend\nend\nend\nend\npuncture");
    assert_refused("repair", "no camping");
}

GAME_TEST(cisterns_make_a_pipe_while_they_have_a_port_and_no_loose_one) {
    start_game("pipes", NETWORK "pipe: pipe2 A B\n", "pipe_every=2 capacity=5");
    end_turns(7);
    assert_seen("pipes.pipe1", "missing");
    end_turns(1);
    assert_seen("pipes.pipe1", "{'ends':['C',null],'capacity':5,'water':0,'leaking':false}");
    play("grab pipe1\nend");
    end_turns(7);
    assert_seen("pipes.pipe3", "missing");
    play("move bc\nmove B\nend\nend\nend\nattach\nend");
    end_turns(3);
    assert_seen("pipes.pipe3.ends", "['C',null]");
    start_game("pipes", oasis, "pipe_every=1 ports=2");
    end_turns(8);
    assert_seen("pipes.pipe1", "missing");
}

GAME_TEST(cisterns_stock_one_pump_and_a_plumber_carries_one) {
    start_game("pipes", oasis, "pump_every=2 pipe_every=0");
    assert_refused("take", "no pump in stock");
    end_turns(16);
    assert_seen("elements.C.pumps", "1");
    assert_seen("pipes.pipe1", "missing");
    play("take");
    assert_seen("elements.C.pumps", "0");
    assert_refused("take", "already a pump");
    assert_refused("insert", "stand on a pipe");
    play("detach ac");
    assert_seen("players.plumber1", "{'team':'plumbers','on':'C','end':'ac','pump':true}");
    play("end\nmove bc");
    assert_refused("insert", "no pump in hand");
}

GAME_TEST(insert_halves_the_pipe_and_the_first_half_keeps_name_and_water) {
    fetch_pump(oasis, "pipe_every=0");
    play("move ac\nmove A\nmove sa\ninsert");
    assert_seen("pipes.sa", "{'ends':['S','pump1'],'capacity':3,'water':3,'leaking':false}");
    assert_seen("pipes.pipe1", "{'ends':['pump1','A'],'capacity':3,'water':0,'leaking':false}");
    assert_seen("elements.pump1", "{'kind':'pump','at':[1,0],'ports':4,'tank':4,'water':0,'in':'sa'"
                                  ",'out':'pipe1','broken':false}");
    assert_seen("elements.A.in", "'pipe1'");
    assert_seen("players.plumber1", "{'team':'plumbers','on':'pump1','end':null,'pump':false}");
}

GAME_TEST(a_new_pump_runs_backwards_if_only_the_second_end_fed_the_pipe) {
    static const char reversed[] = "spring: S at 0,-3\npump: pump1 at 3,0 in s out c\ncistern: C "
                                   "at 6,0\npipe: s pump1 S\npipe: c C pump1\n"
                                   "pipe: x C -\nplumbers: C C\nsaboteurs: S S\n";
    fetch_pump(reversed, "break_percent=100");
    play("move x");
    assert_refused("insert", "both ends attached");
    play("move C\nmove c\ninsert");
    assert_seen("elements.pump2.in", "'pipe1'");
    assert_seen("elements.pump2.out", "'c'");
    assert_seen("elements.pump1.out", "'pipe1'");
    fetch_pump(reversed, "");
    play("move c\nmove pump1\nmove s\ninsert");
    assert_seen("elements.pump2.out", "'s'");
    assert_seen("elements.pump2.at", "[1,-2]");
    fetch_pump(reversed, "");
    play("move c\nmove pump1\ndirect c s\nmove s\ninsert");
    assert_seen("elements.pump2.in", "'s'");
}

GAME_TEST(the_higher_score_wins_after_the_last_water_has_moved) {
    start_game("pipes", oasis, "rounds=1 pump_every=1");
    end_turns(4);
    assert_seen("result", "'plumbers'");
    assert_seen("delivered", "8");
    assert_seen("round", "1");
    assert_seen("actions_left", "0");
    assert_seen("elements.C.pumps", "0");
    start_game("pipes", oasis, "rounds=1");
    play("end\nmove sa\npuncture\nend\nend");
    assert_seen("result", "'saboteurs'");
    start_game("pipes", oasis, "rounds=1 saboteurs=C+C");
    play("end\nmove ac\npuncture\nend\nend");
    assert_seen("result", "'draw'");
}

/* A chain of pumps, with doubled pipes until there are `pipes`. */
static void write_chain(ty_text *text, int elements, int pipes) {
    ty_text_clear(text);
    ty_text_add(
        text,
        "ports: 8\ncistern: e0 at 0,0\nspring: e1 at 1,0\nplumbers: e0 e0\nsaboteurs: e1 e1\n");
    for (int i = 2; i < elements; i++)
        ty_text_printf(text, "pump: e%d at %d,0\n", i, i);
    for (int i = 0; i < pipes; i++)
        ty_text_printf(text, "pipe: p%d e%d e%d\n", i, i % (elements - 1), i % (elements - 1) + 1);
}

GAME_TEST(at_the_size_limit_only_new_pipes_and_pumps_stop) {
    ty_text text = {0};
    write_chain(&text, 64, 100);
    fetch_pump(text.data, "pipe_every=1");
    assert_seen("pipes.pipe1.ends", "['e0',null]");
    play("move p0");
    assert_refused("insert", "size limit");
    write_chain(&text, 60, 128);
    fetch_pump(text.data, "pipe_every=1");
    assert_seen("pipes.pipe1", "missing");
    play("move p0");
    assert_refused("insert", "size limit");
    write_chain(&text, 65, 64);
    assert_bad_level("pipes", text.data, "", 68, "the limit is 64");
    write_chain(&text, 60, 129);
    assert_bad_level("pipes", text.data, "", 192, "the limit is 128");
    ty_text_free(&text);
}

GAME_TEST(extended_a_repair_holds_for_a_random_time_and_plumbers_may_puncture) {
    bool lasted[3] = {false};
    start_game("pipes", oasis, "extended=on actions=9 no_camping=off");
    for (int seed = 0; seed < 20; seed++) {
        restart_with_seed((uint64_t)seed);
        play("move ac\npuncture\nrepair");
        const int rounds = pipes_in(pipes_state_of(game_state()))[2].patched / 4;
        assert_in_range(rounds, 1, 2);
        lasted[rounds] = true;
        for (int round = 0; round < rounds; round++) {
            assert_refused("puncture", "patch");
            end_turns(4);
        }
        play("puncture");
    }
    assert_true(lasted[1] && lasted[2]);
}

GAME_TEST(extended_a_whole_pipe_can_be_carried_off) {
    start_game("pipes", NETWORK "pipe: x C -\n", "extended=on actions=9");
    play("grab x\ndetach x");
    assert_seen("pipes.x.ends", "[null,null]");
    assert_refused("drop", "attach one end");
    play("move bc\nmove B\nattach");
    assert_seen("players.plumber1.end", "'x'");
    play("move sb\nmove S\nattach");
    assert_seen("pipes.x.ends", "['B','S']");
    start_game("pipes", NETWORK "pipe: x C -\n", "extended=on");
    play("move x\nend\nend");
    assert_refused("detach x", "someone stands");
    restart_with_seed(1);
    play("grab x\nend\nend");
    assert_refused("detach x", "someone holds");
}

GAME_TEST(extended_grease_slides_people_to_either_end_until_it_dries) {
    int reached_pump = 0;
    start_game("pipes", oasis, "extended=on actions=4 coat_rounds=1 plumbers=S+S");
    for (int seed = 0; seed < 100; seed++) {
        restart_with_seed((uint64_t)seed);
        assert_refused("grease", "only saboteurs");
        play("end\nmove sa\ngrease");
        assert_refused("glue", "already coated");
        play("move S\nend\nmove sa");
        assert_int_equal(events_of(PIPES_SLID), 1);
        reached_pump += strcmp(seen("players.plumber2.on"), "'A'") == 0;
    }
    assert_in_range(reached_pump, 30, 70);
    end_turns(3);
    play("move sa");
    assert_seen("players.saboteur1.on", "'sa'");
    start_game("pipes", NETWORK "pipe: x S -\n", "extended=on actions=5");
    play("end\nmove x\ngrease\nmove S\nmove x");
    assert_seen("players.saboteur1.on", "'S'");
}

GAME_TEST(extended_glue_holds_the_next_to_step_on_it) {
    start_game("pipes", oasis, "");
    play("move ac");
    assert_refused("glue", "extended rules");
    fetch_pump(oasis, "extended=on");
    assert_refused("glue", "stand on a pipe");
    play("move ac\nglue");
    assert_refused("glue", "already coated");
    play("move C\nmove ac");
    assert_seen("pipes.ac.glued", "0");
    assert_refused("move C", "stuck");
    end_turns(4);
    assert_refused("insert", "stuck");
    play("puncture");
    end_turns(4);
    assert_refused("end", "no camping");
    play("move C");
}

GAME_TEST(a_broken_network_is_refused_with_its_line) {
    static const struct {
        const char *level, *reason;
    } cases[] = {
        {NETWORK "pipe: x A A\n", "two different elements"},
        {NETWORK "pipe: x A Z\n", "unknown spring, pump or cistern"},
        {NETWORK "pipe: x A\n", "needs two ends"},
        {NETWORK "pipe: x - A\n", "only the second"},
        {NETWORK "pipe: A S B\n", "repeated"},
        {NETWORK "pipe: x;y S B\n", "can't be a name"},
        {NETWORK "pipe: x S B wide\n", "only \"capacity N\""},
        {NETWORK "pipe: x S B capacity 0\n", "from 1 to"},
        {NETWORK "pump: D at 9,9\n", "D is not connected"},
        {NETWORK "pump: D\n", "no position"},
        {NETWORK "pump: D at here\n", "needs a position"},
        {NETWORK "pump: D at 9,9 ports 9\n", "from 2 to 8"},
        {NETWORK "pump: D at 9,9 at 1,1\n", "repeated"},
        {NETWORK "pump: D at 9,9 in\n", "needs the name of a pipe"},
        {NETWORK "pump: D at 9,9 in sa\n", "attached to D"},
        {NETWORK "pump: D at 9,9 in x out x\npipe: x D S\n", "two different ones"},
        {NETWORK "spring: D at 9,9 tank 3\n", "unknown word"},
    };
    for (int i = 0; i < TY_COUNT(cases); i++)
        assert_bad_level("pipes", cases[i].level, "", 12, cases[i].reason);
    assert_bad_level("pipes", NETWORK "pipe: x A B\npipe: y A B\n", "", 13, "only 3 ports");
    assert_bad_level("pipes", oasis, "plumbers=C", 0, "2 to 4");
    assert_bad_level("pipes", oasis, "plumbers=C+C+C+C+C", 0, "2 to 4");
    assert_bad_level("pipes", oasis, "plumbers=C+sa", 0, "unknown spring");
    assert_bad_level("pipes", oasis, "actions=1", 0, "from 2 to");
    assert_bad_level("pipes", "cistern: C at 0,0\n", "", 1, "\"spring\" is missing");
    assert_bad_level("pipes", "spring: C at 0,0\n", "", 1, "\"cistern\" is missing");
}

GAME_TEST(a_name_is_one_short_word_in_any_alphabet) {
    static const char *const wrong[] = {"-",
                                        "a\x7f",
                                        "a§",
                                        "a—",
                                        "a\xef\xbf\xbd",
                                        "a\001",
                                        "",
                                        "a23456789012345678901234567890123456789012345678"};
    for (int i = 0; i < TY_COUNT(wrong); i++) {
        ty_text text = {0};
        ty_text_printf(&text, NETWORK "pump: %s\n", wrong[i]);
        assert_bad_level("pipes", text.data, "", 12, "can't be a name");
        ty_text_free(&text);
    }
    start_game("pipes", NETWORK "; two more\npipe: é水 C -\n", "");
    play("move é水");
}

GAME_TEST(another_letter_case_counts_only_where_it_can_mean_one_thing) {
    start_game("pipes", NETWORK "pipe: xy C -\npipe: XY C -\n", "");
    assert_refused("move Xy", "unknown place");
    assert_refused("jump", "unknown action");
    play("MOVE AC\nmove a");
    assert_seen("players.plumber1.on", "'A'");
}

GAME_TEST(a_pump_may_have_no_direction_and_a_team_needs_its_line) {
    start_game("pipes", NETWORK "pump: D at 1,1 in - out x\npipe: x D S\n", "plumbers=C,D");
    assert_seen("elements.D.in", "null");
    assert_bad_level("pipes", NETWORK "pump: D at 1,10000\n", "", 12, "up to 9999");
    assert_bad_level("pipes", NETWORK "pump: D at 1,1 in S\n", "", 12, "attached to D");
    assert_bad_level("pipes", "spring: S at 0,0\ncistern: C at 1,0\npipe: p S C\n", "", 3,
                     "\"plumbers\" is missing");
}
