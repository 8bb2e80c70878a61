/* What needs the C library's knowledge of Unicode, whatever the user's locale is. */
#ifndef TY_SYSTEM_LETTERS_H
#define TY_SYSTEM_LETTERS_H

#include "tileyard/text.h"

/* Puts this thread in a UTF-8 locale, until the result is given to ty_locale_restore. */
void *ty_locale_use_utf8(void);
void ty_locale_restore(void *former);

/* Appends only the letters and digits, in lower case and without accents, so that names compare. */
void ty_add_plain_letters(ty_text *out, ty_span text);
/* The columns that it takes in a terminal, where an East Asian letter takes two. */
int ty_terminal_width(const char *text);

#endif
