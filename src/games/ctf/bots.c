#include "tileyard/bot.h"

const ty_strategy *const ty_ctf_bots[] = {NULL};
