/* What holds for every game's view, over seeded games shown in boxes of every shape. */
#include <math.h>

#include "support/showing.h"
#include "support/testing.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

enum { USUAL_SIZES = 5, MARGIN = 3, SENTINEL = '$' };

/* The usual ones come first: two windows, a phone both ways, and the maze's square. */
static const ty_point SIZES[] = {{800, 556}, {1920, 1010}, {390, 800}, {844, 350}, {600, 600},
                                 {180, 130}, {3000, 90},   {40, 900},  {7, 5},     {0, 0}};
static const ty_point CELL_SIZES[] = {{80, 22}, {200, 60}, {40, 12}, {30, 40},
                                      {9, 3},   {1, 1},    {0, 0}};

static const char MARKS[] =
    "[{\"at\":[1,1],\"to\":[32767,-32768],\"text\":\"\\u001b[2J\",\"colour\":\"#12\"},"
    "{\"at\":[2,2],\"to\":[0,0],\"text\":1e999,\"color\":\"#00ff7f\"},{\"at\":\"P1\",\"to\":\"s1\"}"
    ","
    "{\"at\":\"\"},{\"at\":[1]},{\"at\":[1.5,2]},{\"to\":[1,1]},{\"at\":[1,1],\"to\":[1,1]},null,7,"
    "{\"at\":[3,1],\"text\":\"漢字 and far more words than any label has room for, by a long "
    "way\"}]";

typedef void check(ty_showing *showing, ty_rng *rng);

static bool is_within(ty_box inner, ty_box outer) {
    const float slack = 0.6F;
    return inner.x >= outer.x - slack && inner.y >= outer.y - slack &&
           inner.x + inner.width <= outer.x + outer.width + slack &&
           inner.y + inner.height <= outer.y + outer.height + slack;
}

/* Mostly the rookie, which gets things done, and now and then anything at all. */
static void choose_turn(const ty_showing *showing, ty_bot *bots[2], ty_rng *rng, ty_turn *turn) {
    const ty_level *level = showing->level;
    const ty_seats acting = ty_acting(level, showing->state);
    const bool at_random = !bots[0] || ty_rng_percent(rng, 30);
    turn->count = 0;
    for (int seat = 0; at_random && seat < level->seat_count; seat++)
        if (ty_has_seat(acting, seat))
            ty_turn_add(turn, seat, ty_random_action(level, showing->state, seat, rng));
    for (int team = 0; !at_random && team < 2; team++)
        if (acting & ty_level_team_seats(level, team))
            ty_bot_decide(bots[team], showing->state, ty_level_team_seats(level, team), turn);
}

/* Points at, or drags between, any of the last frame's regions. Whatever is proposed is legal. */
static void vary_proposal(ty_showing *showing, ty_rng *rng) {
    static ty_proposal proposal;
    const ty_scene *last = &showing->scene;
    const int seat =
        ty_first_seat(showing->frame.people & ty_acting(showing->level, showing->state));
    showing->frame.proposal = NULL;
    if (!showing->view->propose || seat < 0 || last->region_count == 0)
        return;
    const ty_region *to = &last->regions[ty_rng_below(rng, last->region_count)];
    const float across = (float)ty_rng_below(rng, 100) / 100,
                down = (float)ty_rng_below(rng, 100) / 100;
    proposal = (ty_proposal){.from = last->regions[ty_rng_below(rng, last->region_count)].id,
                             .to = ty_region_id_at(to, to->box.x + to->box.width * across,
                                                   to->box.y + to->box.height * down),
                             .stage = ty_rng_below(rng, TY_UNDER_WAY + 1)};
    showing->view->propose(&showing->frame, seat, &proposal);
    showing->frame.proposal = &proposal;
    ty_state *state = malloc(showing->level->state_size);
    ty_state_copy(showing->level, state, showing->state);
    for (int i = 0; i < proposal.playable; i++) {
        ty_turn turn;
        ty_turn_of(&turn, seat, proposal.moves[i]);
        assert_true(ty_turn_check(showing->level, state, &turn, NULL));
        ty_step(showing->level, state, &turn, NULL);
    }
    free(state);
}

static void vary_frame(ty_showing *showing, const ty_turn *next, const ty_json *marks,
                       ty_rng *rng) {
    ty_frame *frame = &showing->frame;
    const ty_seats everyone = ty_seat_bit(showing->level->seat_count) - 1;
    const ty_seats crowds[] = {0, 1, everyone, everyone & 3};
    const ty_scene *last = &showing->scene;
    frame->people = crowds[ty_rng_below(rng, TY_COUNT(crowds))];
    frame->since_step_ms = (float)ty_rng_below(rng, 1 << ty_rng_between(rng, 6, 11));
    frame->step_ms = ty_rng_percent(rng, 50) ? 0 : 300;
    frame->clock_ms = ty_rng_below(rng, 1 << 30);
    frame->theme = ty_theme_for(ty_rng_percent(rng, 20));
    frame->miniature = ty_rng_percent(rng, 10);
    frame->reduced_motion = ty_rng_percent(rng, 10);
    frame->touch = ty_rng_percent(rng, 30);
    frame->marks = ty_rng_percent(rng, 30) ? marks : NULL;
    frame->hint = ty_rng_percent(rng, 30) ? next : NULL;
    frame->hover = last->region_count ? last->regions[ty_rng_below(rng, last->region_count)].id : 0;
    frame->focus = ty_rng_percent(rng, 20) ? frame->hover : 0;
    frame->camera = ty_rng_percent(rng, 20) ? (ty_box){-0.5F, -1, 2.5F, 2.5F} : (ty_box){0};
    vary_proposal(showing, rng);
    memset(frame->pending, 0, sizeof frame->pending);
    if (next->count > 0 && showing->level->game->simultaneous)
        frame->pending[next->orders[0].seat] = next->orders[0].action;
    for (int button = 0; button < TY_BUTTON_COUNT; button++)
        frame->key_names[0][button] = "Space";
}

/* Checks about `looks` positions of a game, its first and last among them. */
static void watch(ty_showing *showing, bool with_bots, int steps, int looks, check *look) {
    const ty_strategy *rookie = ty_strategy_find(showing->level->game, "rookie", NULL);
    ty_bot *bots[2] = {0};
    for (int team = 0; with_bots && rookie && team < 2; team++)
        bots[team] = ty_bot_new(showing->level, rookie, (uint64_t)team);
    ty_json *marks = ty_json_parse(MARKS, strlen(MARKS), NULL);
    assert_non_null(marks);
    ty_rng rng = ty_rng_seeded(showing->level->state_size);
    for (int step = 0;; step++) {
        const bool is_last = step == steps || showing->state->result != TY_PLAYING;
        ty_turn turn;
        choose_turn(showing, bots, &rng, &turn);
        if (step == 0 || is_last || ty_rng_below(&rng, steps) < looks) {
            vary_frame(showing, &turn, marks, &rng);
            look(showing, &rng);
            showing->frame.hint = NULL;
        }
        if (is_last)
            break;
        ty_showing_step(showing, &turn);
    }
    ty_json_free(marks);
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    ty_showing_free(showing);
}

/* Every shipped level, with each switch flipped on the first, and the largest level. */
static void for_many_games(check *look) {
    for (int i = 0; ty_game_at(i); i++) {
        const ty_game *game = ty_game_at(i);
        ty_shipped_level level;
        for (int index = 0; ty_shipped_at(game, index, &level); index++)
            watch(ty_showing_new(game, level.text, NULL), true, 200, index ? 12 : 100, look);
        assert_true(ty_shipped_at(game, 0, &level));
        for (int option = 0; option < ty_option_count(game); option++) {
            if (!game->options[option].is_switch)
                continue;
            ty_text flipped = {0};
            ty_text_printf(&flipped, "%s=%d", game->options[option].key,
                           !game->options[option].initial);
            watch(ty_showing_new(game, level.text, flipped.data), false, 200, 80, look);
            ty_text_free(&flipped);
        }
        ty_text largest = {0};
        ty_write_largest_level(game, &largest);
        watch(ty_showing_new(game, ty_text_string(&largest), NULL), false, 60, 12, look);
        ty_text_free(&largest);
    }
}

static void assert_regions_are_sound(const ty_showing *showing, ty_box box, bool is_usual) {
    const ty_scene *scene = &showing->scene;
    assert_true(scene->region_count == 0 || !showing->frame.miniature);
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        assert_in_range(region->id, 1, TY_APP_IDS - 1);
        assert_ptr_equal(ty_region_with(scene, region->id), region);
        assert_true(*ty_scene_string(scene, region->label));
        assert_true(!is_usual || is_within(region->box, box));
        assert_true(!region->has_move || ty_has_seat(showing->frame.people, region->seat));
    }
}

static void look_at_shapes(ty_showing *showing, ty_rng *rng) {
    const int which = ty_rng_below(rng, TY_COUNT(SIZES));
    const ty_box box = {MARGIN, 44, SIZES[which].x, SIZES[which].y};
    ty_scene *scene = &showing->scene;
    ty_scene_begin(scene, box.width + 2 * MARGIN, box.y + box.height);
    showing->view->draw(&showing->frame, scene, box);
    assert_false(scene->failed || scene->lacks_sprite);
    assert_true(scene->clip.width == 0);
    ty_box clip = {0};
    for (int i = 0; i < scene->shape_count; i++) {
        const ty_shape *shape = &scene->shapes[i];
        const ty_box at = shape->box;
        assert_true(isfinite(at.x + at.y + at.width + at.height + shape->radius + shape->stroke));
        if (shape->kind == TY_SHAPE_CLIP)
            clip = at;
        else if (which < USUAL_SIZES && !is_within(clip.width > 0 ? clip : at, box))
            fail_msg("%s: shape %d leaves the box", showing->level->name, i);
        if (shape->kind != TY_SHAPE_TEXT)
            continue;
        const ty_font font = {shape->size, .bold = shape->bold};
        assert_true(ty_text_width(scene, font, ty_scene_string(scene, shape->text)) <= at.width);
    }
    assert_regions_are_sound(showing, box, which < USUAL_SIZES);
}

TEST(shapes_stay_in_the_box_and_every_sprite_exists) { for_many_games(look_at_shapes); }

static void look_at_cells(ty_showing *showing, ty_rng *rng) {
    const ty_point size = CELL_SIZES[ty_rng_below(rng, TY_COUNT(CELL_SIZES))];
    const ty_box box = {MARGIN, MARGIN, size.x, size.y};
    const int columns = size.x + 2 * MARGIN, count = columns * (size.y + 2 * MARGIN);
    ty_scene *scene = &showing->scene;
    ty_scene_begin_cells(scene, columns, count / columns, ty_rng_percent(rng, 50));
    for (int i = 0; i < count; i++)
        scene->cells[i].glyph = SENTINEL;
    showing->view->print(&showing->frame, scene, box);
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const uint32_t glyph = scene->cells[i].glyph;
        if (glyph != SENTINEL && !ty_box_holds(box, (float)(i % columns), (float)row))
            fail_msg("%s: cell %d,%d is outside %dx%d", showing->level->name, i % columns, row,
                     size.x, size.y);
        if (scene->ascii ? glyph < ' ' || glyph > '~' : glyph > 0 && glyph < ' ')
            fail_msg("%s: character %u", showing->level->name, glyph);
    }
    assert_regions_are_sound(showing, box, true);
}

TEST(cells_stay_in_the_box_and_in_their_character_set) { for_many_games(look_at_cells); }

static uint64_t fingerprint(ty_showing *showing) {
    ty_showing_draw(showing, 800, 600);
    const ty_scene *scene = &showing->scene;
    uint64_t hash = ty_hash_bytes(0, scene->strings.data, scene->strings.length);
    for (int i = 0; i < scene->shape_count; i++) {
        const ty_shape *shape = &scene->shapes[i];
        hash = ty_hash_bytes(hash, &shape->box, sizeof shape->box);
        hash = ty_hash(ty_hash(ty_hash(hash, shape->colour), shape->sprite), shape->flip);
    }
    return hash;
}

static void look_for_movement(ty_showing *showing, ty_rng *rng) {
    if (!ty_rng_percent(rng, 30))
        return;
    ty_frame *frame = &showing->frame;
    frame->reduced_motion = true;
    const uint64_t still = fingerprint(showing);
    frame->clock_ms += 333;
    frame->since_step_ms += 77;
    assert_true(fingerprint(showing) == still);
    assert_int_equal(ty_showing_draw(showing, 800, 600), TY_STILL);

    /* Once a view says that the step's animation is over, it must be. */
    frame->reduced_motion = false;
    if (ty_showing_draw(showing, 800, 600) == TY_MOVING)
        return;
    const uint64_t settled = fingerprint(showing);
    frame->since_step_ms += 1e6F;
    assert_true(fingerprint(showing) == settled);

    const ty_rng future = showing->state->rng;
    ty_state_redact(showing->state, ty_rng_next(rng));
    assert_true(fingerprint(showing) == settled);
    showing->state->rng = future;
}

TEST(motion_stops_when_asked_and_nothing_shows_the_future) { for_many_games(look_for_movement); }

static void listen(ty_showing *showing, ty_rng *rng) {
    (void)rng;
    for (int i = 0; showing->frame.events && i < showing->events.count; i++) {
        ty_event_text event_text = {0};
        showing->view->tell(&showing->frame, &showing->events.items[i], &event_text);
        assert_in_range(event_text.sound, TY_SOUND_NONE, TY_SOUND_COUNT - 1);
        assert_true(!event_text.notable || event_text.text[0]);
    }
    ty_text summary = {0};
    showing->view->summarise(&showing->frame, &summary);
    assert_true(summary.length > 0 && summary.data[summary.length - 1] == '.');
    ty_text_free(&summary);
}

TEST(every_event_and_position_can_be_told) { for_many_games(listen); }

TEST(the_largest_map_takes_as_few_shapes_as_a_screenful) {
    for (int i = 0; ty_game_at(i); i++) {
        ty_text text = {0};
        ty_write_largest_level(ty_game_at(i), &text);
        ty_showing *showing = ty_showing_new(ty_game_at(i), ty_text_string(&text), NULL);
        showing->frame.people = 1;
        if (showing->view->workshop) {
            ty_turn choice;
            ty_turn_of(&choice, 0, showing->view->workshop->initial);
            ty_showing_step(showing, &choice);
        }
        ty_showing_draw(showing, 800, 600);
        assert_in_range(showing->scene.shape_count, 1, 2500);
        ty_showing_free(showing);
        ty_text_free(&text);
    }
}

TEST(read_outs_are_never_cut_short_on_shipped_levels) {
    for (int i = 0; ty_game_at(i); i++) {
        ty_shipped_level level;
        for (int index = 0; ty_shipped_at(ty_game_at(i), index, &level); index++) {
            ty_showing *showing = ty_showing_new(ty_game_at(i), level.text, NULL);
            for (int size = 0; size < USUAL_SIZES; size++) {
                ty_showing_draw(showing, SIZES[size].x, SIZES[size].y);
                const ty_scene *scene = &showing->scene;
                for (int shape = 0; shape < scene->shape_count; shape++) {
                    const char *text = ty_scene_string(scene, scene->shapes[shape].text);
                    if (strstr(text, "…") && !strstr(text, "pump…") && !strstr(text, "More…"))
                        fail_msg("%s at %d wide: %s", level.name, SIZES[size].x, text);
                }
            }
            ty_showing_free(showing);
        }
    }
}
