#include "tileyard/edit.h"

const ty_editing ty_pipes_editing = {0};
