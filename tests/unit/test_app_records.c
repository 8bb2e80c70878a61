/* Nothing that a player makes is lost, and their records mean what they say. */
#include <stdio.h>

#include "app/app_state.h"
#include "app/screens/play/session.h"
#include "app/store/progress.h"
#include "support/fake_platform.h"
#include "support/testing.h"
#include "tileyard/registry.h"

#define MAP "map:\n#########\n#S.....GE\n#.#######\n#########\n"
#define CORRIDOR "game: maze\nname: Corridor\nitems: 2,1 3,1 4,1\n" MAP
#define WINNING_KEYS ">>>>>>>"
/* Red takes the flag beside its base and walks home long before blue can cross. */
#define YARD                                                                                       \
    "game: ctf\nname: Yard\nfood_min: 0\nfood_max: 0\nred_spawns: 0,0\nblue_spawns: 29,0\n"        \
    "red_flag: 3,1\nblue_flag: 1,0\nmap:\nr............................b\n"                        \
    "r............................b\n"
#define PROGRESS "data:progress.json"

static const ty_game *game(const char *name) { return ty_find_game(name, NULL); }

static int files_in(const ty_fake *fake, const char *folder) {
    int count = 0;
    for (int i = 0; i < fake->file_count; i++)
        count += strncmp(fake->files[i].name, folder, strlen(folder)) == 0;
    return count;
}

static void continue_after_a_kill(ty_fake *fake) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Continue");
}

static void answer(ty_fake *fake, const char *text) {
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, 'u', .control = true});
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_UP, 'u'});
    ty_fake_type(fake, text);
    ty_fake_click(fake, "OK");
}

/* Makes the solver's moves by hand, so that they don't count as help. */
static void win_unaided(ty_fake *fake) {
    const ty_session *play = ty_fake_session(fake);
    ty_solution solution;
    assert_true(ty_solve(play->level, ty_match_state(play->match), &solution, NULL));
    for (int i = 0; i < solution.length; i++) {
        ty_turn turn;
        ty_turn_of(&turn, 0, solution.moves[i]);
        ty_session_step((ty_session *)play, &turn);
    }
    free(solution.moves);
    ty_fake_wait_for(fake, "result");
}

WINDOW_TEST(each_game_in_progress_has_a_save_of_its_own) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>>");
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">");
    ty_fake_start(fake);
    ty_fake_click(fake, "Saves");
    ty_fake_expect(fake, "Corridor, step 1, MacGyver's Escape, second");
    ty_fake_click(fake, "Delete Corridor, step 1");
    ty_fake_click(fake, "Delete");
    ty_fake_click(fake, "Corridor, step 3");
    ty_fake_keys(fake, ">");
    assert_int_equal(ty_fake_step(fake), 4);
    assert_int_equal(files_in(fake, "data:saves/"), 1);
}

WINDOW_TEST(what_restart_and_undo_take_back_can_be_redone_after_a_kill) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>>>ry");
    continue_after_a_kill(fake);
    assert_int_equal(ty_fake_step(fake), 1);
    ty_fake_keys(fake, "yyy");
    assert_int_equal(ty_fake_step(fake), 4);
    ty_fake_keys(fake, "uu<");
    continue_after_a_kill(fake);
    ty_fake_keys(fake, "y");
    assert_int_equal(ty_fake_step(fake), 3);
}

WINDOW_TEST(a_save_that_another_window_took_away_is_written_again) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>");
    snprintf(fake->files[fake->file_count - 1].name, TY_FAKE_NAME_SIZE, "data:saves/theirs.replay");
    ty_fake_keys(fake, ">");
    ty_fake_start(fake);
    ty_fake_click(fake, "Saves");
    ty_fake_expect(fake, "step 2");
    ty_fake_expect(fake, "step 3");
}

WINDOW_TEST(an_endless_run_is_kept_between_rounds_and_help_sets_no_record) {
    ty_fake_start(fake);
    ty_fake_click(fake, "MacGyver");
    ty_fake_click(fake, "Endless");
    win_unaided(fake);
    ty_fake_click(fake, "Next round");
    const uint64_t seed = ty_fake_session(fake)->plan.seed;
    ty_fake_start(fake);
    ty_fake_expect(fake, "Endless, round 2");
    ty_fake_click(fake, "Continue");
    ty_fake_wait_for(fake, "result");
    ty_fake_click(fake, "Next round");
    assert_true(ty_fake_session(fake)->plan.seed == seed);
    ty_fake_keys(fake, "g+++++");
    ty_fake_wait_for(fake, "result");
    ty_fake_click(fake, "Next round");
    win_unaided(fake);
    ty_fake_expect(fake, "Round 3. Your longest run is 1.");
    assert_int_equal(files_in(fake, "data:saves/"), 1);
    assert_int_equal(files_in(fake, "data:replays/"), 3);
}

WINDOW_TEST(hints_cost_a_star_and_outlast_a_kill) {
    ty_fake_write(fake, "data:levels/maze/corridor.level", CORRIDOR);
    ty_fake_start(fake);
    ty_fake_click(fake, "MacGyver");
    ty_fake_click(fake, "Levels");
    ty_fake_click(fake, "Corridor");
    assert_int_equal(ty_fake_session(fake)->display->frame.par, 7);
    ty_fake_keys(fake, ">h");
    continue_after_a_kill(fake);
    win_unaided(fake);
    ty_fake_expect(fake, "2 of 3 stars");
    assert_non_null(strstr(ty_fake_read(fake, PROGRESS), "\"corridor\":{\"stars\":2,\"best\":0}"));
}

WINDOW_TEST(a_challenge_or_a_changed_option_unlocks_nothing) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Challenge");
    answer(fake, "12X1Y-08J");
    ty_fake_click(fake, "Play");
    assert_true(ty_fake_session(fake)->plan.is_challenge);
    assert_false(ty_session_is_scored(ty_fake_session(fake)));
    fake->config.overrides = (const char *const[]){"power=999", NULL};
    ty_fake_play(fake, "botmod", NULL);
    ty_fake_click(fake, "Play");
    win_unaided(fake);
    assert_null(ty_fake_find(fake, "Next level"));
    assert_true(ty_level_is_locked(fake->app, game("botmod"), 1));
}

WINDOW_TEST(best_scores_on_different_layouts_are_compared_by_their_pars) {
    ty_fake_write(fake, PROGRESS,
                  "{\"format\":1,\"games\":{\"maze\":{\"won\":{\"cellar\":"
                  "{\"stars\":2,\"best\":12,\"par\":10}}}}}");
    ty_fake_play(fake, "maze", NULL);
    win_unaided(fake);
    ty_fake_expect(fake, "your best yet");
    const ty_score *score = ty_score_of(fake->app, game("maze"), "cellar");
    assert_true(score->best > 12);
    assert_int_equal(score->best, score->par);
}

WINDOW_TEST(an_older_window_takes_nothing_back) {
    ty_fake_play(fake, "maze", NULL);
    ty_fake_write(fake, PROGRESS,
                  "{\"format\":1,\"games\":{\"maze\":{\"level\":\"catacombs\"},"
                  "\"botmod\":{\"choice\":\"build tracks large\"}}}");
    ty_fake_write(fake, "config:settings.json",
                  "{\"format\":1,\"volume\":5,\"keys\":{\"up2\":\"I\"}}");
    ty_fake_keys(fake, "m");
    win_unaided(fake);
    assert_non_null(strstr(ty_fake_read(fake, PROGRESS), "\"level\":\"catacombs\""));
    assert_non_null(strstr(ty_fake_read(fake, PROGRESS), "build tracks large"));
    static const char *const kept[] = {"\"volume\":5", "\"up2\":\"I\"", "\"muted\":true"};
    for (int i = 0; i < TY_COUNT(kept); i++)
        assert_non_null(strstr(ty_fake_read(fake, "config:settings.json"), kept[i]));
}

WINDOW_TEST(an_earlier_level_leaves_the_campaign_where_it_is) {
    ty_fake_write(fake, PROGRESS, "{\"format\":1,\"games\":{\"botmod\":{\"level\":\"whiteout\"}}}");
    ty_fake_start(fake);
    ty_fake_click(fake, "BotMod");
    ty_fake_click(fake, "Levels");
    ty_fake_click(fake, "1. ");
    ty_fake_click(fake, "Play");
    win_unaided(fake);
    ty_fake_click(fake, "Next level");
    ty_fake_expect(fake, "Level 2 of");
    assert_non_null(strstr(ty_fake_read(fake, PROGRESS), "\"level\":\"whiteout\""));
}

static void edit_the_first_maze(ty_fake *fake) {
    ty_fake_start(fake);
    ty_fake_click(fake, "MacGyver");
    ty_fake_click(fake, "Level editor");
    ty_fake_click(fake, "1. ");
}

WINDOW_TEST(unsaved_work_is_offered_on_return_until_it_is_saved_or_discarded) {
    edit_the_first_maze(fake);
    ty_fake_keys(fake, "o");
    ty_fake_type(fake, " too");
    continue_after_a_kill(fake);
    ty_fake_expect(fake, "* The Cellar too");
    ty_fake_input(fake, (ty_input){TY_INPUT_BACK});
    assert_string_equal(ty_fake_screen(fake), "menu");
    edit_the_first_maze(fake);
    ty_fake_click(fake, "Restore it");
    ty_fake_expect(fake, "* The Cellar too");
    assert_int_equal(files_in(fake, "data:saves/"), 1);
    ty_fake_keys(fake, "q");
    ty_fake_click(fake, "Discard");
    assert_int_equal(files_in(fake, "data:saves/"), 0);
}

WINDOW_TEST(a_draft_does_not_hide_a_change_to_its_file) {
    ty_fake_write(fake, "data:levels/maze/cellar.level", CORRIDOR);
    edit_the_first_maze(fake);
    ty_fake_keys(fake, "o");
    ty_fake_type(fake, " too");
    continue_after_a_kill(fake);
    assert_string_equal(ty_fake_screen(fake), "editor");
    ty_fake_start(fake);
    ty_fake_write(fake, "data:levels/maze/cellar.level", "; changed\n" CORRIDOR);
    ty_fake_click(fake, "Continue");
    ty_fake_expect(fake, "The file has changed");
}

WINDOW_TEST(an_own_level_leaves_the_campaign_alone_and_can_be_renamed_and_deleted) {
    ty_fake_write(fake, "data:levels/maze/taken.level", CORRIDOR);
    edit_the_first_maze(fake);
    ty_fake_keys(fake, "s");
    answer(fake, "Cellar");
    ty_fake_keys(fake, "q");
    ty_fake_expect(fake, "1. The Cellar");
    ty_fake_expect(fake, "Cellar, second");
    ty_fake_click(fake, "Rename Cellar");
    answer(fake, "Taken");
    ty_fake_expect(fake, "another level of that name");
    answer(fake, "The vault");
    assert_non_null(
        strstr(ty_fake_read(fake, "data:levels/maze/the-vault.level"), "name: The vault"));
    assert_int_equal(files_in(fake, "data:levels/"), 2);
    ty_fake_click(fake, "Delete The vault");
    ty_fake_click(fake, "Delete");
    assert_int_equal(files_in(fake, "data:levels/"), 1);
    assert_string_equal(ty_fake_read(fake, "data:levels/"), CORRIDOR);
}

WINDOW_TEST(a_replay_has_its_date_and_score_and_can_be_renamed_and_deleted) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, WINNING_KEYS "uy");
    assert_int_equal(files_in(fake, "data:replays/"), 1);
    ty_fake_start(fake);
    ty_fake_click(fake, "Replays");
    ty_fake_expect(fake, "Corridor, won, second 1, 7 moves");
    ty_fake_click(fake, "Rename");
    answer(fake, "My first");
    ty_fake_click(fake, "My first, won");
    assert_string_equal(ty_fake_screen(fake), "viewer");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    ty_fake_click(fake, "Delete My first");
    ty_fake_click(fake, "Delete");
    assert_int_equal(files_in(fake, "data:replays/"), 0);
}

static void capture_the_flag(ty_fake *fake) {
    for (const char *key = ">q<q"; *key; key++) {
        const int step = ty_fake_step(fake);
        ty_fake_keys(fake, (const char[]){*key, '\0'});
        while (ty_fake_step(fake) == step)
            ty_fake_wait(fake, 50);
    }
    ty_fake_wait_for(fake, "result");
    ty_fake_wait(fake, 1000);
}

WINDOW_TEST(a_series_keeps_its_score_through_a_kill_and_climbs_the_ladder) {
    ty_shipped_level first;
    char path[TY_NAME_SIZE];
    ty_shipped_at(game("ctf"), 0, &first);
    snprintf(path, sizeof path, "data:levels/ctf/%s.level", first.name);
    ty_fake_write(fake, path, YARD);
    ty_fake_start(fake);
    ty_fake_click(fake, "Play Capture the Flag");
    capture_the_flag(fake);
    ty_fake_expect(fake, "You 1–0 Blue, first to 3");
    assert_int_equal(ty_campaign_place(fake->app, game("ctf")), 0);
    ty_fake_click(fake, "Next game");
    ty_fake_expect(fake, "Get ready: 3");
    capture_the_flag(fake);
    continue_after_a_kill(fake);
    ty_fake_wait_for(fake, "result");
    ty_fake_expect(fake, "You 2–0 Blue");
    ty_fake_wait(fake, 1000);
    ty_fake_click(fake, "Next game");
    capture_the_flag(fake);
    ty_fake_expect(fake, "You won the series!");
    assert_int_equal(files_in(fake, "data:saves/"), 0);
    assert_int_equal(files_in(fake, "data:replays/"), 3);
    assert_true(ty_level_is_locked(fake->app, game("ctf"), 2));
    ty_fake_click(fake, "Next level");
    assert_int_equal(
        ty_library_find(fake->app, game("ctf"), ty_fake_session(fake)->plan.level_name), 1);
}

TEST(a_bot_above_master_ends_the_campaign_and_is_not_asked_for_hints) {
    static const ty_strategy rookie = {"rookie"}, veteran = {"veteran"}, master = {"master"},
                             above = {"above"};
    static const ty_strategy *const bots[] = {&rookie, &veteran, &master, &above, NULL};
    ty_game game = *ty_find_game("ctf", NULL);
    game.bots = bots;
    const int last = ty_campaign_length(&game) - 1;
    assert_string_equal(ty_campaign_bot(&game, last), "above");
    assert_string_equal(ty_campaign_bot(&game, last - 1), "master");
    assert_ptr_equal(ty_strategy_master(&game), &master);
}

WINDOW_TEST(a_team_campaign_goes_from_the_weakest_bot_to_the_strongest) {
    for (int i = 0; ty_game_at(i); i++) {
        const ty_game *each = ty_game_at(i);
        if (ty_is_solo(each) || !ty_strategy_at(each, 1) || ty_campaign_length(each) < 4)
            continue;
        assert_string_equal(ty_campaign_bot(each, 0), ty_strategy_at(each, 1)->name);
        assert_string_equal(ty_campaign_bot(each, ty_campaign_length(each) - 1),
                            ty_strategy_strongest(each)->name);
    }
    fake->config.players[1] = "random";
    ty_fake_play(fake, "pipes", NULL);
    assert_false(ty_session_is_scored(ty_fake_session(fake)));
}
