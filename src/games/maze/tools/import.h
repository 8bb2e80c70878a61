/* Working out what the symbols of someone else's maze mean. */
#ifndef TY_GAMES_MAZE_TOOLS_IMPORT_H
#define TY_GAMES_MAZE_TOOLS_IMPORT_H

#include "games/maze/maze.h"
#include "tileyard/import.h"

enum maze_meaning { MEANS_FLOOR, MEANS_WALL, MEANS_START, MEANS_GUARD, MEANS_EXIT, MEANS_ITEM };

typedef struct maze_guess {
    ty_table *table;
    ty_grid *map;           /* the walls and floor of the guess in hand */
    int32_t *steps, *queue; /* for floods */
    int32_t *piece;         /* by square: which connected stretch of floor it is in, or 0 */
    int main_piece;         /* the largest that joins two marks, or else the largest */
    int settled;            /* symbols that were tried as wall and as floor */
    bool told;              /* the legend names both wall and floor */
    bool walled;            /* the border is nearly all wall */
    ty_text doubts;         /* ", and " before each reason why the guess can't be trusted */
} maze_guess;

/* Decides between wall and floor for all but the marks, which are the symbols that occur once. */
void ty_maze_guess_terrain(maze_guess *guess);
/* Picks whichever of start, guard and exit are still unknown. */
void ty_maze_guess_roles(maze_guess *guess);
/* Decides between wall and floor for the marks that got no role. */
void ty_maze_guess_spare_marks(maze_guess *guess);

#define MAZE_DOUBT(guess, ...) ty_text_printf(&(guess)->doubts, ", and " __VA_ARGS__)

static inline bool maze_on_border(const ty_grid *map, ty_point at) {
    return at.x == 0 || at.y == 0 || at.x == map->width - 1 || at.y == map->height - 1;
}

/* Whether a square is in the main stretch of floor. */
static inline bool maze_reaches(const maze_guess *guess, ty_point at) {
    return ty_grid_holds(guess->map, at) &&
           guess->piece[ty_grid_index(guess->map, at)] == guess->main_piece;
}

#endif
