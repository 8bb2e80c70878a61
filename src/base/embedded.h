/* Files built into the program by ty_embed (cmake/Embed.cmake). */
#ifndef TY_BASE_EMBEDDED_H
#define TY_BASE_EMBEDDED_H

#include <stddef.h>

/* A table of these is sorted by name and ends with a NULL name. A NUL follows each file's bytes. */
typedef struct ty_embedded {
    const char *name;
    const char *bytes;
    size_t length;
} ty_embedded;

/* NULL if the table has no such file. */
const ty_embedded *ty_embedded_find(const ty_embedded *table, const char *name);

#endif
