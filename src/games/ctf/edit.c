#include "tileyard/edit.h"

const ty_editing ty_ctf_editing = {0};
