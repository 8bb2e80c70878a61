/* The solo games' generators and shipped levels. With an argument, that many seeds a game. */
#include "games/botmod/botmod.h"
#include "games/maze/maze.h"
#include "support/scripted_game.h"

static int64_t seeds = 400;

static ty_solution solve_afresh(const ty_level *level, uint64_t seed) {
    ty_state *state = ty_state_new(level, seed);
    ty_solution solution;
    assert_true(ty_solve(level, state, &solution, NULL));
    assert_int_equal(solution.outlook, TY_WINNABLE);
    assert_true(solution.proven);
    free(solution.moves);
    free(state);
    return solution;
}

/* Every other one has the usual size, and the rest any from the smallest up. */
static ty_level *generate(const ty_game *game, int seed) {
    ty_rng rng = ty_rng_seeded((uint64_t)seed);
    ty_recipe recipe = {.seed = (uint64_t)seed, .difficulty = 1 + seed % TY_HARDEST};
    if (seed % 2) {
        recipe.width = game->generator->min_side + ty_rng_below(&rng, 16);
        recipe.height = game->generator->min_side + ty_rng_below(&rng, 16);
    }
    ty_level *level = ty_generate(game, recipe, NULL);
    assert_non_null(level);
    assert_true(seed % 2 == 0 ||
                (level->map.width == recipe.width && level->map.height == recipe.height));
    return level;
}

/* A connected floor has a loop if it has as many joins as squares. */
static bool has_a_loop(const ty_grid *map) {
    int surplus = 0;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (ty_grid_tile(map, ty_at(x, y)) == MAZE_FLOOR)
                surplus += (ty_grid_tile(map, ty_at(x + 1, y)) == MAZE_FLOOR) +
                           (ty_grid_tile(map, ty_at(x, y + 1)) == MAZE_FLOOR) - 1;
    return surplus >= 0;
}

GAME_TEST(generated_mazes_can_be_won_and_have_loops) {
    for (int seed = 0; seed < seeds; seed++) {
        ty_level *level = generate(&ty_maze_game, seed);
        solve_afresh(level, (uint64_t)seed);
        assert_true(has_a_loop(&level->map));
        ty_level_free(level);
    }
}

GAME_TEST(generated_rescues_can_be_won_and_make_the_build_a_choice) {
    int best_with[BOTMOD_BUILDS] = {0};
    for (int seed = 0; seed < seeds; seed++) {
        ty_level *level = generate(&ty_botmod_game, seed);
        const ty_solution solution = solve_afresh(level, 0);
        int best = 0, ties = 0;
        for (int build = 0; build < BOTMOD_BUILDS; build++) {
            ties += solution.openings[build].cost == solution.cost;
            best = solution.openings[build].cost == solution.cost ? build : best;
        }
        best_with[best] += ties == 1;
        ty_level_free(level);
    }
    for (int bay = 0; bay < BOTMOD_BAYS; bay++) {
        assert_true(best_with[BOTMOD_WHEELS * BOTMOD_BAYS + bay] > seeds / 50);
        assert_true(best_with[BOTMOD_SKIS * BOTMOD_BAYS + bay] > seeds / 50);
    }
}

/* Challenge codes name levels by their seeds, so these may never change. */
GAME_TEST(the_seed_catalogue_is_unchanged) {
    static const uint64_t catalogue[] = {0x50735f950ae8cd1eU, 0x2035f8c0032d8229U};
    const ty_game *games[] = {&ty_maze_game, &ty_botmod_game};
    for (int i = 0; i < TY_COUNT(games); i++) {
        ty_text text = {0};
        for (int seed = 0; seed < 20; seed++) {
            ty_level *level = generate(games[i], seed);
            ty_level_write(level, false, &text);
            ty_level_free(level);
        }
        const uint64_t hash = ty_hash_bytes(0, text.data, text.length);
        ty_text_free(&text);
        assert_int_equal(hash, catalogue[i]);
    }
}

GAME_TEST(each_campaign_level_has_less_power_less_slack_and_no_more_winning_builds) {
    int power = 151, slack = INT32_MAX, winners = BOTMOD_BUILDS, count = 0;
    bool tracks_are_best = false;
    for (ty_shipped_level shipped; ty_shipped_at(&ty_botmod_game, count, &shipped); count++) {
        start_game("botmod", shipped.name, "");
        const ty_solution solution = solve_afresh(game_level(), 0);
        const int now = game_level()->options[BOTMOD_POWER];
        int can_win = 0;
        for (int build = 0; build < BOTMOD_BUILDS; build++) {
            can_win += solution.openings[build].outlook == TY_WINNABLE;
            tracks_are_best |= build / BOTMOD_BAYS == BOTMOD_TRACKS &&
                               solution.openings[build].cost == solution.cost;
        }
        assert_true(count > 0 || (now == 150 && strcmp(shipped.name, "classic") == 0));
        assert_true(now < power && now - solution.cost < slack && can_win <= winners);
        power = now;
        slack = now - solution.cost;
        winners = can_win;
    }
    assert_true(count >= 12);
    assert_int_equal(winners, 1);
    assert_true(tracks_are_best);
}

/* Stored progress holds a best price and stars for each of these, so their pars may not change. */
GAME_TEST(the_campaign_keeps_its_pars_and_every_traction_and_bay_is_often_the_best) {
    static const int pars[] = {42, 52, 62, 70, 78, 81, 82, 88, 86, 88, 87, 86, 83};
    int traction_wins[BOTMOD_TRACTIONS] = {0}, bay_wins[BOTMOD_BAYS] = {0}, previous = -1;
    for (int i = 0; i < TY_COUNT(pars); i++) {
        ty_shipped_level shipped;
        assert_true(ty_shipped_at(&ty_botmod_game, i, &shipped));
        start_game("botmod", shipped.name, "");
        const ty_solution solution = solve_afresh(game_level(), 0);
        assert_int_equal(solution.cost, pars[i]);
        int best = 0, other_traction = INT32_MAX;
        while (solution.openings[best].cost != solution.cost)
            best++;
        for (int build = 0; build < BOTMOD_BUILDS; build++) {
            assert_true(build == best || solution.openings[build].cost > solution.cost);
            if (build / BOTMOD_BAYS != best / BOTMOD_BAYS)
                other_traction = ty_min(other_traction, solution.openings[build].cost);
        }
        /* After the two lessons, a glance at the map doesn't settle the traction. */
        assert_true(i < 2 || 100 * other_traction <= 130 * solution.cost);
        assert_int_not_equal(best, previous);
        previous = best;
        traction_wins[best / BOTMOD_BAYS]++;
        bay_wins[best % BOTMOD_BAYS]++;
    }
    for (int i = 0; i < BOTMOD_BAYS; i++)
        assert_true(traction_wins[i] >= 4 && bay_wins[i] >= 3);
}

GAME_TEST(every_shipped_maze_can_be_won) {
    int count = 0;
    for (ty_shipped_level shipped; ty_shipped_at(&ty_maze_game, count, &shipped); count++) {
        start_game("maze", shipped.name, "");
        for (uint64_t seed = 0; seed < 10; seed++)
            solve_afresh(game_level(), seed);
    }
    assert_true(count >= 8);
}

int main(int argc, char **argv) {
    if (argc > 1 && !ty_span_to_int(ty_span_of(argv[1]), &seeds))
        return 2;
    return ty_run_tests(NULL, NULL);
}
