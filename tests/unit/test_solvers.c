#include "support/exhaustive.h"
#include "support/scripted_game.h"

static ty_level *random_rescue(ty_rng *rng, int width, int height, int people, int power) {
    ty_text text = {0};
    write_random_rescue(rng, width, height, people, &text);
    ty_text_printf(&text, "power: %d\n", power);
    if (ty_rng_percent(rng, 30))
        ty_text_printf(&text, "wheels_rocks: %d\nskis_grass: 9\nlarge_bay: 0\n",
                       ty_rng_between(rng, 1, 20));
    ty_level *level = ty_level_parse(&ty_botmod_game, text.data, text.length, NULL, NULL);
    assert_non_null(level);
    ty_text_free(&text);
    return level;
}

static void make_move(const ty_level *level, ty_state *state, ty_move move) {
    ty_turn turn;
    ty_turn_of(&turn, 0, move);
    assert_true(ty_turn_check(level, state, &turn, NULL));
    ty_step(level, state, &turn, NULL);
}

static void assert_plan_wins_at_its_cost(const ty_level *level, const ty_state *from,
                                         const ty_solution *solution) {
    ty_state *state = malloc(level->state_size);
    ty_state_copy(level, state, from);
    for (int i = 0; i < solution->length; i++)
        make_move(level, state, solution->moves[i]);
    assert_int_equal(state->result, TY_WON);
    assert_int_equal(level->game->solver->spent(level, state) -
                         level->game->solver->spent(level, from),
                     solution->cost);
    free(state);
}

static void assert_solved_at(const ty_level *level, const ty_state *state, int least) {
    ty_solution solution;
    assert_true(ty_solve(level, state, &solution, NULL));
    assert_true(solution.proven);
    assert_int_equal(solution.outlook, least < 0 ? TY_HOPELESS : TY_WINNABLE);
    if (least >= 0) {
        assert_int_equal(solution.cost, least);
        assert_int_equal(solution.bound, least);
        assert_plan_wins_at_its_cost(level, state, &solution);
    }
    free(solution.moves);
}

static void check_along_a_random_walk(const ty_level *level, ty_state *state, ty_rng *rng) {
    for (int step = 0; step < 24 && state->result == TY_PLAYING; step++) {
        if (step % 6 == 0)
            assert_solved_at(level, state, search_exhaustively(level, state));
        make_move(level, state, ty_random_action(level, state, 0, rng).slots[0]);
    }
}

/* Rubble, not corridors, so that items fall by the guard and the exit behind him or before. */
static ty_level *random_maze(ty_rng *rng) {
    char tiles[6 * 5 + 1] = {0};
    for (int i = 0; i < 30; i++)
        tiles[i] = ty_rng_percent(rng, 25) ? '#' : '.';
    for (const char *marker = "ESG"; *marker; marker++)
        tiles[ty_rng_below(rng, 30)] = *marker;
    ty_text text = {0};
    ty_text_printf(&text, "guard_reach: %d\n", ty_rng_below(rng, 3));
    if (ty_rng_percent(rng, 60)) {
        ty_point items[MAZE_ITEMS];
        for (int i = 0; i < MAZE_ITEMS; i++)
            items[i] = ty_grid_point(&(ty_grid){6, 5, tiles}, ty_rng_below(rng, 30));
        ty_write_squares(&text, "items", items, MAZE_ITEMS);
    }
    ty_write_map(&text, &(ty_grid){6, 5, tiles});
    ty_level *level = ty_level_parse(&ty_maze_game, text.data, text.length, NULL, NULL);
    ty_text_free(&text);
    return level;
}

GAME_TEST(the_maze_solver_agrees_with_exhaustive_search_from_any_position) {
    ty_rng rng = ty_rng_seeded(1);
    for (int checked = 0; checked < 500;) {
        ty_level *level = random_maze(&rng);
        if (!level)
            continue;
        ty_state *state = ty_state_new(level, (uint64_t)checked++);
        assert_true(search_exhaustively(level, state) > 0);
        for (int i = 1; i <= 2; i++) {
            ty_match *match = ty_match_new(level, (uint64_t)checked);
            assert_true(ty_match_play_out(
                match, (const ty_strategy *[]){ty_strategy_at(level->game, i), NULL}, NULL));
            assert_int_equal(ty_match_result(match), TY_WON);
            ty_match_free(match);
        }
        check_along_a_random_walk(level, state, &rng);
        free(state);
        ty_level_free(level);
    }
}

static void check_every_build(const ty_level *level) {
    botmod_state start, built;
    ty_solution solution;
    ty_state_start(level, &start.base, 0);
    assert_true(ty_solve(level, &start.base, &solution, NULL));
    assert_int_equal(solution.opening_count, BOTMOD_BUILDS);
    int best = -1;
    for (int i = 0; i < BOTMOD_BUILDS; i++) {
        built = start;
        make_move(level, &built.base, solution.openings[i].move);
        const int cost = search_exhaustively(level, &built.base);
        assert_int_equal(solution.openings[i].outlook, cost < 0 ? TY_HOPELESS : TY_WINNABLE);
        if (cost >= 0 && (best < 0 || cost < best))
            best = cost;
        built.power = INT32_MAX;
        assert_int_equal(solution.openings[i].cost,
                         cost < 0 ? search_exhaustively(level, &built.base) : cost);
    }
    assert_solved_at(level, &start.base, best);
    free(solution.moves);
}

GAME_TEST(the_botmod_solver_agrees_with_exhaustive_search_on_crowded_levels) {
    ty_rng rng = ty_rng_seeded(2);
    for (int i = 0; i < 120; i++) {
        const int height = 1 + i % 4, people = ty_rng_between(&rng, 1, 6);
        ty_level *level =
            random_rescue(&rng, height == 1 ? 9 : 5, height, people, ty_rng_between(&rng, 5, 70));
        botmod_state state;
        check_every_build(level);
        ty_state_start(level, &state.base, 0);
        make_move(level, &state.base, BOTMOD_FIRST_BUILD + i % BOTMOD_BUILDS);
        check_along_a_random_walk(level, &state.base, &rng);
        ty_level_free(level);
    }
}

GAME_TEST(the_known_least_prices_of_the_classic_level) {
    static const int known[BOTMOD_BUILDS] = {42, 65, 87, 105, 108, 125, 77, 82, 105};
    ty_solution solution;
    start_game("botmod", "classic", "power=1");
    assert_true(ty_solve(game_level(), game_state(), &solution, NULL));
    for (int i = 0; i < BOTMOD_BUILDS; i++)
        assert_int_equal(solution.openings[i].cost, known[i]);
    free(solution.moves);
}

GAME_TEST(a_dearer_build_can_be_the_only_winner_by_the_last_move_rule) {
    start_game("botmod", "base: 2,0\npeople: 1,0\npower: 2\nskis_grass: 2\nmap:\nGGI\n", "");
    assert_solved_at(game_level(), game_state(), 4);
    start_game("botmod", "base: 2,0\npeople: 1,0\npower: 3\nskis_grass: 2\nmap:\nGGI\n", "");
    assert_solved_at(game_level(), game_state(), 3);
}

GAME_TEST(with_thirty_two_people_the_plan_wins_and_is_near_its_bound) {
    ty_rng rng = ty_rng_seeded(3);
    ty_level *level = random_rescue(&rng, 24, 24, BOTMOD_MAX_PEOPLE, 100000);
    botmod_state state;
    ty_solution solution;
    ty_state_start(level, &state.base, 0);
    make_move(level, &state.base, botmod_build(BOTMOD_WHEELS, BOTMOD_LARGE));
    assert_true(ty_solve(level, &state.base, &solution, NULL));
    assert_plan_wins_at_its_cost(level, &state.base, &solution);
    assert_in_range(solution.bound, solution.cost * 9 / 10, solution.cost);
    assert_int_equal(solution.proven, solution.bound == solution.cost);
    free(solution.moves);
    ty_level_free(level);
}

GAME_TEST(the_solo_bots_win_the_first_levels_and_the_master_does_it_best) {
    static const char *const games[][2] = {{"maze", "cellar"}, {"botmod", "classic"}};
    for (int game = 0; game < 2; game++) {
        start_game(games[game][0], games[game][1], "");
        const ty_level *level = game_level();
        int spent = 0;
        for (int i = 1; i <= 3; i++) {
            ty_match *match = ty_match_new(level, 1);
            assert_true(ty_match_play_out(
                match, (const ty_strategy *[]){ty_strategy_at(level->game, i), NULL}, NULL));
            assert_int_equal(ty_match_result(match), TY_WON);
            spent = level->game->solver->spent(level, ty_match_state(match));
            ty_match_free(match);
        }
        assert_solved_at(level, game_state(), spent);
    }
}
