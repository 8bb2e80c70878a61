#include "tileyard/edit.h"

const ty_editing ty_botmod_editing = {0};
