/* Nothing that matters is hidden in the team games' views, however crowded the board gets. */
#include "games/ctf/view/view.h"
#include "games/pipes/view/view.h"
#include "support/showing.h"
#include "support/testing.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

/* What the app leaves a view in a terminal of 80 by 24, and the network's part of that. */
enum { COLUMNS = 80, ROWS = 21, NETWORK_COLUMNS = 50, NETWORK_ROWS = 19 };

/* Looks at every position of a game between veterans, on every shipped level of Pipes. */
static void watch_pipes(void (*look)(ty_showing *showing)) {
    ty_shipped_level level;
    for (int index = 0; ty_shipped_at(&ty_pipes_game, index, &level); index++) {
        ty_showing *showing = ty_showing_new(&ty_pipes_game, level.text, NULL);
        ty_bot *bot =
            ty_bot_new(showing->level, ty_strategy_find(&ty_pipes_game, "veteran", NULL), 1);
        while (showing->state->result == TY_PLAYING) {
            look(showing);
            ty_turn turn = {0};
            ty_bot_decide(bot, showing->state, ty_acting(showing->level, showing->state), &turn);
            ty_showing_step(showing, &turn);
        }
        ty_bot_free(bot);
        ty_showing_free(showing);
    }
}

static void find_everyone_on_the_network(ty_showing *showing) {
    const pipes_menu no_menu = {0};
    ty_scene_begin_cells(&showing->scene, NETWORK_COLUMNS, NETWORK_ROWS, true);
    ty_pipes_print_network(&showing->frame, &showing->scene,
                           (ty_box){0, 0, NETWORK_COLUMNS, NETWORK_ROWS}, &no_menu);
    for (int seat = 0; seat < showing->level->seat_count; seat++) {
        char name[3];
        ty_pipes_seat_token(&showing->frame, seat, name);
        if (!ty_showing_says(showing, name))
            fail_msg("%s, step %d: %s is hidden", showing->level->name, showing->state->step, name);
    }
}

TEST(a_terminal_shows_everyone_on_the_network) { watch_pipes(find_everyone_on_the_network); }

TEST(a_terminal_joins_whoever_is_on_a_pipe_to_its_name) {
    ty_showing *showing = ty_showing_new(&ty_pipes_game, ty_pipes_tutorial.level, NULL);
    ty_showing_play(showing, "move b");
    ty_showing_print(showing, COLUMNS, ROWS);
    assert_true(ty_showing_says(showing, "@1:b>"));
    ty_showing_free(showing);
}

TEST(shipped_levels_leave_two_rows_of_a_terminal_for_the_keys) {
    const ty_game *games[] = {&ty_ctf_game, &ty_pipes_game};
    ty_shipped_level level;
    for (int i = 0; i < TY_COUNT(games); i++)
        for (int index = 0; ty_shipped_at(games[i], index, &level); index++) {
            ty_showing *showing = ty_showing_new(games[i], level.text, NULL);
            assert_in_range(showing->view->print_size(&showing->frame).y, 1, ROWS - 1);
            ty_showing_free(showing);
        }
}

static bool names_a_place(const ty_showing *showing, const ty_shape *shape) {
    for (int place = 0; shape->kind == TY_SHAPE_TEXT && place < PIPES_PLACES; place++)
        if (strcmp(ty_scene_string(&showing->scene, shape->text),
                   pipes_name_of(&showing->frame, place)) == 0)
            return true;
    return false;
}

static bool is_a_person(const ty_shape *shape) {
    return shape->kind == TY_SHAPE_SPRITE &&
           (strcmp(ty_sprite_name(shape->sprite), "pipes/plumber.svg") == 0 ||
            strcmp(ty_sprite_name(shape->sprite), "pipes/saboteur.svg") == 0);
}

static void find_names_in_the_clear(ty_showing *showing) {
    ty_showing_draw(showing, 800, 550);
    const ty_shape *shapes = showing->scene.shapes, *end = shapes + showing->scene.shape_count;
    int names = 0;
    for (const ty_shape *name = shapes; name < end; name++) {
        if (!names_a_place(showing, name))
            continue;
        names++;
        const ty_spot middle = ty_middle(name->box);
        for (const ty_shape *later = name + 1; later < end; later++)
            if (ty_box_holds(later->box, middle.x, middle.y) &&
                (is_a_person(later) || names_a_place(showing, later)))
                fail_msg("%s, step %d: %s is hidden", showing->level->name, showing->state->step,
                         ty_scene_string(&showing->scene, name->text));
    }
    assert_true(names > pipes_state_of(showing->state)->element_count);
}

TEST(no_name_in_a_window_lies_under_a_person_or_another_name) {
    watch_pipes(find_names_in_the_clear);
}

TEST(a_timer_with_one_turn_left_is_singular) {
    ty_showing *showing = ty_showing_new(&ty_pipes_game, ty_pipes_tutorial.level, "extended=on");
    pipes_to_change((pipes_state *)showing->state)[0].patched = 1;
    pipes_to_change((pipes_state *)showing->state)[0].glued = 2;
    assert_string_equal(ty_pipes_describe(&showing->frame, pipes_place_of(0)).text,
                        "a: 0/2 water, patched for 1 turn, glued for 2 turns");
    ty_showing_free(showing);
}

static const char MINED_FLAG[] =
    "red_spawns: 0,0\nblue_spawns: 4,0\nred_flag: 1,0\nblue_flag: 3,0\n"
    "mines: 3,0\nmap:\nr...b\n";

TEST(a_terminal_shows_a_mine_under_a_flag) {
    ty_showing *showing = ty_showing_new(&ty_ctf_game, MINED_FLAG, NULL);
    ty_showing_print(showing, COLUMNS, ROWS);
    assert_true(ty_showing_says(showing, "R1 Fr x  F* B1"));
    ty_showing_free(showing);
}
