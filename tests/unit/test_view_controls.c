/* Buttons and clicks to moves. */
#include "games/ctf/view/view.h"
#include "games/maze/view/view.h"
#include "games/pipes/view/view.h"
#include "support/showing.h"
#include "support/testing.h"
#include "tileyard/registry.h"

static ty_intent press(ty_showing *showing, int seat, ty_button button) {
    const ty_intent intent = showing->view->press(&showing->frame, seat, button);
    showing->frame.cursor[seat] = intent.cursor;
    return intent;
}

/* A field with red1 at 2,2, red2 at 2,3, blue1 at 3,2 and blue2 at 4,2. */
static ty_showing *skirmish(const char *mines) {
    ty_text text = {0};
    ty_text_printf(&text,
                   "red_spawns: 2,2 2,3\nblue_spawns: 3,2 4,2\nred_flag: 0,0\nblue_flag: 6,0\n%s"
                   "map:\n.......\n.......\n..rbb..\n..r....\n.......\n",
                   mines);
    ty_showing *showing = ty_showing_new(&ty_ctf_game, text.data, NULL);
    ty_text_free(&text);
    ty_showing_play(showing, "red1 charge gun");
    return showing;
}

static void assert_aims_at(ty_showing *showing, int x, int y) {
    const ty_intent intent = press(showing, 0, TY_BUTTON_A);
    assert_int_equal(intent.kind, TY_INTENT_MOVE);
    assert_int_equal(intent.move, ctf_shot_at(ty_at(x, y)));
}

TEST(auto_aim_prefers_the_carrier_then_a_kill_then_the_nearest) {
    ty_showing *showing = skirmish("");
    ctf_state *field = (ctf_state *)showing->state;
    assert_aims_at(showing, 3, 2);
    field->players[3].lives = 1;
    assert_aims_at(showing, 4, 2);
    field->flags[CTF_RED].carrier = 2;
    assert_aims_at(showing, 3, 2);
    ty_showing_free(showing);
}

TEST(auto_aim_never_harms_only_friends) {
    ty_showing *showing = skirmish("mines: 1,3\n");
    ty_showing_play(showing, "blue2 right | blue1 right");
    ty_showing_play(showing, "blue1 up");
    const ty_intent intent = press(showing, 0, TY_BUTTON_A);
    assert_int_equal(intent.kind, TY_INTENT_REFUSED);
    assert_string_equal(intent.reason, "no enemy in range");
    ty_showing_play(showing, "red2 down");
    assert_aims_at(showing, 1, 3);
    ty_showing_free(showing);
}

TEST(auto_aim_follows_a_chain_of_mines_to_a_friend) {
    ty_showing *showing = skirmish("mines: 0,2 0,3 1,3\n");
    ty_showing_play(showing, "blue2 right | blue1 right");
    ty_showing_play(showing, "blue1 up");
    assert_aims_at(showing, 0, 2);
    showing->level->options[CTF_CHAIN_MINES] = true;
    assert_int_equal(press(showing, 0, TY_BUTTON_A).kind, TY_INTENT_REFUSED);
    ty_showing_free(showing);
}

TEST(auto_charge_fills_only_an_empty_slot_and_the_gun_first) {
    ty_showing *showing = skirmish("");
    const ty_frame *frame = &showing->frame;
    const ty_action idle = {{0}}, shot = {{ctf_shot_at(ty_at(3, 2))}};
    const ty_action own = {.slots[CTF_CHARGE] = CTF_CHARGE_MINE};
    assert_int_equal(ty_ctf_assist(frame, 1, idle).slots[CTF_CHARGE], CTF_CHARGE_GUN);
    assert_int_equal(ty_ctf_assist(frame, 0, idle).slots[CTF_CHARGE], CTF_CHARGE_MINE);
    assert_int_equal(ty_ctf_assist(frame, 0, shot).slots[CTF_CHARGE], CTF_CHARGE_GUN);
    assert_int_equal(ty_ctf_assist(frame, 1, own).slots[CTF_CHARGE], CTF_CHARGE_MINE);
    ty_showing_free(showing);
}

TEST(the_range_shown_is_the_range_that_the_rules_allow) {
    ty_shipped_level level;
    assert_true(ty_shipped_find(&ty_ctf_game, "classic", &level));
    ty_showing *showing = ty_showing_new(&ty_ctf_game, level.text, NULL);
    const ty_grid *map = &showing->level->map;
    for (int square = 0; square < ty_grid_area(map); square++) {
        const ty_point from = ty_grid_point(map, square);
        if (map->tiles[square] == CTF_WALL)
            continue;
        showing->level->options[CTF_GUN_RANGE] = square % 23;
        showing->level->options[CTF_WALLS_BLOCK_SHOTS] = square % 5 != 0;
        ((ctf_state *)showing->state)->players[0].at = from;
        ctf_reach reach;
        ty_ctf_find_reach(&showing->frame, 0, &reach);
        for (int target = 0; target < ty_grid_area(map); target++) {
            const ty_point to = ty_grid_point(map, target);
            assert_int_equal(ctf_reaches(&reach, to),
                             map->tiles[target] != CTF_WALL &&
                                 ty_ctf_in_range(ctf_level_of(showing->level), from, to));
        }
    }
    ty_showing_free(showing);
}

TEST(clicking_along_a_row_steps_that_way) {
    ty_showing *showing = ty_showing_new(&ty_maze_game, ty_maze_tutorial.lessons[2].level, NULL);
    ty_showing_draw(showing, 900, 900);
    ty_proposal walk = {.to = ty_region_id_at(ty_region_at(&showing->scene, 650, 150), 650, 150)};
    showing->view->propose(&showing->frame, 0, &walk);
    assert_int_equal(walk.count, 5);
    for (int i = 0; i < walk.count; i++)
        assert_int_equal(walk.moves[i], TY_RIGHT);
    ty_showing_free(showing);
}

enum { MOST_REACHED = 256 };

typedef struct reached {
    int count;
    ty_move moves[MOST_REACHED];
} reached;

static void note(reached *found, ty_move move) {
    for (int i = 0; i < found->count; i++)
        if (found->moves[i] == move)
            return;
    assert_true(found->count < MOST_REACHED);
    found->moves[found->count++] = move;
}

/* Tries every entry of the page that the cursor is on, and of the pages that they open. */
static void try_by_keys(ty_showing *showing, int seat, int depth, reached *found) {
    const int count = ty_pipes_menu(&showing->frame).count;
    for (int i = 0; i < count; i++) {
        const int here = showing->frame.cursor[seat];
        const ty_intent intent = press(showing, seat, TY_BUTTON_A);
        if (intent.kind == TY_INTENT_MOVE)
            note(found, intent.move);
        else if (depth > 0)
            try_by_keys(showing, seat, depth - 1, found);
        showing->frame.cursor[seat] = here;
        press(showing, seat, TY_BUTTON_DOWN);
    }
}

/* The same with the pointer, in a box so low that the menu needs "More". */
static void try_by_clicks(ty_showing *showing, int seat, int depth, reached *found) {
    for (int turned_to = 1; turned_to > 0;) {
        const int here = showing->frame.cursor[seat];
        ty_showing_draw(showing, 700, 320);
        ty_region regions[PIPES_MOST_ENTRIES];
        int count = 0;
        for (int i = 0; i < showing->scene.region_count; i++)
            if (showing->scene.regions[i].role == TY_ROLE_BUTTON)
                regions[count++] = showing->scene.regions[i];
        turned_to = 0;
        for (int i = 0; i < count; i++) {
            showing->frame.cursor[seat] = here;
            showing->frame.cursor[seat] =
                ty_pipes_click(&showing->frame, seat, regions[i].id).cursor;
            if (regions[i].has_move)
                note(found, regions[i].move);
            else if (regions[i].id >= PIPES_MORE_IDS)
                turned_to = regions[i].id - PIPES_MORE_IDS;
            else if (depth > 0)
                try_by_clicks(showing, seat, depth - 1, found);
        }
    }
}

TEST(keys_and_clicks_each_reach_exactly_the_legal_actions_in_pipes) {
    ty_shipped_level level;
    assert_true(ty_shipped_at(&ty_pipes_game, 0, &level));
    ty_showing *showing = ty_showing_new(&ty_pipes_game, level.text, "extended=on");
    ty_rng rng = ty_rng_seeded(5);
    while (showing->state->result == TY_PLAYING) {
        const int seat = pipes_state_of(showing->state)->seat;
        ty_move legal[PIPES_MAX_CHOICES];
        const int count = ty_pipes_game.choices(showing->level, showing->state, seat, 0, legal);
        for (int by_keys = 0; by_keys < 2; by_keys++) {
            reached found = {0};
            showing->frame.cursor[seat] = 0;
            (by_keys ? try_by_keys : try_by_clicks)(showing, seat, 2, &found);
            assert_int_equal(found.count, count);
            for (int i = 0; i < found.count; i++)
                assert_null(ty_refusal(showing->level, showing->state, seat,
                                       (ty_action){{found.moves[i]}}));
        }
        ty_turn turn;
        ty_turn_of(&turn, seat, legal[ty_rng_below(&rng, count)]);
        ty_showing_step(showing, &turn);
    }
    ty_showing_free(showing);
}

TEST(a_hint_is_chosen_and_a_forecast_says_what_it_would_do) {
    ty_showing *showing = ty_showing_new(&ty_pipes_game, ty_pipes_tutorial.level, NULL);
    ty_showing_play(showing, "end");
    ty_showing_play(showing, "move a");
    const pipes_entry puncture = {PIPES_ENTRY_MOVE, PIPES_PUNCTURE};
    assert_non_null(strstr(ty_pipes_explain(&showing->frame, puncture).text,
                           "In 6 turns: -10 delivered, +12 spilled."));
    assert_int_equal(press(showing, 1, TY_BUTTON_A).move, PIPES_PUNCTURE);
    ty_turn hint;
    ty_turn_of(&hint, 1, PIPES_END);
    showing->frame.hint = &hint;
    assert_int_equal(press(showing, 1, TY_BUTTON_A).move, PIPES_END);
    ty_showing_free(showing);
}
