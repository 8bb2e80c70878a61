#include "tileyard/solve.h"

const ty_solver ty_botmod_solver = {0};
