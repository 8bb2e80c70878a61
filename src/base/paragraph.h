/* Breaking a paragraph into lines. */
#ifndef TY_BASE_PARAGRAPH_H
#define TY_BASE_PARAGRAPH_H

#include "tileyard/text.h"

enum { TY_PAGE_COLUMNS = 80 };

/* Appends the words in lines that fit a terminal: the first behind `first`, the rest behind
 * `indent`. */
void ty_add_wrapped(ty_text *out, const char *first, const char *indent, ty_span words);

#endif
