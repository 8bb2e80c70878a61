#include "base/embedded.h"

#include <string.h>

const ty_embedded *ty_embedded_find(const ty_embedded *table, const char *name) {
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}
