/* Files that the user hands to the app, and other programs' files above all. */
#include "base/embedded.h"
#include "support/fake_platform.h"
#include "support/testing.h"
#include "tileyard/registry.h"

#define MARKED "mmmmmmm\nmdm000m\nm0m0m0m\nm000m0m\nm0mmm0m\nm0000am\nmmmmmmm\n"
#define UNMARKED "mmmmmmm\nm0m000m\nm0m0m0m\nm000m0m\nm0mmm0m\nm0000am\nmmmmmmm\n"
#define FIELD "[[1,1,0,0,0,0,0,0], [1,0,0,3,3,0,0,2], [0,0,0,0,0,0,2,2]]"
#define FILE_NAME "file:/home/theirs.txt"

extern const ty_embedded ty_weights_files[];

static int set_up(void **state) {
    *state = ty_fake_new(800, 600);
    ty_fake_start(*state);
    return 0;
}

/* Takes a step down, and returns the save that this makes. */
static const char *save_after_a_step(ty_fake *fake) {
    assert_string_equal(ty_fake_screen(fake), "play");
    ty_fake_keys(fake, "v");
    assert_non_null(ty_fake_read(fake, "data:saves/"));
    int newest = fake->file_count - 1;
    while (strncmp(fake->files[newest].name, "data:saves/", strlen("data:saves/")) != 0)
        newest--;
    return ty_text_string(&fake->files[newest].bytes);
}

#define MENU_TEST(name) TEST_WITH(name, ty_fake *fake, set_up, ty_fake_tear_down)

MENU_TEST(a_foreign_grid_says_what_was_assumed_and_then_plays) {
    ty_fake_drop(fake, FILE_NAME, MARKED);
    ty_fake_expect(fake, "Assumed the legend 'floor=0,wall=m,start=d,guard=a'");
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_non_null(strstr(save_after_a_step(fake), "#S#...#"));
}

MENU_TEST(a_guess_is_used_only_when_asked_for_and_lasts_through_a_reload) {
    ty_fake_drop(fake, FILE_NAME, UNMARKED);
    ty_fake_expect(fake, "theirs.txt:1: no start is marked");
    assert_null(ty_fake_find(fake, "Open"));
    ty_fake_keys(fake, "\r\r");
    assert_non_null(strstr(save_after_a_step(fake), "#S#...#"));
    ty_fake_write(fake, FILE_NAME,
                  "mmmmmmm\nm00000m\nm0m0m0m\nm000m0m\nm0mmm0m\nm0000am\nmmmmmmm\n");
    assert_non_null(strstr(save_after_a_step(fake), "#S....#"));
}

MENU_TEST(bare_terrain_gets_its_objects_from_the_options) {
    ty_fake_drop(fake, FILE_NAME, "grass,rocks,ice\nice,ice,grass\n");
    ty_fake_expect(fake, "say where things are");
    assert_true(ty_fake_find(fake, "Open")->disabled);
    ty_fake_focus(fake, "Options");
    ty_fake_type(fake, "base=1,0; people=0,1 2,1");
    ty_fake_click(fake, "Open");
    ty_fake_click(fake, "Play");
    assert_non_null(strstr(save_after_a_step(fake), "people: 0,1 2,1"));
}

MENU_TEST(a_level_that_names_no_game_asks_for_one) {
    ty_fake_drop(fake, FILE_NAME, "map:\n#S#\n#.#\n#.#\n#.#\n#.#\n#.#\n#G#\n");
    ty_fake_expect(fake, "doesn't name its game");
    ty_fake_keys(fake, ">");
    ty_fake_click(fake, "Open");
    assert_non_null(strstr(save_after_a_step(fake), "game: maze"));
}

MENU_TEST(what_is_no_level_at_all_is_refused_with_the_reason) {
    ty_fake_drop(fake, FILE_NAME, "");
    ty_fake_expect(fake, "theirs.txt: the file is empty");
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = "a.png", .data = {"\x89PNG\0\0\0\r", 8}});
    ty_fake_expect(fake, "That file can't be opened");
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = "gone", .status = TY_ANSWER_MISSING});
    ty_fake_expect(fake, "it isn't there");
}

MENU_TEST(the_editor_takes_an_import_and_never_saves_over_it) {
    fake->config.mode = TY_START_EDIT;
    fake->config.game = ty_find_game("ctf", NULL);
    ty_fake_start(fake);
    ty_fake_drop(fake, FILE_NAME, UNMARKED);
    ty_fake_keys(fake, "\r\r");
    assert_string_equal(ty_fake_screen(fake), "editor");
    ty_fake_keys(fake, "s\r");
    assert_non_null(strstr(ty_fake_read(fake, "data:levels/maze/"), "#S#...#"));
    assert_null(ty_fake_read(fake, FILE_NAME));
}

MENU_TEST(a_mistyped_path_can_be_corrected) {
    ty_fake_write(fake, FILE_NAME, MARKED);
    ty_fake_click(fake, "Open file");
    ty_fake_type(fake, "'/home/theirs.tx' ");
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_expect(fake, "no such file");
    ty_fake_keys(fake, "t\r");
    assert_string_equal(ty_fake_screen(fake), "import");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    assert_string_equal(ty_fake_screen(fake), "menu");
}

MENU_TEST(a_host_without_a_file_dialog_can_use_a_grid_in_a_room) {
    void *server = NULL;
    assert_int_equal(ty_test_server_start(&server), 0);
    fake->server = server;
    ty_fake_write(fake, FILE_NAME, FIELD);
    ty_fake_click(fake, "Online");
    ty_fake_type(fake, "127.0.0.1:1");
    ty_fake_click(fake, "Capture the Flag");
    ty_fake_click(fake, "Game and level");
    ty_fake_click(fake, "Use a level file");
    ty_fake_type(fake, "/home/theirs.txt");
    ty_fake_keys(fake, "\r\r");
    ty_fake_click(fake, "Use these");
    ty_fake_expect(fake, "theirs.txt. First to 3. A move every");
    ty_test_server_end(&server);
}

MENU_TEST(a_room_offers_the_trained_agent_once_its_weights_are_dropped) {
    const ty_embedded *file = ty_embedded_find(ty_weights_files, "ctf.weights");
    void *server = NULL;
    assert_int_equal(ty_test_server_start(&server), 0);
    fake->server = server;
    ty_fake_click(fake, "Online");
    ty_fake_type(fake, "127.0.0.1:1");
    ty_fake_click(fake, "Capture the Flag");
    assert_null(ty_fake_find(fake, "trained agent"));
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = "mine.weights",
                                   .data = {file->bytes, file->length}});
    ty_fake_key(fake, TY_KEY_ESCAPE);
    ty_fake_click(fake, "Seat your trained agent");
    ty_fake_click(fake, "Start");
    ty_fake_wait(fake, 10);
    ty_fake_expect(fake, "Your bot is Red 1");
    assert_true(ty_count_heard(fake->caller, "ack") > 0);
    ty_test_server_end(&server);
}
