/* One of the user's own programs, such as ffmpeg, that reads what we write to it. It prints where
 * we do. Nothing limits it, so programs that students wrote go through processes/tree.h instead. */
#ifndef TY_SYSTEM_TOOL_H
#define TY_SYSTEM_TOOL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct ty_tool {
    FILE *input;
    intptr_t process;
} ty_tool;

/* `words` ends with NULL, and the first is looked for on the PATH. False with errno set, to ENOENT
 * if there is no such program. */
bool ty_tool_start(ty_tool *tool, const char *const *words);
/* Ends its input, and waits for it. True if all was written, and its exit code was 0. */
bool ty_tool_finish(ty_tool *tool);

#endif
