/* The board's camera, bots' marks, and what each game's view must tell its player. */
#include "games/botmod/view/view.h"
#include "games/ctf/view/view.h"
#include "games/maze/view/view.h"
#include "games/pipes/view/view.h"
#include "support/showing.h"
#include "support/testing.h"
#include "tileyard/registry.h"

static const char TWO_PUMPS[] =
    "actions: 4\nno_camping: off\nbreak_percent: 0\n"
    "spring: Spring at 0,2\npump: North at 3,0 in a out b\npump: South at 3,4 in c\ncistern: City "
    "at 6,2\n"
    "pipe: a Spring North\npipe: b North City\npipe: c Spring South\npipe: d South -\n"
    "plumbers: City City\nsaboteurs: Spring Spring\n";
static const char CORRIDOR[] = "items: 1,0 2,0 3,0\nmap:\nS.....GE\n";
static const char SHORTCUT[] = "items: 1,0 2,0 3,0\nmap:\nS...\n.###\n.GE#\n";

static ty_showing *shipped(const ty_game *game, const char *name, const char *override) {
    ty_shipped_level level;
    assert_true(ty_shipped_find(game, name, &level));
    return ty_showing_new(game, level.text, override);
}

TEST(the_camera_keeps_any_square_in_sight) {
    ty_rng rng = ty_rng_seeded(1);
    ty_scene scene = {0};
    ty_scene_begin_cells(&scene, 100, 40, false);
    for (int round = 0; round < 2000; round++) {
        const ty_grid map = {ty_rng_between(&rng, 1, 1024), ty_rng_between(&rng, 1, 40)};
        const ty_point at = ty_at(ty_rng_below(&rng, map.width), ty_rng_below(&rng, map.height));
        const ty_box box = {7, 9, (float)ty_rng_between(&rng, 40, 900),
                            (float)ty_rng_between(&rng, 40, 900)};
        const ty_board board = ty_board_fit(box, &map, 20, ty_spot_of(at));
        const ty_spot centre = ty_board_centre(&board, at);
        assert_true(ty_board_shows(&board, at) && ty_box_holds(board.box, centre.x, centre.y));
        assert_true((float)(board.right - board.left) <= box.width / board.side + 2);

        const ty_box cells = {1, 1, (float)ty_rng_between(&rng, 2, 90),
                              (float)ty_rng_between(&rng, 1, 30)};
        const ty_board printed = ty_board_fit_cells(&scene, cells, &map, 2, at);
        assert_true(ty_board_shows(&printed, at));
    }
    ty_scene_free(&scene);
}

static int shapes_with_marks(ty_showing *showing, const char *json) {
    ty_json *marks = ty_json_parse(json, strlen(json), NULL);
    assert_non_null(marks);
    showing->frame.marks = marks;
    ty_showing_draw(showing, 800, 600);
    showing->frame.marks = NULL;
    ty_json_free(marks);
    return showing->scene.shape_count;
}

static bool uses_colour(const ty_scene *scene, ty_colour colour) {
    for (int i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].colour == colour)
            return true;
    return false;
}

TEST(marks_are_drawn_by_square_or_name_and_bad_ones_left_out) {
    ty_showing *field = shipped(&ty_ctf_game, "classic", NULL);
    const int bare = shapes_with_marks(field, "[]");
    assert_int_equal(shapes_with_marks(field, "[{\"at\":[12,0]},{\"at\":\"x\"},{},3,[1,1]]"), bare);
    shapes_with_marks(field, "[{\"at\":[1,1],\"text\":\"here\",\"colour\":\"#123456\"},"
                             "{\"at\":[1,1],\"to\":[5,5],\"color\":\"#ABCDEF\",\"text\":2.5}]");
    assert_true(ty_showing_says(field, "here") && ty_showing_says(field, "2.5"));
    assert_true(uses_colour(&field->scene, 0x123456ffU) && uses_colour(&field->scene, 0xabcdefffU));

    ty_text flood = {0};
    for (int i = 0; i < 20 * TY_MOST_MARKS; i++)
        ty_text_add(&flood, i ? ",{\"at\":[1,1]}" : "[{\"at\":[1,1]}");
    ty_text_add_char(&flood, ']');
    assert_true(shapes_with_marks(field, ty_text_string(&flood)) <= bare + 2 * TY_MOST_MARKS);
    ty_text_free(&flood);
    ty_showing_free(field);

    ty_showing *desert = ty_showing_new(&ty_pipes_game, TWO_PUMPS, NULL);
    shapes_with_marks(desert, "[{\"at\":\"North\",\"to\":\"c\",\"text\":\"go\"},"
                              "{\"at\":\"pump1\",\"text\":\"unmade\"}]");
    assert_true(ty_showing_says(desert, "go") && !ty_showing_says(desert, "unmade"));
    ty_showing_free(desert);
}

TEST(the_default_maze_fills_its_square_under_the_counter) {
    ty_shipped_level level;
    assert_true(ty_shipped_at(&ty_maze_game, 0, &level));
    ty_showing *showing = ty_showing_new(&ty_maze_game, level.text, NULL);
    ty_showing_draw(showing, 600, 600);
    const ty_box board = showing->scene.shapes[0].box;
    assert_true(board.x == 0 && board.y == 0 && board.width == 600 && board.height == 600);
    assert_true(ty_showing_says(showing, "0/3") && ty_showing_says(showing, "Needle"));
    ty_showing_free(showing);
}

TEST(the_counter_stays_above_the_corridors_of_a_large_maze) {
    ty_showing *showing = shipped(&ty_maze_game, "labyrinth", NULL);
    ty_showing_draw(showing, 600, 600);
    const ty_scene *scene = &showing->scene;
    int count = 0;
    while (count < scene->shape_count &&
           (scene->shapes[count].kind != TY_SHAPE_TEXT ||
            strcmp(ty_scene_string(scene, scene->shapes[count].text), "0/3") != 0))
        count++;
    assert_true(count < scene->shape_count);
    const ty_box board = scene->shapes[0].box, words = scene->shapes[count].box;
    assert_true(words.y + words.height <= board.y && board.y + board.height <= 600);
    ty_showing_free(showing);
}

TEST(the_maze_counts_items_and_shows_both_endings) {
    ty_showing *showing = ty_showing_new(&ty_maze_game, CORRIDOR, NULL);
    ty_showing_play(showing, "right");
    ty_showing_print(showing, 80, 22);
    assert_true(ty_showing_says(showing, "Needle  held") &&
                ty_showing_says(showing, "Tube    missing"));
    for (int i = 0; i < 6; i++)
        ty_showing_play(showing, "right");
    ty_showing_draw(showing, 600, 600);
    assert_true(ty_showing_says(showing, "3/3") &&
                ty_showing_says(showing, "MacGyver has escaped"));
    assert_int_equal(ty_showing_count_sprites(showing, "maze/guard-asleep.svg"), 1);
    ty_showing_free(showing);

    showing = ty_showing_new(&ty_maze_game, SHORTCUT, NULL);
    const char *const lines[] = {"right", "left", "down", "down"};
    for (int i = 0; i < TY_COUNT(lines); i++)
        ty_showing_play(showing, lines[i]);
    ty_showing_draw(showing, 600, 600);
    assert_int_equal(ty_showing_count_sprites(showing, "maze/hero-down.svg"), 1);
    ty_text summary = {0};
    ty_maze_summarise(&showing->frame, &summary);
    assert_string_equal(summary.data,
                        "MacGyver died: he met the guard without the tube and the ether.");
    ty_text_free(&summary);
    ty_showing_free(showing);
}

TEST(botmod_shows_power_passengers_and_the_price_of_each_neighbour) {
    ty_showing *showing = shipped(&ty_botmod_game, "classic", NULL);
    ty_showing_play(showing, "build wheels large");
    ty_showing_play(showing, "right");
    ty_showing_play(showing, "right");
    ty_showing_draw(showing, 800, 600);
    assert_true(ty_showing_says(showing, "142 / 150") && ty_showing_says(showing, "1 / 3"));
    assert_true(ty_showing_count_sprites(showing, "botmod/bay-large.svg") > 0);
    ty_showing_print(showing, 80, 22);
    assert_true(ty_showing_says(showing, " 3 [@] 5 ") && ty_showing_says(showing, "Power 142/150"));
    ty_showing_free(showing);

    showing = shipped(&ty_botmod_game, "classic", "power=3");
    ty_showing_play(showing, "build wheels large");
    ty_showing_draw(showing, 800, 600);
    assert_true(ty_showing_says(showing, "3!"));
    ty_showing_free(showing);
}

TEST(the_workshop_lists_the_levels_own_prices_and_swaps_one_part) {
    ty_text override = {0};
    ty_text_printf(&override, "%s=7", ty_botmod_game.options[BOTMOD_TRACTION_PRICES + 1].key);
    ty_showing *showing = shipped(&ty_botmod_game, "classic", override.data);
    ty_scene *scene = &showing->scene;
    for (int in_cells = 0; in_cells < 2; in_cells++) {
        if (in_cells)
            ty_scene_begin_cells(scene, 80, 20, true);
        else
            ty_scene_begin(scene, 800, 600);
        ty_botmod_view.workshop->draw(&showing->frame, botmod_build(BOTMOD_SKIS, BOTMOD_MEDIUM),
                                      scene, (ty_box){0, 0, scene->width, scene->height});
        assert_int_equal(scene->region_count, BOTMOD_TRACTIONS + BOTMOD_BAYS);
        const ty_region *wheels = ty_region_with(scene, BOTMOD_TRACTION_IDS + BOTMOD_WHEELS);
        const ty_region *large = ty_region_with(scene, BOTMOD_BAY_IDS + BOTMOD_LARGE);
        assert_string_equal(ty_scene_string(scene, wheels->label),
                            "Wheels: grass 1, rocks 7, ice 3");
        assert_true(ty_showing_says(showing, "7"));
        assert_int_equal(wheels->move, botmod_build(BOTMOD_WHEELS, BOTMOD_MEDIUM));
        assert_int_equal(large->move, botmod_build(BOTMOD_SKIS, BOTMOD_LARGE));
        assert_true(ty_region_with(scene, BOTMOD_TRACTION_IDS + BOTMOD_SKIS)->selected);
        assert_false(wheels->selected || scene->lacks_sprite);
    }
    ty_text_free(&override);
    ty_showing_free(showing);
}

TEST(ctf_shows_lives_charges_and_respawn_timers) {
    ty_showing *showing = shipped(&ty_ctf_game, "classic", "lives=1");
    ty_showing_play(showing, "red1 charge gun | red3 charge mine");
    ty_showing_play(showing, "red1 shoot 1,0");
    ty_showing_draw(showing, 800, 600);
    assert_true(ty_showing_says(showing, "Back in 50"));
    assert_int_equal(ty_showing_count_sprites(showing, "ctf/red.svg"), 2);
    assert_int_equal(ty_showing_count_sprites(showing, "ctf/blue.svg"), 3);
    ty_showing_print(showing, 80, 22);
    assert_true(ty_showing_says(showing, "R2 back in 50"));
    assert_true(ty_showing_says(showing, "R3 lives 1 gun 0/1 mine 1/5"));
    ty_showing_free(showing);
}

TEST(pipes_that_coincide_are_drawn_apart) {
    ty_showing *showing = ty_showing_new(
        &ty_pipes_game,
        "spring: S at 0,0\npump: A at 1,0 ports 8\npump: B at 1,0\ncistern: C at 2,0\n"
        "pipe: a S A\npipe: b S A\npipe: c A S\npipe: d A C\npipe: past S C\npipe: f A B\n"
        "pipe: g C -\nplumbers: A A\nsaboteurs: A A\n",
        NULL);
    const pipes_state *network = pipes_state_of(showing->state);
    pipes_diagram plan;
    ty_pipes_make_diagram(&plan, &showing->frame, (ty_box){0, 0, 560, 530}, 30);
    int places[PIPES_PLACES], count = 0;
    for (int i = 0; i < network->element_count; i++)
        places[count++] = i;
    for (int i = 0; i < network->pipe_count; i++)
        places[count++] = pipes_place_of(i);
    for (int i = 0; i < count; i++) {
        assert_true(ty_box_holds(plan.box, plan.places[places[i]].x, plan.places[places[i]].y));
        for (int j = 0; j < i; j++)
            if (ty_spot_distance(plan.places[places[i]], plan.places[places[j]]) <
                plan.radius * 1.4F)
                fail_msg("%s covers %s", pipes_name_of(&showing->frame, places[i]),
                         pipes_name_of(&showing->frame, places[j]));
    }
    ty_showing_free(showing);
}

TEST(pipes_shows_leaks_the_score_and_the_extended_rules) {
    ty_showing *showing = ty_showing_new(&ty_pipes_game, TWO_PUMPS, "extended=on");
    const char *const lines[] = {"end",        "move a", "puncture", "grease",
                                 "move North", "end",    "move c",   "glue"};
    for (int i = 0; i < TY_COUNT(lines); i++)
        ty_showing_play(showing, lines[i]);
    ty_showing_draw(showing, 390, 800); /* a shape with no legend */
    assert_int_equal(ty_showing_count_sprites(showing, "pipes/hole.svg"), 1);
    assert_int_equal(ty_showing_count_sprites(showing, "pipes/grease.svg"), 1);
    assert_int_equal(ty_showing_count_sprites(showing, "pipes/glue.svg"), 1);
    assert_int_equal(pipes_state_of(showing->state)->spilled, 4);
    assert_true(ty_showing_says(showing, "4"));
    ty_showing_print(showing, 80, 22);
    assert_true(ty_showing_says(showing, "!a~>") && ty_showing_says(showing, "c%>"));
    assert_true(ty_showing_says(showing, "4 spilled"));
    ty_showing_free(showing);
}

TEST(the_editor_may_draw_a_map_of_any_tiles) {
    char tiles[] = "#?r\0IRb.G";
    const ty_grid maps[] = {{3, 3, tiles}, {1, 1, tiles}, {9, 1, tiles}};
    ty_scene scene = {0};
    for (int i = 0; i < TY_COUNT(maps); i++) {
        ty_scene_begin(&scene, 300, 300);
        const ty_board board = ty_board_fit((ty_box){0, 0, 300, 300}, &maps[i], 8, (ty_spot){0});
        ty_maze_draw_map(&scene, NULL, &board, &maps[i]);
        ty_botmod_draw_map(&scene, NULL, &board, &maps[i]);
        ty_ctf_draw_map(&scene, NULL, &board, &maps[i]);
        assert_true(scene.shape_count > 3 * ty_grid_area(&maps[i]) && !scene.lacks_sprite);
    }
    ty_scene_free(&scene);
}
