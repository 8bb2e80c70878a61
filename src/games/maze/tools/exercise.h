/* What the maze's exercise and its aimed cases share. */
#ifndef TY_GAMES_MAZE_EXERCISE_H
#define TY_GAMES_MAZE_EXERCISE_H

#include "tileyard/exercise.h"

extern const ty_aimed_case ty_maze_move_cases[], ty_maze_items_cases[], ty_maze_guard_cases[],
    ty_maze_exit_cases[], ty_maze_place_cases[];

#endif
