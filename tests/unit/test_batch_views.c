/* A batch's observations are the same bytes, whichever code draws them. */
#include "games/botmod/botmod.h"
#include "games/ctf/rules.h"
#include "games/maze/maze.h"
#include "support/batch_trials.h"

static void assert_within_bounds(const fixture *f) {
    const int8_t *row = f->out.observations;
    for (int i = 0; i < GAMES * f->layout->agents; i++, row += f->layout->observation_size) {
        for (const ty_field *field = f->layout->fields;
             field < f->layout->fields + f->layout->field_count; field++)
            for (int at = field->offset; at < field->offset + field->rows * field->columns; at++)
                if (row[at] < field->low || row[at] > field->high)
                    fail_msg("%s holds %d", field->name, row[at]);
    }
}

TEST(vector_and_incremental_paths_give_the_bytes_of_a_portable_fresh_start) {
    for (const trial *t = trials; t < trials + TY_COUNT(trials); t++) {
        fixture quick = new_fixture(t, (ty_batch_settings){0});
        fixture plain = new_fixture(t, (ty_batch_settings){.portable = true});
        ty_rng rng = ty_rng_seeded(3);
        for (int step = 0; step < t->steps; step++) {
            step_at_random(&quick, &rng);
            for (int index = 0; index < GAMES; index++)
                ty_batch_put(plain.batch, index, ty_batch_state(quick.batch, index));
            /* Any byte that isn't written would now differ. */
            memset(plain.out.observations, step,
                   (size_t)GAMES * (size_t)(plain.layout->agents * plain.layout->observation_size));
            ty_batch_observe(plain.batch, all, &plain.out);
            assert_same_view(&quick, &plain);
            assert_within_bounds(&quick);
        }
        free_fixture(&quick);
        free_fixture(&plain);
    }
}

static void compare_view(const ty_level *level, int view) {
    enum { STEPS = 40, STRIDE = 4 };
    ty_batch *quick = ty_batch_new(&level, 1, (ty_batch_settings){.count = 1, .view = view}, NULL);
    ty_batch *plain = ty_batch_new(
        &level, 1, (ty_batch_settings){.count = 1, .view = TY_LARGEST_VIEW, .portable = true},
        NULL);
    const ty_layout *small = ty_batch_layout(quick), *large = ty_batch_layout(plain);
    ty_batch_adviser *adviser = ty_batch_adviser_new(quick, ty_strategy_at(level->game, 1));
    ty_buffers seen, all_seen;
    assert_true(ty_buffers_init(&seen, quick));
    assert_true(ty_buffers_init(&all_seen, plain));
    const ty_range one = {0, 1};
    for (int step = 0; step < STEPS; step++) {
        int32_t picks[MOST_PICKS];
        assert_true(ty_batch_adviser_picks(adviser, one, picks));
        assert_true(ty_batch_step(quick, one, picks, &seen));
        if (step % STRIDE != 0)
            continue;
        ty_batch_put(plain, 0, ty_batch_state(quick, 0));
        ty_batch_observe(plain, one, &all_seen);
        assert_memory_equal(seen.masks, all_seen.masks, (size_t)(small->agents * small->mask_size));
        for (int agent = 0, margin = (TY_LARGEST_VIEW - view) / 2; agent < small->agents; agent++) {
            const int8_t *part = seen.observations + agent * small->observation_size;
            const int8_t *whole = all_seen.observations + agent * large->observation_size;
            for (int row = 0; row < view; row++)
                assert_memory_equal(part + row * view,
                                    whole + (margin + row) * TY_LARGEST_VIEW + margin,
                                    (size_t)view);
            assert_memory_equal(part + view * view, whole + large->fields[1].offset,
                                (size_t)(small->observation_size - view * view));
        }
    }
    ty_buffers_free(&seen);
    ty_buffers_free(&all_seen);
    ty_batch_adviser_free(adviser);
    ty_batch_free(quick);
    ty_batch_free(plain);
}

/* Open ground, with each team's base in a corner. Blue's decides which way its view is turned. */
static ty_level *open_field(int width, int height, int team_size, ty_point blue_corner) {
    ty_text text = {0};
    const ty_point corners[] = {{0, 0}, blue_corner};
    ty_text_add(&text, "format: 1\ngame: ctf\n");
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ty_point at = corners[team];
        const int inward = at.x > 0 ? -1 : 1;
        ty_text_printf(&text, "%s: %d,%d\n%s:", ty_ctf_flag_keys[team], at.x + inward * team_size,
                       at.y, ty_ctf_spawn_keys[team]);
        for (int number = 0; number < team_size; number++)
            ty_text_printf(&text, " %d,%d", at.x + inward * number, at.y);
        ty_text_add(&text, "\n");
    }
    ty_text_add(&text, "map:\n");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const bool is_red = y == 0 && x < team_size;
            const bool is_blue = y == blue_corner.y && abs(x - blue_corner.x) < team_size;
            ty_text_add(&text, is_red ? "r" : is_blue ? "b" : ".");
        }
        ty_text_add(&text, "\n");
    }
    ty_error error = {0};
    ty_level *level = ty_level_parse(&ty_ctf_game, text.data, text.length, NULL, &error);
    assert_string_equal(error.message, "");
    ty_text_free(&text);
    return level;
}

TEST(every_view_is_the_middle_of_the_largest_portable_one) {
    static const int views[] = {3, 5, 7, 9, 11, 13, 15, 17, 33, TY_LARGEST_VIEW};
    ty_level *levels[] = {
        ty_shipped_load(&ty_maze_game, NULL, NULL, NULL),
        ty_shipped_load(&ty_botmod_game, NULL, NULL, NULL),
        ty_shipped_load(&ty_ctf_game, "minefield", NULL, NULL),
        open_field(4, 2, 1, ty_at(3, 1)),
        open_field(9, 7, 4, ty_at(0, 6)),
        open_field(CTF_MAX_SIDE, 3, CTF_MAX_TEAM, ty_at(CTF_MAX_SIDE - 1, 0)),
        open_field(CTF_MAX_SIDE, CTF_MAX_SIDE, 2, ty_at(CTF_MAX_SIDE - 1, CTF_MAX_SIDE - 1))};
    for (int i = 0; i < TY_COUNT(levels); i++) {
        for (int view = 0; view < TY_COUNT(views); view++)
            compare_view(levels[i], views[view]);
        ty_level_free(levels[i]);
    }
}
