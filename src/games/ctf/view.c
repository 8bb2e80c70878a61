#include "tileyard/view.h"

const ty_view ty_ctf_view = {0};
