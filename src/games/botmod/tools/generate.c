/* Landscapes: ice where it is coldest, rocks where it is highest, and people in small parties.
 * The solver then sets the power. */
#include "tileyard/generate.h"
#include "games/botmod/botmod.h"
#include "tileyard/solve.h"

enum { SHADES = 256, NOISE_SCALE = 256 };

/* The power beyond the cheapest rescue, in percent. */
static const int slack[TY_HARDEST + 1] = {[1] = 80, [2] = 50, [3] = 28, [4] = 14, [5] = 4};

static int corner(uint64_t field, int x, int y) {
    return (int)(ty_hash_point(field, ty_at(x, y)) % SHADES);
}

/* From a to b along an S-curve, so that the lattice doesn't show. */
static int blend(int a, int b, int offset, int span) {
    const int t = NOISE_SCALE * offset / span;
    const int eased = t * t * (3 * NOISE_SCALE - 2 * t) / (NOISE_SCALE * NOISE_SCALE);
    return (a * (NOISE_SCALE - eased) + b * eased) / NOISE_SCALE;
}

static int octave(uint64_t field, ty_point at, int span) {
    const int shifted_x = at.x + corner(field, -1, 0), shifted_y = at.y + corner(field, 0, -1);
    const int x = shifted_x / span, y = shifted_y / span;
    const int top = blend(corner(field, x, y), corner(field, x + 1, y), shifted_x % span, span);
    const int bottom =
        blend(corner(field, x, y + 1), corner(field, x + 1, y + 1), shifted_x % span, span);
    return blend(top, bottom, shifted_y % span, span);
}

/* Value noise: broad shapes with ragged edges. */
static int noise(uint64_t field, ty_point at, int span) {
    return (3 * octave(field, at, span) + octave(~field, at, ty_max(2, span / 2))) / 4;
}

/* Covers about `percent` of the grass, wherever the noise is lowest. */
static void cover(ty_grid *map, ty_rng *rng, char tile, int percent, int span) {
    const uint64_t field = ty_rng_next(rng);
    int squares_with[SHADES] = {0}, grass = 0;
    for (int i = 0; i < ty_grid_area(map); i++) {
        grass += map->tiles[i] == 'G';
        squares_with[noise(field, ty_grid_point(map, i), span)] += map->tiles[i] == 'G';
    }
    int shore = 0;
    for (int covered = 0; covered * 100 < grass * percent; shore++)
        covered += squares_with[shore];
    for (int i = 0; i < ty_grid_area(map); i++)
        if (map->tiles[i] == 'G' && noise(field, ty_grid_point(map, i), span) < shore)
            map->tiles[i] = tile;
}

static ty_point random_square(const ty_grid *map, ty_rng *rng) {
    return ty_grid_point(map, ty_rng_below(rng, ty_grid_area(map)));
}

/* Scattered people suit the small bay; parties far from the base suit the larger ones. */
static bool place_people(const ty_grid *map, ty_rng *rng, ty_point *places, int count) {
    enum { TRIES = 400, PARTY_SPREAD = 2 };
    const int party = ty_rng_between(rng, 1, BOTMOD_BAYS),
              far = (map->width + map->height) * (party + 1) / 10;
    int placed = 2; /* the base and the robot */
    for (int tries = 0; placed < count && tries < TRIES; tries++) {
        const int rank = (placed - 2) % party;
        ty_point at = random_square(map, rng);
        if (rank > 0) {
            at.x = places[placed - rank].x + ty_rng_between(rng, -PARTY_SPREAD, PARTY_SPREAD);
            at.y = places[placed - rank].y + ty_rng_between(rng, -PARTY_SPREAD, PARTY_SPREAD);
        }
        bool fits = ty_grid_holds(map, at) &&
                    (rank > 0 ? ty_distance(at, places[placed - rank]) <= PARTY_SPREAD
                              : ty_distance(at, places[0]) >= far);
        for (int i = 0; i < placed; i++)
            fits = fits && !ty_same(at, places[i]);
        if (fits)
            places[placed++] = at;
    }
    return placed == count;
}

/* The cheapest rescue's price, or 0 if memory ran out. */
static int cheapest_rescue(const ty_game *game, const ty_text *text) {
    ty_level *level = ty_level_parse(game, text->data, text->length, NULL, NULL);
    if (!level)
        return 0;
    botmod_state state;
    ty_solution solution;
    ty_state_start(level, &state.base, 0);
    state.power = INT32_MAX;
    const int cost = ty_solve(level, &state.base, &solution, NULL) ? solution.cost : 0;
    free(solution.moves);
    ty_level_free(level);
    return cost;
}

static bool attempt(const ty_recipe *recipe, ty_rng *rng, ty_text *out) {
    ty_grid map;
    if (!ty_grid_init(&map, recipe->width, recipe->height, 'G'))
        return false;
    const int span = 3 + (map.width + map.height) / 8;
    cover(&map, rng, 'I', ty_rng_between(rng, 12, 68), span);
    cover(&map, rng, 'R', ty_rng_between(rng, 20, 65), span * 2 / 3 + 1);

    ty_point places[2 + BOTMOD_MAX_PEOPLE];
    const int people =
        ty_min(2 + recipe->difficulty + ty_rng_below(rng, 2), ty_grid_area(&map) / 4);
    places[0] = random_square(&map, rng);
    places[1] = random_square(&map, rng);
    const bool placed =
        !ty_same(places[0], places[1]) && place_people(&map, rng, places, 2 + people);
    if (placed) {
        ty_write_squares(out, "base", places, 1);
        ty_write_squares(out, "robot", places + 1, 1);
        ty_write_squares(out, "people", places + 2, people);
        ty_write_map(out, &map);
    }
    ty_grid_free(&map);
    const int cost = placed ? cheapest_rescue(recipe->game, out) : 0;
    ty_text_printf(out, "power: %d\n", cost + (cost * slack[recipe->difficulty] + 99) / 100);
    return cost > 0;
}

const ty_generator ty_botmod_generator = {
    .width = 14, .height = 10, .min_side = 4, .max_side = BOTMOD_MAX_SIDE, .attempt = attempt};
