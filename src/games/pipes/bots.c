#include "tileyard/bot.h"

const ty_strategy *const ty_pipes_bots[] = {NULL};
