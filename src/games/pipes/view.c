#include "tileyard/view.h"

const ty_view ty_pipes_view = {0};
