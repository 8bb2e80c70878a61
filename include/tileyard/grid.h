/* Squares, directions, maps and path finding. */
#ifndef TILEYARD_GRID_H
#define TILEYARD_GRID_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "tileyard/text.h"

typedef struct ty_point {
    int16_t x, y;
} ty_point;

/* A direction and its opposite differ in the lowest bit. */
typedef enum ty_direction { TY_UP, TY_DOWN, TY_LEFT, TY_RIGHT, TY_DIRECTIONS } ty_direction;

/* "up", "down", "left", "right", NULL. */
extern const char *const ty_direction_names[TY_DIRECTIONS + 1];

/* One character a square, row after row. */
typedef struct ty_grid {
    int width, height;
    char *tiles;
} ty_grid;

static inline int ty_min(int a, int b) { return a < b ? a : b; }
static inline int ty_max(int a, int b) { return a > b ? a : b; }
static inline int ty_clamp(int value, int low, int high) {
    return ty_max(low, ty_min(value, high));
}

static inline ty_point ty_at(int x, int y) { return (ty_point){(int16_t)x, (int16_t)y}; }
static inline bool ty_same(ty_point a, ty_point b) { return a.x == b.x && a.y == b.y; }
static inline int ty_distance(ty_point a, ty_point b) { return abs(a.x - b.x) + abs(a.y - b.y); }

static inline ty_point ty_beside(ty_point from, int direction) {
    static const int8_t across[TY_DIRECTIONS] = {0, 0, -1, 1}, down[TY_DIRECTIONS] = {-1, 1, 0, 0};
    return ty_at(from.x + across[direction], from.y + down[direction]);
}

static inline int ty_grid_area(const ty_grid *grid) { return grid->width * grid->height; }

static inline bool ty_grid_holds(const ty_grid *grid, ty_point at) {
    return (unsigned)at.x < (unsigned)grid->width && (unsigned)at.y < (unsigned)grid->height;
}

static inline int ty_grid_index(const ty_grid *grid, ty_point at) {
    return at.y * grid->width + at.x;
}

static inline ty_point ty_grid_point(const ty_grid *grid, int index) {
    return ty_at(index % grid->width, index / grid->width);
}

/* The tile, or '\0' off the map. */
static inline char ty_grid_tile(const ty_grid *grid, ty_point at) {
    return ty_grid_holds(grid, at) ? grid->tiles[ty_grid_index(grid, at)] : '\0';
}

/* Makes a grid filled with one tile. False if memory ran out. */
bool ty_grid_init(ty_grid *grid, int width, int height, char fill);
bool ty_grid_copy(ty_grid *copy, const ty_grid *grid);
void ty_grid_free(ty_grid *grid);

enum { TY_UNREACHED = INT32_MAX / 4 };

/* Fills `steps` with each square's distance from `from`, walking only onto the tiles in `open`,
 * or TY_UNREACHED. `steps` and `queue` hold one entry a square. Returns the number of squares
 * reached, and leaves their indices in `queue`, nearest first. */
int ty_grid_flood(const ty_grid *grid, const char *open, ty_point from, int32_t *steps,
                  int32_t *queue);

/* The direction from `at` to the neighbour with the least `steps`, or -1 if none is lower. */
int ty_grid_downhill(const ty_grid *grid, const int32_t *steps, ty_point at);

/* Takes "x,y" off the front of `rest`. Blanks and brackets around the numbers are allowed. */
bool ty_span_point(ty_span *rest, ty_point *point);

#endif
