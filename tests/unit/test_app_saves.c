/* What the app keeps: saves, scores and settings, through kills, damage and full disks. */
#include <stdio.h>

#include "support/fake_platform.h"
#include "support/testing.h"
#include "tileyard/match.h"
#include "tileyard/registry.h"

#define CORRIDOR                                                                                   \
    "game: maze\nname: Corridor\nitems: 2,1 3,1 "                                                  \
    "4,1\nmap:\n#########\n#S.....GE\n#.#######\n#########\n"
#define SAVE "data:saves/maze"
#define SETTINGS "config:settings.json"

static int steps_in(const ty_fake *fake, const char *name) {
    const char *text = ty_fake_read(fake, name);
    assert_non_null(text);
    ty_match *match = ty_replay_read(ty_find_game, text, strlen(text), NULL, NULL);
    assert_non_null(match);
    const int steps = ty_match_length(match);
    ty_match_free(match);
    return steps;
}

/* Cuts bytes off the end of a file, and adds others. */
static void tamper(ty_fake *fake, const char *name, size_t cut, const char *added) {
    ty_text text = {0};
    ty_text_add(&text, ty_fake_read(fake, name));
    ty_text_truncate(&text, text.length - cut);
    ty_text_add(&text, added);
    for (int i = 0; i < fake->file_count; i++)
        if (strncmp(fake->files[i].name, name, strlen(name)) == 0)
            ty_fake_write(fake, fake->files[i].name, text.data);
    ty_text_free(&text);
}

WINDOW_TEST(each_step_appends_to_the_save_and_undo_shortens_it) {
    ty_fake_play(fake, "maze", CORRIDOR);
    assert_null(ty_fake_read(fake, SAVE));
    ty_fake_keys(fake, ">>>>");
    assert_int_equal(fake->requests[TY_REQUEST_APPEND], 3);
    assert_int_equal(steps_in(fake, SAVE), 4);
    ty_fake_keys(fake, "uuy");
    assert_int_equal(steps_in(fake, SAVE), 3);
}

WINDOW_TEST(after_a_kill_the_menu_offers_to_continue) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>>");
    ty_fake_start(fake);
    assert_string_equal(ty_fake_focused(fake), "Continue, MacGyver's Escape: Corridor, step 3");
    ty_fake_keys(fake, "\r>>>>");
    ty_fake_wait_for(fake, "result");
    assert_null(ty_fake_read(fake, SAVE));
    assert_int_equal(steps_in(fake, "data:replays/000001_maze_Corridor_won.replay"), 7);
}

WINDOW_TEST(every_game_continues_with_its_seats) {
    for (int i = 0; ty_game_at(i); i++) {
        char name[TY_NAME_SIZE];
        snprintf(name, sizeof name, "data:saves/%s", ty_game_at(i)->name);
        ty_fake_play(fake, ty_game_at(i)->name, NULL);
        ty_fake_keys(fake, ty_view_of(ty_game_at(i))->workshop ? "\rg" : "g");
        ty_fake_wait(fake, 3000);
        const int steps = steps_in(fake, name);
        ty_fake_start(fake);
        assert_non_null(strstr(ty_fake_focused(fake), ty_game_at(i)->title));
        ty_fake_keys(fake, "\rg");
        ty_fake_wait(fake, 2500);
        assert_true(!ty_fake_read(fake, name) || steps_in(fake, name) > steps);
    }
}

WINDOW_TEST(a_torn_last_line_loses_only_that_step) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">>>");
    tamper(fake, SAVE, 5, "");
    ty_fake_start(fake);
    ty_fake_expect(fake, "step 2");
    ty_fake_keys(fake, "\r>>");
    assert_int_equal(steps_in(fake, SAVE), 4);
}

WINDOW_TEST(a_damaged_save_is_set_aside_and_never_overwritten) {
    ty_fake_write(fake, SAVE ".replay", "not a replay");
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_expect(fake, "set aside");
    ty_fake_keys(fake, ">>");
    assert_string_equal(ty_fake_read(fake, "aside:" SAVE), "not a replay");
    assert_int_equal(steps_in(fake, SAVE), 2);
}

WINDOW_TEST(a_damaged_save_that_cannot_be_moved_is_left_alone) {
    ty_fake_write(fake, SAVE ".replay", "not a replay");
    fake->read_only = true;
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_expect(fake, "left as it is");
    fake->read_only = false;
    ty_fake_keys(fake, ">>>>>>>");
    ty_fake_wait_for(fake, "result");
    assert_string_equal(ty_fake_read(fake, SAVE), "not a replay");
}

WINDOW_TEST(a_full_disk_is_reported_once_and_the_save_catches_up) {
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">");
    fake->disk_full = true;
    ty_fake_keys(fake, ">");
    ty_fake_expect(fake, "No space left on device");
    ty_fake_wait(fake, 10000);
    ty_fake_keys(fake, ">");
    assert_null(ty_fake_find(fake, "No space"));
    fake->disk_full = false;
    ty_fake_keys(fake, ">");
    assert_int_equal(steps_in(fake, SAVE), 4);
}

WINDOW_TEST(a_save_starts_its_outside_bot_only_when_asked_to) {
    fake->config.players[1] = "bots/mine.py";
    ty_fake_play(fake, "pipes", NULL);
    ty_fake_input(fake, (ty_input){TY_INPUT_ANSWER, .id = fake->bot_id,
                                   .data = ty_span_of("{\"type\":\"ready\"}")});
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_start(fake);
    ty_fake_click(fake, "Continue");
    ty_fake_expect(fake, "Run your bot?");
    ty_fake_expect(fake, "bots/mine.py");
    ty_fake_click(fake, "Cancel");
    assert_int_equal(fake->requests[TY_REQUEST_START_BOT], 1);
    ty_fake_click(fake, "Continue");
    ty_fake_click(fake, "OK");
    assert_string_equal(ty_fake_screen(fake), "play");
    assert_int_equal(fake->requests[TY_REQUEST_START_BOT], 2);
    ty_fake_input(fake, (ty_input){TY_INPUT_ENDED, .id = fake->bot_id, .data = ty_span_of("gone")});
    ty_fake_expect(fake, "The game is still saved");
    assert_int_equal(steps_in(fake, "data:saves/pipes"), 1);
}

WINDOW_TEST(the_best_score_and_the_next_level_are_kept) {
    ty_fake_write(fake, "data:levels/maze/cellar.level", CORRIDOR);
    static const char *const tries[] = {"v^>>>>>>>", ">>>>>>>", "v^v^>>>>>>>"};
    for (int i = 0; i < TY_COUNT(tries); i++) {
        ty_fake_start(fake);
        ty_fake_click(fake, "MacGyver");
        ty_fake_expect(fake, i ? "Level 2 of" : "Level 1 of");
        ty_fake_click(fake, "Levels");
        ty_fake_expect(fake, i == 0 ? "(yours)" : i == 1 ? "9 moves" : "7 moves");
        ty_fake_click(fake, "1. ");
        ty_fake_keys(fake, tries[i]);
    }
    assert_non_null(
        strstr(ty_fake_read(fake, "data:progress.json"), "\"cellar\":{\"stars\":3,\"best\":7}"));
    assert_non_null(ty_fake_read(fake, "data:replays/000003_"));
}

WINDOW_TEST(a_win_in_another_window_is_not_written_over) {
    ty_fake_write(fake, "data:levels/maze/cellar.level", CORRIDOR);
    ty_fake_start(fake);
    ty_fake_write(
        fake, "data:progress.json",
        "{\"format\":1,\"games\":{\"maze\":{\"won\":{\"pantry\":{\"stars\":2,\"best\":9}}}}}");
    ty_fake_keys(fake, "\r\r>>>>>>>");
    const char *progress = ty_fake_read(fake, "data:progress.json");
    assert_non_null(strstr(progress, "\"pantry\":{\"stars\":2,\"best\":9}"));
    assert_non_null(strstr(progress, "\"cellar\":{\"stars\":3,\"best\":7}"));
}

WINDOW_TEST(settings_and_rebound_keys_last) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Settings");
    ty_fake_click(fake, "Full screen");
    ty_fake_click(fake, "High contrast");
    ty_fake_click(fake, "Mute");
    ty_fake_click(fake, "Keys");
    ty_fake_click(fake, "Right: D");
    ty_fake_keys(fake, "u");
    ty_fake_expect(fake, "Undo: D"); /* the two swap */
    const int sounds = fake->requests[TY_REQUEST_SOUND];
    ty_fake_play(fake, "maze", CORRIDOR);
    assert_true(fake->fullscreen);
    assert_int_equal(fake->scene->shapes[0].colour, ty_theme_for(true)->backdrop);
    ty_fake_keys(fake, "uuud");
    assert_int_equal(steps_in(fake, SAVE), 2);
    assert_int_equal(fake->requests[TY_REQUEST_SOUND], sounds);
    ty_fake_keys(fake, "mu");
    assert_true(fake->requests[TY_REQUEST_SOUND] > sounds);
}

WINDOW_TEST(reduced_motion_draws_one_frame_a_step) {
    ty_fake_write(fake, SETTINGS, "{\"format\":1,\"reduced_motion\":true}");
    ty_fake_play(fake, "maze", CORRIDOR);
    ty_fake_keys(fake, ">");
    const int frames = fake->frames;
    ty_fake_wait(fake, 2000);
    assert_int_equal(fake->frames, frames);
}

WINDOW_TEST(damaged_settings_are_set_aside_and_newer_ones_left_alone) {
    ty_fake_write(fake, SETTINGS, "{\"format\":1,\"vol");
    ty_fake_start(fake);
    ty_fake_expect(fake, "settings file is damaged");
    assert_non_null(ty_fake_read(fake, "aside:" SETTINGS));
    ty_fake_write(fake, SETTINGS, "{\"format\":2}");
    ty_fake_start(fake);
    ty_fake_expect(fake, "newer Tileyard");
    ty_fake_keys(fake, "m");
    assert_string_equal(ty_fake_read(fake, SETTINGS), "{\"format\":2}");
}
