/* What a stored result depends on, besides the program and what it was asked. */
#ifndef TY_COURSE_STORE_CONDITIONS_H
#define TY_COURSE_STORE_CONDITIONS_H

#include "runner/sandbox.h"

/* Appends "; runtime" and a short digest that changes whenever the runtime folders do: another
 * folder, or a file added, removed or rewritten. Without runtimes it appends nothing. */
void ty_describe_runtimes(const ty_sandbox *sandbox, ty_text *out);

#endif
