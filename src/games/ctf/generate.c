#include "tileyard/generate.h"

const ty_generator ty_ctf_generator = {0};
