/* Breaking a paragraph into lines. */
#ifndef TY_COURSE_EXERCISE_WRAP_H
#define TY_COURSE_EXERCISE_WRAP_H

#include "tileyard/text.h"

/* Appends the words in lines that fit a terminal: the first behind `first`, the rest behind
 * `indent`. */
void ty_add_wrapped(ty_text *out, const char *first, const char *indent, ty_span words);

#endif
