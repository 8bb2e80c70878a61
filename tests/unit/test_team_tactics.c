/* Positions with a right answer, for the veterans and masters of Capture the Flag and Pipes. */
#include "games/ctf/ctf.h"
#include "games/pipes/bots/bots.h"
#include "support/testing.h"
#include "tileyard/registry.h"

typedef struct position {
    ty_level *level;
    ty_state *state;
    ty_text log; /* the script lines that the bot has played */
} position;

/* A level, after a script whose lines end in '\n'. */
static position set_up(const ty_game *game, const char *level, const char *script) {
    ty_error error = {0};
    position at = {ty_level_parse(game, level, strlen(level), NULL, &error)};
    assert_string_equal(error.message, "");
    at.state = ty_state_new(at.level, 1);
    ty_span rest = ty_span_of(script), line;
    while (ty_span_split(&rest, '\n', &line) && line.length > 0) {
        ty_turn turn;
        if (!ty_turn_parse(at.level, at.state, line, &turn, &error) ||
            !ty_turn_check(at.level, at.state, &turn, &error))
            fail_msg("%.*s: %s", TY_SPAN(line), error.message);
        ty_step(at.level, at.state, &turn, NULL);
    }
    return at;
}

static void tear_down(position *at) {
    ty_text_free(&at->log);
    free(at->state);
    ty_level_free(at->level);
}

/* A bot plays one team for some steps, while the other does nothing. */
static void play_as(position *at, const ty_strategy *strategy, int team, int steps) {
    ty_bot *bot = ty_bot_new(at->level, strategy, 1);
    for (int step = 0; step < steps && at->state->result == TY_PLAYING; step++) {
        const ty_seats acting = ty_acting(at->level, at->state);
        const ty_seats own = acting & ty_level_team_seats(at->level, team);
        ty_turn turn = {0};
        if (own) {
            ty_bot_decide(bot, at->state, own, &turn);
            ty_turn_format(at->level, &turn, &at->log);
            ty_text_add_char(&at->log, '\n');
        } else if (!at->level->game->simultaneous) {
            const int seat = ty_first_seat(acting);
            ty_turn_add(&turn, seat, ty_idle_action(at->level, at->state, seat));
        }
        ty_step(at->level, at->state, &turn, NULL);
    }
    ty_bot_free(bot);
}

static void play(position *at, const char *bot, int team, int steps) {
    play_as(at, ty_strategy_find(at->level->game, bot, NULL), team, steps);
}

static bool has_played(const position *at, const char *words) {
    return strstr(ty_text_string(&at->log), words) != NULL;
}

/* Each test runs once for each `bot`. */
#define BOT_TEST(name)                                                                             \
    TEST_FUNCTION(name, const char *bot)                                                           \
    ADD_TEST(name##_veteran, #name " (veteran)", run_##name, NULL, NULL, "veteran")                \
    ADD_TEST(name##_master, #name " (master)", run_##name, NULL, NULL, "master")                   \
    TEST_BODY(name, const char *bot)

BOT_TEST(clears_a_mine_from_outside_its_blast) {
    position at = set_up(&ty_ctf_game,
                         "game: ctf\nlives: 1\nfood_min: 0\nfood_max: 0\nred_spawns: 0,0\n"
                         "blue_spawns: 11,0\nred_flag: 1,0\nblue_flag: 6,0\nmines: 4,0\n"
                         "map:\nr..........b\n",
                         "");
    play(&at, bot, CTF_RED, 30);
    assert_true(has_played(&at, "shoot 4,0"));
    assert_int_equal(at.state->result, ty_win_for(CTF_RED));
    tear_down(&at);
}

/* A bot that waits for the enemy to come to it would draw this. */
BOT_TEST(beats_a_team_that_never_moves) {
    ty_shipped_level shipped;
    for (int i = 0; ty_shipped_at(&ty_ctf_game, i, &shipped); i++) {
        position at = {ty_shipped_load(&ty_ctf_game, shipped.name, NULL, NULL)};
        at.state = ty_state_new(at.level, 1);
        play(&at, bot, CTF_BLUE, 100);
        assert_int_equal(at.state->result, ty_win_for(CTF_BLUE));
        tear_down(&at);
    }
}

static const char *const face_off = "game: ctf\nred_spawns: 0,0 0,1\nblue_spawns: 3,0 3,1\n"
                                    "red_flag: 1,2\nblue_flag: 2,2\ngun_range: 4\n"
                                    "map:\nr..b\nr..b\n....\n";

BOT_TEST(two_guns_kill_one_enemy_rather_than_wound_two) {
    position at = set_up(&ty_ctf_game, face_off, "red1 charge gun | red2 charge gun\n");
    play(&at, bot, CTF_RED, 1);
    assert_int_equal(ctf_alive(ctf_state_of(at.state), 2) + ctf_alive(ctf_state_of(at.state), 3),
                     1);
    tear_down(&at);
}

BOT_TEST(shoots_the_carrier_first) {
    position at = set_up(&ty_ctf_game, face_off,
                         "red1 charge gun | red2 charge gun | blue2 left\nblue2 left\nblue2 down\n"
                         "blue2 take\n");
    play(&at, bot, CTF_RED, 1);
    assert_false(ctf_alive(ctf_state_of(at.state), 3));
    tear_down(&at);
}

BOT_TEST(shoots_a_mine_to_reach_an_enemy_out_of_range) {
    position at = set_up(&ty_ctf_game,
                         "game: ctf\nlives: 1\nred_spawns: 0,0\nblue_spawns: 3,0\nred_flag: 1,1\n"
                         "blue_flag: 2,1\nmines: 2,0\nmap:\nr..b\n....\n",
                         "red1 charge gun\n");
    play(&at, bot, CTF_RED, 1);
    assert_false(ctf_alive(ctf_state_of(at.state), 1));
    tear_down(&at);
}

#define TWO_LINES                                                                                  \
    "game: pipes\nbreak_percent: 0\nspring: S at 0,1\npump: A at 3,0 in sa out ac\n"               \
    "pump: B at 3,2 tank 9 in sb out bc\ncistern: C at 6,1\npipe: sa S A capacity 1\n"             \
    "pipe: sb S B capacity 9\npipe: ac A C capacity 1\npipe: bc B C capacity 9\n"

BOT_TEST(punctures_the_wider_line_first) {
    position at =
        set_up(&ty_pipes_game, TWO_LINES "rounds: 1\nplumbers: A A\nsaboteurs: S S\n", "end\n");
    play(&at, bot, PIPES_SABOTEURS, 2);
    assert_string_equal(ty_text_string(&at.log), "move sb\npuncture\n");
    tear_down(&at);
}

BOT_TEST(turns_back_a_pump_that_was_reversed) {
    position at = set_up(&ty_pipes_game, TWO_LINES "rounds: 2\nplumbers: A B\nsaboteurs: B A\n",
                         "end\ndirect bc sb\nmove sb\n");
    play(&at, bot, PIPES_PLUMBERS, 1);
    assert_string_equal(ty_text_string(&at.log), "direct sb bc\n");
    tear_down(&at);
}

BOT_TEST(routes_round_a_leak) {
    position at =
        set_up(&ty_pipes_game,
               TWO_LINES "rounds: 1\npipe: spare B C capacity 9\nplumbers: B B\nsaboteurs: C A\n",
               "end\nmove bc\npuncture\n");
    play(&at, bot, PIPES_PLUMBERS, 1);
    assert_string_equal(ty_text_string(&at.log), "direct sb spare\n");
    tear_down(&at);
}

/* The saboteurs are down a long road, or a wide new pipe might be worth more to them. */
BOT_TEST(lays_a_new_line_unless_barred) {
    const char *level = TWO_LINES "capacity: 9\npipe_every: 1\nplumbers: C C\nsaboteurs: F4 F4\n"
                                  "pump: F1 at 4,-1\npipe: f1 A F1\n"
                                  "pump: F2 at 5,-1\npipe: f2 F1 F2\n"
                                  "pump: F3 at 6,-1\npipe: f3 F2 F3\n"
                                  "pump: F4 at 7,-1\npipe: f4 F3 F4\n";
    position at = set_up(&ty_pipes_game, level, ""), barred = set_up(&ty_pipes_game, level, "");
    play(&at, bot, PIPES_PLUMBERS, 40);
    play_as(&barred, &ty_pipes_repairer, PIPES_PLUMBERS, 40);
    assert_true(ty_pipes_net_rate(pipes_state_of(at.state)) >= 1 + 9 + 9);
    assert_false(has_played(&barred, "attach"));
    tear_down(&at);
    tear_down(&barred);
}

/* Both springs are full, and the pipe between them is the only water to spare. */
BOT_TEST(cuts_in_a_pump_to_tap_an_idle_pipe) {
    position at = set_up(&ty_pipes_game,
                         "game: pipes\nbreak_percent: 0\npipe_every: 1\npump_every: 1\n"
                         "spring: S at 0,0 ports 2\nspring: T at 0,4 ports 2\ncistern: C at 4,2\n"
                         "pipe: st S T\npipe: sc S C\npipe: tc T C\nplumbers: C C\n"
                         "saboteurs: C C\n",
                         "");
    play(&at, bot, PIPES_PLUMBERS, 80);
    assert_true(ty_pipes_net_rate(pipes_state_of(at.state)) >= 3 * 2);
    tear_down(&at);
}

BOT_TEST(greases_a_leak_to_keep_plumbers_off_it) {
    position at = set_up(&ty_pipes_game, TWO_LINES "extended: on\nplumbers: S S\nsaboteurs: S A\n",
                         "end\nmove sb\npuncture\nend\nend\nend\n");
    play(&at, bot, PIPES_SABOTEURS, 1);
    assert_string_equal(ty_text_string(&at.log), "grease\n");
    tear_down(&at);
}
