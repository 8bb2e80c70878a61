#include "tileyard/bot.h"

const ty_strategy *const ty_botmod_bots[] = {NULL};
