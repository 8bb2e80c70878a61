#include <math.h>

#include "support/testing.h"
#include "support/weights_file.h"
#include "tileyard/tileyard.h"

enum { MOST_LEVELS = 32, MOST_STEPS = 250 };

/* The shipped levels, and generated ones of the smallest and the usual size. */
static int load_levels(const ty_game *game, ty_level **levels) {
    int count = 0;
    for (ty_shipped_level shipped; ty_shipped_at(game, count, &shipped); count++)
        levels[count] = ty_shipped_load(game, shipped.name, NULL, NULL);
    const int side = game->generator->min_side;
    levels[count++] = ty_generate(game, (ty_recipe){1, side, side}, NULL);
    levels[count++] = ty_generate(game, (ty_recipe){2, .difficulty = TY_HARDEST}, NULL);
    for (int i = 0; i < count; i++)
        assert_non_null(levels[i]);
    return count;
}

static void free_levels(ty_level **levels, int count) {
    for (int i = 0; i < count; i++)
        ty_level_free(levels[i]);
}

static void check_situation(void *memory, const ty_level *level, ty_state *state, int seat) {
    const ty_features *features = level->game->features;
    ty_situation seen[2];
    for (int future = 0; future < 2; future++) {
        ty_state_redact(state, ty_rng_next(&state->rng));
        ty_situation_clear(&seen[future], features);
        features->describe(memory, level, state, seat, &seen[future]);
        assert_int_equal(seen[future].feature_count, features->count);
    }
    assert_memory_equal(seen[0].features, seen[1].features, (size_t)features->count);
    const ty_move *moves = seen[0].moves;
    for (int slot = 0; slot < TY_MAX_SLOTS; moves += features->picks[slot++]) {
        int allowed = 0;
        for (int pick = 0; pick < features->picks[slot]; pick++) {
            allowed += moves[pick] != TY_NO_MOVE;
            if (moves[pick] != TY_NO_MOVE && ty_has_seat(ty_acting(level, state), seat))
                assert_null(level->game->refusal(level, state, seat, slot, moves[pick]));
        }
        assert_int_equal(allowed > 0, features->picks[slot] > 0);
    }
}

static void check_game(const ty_level *level, int bot_number) {
    const ty_game *game = level->game;
    ty_state *state = ty_state_new(level, 1);
    ty_bot *bot = ty_bot_new(level, ty_strategy_at(game, bot_number), 1);
    void *memory = game->features->create ? game->features->create(level) : NULL;
    while (state->result == TY_PLAYING && state->step < MOST_STEPS) {
        for (int seat = 0; seat < level->seat_count; seat++)
            if (game->simultaneous || ty_has_seat(ty_acting(level, state), seat))
                check_situation(memory, level, state, seat);
        ty_turn turn = {0};
        for (int team = 0; team < 2; team++)
            ty_bot_decide(bot, state, ty_level_team_seats(level, team), &turn);
        ty_step(level, state, &turn, NULL);
    }
    if (memory)
        game->features->destroy(memory);
    ty_bot_free(bot);
    free(state);
}

TEST(features_offer_only_legal_moves_and_hide_the_future) {
    for (int g = 0; ty_game_at(g); g++) {
        ty_level *levels[MOST_LEVELS];
        const int count = ty_game_at(g)->features ? load_levels(ty_game_at(g), levels) : 0;
        for (int i = 0; i < count; i++) {
            check_game(levels[i], 0);
            check_game(levels[i], 2);
        }
        free_levels(levels, count);
    }
}

TEST(picks_are_drawn_by_the_softmax_of_their_scores) {
    enum { PICKS = 4, DRAWS = 20000 };
    const ty_features features = {.picks = {PICKS}};
    const ty_move moves[PICKS] = {0, TY_NO_MOVE, 2, 3};
    const int32_t scores[PICKS] = {TY_NETWORK_ONE, INT32_MAX / 2, 0, -INT32_MAX / 2};
    ty_rng rng = ty_rng_seeded(1);
    for (int sharpness = 1; sharpness <= TY_MATCH_SHARPNESS; sharpness++) {
        int counts[PICKS] = {0};
        for (int i = 0; i < DRAWS; i++)
            counts[ty_draw_action(&features, moves, scores, sharpness, &rng).slots[0]]++;
        assert_int_equal(counts[0] + counts[2], DRAWS);
        assert_float_equal((double)counts[2] / DRAWS, 1 / (1 + exp(sharpness)), 0.02);
    }
}

static ty_policy *random_policy(const ty_game *made_for, const char *name, int extra_inputs,
                                const ty_game *game, ty_error *error) {
    const ty_features *features = made_for->features;
    const int widths[] = {features->count + extra_inputs, 8, ty_pick_count(features) + 1, 0};
    ty_text file = random_weights(made_for->name, name, widths, 1 << 18, &(ty_rng){1});
    ty_policy *policy = ty_policy_read(game, file.data, file.length, error);
    ty_text_free(&file);
    return policy;
}

TEST(any_weights_play_a_whole_game_legally) {
    for (int g = 0; ty_game_at(g); g++) {
        const ty_game *game = ty_game_at(g);
        if (!game->features)
            continue;
        ty_policy *policy = random_policy(game, game->features->name, 0, game, NULL);
        ty_level *level = ty_shipped_load(game, NULL, NULL, NULL);
        ty_match *match = ty_match_new(level, 1);
        const ty_strategy *const both[] = {&policy->strategy, &policy->strategy};
        assert_true(ty_match_play_out(match, both, NULL));
        assert_int_not_equal(ty_match_result(match), TY_PLAYING);
        ty_match_free(match);
        ty_level_free(level);
        ty_policy_free(policy);
    }
}

TEST(weights_for_something_else_are_refused_by_name) {
    const ty_game *maze = ty_find_game("maze", NULL), *ctf = ty_find_game("ctf", NULL);
    ty_error error;
    assert_null(random_policy(maze, maze->features->name, 0, ctf, &error));
    assert_string_equal(error.message, "these weights are for maze, not for ctf");
    assert_null(random_policy(ctf, "policy-99", 0, ctf, &error));
    assert_non_null(strstr(error.message, "policy-99"));
    assert_null(random_policy(ctf, ctf->features->name, 1, ctf, &error));
    assert_non_null(strstr(error.message, "inputs"));
}

enum { GAMES = 8, MOST_ROWS = GAMES * TY_MAX_SEATS / 2 };

typedef struct league_arrays {
    int8_t features[MOST_ROWS * TY_MAX_WIDTH], outcomes[MOST_ROWS];
    bool masks[MOST_ROWS * TY_MAX_PICKS], ended[MOST_ROWS];
    float rewards[MOST_ROWS];
} league_arrays;

/* Plays wild picks against the rookie, and returns a hash of all that the learner saw. */
static uint64_t play_league(ty_level **levels, int count, uint64_t seed, bool once) {
    static league_arrays arrays;
    const ty_league_rows rows = {arrays.features, arrays.masks, arrays.rewards, arrays.ended,
                                 arrays.outcomes};
    const ty_league_settings settings = {GAMES, .seed = seed};
    ty_league *league = ty_league_new((const ty_level **)levels, count, settings, NULL);
    const int row_count = ty_league_first_row(league, GAMES);
    for (int game = 0; game < GAMES; game++)
        assert_true(ty_league_set_opponent(league, game, ty_strategy_at(levels[0]->game, 1)));
    assert_true(ty_league_start(league, once, &rows));
    uint64_t hash = 0;
    int losses[MOST_ROWS] = {0};
    float returns[MOST_ROWS] = {0};
    for (int step = 0; step < 2 * MOST_STEPS; step++) {
        int64_t picks[MOST_ROWS * TY_MAX_SLOTS];
        for (int i = 0; i < TY_COUNT(picks); i++)
            picks[i] = (int64_t)(ty_hash(step, i) % 12) - 2;
        assert_true(ty_league_step(league, picks, &rows));
        hash = ty_hash_bytes(hash, arrays.features, (size_t)row_count * 100);
        for (int row = 0; row < row_count; row++) {
            assert_true(arrays.ended[row] || arrays.outcomes[row] == 0);
            assert_true(!once || losses[row] == 0 || arrays.outcomes[row] == -1);
            losses[row] += arrays.outcomes[row] == -1;
            returns[row] += arrays.rewards[row];
            /* The maps are symmetric, so the rewards of an episode add up to its result. */
            if (arrays.ended[row] && !once) {
                assert_float_equal(returns[row], arrays.outcomes[row], 0.001);
                returns[row] = 0;
            }
        }
    }
    assert_true(losses[0] > 1);
    ty_league_free(league);
    return hash;
}

TEST(a_league_of_mixed_team_sizes_repeats_and_rewards_the_result) {
    ty_level *levels[MOST_LEVELS];
    const int count = load_levels(ty_find_game("ctf", NULL), levels);
    const uint64_t hash = play_league(levels, count, 1, false);
    assert_int_equal(play_league(levels, count, 1, false), hash);
    assert_int_not_equal(play_league(levels, count, 2, false), hash);
    assert_int_not_equal(play_league(levels, count, 1, true), hash);
    free_levels(levels, count);
}
