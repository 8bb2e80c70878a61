/* The list of what a download held besides submissions: a line "FILE\tREASON" for each thing. */
#ifndef TY_COURSE_INTAKE_SET_ASIDE_H
#define TY_COURSE_INTAKE_SET_ASIDE_H

#include "tileyard/text.h"

/* Adds a line, unless the reason is "". */
void ty_set_aside(ty_text *list, const char *file, const char *reason);
/* Takes the next line off `list`. False after the last. */
bool ty_next_set_aside(ty_span *list, ty_span *file, ty_span *reason);

/* Each appends: a few lines for a terminal, and the member "set_aside" of an open JSON object. */
void ty_set_aside_write_text(const char *list, ty_text *out);
void ty_set_aside_write_json(const char *list, ty_text *out);

#endif
