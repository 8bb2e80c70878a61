#include "tileyard/grid.h"

#include <string.h>

#include "base/flood.h"

const char *const ty_direction_names[TY_DIRECTIONS + 1] = {"up", "down", "left", "right", NULL};

bool ty_grid_init(ty_grid *grid, int width, int height, char fill) {
    const size_t area = (size_t)width * (size_t)height;
    char *tiles = malloc(area + 1);
    *grid = tiles ? (ty_grid){width, height, tiles} : (ty_grid){0};
    if (!tiles)
        return false;
    memset(tiles, fill, area);
    tiles[area] = '\0';
    return true;
}

bool ty_grid_copy(ty_grid *copy, const ty_grid *grid) {
    if (!ty_grid_init(copy, grid->width, grid->height, '\0'))
        return false;
    if (grid->tiles)
        memcpy(copy->tiles, grid->tiles, (size_t)ty_grid_area(grid));
    return true;
}

void ty_grid_free(ty_grid *grid) {
    free(grid->tiles);
    *grid = (ty_grid){0};
}

int ty_grid_flood_from_all(const ty_grid *grid, const char *open, int starts, int32_t *steps,
                           int32_t *queue) {
    bool is_open[UINT8_MAX + 1] = {false};
    for (; *open; open++)
        is_open[(uint8_t)*open] = true;
    for (int i = 0; i < ty_grid_area(grid); i++)
        steps[i] = TY_UNREACHED;
    for (int i = 0; i < starts; i++)
        steps[queue[i]] = 0;

    int reached = starts;
    for (int done = 0; done < reached; done++) {
        const ty_point at = ty_grid_point(grid, queue[done]);
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point next = ty_beside(at, direction);
            const int index = ty_grid_index(grid, next);
            if (is_open[(uint8_t)ty_grid_tile(grid, next)] && steps[index] == TY_UNREACHED) {
                steps[index] = steps[queue[done]] + 1;
                queue[reached++] = index;
            }
        }
    }
    return reached;
}

int ty_grid_flood(const ty_grid *grid, const char *open, ty_point from, int32_t *steps,
                  int32_t *queue) {
    int starts = 0;
    if (ty_grid_holds(grid, from))
        queue[starts++] = ty_grid_index(grid, from);
    return ty_grid_flood_from_all(grid, open, starts, steps, queue);
}

int ty_grid_downhill(const ty_grid *grid, const int32_t *steps, ty_point at) {
    int best = -1;
    int32_t lowest = steps[ty_grid_index(grid, at)];
    for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
        const ty_point next = ty_beside(at, direction);
        if (ty_grid_holds(grid, next) && steps[ty_grid_index(grid, next)] < lowest) {
            lowest = steps[ty_grid_index(grid, next)];
            best = direction;
        }
    }
    return best;
}
