#include "tileyard/generate.h"

const ty_generator ty_maze_generator = {0};
