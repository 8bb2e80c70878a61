#include "tileyard/batch.h"

const ty_encoder ty_ctf_encoder = {0};
