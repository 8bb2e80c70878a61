#include "tileyard/batch.h"

const ty_encoder ty_maze_encoder = {0};
