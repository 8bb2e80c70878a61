#include "tileyard/import.h"

const ty_importer ty_ctf_importer = {0};
