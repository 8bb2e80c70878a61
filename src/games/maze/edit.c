#include "tileyard/edit.h"

const ty_editing ty_maze_editing = {0};
