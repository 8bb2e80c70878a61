/* What the editor's tools do to a level's text, without any screen. */
#include "app/screens/editor/document.h"
#include "support/testing.h"
#include "tileyard/registry.h"

static int set_up(void **state) {
    *state = calloc(1, sizeof(ty_document));
    return *state == NULL;
}

static int tear_down(void **state) {
    ty_document_free(*state);
    free(*state);
    return 0;
}

static void load(ty_document *document, const char *game, const char *text) {
    assert_true(ty_document_load(document, ty_find_game(game, NULL), ty_span_of(text), NULL));
    ty_document_commit(document);
}

static const ty_editor_grid *grid_of(const ty_document *document) {
    return document->draft.editing->grid;
}

static const char *drag(ty_document *document, const char *name, ty_point from, ty_point to) {
    const ty_tool *tool = document->draft.editing->tools;
    while (strcmp(tool->name, name) != 0)
        tool++;
    const char *refusal = grid_of(document)->use(&document->draft, tool, from, to);
    ty_document_commit(document);
    return refusal;
}

static void use(ty_document *document, const char *name, int x, int y) {
    assert_null(drag(document, name, ty_at(x, y), ty_at(x, y)));
}

static bool has(ty_document *document, const char *part) {
    ty_document_commit(document);
    return strstr(ty_document_text(document).data, part) != NULL;
}

static void assert_verdict(ty_document *document, const char *expected) {
    ty_verdict verdict = {0};
    ty_text words = {0};
    ty_verdict_start(&verdict, &document->draft);
    while (ty_verdict_work(&verdict))
        continue;
    ty_verdict_write(&verdict, &words);
    if (!strstr(ty_text_string(&words), expected))
        fail_msg("the verdict is \"%s\", not \"%s\"", ty_text_string(&words), expected);
    ty_text_free(&words);
    ty_verdict_free(&verdict);
}

static const char pit[] = "; by Ada\nitems: 1,2 3,1 2,3\n; the way out is east\nmap:\n"
                          "#######\n#s#...#\n#.#.#.#\n#...#ge\n#######\n; the end\n";

#define DOCUMENT_TEST(name) TEST_WITH(name, ty_document *document, set_up, tear_down)

DOCUMENT_TEST(every_games_blank_level_can_be_played) {
    const ty_game *game;
    for (int i = 0; (game = ty_game_at(i)) != NULL; i++) {
        if (!ty_view_of(game)->editing)
            continue;
        load(document, game->name, "");
        const ty_span text = ty_document_text(document);
        ty_level *level = ty_level_parse(game, text.data, text.length, NULL, NULL);
        assert_non_null(level);
        ty_level_free(level);
    }
}

DOCUMENT_TEST(comments_stay_where_they_were_through_edits_and_undo) {
    load(document, "maze", pit);
    use(document, "Floor", 2, 1);
    use(document, "Wall", 3, 2);
    assert_true(ty_document_travel(document, -1));
    assert_false(ty_document_commit(document));
    assert_string_equal(ty_document_text(document).data,
                        "; by Ada\nformat: 1\ngame: maze\nitems: 1,2 3,1 2,3\n"
                        "; the way out is east\nmap:\n"
                        "#######\n#S....#\n#.#.#.#\n#...#GE\n#######\n; the end\n");
}

DOCUMENT_TEST(a_new_change_ends_redo_and_undoing_to_the_saved_text_is_clean) {
    load(document, "maze", pit);
    ty_document_mark_saved(document, ty_document_text(document));
    assert_false(ty_document_travel(document, -1));
    use(document, "Floor", 2, 1);
    assert_false(ty_document_is_saved(document));
    assert_true(ty_document_travel(document, -1));
    assert_true(ty_document_is_saved(document));
    use(document, "Floor", 2, 2);
    assert_false(ty_document_travel(document, 1));
}

DOCUMENT_TEST(a_long_history_loses_only_its_oldest_steps) {
    load(document, "maze", pit);
    for (int i = 0; i < TY_MAX_VERSIONS + 10; i++)
        use(document, i % 2 ? "Wall" : "Floor", 2, 1);
    int undone = 0;
    while (ty_document_travel(document, -1))
        undone++;
    assert_int_equal(undone, TY_MAX_VERSIONS - 1);
}

DOCUMENT_TEST(a_wall_removes_what_stood_there_but_floor_does_not) {
    load(document, "maze", pit);
    use(document, "Floor", 1, 1);
    use(document, "Floor", 3, 1);
    assert_verdict(document, "Par is 11 moves.");
    use(document, "Wall", 3, 1);
    assert_true(has(document, "items: 1,2 2,3\n"));
    use(document, "Wall", 1, 1);
    assert_verdict(document, "use the Start tool");
}

DOCUMENT_TEST(the_check_marks_the_square_that_nothing_can_reach) {
    load(document, "maze", pit);
    ty_verdict verdict = {0};
    use(document, "Wall", 4, 1);
    assert_verdict(document, "Nothing can reach the guard");
    ty_verdict_start(&verdict, &document->draft);
    assert_true(verdict.problem.has_square && ty_same(verdict.problem.square, ty_at(5, 3)));
    ty_verdict_free(&verdict);
}

DOCUMENT_TEST(one_object_too_many_takes_the_place_of_the_oldest) {
    load(document, "maze", pit);
    use(document, "Item", 2, 2);
    use(document, "Guard", 5, 2);
    assert_true(has(document, "items: 3,1 2,3 2,2\n"));
    assert_true(has(document, "#...#G#\n#...#.E\n"));
}

DOCUMENT_TEST(botmod_says_how_many_builds_can_win) {
    ty_shipped_level classic;
    assert_true(ty_shipped_find(ty_find_game("botmod", NULL), "classic", &classic));
    load(document, "botmod", classic.text);
    assert_true(ty_sheet_set(&document->draft.sheet, "power", "80"));
    /* They cost 42, 65, 77 and 82, whose last move may overdraw the power. */
    assert_verdict(document, "Par is 42 power. 4 of 9 builds can win.");
    assert_true(ty_sheet_set(&document->draft.sheet, "power", "10"));
    assert_verdict(document, "It can't be won");
}

DOCUMENT_TEST(resizing_keeps_the_top_left_and_drops_what_falls_off) {
    load(document, "botmod", "base: 1,0\npeople: 0,1 2,1\nmap:\nGRI\nIIG\n");
    assert_null(grid_of(document)->resize(&document->draft, ty_at(2, 3)));
    assert_true(has(document, "people: 0,1\n"));
    assert_true(has(document, "map:\nGR\nII\nGG\n"));
}

DOCUMENT_TEST(copying_a_half_gives_the_other_team_the_same) {
    load(document, "ctf", "mines: 2,0 4,1\nmap:\n.#....\n......\n");
    use(document, "Red spawn", 0, 0);
    use(document, "Red flag", 1, 1);
    assert_null(grid_of(document)->mirror(&document->draft, TY_COPY_ACROSS));
    assert_true(has(document, "mines: 2,0 3,0\n"));
    assert_true(has(document, "blue_spawns: 5,0\nblue_flag: 4,1\nmap:\nr#..#b\n......\n"));
    assert_verdict(document, "Ready to play.");
}

DOCUMENT_TEST(flipping_moves_objects_with_the_map) {
    load(document, "maze", pit);
    assert_null(grid_of(document)->mirror(&document->draft, TY_FLIP_ACROSS));
    assert_true(has(document, "items: 5,2 3,1 4,3\n"));
    assert_true(has(document, "#...#S#\n#.#.#.#\nEG#...#\n"));
    assert_verdict(document, "Par is 11 moves.");
}

DOCUMENT_TEST(a_network_can_be_drawn_from_nothing) {
    load(document, "pipes", "game: pipes\n");
    use(document, "Spring", 0, 0);
    use(document, "Pump", 2, 0);
    use(document, "Cistern", 4, 0);
    for (int i = 0; i < 4; i++)
        use(document, i % 2 ? "Plumber" : "Saboteur", 0, 0);
    assert_null(drag(document, "Pipe", ty_at(0, 0), ty_at(2, 0)));
    assert_verdict(document, "C1 is not connected");
    assert_non_null(drag(document, "Pipe", ty_at(2, 0), ty_at(3, 3)));
    assert_null(drag(document, "Pipe", ty_at(2, 0), ty_at(4, 0)));
    assert_null(drag(document, "Move", ty_at(2, 0), ty_at(2, 1)));
    assert_true(has(document, "pump: P1 at 2,1 in w1 out w2\n"));
    assert_verdict(document, "Ready to play.");
}

DOCUMENT_TEST(erasing_an_element_takes_its_pipes_and_leaves_a_sound_network) {
    load(document, "pipes", "");
    assert_null(grid_of(document)->erase(&document->draft, ty_at(6, 2)));
    assert_false(has(document, "P1") || has(document, "w1") || has(document, "w3"));
    assert_verdict(document, "Ready to play.");
    assert_null(grid_of(document)->erase(&document->draft, ty_at(8, 5)));
    assert_true(has(document, "pump: P2 at 6,6 in w2\n"));
}

DOCUMENT_TEST(names_that_differ_only_in_case_are_different_things) {
    load(document, "pipes",
         "spring: S at 0,0\npump: a at 2,0 in w out x\n"
         "pump: A at 2,2 in W out X\ncistern: C at 4,0\n"
         "pipe: w S a\npipe: W S A\npipe: x a C\npipe: X A C\n"
         "plumbers: S S\nsaboteurs: C C\n");
    assert_null(grid_of(document)->erase(&document->draft, ty_at(2, 2)));
    assert_true(has(document, "pump: a at 2,0 in w out x\n"));
    assert_true(has(document, "pipe: w S a\npipe: x a C\n"));
    assert_verdict(document, "Ready to play.");
}

DOCUMENT_TEST(a_pumps_details_can_be_stepped) {
    enum { PORTS, TANK, INPUT, OUTPUT, FIRST_PIPE };
    load(document, "pipes", "");
    ty_detail details[TY_MAX_DETAILS];
    const int changed[] = {TANK, INPUT, FIRST_PIPE};
    for (int i = 0; i < TY_COUNT(changed); i++)
        assert_null(grid_of(document)->adjust(&document->draft, ty_at(6, 2), changed[i], 1));
    assert_true(has(document, "pump: P1 at 6,2 tank 5 in w3 out w1\n"));
    assert_true(has(document, "pipe: w1 S1 P1 capacity 3\n"));
    assert_int_equal(grid_of(document)->details(&document->draft, ty_at(6, 2), details), 6);
    assert_string_equal(details[OUTPUT].value, "to S1");
}

DOCUMENT_TEST(a_newer_format_or_another_game_is_not_opened) {
    const ty_game *maze = ty_find_game("maze", NULL);
    ty_error error = {0};
    assert_false(ty_document_load(document, maze, ty_span_of("format: 2\nmap:\n#\n"), &error));
    assert_non_null(strstr(error.message, "edits format 1"));
    assert_false(ty_document_load(document, maze, ty_span_of("game: ctf\n"), &error));
    assert_int_equal(error.line, 1);
}
