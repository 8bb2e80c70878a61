/* Errors are values: a message and the place that it is about. */
#ifndef TILEYARD_ERROR_H
#define TILEYARD_ERROR_H

#include <stdbool.h>

#include "tileyard/grid.h"
#include "tileyard/text.h"

/* The values are the program's exit codes. */
typedef enum ty_error_kind { TY_OK = 0, TY_FAILED = 1, TY_BAD_INPUT = 2 } ty_error_kind;

typedef struct ty_error {
    ty_error_kind kind;
    int line; /* from 1; 0 if the error is not about one line */
    bool has_square;
    ty_point square;
    char file[512];
    char message[768];
} ty_error;

/* Each of these fills in `error`, which may be NULL, and returns false, so that a caller can
 * `return ty_reject(...)`. The first two blame the input, the others the machine. */
bool ty_reject(ty_error *error, int line, const char *format, ...) TY_PRINTF(3, 4);
bool ty_reject_at(ty_error *error, int line, ty_point square, const char *format, ...)
    TY_PRINTF(4, 5);
bool ty_fail(ty_error *error, const char *format, ...) TY_PRINTF(2, 3);
bool ty_out_of_memory(ty_error *error);
/* Rejects with `unknown WHAT "word"` and advice from a NULL-ended list. */
bool ty_reject_unknown(ty_error *error, int line, const char *what, ty_span word,
                       const char *const *known);

/* Add the place that a callee didn't know, keeping any that it did. Both return false. */
bool ty_error_in_file(ty_error *error, const char *file);
bool ty_error_on_line(ty_error *error, int line);

/* Appends "FILE:LINE: message", made safe for a terminal. */
void ty_error_write(const ty_error *error, ty_text *out);

#endif
