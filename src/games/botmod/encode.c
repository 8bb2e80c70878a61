#include "tileyard/batch.h"

const ty_encoder ty_botmod_encoder = {0};
