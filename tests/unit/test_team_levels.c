/* The shipped and generated levels of Capture the Flag and Pipes. Set TILEYARD_SEEDS to try more
 * seeds than the usual few. */
#include <math.h>

#include "games/ctf/ctf.h"
#include "games/pipes/bots/analysis.h"
#include "games/pipes/tools/plan.h"
#include "support/testing.h"
#include "tileyard/bot.h"
#include "tileyard/registry.h"

enum { USUAL_SEEDS = 300, FEWEST_SHIPPED = 5 };

static int seed_count(void) {
    const char *wanted = getenv("TILEYARD_SEEDS");
    int64_t count = USUAL_SEEDS;
    assert_true(!wanted || ty_span_to_int(ty_span_of(wanted), &count));
    return (int)count;
}

/* The four extreme shapes first, then mostly small sizes and now and then a large one. */
static ty_recipe recipe_for(const ty_generator *generator, int seed) {
    ty_recipe recipe = {(uint64_t)seed, .difficulty = TY_EASIEST + seed % TY_HARDEST};
    const int least = generator->min_side, most = generator->max_side;
    if (seed < 4 * TY_HARDEST) {
        recipe.width = seed & 1 ? most : least;
        recipe.height = seed & 2 ? most : least;
    } else if (seed % 3 != 0) {
        ty_rng rng = ty_rng_seeded((uint64_t)seed);
        const int limit = seed % 7 == 0 ? most : 40;
        recipe.width = ty_rng_between(&rng, least, limit);
        recipe.height = ty_rng_between(&rng, least, limit);
    }
    return recipe;
}

static ty_level *generate(const ty_game *game, ty_recipe recipe) {
    ty_error error = {0};
    ty_level *level = ty_generate(game, recipe, &error);
    if (!level)
        fail_msg("seed %d: %s", (int)recipe.seed, error.message);
    return level;
}

static ty_point turned(const ty_grid *map, ty_point at) {
    return ty_at(map->width - 1 - at.x, map->height - 1 - at.y);
}

static void assert_symmetric(const ctf_level *level) {
    const ty_grid *map = &level->base.map;
    for (int i = 0, twin = ty_grid_area(map) - 1; twin >= 0; i++, twin--) {
        const char tile = map->tiles[i];
        assert_int_equal(map->tiles[twin], tile == 'r' ? 'b' : tile == 'b' ? 'r' : tile);
        assert_int_equal(level->squares[twin].has_mine, level->squares[i].has_mine);
        assert_int_equal(level->squares[twin].has_food, level->squares[i].has_food);
    }
    assert_true(ty_same(level->flags[CTF_BLUE], turned(map, level->flags[CTF_RED])));
    for (int i = 0; i < level->team_size; i++)
        assert_true(ty_same(level->spawns[level->team_size + i], turned(map, level->spawns[i])));
}

static void assert_connected(const ctf_level *level) {
    static int32_t steps[CTF_MAX_SIDE * CTF_MAX_SIDE], queue[CTF_MAX_SIDE * CTF_MAX_SIDE];
    const ty_grid *map = &level->base.map;
    int open = 0;
    for (int i = 0; i < ty_grid_area(map); i++)
        open += map->tiles[i] == '.' || map->tiles[i] == 'r';
    assert_int_equal(ty_grid_flood(map, ".r", level->spawns[0], steps, queue), open);
}

TEST(generated_maps_are_symmetric_and_connected) {
    for (int seed = 0; seed < seed_count(); seed++) {
        const ty_recipe recipe = recipe_for(ty_ctf_game.generator, seed);
        ty_level *level = generate(&ty_ctf_game, recipe);
        assert_true(recipe.width == 0 ||
                    (level->map.width == recipe.width && level->map.height == recipe.height));
        assert_symmetric(ctf_level_of(level));
        assert_connected(ctf_level_of(level));
        ty_level_free(level);
    }
}

static double gap_to_segment(ty_point point, ty_point a, ty_point b) {
    const double dx = b.x - a.x, dy = b.y - a.y;
    const double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy);
    const double part = fmin(1, fmax(0, along));
    return hypot(a.x + part * dx - point.x, a.y + part * dy - point.y);
}

/* Solves for the point where the two lines meet, and asks if it is inside both segments. */
static bool cross(ty_point a, ty_point b, ty_point c, ty_point d) {
    const double divisor = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
    if (divisor == 0)
        return false;
    const double s = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / divisor;
    const double t = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / divisor;
    return s > 0 && s < 1 && t > 0 && t < 1;
}

static void assert_readable(const pipes_level *level) {
    for (int i = 0; i < level->pipe_count; i++) {
        const uint8_t *ends = level->pipes[i].ends;
        assert_false(pipes_has_free_end(&level->pipes[i]));
        const ty_point a = level->elements[ends[0]].at, b = level->elements[ends[1]].at;
        assert_false(ty_same(a, b));
        for (int j = 0; j < level->element_count; j++)
            assert_true(j == ends[0] || j == ends[1] ||
                        gap_to_segment(level->elements[j].at, a, b) > 0.5);
        for (int j = 0; j < i; j++) {
            const uint8_t *others = level->pipes[j].ends;
            assert_false(ty_min(ends[0], ends[1]) == ty_min(others[0], others[1]) &&
                         ty_max(ends[0], ends[1]) == ty_max(others[0], others[1]));
            assert_false(cross(a, b, level->elements[others[0]].at, level->elements[others[1]].at));
        }
    }
}

static void assert_water_arrives(const ty_level *level) {
    ty_state *state = ty_state_new(level, 0);
    assert_non_null(state);
    for (int turn = 0; turn < 8; turn++)
        ty_pipes_flow((pipes_state *)state, NULL);
    const int64_t before = pipes_state_of(state)->delivered;
    ty_pipes_flow((pipes_state *)state, NULL);
    assert_true(before > 0);
    assert_int_equal(pipes_state_of(state)->delivered - before,
                     ty_pipes_net_rate(pipes_state_of(state)));
    assert_int_equal(pipes_state_of(state)->spilled, 0);
    free(state);
}

TEST(generated_networks_are_readable_and_run) {
    const ty_generator *generator = ty_pipes_game.generator;
    for (int seed = 0; seed < seed_count(); seed++) {
        const ty_recipe recipe = recipe_for(generator, seed);
        ty_level *level = generate(&ty_pipes_game, recipe);
        const pipes_level *network = pipes_level_of(level);
        const ty_grid area = {recipe.width ? recipe.width : generator->width,
                              recipe.height ? recipe.height : generator->height};
        for (int i = 0; i < network->element_count; i++)
            assert_true(ty_grid_holds(&area, network->elements[i].at));
        assert_readable(network);
        assert_water_arrives(level);
        ty_level_free(level);
    }
}

/* The generator relies on the order, and on finding some of each. */
TEST(fair_plans_are_in_order_and_cover_every_team_size_and_difficulty) {
    const plan_entry *entry = ty_pipes_fair_plans;
    for (int team_size = PIPES_MIN_TEAM; team_size <= PIPES_MAX_TEAM; team_size++) {
        for (int difficulty = TY_EASIEST; difficulty <= TY_HARDEST; difficulty++) {
            const plan_entry *first = entry;
            for (; entry->team_size == team_size && entry->difficulty == difficulty; entry++)
                assert_true(entry == first || entry->number > entry[-1].number);
            assert_true(entry - first > 1);
        }
    }
    assert_int_equal(entry->team_size, 0);
}

/* A plan is fair only because the positions, which do change, have no part in play. */
TEST(a_plan_plays_the_same_at_any_size) {
    const ty_strategy *veteran = ty_strategy_find(&ty_pipes_game, "veteran", NULL);
    ty_rng rng = ty_rng_seeded(1);
    for (const plan_entry *entry = ty_pipes_fair_plans; entry->team_size > 0; entry++) {
        pipes_plan plan;
        ty_pipes_draw_plan(*entry, &plan);
        int64_t spilled[2];
        for (int i = 0; i < 2; i++) {
            ty_text text = {0};
            ty_text_add(&text, "game: pipes\n");
            for (int tries = 0; !ty_pipes_write_plan(&plan, 40, i ? 150 : 32, &rng, &text); tries++)
                assert_true(tries < 10);
            ty_level *level = ty_level_parse(&ty_pipes_game, text.data, text.length, NULL, NULL);
            assert_non_null(level);
            assert_int_equal(level->options[PIPES_BREAK_PERCENT], entry->break_percent);
            ty_match *match = ty_match_new(level, 1);
            assert_true(ty_match_play_out(match, (const ty_strategy *[]){veteran, veteran}, NULL));
            spilled[i] = pipes_state_of(ty_match_state(match))->spilled;
            ty_match_free(match);
            ty_level_free(level);
            ty_text_free(&text);
        }
        assert_int_equal(spilled[0], spilled[1]);
    }
}

TEST(harder_levels_have_more_in_them) {
    int walls[TY_HARDEST + 1] = {0}, water[TY_HARDEST + 1] = {0};
    for (int difficulty = TY_EASIEST; difficulty <= TY_HARDEST; difficulty++) {
        for (uint64_t seed = 0; seed < 20; seed++) {
            ty_level *map = generate(&ty_ctf_game, (ty_recipe){seed, .difficulty = difficulty});
            ty_level *net = generate(&ty_pipes_game, (ty_recipe){seed, .difficulty = difficulty});
            for (int i = 0; i < ty_grid_area(&map->map); i++)
                walls[difficulty] += map->map.tiles[i] == CTF_WALL;
            for (int i = 0; i < pipes_level_of(net)->pipe_count; i++)
                water[difficulty] += pipes_level_of(net)->pipes[i].capacity;
            ty_level_free(map);
            ty_level_free(net);
        }
        assert_true(walls[difficulty] > walls[difficulty - 1]);
        assert_true(water[difficulty] > water[difficulty - 1]);
    }
}

/* Challenge codes name a level by its recipe, so a changed hash here breaks them. */
TEST(recipes_give_the_catalogued_levels) {
    static const struct {
        const ty_game *game;
        ty_recipe recipe;
        uint32_t hash;
    } catalogue[] = {{&ty_ctf_game, {1}, 0xf8169615},
                     {&ty_ctf_game, {2, 8, 8, 1}, 0x053f3953},
                     {&ty_ctf_game, {3, 30, 64, 5}, 0x27c2f46f},
                     {&ty_pipes_game, {1}, 0x04311d8b},
                     {&ty_pipes_game, {2, 9, 9, 1}, 0x7da5c8f1},
                     {&ty_pipes_game, {3, 40, 64, 5}, 0x518d5d1e}};
    for (int i = 0; i < TY_COUNT(catalogue); i++) {
        ty_level *level = generate(catalogue[i].game, catalogue[i].recipe);
        ty_text text = {0};
        ty_level_write(level, false, &text);
        assert_int_equal((uint32_t)ty_hash_bytes(0, text.data, text.length), catalogue[i].hash);
        ty_text_free(&text);
        ty_level_free(level);
    }
}

TEST(shipped_maps_are_fair_and_have_food) {
    ty_shipped_level shipped;
    int count = 0;
    for (; ty_shipped_at(&ty_ctf_game, count, &shipped); count++) {
        ty_level *level = ty_shipped_load(&ty_ctf_game, shipped.name, NULL, NULL);
        assert_non_null(level);
        assert_true(level->options[CTF_FOOD_MIN] > 0);
        assert_true(count > 0 || level->options_given == 0);
        assert_symmetric(ctf_level_of(level));
        assert_connected(ctf_level_of(level));
        ty_level_free(level);
    }
    assert_true(count >= FEWEST_SHIPPED);
}

TEST(shipped_networks_are_readable_and_run) {
    ty_shipped_level shipped;
    int count = 0, extended = 0;
    for (; ty_shipped_at(&ty_pipes_game, count, &shipped); count++) {
        ty_level *level = ty_shipped_load(&ty_pipes_game, shipped.name, NULL, NULL);
        assert_non_null(level);
        extended += level->options[PIPES_EXTENDED];
        assert_readable(pipes_level_of(level));
        assert_water_arrives(level);
        ty_level_free(level);
    }
    assert_true(count >= FEWEST_SHIPPED && extended > 0);
}
