#include "tileyard/generate.h"

const ty_generator ty_pipes_generator = {0};
