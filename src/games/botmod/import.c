#include "tileyard/import.h"

const ty_importer ty_botmod_importer = {0};
