/* One of the user's own programs, such as ffmpeg, that reads what we write to it. It prints where
 * we do. Nothing limits it, so programs that students wrote go through processes/tree.h instead. */
#ifndef TY_SYSTEM_PIPED_PROGRAM_H
#define TY_SYSTEM_PIPED_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct ty_piped_program {
    FILE *input;
    intptr_t process;
} ty_piped_program;

/* `words` ends with NULL, and the first is looked for on the PATH. False with errno set, to ENOENT
 * if there is no such program. */
bool ty_piped_program_start(ty_piped_program *program, const char *const *words);
/* Ends its input, and waits for it. True if all was written, and its exit code was 0. */
bool ty_piped_program_finish(ty_piped_program *program);

#endif
