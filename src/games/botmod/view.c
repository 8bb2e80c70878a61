#include "tileyard/view.h"

const ty_view ty_botmod_view = {0};
