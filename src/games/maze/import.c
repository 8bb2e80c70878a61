#include "tileyard/import.h"

const ty_importer ty_maze_importer = {0};
