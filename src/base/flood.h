/* Distances on a grid from several squares at once. */
#ifndef TY_BASE_FLOOD_H
#define TY_BASE_FLOOD_H

#include "tileyard/grid.h"

/* Like ty_grid_flood, from the `starts` squares whose indices the caller has put in `queue`. */
int ty_grid_flood_from_all(const ty_grid *grid, const char *open, int starts, int32_t *steps,
                           int32_t *queue);

#endif
