#include "tileyard/solve.h"

const ty_solver ty_maze_solver = {0};
