/* What the games' exercise tables share. */
#include "tileyard/exercise.h"

bool ty_step_reported(const ty_exercise_step *step, int kind) {
    for (int i = 0; i < step->events->count; i++)
        if (step->events->items[i].kind == kind)
            return true;
    return false;
}

bool ty_invent_map(ty_grid *map, int least_area, const char *tiles, ty_rng *rng) {
    enum { LONGEST = 24 };
    const int narrowest = ty_max(2, least_area / LONGEST + 1);
    const int across = narrowest + ty_rng_below(rng, 3);
    const int along = (least_area + across - 1) / across + ty_rng_below(rng, 2);
    const bool is_wide = ty_rng_percent(rng, 50);
    if (!ty_grid_init(map, is_wide ? along : across, is_wide ? across : along, tiles[0]))
        return false;
    for (int i = 0; i < ty_grid_area(map); i++)
        map->tiles[i] = tiles[ty_rng_below(rng, (int)strlen(tiles))];
    return true;
}

void ty_invent_squares(const ty_grid *map, int count, ty_point *squares, ty_rng *rng) {
    for (int drawn = 0; drawn < count;) {
        squares[drawn] = ty_grid_point(map, ty_rng_below(rng, ty_grid_area(map)));
        bool taken = false;
        for (int i = 0; i < drawn; i++)
            taken |= ty_same(squares[i], squares[drawn]);
        if (!taken)
            drawn++;
    }
}
