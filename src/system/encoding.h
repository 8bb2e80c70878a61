/* Turning a user's text into UTF-8. Nothing is guessed: text is UTF-8, unless its
 * byte-order mark or the user says otherwise. */
#ifndef TY_SYSTEM_ENCODING_H
#define TY_SYSTEM_ENCODING_H

#include "tileyard/error.h"

/* Refuses a name that the system doesn't know. */
bool ty_encoding_check(const char *name, ty_error *error);
/* The encoding that the bytes' byte-order mark declares, else `named`, which may be NULL. */
const char *ty_encoding_declared(ty_span bytes, const char *named);
/* Appends the bytes in another encoding. Bytes that aren't valid in `from`, or that `to` can't
 * hold, are bad input, and the error has their line if `to` is UTF-8. */
bool ty_text_recode(ty_span bytes, const char *from, const char *to, ty_text *out, ty_error *error);

/* Appends the bytes as UTF-8 with no byte-order mark; line ends stay as they are. `encoding` is
 * the value of --encoding, or NULL. An error has the line and the remedy. */
bool ty_text_convert(ty_span bytes, const char *encoding, ty_text *out, ty_error *error);
/* Converts in place if a byte-order mark or `encoding` says to, and else leaves the bytes for their
 * reader to check. A replay needs that, since it may be huge, or end in half a character. */
bool ty_text_convert_declared(ty_text *text, const char *encoding, ty_error *error);
/* ty_file_read, and then ty_text_convert. */
bool ty_file_read_text(const char *path, const char *encoding, size_t limit, ty_text *out,
                       ty_error *error);

#endif
