/* Working out what the symbols of someone else's maze mean. */
#ifndef TY_GAMES_MAZE_TOOLS_IMPORT_H
#define TY_GAMES_MAZE_TOOLS_IMPORT_H

#include "games/maze/maze.h"
#include "tileyard/import.h"

enum maze_meaning { MEANS_FLOOR, MEANS_WALL, MEANS_START, MEANS_GUARD, MEANS_EXIT, MEANS_ITEM };

typedef struct maze_guess {
    ty_reading *reading;
    const ty_table *table;
    int *meaning_of;        /* the reading's */
    ty_grid *map;           /* the walls and floor of the guess in hand; marks count as floor */
    int32_t *steps, *queue; /* for floods */
    int32_t *piece;         /* by square: which connected stretch of floor it is in, or 0 */
    int main_piece;         /* the largest that joins two marks, or else the largest */
    int largest_piece;
    bool told;      /* the legend names wall and floor, so the rest is guessed without asking */
    bool walled;    /* the border is nearly all wall */
    ty_text doubts; /* ", and" before each reason why the guess can't be trusted */
} maze_guess;

/* What the floor is like, if some symbols are taken for it. Shares are percentages. */
typedef struct maze_layout {
    int share;  /* of the floor that is in its largest piece */
    int border; /* the share of the border that is open */
    int floor, pieces, loops;
    bool marks_joined, is_in_largest; /* the marks are in one piece, and it is the largest */
    int score;
} maze_layout;

bool ty_maze_is_line_drawing(const char *text);
/* A mark is a symbol that occurs once. Any other is undecided until it has a meaning. */
bool ty_maze_is_mark(const maze_guess *guess, int symbol);
bool ty_maze_is_undecided(const maze_guess *guess, int symbol);
/* Draws the map with what is known, and with the undecided symbols in `open` as floor. */
maze_layout ty_maze_try_floor(maze_guess *guess, const bool *open);
/* In a maze drawn on a lattice, every second square of every second row is floor, and the marks
 * stand on such squares. */
bool ty_maze_has_mark_on_lattice(const maze_guess *guess);

/* Decides between wall and floor for all but the marks. */
void ty_maze_guess_terrain(maze_guess *guess);
/* Picks whichever of start, guard and exit are still unknown. Other marks become floor or wall. */
void ty_maze_guess_marks(maze_guess *guess);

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
