/* How Windows spells a path. */
#include <ctype.h>

#include "system/files.h"

bool ty_separates_folders(char c) { return c == '/' || c == '\\'; }

bool ty_path_is_absolute(const char *path) {
    return ty_separates_folders(path[0]) || (isalpha((unsigned char)path[0]) && path[1] == ':');
}
