#include "tileyard/bot.h"

const ty_strategy *const ty_maze_bots[] = {NULL};
