/* Small pieces of text that come from users and bots. */
#ifndef TY_BASE_UNTRUSTED_H
#define TY_BASE_UNTRUSTED_H

#include "tileyard/text.h"

/* Copies as much of a string as fits, made printable and without blanks at either end. */
void ty_copy_printable(const char *string, char *out, size_t size);
/* Reads exactly "#rrggbb", in any letter case. False for anything else, and for NULL. */
bool ty_read_rgb(const char *string, uint32_t *rgb);

#endif
