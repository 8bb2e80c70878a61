#include "tileyard/batch.h"

const ty_encoder ty_pipes_encoder = {0};
