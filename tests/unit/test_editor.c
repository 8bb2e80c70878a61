/* The editor's screen, driven by keys, a gamepad and a pointer. */
#include "app/app_state.h"
#include "app/screens/editor/editor.h"
#include "support/fake_platform.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { WIDTH = 800, HEIGHT = 600, A_MOMENT_MS = 100 };

static const char path[] = "file:pit.level";
static const char pit[] = "; by Ada\nformat: 1\ngame: maze\nname: Pit\nitems: 1,2 3,1 2,3\nmap:\n"
                          "#######\n#S#...#\n#.#.#.#\n#...#GE\n#######\n";

/* With a NULL text, a new level that has no file. */
static ty_fake *start(ty_fake *fake, const char *game, const char *text) {
    fake->config.mode = TY_START_EDIT;
    fake->config.game = ty_find_game(game, NULL);
    fake->config.path = text ? path : NULL;
    fake->config.text = ty_span_of(text ? text : "");
    if (text)
        ty_fake_write(fake, path, text);
    ty_fake_start(fake);
    return fake;
}

static int set_up(void **state) {
    *state = ty_fake_new(WIDTH, HEIGHT);
    return 0;
}

static ty_editor *editor_of(const ty_fake *fake) {
    assert_string_equal(ty_fake_screen(fake), "editor");
    return (ty_editor *)ty_app_top(fake->app);
}

static bool has(const ty_fake *fake, const char *part) {
    return strstr(ty_document_text(&editor_of(fake)->document).data, part) != NULL;
}

static void point(ty_fake *fake, ty_input_kind kind, int x, int y, bool secondary) {
    const ty_spot spot = ty_board_centre(&editor_of(fake)->board, ty_at(x, y));
    ty_fake_input(fake, (ty_input){kind, .x = spot.x, .y = spot.y, .secondary = secondary});
}

static void tap(ty_fake *fake, int x, int y) {
    point(fake, TY_INPUT_POINTER_DOWN, x, y, false);
    point(fake, TY_INPUT_POINTER_UP, x, y, false);
}

#define EDITOR_TEST(name) TEST_WITH(name, ty_fake *fake, set_up, ty_fake_tear_down)

EDITOR_TEST(a_quick_drag_leaves_no_gaps_and_is_one_undo_step) {
    start(fake, "maze", NULL);
    point(fake, TY_INPUT_POINTER_DOWN, 3, 2, false);
    point(fake, TY_INPUT_POINTER_MOVE, 6, 3, false);
    point(fake, TY_INPUT_POINTER_UP, 6, 3, false);
    assert_true(has(fake, "#..##.........#\n#...###.......#\n"));
    point(fake, TY_INPUT_POINTER_DOWN, 3, 2, true);
    point(fake, TY_INPUT_POINTER_UP, 3, 2, true);
    assert_true(has(fake, "#...#.........#\n"));
    ty_fake_keys(fake, "uu");
    assert_true(ty_document_is_saved(&editor_of(fake)->document));
}

EDITOR_TEST(two_taps_paint_a_box_and_one_fills_it) {
    start(fake, "botmod", NULL);
    ty_fake_click(fake, "Paint: pencil");
    tap(fake, 1, 0);
    tap(fake, 3, 1);
    assert_true(has(fake, "map:\nGRRRGGGGGG\nGRRRGGGGGG\nGGGG"));
    ty_fake_click(fake, "Paint: box");
    ty_fake_click(fake, "Ice");
    tap(fake, 2, 1);
    assert_true(has(fake, "map:\nGIIIGGGGGG\nGIIIGGGGGG\nGGGG"));
}

EDITOR_TEST(a_pipe_is_dragged_from_one_element_to_another) {
    start(fake, "pipes", NULL);
    ty_fake_keys(fake, "4");
    tap(fake, 0, 0);
    ty_fake_expect(fake, "no spring, pump or cistern there");
    point(fake, TY_INPUT_POINTER_DOWN, 6, 2, false);
    point(fake, TY_INPUT_POINTER_UP, 6, 6, false);
    assert_true(has(fake, "pipe: w5 P1 P2\n"));
}

EDITOR_TEST(a_gamepad_alone_can_draw_and_save) {
    start(fake, "maze", pit);
    const int keys[] = {TY_KEY_PAD_L,     TY_KEY_PAD_DOWN, TY_KEY_PAD_RIGHT,
                        TY_KEY_PAD_RIGHT, TY_KEY_PAD_A,    TY_KEY_PAD_START};
    for (int i = 0; i < TY_COUNT(keys); i++)
        ty_fake_key(fake, keys[i]);
    ty_fake_reach(fake, TY_KEY_PAD_DOWN, "Save");
    ty_fake_key(fake, TY_KEY_PAD_A);
    assert_non_null(strstr(ty_fake_read(fake, path), "#S....#"));
}

EDITOR_TEST(a_level_is_tested_only_once_it_can_be_played) {
    start(fake, "maze", pit);
    tap(fake, 4, 1);
    ty_fake_wait(fake, A_MOMENT_MS);
    ty_fake_expect(fake, "Nothing can reach the guard");
    ty_fake_keys(fake, "t");
    assert_string_equal(ty_fake_screen(fake), "editor");
    ty_fake_keys(fake, "ut");
    assert_string_equal(ty_fake_screen(fake), "play");
    assert_null(ty_fake_read(fake, "data:saves"));
}

EDITOR_TEST(options_and_the_name_change_as_one_undo_step) {
    start(fake, "botmod", NULL);
    ty_fake_keys(fake, "o");
    ty_fake_type(fake, "Tundra");
    ty_fake_focus(fake, "Power");
    ty_fake_keys(fake, "42");
    ty_fake_click(fake, "Done");
    assert_true(has(fake, "name: Tundra\npower: 42\n"));
    ty_fake_keys(fake, "u");
    assert_true(has(fake, "game: botmod\npower: 150\n"));
}

EDITOR_TEST(closing_the_window_asks_about_unsaved_work) {
    start(fake, "maze", pit);
    tap(fake, 3, 2);
    ty_fake_input(fake, (ty_input){TY_INPUT_CLOSE});
    ty_fake_click(fake, "Cancel");
    assert_int_equal(fake->requests[TY_REQUEST_QUIT], 0);
    ty_fake_input(fake, (ty_input){TY_INPUT_CLOSE});
    ty_fake_click(fake, "Discard");
    assert_true(fake->requests[TY_REQUEST_QUIT] > 0);
    assert_string_equal(ty_fake_read(fake, path), pit);
}

EDITOR_TEST(a_failed_save_keeps_the_work_and_the_editor) {
    start(fake, "maze", pit);
    tap(fake, 3, 2);
    fake->disk_full = true;
    ty_fake_keys(fake, "q");
    ty_fake_click(fake, "Save");
    ty_fake_expect(fake, "Not saved");
    ty_fake_expect(fake, "* Pit");
    fake->disk_full = false;
    ty_fake_keys(fake, "s");
    assert_true(ty_document_is_saved(&editor_of(fake)->document));
    assert_int_equal(fake->requests[TY_REQUEST_QUIT], 0);
}

EDITOR_TEST(a_new_level_is_named_and_never_silently_replaces_another) {
    static const char place[] = "data:levels/ctf/my-field-2.level";
    start(fake, "ctf", NULL);
    ty_fake_write(fake, place, "precious");
    ty_fake_keys(fake, "s");
    ty_fake_type(fake, "../My field (2)");
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_expect(fake, "That name is taken");
    assert_string_equal(ty_fake_read(fake, place), "precious");
    ty_fake_click(fake, "Replace");
    assert_non_null(strstr(ty_fake_read(fake, place), "name: ../My field (2)\n"));
}

EDITOR_TEST(another_programs_change_never_silently_beats_ours) {
    start(fake, "maze", pit);
    tap(fake, 3, 2);
    ty_fake_write(fake, path, "game: maze\nname: Theirs\nmap:\nS....G\n");
    ty_fake_click(fake, "Load it");
    assert_true(has(fake, "name: Theirs"));
    ty_fake_keys(fake, "u");
    assert_true(has(fake, "#.###.#"));
}

EDITOR_TEST(a_foreign_grid_is_imported_and_not_saved_over) {
    static const char theirs[] = "wwwwwww\nwdw000w\nw0w0w0w\nw000w0w\nw0www0w\nw0000aw\nwwwwwww\n";
    start(fake, "maze", theirs);
    ty_fake_expect(fake, "assumed the legend");
    ty_fake_key(fake, TY_KEY_ENTER);
    ty_fake_keys(fake, "s");
    ty_fake_key(fake, TY_KEY_ENTER);
    assert_string_equal(ty_fake_read(fake, path), theirs);
    assert_non_null(strstr(ty_fake_read(fake, "data:levels/maze/"), "#S#...#"));
}

EDITOR_TEST(a_dropped_level_opens_and_a_dropped_tiled_map_is_not_misread) {
    start(fake, "pipes", NULL);
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = "a.tmx",
                                   .data = ty_span_of("<tileset/>\n1,2\n2,1\n")});
    ty_fake_expect(fake, "tileyard convert");
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = path, .data = ty_span_of(pit)});
    assert_true(has(fake, "name: Pit"));
}

static ty_input random_input(const ty_fake *fake, ty_rng *rng) {
    static const int keys[] = {
        TY_KEY_UP,     TY_KEY_DOWN,   TY_KEY_LEFT, TY_KEY_RIGHT, TY_KEY_ENTER, ' ', ' ',
        TY_KEY_ESCAPE, TY_KEY_ESCAPE, TY_KEY_TAB,  TY_KEY_PAD_A, TY_KEY_PAD_X, ']', ']',
        '[',           'u',           'y',         'p',          'o',          'r', 'm',
        's',           'x',           '+',         '-',          '3',          '7'};
    static const ty_input_kind kinds[] = {
        TY_INPUT_KEY_DOWN,     TY_INPUT_KEY_DOWN,     TY_INPUT_KEY_DOWN,     TY_INPUT_KEY_UP,
        TY_INPUT_POINTER_MOVE, TY_INPUT_POINTER_DOWN, TY_INPUT_POINTER_DOWN, TY_INPUT_POINTER_UP,
        TY_INPUT_POINTER_UP,   TY_INPUT_WHEEL};
    ty_input input = {kinds[ty_rng_below(rng, TY_COUNT(kinds))]};
    input.key = keys[ty_rng_below(rng, TY_COUNT(keys))];
    input.shift = ty_rng_percent(rng, 20);
    input.secondary = ty_rng_percent(rng, 20);
    input.x = (float)ty_rng_below(rng, (int)fake->width);
    /* Below the top bar, whose buttons would end the editing. */
    input.y = (float)ty_rng_between(rng, (int)fake->height / 10, (int)fake->height - 1);
    if (input.kind == TY_INPUT_WHEEL)
        input.y = (float)ty_rng_between(rng, -1, 1);
    return input;
}

/* Returns the number of steps that were undone. */
static int check_history(ty_document *document, const char *first) {
    int steps = 0;
    ty_document_commit(document);
    while (ty_document_travel(document, -1))
        steps++;
    assert_string_equal(ty_document_text(document).data, first);
    assert_false(ty_document_commit(document));
    return steps;
}

static int scribble(const ty_game *game, ty_point size, uint64_t seed) {
    enum { INPUTS = 400 };
    ty_rng rng = ty_rng_seeded(seed);
    ty_fake *fake = start(ty_fake_new(size.x, size.y), game->name, NULL);
    ty_editor *editor = editor_of(fake);
    char *first = ty_span_duplicate(ty_document_text(&editor->document));
    int steps = 0;
    for (int i = 1; i <= INPUTS; i++) {
        ty_fake_input(fake, random_input(fake, &rng));
        if (fake->requests[TY_REQUEST_QUIT] > 0)
            break;
        assert_false(fake->scene->failed);
        if (i == INPUTS)
            steps = check_history(&editor->document, first);
    }
    free(first);
    ty_fake_free(fake);
    return steps;
}

TEST(random_input_can_always_be_undone) {
    const ty_point sizes[] = {{WIDTH, HEIGHT}, {360, 640}, {80, 24}, {30, 10}};
    const ty_game *game;
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++) {
        int steps = 0;
        for (int size = 0; ty_view_of(game)->editing && size < TY_COUNT(sizes); size++)
            steps += scribble(game, sizes[size], (uint64_t)i * TY_COUNT(sizes) + (uint64_t)size);
        assert_true(steps > 0 || !ty_view_of(game)->editing);
    }
}
