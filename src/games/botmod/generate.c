#include "tileyard/generate.h"

const ty_generator ty_botmod_generator = {0};
