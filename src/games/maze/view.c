#include "tileyard/view.h"

const ty_view ty_maze_view = {0};
